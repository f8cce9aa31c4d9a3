"""A thumbnail in which some cells stand out."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from jqlcore.drawing.palette import FELT, HOVER_GLOW
from jqlcore.drawing.thumbnails import thumbnail, thumbnail_cell_box


def thumbnail_of_changes(cells: bytes, changed: Sequence[int], colour: str, scale: float) -> Image.Image:
    """The changed cells are bright and framed; the others, if any changed, are a little dim."""
    bright = thumbnail(cells, colour, scale)
    if not changed:
        return bright
    image = Image.blend(bright, Image.new("RGB", bright.size, FELT), 0.36)
    for box in (thumbnail_cell_box(cell, scale) for cell in changed):
        image.paste(bright.crop((box.left, box.top, box.right, box.bottom)), box[:2])
        corners = box.left, box.top, box.right - 1, box.bottom - 1
        ImageDraw.Draw(image).rounded_rectangle(corners, round(3 * scale), None, HOVER_GLOW, max(2, round(1.6 * scale)))
    return image
