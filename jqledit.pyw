"""The Tk front end: it turns events into calls on jqlcore, and shows what jqlcore says."""

from __future__ import annotations

import sys
import threading
import tkinter as tk
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum
from functools import partial
from tkinter import filedialog, font, ttk
from types import TracebackType
from typing import Any

from PIL import Image, ImageTk

from jqlcore.app.captions import Card, share_label
from jqlcore.app.commands import SEPARATOR, Command, command_for
from jqlcore.app.crash_log import log_exception
from jqlcore.app.data_folder import home_folder
from jqlcore.app.gallery import Gallery
from jqlcore.app.keys import holds_control, holds_shift, key_name
from jqlcore.app.prompts import CANCEL, OK, FileType
from jqlcore.base.assets import asset_path
from jqlcore.base.boxes import Box, beside, keep_inside
from jqlcore.base.errors import LayoutError
from jqlcore.base.file_names import displayable
from jqlcore.base.phrase import NEWLINE, Phrase
from jqlcore.drawing.board_image import empty_board
from jqlcore.drawing.geometry import Geometry
from jqlcore.drawing.palette import FELT, HOVER_GLOW, SELECTED_GLOW
from jqlcore.drawing.thumbnails import thumbnail, thumbnail_size
from jqlcore.drawing.tiles import badge, glow, tile
from jqlcore.editing import help_page
from jqlcore.editing.board_commands import Commands
from jqlcore.editing.session import PROGRAM, Session, Tile, Tone
from jqlcore.library.catalogue import FlagSide, Order, Origin
from jqlcore.library.library import Library, describe_source
from jqlcore.library.library_commands import OPEN, LibraryCommands
from jqlcore.library.occurrence import Source
from jqlcore.rules.board import HEADQUARTERS, PIECE_CELLS
from jqlcore.system import windowing

FELT_CODE = "#{:02x}{:02x}{:02x}".format(*FELT)
DARK, PALE, QUIET, CHOSEN = "#10281d", "#f2f5ee", "#b4c9b8", "#5ac8ff"
TONES = {Tone.PLAIN: "#cfdfd2", Tone.ADVICE: "#ffe08a", Tone.FAULT: "#ffb0a0"}
POLL_MS, BUSY_POLL_MS, MESSAGE_MS = 60, 10, 6000
OUT_OF_SIGHT = (-9999, -9999)
WHEEL_EVENTS = ("MouseWheel",) if sys.platform == "win32" else ("MouseWheel", "Button-4", "Button-5")
MOST_LISTED = 500


def wheel_notches(event: tk.Event[Any]) -> float:
    """Upwards."""
    return 1 if event.num == 4 else -1 if event.num == 5 else event.delta / 120


def name_of_key(event: tk.Event[Any]) -> str:
    return key_name(event.keysym, event.keycode, event.state)


def work_area_near(widget: tk.Misc, box: Box) -> Box:
    return windowing.work_area(box, Box(0, 0, widget.winfo_screenwidth(), widget.winfo_screenheight()))


def show_window(window: tk.Tk | tk.Toplevel, left: int, top: int, size: tuple[int, int] | None = None) -> None:
    """At that place, or as near to it as a monitor allows."""
    window.update_idletasks()
    width, height = size or (window.winfo_reqwidth(), window.winfo_reqheight())
    frame = Box(left, top, width, height + window.winfo_pixels("0.42i"))  # with a title bar
    area = work_area_near(window, frame)
    if size:
        window.geometry(f"{min(width, area.width)}x{min(height, area.height - frame.height + height)}")
    window.geometry("+{}+{}".format(*keep_inside(frame, area)))
    window.deiconify()


def place_of(window: tk.Tk | tk.Toplevel) -> tuple[int, int]:
    _, left, top = window.geometry().split("+")
    return int(left), int(top)


class PopupMenu:
    def __init__(self, app: App, parent: tk.Misc, run: Callable[[Command], None]) -> None:
        self._app, self._parent, self._run = app, parent, run
        self._ticked = tk.BooleanVar(parent)
        self.menu: tk.Menu | None = None

    def _build(self, parent: tk.Misc, commands: Sequence[Command]) -> tk.Menu:
        menu = tk.Menu(parent, tearoff=False, font=self._app.font)
        for command in commands:
            options: dict[str, Any] = {"label": self._app.words(command.label)}
            options["state"] = "normal" if command.enabled else "disabled"
            if command is SEPARATOR:
                menu.add_separator()
            elif command.submenu:
                menu.add_cascade(menu=self._build(menu, command.submenu), **options)
            else:
                options |= {"accelerator": "".join(command.keys[:1]), "command": partial(self._run, command)}
                if command.checked:
                    menu.add_checkbutton(variable=self._ticked, **options)
                else:
                    menu.add_command(**options)
        return menu

    def show(self, commands: Sequence[Command], x: int, y: int) -> None:
        if self.menu:  # not sooner: on Windows the chosen command runs after the menu has closed
            self.menu.destroy()
        self._ticked.set(True)
        self.menu = self._build(self._parent, commands)
        self.menu.tk_popup(x + 1, y + 1)


