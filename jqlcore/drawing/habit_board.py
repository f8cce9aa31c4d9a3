"""A board on which each piece is the stronger, the more often a player puts it there."""

from collections.abc import Iterable

from PIL import Image

from jqlcore.base.boxes import Box
from jqlcore.drawing.board_image import empty_board
from jqlcore.drawing.geometry import Geometry
from jqlcore.drawing.palette import BLACK, FELT, mix
from jqlcore.drawing.tiles import tile

SHOWN = Box(22, 22, 208, 292)  # of the board, in logical pixels: there is no room for its margins
_FAINTEST = 0.3


def habit_board(pieces: Iterable[tuple[int, int, float]], colour: str, scale: float) -> Image.Image:
    """Each piece comes with its cell before it, and its strength from 0 to 1 after it."""
    image, geometry = empty_board(scale).copy(), Geometry(scale)
    for cell, piece, strength in pieces:
        face = tile(piece, colour, scale)
        shadow = Image.new("RGBA", face.size, mix(FELT, BLACK, 0.5))
        faded = Image.blend(shadow, face, _FAINTEST + (1 - _FAINTEST) * strength)
        image.paste(faded, geometry.piece_box(cell)[:2], face)
    left, top, width, height = map(geometry.pixels, SHOWN)
    return image.crop((left, top, left + width, top + height))
