"""Finds which six lines make a layout, where boards stand under one another and some have lost or gained a row.

A board's back row and the next board's first five have the shape of a layout typed the other way round. If the two
back rows hold the same pieces, as they often do, they even make a full army. Such a reading is never given as sure.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from jqlcore.base.phrase import Phrase
from jqlcore.base.progress import checkpoint
from jqlcore.formats.findings import Found
from jqlcore.formats.text.lines import Line
from jqlcore.formats.text.side_by_side import read_grid
from jqlcore.formats.text.typed import (
    BACK_TO_FRONT,
    FRONT_TO_BACK,
    ORDERS,
    ROW_SHAPES,
    Mending,
    Order,
    Outcome,
    cells_of_row,
    fault_at,
    good,
)
from jqlcore.rules.board import COLUMNS, ROWS
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import Piece

_FEWEST_ROWS_OF_A_BOARD = 3
_MOST_ROUNDS = 4
_ROW_OF_ANOTHER = Phrase(
    "line {line} may belong to the layout next to this one; a row is missing or doubled",
    "第 {line} 行可能是相邻布局的，这附近少了一行或多了一行",
)


class Band(NamedTuple):
    """Six lines that hold one layout, or several side by side."""

    start: int
    order: Order
    outcomes: list[Outcome]
    misfits: int
    borrowed: int | None = None  # the board's row at its edge, if that may be the neighbour's


def shows_its_back(layout: Layout) -> bool:
    """With a mine in its fifth row, it cannot be a legal board's first five rows turned round."""
    return layout.is_legal and Piece.MINE in layout.cells[-2 * COLUMNS : -COLUMNS]


def misfits_in(lines: list[Line], rows: Order, most: int) -> int:
    """How many lines do not fit these rows of the board. Counting stops past `most`."""
    misfits = 0
    for line, row in zip(lines, rows, strict=True):
        misfits += not line.words.rows(ROW_SHAPES[row])[1]
        if misfits > most:
            break
    return misfits


