"""Smooth shapes at any scale."""

from PIL import Image, ImageDraw

from jqlcore.drawing.palette import RGB


class Sketch:
    """Shapes in logical pixels, drawn large and then shrunk, since ImageDraw leaves jagged edges."""

    def __init__(self, size: tuple[int, int], logical: tuple[float, float], background: RGB | None = None) -> None:
        self._factor = 4 if size[0] < 300 else 3 if size[0] < 700 else 2
        large = size[0] * self._factor, size[1] * self._factor
        self._image = Image.new("RGB", large, background) if background else Image.new("RGBA", large)
        self._draw = ImageDraw.Draw(self._image)
        self._x, self._y = large[0] / logical[0], large[1] / logical[1]

    def _corners(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        return round(left * self._x), round(top * self._y), round(right * self._x) - 1, round(bottom * self._y) - 1

    def line(self, start: tuple[float, float], end: tuple[float, float], width: float, colour: RGB) -> None:
        self._draw.line([(x * self._x, y * self._y) for x, y in (start, end)], colour, round(width * self._x))

    def disc(self, x: float, y: float, radius: float, colour: RGB) -> None:
        self._draw.ellipse(self._corners(x - radius, y - radius, x + radius, y + radius), colour)

    def slab(self, corners: tuple[float, float, float, float], radius: float, colour: RGB) -> None:
        self._draw.rounded_rectangle(self._corners(*corners), round(radius * self._x), colour)

    def frame(self, corners: tuple[float, float, float, float], radius: float, width: float, colour: RGB) -> None:
        self._draw.rounded_rectangle(
            self._corners(*corners), round(radius * self._x), None, colour, round(width * self._x)
        )

    def polygon(self, points: list[tuple[float, float]], colour: RGB) -> None:
        self._draw.polygon([(x * self._x, y * self._y) for x, y in points], colour)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._factor)
