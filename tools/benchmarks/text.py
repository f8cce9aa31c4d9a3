"""The text reader at its limit."""

from random import Random

from measuring import report, seconds

from jqlcore import (
    LayoutError,
    random_layout,
)
from jqlcore.base.bounded_read import SIZE_LIMIT
from jqlcore.formats.detection import read_pasted
from jqlcore.formats.text.writer import grid_text


def text_part():
    def read(text):
        try:
            read_pasted(text)
        except LayoutError:
            return

    layout = random_layout(Random(0))
    units = {
        "layouts": grid_text(layout) + "\n",
        "prose": "左边军旗，小心工兵飞雷。\n",
        "one endless line": "师 ",
        "short rows": "工兵 旅连\n",
        "two-way names": "工兵地雷炸弹军旗" * 4 + "\n",
        "digits": "32",
    }
    for name, unit in units.items():
        count = SIZE_LIMIT // len(unit.encode())
        tenth, whole = (seconds(lambda text=unit * repeats: read(text)) for repeats in (count // 10, count))
        report(f"5 MB of {name}: seconds", whole)
        report("  against ten times a tenth of it", whole / tenth / 10, 2)


if __name__ == "__main__":
    text_part()
