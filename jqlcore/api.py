"""Reading, writing and drawing layouts, for other programs and the command line."""

import os
from collections.abc import Mapping
from random import Random

from .board import PIECE_CELLS
from .classic import classic_layout
from .errors import LayoutError
from .jql import jql_bytes
from .layout import Layout
from .loading import load
from .phrase import Phrase
from .pieces import COUNT
from .reading import COLOURS, Found
from .storage import write_atomically
from .text_writer import grid_text

_PNG_SCALE = 2


def read_layouts(path: str | os.PathLike[str]) -> list[Layout]:
    """Every layout in a layout file, a replay or a text file. Raises LayoutError if there is none."""
    return [found.layout for found in load(os.fspath(path))[0].found]


def export(found: Found, path: str) -> None:
    extension = os.path.splitext(path)[1].lower()
    if extension == ".jql":
        try:
            data = jql_bytes(found.layout, found.header)
        except LayoutError as error:
            raise LayoutError(error.cause, path) from None
    elif extension == ".txt":
        data = (grid_text(found.layout, "\r\n") + "\r\n").encode()
    elif extension == ".png":
        from . import render

        data = render.png_bytes(render.board_image(found.layout, COLOURS[found.colour or 0], _PNG_SCALE))
    else:
        raise LayoutError(Phrase("the name must end in .jql, .png or .txt", "文件名须以 .jql、.png 或 .txt 结尾"), path)
    write_atomically(path, data)


def write_layout(layout: Layout, path: str | os.PathLike[str]) -> None:
    """Write .jql, .png or .txt, as the name says, atomically. Raises LayoutError if that fails."""
    export(Found(layout), os.fspath(path))


def random_layout(
    random: Random | None = None, *, classic: bool = False, pins: Mapping[int, int] | None = None
) -> Layout:
    """A legal layout. `pins` maps cells to pieces that stay there; those that the rules forbid are ignored."""
    pins = dict(pins or {})
    pieces = list(pins.values())
    if not pins.keys() <= set(PIECE_CELLS) or any(pieces.count(piece) > COUNT.get(piece, 0) for piece in pieces):
        raise LayoutError(
            Phrase("pins must be part of one army, outside the camps", "固定的棋子须属于一副棋，且不在行营里")
        )
    if classic:
        return classic_layout(random or Random(), pins)
    from .model import shipped_model

    return shipped_model().layout(random or Random(), pins)
