"""What a board on the screen needs to know, whether it is the main one or the checking view's."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from jqlcore.base.phrase import Phrase
from jqlcore.editing.editor import Editor
from jqlcore.rules.board import PIECE_CELLS


class Tile(NamedTuple):
    piece: int
    dimmed: bool
    pinned: bool
    mark: str  # "misplaced", "advice", "doubt" or ""


def tiles_of(editor: Editor, marks: Mapping[int, str]) -> dict[int, Tile]:
    dimmed, cells = editor.out_of_reach() | {editor.dragged}, editor.layout.cells
    return {cell: Tile(cells[cell], cell in dimmed, cell in editor.pinned, marks.get(cell, "")) for cell in PIECE_CELLS}


class BoardState(Protocol):
    editor: Editor

    @property
    def colour(self) -> str: ...

    def tiles(self) -> dict[int, Tile]: ...

    def shares(self) -> dict[int, float]: ...

    def toggle_pin(self, cell: int) -> None: ...

    def report_swap(self, refusal: Phrase | None) -> None: ...
