"""Draws the images of the board as it first appears, for jqlcore/drawing/board_art.py."""

import marshal
import struct
import zlib

from jqlcore.drawing.board_art import PREPARED_FILE, drawing_functions
from jqlcore.drawing.palette import HOVER_GLOW, SELECTED_GLOW
from jqlcore.rules.pieces import FULL_NAME

SCALES = (1.5, 1.875, 2.25, 3.0)  # the usual zoom, on displays at 100%, 125%, 150% and 200%; about 50 KB each
COLOUR = "orange"


def _chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _plain_file(image):
    """Neither filtered nor compressed: Tk reads that quickest, and the images compress better together."""
    pixels, (width, height) = image.tobytes(), image.size
    if image.mode == "RGB":
        return b"P6 %d %d 255\n" % image.size + pixels
    rows = b"".join(b"\0" + pixels[start : start + 4 * width] for start in range(0, len(pixels), 4 * width))
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + _chunk(b"IDAT", zlib.compress(rows, 0)) + _chunk(b"IEND", b"")


def _art_at(scale):
    keys = [("empty_board", scale), ("glow", HOVER_GLOW, scale), ("glow", SELECTED_GLOW, scale)]
    keys += [("tile", int(piece), COLOUR, scale, False) for piece in FULL_NAME]
    return {key: _plain_file(drawing_functions()[key[0]](*key[1:])) for key in keys}


def prepare_first_board(folder):
    packed = {scale: zlib.compress(marshal.dumps(_art_at(scale)), 9) for scale in SCALES}
    (folder / PREPARED_FILE).write_bytes(marshal.dumps(packed))
    return folder / PREPARED_FILE
