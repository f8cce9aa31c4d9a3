"""What the player can do in the library."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from jqlcore.app.captions import suggested_stem
from jqlcore.app.commands import SEPARATOR, Command
from jqlcore.app.copying import (
    COPY_FILE,
    COPY_FILE_KEY,
    COPY_TEXT,
    COPY_TEXT_KEY,
    USE_IN_THE_GAME,
    USE_IN_THE_GAME_KEY,
    Copying,
)
from jqlcore.app.gallery import Gallery
from jqlcore.app.links import Links
from jqlcore.app.named_layout import NamedLayout
from jqlcore.app.prompts import CANCEL, OK, OPEN_ON_THE_BOARD, Prompts
from jqlcore.app.workspace import Workspace
from jqlcore.base.atomic_write import write_under_free_name
from jqlcore.base.errors import LayoutError, access_error
from jqlcore.base.file_names import is_safe_stem, numbered_names, same_path, stem_of
from jqlcore.base.phrase import NEWLINE, Phrase
from jqlcore.formats.detection import load
from jqlcore.formats.jql import FILE_SIZE
from jqlcore.library.library import Library
from jqlcore.library.occurrence import Source
from jqlcore.rules.layout import Layout
from jqlcore.system import desktop

DELETE = Phrase("Delete", "删除")
DELETE_FOR_GOOD = Phrase("Delete for Good", "永久删除")
_SLICE = 0.03  # seconds of saving between two turns of the window


def _stem(source: Source) -> str:
    return suggested_stem(source.path, source.seat, source.place or None)


def _named(source: Source) -> NamedLayout:
    header = None
    if source.size == FILE_SIZE:
        with suppress(LayoutError):
            header = load(source.path)[0].found[0].header
    return NamedLayout(Layout(source.cells), _stem(source), source.path, source.place, header)


class LibraryCommands:
    def __init__(
        self,
        workspace: Workspace,
        library: Library,
        gallery: Gallery,
        prompts: Prompts,
        links: Links,
    ) -> None:
        self._workspace = workspace
        self._library = library
        self._gallery = gallery
        self._prompts = prompts
        self._links = links
        self._copying = Copying(workspace, prompts)
        self.chosen_source: Source | None = None  # among those of the layout under the cursor
        self.message: Phrase | None = None
        self._saving: Iterator[None] | None = None

    @property
    def sources(self) -> Sequence[Source]:
        cursor = self._gallery.cursor
        return () if cursor is None else self._library.catalogue.sources(self._library.rows[cursor])

    @property
    def source(self) -> Source | None:
        """The file that commands act on."""
        cursor = self._gallery.cursor
        if cursor is None:
            return None
        return self.chosen_source if self.chosen_source in self.sources else self._library.rows[cursor]

    def menu(self) -> list[Command]:
        source, count = self.source, len(self._gallery.selected)

        def on_one(label: Phrase, action: Callable[[Source], None], *keys: str) -> Command:
            return Command(label, partial(action, source) if source else None, keys, source is not None and count == 1)

        return [
            on_one(OPEN_ON_THE_BOARD, lambda source: self._links.board.take(_named(source)), "Enter"),
            SEPARATOR,
            on_one(USE_IN_THE_GAME, self._copy_path, USE_IN_THE_GAME_KEY),
            on_one(COPY_FILE, self._copy_file, "Ctrl+C", COPY_FILE_KEY),
            on_one(COPY_TEXT, self._copy_text, COPY_TEXT_KEY),
            Command(Phrase("Save into a Folder…", "保存到文件夹…"), self._save_selection, ("Ctrl+S",), count > 0),
            Command(Phrase("Select All", "全选"), self._gallery.choose_all, ("Ctrl+A",)),
            SEPARATOR,
            on_one(Phrase("Show in Explorer", "在文件夹中显示"), self._reveal, "Ctrl+E"),
            on_one(Phrase("Rename File…", "重命名文件…"), self._rename, "F2"),
            on_one(Phrase("Delete File…", "删除文件…"), self._delete, "Delete"),
        ]

    def folder_menu(self) -> list[Command]:
        settings = self._workspace.settings
        remove, game = Phrase("Stop Showing {path}", "不再显示 {path}"), Phrase("QQ: {path}", "QQ 游戏：{path}")
        listed = [Command(game.fill(path=path), enabled=False) for path in self._workspace.game.folders]
        listed += [
            Command(remove.fill(path=path), partial(settings.remove_library_folder, path))
            for path in settings.library_folders
        ]
        return [
            Command(Phrase("Add Folder…", "添加文件夹…"), self.ask_for_folder, ("Ctrl+O",)),
            Command(Phrase("Read Again", "重新读取"), self._library.resume, ("F5",)),
            *[SEPARATOR] * bool(listed),
            *listed,
        ]

    def ask_for_folder(self) -> None:
        if folder := self._prompts.choose_folder(
            Phrase("Add a folder", "添加文件夹"), self._workspace.starting_folder()
        ):
            self.add([folder])

    def add(self, paths: list[str]) -> None:
        """Add folders; a file stands for its folder."""
        absolute = map(os.path.abspath, paths)
        for folder in dict.fromkeys(path if os.path.isdir(path) else os.path.dirname(path) for path in absolute):
            self._workspace.settings.add_library_folder(folder)
        self._library.resume()

    def _copy_path(self, source: Source) -> None:
        self.message = self._copying.path(_named(source))

    def _copy_file(self, source: Source) -> None:
        self.message = self._copying.files([_named(source)])

    def _copy_text(self, source: Source) -> None:
        self.message = self._copying.text([_named(source)])

    def _reveal(self, source: Source) -> None:
        if not desktop.reveal(source.path):
            raise LayoutError(Phrase("the file manager could not show it", "无法在文件夹中显示"), source.path)

    def _ask_new_path(self, old: str) -> str:
        extension, stem = os.path.splitext(old)[1], stem_of(old)
        question = Phrase("New name for “{name}”:", "把“{name}”改名为：").fill(name=os.path.basename(old))
        while True:
            stem = self._prompts.ask_text(question, stem).strip()
            stem = stem[: -len(extension)] if stem.lower().endswith(extension.lower()) else stem
            if not stem or stem == stem_of(old):
                return ""
            new = os.path.join(os.path.dirname(old), stem + extension)
            if not is_safe_stem(stem):
                question = Phrase(
                    'Windows does not allow this name. Try one without < > : " / \\ | ? *',
                    'Windows 不允许这个名字。请换一个，不要含 < > : " / \\ | ? *',
                )
            elif os.path.lexists(new) and not same_path(old, new):
                question = Phrase("That name is taken. Try another:", "已有同名文件，请换一个名字：")
            else:
                return new

    def _rename(self, source: Source) -> None:
        old = source.path
        if not (new := self._ask_new_path(old)):
            return
        try:
            os.rename(old, new)
        except OSError as error:
            raise access_error(error, old) from error
        self._links.board.follow_file(old, new)
        self._library.scanner.forget(old)
        self._library.scanner.refresh_file(new)

    def _delete(self, source: Source) -> None:
        path, name = source.path, os.path.basename(source.path)
        count = self._library.scanner.layout_count(path)
        warning = [Phrase("It holds {count} layouts.", "这个文件里有 {count} 个布局。").fill(count=count)] * (count > 1)
        if desktop.has_recycle_bin(path):
            question = Phrase("Move “{name}” to the Recycle Bin?", "把“{name}”放入回收站吗？").fill(name=name)
            if self._prompts.ask(NEWLINE.join([question, *warning]), (DELETE, CANCEL)) != DELETE:
                return
            if not desktop.recycle(self._prompts.window_handle, path):
                return
        if os.path.lexists(path):
            question = Phrase(
                "“{name}” cannot go to the Recycle Bin. Delete it for good?", "“{name}”无法放入回收站。要永久删除吗？"
            ).fill(name=name)
            if self._prompts.ask(NEWLINE.join([question, *warning]), (CANCEL, DELETE_FOR_GOOD)) != DELETE_FOR_GOOD:
                return
            try:
                os.remove(path)
            except OSError as error:
                raise access_error(error, path) from error
        self._links.board.follow_file(path, "")
        self._library.scanner.forget(path)
        self.message = Phrase("Deleted {name}", "已删除 {name}").fill(name=name)

    def _save_selection(self) -> None:
        selected, chosen = self._gallery.selected, self.source
        sources = (
            [chosen] if chosen and len(selected) == 1 else [row for row in self._library.rows if row.key in selected]
        )
        title = Phrase("Save the chosen layouts into", "把选中的布局保存到")
        if not self.is_saving and (folder := self._prompts.choose_folder(title, self._workspace.starting_folder())):
            self._saving = self._save(sources, os.path.abspath(folder))

    def _save(self, sources: list[Source], folder: str) -> Iterator[None]:
        names: dict[str, Iterator[str]] = {}  # so that the thousandth 5.jql does not try 999 names first
        saved, failures = 0, []
        progress = Phrase(
            "Saved {saved:,} of {total:,} into {folder}", "已保存 {saved:,} 个（共 {total:,} 个）到 {folder}"
        )
        for source in sources:
            stem = _stem(source)
            try:
                write_under_free_name(
                    folder, names.setdefault(stem, numbered_names(stem, ".jql")), _named(source).game_bytes
                )
                saved += 1
            except LayoutError as error:
                failures.append(LayoutError(error.cause, error.file or source.path).phrase)
                if error.file:  # the folder is at fault, so the rest would fail too
                    break
            self.message = progress.fill(saved=saved, total=len(sources), folder=folder)
            yield
        self._library.rescan()
        if failures:
            outcome = progress.fill(saved=saved, total=len(sources), folder=folder)
            self._prompts.ask(NEWLINE.join([outcome, *failures[:5]]), (OK,))

    @property
    def is_saving(self) -> bool:
        return self._saving is not None

    def go_on_saving(self) -> None:
        saving, self._saving = self._saving, None  # the last step may open a dialog, under which this is called again
        until = time.monotonic() + _SLICE
        for _ in saving or ():
            if time.monotonic() > until:
                self._saving = saving
                return

    @property
    def stop_label(self) -> Phrase | None:
        if self.is_saving or self._library.shows_progress:
            return Phrase("Stop", "停止")
        return Phrase("Continue", "继续") if self._library.stopped else None

    def stop_or_resume(self) -> None:
        if self.is_saving:
            self._saving = None
        elif self._library.stopped:
            self._library.resume()
        else:
            self._library.stop()
