"""A text as the lines that name pieces."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from jqlcore.base.progress import checkpoint
from jqlcore.formats.text.encoding import PIECE_CHARACTERS
from jqlcore.formats.text.rows import Row, Shape, fits, rows_in
from jqlcore.formats.text.spelling import plainly_spelled
from jqlcore.formats.text.words import STRAY, Name, Run, prose_in, runs_in

LONGEST_LINE = 4000  # characters. A longer line is read in parts, so that no step is slow

_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_LINE = re.compile(f"([^{_BREAKS}]*+)(?:\r\n|.)?", re.DOTALL)
_ANY_NAME = re.compile(f"[{PIECE_CHARACTERS}34３４j]")
_FIVE_MARKS = re.compile(r"(?:[\s,，、|-]*+[^\s,，、|-]{1,6}+(?![^\s,，、|-])){5}[\s,，、|-]*+")
_BETWEEN_NAMES = re.compile(f"[^{PIECE_CHARACTERS}长長〇0-9a-l]+")
_LONGEST_STRAY = 2
_REMEMBERED = 50_000  # characters of lines, which often repeat


class Words:
    """What a line says. Equal lines share one."""

    def __init__(self, typed: str, marks: set[str]) -> None:
        self.typed = typed
        self.plain = plainly_spelled(typed)
        self.runs = runs_in(self.plain, marks)
        self.pieces = bytes(name.piece for run in self.runs for name in run.names)
        self._divided: dict[Shape, tuple[list[Row], list[Row]]] = {}

    @property
    def may_be_on_a_board(self) -> bool:
        """It names a piece, or is a row of nothing but the writer's own marks for 旗, 雷 and 炸."""
        return bool(self.pieces or _FIVE_MARKS.fullmatch(self.plain))

    @cached_property
    def could_be_a_row(self) -> bool:
        runs = self.runs
        if any(len(run.names) >= 3 for run in runs):
            return True
        if len(runs) == 1 and len(self.pieces) == 2:  # a short row, unless it stands in a sentence
            first, second = runs[0].names
            if first.two_way or second.two_way or not prose_in(f"{first.gap[-1:]} {runs[0].after[:1]}"):
                return True
        if len(runs) > 2 or len(self.pieces) < 2:
            return False
        # What is left may be a row with a stray character in it.
        before, between, after = prose_in(runs[0].names[0].gap), prose_in(runs[0].after), prose_in(runs[-1].after)
        if len(self.pieces) > 2:
            return len(between) <= _LONGEST_STRAY and not before + after
        joined_by_a_word = between == runs[0].after and len(runs[0].names[0].text) > 1  # as in 司令和军长
        return len(before + after + (between if len(runs) == 2 else "")) == 1 and not joined_by_a_word

    def rows(self, shape: Shape) -> tuple[list[Row], list[Row]]:
        """All its rows, and those of them that fit."""
        if shape not in self._divided:
            rows = rows_in(self.runs, shape)
            self._divided[shape] = rows, [row for row in rows if fits(row, shape)]
        return self._divided[shape]

    def with_strays(self, due: int) -> Row:
        """Its longest stretch of names, in which stray characters count as names. At the ends too, if it is short."""
        chains: list[Run] = []
        for run in self.runs:
            first = run.names[0]
            if chains and len(stray := prose_in(first.gap)) <= _LONGEST_STRAY:
                before, _, after = first.gap.partition(stray)
                chains[-1].names.extend([Name(stray, STRAY, before, first.column), first._replace(gap=after)])
                chains[-1].names.extend(run.names[1:])
                chains[-1] = chains[-1]._replace(after=run.after)
            else:
                chains.append(Run(list(run.names), run.after))
        names, after = max(chains, key=lambda chain: len(chain.names))
        if len(names) == due - 1:
            if len(stray := prose_in(after)) == 1:
                return [*names, Name(stray, STRAY, after.partition(stray)[0], names[-1].column + 2)]
            if len(stray := prose_in(names[0].gap.rpartition(":")[2])) == 1:
                first = names[0]._replace(gap=names[0].gap.rpartition(stray)[2])
                return [Name(stray, STRAY, "", 0), first, *names[1:]]
        return names


class Line(NamedTuple):
    number: int  # from 1
    words: Words
    is_whole: bool = True


def _parts(line: str) -> Iterator[str]:
    """Cut at the widest gaps, which are likeliest to lie between layouts."""
    start = 0
    while len(line) - start > LONGEST_LINE:
        stop = start + LONGEST_LINE
        gaps = [gap.span() for gap in _BETWEEN_NAMES.finditer(line, stop - LONGEST_LINE // 8, stop)]
        end = max(gaps, key=lambda span: span[1] - span[0], default=(stop, stop))[0]
        yield line[start:end]
        start = end
    yield line[start:]


def lines_of(text: str) -> Iterator[Line]:
    marks: set[str] = set()
    known: dict[tuple[str, int], Words] = {}
    remembered = 0
    for number, match in enumerate(_LINE.finditer(text), 1):
        is_whole = len(line := match[1]) <= LONGEST_LINE
        for part in (line,) if is_whole else _parts(line):
            if not (is_whole and number % 256):
                checkpoint()
            if not (_ANY_NAME.search(part) or _FIVE_MARKS.fullmatch(part)):
                continue
            if (key := (part, len(marks))) not in known:
                if (remembered := remembered + len(part)) > _REMEMBERED:
                    known, remembered = {}, 0
                known[key] = Words(part, marks)
            yield Line(number, known[key], is_whole)


def blocks_of(lines: list[Line], widest_step: int) -> Iterator[list[Line]]:
    start = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or lines[index].number - lines[index - 1].number > widest_step:
            yield lines[start:index]
            start = index
