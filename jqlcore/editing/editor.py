"""The editing state: the layout and its history, the pins, and the piece in hand."""

from jqlcore.base.phrase import Phrase
from jqlcore.editing.history import History
from jqlcore.rules import pins as pin_rules
from jqlcore.rules.board import CAMPS, COLUMNS, MIRROR, PIECE_CELLS, RULES, Position, may_stand, position_at
from jqlcore.rules.generators import random_layout
from jqlcore.rules.layout import Layout

DRAG_THRESHOLD = 5  # logical pixels


class Editor:
    """Methods that may swap return the rule that refused it, or None."""

    def __init__(self, layout: Layout) -> None:
        self.history = History(layout, frozenset())
        self.hover: int | None = None  # under the pointer, or reached with the arrow keys
        self.selected: int | None = None
        self.dragged: int | None = None
        self._pressed: tuple[int, float, float] | None = None

    @property
    def layout(self) -> Layout:
        return self.history.layout

    @property
    def pinned(self) -> frozenset[int]:
        return self.history.pinned

    @property
    def pins(self) -> dict[int, int]:
        return {cell: self.layout.cells[cell] for cell in self.pinned}

    @property
    def held(self) -> int | None:
        return self.selected if self.dragged is None else self.dragged

    @property
    def is_pressed(self) -> bool:
        return self._pressed is not None

    def refusal(self, one: int, other: int) -> Phrase | None:
        cells = self.layout.cells
        for piece, target in ((cells[one], other), (cells[other], one)):
            if not may_stand(piece, target):
                return RULES[piece]
        return None

    def out_of_reach(self) -> set[int]:
        held = self.held
        return set() if held is None else {cell for cell in PIECE_CELLS if cell != held and self.refusal(held, cell)}

    def cancel(self) -> None:
        self.selected = self.dragged = self._pressed = None

    def swap(self, one: int, other: int) -> Phrase | None:
        self.cancel()
        if refusal := self.refusal(one, other):
            return refusal
        moved = {one: other, other: one}
        self.history.record(self.layout.swapped(one, other), frozenset(moved.get(cell, cell) for cell in self.pinned))
        return None

    def pick(self, cell: int | None) -> Phrase | None:
        """A click or Space: take the piece, put it back, or swap it with the one in hand."""
        selected = self.selected
        self.cancel()
        if selected is None:
            self.selected = cell
        elif cell is not None and cell != selected:
            return self.swap(selected, cell)
        return None

    def press(self, cell: int | None, x: float, y: float) -> None:
        if cell is None:
            self.cancel()
        else:
            self._pressed = cell, x, y

    def drag_to(self, x: float, y: float) -> bool:
        """Whether this movement begins a drag."""
        if self._pressed is None or self.dragged is not None:
            return False
        cell, from_x, from_y = self._pressed
        if max(abs(x - from_x), abs(y - from_y)) >= DRAG_THRESHOLD:
            self.dragged = cell
        return self.dragged is not None

    def release(self, cell: int | None) -> Phrase | None:
        if self._pressed is None:
            return None
        start = self._pressed[0]
        if cell == start or self.dragged is None:  # an unsteady click is still a click
            return self.pick(start)
        if cell is None:
            self.cancel()
            return None
        return self.swap(start, cell)

    def move_hover(self, rows: int, columns: int) -> None:
        if self.hover is None:
            self.hover = PIECE_CELLS[0] if self.selected is None else self.selected
            return
        row, column = divmod(self.hover, COLUMNS)
        steps = 2 if self.hover + rows * COLUMNS + columns in CAMPS else 1
        row, column = row + steps * rows, column + steps * columns
        if position_at(row, column) is not Position.OFF_BOARD:
            self.hover = row * COLUMNS + column

    def undo(self) -> None:
        self.cancel()
        self.history.undo()

    def redo(self) -> None:
        self.cancel()
        self.history.redo()

    def flip(self) -> None:
        self.cancel()
        self.history.record(self.layout.flipped(), frozenset(MIRROR[cell] for cell in self.pinned))

    def arrange(self, *, classic: bool) -> None:
        self.cancel()
        pins = pin_rules.workable(self.pins)
        self.history.record(random_layout(classic=classic, pins=pins), frozenset(pins))

    def toggle_pin(self, cell: int) -> None:
        self.cancel()
        self.history.record(self.layout, self.pinned ^ {cell})

    def unpin_all(self) -> None:
        self.history.record(self.layout, frozenset())

    def _pins_that_fit(self, layout: Layout) -> frozenset[int]:
        fitting = (pins for pins in (self.pins, pin_rules.mirrored(self.pins)) if pin_rules.matches(layout.cells, pins))
        return frozenset(next(fitting, ()))

    def replace(self, layout: Layout) -> None:
        """Another layout, as one step that can be undone."""
        self.cancel()
        self.history.record(layout, self._pins_that_fit(layout))

    def start_over(self, layout: Layout, pinned: frozenset[int] | None = None) -> None:
        self.cancel()
        self.history = History(layout, self._pins_that_fit(layout) if pinned is None else pinned)
