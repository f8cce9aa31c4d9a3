"""Finds the layouts in typed text, anchored on the board's shape: rows of 5, 3, 4, 3, 5 and 5 pieces.

The text is read a section at a time, so that time is linear and memory small however long it is.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jqlcore.base.errors import NoLayout
from jqlcore.base.phrase import Phrase
from jqlcore.base.progress import checkpoint
from jqlcore.formats.findings import Doubt, Found, Kind, Reading, reading_of
from jqlcore.formats.text.bands import best_bands
from jqlcore.formats.text.broken_grids import broken_grid, doubled_rows, is_a_board, missing_rows
from jqlcore.formats.text.lines import Line, blocks_of, lines_of
from jqlcore.formats.text.mending import MOST_SLIPS, doubt_of
from jqlcore.formats.text.one_line import one_line_outcomes
from jqlcore.formats.text.typed import Fault, Outcome, good
from jqlcore.formats.text.unknown_marks import with_unknown_marks
from jqlcore.rules.board import ROWS
from jqlcore.rules.pieces import ARMY, COUNT

NO_LAYOUT = Phrase("there is no layout in this text", "这段文字里没有布局")
MOST_MENDED = 20  # faults in one text; the rest are only named
_SECTION_SIZE, _MOST_LINES = 30_000, 1000  # characters, and lines
_OVERLAP = 4 * ROWS  # rows at a section's end, which are read again with the next
_LONGEST_SOURCE_LINE = 300


class _Item(NamedTuple):
    """Lines that have been accounted for."""

    lines: Sequence[Line]
    outcomes: Sequence[Outcome]


class _Section:
    """Its steps claim lines in turn, the surest first."""

    def __init__(self, lines: list[Line], one_line: dict[int, list[Outcome]]) -> None:
        self.items: list[_Item] = []
        self._taken: set[int] = set()  # lines by identity, since the parts of a long line share its number
        alone = [_Item([line], one_line[id(line)]) for line in lines if one_line.get(id(line))]
        self._claim([item for item in alone if good(item.outcomes) or not item.lines[0].is_whole])
        named = [line for line in lines if line.is_whole and id(line) not in self._taken]
        rows = [line for line in named if line.words.could_be_a_row]
        bands = [_Item(rows[band.start : band.start + ROWS], band.outcomes) for band in best_bands(rows)]
        self._claim([band for band in bands if good(band.outcomes)])
        self._claim([_Item(*found) for block in self._left_of(named) for found in with_unknown_marks(block)])
        self._claim([_Item(*found) for block in self._left_of(rows) for found in doubled_rows(block)])
        boards = [band for band in bands if not good(band.outcomes) and is_a_board(band.lines)]
        self._claim([band for band in boards if _is_nearly_whole(band.lines)])
        self._claim(alone)
        for block in self._paragraphs_left(rows):
            if len(block) != ROWS:
                self._claim([_Item(*found) for found in missing_rows(block)])
        self._claim(boards)
        self._claim([_Item(block, [fault]) for block in self._paragraphs_left(rows) if (fault := broken_grid(block))])
        self.items.sort(key=lambda item: item.lines[0].number)

    def _claim(self, items: list[_Item]) -> None:
        for item in items:
            if self._taken.isdisjoint(map(id, item.lines)):
                self._taken.update(map(id, item.lines))
                self.items.append(item)

    def _left_of(self, lines: list[Line]) -> list[list[Line]]:
        """The unclaimed lines, in blocks with at most a blank line between neighbours."""
        checkpoint()
        groups = groupby(lines, key=lambda line: id(line) in self._taken)
        return [block for is_taken, group in groups if not is_taken for block in blocks_of(list(group), 2)]

    def _paragraphs_left(self, lines: list[Line]) -> Iterator[list[Line]]:
        """Blank lines end a board, unless they stand between all the rows."""
        for block in self._left_of(lines):
            paragraphs = list(blocks_of(block, 1))
            yield from paragraphs if max(map(len, paragraphs)) >= ROWS - 1 else [block]


def _is_nearly_whole(lines: Sequence[Line]) -> bool:
    """Whether the pieces are those of some armies, but for a slip or two."""
    pieces = b"".join(line.words.pieces for line in lines)
    armies = max(1, round(len(pieces) / len(ARMY)))
    return sum(abs(pieces.count(piece) - armies * count) for piece, count in COUNT.items()) <= 2 * MOST_SLIPS


def _items(text: str) -> Iterator[_Item]:
    lines: list[Line] = []
    one_line: dict[int, list[Outcome]] = {}
    size = due = 0
    for line in lines_of(text):
        if outcomes := one_line_outcomes(line):
            checkpoint()
            one_line[id(line)] = outcomes
        elif not (line.is_whole and line.words.may_be_on_a_board):
            continue
        lines.append(line)
        size, due = size + len(line.words.typed), due - 1
        if due < 0 and (size > _SECTION_SIZE or len(lines) > _MOST_LINES) and len(lines) > 2 * _OVERLAP:
            items = _Section(lines, one_line).items
            place = {id(line): index for index, line in enumerate(lines)}
            cut = len(lines) - _OVERLAP
            for item in items:
                start, end = place[id(item.lines[0])], place[id(item.lines[-1])] + 1
                if start < cut < end and start > _OVERLAP:
                    cut = start
                elif start < cut < end and good(item.outcomes):
                    cut = end
            yield from (item for item in items if place[id(item.lines[0])] < cut)
            lines = lines[cut:]
            one_line = {id(line): one_line[id(line)] for line in lines if id(line) in one_line}
            size, due = sum(len(line.words.typed) for line in lines), _OVERLAP
    yield from _Section(lines, one_line).items


def _source(lines: Sequence[Line]) -> str:
    typed = (line.words.typed for line in lines)
    return "\n".join(line[:_LONGEST_SOURCE_LINE] + "…" * (len(line) > _LONGEST_SOURCE_LINE) for line in typed)


def resembles_a_layout(text: str) -> bool:
    return any(_items(text))


def read_text(text: str) -> Reading:
    found: list[Found] = []
    problems: list[Phrase] = []
    doubts: list[Doubt] = []
    for lines, outcomes in _items(text):
        for outcome in outcomes:
            if not isinstance(outcome, Fault):
                found.append(outcome)
                continue
            checkpoint()
            cause = outcome.cause()
            if len(problems) < MOST_MENDED and (doubt := doubt_of(outcome.mendings(), cause, _source(lines))):
                doubts.append(doubt)
                cause = doubt.cause
            problems.append(cause)
    if not found and not problems:
        raise NoLayout(NO_LAYOUT)
    return reading_of(Kind.TEXT, found, problems, doubts)
