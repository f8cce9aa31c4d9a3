"""Where the board's roads and railways begin and end, in logical pixels."""

from jqlcore.drawing.geometry import logical_box
from jqlcore.rules.board import CAMPS, COLUMNS, ROWS

Point = tuple[float, float]


def _between_centres(*pairs: tuple[int, int]) -> list[tuple[Point, Point]]:
    return [(logical_box(start).centre, logical_box(end).centre) for start, end in pairs]


ROADS = _between_centres(
    *((row * COLUMNS, row * COLUMNS + COLUMNS - 1) for row in range(ROWS)),
    *((column, column + (ROWS - 1) * COLUMNS) for column in range(COLUMNS)),
    *((camp - step, camp + step) for camp in CAMPS for step in (COLUMNS - 1, COLUMNS + 1)),
)
RAILWAYS = _between_centres((0, 4), (20, 24), (0, 20), (4, 24))
