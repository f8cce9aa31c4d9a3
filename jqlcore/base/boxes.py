"""Rectangles on a screen or in an image, and where a window fits."""

from typing import NamedTuple


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


def keep_inside(window: Box, area: Box) -> tuple[int, int]:
    """The nearest place for the window inside the area; if it is too large, its top left stays in reach."""
    left = max(area.left, min(window.left, area.left + area.width - window.width))
    top = max(area.top, min(window.top, area.top + area.height - window.height))
    return left, top


def beside(window: Box, area: Box, width: int, least_width: int) -> tuple[int, int]:
    """The left edge and width of a second window on the roomier side, narrowed so as not to cover this one."""
    on_left, on_right = window.left - area.left, area.left + area.width - window.left - window.width
    width = max(least_width, min(width, max(on_left, on_right)))
    return window.left + window.width if on_right >= on_left else window.left - width, width
