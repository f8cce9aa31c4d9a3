"""Pillow's JPEG plugin imports it for load_djpeg, which the exe never calls."""
