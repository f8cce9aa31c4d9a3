"""The board's images by name. The exe has the first board's ready, so that its window need not wait for Pillow."""

from __future__ import annotations

import marshal
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from jqlcore.base.assets import asset_path

if TYPE_CHECKING:
    from PIL.Image import Image

Art = Literal["empty_board", "tile", "glow", "badge"]
PREPARED_FILE = "first_board.bin"  # made by each build, in tools/packing/first_board.py, so it is never out of date


def drawing_functions() -> dict[Art, Callable[..., Image]]:
    from jqlcore.drawing.board_image import empty_board
    from jqlcore.drawing.tiles import badge, glow, tile

    return {"empty_board": empty_board, "tile": tile, "glow": glow, "badge": badge}


@lru_cache(maxsize=1)
def prepared_art(scale: float) -> dict[tuple[object, ...], bytes]:
    """PNG or PPM files, each under its art's name and its function's arguments. It is empty for most scales."""
    try:
        with open(asset_path(PREPARED_FILE), "rb") as file:
            packed = marshal.loads(file.read()).get(scale)
    except OSError:
        return {}
    return marshal.loads(zlib.decompress(packed)) if packed else {}
