"""The library's window."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from enum import Enum
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING, Any

from jqlcore.app.commands import command_for
from jqlcore.app.links import Links
from jqlcore.app.prompts import OK, OPEN_ON_THE_BOARD
from jqlcore.base.file_names import displayable
from jqlcore.base.phrase import Phrase
from jqlcore.library.catalogue import FlagSide, Order, Origin
from jqlcore.library.library import Library, describe_source
from jqlcore.library.library_commands import LibraryCommands
from jqlcore.tk.colours import QUIET
from jqlcore.tk.dialog import Dialog
from jqlcore.tk.gallery_view import GalleryView
from jqlcore.tk.window import SideWindow

if TYPE_CHECKING:
    from jqlcore.tk.host import Host

MOST_LISTED = 500


class LibraryWindow(SideWindow):
    name, least_size = "library", (780, 400)

    def __init__(self, host: Host, links: Links) -> None:
        super().__init__(host)
        width, height = host.workspace.settings.library_size or (960, 640)
        self.usual_size = width, height
        self._links = links
        self.library = Library(host.workspace, links.board)
        self._was_away = False
        self.top.bind("<FocusOut>", lambda _: self.top.after_idle(self._notice_absence))
        self.top.bind("<FocusIn>", self._on_focus)

    def title(self) -> Phrase:
        return Phrase("Library - jqledit", "布局库 - jqledit")

    def build(self) -> None:
        self.view = GalleryView(self.host, self.top, self.library.card, several=True)
        self.view.gallery.show(self.library.keys)
        self.actions = LibraryCommands(self.host.workspace, self.library, self.view.gallery, self.prompts, self._links)
        self._labels: dict[ttk.Label | ttk.Button | ttk.Checkbutton, Phrase] = {}
        self._choices: dict[str, tuple[ttk.Combobox, list[Enum]]] = {}
        self._listed: tuple[object, ...] = ()
        self._language = self._notice = ""
        self._pad = self.host.pixels(8)
        self._filters = self._build_filters()
        self._filters.pack(fill="x")
        self._build_foot().pack(side="bottom", fill="x")
        self._build_details().pack(side="right", fill="y")
        self.view.pack(fill="both", expand=True)
        self.view.on_open, self.view.on_choice = partial(self._press, "Enter"), self._on_choice
        self.view.canvas.bind("<ButtonRelease-3>", self._on_right_click)

    def _button(self, parent: tk.Misc, label: Phrase, action: Callable[[], object]) -> ttk.Button:
        button = ttk.Button(parent, command=action, padding=(self._pad, 1))
        self._labels[button] = label
        return button

    def _build_filters(self) -> ttk.Frame:
        bar, pad = ttk.Frame(self.top, padding=self._pad), self._pad
        caption = ttk.Label(bar)
        self._labels[caption] = Phrase("Name or player:", "文件名或昵称：")
        caption.pack(side="left")
        self._search_text, self._match_pins = tk.StringVar(self.top), tk.BooleanVar(self.top)
        self.search = ttk.Entry(bar, textvariable=self._search_text, font=self.host.font, width=8)
        self.search.pack(side="left", fill="x", expand=True, padx=(pad // 2, 0))
        self._search_text.trace_add("write", lambda *_: self._on_filter())
        for field, members in (("origin", Origin), ("flag_side", FlagSide), ("order", Order)):
            box = ttk.Combobox(bar, state="readonly", font=self.host.font)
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
        foot = ttk.Frame(self.top, padding=self._pad)
        self.folders_button = self._button(foot, Phrase("Folders", "文件夹"), self._show_folders)
        self.problems_button = ttk.Button(foot, command=self._show_problems, padding=(self._pad, 1))
        self.stop_button = ttk.Button(foot, command=self.actions.stop_or_resume)
        self.status = ttk.Label(foot, width=1)
        for column, widget in enumerate((self.folders_button, self.status, self.stop_button, self.problems_button)):
            widget.grid(row=0, column=column, sticky="ew", padx=(self._pad * bool(column), 0))
        foot.columnconfigure(1, weight=1)
        return foot

    def _build_details(self) -> ttk.Frame:
        width, pad = self.host.pixels(250), self._pad
        panel = ttk.Frame(self.top, padding=(pad, 0), width=width)
        panel.pack_propagate(False)
        self.record = ttk.Label(panel, wraplength=width - 2 * pad)
        self.record.pack(anchor="w", pady=(0, pad))
        self._more_button = self._button(panel, Phrase("More…", "更多操作…"), self._show_more)
        self._more_button.pack(side="bottom", fill="x")
        self._open_button = self._button(panel, OPEN_ON_THE_BOARD, partial(self._press, "Enter"))
        self._open_button.pack(side="bottom", fill="x", pady=pad // 2)
        self._path = ttk.Label(panel, wraplength=width - 4 * pad, font=self.host.small_font, foreground=QUIET)
        self._path.pack(side="bottom", anchor="w", pady=(pad // 2, 0))
        self.files = tk.Listbox(panel, font=self.host.small_font, exportselection=False, activestyle="none", height=1)
        self.files.pack(fill="both", expand=True)
        self.files.bind("<<ListboxSelect>>", lambda _: self._on_file_choice())
        self.files.bind("<Double-Button-1>", lambda _: self._press("Enter"))
        self.files.bind("<ButtonRelease-3>", self._on_right_click)
        return panel

    def show(self) -> None:
        if not self.is_shown:
            self.library.resume()
        super().show()
        self.view.canvas.focus_force()

    def hide(self) -> None:
        self.library.stop()
        super().hide()

    def on_drop(self, paths: list[str]) -> None:
        self.actions.add(paths)

    def poll(self) -> None:
        self.actions.go_on_saving()
        if not self.is_shown:
            return
        if self.library.poll():
            self.view.gallery.show(self.library.keys)
            self.refresh()
        else:
            self._refresh_foot()

    def refresh(self) -> None:
        words, session = self.host.words, self.host.workspace
        if self._language != session.language:
            self._language = session.language
            for widget, label in self._labels.items():
                widget["text"] = words(label)
            for field, (box, members) in self._choices.items():
                texts = [words(member.value) for member in members]
                box.configure(
                    values=texts, width=max(map(self.host.font.measure, texts)) // self.host.font.measure("0") + 1
                )
                box.current(members.index(getattr(self.library.query, field)))
            self.top.update_idletasks()
            self.top.minsize(max(self.host.pixels(780), self._filters.winfo_reqwidth()), self.host.pixels(400))
        self.pins_switch.state(["!disabled" if self._links.board.pins or self.library.match_pins else "disabled"])
        self.view.draw()
        self._refresh_details()
        self._refresh_foot()

    def _set_text(self, widget: ttk.Label | ttk.Button, phrase: Phrase | None) -> None:
        """Or hide it. Polling must not redraw what has not changed."""
        text = self.host.words(phrase) if phrase else ""
        if str(widget["text"]) != text or bool(widget.winfo_manager()) != bool(phrase):
            widget["text"] = text
            (widget.grid if phrase else widget.grid_remove)()

    def _refresh_foot(self) -> None:
        self._set_text(self.status, self.actions.message or self.library.summary)
        self._set_text(self.stop_button, self.actions.stop_label)
        self._set_text(self.problems_button, self.library.problem_count)
        notice = self.host.words(self.library.empty_notice)
        if self._notice != notice:
            self._notice = notice
            self.view.canvas.itemconfigure(self.view.notice, text=notice)

    def _refresh_details(self) -> None:
        words, source, count = self.host.words, self.actions.source, len(self.view.gallery.selected)
        source = source if count == 1 else None
        sources = self.actions.sources[:MOST_LISTED] if source else ()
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

    def before_command(self) -> None:
        self.actions.message = None

    def _press(self, key: str) -> None:
        if command := command_for(key, [*self.actions.menu(), *self.actions.folder_menu()]):
            self.run_command(command)

    def on_key(self, key: str, event: tk.Event[Any]) -> None:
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
        self.actions.message = None
        self.view.gallery.scroll_to(0)
        self.refresh()
        if then_focus:
            for box, _ in self._choices.values():
                box.selection_clear()
            self.view.canvas.focus_set()

    def _on_choice(self) -> None:
        self.actions.message = None
        self._refresh_details()

    def _on_file_choice(self) -> None:
        for index in range(self.files.size()):
            if self.files.selection_includes(index):
                self.actions.chosen_source = self.actions.sources[index]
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
        self.popup.show(self.actions.menu(), event.x_root, event.y_root)

    def _show_more(self) -> None:
        self.popup.show(self.actions.menu(), self._more_button.winfo_rootx(), self._more_button.winfo_rooty())

    def _show_folders(self) -> None:
        self.popup.show(
            self.actions.folder_menu(), self.folders_button.winfo_rootx(), self.folders_button.winfo_rooty()
        )

    def _show_problems(self) -> None:
        dialog = Dialog(self.host, self.top, (OK,), self.host.words(Phrase("Could not be read", "无法读取的文件")))
        dialog.text_box(self.library.problem_list(), 16, 76).pack()
        dialog.run()

    def _notice_absence(self) -> None:
        self._was_away = self._was_away or not str(self.top.tk.call("focus")).startswith(str(self.top))

    def _on_focus(self, _: tk.Event[tk.Misc]) -> None:
        if self._was_away:
            self._was_away = False
            self.library.rescan()
