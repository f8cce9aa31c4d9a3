"""Divides six lines among the layouts that stand side by side on them, one of which may have a typo."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from jqlcore.base.phrase import SPACE, Phrase
from jqlcore.formats.findings import Found
from jqlcore.formats.text.army import read_army
from jqlcore.formats.text.lines import Line
from jqlcore.formats.text.rows import CAMP_MARK, Row, Shape, fits
from jqlcore.formats.text.typed import (
    ROW_SHAPES,
    Mending,
    Order,
    Outcome,
    TypedRow,
    cells_of_row,
    fault_at,
    good,
)
from jqlcore.formats.text.words import STRAY

_NOT_DIVIDED = Phrase(
    "a piece is missing or extra, in this layout or in one beside it", "棋子多了或少了，分不清是这个布局还是旁边的布局"
)
_MAY_BE_ITS_PIECE = Phrase(
    "Line {line} has a piece too many, which was left to the layout on the left: check row {row}.",
    "第 {line} 行多了一个棋子，已算作左边布局的，请核对第 {row} 排。",
)


def _under(anchors: list[Row], rows: list[Row]) -> list[Row]:
    """For each anchor, the row that starts nearest to its column; an empty one where a layout lacks that row."""
    placed: list[Row] = [[] for _ in anchors]
    index = 0

    def distance(row: Row, anchor: int) -> int:
        return abs(row[0].column - anchors[anchor][0].column)

    for row in rows:
        while index + 1 < len(anchors) and distance(row, index + 1) < distance(row, index):
            index += 1
        if not placed[index] or distance(row, index) < distance(placed[index], index):
            placed[index] = row
    return placed


def _cuts(names: Row, shape: Shape, start: int, step: int) -> list[int]:
    """The ends of the rows that fit, one after another from one end of the line, as far as they go."""
    cuts = [start]
    while True:
        for end in (cuts[-1] + step * length for length in range(shape.size, 1, -1)):
            row = names[min(end, cuts[-1]) : max(end, cuts[-1])]
            if 0 < end < len(names) and names[end].gap and fits(row, shape):
                cuts.append(end)
                break
        else:
            return cuts


def _could_be_the_row(names: Row, start: int, end: int, shape: Shape) -> bool:
    """Only a row that has lost a piece can begin or end with a camp."""
    at_a_camp = any(0 < cut < len(names) and CAMP_MARK.search(names[cut].gap) for cut in (start, end))
    return 0 <= end - start <= (shape.size - 1 if at_a_camp else shape.size + 2)


class _Grid:
    def __init__(self, lines: Sequence[Line], order: Order) -> None:
        self.lines, self.order = lines, order
        self.shapes = [ROW_SHAPES[row] for row in order]
        divided = [line.words.rows(shape) for line, shape in zip(lines, self.shapes, strict=True)]
        counts = Counter(len(rows) for rows, _ in divided if rows)
        # A remark may add a row to a line, and a typo may cost one; the layouts are as many as most lines agree on.
        self.count = count = max(counts, key=lambda count: (counts[count], count))
        anchors = next(rows for rows, _ in divided if len(rows) == count)
        self.rows = [
            fitting if len(fitting) == count else rows if len(rows) == count else _under(anchors, rows)
            for rows, fitting in divided
        ]
        self.odd_lines = [index for index, (_, fitting) in enumerate(divided) if len(fitting) != count]

    def read(self, place: int, odd_row: Row | None = None) -> Outcome:
        rows = [rows[place] for rows in self.rows]
        if odd_row is not None:
            rows[self.odd_lines[0]] = odd_row
        typed = zip(self.lines, rows, self.shapes, strict=True)
        return read_army([TypedRow(line.number, row, shape) for line, row, shape in typed], self.order)

    def read_around_a_typo(self) -> list[Outcome]:
        """Layouts left of the typo count their pieces from the left, and the others from the right."""
        line, shape, count = self.lines[self.odd_lines[0]], self.shapes[self.odd_lines[0]], self.count
        names = line.words.with_strays(count * shape.size)
        left, right = _cuts(names, shape, 0, 1)[:count], _cuts(names, shape, len(names), -1)[:count]
        from_left = [self.read(place, names[left[place] : left[place + 1]]) for place in range(len(left) - 1)]
        from_right = [self.read(count - 1 - n, names[right[n + 1] : right[n]]) for n in range(len(right) - 1)]
        good_left, good_right = (
            [0, *accumulate(isinstance(outcome, Found) for outcome in side)] for side in (from_left, from_right)
        )
        rests = {
            place: names[left[place] : right[count - 1 - place]]
            for place in range(count - len(right), len(left))
            if _could_be_the_row(names, left[place], right[count - 1 - place], shape)
        }
        merits = {place: good_left[place] + good_right[count - 1 - place] for place in rests}
        if not merits:
            return []
        most = max(merits.values())
        first, *rivals = [place for place in merits if merits[place] == most]
        outcomes = [*from_left[:first], self.read(first, rests[first]), *from_right[: count - 1 - first][::-1]]
        # Where the counts fit either way, the typo may be any of several neighbours'.
        if rivals == [first + 1] and len(rests[first]) > shape.size:
            outcomes[first + 1] = self._beside_an_extra(outcomes[first + 1], names[left[first + 1]].piece)
        elif rivals:
            for place in range(first, rivals[-1] + 1):
                readings = [*from_left[place : place + 1], *from_right[count - 1 - place : count - place]]
                outcomes[place] = self._undivided(readings) or outcomes[place]
        return outcomes

    def _undivided(self, readings: list[Outcome]) -> Outcome | None:
        index = self.odd_lines[0]
        line, cells = self.lines[index].number, cells_of_row(self.order[index])
        mendings = [Mending(one.layout, cells) for one in readings if isinstance(one, Found)]
        return fault_at(line, line, _NOT_DIVIDED, mendings) if mendings else None

    def _beside_an_extra(self, outcome: Outcome, extra: int) -> Outcome:
        """The extra piece goes to the left. If it was this row's first, and its twin the slip, the row would differ."""
        index = self.odd_lines[0]
        later_cells = sorted(cells_of_row(self.order[index]))[1:]
        if not isinstance(outcome, Found) or all(outcome.layout.cells[cell] != extra for cell in later_cells):
            return outcome
        notice = _MAY_BE_ITS_PIECE.fill(line=self.lines[index].number, row=self.order[index] + 1)
        return outcome._replace(notice=SPACE.join(filter(None, (outcome.notice, notice))))


def read_grid(lines: Sequence[Line], order: Order) -> list[Outcome]:
    """What six lines hold, from left to right."""
    grid = _Grid(lines, order)
    outcomes = [grid.read(place) for place in range(grid.count)]
    if len(grid.odd_lines) == 1 and good(outcomes) < grid.count:
        index = grid.odd_lines[0]
        names = lines[index].words.with_strays(grid.count * grid.shapes[index].size)
        has_a_stray = any(name.piece == STRAY for name in names)
        if has_a_stray or good(outcomes) < grid.count - 1 or not all(grid.rows[index]):
            around = grid.read_around_a_typo()
            if around and good(around) >= good(outcomes):
                return around
    return outcomes
