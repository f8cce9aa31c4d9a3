"""Fits a name into a space. The system draws the characters, through a function that the caller hands in."""

from bisect import bisect_left
from collections.abc import Callable

from PIL import Image

Lettering = Callable[[str, int], Image.Image]  # a text and its size in pixels, to a mask: see system/lettering.py

_SMALLEST_SHARE = 0.72  # of the size that was asked for
_LONGEST = 120  # characters


def _shortened(text: str, kept: int) -> str:
    """The end stays too, since names often differ only in a number there."""
    tail = kept // 3
    return text if kept >= len(text) else f"{text[: kept - tail]}…{text[len(text) - tail :]}"


def fitted_label(text: str, size: float, width: float, lettering: Lettering) -> Image.Image:
    """A mask no wider than `width`: the text is shrunk a little if that is enough, and else shortened too."""
    text, smallest = _shortened(text, _LONGEST), round(size * _SMALLEST_SHARE)
    trial = round(size)
    while (mask := lettering(text, trial)).width > width and trial > smallest:
        trial = max(smallest, min(trial - 1, int(trial * width / mask.width)))
    if mask.width <= width:
        return mask
    too_many = bisect_left(range(len(text)), True, key=lambda n: lettering(_shortened(text, n), smallest).width > width)
    return lettering(_shortened(text, max(0, too_many - 1)), smallest)


def paste_centred(image: Image.Image, mask: Image.Image, x: float, y: float, ink: int | tuple[int, int, int]) -> None:
    image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
