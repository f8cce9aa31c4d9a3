"""Shows a gallery of cards on a Canvas."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from tkinter import font, ttk
from typing import TYPE_CHECKING

from PIL import ImageTk

from jqlcore.app.captions import Card
from jqlcore.app.gallery import Gallery
from jqlcore.app.keys import holds_control, holds_shift
from jqlcore.base.phrase import Phrase
from jqlcore.drawing.thumbnails import thumbnail, thumbnail_size
from jqlcore.tk.colours import CHOSEN, CHOSEN_FILL, DARK, PALE, QUIET
from jqlcore.tk.events import WHEEL_EVENTS, name_of_key, wheel_notches

if TYPE_CHECKING:
    from jqlcore.tk.host import Host

OUT_OF_SIGHT = (-9999, -9999)


class _Slot:
    """The canvas items and the image of one visible card."""

    def __init__(self, canvas: tk.Canvas, size: tuple[int, int], text_font: font.Font) -> None:
        self.card: Card | None = None
        self.language = ""
        self.image = ImageTk.PhotoImage("RGB", size, master=canvas)
        self.frame = canvas.create_rectangle(0, 0, 0, 0, outline="", width=2)
        self.picture = canvas.create_image(0, 0, image=self.image, anchor="n")
        self.title = canvas.create_text(0, 0, anchor="n", fill=PALE, font=text_font)
        self.detail = canvas.create_text(0, 0, anchor="n", fill=QUIET, font=text_font)


class GalleryView(ttk.Frame):
    """Draws only the cards in view, reusing their images, so that its cost does not depend on their number."""

    def __init__(self, host: Host, parent: tk.Misc, card: Callable[[int], Card], *, several: bool) -> None:
        super().__init__(parent)
        self._host, self._card, self._several = host, card, several
        self.on_open: Callable[[], object] = lambda: None
        self.on_choice: Callable[[], object] = lambda: None
        self._scale = host.scale * 1.1
        self._size = thumbnail_size(self._scale)
        self._line, self._pad = host.small_font.metrics("linespace"), host.pixels(9)
        self.gallery = Gallery(self._size[0] + 2 * self._pad, self._size[1] + 2 * self._line + 2 * self._pad + 4)
        self._slots: dict[int, _Slot] = {}
        self._spare_slots: list[_Slot] = []
        self.canvas = canvas = tk.Canvas(self, background=DARK, highlightthickness=0, takefocus=True)
        self.notice = canvas.create_text(0, 0, fill=PALE, font=host.font, justify="center")
        self._bar = ttk.Scrollbar(self, command=self._on_bar)
        canvas.grid(row=0, column=0, sticky="nsew")
        self._bar.grid(row=0, column=1, sticky="ns")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        canvas.bind("<Configure>", self._on_resize)
        canvas.bind("<Button-1>", self._on_click)
        canvas.bind("<Double-Button-1>", self._on_double_click)
        canvas.bind("<Key>", self._on_key)
        for wheel in WHEEL_EVENTS:
            canvas.bind(f"<{wheel}>", lambda event: self.scroll(-wheel_notches(event)))

    def _shortened(self, phrase: Phrase) -> str:
        text, measure = self._host.words(phrase), self._host.small_font.measure
        head, tail = text[:-6][:40], text[-6:]
        if measure(text) <= self._size[0]:
            return text
        while head and measure(f"{head}…{tail}") > self._size[0]:
            head = head[:-1]
        return f"{head}…{tail}"

    def draw(self) -> None:
        canvas, gallery, visible = self.canvas, self.gallery, self.gallery.visible
        for index in [index for index in self._slots if index not in visible]:
            slot = self._slots.pop(index)
            self._spare_slots.append(slot)
            for item in (slot.frame, slot.picture, slot.title, slot.detail):
                canvas.moveto(item, *OUT_OF_SIGHT)
        for index in visible:
            if index not in self._slots:
                spare = self._spare_slots
                self._slots[index] = spare.pop() if spare else _Slot(canvas, self._size, self._host.small_font)
            self._draw_card(self._slots[index], index)
        self._bar.set(*gallery.fractions_in_view)

    def _draw_card(self, slot: _Slot, index: int) -> None:
        canvas, gallery, card = self.canvas, self.gallery, self._card(index)
        if (slot.card, slot.language) != (card, self._host.workspace.language):
            slot.card, slot.language = card, self._host.workspace.language
            slot.image.paste(thumbnail(card.cells, card.colour, self._scale))
            canvas.itemconfigure(slot.title, text=self._shortened(card.title))
            canvas.itemconfigure(slot.detail, text=self._shortened(card.detail))
        x, top = gallery.place_of(index)
        half, text_top = gallery.card_width // 2 - 3, top + self._pad + self._size[1] + 3
        canvas.coords(slot.frame, x - half, top + 3, x + half, top + gallery.card_height - 3)
        canvas.coords(slot.picture, x, top + self._pad)
        canvas.coords(slot.title, x, text_top)
        canvas.coords(slot.detail, x, text_top + self._line)
        chosen = gallery.keys[index] in gallery.selected
        canvas.itemconfigure(slot.frame, outline=CHOSEN if chosen else "", fill=CHOSEN_FILL if chosen else "")

    def scroll(self, steps: float) -> None:
        self.gallery.scroll_by(steps * self.gallery.card_height / 2)
        self.draw()

    def _on_bar(self, action: str, amount: str, unit: str = "") -> None:
        if action == "moveto":
            self.gallery.scroll_to_fraction(float(amount))
        else:
            self.gallery.scroll_by(
                float(amount) * (self.gallery.height if unit == "pages" else self.gallery.card_height)
            )
        self.draw()

    def _on_resize(self, event: tk.Event[tk.Canvas]) -> None:
        self.gallery.resize(event.width, event.height)
        self.canvas.coords(self.notice, event.width / 2, event.height / 2)
        self.draw()

    def _on_click(self, event: tk.Event[tk.Canvas]) -> None:
        self.canvas.focus_set()
        index = self.gallery.index_at(event.x, event.y)
        if self._several:
            self.gallery.choose(index, toggle=holds_control(event.state), extend=holds_shift(event.state))
        elif index is not None:
            self.gallery.choose(index)
        self.draw()
        self.on_choice()

    def _on_double_click(self, event: tk.Event[tk.Canvas]) -> None:
        if holds_control(event.state) or holds_shift(event.state):
            self._on_click(event)
        elif self.gallery.index_at(event.x, event.y) is not None:
            self.on_open()

    def _on_key(self, event: tk.Event[tk.Canvas]) -> None:
        key = name_of_key(event)
        if self.gallery.press_key(key if self._several else key.removeprefix("Shift+")):
            self.draw()
            self.on_choice()
