"""Damages thousands of typed boards, and counts what the text reader invents, loses and mends.

python tools/damage_boards.py [TEXTS_OF_EACH_KIND] [SEED]
"""

import sys
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from damaged_texts import PIECE_SLIPS, ROW_SLIPS, Boards, side_by_side, stacked, tally


def main(texts=1000, seed=1):
    boards = Boards(Random(seed), 900)
    trials = {"stacked: rows missing and doubled": partial(stacked, boards, "either")}
    trials |= {f"stacked: {kind}": partial(stacked, boards, kind) for kind in ROW_SLIPS + PIECE_SLIPS}
    trials |= {f"side by side: {kind}": partial(side_by_side, boards, kind) for kind in PIECE_SLIPS}
    trials |= {f"alone: {kind}": partial(stacked, boards, kind, 1) for kind in ROW_SLIPS + PIECE_SLIPS}
    totals = Counter()
    for name, make in trials.items():
        counts = Counter()
        for _ in range(texts):
            counts.update(tally(*make()))
        totals.update(counts)
        print(f"{name:<34}", "; ".join(f"{what} {count}" for what, count in counts.items()), flush=True)
    print(f"{'all':<34}", "; ".join(f"{what} {count}" for what, count in totals.items()))
    return bool(totals["invented"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
