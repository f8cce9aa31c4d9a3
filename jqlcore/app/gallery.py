"""A scrolling grid of cards, of any length: which are in view and where, and which are chosen."""

from collections.abc import Hashable, Sequence


class Gallery:
    def __init__(self, card_width: int, card_height: int) -> None:
        self.card_width, self.card_height = card_width, card_height
        self.width, self.height = card_width, card_height
        self.offset = 0  # pixels scrolled
        self.keys: Sequence[Hashable] = ()
        self.cursor: int | None = None
        self.selected: set[Hashable] = set()
        self._anchor = 0

    @property
    def columns(self) -> int:
        return max(1, self.width // self.card_width)

    @property
    def _full_height(self) -> int:
        return -(-len(self.keys) // self.columns) * self.card_height

    def show(self, keys: Sequence[Hashable]) -> None:
        """Other cards. Those that stay keep their selection."""
        current = None if self.cursor is None else self.keys[self.cursor]
        self.keys, self.cursor = keys, None
        if self.selected:
            self.selected = self.selected.intersection(keys)
        if current in self.selected:
            self.cursor = self._anchor = keys.index(current)
        self.scroll_by(0)

    def resize(self, width: int, height: int) -> None:
        first, columns = self.visible.start, self.columns
        self.width, self.height = width, height
        self.scroll_to(self.offset if columns == self.columns else first // self.columns * self.card_height)

    def scroll_to(self, offset: float) -> None:
        self.offset = max(0, min(round(offset), self._full_height - self.height))

    def scroll_by(self, pixels: float) -> None:
        self.scroll_to(self.offset + pixels)

    def scroll_to_fraction(self, fraction: float) -> None:
        self.scroll_to(fraction * self._full_height)

    @property
    def fractions_in_view(self) -> tuple[float, float]:
        full = max(self._full_height, self.height, 1)
        return self.offset / full, (self.offset + self.height) / full

    @property
    def visible(self) -> range:
        first_row, end_row = self.offset // self.card_height, -(-(self.offset + self.height) // self.card_height)
        return range(first_row * self.columns, min(len(self.keys), end_row * self.columns))

    @property
    def _pitch(self) -> int:
        return max(1, self.width // self.columns)

    def place_of(self, index: int) -> tuple[int, int]:
        """The middle of a card's top edge, in the view."""
        row, column = divmod(index, self.columns)
        return column * self._pitch + self._pitch // 2, row * self.card_height - self.offset

    def index_at(self, x: int, y: int) -> int | None:
        column = x // self._pitch
        index = (y + self.offset) // self.card_height * self.columns + column
        return index if 0 <= column < self.columns and 0 <= index < len(self.keys) else None

    def choose(self, index: int | None, *, toggle: bool = False, extend: bool = False) -> None:
        if index is None:
            if not (toggle or extend):
                self.cursor, self.selected = None, set()
            return
        if extend and self.cursor is not None:
            self.selected = set(self.keys[min(index, self._anchor) : max(index, self._anchor) + 1])
        else:
            self.selected = self.selected ^ {self.keys[index]} if toggle else {self.keys[index]}
            self._anchor = index
        self.cursor = index if self.keys[index] in self.selected else None

    def choose_all(self) -> None:
        self.selected = set(self.keys)

    def bring_into_view(self, index: int) -> None:
        top = index // self.columns * self.card_height
        self.scroll_to(min(top, max(self.offset, top + self.card_height - self.height)))

    def press_key(self, key: str) -> bool:
        """Whether it was a key that moves the cursor."""
        page = max(1, self.height // self.card_height) * self.columns
        steps = {"Left": -1, "Right": 1, "Up": -self.columns, "Down": self.columns, "PageUp": -page, "PageDown": page}
        steps |= {"Home": -len(self.keys), "End": len(self.keys)}
        step = steps.get(key.removeprefix("Shift+"))
        if step is None or not self.keys:
            return False
        fresh = self.cursor is None and not key.endswith(("Home", "End"))
        index = self.visible.start if fresh else (self.cursor or 0) + step
        if key.endswith("Up") and index < 0:
            index %= self.columns
        index = max(0, min(index, len(self.keys) - 1))
        self.choose(index, extend=key.startswith("Shift+"))
        self.bring_into_view(index)
        return True
