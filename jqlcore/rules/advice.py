"""Faults that real players avoid. The shares come from 11,151 real layouts: see docs/model.md."""

from typing import NamedTuple

from jqlcore.base.phrase import Phrase
from jqlcore.rules.board import COLUMNS, HEADQUARTERS
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import FULL_NAME, Piece

_WASTED_IN_HEADQUARTERS = range(Piece.BOMB, Piece.CAPTAIN)  # a bomb, and 司令 down to 营长
_WASTED_BEHIND_MINES = (Piece.FIELD_MARSHAL, Piece.GENERAL, Piece.MAJOR_GENERAL, Piece.BOMB, Piece.ENGINEER)
# Beside each of these is only a headquarters, which nothing leaves, so the way out is the cell in front.
_BACK_ROW_POCKETS = (25, 27, 29)

_BOMB_IN_HEADQUARTERS = Phrase(
    "炸弹 in a headquarters can never move: seen in none of 11,151 real layouts.",
    "炸弹在大本营里不能移动：11,151 个实战布局中没有一例。",
)
_IN_HEADQUARTERS = Phrase(
    "{name} in a headquarters can never move: seen in under 1% of real layouts.",
    "{name}在大本营里不能移动：实战布局中不到 1% 这样摆。",
)
_WALLED_IN = Phrase(
    "{name} is walled in by its own mines: seen in about 1% of real layouts.",
    "{name}被自己的地雷堵住了：实战布局中只有约 1% 这样摆。",
)


class Advice(NamedTuple):
    cell: int
    phrase: Phrase


def walled_in_cells(layout: Layout) -> list[int]:
    cells = layout.cells
    return [cell for cell in _BACK_ROW_POCKETS if cells[cell] != Piece.MINE and cells[cell - COLUMNS] == Piece.MINE]


def advise(layout: Layout) -> list[Advice]:
    """The layout's faults, the rarest first."""
    cells = layout.cells
    faults = [
        (cell, _BOMB_IN_HEADQUARTERS if cells[cell] == Piece.BOMB else _IN_HEADQUARTERS)
        for cell in HEADQUARTERS
        if cells[cell] in _WASTED_IN_HEADQUARTERS
    ]
    faults += [(cell, _WALLED_IN) for cell in walled_in_cells(layout) if cells[cell] in _WASTED_BEHIND_MINES]
    return [Advice(cell, phrase.fill(name=FULL_NAME[cells[cell]])) for cell, phrase in faults]
