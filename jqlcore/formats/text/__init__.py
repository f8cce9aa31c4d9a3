"""Layouts as typed text."""
