"""Nine variations, the first time and afterwards."""

import statistics
from random import Random

from measuring import report, seconds

from jqlcore import random_layout
from jqlcore.rules.board import PIECE_CELLS
from jqlcore.rules.layout import STARTING_LAYOUT
from jqlcore.rules.variations import variations


def variations_part():
    random = Random(0)
    first = seconds(lambda: variations(STARTING_LAYOUT, random, pins={}))
    report("the first nine variations, with loading the model, ms", first * 1000, 200)
    for pinned in (0, 15, 21):
        times = []
        for _ in range(50):
            layout = random_layout(random)
            pins = {cell: layout.cells[cell] for cell in random.sample(PIECE_CELLS, pinned)}
            times.append(seconds(lambda layout=layout, pins=pins: variations(layout, random, pins=pins)))
        report(f"nine variations with {pinned} pins: median ms", statistics.median(times) * 1000)
        report("  slowest of 50", max(times) * 1000, 200)


if __name__ == "__main__":
    variations_part()