class _Stack:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.bands: dict[tuple[int, Order], Band | None] = {}

    def _step(self, one: int, other: int) -> float:
        inside = min(one, other) >= 0 and max(one, other) < len(self.lines)
        return abs(self.lines[one].number - self.lines[other].number) if inside else float("inf")

    @cached_property
    def _leaning(self) -> int:
        """Above 0 if boards here are typed front row first: then a flag's row has mines before it, or a gap after."""
        near = min(later.number - earlier.number for earlier, later in pairwise(self.lines))
        votes = 0
        for index, line in enumerate(self.lines):
            for side in (-1, 1) if Piece.FLAG in line.words.pieces else ():
                if self._step(index, index + side) > near:
                    votes += side
                elif Piece.FLAG not in (pieces := self.lines[index + side].words.pieces):
                    votes -= side * (Piece.MINE in pieces or Piece.BOMB in pieces)
        return votes

    def _is_usual(self, band: Band) -> bool:
        """With nothing to go by, the front row comes first, unless the back row completes the next board as well."""
        if self._leaning or band.order == BACK_TO_FRONT:
            return (self._leaning >= 0) == (band.order == FRONT_TO_BACK)
        rival = self.lines[band.start + ROWS - 1 :][:ROWS]
        return (
            len(rival) < ROWS or bool(misfits_in(rival, BACK_TO_FRONT, 0)) or not good(read_grid(rival, BACK_TO_FRONT))
        )

    def _edge(self, band: Band, row: int) -> tuple[int, int]:
        """The index of the line with the front or the back row, and the way out of the band from there."""
        return (band.start, -1) if band.order[0] == row else (band.start + ROWS - 1, 1)

    def _rows_beyond(self, band: Band, row: int) -> list[Line]:
        """The next lines past that edge, if they are as near to it as the band's own and enough to be a board."""
        edge, out = self._edge(band, row)
        inner = self._step(edge, edge - out)
        indexes = range(edge + out, edge + out * (_FEWEST_ROWS_OF_A_BOARD + 1), out)
        return [self.lines[i] for i in indexes] if all(self._step(i, i - out) <= inner for i in indexes) else []

    def _borrowed_row(self, band: Band) -> int | None:
        layouts = [outcome.layout for outcome in band.outcomes if isinstance(outcome, Found)]
        if not layouts:
            return None
        # A fourth row needs a fifth after it, which would be this band's front row.
        beyond = self._rows_beyond(band, 0)
        if beyond and Piece.FLAG not in beyond[0].words.pieces and not misfits_in(beyond, (3, 2, 1), 0):
            return 0
        if all(map(shows_its_back, layouts)) or not (beyond := self._rows_beyond(band, ROWS - 1)):
            return None
        is_legal = all(layout.is_legal for layout in layouts)
        return None if is_legal and self._is_usual(band) and not self._is_set_apart(band) else ROWS - 1

    def _is_set_apart(self, band: Band) -> bool:
        """Whether its back row stands nearer to the next board than to its own."""
        edge, out = self._edge(band, ROWS - 1)
        return self._step(edge, edge - out) > self._step(edge, edge + out)

    def _is_surely_the_neighbours(self, band: Band) -> bool:
        edge, out = self._edge(band, ROWS - 1)
        return self._is_set_apart(band) or self.lines[edge].words.pieces == self.lines[edge + out].words.pieces

    def _band(self, start: int, order: Order) -> Band | None:
        if (start, order) not in self.bands:
            six, band = self.lines[start : start + ROWS], None
            if (misfits := misfits_in(six, order, 1)) <= 1:
                checkpoint()
                band = Band(start, order, read_grid(six, order), misfits)
                band = band._replace(borrowed=self._borrowed_row(band))
            self.bands[start, order] = band
        return self.bands[start, order]

    def _merit(self, band: Band) -> tuple[int, ...]:
        misplaced = sum(len(outcome.layout.misplaced) for outcome in band.outcomes if isinstance(outcome, Found))
        height = self.lines[band.start + ROWS - 1].number - self.lines[band.start].number
        is_own = band.borrowed is None
        return good(band.outcomes), is_own - 1, 1, -band.misfits, -misplaced, -height, band.order == FRONT_TO_BACK

    def best(self) -> list[Band]:
        """Bands that share no line. They compete, as a layout's last row may pass for the next one's first."""
        count = len(self.lines)
        merits: list[tuple[int, ...]] = [(0,) * 7] * (count + 1)
        last_band: list[Band | None] = [None] * (count + 1)
        settled = 0  # the lines before this belong to a band that nothing can better
        for end in range(ROWS, count + 1):
            merits[end], last_band[end] = merits[end - 1], last_band[end - 1]
            for order in ORDERS:
                if end - ROWS >= settled and (band := self._band(end - ROWS, order)):
                    merit = tuple(map(sum, zip(merits[band.start], self._merit(band), strict=True)))
                    if merit > merits[end]:
                        merits[end], last_band[end] = merit, band
                        is_plain = all(isinstance(one, Found) and shows_its_back(one.layout) for one in band.outcomes)
                        settled = end if is_plain and band.borrowed is None else settled
        bands, band = [], last_band[-1]
        while band:
            bands.append(band)
            band = last_band[band.start]
        return bands[::-1]

    def unsure(self, bands: list[Band]) -> Iterator[Band]:
        """Those whose neighbour may need the row at their edge, with their layouts turned into doubts."""
        sure = {index for band in bands if good(band.outcomes) for index in range(band.start, band.start + ROWS)}
        suspects = {band.start: (band, band.borrowed) for band in bands if band.borrowed is not None}
        for start in [*suspects, *reversed(suspects)]:
            band, row = suspects[start]
            edge, out = self._edge(band, row)
            if edge in sure and (edge + out not in sure or (row > 0 and self._is_surely_the_neighbours(band))):
                sure.difference_update(range(start, start + ROWS))
                first, last = self.lines[start].number, self.lines[start + ROWS - 1].number
                cause = _ROW_OF_ANOTHER.fill(line=self.lines[edge].number)
                outcomes: list[Outcome] = [
                    fault_at(first, last, cause, [Mending(one.layout, cells_of_row(row))])
                    if isinstance(one, Found)
                    else one
                    for one in band.outcomes
                ]
                yield band._replace(outcomes=outcomes, borrowed=None)


def best_bands(lines: list[Line]) -> list[Band]:
    stack = _Stack(lines)
    for _ in range(_MOST_ROUNDS):
        bands = stack.best()
        unsure = {(band.start, band.order): band for band in stack.unsure(bands)}
        if not unsure:
            break
        stack.bands.update(unsure)
    return [unsure.get((band.start, band.order), band) for band in bands]
