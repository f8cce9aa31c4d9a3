"""From the rows of one layout to its army, or to what is wrong with it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, islice, product

from jqlcore.base.phrase import Phrase
from jqlcore.formats.findings import Found
from jqlcore.formats.text.mending import mend_typos
from jqlcore.formats.text.rows import Row, fits, may_split_names, with_names_joined, without_camp_words
from jqlcore.formats.text.typed import (
    BACK_ROW_FIRST,
    BACK_TO_FRONT,
    Fault,
    Mending,
    Order,
    Outcome,
    TypedRow,
    fault_at,
    is_an_army,
    layout_of,
    locate,
    misplaced_camps,
    pieces_in,
)
from jqlcore.formats.text.words import STRAY
from jqlcore.rules.board import CAMPS
from jqlcore.rules.pieces import ARMY, COUNT, FULL_NAME, describe_miscount, miscounted

_MOST_READINGS_MENDED = 8
_ONE_PIECE_OR_TWO = Phrase(
    "工兵, 地雷 or 炸弹 could be one piece or two; put spaces between the pieces",
    "分不清“工兵”“地雷”“炸弹”是一个棋子还是两个，请在棋子之间加空格",
)


def resembles_an_army(names: Row) -> bool:
    """A table of numbers does not, nor one that names every kind equally often. Neither is worth a complaint."""
    if len(names) < len(ARMY) // 2 or all(name.text.isdigit() for name in names):
        return False
    counts = Counter(name.text for name in names).values()
    return sum(count > 1 for count in counts) > 1 and len(set(counts)) > 1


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
    pieces = pieces_in(rows)
    choices = [
        combinations(spots, min(len(spots), max(0, COUNT[gained] - pieces.count(gained))))
        for gained, spots in places.items()
    ]
    for choice in product(*choices):
        yield _split(rows, set(chain(*choice)))


def _cause(rows: list[TypedRow], reading: list[TypedRow]) -> Phrase:
    for row in rows:
        if stray := next((name.text for name in row.names if name.piece == STRAY), ""):
            unknown = Phrase("“{word}” is neither a piece nor a camp", "“{word}”不是棋子，也不是行营")
            return locate(row.line, row.line, unknown.fill(word=stray))
    pieces = pieces_in(reading)
    counts = describe_miscount(pieces)
    misfits = [row for row in rows if len(row.names) > row.shape.size or not fits(row.names, row.shape)]
    if misfits:
        row = misfits[0]
        fault = Phrase("{count} pieces, where there should be {due}", "有 {count} 个棋子，应为 {due} 个")
        fault = fault.fill(count=len(row.names), due=row.shape.size)
        if counts.en:
            fault = Phrase("{fault} ({counts})", "{fault}（{counts}）").fill(fault=fault, counts=counts)
        return locate(row.line, row.line, fault)
    if not counts.en:
        line = next((row.line for row in reading if misplaced_camps(row)), None)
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


def _mendings(rows: list[TypedRow], order: Order) -> Iterator[Mending]:
    """A typo upsets the counts by which names like 军旗 are split, so every way to split them is tried."""
    places = [
        (number, index)
        for number, row in enumerate(rows)
        for index, name in enumerate(row.names)
        if name.two_way and may_split_names(row.names)
    ]
    ways = (chosen for count in range(len(places) + 1) for chosen in combinations(places, count))
    for chosen in islice(ways, _MOST_READINGS_MENDED):
        yield from mend_typos(_split(rows, set(chosen)), order)


def _with_the_odd_name_split(rows: list[TypedRow]) -> list[TypedRow] | None:
    """A lone 军旗 among short names may be 军 and 旗, with a piece too many beside them."""
    names = [(number, index, name) for number, row in enumerate(rows) for index, name in enumerate(row.names)]
    long = [(number, index, name) for number, index, name in names if len(name.text) > 1]
    if len(long) == 1 and long[0][2].two_way and may_split_names(rows[long[0][0]].names):
        return _split(rows, {long[0][:2]})
    return None


def read_army(rows: list[TypedRow], order: Order) -> Outcome:
    if any(len(row.names) > row.shape.size for row in rows):
        rows = [row._replace(names=with_names_joined(row.names, row.shape)) for row in rows]
        without_camps = [row._replace(names=without_camp_words(row.names, row.shape)) for row in rows]
        if len(pieces_in(rows)) - len(pieces_in(without_camps)) == len(CAMPS):
            rows = without_camps
    readings = list(_readings(rows))
    layouts = {
        layout_of(pieces, order): None
        for reading in readings
        if is_an_army(pieces := pieces_in(reading))
        and all(len(row.names) == row.shape.size and not misplaced_camps(row) for row in reading)
    }
    first, last = rows[0].line, rows[-1].line
    if len(layouts) > 1:
        return fault_at(first, last, _ONE_PIECE_OR_TWO, [Mending(layout, frozenset()) for layout in layouts])
    if not layouts:
        return Fault(partial(_cause, rows, readings[0]), partial(_mendings, rows, order))
    (layout,) = layouts
    if not layout.is_legal and (split := _with_the_odd_name_split(readings[0])):
        return Fault(partial(_cause, split, split), partial(mend_typos, split, order))
    return Found(layout, notice=BACK_ROW_FIRST if order == BACK_TO_FRONT else None, line=first)
