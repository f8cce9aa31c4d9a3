"""The layouts that a mistyped one may have been meant for, and the likeliest of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, permutations, product

from jqlcore.base.phrase import Phrase
from jqlcore.formats.findings import Doubt
from jqlcore.formats.text.typed import (
    TYPED_CELLS,
    Mending,
    Order,
    TypedRow,
    cells_of_row,
    layout_of,
    misplaced_camps,
    pieces_in,
)
from jqlcore.formats.text.words import STRAY, Name
from jqlcore.rules.board import COLUMNS
from jqlcore.rules.pieces import COUNT

MOST_SLIPS = 2
_MOST_MISPLACED = 1
_ARMY = Counter(COUNT)


def _resized(row: TypedRow) -> Iterator[tuple[TypedRow, set[int]]]:
    """The row with one name more or fewer, if it needs that, and the indexes that this touches."""
    names, excess = row.names, len(row.names) - row.shape.size
    if not excess:
        yield row, set()
    elif excess == -1:
        for index in range(len(names) + 1):
            before, after = names[:index], names[index:]
            yield row._replace(names=[*before, Name("", STRAY, "", 0), *after]), {index}
            if after and after[0].gap:  # it may stand on either side of a camp
                moved = [Name("", STRAY, after[0].gap, 0), after[0]._replace(gap="")]
                yield row._replace(names=[*before, *moved, *after[1:]]), {index}
    elif excess == 1:
        for index, name in enumerate(names):
            after = [other._replace(gap=name.gap + other.gap) for other in names[index + 1 : index + 2]]
            neighbours = {max(0, index - 1), min(index, len(names) - 2)}
            yield row._replace(names=[*names[:index], *after, *names[index + 2 :]]), neighbours


def completions(pieces: bytes, most_replaced: int) -> Iterator[tuple[bytes, tuple[int, ...], int]]:
    """Full armies, with the lacking pieces in place of strays and surplus ones; where; and how many were surplus."""
    counts = Counter(pieces)
    surplus = counts - _ARMY
    if (replaced := surplus.total() - surplus[STRAY]) > most_replaced:
        return
    fillings = sorted(set(permutations((_ARMY - counts).elements())))
    places = [
        combinations([index for index, piece in enumerate(pieces) if piece == kind], count)
        for kind, count in surplus.items()
    ]
    for choice in product(*places):
        indexes = tuple(chain(*choice))
        for filling in fillings:
            army = bytearray(pieces)
            for index, piece in zip(indexes, filling, strict=True):
                army[index] = piece
            yield bytes(army), indexes, replaced


def mend_typos(rows: list[TypedRow], order: Order) -> Iterator[Mending]:
    """For up to two pieces that are wrong, missing or extra, and for camps marked in the wrong place."""
    resized = sum(abs(len(row.names) - row.shape.size) for row in rows)
    if resized > MOST_SLIPS:
        return
    for choice in product(*map(_resized, rows)):
        touched, start, camps = set(), 0, 0
        for row, indexes in choice:
            wrong = misplaced_camps(row)
            touched |= {start + index for index in (*indexes, *wrong, *(index - 1 for index in wrong))}
            start, camps = start + row.shape.size, camps + len(wrong)
        strays = sum(name.piece == STRAY and bool(name.text) for row, _ in choice for name in row.names)
        slips = resized + strays
        for army, changed, replaced in completions(pieces_in(row for row, _ in choice), MOST_SLIPS - slips):
            cells = frozenset(TYPED_CELLS[order][index] for index in touched.union(changed))
            yield Mending(layout_of(army, order), cells, slips + replaced + camps)


def _name_cells(cells: frozenset[int]) -> Phrase:
    by_row: dict[int, list[str]] = {}
    for cell in sorted(cells):
        by_row.setdefault(cell // COLUMNS + 1, []).append(str(cell % COLUMNS + 1))
    one = Phrase("row {row}, column {columns}", "第 {row} 排第 {columns} 列")
    several = Phrase("row {row}, columns {columns}", "第 {row} 排第 {columns} 列")
    whole = Phrase("all of row {row}", "第 {row} 排整排")
    names = []
    for row, columns in by_row.items():
        name = whole if cells_of_row(row - 1) <= cells else several if len(columns) > 1 else one
        names.append(name.fill(row=row, columns=Phrase(", ".join(columns), "、".join(columns))))
    return Phrase("; ", "，").join(names)


def doubt_of(mendings: Iterable[Mending], cause: Phrase, source: str) -> Doubt | None:
    """Of the mendings that suppose the fewest slips, the model chooses one. All their cells are marked."""
    from jqlcore.rules.realistic_random import shipped_model

    counted = ((len(mending.layout.misplaced), mending) for mending in mendings)
    costed = [(mending.cost + misplaced, mending) for misplaced, mending in counted if misplaced <= _MOST_MISPLACED]
    if not costed:
        return None
    least = min(cost for cost, _ in costed)
    rivals = [mending for cost, mending in costed if cost == least]
    best = max(rivals, key=lambda mending: shipped_model().log_odds(mending.layout.cells)).layout
    cells = frozenset(
        cell
        for rival in rivals
        for cell, piece in enumerate(rival.layout.cells)
        if cell in rival.cells or piece != best.cells[cell]
    )
    check = Phrase("{cause}. Check {cells}", "{cause}。请核对{cells}")
    return Doubt(best, cells, check.fill(cause=cause, cells=_name_cells(cells)), source)
