"""The values that the steps of reading typed text hand one another."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from jqlcore.base.phrase import Phrase
from jqlcore.formats.findings import Found
from jqlcore.formats.text.rows import CAMP_MARK, Row, Shape
from jqlcore.rules.board import CAMPS, CELL_COUNT, COLUMNS, ROWS
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import ARMY

Order = tuple[int, ...]  # the board's rows, as they were typed
FRONT_TO_BACK: Order = tuple(range(ROWS))
BACK_TO_FRONT = FRONT_TO_BACK[::-1]
ORDERS = (FRONT_TO_BACK, BACK_TO_FRONT)
ROW_SHAPES = [Shape.of_rows(row) for row in range(ROWS)]
TYPED_CELLS = {
    order: [cell for row in order for cell in range(row * COLUMNS, (row + 1) * COLUMNS) if cell not in CAMPS]
    for order in ORDERS
}
BACKWARDS_COST = 0.5  # of a slip: of two mendings that are otherwise as good, the one read from the front wins
BACK_ROW_FIRST = Phrase("The text was read with the back row first.", "这段文字是从最后一排写起的，已按此顺序读取。")

_SORTED_ARMY = sorted(ARMY)


class TypedRow(NamedTuple):
    line: int
    names: Row
    shape: Shape


class Mending(NamedTuple):
    layout: Layout
    cells: frozenset[int]  # where it departs from what was typed
    cost: float = 0  # the slips that it supposes


class Fault(NamedTuple):
    """Worded and mended only on demand, since most tries at a reading are dropped."""

    cause: Callable[[], Phrase]
    mendings: Callable[[], Iterable[Mending]] = tuple


Outcome = Found | Fault


def good(outcomes: Iterable[Outcome]) -> int:
    return sum(isinstance(outcome, Found) for outcome in outcomes)


def locate(first: int, last: int, fault: Phrase) -> Phrase:
    if first == last:
        return Phrase("line {first}: {fault}", "第 {first} 行：{fault}").fill(first=first, fault=fault)
    located = Phrase("lines {first}–{last}: {fault}", "第 {first}–{last} 行：{fault}")
    return located.fill(first=first, last=last, fault=fault)


def fault_at(first: int, last: int, cause: Phrase, mendings: Sequence[Mending] = ()) -> Fault:
    return Fault(lambda: locate(first, last, cause), lambda: mendings)


def pieces_in(rows: Iterable[TypedRow]) -> bytes:
    return bytes(name.piece for row in rows for name in row.names)


def is_an_army(pieces: Iterable[int]) -> bool:
    return sorted(pieces) == _SORTED_ARMY


def layout_of(pieces: Iterable[int], order: Order) -> Layout:
    cells = bytearray(CELL_COUNT)
    for cell, piece in zip(TYPED_CELLS[order], pieces, strict=True):
        cells[cell] = piece
    return Layout(bytes(cells))


def cells_of_row(row: int) -> frozenset[int]:
    return frozenset(range(row * COLUMNS, (row + 1) * COLUMNS)).difference(CAMPS)


def misplaced_camps(row: TypedRow) -> set[int]:
    """The indexes of the names before which a camp is marked, and none lies."""
    marked = {index for index, name in enumerate(row.names) if index and name.gap and CAMP_MARK.search(name.gap)}
    return marked.difference(row.shape.camps) if len(marked) < len(row.names) - 1 else set()
