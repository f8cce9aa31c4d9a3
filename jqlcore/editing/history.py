"""Undo and redo: every state of the board, 30 bytes each, and a cursor."""

from jqlcore.rules.board import CELL_COUNT
from jqlcore.rules.layout import Layout

_PINNED = 0x80


def _pack(layout: Layout, pinned: frozenset[int]) -> bytes:
    return bytes(byte | _PINNED if cell in pinned else byte for cell, byte in enumerate(layout.cells))


class History:
    def __init__(self, layout: Layout, pinned: frozenset[int]) -> None:
        self._states = bytearray(_pack(layout, pinned))
        self._start = 0
        self.layout, self.pinned = layout, pinned

    @property
    def can_undo(self) -> bool:
        return self._start > 0

    @property
    def can_redo(self) -> bool:
        return self._start + CELL_COUNT < len(self._states)

    def record(self, layout: Layout, pinned: frozenset[int]) -> None:
        """A new step; if only the pins differ, a change to the present one."""
        if layout != self.layout:
            self._start += CELL_COUNT
            del self._states[self._start :]
        self._states[self._start : self._start + CELL_COUNT] = _pack(layout, pinned)
        self.layout, self.pinned = layout, pinned

    def undo(self) -> None:
        if self.can_undo:
            self._go_to(self._start - CELL_COUNT)

    def redo(self) -> None:
        if self.can_redo:
            self._go_to(self._start + CELL_COUNT)

    def _go_to(self, start: int) -> None:
        self._start = start
        state = self._states[start : start + CELL_COUNT]
        self.layout = Layout(bytes(byte & ~_PINNED for byte in state))
        self.pinned = frozenset(cell for cell, byte in enumerate(state) if byte & _PINNED)
