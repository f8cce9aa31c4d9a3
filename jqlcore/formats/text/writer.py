"""A layout as six rows of text."""

from jqlcore.rules.board import CELL_COUNT, COLUMNS
from jqlcore.rules.layout import Layout


def grid_text(layout: Layout, line_end: str = "\n") -> str:
    """Every character, the camp's too, is full-width, so the rows line up in any Chinese font."""
    line = layout.line
    return line_end.join(line[start : start + COLUMNS] for start in range(0, CELL_COUNT, COLUMNS))
