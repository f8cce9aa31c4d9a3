"""Faults that real players avoid. The shares come from 11,151 real layouts: see docs/model.md."""

from typing import NamedTuple

from jqlcore.base.phrase import Phrase
from jqlcore.rules.board import COLUMNS, HEADQUARTERS, LEFT_HEADQUARTERS, RIGHT_HEADQUARTERS
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import FULL_NAME, Piece

_WASTED_IN_HEADQUARTERS = range(Piece.BOMB, Piece.CAPTAIN)  # a bomb, and 司令 down to 营长
_WASTED_BEHIND_MINES = (Piece.FIELD_MARSHAL, Piece.GENERAL, Piece.MAJOR_GENERAL, Piece.BOMB, Piece.ENGINEER)
# Beside each of these is only a headquarters, which nothing leaves, so the way out is the cell in front.
_BACK_ROW_POCKETS = (25, 27, 29)
_FRONT_CORNERS = (0, 4)
_RAILWAY_BY = {LEFT_HEADQUARTERS: (0, 5, 10, 15, 20), RIGHT_HEADQUARTERS: (4, 9, 14, 19, 24)}
_FIRST_BACK_CELL = 4 * COLUMNS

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
_WEAK_GUARD = Phrase(
    "Only 连长 or lower stand beside the flag: seen in 0.5% of real layouts.",
    "军旗旁边只有连长及以下的小子：实战布局中只有 0.5% 这样摆。",
)
_WEAK_RAILWAY = Phrase(
    "Only 营长 or lower hold the railway on the flag's side: seen in 0.3% of real layouts.",
    "军旗一侧的铁路上最大不过营长：实战布局中只有 0.3% 这样摆。",
)
_ENGINEER_ON_A_CORNER = Phrase(
    "工兵 stands on a front corner: seen in 0.1% of real layouts.",
    "工兵摆在第一排的角上：实战布局中只有 0.1% 这样摆。",
)
_ENGINEERS_AT_THE_BACK = Phrase(
    "All three 工兵 are in the last two rows: seen in 0.9% of real layouts.",
    "三个工兵都在最后两排：实战布局中只有 0.9% 这样摆。",
)


class Advice(NamedTuple):
    cell: int
    phrase: Phrase


def walled_in_cells(layout: Layout) -> list[int]:
    cells = layout.cells
    return [cell for cell in _BACK_ROW_POCKETS if cells[cell] != Piece.MINE and cells[cell - COLUMNS] == Piece.MINE]


def advise(layout: Layout) -> list[Advice]:
    """The layout's faults, those of a piece that cannot move first and the commonest last."""
    cells = layout.cells
    faults = [
        (cell, _BOMB_IN_HEADQUARTERS if cells[cell] == Piece.BOMB else _IN_HEADQUARTERS)
        for cell in HEADQUARTERS
        if cells[cell] in _WASTED_IN_HEADQUARTERS
    ]
    faults += [(cell, _ENGINEER_ON_A_CORNER) for cell in _FRONT_CORNERS if cells[cell] == Piece.ENGINEER]
    if (flag := cells.index(Piece.FLAG)) in HEADQUARTERS:
        railway = _RAILWAY_BY[flag]
        if all(cells[cell] >= Piece.MAJOR for cell in railway):
            faults.append((railway[0], _WEAK_RAILWAY))
        if all(cells[flag + step] >= Piece.CAPTAIN for step in (-COLUMNS, -1, 1)):
            faults.append((flag - COLUMNS, _WEAK_GUARD))
    if (engineer := cells.index(Piece.ENGINEER)) >= _FIRST_BACK_CELL:
        faults.append((engineer, _ENGINEERS_AT_THE_BACK))
    faults += [(cell, _WALLED_IN) for cell in walled_in_cells(layout) if cells[cell] in _WASTED_BEHIND_MINES]
    return [Advice(cell, phrase.fill(name=FULL_NAME[cells[cell]])) for cell, phrase in faults]
