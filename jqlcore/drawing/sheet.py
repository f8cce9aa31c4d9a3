"""Several boards as one picture, each with its name."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from jqlcore.base.errors import NoLayout, TooLarge
from jqlcore.base.phrase import Phrase
from jqlcore.base.progress import checkpoint
from jqlcore.drawing.board_image import board_image
from jqlcore.drawing.geometry import Geometry
from jqlcore.drawing.labels import Lettering
from jqlcore.drawing.palette import FELT
from jqlcore.rules.layout import Layout

MOST_IN_A_PICTURE = 36  # a chat shrinks a larger picture until its pieces cannot be read
_SCALE = 1.5
_TOO_MANY = Phrase(
    "one picture holds at most {most} layouts, and these are {count:,}; choose fewer, or make a PDF",
    "一张图片最多放 {most} 个布局，现在有 {count:,} 个。请少选几个，或改用“打印”",
)
_PROGRESS = Phrase("Drawing layout {number:,} of {count:,}…", "正在绘制第 {number:,} 个布局，共 {count:,} 个…")


class SheetEntry(NamedTuple):
    layout: Layout
    name: str
    colour: str = "orange"


def require_some(entries: Sequence[SheetEntry]) -> None:
    if not entries:
        raise NoLayout(Phrase("there is no layout to put on the sheet", "没有可用的布局"))


def note_progress(index: int, count: int) -> None:
    checkpoint(_PROGRESS.fill(number=index + 1, count=count))


def grid_for(count: int) -> tuple[int, int]:
    """Columns and rows: nearly square, and never taller than wide in boards."""
    columns = count if count <= 3 else next(side for side in range(count) if side * side >= count)
    return columns, -(-count // columns)


def sheet_image(entries: Sequence[SheetEntry], lettering: Lettering) -> Image.Image:
    """Row by row, in the order given."""
    require_some(entries)
    if len(entries) > MOST_IN_A_PICTURE:
        raise TooLarge(_TOO_MANY.fill(most=MOST_IN_A_PICTURE, count=len(entries)))
    (columns, rows), (width, height) = grid_for(len(entries)), Geometry(_SCALE).board_size
    sheet = Image.new("RGB", (columns * width, rows * height), FELT)
    for index, (layout, name, colour) in enumerate(entries):
        note_progress(index, len(entries))
        row, column = divmod(index, columns)
        sheet.paste(board_image(layout, colour, _SCALE, name, lettering), (column * width, row * height))
    return sheet
