"""Third step of reading typed text: from the rows of one layout to its army, or to what is wrong with it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, combinations, product
from typing import NamedTuple

from jqlcore.base.phrase import Phrase
from jqlcore.formats.findings import Found
from jqlcore.formats.text.rows import Row, Shape, fits, may_split_names, without_camp_words
from jqlcore.rules.board import CAMPS, COLUMNS, ROWS
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import ARMY, COUNT, EMPTY, FULL_NAME, describe_miscount, miscounted

BACK_ROW_FIRST = Phrase("The text was read with the back row first.", "这段文字是从最后一排写起的，已按此顺序读取。")

Fault = Callable[[], Phrase]  # worded only when it is shown, since most tries at a reading are dropped

FRONT_TO_BACK = tuple(range(ROWS))
BACK_TO_FRONT = FRONT_TO_BACK[::-1]

_CAMP_MARK = re.compile("[〇○◯◎●⊙空]")
_SORTED_ARMY = sorted(ARMY)


class TypedRow(NamedTuple):
    line: int
    names: Row
    shape: Shape
    stray: str = ""


def locate(first: int, last: int, fault: Phrase) -> Phrase:
    if first == last:
        return Phrase("line {first}: {fault}", "第 {first} 行：{fault}").fill(first=first, fault=fault)
    located = Phrase("lines {first}–{last}: {fault}", "第 {first}–{last} 行：{fault}")
    return located.fill(first=first, last=last, fault=fault)


def _pieces(rows: list[TypedRow]) -> bytes:
    return bytes(name.piece for row in rows for name in row.names)


def _split(rows: list[TypedRow], places: set[tuple[int, int]]) -> list[TypedRow]:
    return [
        row._replace(
            names=[
                part
                for index, name in enumerate(row.names)
                for part in (name.halves() if (number, index) in places else (name,))
            ]
        )
        for number, row in enumerate(rows)
    ]


def _readings(rows: list[TypedRow]) -> Iterator[list[TypedRow]]:
    """The ways to take names like 军旗 as two pieces. The army's counts say how many of each kind to split."""
    places: dict[int, list[tuple[int, int]]] = {}
    for number, row in enumerate(rows):
        if len(row.names) < row.shape.size and may_split_names(row.names):
            for index, name in enumerate(row.names):
                if name.two_way:
                    places.setdefault(name.halves()[0].piece, []).append((number, index))
    if not places:
        yield rows
        return
    pieces = _pieces(rows)
    choices = [
        combinations(spots, min(len(spots), max(0, COUNT[gained] - pieces.count(gained))))
        for gained, spots in places.items()
    ]
    for choice in product(*choices):
        yield _split(rows, set(chain(*choice)))


def _misplaces_a_camp(row: TypedRow) -> bool:
    marked = {index for index, name in enumerate(row.names) if index and _CAMP_MARK.search(name.gap)}
    return not marked <= set(row.shape.camps) and len(marked) < len(row.names) - 1


def _layout(pieces: bytes, order: tuple[int, ...]) -> Layout:
    cells = bytearray([EMPTY] * ROWS * COLUMNS)
    typed_cells = (cell for row in order for cell in range(row * COLUMNS, (row + 1) * COLUMNS) if cell not in CAMPS)
    for cell, piece in zip(typed_cells, pieces, strict=True):
        cells[cell] = piece
    return Layout(bytes(cells))


def _fault(rows: list[TypedRow], reading: list[TypedRow]) -> Phrase:
    pieces = _pieces(reading)
    counts = describe_miscount(pieces)
    misfits = [row for row in rows if len(row.names) > row.shape.size or not fits(row.names, row.shape)]
    if misfits:
        row = misfits[0]
        if row.stray:
            unknown = Phrase("“{word}” is neither a piece nor a camp", "“{word}”不是棋子，也不是行营")
            return locate(row.line, row.line, unknown.fill(word=row.stray))
        fault = Phrase("{count} pieces, where there should be {due}", "有 {count} 个棋子，应为 {due} 个")
        fault = fault.fill(count=len(row.names), due=row.shape.size)
        if counts.en:
            fault = Phrase("{fault} ({counts})", "{fault}（{counts}）").fill(fault=fault, counts=counts)
        return locate(row.line, row.line, fault)
    if not counts.en:
        line = next((row.line for row in reading if _misplaces_a_camp(row)), None)
        if line is not None:
            return locate(line, line, Phrase("a camp is marked in the wrong place", "行营的位置不对"))
        counts = Phrase("the pieces do not divide into the board's rows", "每排的棋子数与棋盘不符")
    surplus = next((piece for piece in miscounted(pieces) if pieces.count(piece) > COUNT[piece]), None)
    if surplus is not None and len(rows) > 1:
        lines = [str(row.line) for row in reading if any(name.piece == surplus for name in row.names)]
        where = Phrase("{counts} (see {name} on {lines})", "{counts}（{name}在第 {lines} 行）")
        listed = Phrase(("lines " if len(lines) > 1 else "line ") + ", ".join(lines), "、".join(lines))
        counts = where.fill(counts=counts, name=FULL_NAME[surplus], lines=listed)
    return locate(rows[0].line, rows[-1].line, counts)


def read_army(rows: list[TypedRow], order: tuple[int, ...]) -> Found | Fault:
    """The layout, or what is wrong with it. `order` gives the board's rows as they were typed."""
    without_camps = [row._replace(names=without_camp_words(row.names, row.shape)) for row in rows]
    if len(_pieces(rows)) - len(_pieces(without_camps)) == len(CAMPS):
        rows = without_camps
    readings = list(_readings(rows))
    layouts = {
        _layout(_pieces(reading), order)
        for reading in readings
        if sorted(_pieces(reading)) == _SORTED_ARMY
        and all(len(row.names) == row.shape.size and not _misplaces_a_camp(row) for row in reading)
    }
    if len(layouts) > 1:
        unclear = Phrase(
            "工兵, 地雷 or 炸弹 could be one piece or two; put spaces between the pieces",
            "分不清“工兵”“地雷”“炸弹”是一个棋子还是两个，请在棋子之间加空格",
        )
        return partial(locate, rows[0].line, rows[-1].line, unclear)
    if not layouts:
        return partial(_fault, rows, readings[0])
    return Found(layouts.pop(), notice=BACK_ROW_FIRST if order == BACK_TO_FRONT else None, line=rows[0].line)
