"""The box of a switch and the ring of a choice. Tk's own box shows a cross, which a Chinese reader takes for "no"."""

from PIL import Image

from jqlcore.drawing.palette import PIECE_COLOURS, WHITE
from jqlcore.drawing.sketch import Sketch

_SIZE = 23, 18  # with the gap before the words


def tick(scale: float, *, is_round: bool, is_on: bool) -> Image.Image:
    sketch, radius = Sketch((round(_SIZE[0] * scale), round(_SIZE[1] * scale)), _SIZE), 8.9 if is_round else 3
    if is_on:
        sketch.slab((0, 0, 18, 18), radius, PIECE_COLOURS["orange"])
        sketch.polygon([(3.2, 9.6), (5, 7.8), (7.6, 10.4), (13, 4.6), (14.8, 6.4), (7.6, 14)], WHITE)
    else:
        sketch.frame((0, 0, 18, 18), radius, 1.6, WHITE)
    return sketch.finish()
