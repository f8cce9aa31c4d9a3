"""Layouts in pictures."""
