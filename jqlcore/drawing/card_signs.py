"""The small signs on the library's cards and lists: a star, and a circle to tick."""

from math import cos, pi, sin

from PIL import Image, ImageDraw

_FACTOR = 4  # drawn large and then shrunk, since ImageDraw leaves jagged edges


def _inked(mask: Image.Image, colour: str) -> Image.Image:
    small = mask.reduce(_FACTOR)
    image = Image.new("RGBA", small.size, colour)
    image.putalpha(small)
    return image


def star(side: int, colour: str, *, filled: bool) -> Image.Image:
    large = side * _FACTOR
    mask = Image.new("L", (large, large))
    for size, ink in [(0.52, 255)] + [(0.35, 0)] * (not filled):
        arms = [(size * (0.48 if step % 2 else 1), step * pi / 5) for step in range(10)]
        points = [(large * (0.5 + length * sin(turn)), large * (0.54 - length * cos(turn))) for length, turn in arms]
        ImageDraw.Draw(mask).polygon(points, ink)
    return _inked(mask, colour)


def circle(side: int, colour: str, *, ring: float = 0.08, dot: float = 0) -> Image.Image:
    """The ring's thickness and the dot's radius are shares of the side."""
    large = side * _FACTOR
    mask = Image.new("L", (large, large))
    for radius, ink in ((0.5, 255), (0.5 - ring, 0), (dot, 255)):
        if radius > 0:
            near, far = large * (0.5 - radius), large * (0.5 + radius) - 1
            ImageDraw.Draw(mask).ellipse((near, near, far, far), ink)
    return _inked(mask, colour)