class Dialog(tk.Toplevel):
    """A modal window with a row of buttons, the first of which is the default."""

    def __init__(self, app: App, parent: tk.Tk | tk.Toplevel, answers: Sequence[Phrase], title: str = "") -> None:
        super().__init__(parent)
        self.withdraw()
        self._app, self._parent = app, parent
        self.answer: Phrase | None = None
        self.title(displayable(title) or app.words(PROGRAM))
        self.resizable(False, False)
        pad = app.pixels(14)
        row = ttk.Frame(self, padding=(pad, 0, pad, pad))
        row.pack(side="bottom", fill="x")
        self.body = ttk.Frame(self, padding=pad)
        self.body.pack(fill="both", expand=True)
        self.buttons = [ttk.Button(row, text=app.words(a), command=partial(self.finish, a)) for a in answers]
        for button in reversed(self.buttons):
            button.pack(side="right", padx=(pad // 2, 0), ipadx=pad // 3)
            button.bind("<Left>", lambda event: (event.widget.tk_focusPrev() or self).focus_set())
            button.bind("<Right>", lambda event: (event.widget.tk_focusNext() or self).focus_set())
        self.buttons[0].configure(default="active")
        for key in ("<Return>", "<KP_Enter>"):
            self.bind(key, lambda event: (event.widget if event.widget in self.buttons else self.buttons[0]).invoke())
        self.bind("<Escape>", lambda _: self.destroy())

    def label(self, phrase: Phrase, parent: tk.Misc | None = None, width: int = 440) -> ttk.Label:
        return ttk.Label(parent or self.body, text=self._app.words(phrase), wraplength=self._app.pixels(width))

    def text_box(self, phrase: Phrase, lines: int, columns: int) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        text = tk.Text(frame, height=lines, width=columns, wrap="word", font=self._app.font, padx=6, pady=4)
        bar = ttk.Scrollbar(frame, command=text.yview)
        text.insert("end", self._app.words(phrase))
        text.configure(state="disabled", yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        text.pack(fill="both", expand=True)
        return frame

    def finish(self, answer: Phrase) -> None:
        self.answer = answer
        self.destroy()

    def run(self, focus: tk.Misc | None = None) -> Phrase | None:
        parent = self._parent
        if not parent.winfo_viewable():
            parent.deiconify()
        self.transient(parent)
        self.update_idletasks()
        left = parent.winfo_rootx() + (parent.winfo_width() - self.winfo_reqwidth()) // 2
        show_window(self, left, parent.winfo_rooty() + (parent.winfo_height() - self.winfo_reqheight()) // 3)
        self.attributes("-topmost", self._app.session.settings.on_top)
        with self._app.modal():
            with suppress(tk.TclError):  # closed already, or a menu still holds the pointer
                if not self.winfo_viewable():
                    self.wait_visibility()
                (focus or self.buttons[0]).focus_force()
                self.grab_set()
            if self.winfo_exists():
                self.wait_window()
        (parent.focus_lastfor() or parent).focus_force()
        return self.answer


class Prompts:
    """jqlcore.front.Prompts, over one window."""

    def __init__(self, app: App, window: tk.Tk | tk.Toplevel) -> None:
        self._app, self._window = app, window

    @property
    def window_handle(self) -> int:
        return self._window.winfo_id()

    def ask(self, question: Phrase, answers: Sequence[Phrase], preview: Card | None = None) -> Phrase | None:
        dialog = Dialog(self._app, self._window, answers)
        dialog.label(question).pack(anchor="w")
        if preview:
            image = ImageTk.PhotoImage(thumbnail(preview.cells, preview.colour, self._app.dpi_scale * 1.25))
            label = dialog.label(preview.title)
            label.configure(image=image, compound="top")
            label.pack(pady=(self._app.pixels(10), 0))
        return dialog.run()

    def ask_text(self, question: Phrase, initial: str) -> str:
        dialog = Dialog(self._app, self._window, (OK, CANCEL))
        dialog.label(question).pack(anchor="w")
        text = tk.StringVar(dialog, displayable(initial))
        entry = ttk.Entry(dialog.body, textvariable=text, width=36, font=self._app.font)
        entry.pack(fill="x", pady=(self._app.pixels(8), 0))
        entry.selection_range(0, "end")
        entry.icursor("end")
        return text.get() if dialog.run(entry) == OK else ""

    def choose_card(self, title: str, cards: Sequence[Card], problems: Sequence[Phrase]) -> int | None:
        dialog = Dialog(self._app, self._window, (OPEN, CANCEL), title)
        dialog.label(Phrase("Choose a layout:", "请选择一个布局：")).pack(anchor="w", pady=(0, self._app.pixels(8)))
        view = GalleryView(self._app, dialog.body, cards.__getitem__, several=False)
        view.on_open = partial(dialog.finish, OPEN)
        gallery, columns = view.gallery, min(4, max(2, len(cards)))
        rows = 1 if len(cards) <= columns else 1.4 if problems else 2 if len(cards) <= 2 * columns else 2.3
        view.canvas.configure(width=columns * gallery.card_width, height=rows * gallery.card_height)
        view.pack(fill="both", expand=True)
        gallery.show(range(len(cards)))
        gallery.choose(0)
        if problems:
            unread = Phrase("These could not be read:", "以下内容无法读取：")
            dialog.label(unread).pack(anchor="w", pady=(self._app.pixels(10), 2))
            dialog.text_box(NEWLINE.join(problems[:MOST_LISTED]), 4, 30).pack(fill="x")
        return gallery.cursor if dialog.run(view.canvas) == OPEN else None

    def _file_dialog(self, dialog: Callable[..., object], folder: str, **options: object) -> str:
        with self._app.modal():
            return str(dialog(parent=self._window, initialdir=folder, **options) or "")

    def _patterns(self, types: Sequence[FileType]) -> list[tuple[str, tuple[str, ...]]]:
        return [(self._app.words(kind.name), kind.patterns) for kind in types]

    def choose_file_to_open(self, folder: str, types: Sequence[FileType]) -> str:
        title = self._app.words(Phrase("Open", "打开"))
        return self._file_dialog(filedialog.askopenfilename, folder, title=title, filetypes=self._patterns(types))

    def choose_file_to_save(self, folder: str, name: str, file_type: FileType) -> str:
        return self._file_dialog(
            filedialog.asksaveasfilename,
            folder,
            title=self._app.words(Phrase("Save As", "另存为")),
            initialfile=name,
            filetypes=self._patterns([file_type]),
            defaultextension=file_type.extensions[0],
        )

    def choose_folder(self, title: Phrase, folder: str) -> str:
        return self._file_dialog(filedialog.askdirectory, folder, title=self._app.words(title), mustexist=True)

    def clipboard(self, media_type: str) -> str:
        try:
            return self._window.clipboard_get(type=media_type)
        except tk.TclError:
            return ""


class BoardView(tk.Canvas):
    def __init__(self, app: App) -> None:
        super().__init__(app.root, highlightthickness=0, borderwidth=0, background=FELT_CODE)
        self._app, self._session, self._editor = app, app.session, app.session.editor
        self._look: tuple[float, str] | None = None
        self._images: dict[Hashable, ImageTk.PhotoImage] = {}  # at most those of one scale and colour
        self._shown: dict[int, Tile] = {}
        self._share_font = font.Font(self, font=app.font)
        self.geometry = Geometry(1)
        self._background, self._hover_glow, self._selected_glow = (self._add_image("nw") for _ in range(3))
        self._tiles = {cell: self._add_image("nw") for cell in PIECE_CELLS}
        self._pins = {cell: self._add_image("center") for cell in PIECE_CELLS}
        self._marks = {cell: self._add_image("center") for cell in PIECE_CELLS}
        self._in_hand = self._add_image("center")
        self.bind("<Motion>", self._on_motion)
        self.bind("<Leave>", self._on_leave)
        self.bind("<ButtonPress-1>", self._on_press)
        self.bind("<ButtonRelease-1>", self._on_release)

    def _add_image(self, anchor: str) -> int:
        return self.create_image(*OUT_OF_SIGHT, anchor=anchor)

    def _image(self, draw: Callable[..., Image.Image], *arguments: Hashable) -> ImageTk.PhotoImage:
        key = draw, arguments
        if key not in self._images:
            self._images[key] = ImageTk.PhotoImage(draw(*arguments), master=self)
        return self._images[key]

    def _change_look(self, scale: float) -> None:
        self.geometry = geometry = Geometry(scale)
        self._images, self._shown = {}, {}
        self.configure(width=geometry.board_size[0], height=geometry.board_size[1])
        self._share_font.configure(size=-geometry.pixels(10), weight="bold")
        self.coords(self._background, 0, 0)
        self.itemconfigure(self._background, image=self._image(empty_board, scale))
        self.itemconfigure(self._hover_glow, image=self._image(glow, HOVER_GLOW, scale))
        self.itemconfigure(self._selected_glow, image=self._image(glow, SELECTED_GLOW, scale))
        for cell in PIECE_CELLS:
            left, top, width, _ = geometry.piece_box(cell)
            self.coords(self._tiles[cell], left, top)
            self.coords(self._pins[cell], left + geometry.pixels(6), top - geometry.pixels(1.5))
            self.coords(self._marks[cell], left + width - geometry.pixels(6), top - geometry.pixels(1.5))

    def refresh(self, scale: float) -> None:
        colour, editor = self._session.settings.colour, self._editor
        if self._look != (scale, colour):
            self._look = scale, colour
            self._change_look(scale)
        for cell, look in self._session.tiles().items():
            if self._shown.get(cell) != look:
                self._shown[cell] = look
                self.itemconfigure(self._tiles[cell], image=self._image(tile, look.piece, colour, scale, look.dimmed))
                for item, sign in ((self._pins[cell], "pin" * look.pinned), (self._marks[cell], look.mark)):
                    self.itemconfigure(item, image=self._image(badge, sign, scale) if sign else "")
        if editor.dragged is None:
            self.coords(self._in_hand, *OUT_OF_SIGHT)
        else:
            piece = editor.layout.cells[editor.dragged]
            self.itemconfigure(self._in_hand, image=self._image(tile, piece, colour, scale, False))
        self._place_glow(self._selected_glow, editor.held)
        self._place_hover_glow()
        self._draw_shares()

    def _draw_shares(self) -> None:
        self.delete("share")
        pixels = self.geometry.pixels
        for cell, share in self._session.shares().items():
            left, top, width, height = self.geometry.piece_box(cell)
            text, ink, paper = share_label(share)
            depth = 13.5 if cell in HEADQUARTERS else 10.5  # enough to cover the name under a headquarters
            corners = left + pixels(2), top + height - pixels(2), left + width - pixels(2), top + height + pixels(depth)
            self.create_rectangle(corners, fill=paper, width=0, tags="share")
            middle = (corners[0] + corners[2]) / 2, (corners[1] + corners[3]) / 2
            self.create_text(middle, text=text, fill=ink, font=self._share_font, tags="share")
            self.tag_lower("share", self._pins[PIECE_CELLS[0]])

    def _place_glow(self, item: int, cell: int | None) -> None:
        self.coords(item, *(OUT_OF_SIGHT if cell is None else self.geometry.glow_box(cell)[:2]))

    def _place_hover_glow(self) -> None:
        hover = self._editor.hover
        self._place_glow(self._hover_glow, None if hover == self._editor.held else hover)

    def _on_motion(self, event: tk.Event[tk.Canvas]) -> None:
        editor, geometry = self._editor, self.geometry
        cell = geometry.cell_at(event.x, event.y)
        if cell != editor.hover:
            editor.hover = cell
            self._place_hover_glow()
        if editor.drag_to(event.x / geometry.scale, event.y / geometry.scale):
            self._app.refresh()
        if editor.dragged is not None:
            self.coords(self._in_hand, event.x, event.y)

    def _on_leave(self, _: tk.Event[tk.Canvas]) -> None:
        self._editor.hover = None
        self._place_hover_glow()

    def _on_press(self, event: tk.Event[tk.Canvas]) -> None:
        cell = self._editor.hover = self.geometry.cell_at(event.x, event.y)
        if holds_control(event.state) and cell is not None:
            self._app.act(partial(self._session.toggle_pin, cell))
        else:
            self._app.act(
                partial(self._editor.press, cell, event.x / self.geometry.scale, event.y / self.geometry.scale)
            )

    def _on_release(self, event: tk.Event[tk.Canvas]) -> None:
        if self._editor.is_pressed:
            self._app.act(
                lambda: self._session.report_swap(self._editor.release(self.geometry.cell_at(event.x, event.y)))
            )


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

    def __init__(self, app: App, parent: tk.Misc, card: Callable[[int], Card], *, several: bool) -> None:
        super().__init__(parent)
        self._app, self._card, self._several = app, card, several
        self.on_open: Callable[[], object] = lambda: None
        self.on_choice: Callable[[], object] = lambda: None
        self._scale = app.dpi_scale * 1.1
        self._size = thumbnail_size(self._scale)
        self._line, self._pad = app.small_font.metrics("linespace"), app.pixels(9)
        self.gallery = Gallery(self._size[0] + 2 * self._pad, self._size[1] + 2 * self._line + 2 * self._pad + 4)
        self._slots: dict[int, _Slot] = {}
        self._spare_slots: list[_Slot] = []
        self.canvas = canvas = tk.Canvas(self, background=DARK, highlightthickness=0, takefocus=True)
        self.notice = canvas.create_text(0, 0, fill=PALE, font=app.font, justify="center")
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
        text, measure = self._app.words(phrase), self._app.small_font.measure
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
                self._slots[index] = spare.pop() if spare else _Slot(canvas, self._size, self._app.small_font)
            self._draw_card(self._slots[index], index)
        self._bar.set(*gallery.fractions_in_view)

    def _draw_card(self, slot: _Slot, index: int) -> None:
        canvas, gallery, card = self.canvas, self.gallery, self._card(index)
        if (slot.card, slot.language) != (card, self._app.session.language):
            slot.card, slot.language = card, self._app.session.language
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
        canvas.itemconfigure(slot.frame, outline=CHOSEN if chosen else "", fill="#1d4f6e" if chosen else "")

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


class LibraryWindow(tk.Toplevel):
    def __init__(self, app: App) -> None:
        super().__init__(app.root)
        self.withdraw()
        self._app = app
        self.library = Library(app.session)
        self.prompts = Prompts(app, self)
        self.view = GalleryView(app, self, self.library.card, several=True)
        self.commands = LibraryCommands(app.session, self.library, self.view.gallery, self.prompts, self._open_on_board)
        self.popup = PopupMenu(app, self, self._run)
        self._labels: dict[ttk.Label | ttk.Button | ttk.Checkbutton, Phrase] = {}
        self._choices: dict[str, tuple[ttk.Combobox, list[Enum]]] = {}
        self._listed: tuple[object, ...] = ()
        self._language, self._notice, self._was_away = "", "", False
        self._pad = app.pixels(8)
        self._filters = self._build_filters()
        self._filters.pack(fill="x")
        self._build_foot().pack(side="bottom", fill="x")
        self._build_details().pack(side="right", fill="y")
        self.view.pack(fill="both", expand=True)
        self.view.on_open, self.view.on_choice = partial(self._press, "Enter"), self._on_choice
        self.view.canvas.bind("<ButtonRelease-3>", self._on_right_click)
        self.bind("<Key>", self._on_key)
        self.bind("<FocusOut>", lambda _: self.after_idle(self._notice_absence))
        self.bind("<FocusIn>", self._on_focus)
        self.protocol("WM_DELETE_WINDOW", self.hide)
        self.drops = windowing.accept_drops(self.winfo_id())

    def _button(self, parent: tk.Misc, label: Phrase, action: Callable[[], object]) -> ttk.Button:
        button = ttk.Button(parent, command=action, padding=(self._pad, 1))
        self._labels[button] = label
        return button

    def _build_filters(self) -> ttk.Frame:
        bar, pad = ttk.Frame(self, padding=self._pad), self._pad
        caption = ttk.Label(bar)
        self._labels[caption] = Phrase("Name or player:", "文件名或昵称：")
        caption.pack(side="left")
        self._search_text, self._match_pins = tk.StringVar(self), tk.BooleanVar(self)
        self.search = ttk.Entry(bar, textvariable=self._search_text, font=self._app.font, width=8)
        self.search.pack(side="left", fill="x", expand=True, padx=(pad // 2, 0))
        self._search_text.trace_add("write", lambda *_: self._on_filter())
        for field, members in (("origin", Origin), ("flag_side", FlagSide), ("order", Order)):
            box = ttk.Combobox(bar, state="readonly", font=self._app.font)
            box.pack(side="left", padx=(pad, 0))
            box.bind("<<ComboboxSelected>>", lambda _: self._on_filter(then_focus=True))
            self._choices[field] = box, list(members)
        self.pins_switch = ttk.Checkbutton(
            bar, variable=self._match_pins, command=partial(self._on_filter, then_focus=True)
        )
        self._labels[self.pins_switch] = Phrase("Match my pins", "符合固定的棋子")
        self.pins_switch.pack(side="left", padx=(pad, 0))
        return bar

    def _build_foot(self) -> ttk.Frame:
        foot = ttk.Frame(self, padding=self._pad)
        self.folders_button = self._button(foot, Phrase("Folders", "文件夹"), self._show_folders)
        self.problems_button = ttk.Button(foot, command=self._show_problems, padding=(self._pad, 1))
        self.stop_button = ttk.Button(foot, command=self.commands.stop_or_resume)
        self.status = ttk.Label(foot, width=1)
        for column, widget in enumerate((self.folders_button, self.status, self.stop_button, self.problems_button)):
            widget.grid(row=0, column=column, sticky="ew", padx=(self._pad * bool(column), 0))
        foot.columnconfigure(1, weight=1)
        return foot

    def _build_details(self) -> ttk.Frame:
        width, pad = self._app.pixels(250), self._pad
        panel = ttk.Frame(self, padding=(pad, 0), width=width)
        panel.pack_propagate(False)
        self.record = ttk.Label(panel, wraplength=width - 2 * pad)
        self.record.pack(anchor="w", pady=(0, pad))
        self._more_button = self._button(panel, Phrase("More…", "更多操作…"), self._show_more)
        self._more_button.pack(side="bottom", fill="x")
        self._open_button = self._button(panel, OPEN, partial(self._press, "Enter"))
        self._open_button.pack(side="bottom", fill="x", pady=pad // 2)
        self._path = ttk.Label(panel, wraplength=width - 4 * pad, font=self._app.small_font, foreground="#555555")
        self._path.pack(side="bottom", anchor="w", pady=(pad // 2, 0))
        self.files = tk.Listbox(panel, font=self._app.small_font, exportselection=False, activestyle="none", height=1)
        self.files.pack(fill="both", expand=True)
        self.files.bind("<<ListboxSelect>>", lambda _: self._on_file_choice())
        self.files.bind("<Double-Button-1>", lambda _: self._press("Enter"))
        self.files.bind("<ButtonRelease-3>", self._on_right_click)
        return panel

    def show(self) -> None:
        if self.state() == "withdrawn":
            self.refresh()
            root, (left, top) = self._app.root, place_of(self._app.root)
            width, height = (self._app.pixels(side) for side in self._app.session.settings.library_size or (960, 640))
            board = Box(left - self._pad, top, root.winfo_width() + 3 * self._pad, root.winfo_height())
            left, width = beside(board, work_area_near(root, board), width, self.minsize()[0])
            show_window(self, left, top, (width, max(height, self.minsize()[1])))
            self.library.resume()
        self.deiconify()
        self.lift()
        self.view.canvas.focus_force()

    def hide(self) -> None:
        if not self._app.modal_depth and self.state() != "withdrawn":
            if self.state() == "normal":
                size = [round(side / self._app.dpi_scale) for side in (self.winfo_width(), self.winfo_height())]
                self._app.session.settings.change(library_size=size)
            self.library.stop()
            self.withdraw()

    def poll(self) -> None:
        self.commands.go_on_saving()
        if self.state() == "withdrawn":
            return
        if self.drops and not self._app.modal_depth:
            self.commands.add(self.drops.popleft())
        if self.library.poll():
            self.view.gallery.show(self.library.keys)
            self.refresh()
        else:
            self._refresh_foot()

    def refresh(self) -> None:
        words, session = self._app.words, self._app.session
        if self._language != session.language:
            self._language = session.language
            self.title(words(Phrase("Library - jqledit", "布局库 - jqledit")))
            for widget, label in self._labels.items():
                widget["text"] = words(label)
            for field, (box, members) in self._choices.items():
                texts = [words(member.value) for member in members]
                box.configure(
                    values=texts, width=max(map(self._app.font.measure, texts)) // self._app.font.measure("0") + 1
                )
                box.current(members.index(getattr(self.library.query, field)))
            self.update_idletasks()
            self.minsize(max(self._app.pixels(780), self._filters.winfo_reqwidth()), self._app.pixels(400))
        self.pins_switch.state(["!disabled" if session.editor.pinned or self.library.match_pins else "disabled"])
        self.view.draw()
        self._refresh_details()
        self._refresh_foot()

    def _set_text(self, widget: ttk.Label | ttk.Button, phrase: Phrase | None) -> None:
        """Or hide it. Polling must not redraw what has not changed."""
        text = self._app.words(phrase) if phrase else ""
        if str(widget["text"]) != text or bool(widget.winfo_manager()) != bool(phrase):
            widget["text"] = text
            (widget.grid if phrase else widget.grid_remove)()

    def _refresh_foot(self) -> None:
        self._set_text(self.status, self.commands.message or self.library.summary)
        self._set_text(self.stop_button, self.commands.stop_label)
        self._set_text(self.problems_button, self.library.problem_count)
        notice = self._app.words(self.library.empty_notice)
        if self._notice != notice:
            self._notice = notice
            self.view.canvas.itemconfigure(self.view.notice, text=notice)

    def _refresh_details(self) -> None:
        words, source, count = self._app.words, self.commands.source, len(self.view.gallery.selected)
        source = source if count == 1 else None
        sources = self.commands.sources[:MOST_LISTED] if source else ()
        self.record["text"] = words(self.library.describe_selection(source, count))
        self._path["text"] = displayable(source.path) if source else ""
        if self._listed != (self._language, *sources):
            self._listed = (self._language, *sources)
            self.files.delete(0, "end")
            self.files.insert("end", *(words(describe_source(each)) for each in sources))
        self.files.selection_clear(0, "end")
        if source in sources:
            self.files.selection_set(sources.index(source))
            self.files.see(sources.index(source))
        self._open_button.state(["!disabled" if source else "disabled"])

    def _open_on_board(self, source: Source) -> None:
        self._app.root.deiconify()
        self._app.root.lift()
        self._app.root.focus_force()
        self._app.act(partial(self._app.commands.filing.open, source.path, source.cells, source.place))

    def _run(self, command: Command) -> None:
        self.commands.message = None
        try:
            if command.action and command.enabled:
                command.action()
        except LayoutError as error:
            self.prompts.ask(error.phrase, (OK,))
        self._app.refresh()

    def _press(self, key: str) -> None:
        if command := command_for(key, [*self.commands.menu(), *self.commands.folder_menu()]):
            self._run(command)

    def _on_key(self, event: tk.Event[tk.Misc]) -> None:
        key = name_of_key(event)
        if key == "Esc" and self._search_text.get():
            self._search_text.set("")
        elif key in ("Esc", "Ctrl+W"):
            self.hide()
        elif key == "Ctrl+F":
            self.search.focus_set()
            self.search.selection_range(0, "end")
        elif key in ("Menu", "Shift+F10"):
            self._show_more()
        elif event.widget is self.search and key in ("Enter", "Down"):
            self.view.canvas.focus_set()
            self.view.gallery.press_key("Home")
            self.refresh()
        elif event.widget in (self.view.canvas, self.files) or key in ("Ctrl+O", "F5"):
            self._press(key)

    def _on_filter(self, *, then_focus: bool = False) -> None:
        chosen: dict[str, Any] = {field: members[box.current()] for field, (box, members) in self._choices.items()}
        self.library.query = self.library.query._replace(search=self._search_text.get(), **chosen)
        self.library.match_pins = self._match_pins.get()
        self.commands.message = None
        self.view.gallery.scroll_to(0)
        self.refresh()
        if then_focus:
            for box, _ in self._choices.values():
                box.selection_clear()
            self.view.canvas.focus_set()

    def _on_choice(self) -> None:
        self.commands.message = None
        self._refresh_details()

    def _on_file_choice(self) -> None:
        for index in range(self.files.size()):
            if self.files.selection_includes(index):
                self.commands.chosen_source = self.commands.sources[index]
        self._on_choice()

    def _on_right_click(self, event: tk.Event[Any]) -> None:
        gallery = self.view.gallery
        if event.widget is self.files:
            self.files.selection_clear(0, "end")
            self.files.selection_set(self.files.index(f"@0,{event.y}"))
            self._on_file_choice()
        elif (index := gallery.index_at(event.x, event.y)) is not None and gallery.keys[index] not in gallery.selected:
            gallery.choose(index)
            self.refresh()
        self.popup.show(self.commands.menu(), event.x_root, event.y_root)

    def _show_more(self) -> None:
        self.popup.show(self.commands.menu(), self._more_button.winfo_rootx(), self._more_button.winfo_rooty())

    def _show_folders(self) -> None:
        self.popup.show(
            self.commands.folder_menu(), self.folders_button.winfo_rootx(), self.folders_button.winfo_rooty()
        )

    def _show_problems(self) -> None:
        dialog = Dialog(self._app, self, (OK,), self._app.words(Phrase("Could not be read", "无法读取的文件")))
        dialog.text_box(self.library.problem_list(), 16, 76).pack()
        dialog.run()

    def _notice_absence(self) -> None:
        self._was_away = self._was_away or not str(self.tk.call("focus")).startswith(str(self))

    def _on_focus(self, _: tk.Event[tk.Misc]) -> None:
        if self._was_away:
            self._was_away = False
            self.library.rescan()


class App:
    def __init__(self, root: tk.Tk, session: Session) -> None:
        self.root, self.session, self.words = root, session, session.words
        root.withdraw()
        root.report_callback_exception = self._on_exception
        self.dpi_scale = max(1.0, round(root.winfo_fpixels("1i") / 24) / 4)  # systems scale in steps of 25%
        self.modal_depth = 0
        self.background_errors: deque[BaseException] = deque()
        self.library_window: LibraryWindow | None = None
        self._message_timer = self._poll_timer = ""
        self._closed = self._reporting = False
        self._set_up_style()
        self.prompts = Prompts(self, root)
        self.commands = Commands(session, self.prompts, self, self.dpi_scale)
        self.popup = PopupMenu(self, root, self._run)
        self.board = BoardView(self)
        self.status = tk.Label(root, background=DARK, font=self._status_font, borderwidth=0, padx=0, width=1)
        self.board.grid(row=0)
        self.status.grid(row=1, sticky="nsew")
        root.resizable(False, False)
        root.protocol("WM_DELETE_WINDOW", self.close)
        root.protocol("WM_SAVE_YOURSELF", self._on_shutdown)
        root.bind("<Key>", self._on_key)
        root.bind("<ButtonRelease-3>", self._on_right_click)
        for wheel in WHEEL_EVENTS:
            root.bind(f"<Control-{wheel}>", self._on_zoom_wheel)
        self.drops = windowing.accept_drops(root.winfo_id())
        windowing.detach_ime(root.winfo_id())
        self.refresh()
        width, height = self.board.geometry.board_size
        centred = (root.winfo_screenwidth() - width) // 2, (root.winfo_screenheight() - height) // 3
        left, top = session.settings.window_place or centred
        show_window(root, left, top)

    def _set_up_style(self) -> None:
        root = self.root
        self.font = font.nametofont("TkDefaultFont", root)
        self.font.configure(size=-self.pixels(15))
        if sys.platform == "win32":
            self.font.configure(family="Microsoft YaHei UI")
            root.tk.call("wm", "iconbitmap", root, "-default", asset_path("icon.ico"))
        else:
            ttk.Style(root).theme_use("clam")
            root.iconphoto(True, tk.PhotoImage(master=root, file=asset_path("icon.png")))
        self.small_font, self.bold_font, self._status_font = (self.font.copy() for _ in range(3))
        self.small_font.configure(size=-self.pixels(14))
        self.bold_font.configure(size=-self.pixels(15), weight="bold")
        root.option_add("*TCombobox*Listbox.font", self.font)

    def pixels(self, logical: float) -> int:
        return round(logical * self.dpi_scale)

    def start(self, paths: list[str]) -> None:
        """What can wait until the board is drawn."""
        self.root.focus_force()
        self.session.game.start()
        self._poll()
        self.act(partial(self.commands.filing.open_first, paths))
        self.act(self.commands.filing.offer_recovery, keep_message=True)

    @contextmanager
    def modal(self) -> Iterator[None]:
        self.modal_depth += 1
        try:
            yield
        finally:
            self.modal_depth -= 1

    def act(self, action: Callable[[], object], *, keep_message: bool = False) -> None:
        if self._closed:
            return
        if not keep_message:
            self.session.say(None)
        try:
            action()
        except LayoutError as error:
            self.prompts.ask(error.phrase, (OK,))
        if not self._closed:
            self.refresh()

    def refresh(self) -> None:
        root, session, scale = self.root, self.session, self.commands.scale
        grown = scale > self.board.geometry.scale
        self.board.refresh(scale)
        size = -round(max(12 * self.dpi_scale, 9.6 * scale))
        if self._status_font.cget("size") != size or not root.rowconfigure(1).get("minsize"):
            self._status_font.configure(size=size)
            root.rowconfigure(1, minsize=2 * self._status_font.metrics("linespace") + round(6 * scale))
        status = session.status
        wrap = self.board.geometry.board_size[0] - round(10 * scale)
        self.status.configure(text=self.words(status.phrase), foreground=TONES[status.tone], wraplength=wrap)
        if root.title() != (title := self.words(session.title)):
            root.title(title)
        if bool(root.attributes("-topmost")) != session.settings.on_top:
            root.attributes("-topmost", session.settings.on_top)
        if grown and root.winfo_viewable():
            show_window(root, *place_of(root))
        if self._message_timer:
            root.after_cancel(self._message_timer)
        self._message_timer = root.after(MESSAGE_MS, self.act, lambda: None) if session.message_hides_something else ""
        if self.library_window and self.library_window.state() != "withdrawn":
            self.library_window.refresh()
        session.keep_unsaved_work()

    def _poll(self) -> None:
        library = self.library_window
        busy = library is not None and library.commands.is_saving
        self._poll_timer = self.root.after(BUSY_POLL_MS if busy else POLL_MS, self._poll)
        if library:
            library.poll()
        if self.background_errors:
            self._report(self.background_errors.popleft())
        if self.drops and not self.modal_depth:
            self.root.focus_force()
            self.act(partial(self.commands.filing.open_first, self.drops.popleft()))

    def _run(self, command: Command) -> None:
        if command.action and command.enabled:
            self.act(command.action)

    def _show_menu(self, cell: int | None, x: int, y: int) -> None:
        editor = self.session.editor
        cell = editor.held if cell is None else cell
        self.act(editor.cancel, keep_message=True)
        self.popup.show(self.commands.menu(cell), x, y)

    def _on_right_click(self, event: tk.Event[tk.Misc]) -> None:
        if event.widget in (self.board, self.status):
            cell = self.board.geometry.cell_at(event.x, event.y) if event.widget is self.board else None
            self._show_menu(cell, event.x_root, event.y_root)

    def _on_key(self, event: tk.Event[tk.Misc]) -> None:
        key = name_of_key(event)
        if self.modal_depth:
            return
        if key in ("Menu", "Shift+F10"):
            self._show_menu(
                self.session.editor.hover, self.root.winfo_rootx() + self.pixels(40), self.root.winfo_rooty()
            )
        elif command := self.commands.for_key(key):
            self._run(command)

    def _on_zoom_wheel(self, event: tk.Event[tk.Misc]) -> None:
        self.act(partial(self.session.step_zoom, 1 if wheel_notches(event) > 0 else -1))

    def _on_exception(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        self._report(error)

    def _report(self, error: BaseException) -> None:
        message = log_exception(self.session.home, error)
        if not (self._reporting or self._closed):  # a fault that repeats must not bury the player in dialogs
            self._reporting = True
            try:
                self.prompts.ask(message, (OK,))
            finally:
                self._reporting = False

    def show_library(self) -> None:
        self.library_window = self.library_window or LibraryWindow(self)
        self.library_window.show()

    def show_help(self) -> None:
        dialog, pad = Dialog(self, self.root, (OK,)), self.pixels(8)
        prose, table = ttk.Frame(dialog.body), ttk.Frame(dialog.body)
        prose.pack(side="left", anchor="n")
        table.pack(side="left", anchor="n", padx=(2 * pad, 0))
        for number, section in enumerate(help_page.SECTIONS):
            ttk.Label(prose, text=self.words(section.heading), font=self.bold_font).pack(
                anchor="w", pady=(pad * bool(number), 0)
            )
            for paragraph in section.paragraphs:
                dialog.label(paragraph, prose, 340).pack(anchor="w", pady=(pad // 3, 0))
        ttk.Label(table, text=self.words(help_page.SHORTCUTS), font=self.bold_font).grid(sticky="w", padx=pad)
        rows = help_page.shortcut_rows(self.commands.menu(None))
        for number, (label, keys) in enumerate(rows):
            half, row = divmod(number, (len(rows) + 1) // 2)
            ttk.Label(table, text=self.words(label)).grid(row=row + 1, column=2 * half, sticky="nw", padx=pad, pady=1)
            ttk.Label(table, text=keys, foreground="#1d4f8e").grid(
                row=row + 1, column=2 * half + 1, sticky="nw", pady=1
            )
        dialog.run()

    def _remember_place(self) -> None:
        if self.root.state() == "normal":
            self.session.settings.change(window_place=list(place_of(self.root)))

    def _on_shutdown(self) -> None:
        self.session.keep_unsaved_work(durable=True)
        self._remember_place()

    def close(self) -> None:
        if not self.modal_depth and self.commands.filing.may_replace_board():
            self._remember_place()
            if self.library_window:
                self.library_window.hide()
            self.session.recovery.discard()
            self.destroy()

    def destroy(self) -> None:
        self._closed = True
        for timer in filter(None, (self._poll_timer, self._message_timer)):
            self.root.after_cancel(timer)
        self.root.destroy()


def main() -> None:
    windowing.declare_dpi_awareness()
    home = home_folder()
    try:
        root = tk.Tk(className="jqledit")
    except tk.TclError as error:
        log_exception(home, error)
        sys.exit(f"jqledit cannot open a window: {error}")
    try:
        app = App(root, Session(home))
    except Exception as error:
        from tkinter import messagebox

        messagebox.showerror("jqledit", log_exception(home, error).say(windowing.system_language()))
        sys.exit(1)
    threading.excepthook = lambda failure: app.background_errors.append(failure.exc_value or failure.exc_type())
    root.after_idle(root.after, 1, app.start, sys.argv[1:])
    root.mainloop()


if __name__ == "__main__":
    main()
