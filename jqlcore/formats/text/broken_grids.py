"""What is wrong with lines that look like a board and do not have its shape."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from jqlcore.base.phrase import Phrase
from jqlcore.formats.findings import Found
from jqlcore.formats.text.army import resembles_an_army
from jqlcore.formats.text.bands import misfits_in
from jqlcore.formats.text.lines import Line
from jqlcore.formats.text.mending import completions, mend_typos
from jqlcore.formats.text.rows import Row, Shape, without_camp_words
from jqlcore.formats.text.side_by_side import read_grid
from jqlcore.formats.text.typed import (
    BACK_TO_FRONT,
    BACKWARDS_COST,
    ORDERS,
    ROW_SHAPES,
    Fault,
    Mending,
    Order,
    Outcome,
    TypedRow,
    cells_of_row,
    fault_at,
    layout_of,
)
from jqlcore.formats.text.words import STRAY, prose_in
from jqlcore.rules.board import ROWS
from jqlcore.rules.pieces import ARMY, COUNT

_FEWEST_IN_FIVE_ROWS = 17  # of 20, since 军旗 and its like may be two pieces
_TYPED_TWICE = Phrase("the same row is typed twice", "同一排写了两遍")
_ROW_COUNT = Phrase("found {count} rows, but a layout has six", "认出了 {count} 行棋子，布局应有 6 行")
_ROW_SIZES = Phrase(
    "the rows hold {sizes} pieces, but should hold 5, 3, 4, 3, 5, 5", "各行的棋子数是 {sizes}，应为 5、3、4、3、5、5"
)


def _is_plausible(outcomes: list[Outcome]) -> bool:
    return any(isinstance(one, Found) and one.layout.is_legal for one in outcomes)


def doubled_rows(block: list[Line]) -> Iterator[tuple[list[Line], list[Outcome]]]:
    """Seven lines that are a board with one row typed twice."""
    free = 0
    for index, (line, again) in enumerate(pairwise(block)):
        if index < free or line.words.pieces != again.words.pieces:
            continue
        if index + 2 < len(block) and block[index + 2].words.pieces == line.words.pieces:
            free = index + 2
            continue
        starts = range(max(free, index - ROWS + 1), min(index, len(block) - ROWS - 1) + 1)
        heights = {start: block[start + ROWS].number - block[start].number for start in starts}
        for order, start in sorted(product(ORDERS, starts), key=lambda tried: heights[tried[1]]):
            seven = block[start : start + ROWS + 1]
            six = [other for other in seven if other is not again]
            if not misfits_in(six, order, 0) and _is_plausible(outcomes := read_grid(six, order)):
                cells = cells_of_row(order[index - start])
                for place, outcome in enumerate(outcomes):
                    if isinstance(outcome, Found):
                        mendings = [Mending(outcome.layout, cells)]
                        outcomes[place] = fault_at(line.number, again.number, _TYPED_TWICE, mendings)
                yield seven, outcomes
                free = start + ROWS + 1
                break


def _row_pieces(row: Row, shape: Shape) -> bytes:
    """Of a row that fits. Names like 军旗 are split from the left, as far as its size asks."""
    row, pieces = without_camp_words(row, shape), bytearray()
    for index, name in enumerate(row):
        is_short = len(pieces) + len(row) - index < shape.size
        pieces.extend(part.piece for part in (name.halves() if name.two_way and is_short else (name,)))
    return bytes(pieces)


def _gaps(five: list[Line]) -> Iterator[tuple[Order, int, bytes]]:
    """The ways in which they are part of an army: the order, the missing row, and the pieces with strays in it."""
    for order in ORDERS:
        for index, missing in enumerate(order):
            rows = order[:index] + order[index + 1 :]
            if misfits_in(five, rows, 0):
                continue
            shaped = zip(five, (ROW_SHAPES[row] for row in rows), strict=True)
            typed = [_row_pieces(line.words.rows(shape)[1][0], shape) for line, shape in shaped]
            typed.insert(index, bytes([STRAY] * ROW_SHAPES[missing].size))
            pieces = b"".join(typed)
            if len(pieces) == len(ARMY) and all(pieces.count(piece) <= count for piece, count in COUNT.items()):
                yield order, missing, pieces


def _with_the_missing_row(five: list[Line]) -> Iterator[Mending]:
    for order, missing, pieces in _gaps(five):
        for army, _, _ in completions(pieces, 0):
            yield Mending(layout_of(army, order), cells_of_row(missing), BACKWARDS_COST * (order == BACK_TO_FRONT))


def missing_rows(block: list[Line]) -> Iterator[tuple[list[Line], list[Outcome]]]:
    """Five lines that are a board but for one row."""
    start = 0
    while len(five := block[start : start + ROWS - 1]) == ROWS - 1:
        if (
            sum(len(line.words.pieces) for line in five) >= _FEWEST_IN_FIVE_ROWS
            and any(_gaps(five))
            and is_a_board(five)
        ):
            fault = fault_at(five[0].number, five[-1].number, _ROW_COUNT.fill(count=len(five)))
            yield five, [fault._replace(mendings=partial(_with_the_missing_row, five))]
            start += len(five)
        else:
            start += 1


def is_a_board(lines: Sequence[Line]) -> bool:
    return resembles_an_army([name for line in lines for run in line.words.runs for name in run.names])


def _with_rows_resized(block: list[Line], rows: list[Row]) -> Iterator[Mending]:
    for order in ORDERS:
        typed = zip(block, rows, order, strict=True)
        yield from mend_typos([TypedRow(line.number, names, ROW_SHAPES[row]) for line, names, row in typed], order)


def broken_grid(block: list[Line]) -> Fault | None:
    runs = [line.words.runs for line in block]
    rows = [max((run.names for run in line), key=len) for line in runs]
    sentences = sum(len(line) > 1 or bool(prose_in(line[0].after)) for line in runs)
    if len(rows) < 2 or 2 * sentences > len(rows) or max(map(len, rows)) < ROW_SHAPES[1].size:
        return None
    if not resembles_an_army([name for row in rows for name in row]):
        return None
    first, last = block[0].number, block[-1].number
    if len(rows) == ROWS:
        sizes = [str(len(row)) for row in rows]
        cause = _ROW_SIZES.fill(sizes=Phrase(", ".join(sizes), "、".join(sizes)))
        return fault_at(first, last, cause)._replace(mendings=partial(_with_rows_resized, block, rows))
    return fault_at(first, last, _ROW_COUNT.fill(count=len(rows)))
