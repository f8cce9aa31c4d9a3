"""A doubtful reading, while the player corrects it."""

from jqlcore.app.named_layout import NamedLayout
from jqlcore.base.phrase import Phrase
from jqlcore.editing.board_look import Tile, tiles_of
from jqlcore.editing.document import Document
from jqlcore.editing.editor import Editor
from jqlcore.formats.findings import Doubt


class Checking:
    """Any two pieces may be swapped, since the source itself may break the rules."""

    def __init__(self, doubt: Doubt, colour: str) -> None:
        self.editor = Editor(Document(NamedLayout(doubt.layout)), keeps_rules=False)
        self.colour = colour
        self._doubt = doubt

    def tiles(self) -> dict[int, Tile]:
        """A cell stays marked until the player puts another piece there."""
        layout, read = self.editor.layout, self._doubt.layout
        doubtful = [cell for cell in self._doubt.cells if layout.cells[cell] == read.cells[cell]]
        return tiles_of(self.editor, dict.fromkeys(layout.misplaced, "misplaced") | dict.fromkeys(doubtful, "doubt"))

    def shares(self) -> dict[int, float]:
        return {}

    def toggle_pin(self, cell: int) -> None:
        """Pins mean nothing here, so Ctrl+click is a click."""
        self.editor.pick(cell)

    def report_swap(self, refusal: Phrase | None) -> None:
        assert refusal is None
