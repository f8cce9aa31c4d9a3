"""Geometry, and Pillow images of the board, the table, thumbnails and sheets."""
