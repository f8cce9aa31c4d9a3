"""Finds the layouts in typed text, anchored on the board's shape: rows of 5, 3, 4, 3, 5 and 5 pieces."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from jqlcore.base.errors import LayoutError, NoLayout
from jqlcore.base.phrase import NEWLINE, Phrase
from jqlcore.formats.findings import Found, Kind, Reading
from jqlcore.formats.text.army import BACK_TO_FRONT, FRONT_TO_BACK, Fault, TypedRow, locate, read_army
from jqlcore.formats.text.rows import Row, Shape, fits, rows_in, usual_gap
from jqlcore.formats.text.words import Run, has_word, prose_in, runs_by_line
from jqlcore.rules.board import ROWS
from jqlcore.rules.pieces import ARMY

_ROW_SHAPES = [Shape.of_rows(row) for row in range(ROWS)]
_LINE_SHAPES = {order: Shape.of_rows(*order) for order in (FRONT_TO_BACK, BACK_TO_FRONT)}
_NEARLY_AN_ARMY = range(len(ARMY) - 6, len(ARMY) + 11)
_MOST_PROBLEMS_IN_AN_ERROR = 5

Outcome = Found | Fault


class _Line:
    """A line with enough names side by side to be a row."""

    __slots__ = ("_divided", "number", "runs")

    def __init__(self, number: int, runs: list[Run], same_text: "_Line | None") -> None:
        self.number = number
        self.runs = runs
        self._divided: dict[Shape, tuple[list[Row], list[Row]]] = same_text._divided if same_text else {}

    def rows(self, shape: Shape) -> tuple[list[Row], list[Row]]:
        """All its rows, and those of them that fit."""
        if shape not in self._divided:
            rows = rows_in(self.runs, shape)
            self._divided[shape] = rows, [row for row in rows if fits(row, shape)]
        return self._divided[shape]

    def typed_row(self, row: Row, shape: Shape) -> TypedRow:
        """With the stray character, if that is what breaks the line in two."""
        broken = len(self.runs) == 2 and sum(len(run.names) for run in self.runs) in (shape.size - 1, shape.size)
        stray = prose_in(self.runs[0].after) if broken else ""
        return TypedRow(self.number, row, shape, stray if len(stray) <= 2 else "")


class _Band(NamedTuple):
    """Six lines that hold one layout, or several side by side."""

    start: int
    outcomes: list[Outcome]
    merit: tuple[int, ...]


def _could_be_row(runs: list[Run]) -> bool:
    if len(runs) == 1 and len(runs[0].names) == 2:  # a short row, unless it stands in a sentence
        first, second = runs[0].names
        return first.two_way or second.two_way or not has_word(first.gap[-1:] + runs[0].after[:1])
    broken_by_a_typo = (
        len(runs) == 2 and len(prose_in(runs[0].after)) <= 2 and not prose_in(runs[0].names[0].gap + runs[1].after)
    )
    return any(len(run.names) >= 3 - broken_by_a_typo for run in runs)


def _resembles_an_army(names: Row) -> bool:
    """A table of numbers in the thirties does not, and is not worth a complaint."""
    return len(names) >= len(ARMY) // 2 and not all(name.text.isdigit() for name in names)


def _read_one_line(line: int, names: Row) -> Outcome:
    outcomes = {order: read_army([TypedRow(line, names, shape)], order) for order, shape in _LINE_SHAPES.items()}
    forward, backward = outcomes[FRONT_TO_BACK], outcomes[BACK_TO_FRONT]
    if not isinstance(backward, Found):
        return forward
    if not isinstance(forward, Found):
        return backward
    usual = usual_gap(names)
    for order, shape in _LINE_SHAPES.items():
        if len(names) == shape.size and all(names[index].gap != usual for index in shape.camps):
            return outcomes[order]
    return backward if backward.layout.is_legal and not forward.layout.is_legal else forward


def _one_line_outcomes(line: _Line) -> list[Outcome]:
    if all(len(run.names) < len(ARMY) // 2 for run in line.runs):
        return []
    best: list[Outcome] = []
    tried: list[Row] = []
    for shape in _LINE_SHAPES.values():
        rows = [row for row in rows_in(line.runs, shape) if len(row) in _NEARLY_AN_ARMY or fits(row, shape)]
        outcomes = [_read_one_line(line.number, row) for row in rows if rows != tried and _resembles_an_army(row)]
        tried = rows
        if not best or _good(outcomes) > _good(best):
            best = outcomes
        if best and _good(best) == len(best):
            break
    return best


def _good(outcomes: list[Outcome]) -> int:
    return sum(isinstance(outcome, Found) for outcome in outcomes)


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


def _read_band(lines: list[_Line], start: int, order: tuple[int, ...]) -> _Band | None:
    six = list(zip(lines[start : start + ROWS], (_ROW_SHAPES[row] for row in order), strict=True))
    misfits = 0
    for line, shape in six:
        misfits += not line.rows(shape)[1]
        if misfits > 1:
            return None
    divided = [line.rows(shape) for line, shape in six]
    counts = Counter(len(rows) for rows, _ in divided if rows)
    # A remark may add a row to a line, and a typo may cost one; the layouts are as many as most lines agree on.
    layout_count = max(counts, key=lambda count: (counts[count], count))
    anchors = next(rows for rows, _ in divided if len(rows) == layout_count)
    columns = [
        fitting if len(fitting) == layout_count else rows if len(rows) == layout_count else _under(anchors, rows)
        for rows, fitting in divided
    ]
    outcomes = [
        read_army([line.typed_row(row, shape) for (line, shape), row in zip(six, rows, strict=True)], order)
        for rows in zip(*columns, strict=True)
    ]
    misplaced = sum(len(outcome.layout.misplaced) for outcome in outcomes if isinstance(outcome, Found))
    height = six[-1][0].number - six[0][0].number
    return _Band(start, outcomes, (_good(outcomes), 1, -misfits, -misplaced, -height, order == FRONT_TO_BACK))


def _best_bands(lines: list[_Line]) -> list[_Band]:
    """Bands that share no line. They compete, as a layout's last row may pass for the next one's first."""
    merits: list[tuple[int, ...]] = [(0,) * 6] * (len(lines) + 1)
    last_band: list[_Band | None] = [None] * (len(lines) + 1)
    settled = contested = 0  # the lines before these belong to a sure band, or to any band
    for end in range(ROWS, len(lines) + 1):
        merits[end], last_band[end] = merits[end - 1], last_band[end - 1]
        for order in (FRONT_TO_BACK, BACK_TO_FRONT):
            if end - ROWS >= settled and (band := _read_band(lines, end - ROWS, order)):
                legal = all(isinstance(outcome, Found) and outcome.layout.is_legal for outcome in band.outcomes)
                settled, contested = end if legal and band.start >= contested else settled, end
                merit = tuple(map(sum, zip(merits[band.start], band.merit, strict=True)))
                if merit > merits[end]:
                    merits[end], last_band[end] = merit, band
    bands, band = [], last_band[-1]
    while band:
        bands.append(band)
        band = last_band[band.start]
    return bands


def _blocks(lines: list[_Line]) -> Iterator[list[_Line]]:
    start = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or lines[index].number - lines[index - 1].number > 2:
            yield lines[start:index]
            start = index


def _broken_grid(block: list[_Line]) -> Fault | None:
    """What is wrong with lines that look like a layout and do not have its shape."""
    rows = [max((run.names for run in line.runs), key=len) for line in block]
    sentences = sum(len(line.runs) > 1 or bool(prose_in(line.runs[0].after)) for line in block)
    if len(rows) < 2 or 2 * sentences > len(rows) or not _resembles_an_army([name for row in rows for name in row]):
        return None
    if len(rows) == ROWS:
        sizes = [str(len(row)) for row in rows]
        fault = Phrase(
            "the rows hold {sizes} pieces, but should hold 5, 3, 4, 3, 5, 5",
            "各行的棋子数是 {sizes}，应为 5、3、4、3、5、5",
        ).fill(sizes=Phrase(", ".join(sizes), "、".join(sizes)))
    else:
        fault = Phrase("found {count} rows, but a layout has six", "认出了 {count} 行棋子，布局应有 6 行").fill(
            count=len(rows)
        )
    return partial(locate, block[0].number, block[-1].number, fault)


def _outcomes(text: str) -> list[Outcome]:
    at_line: dict[int, list[Outcome]] = {}
    lines: list[_Line] = []
    latest: dict[int, _Line] = {}
    for number, runs in runs_by_line(text):
        if _could_be_row(runs):
            line = latest[id(runs)] = _Line(number, runs, latest.get(id(runs)))
            at_line[number] = _one_line_outcomes(line)
            if not _good(at_line[number]):
                lines.append(line)
    in_band: set[int] = set()
    for band in _best_bands(lines):
        numbers = [line.number for line in lines[band.start : band.start + ROWS]]
        in_band.update(numbers)
        at_line.update({number: [] for number in numbers} | {numbers[0]: band.outcomes})
    for explained, group in groupby(lines, key=lambda line: line.number in in_band or bool(at_line[line.number])):
        if not explained:
            for block in _blocks(list(group)):
                if fault := _broken_grid(block):
                    at_line[block[0].number] = [fault]
    return [outcome for outcomes in at_line.values() for outcome in outcomes]


def read_text(text: str) -> Reading:
    outcomes = _outcomes(text)
    found = [outcome for outcome in outcomes if isinstance(outcome, Found)]
    faults = [outcome for outcome in outcomes if not isinstance(outcome, Found)]
    if found:
        return Reading(Kind.TEXT, found, tuple(fault() for fault in faults))
    if faults:
        raise LayoutError(NEWLINE.join(fault() for fault in faults[:_MOST_PROBLEMS_IN_AN_ERROR]))
    raise NoLayout(Phrase("there is no layout in this text", "这段文字里没有布局"))


def resembles_a_layout(text: str) -> bool:
    return bool(_outcomes(text))
