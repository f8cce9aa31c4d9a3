"""Opening and saving, with the questions that keep work from being lost."""

import os

from jqlcore.app.captions import DOT, Card, card_of
from jqlcore.app.prompts import CANCEL, OK, REPLACE, SAVE, SAVE_AS, FileType, Prompts, ask_where_to_save
from jqlcore.base.atomic_write import write_atomically
from jqlcore.base.bounded_read import file_bytes
from jqlcore.base.errors import Inaccessible, LayoutError, Missing
from jqlcore.base.file_names import EXTENSIONS, same_path, stem_of
from jqlcore.base.phrase import NEWLINE, NOTHING, Phrase, verbatim
from jqlcore.base.png import png_bytes
from jqlcore.drawing.board_image import board_image
from jqlcore.editing.document import Document
from jqlcore.editing.folder_steps import Browser
from jqlcore.editing.session import Session, Tone
from jqlcore.formats.detection import load
from jqlcore.formats.findings import Kind, Reading
from jqlcore.formats.jql import broken_rules, jql_bytes
from jqlcore.rules.layout import STARTING_LAYOUT

_JQL = FileType(Phrase("Layouts", "布局文件"), (".jql",))
_PNG = FileType(Phrase("PNG images", "PNG 图片"), (".png",))
_READABLE = FileType(Phrase("Layouts, replays and text", "布局、复盘和文本"), EXTENSIONS)
_ANY = FileType(Phrase("All files", "所有文件"), ())

DISCARD = Phrase("Don't Save", "不保存")
RESTORE = Phrase("Restore", "恢复")
THROW_AWAY = Phrase("Discard", "丢弃")
LATER = Phrase("Later", "以后再说")
_CANNOT_OPEN = Phrase("Cannot open “{name}”:\n{cause}\n\n{folder}", "无法打开“{name}”：\n{cause}\n\n{folder}")
_CANNOT_SAVE = Phrase(
    "Cannot save “{name}”:\n{cause}\n\nNothing was lost. You can save it somewhere else.",
    "无法保存“{name}”：\n{cause}\n\n布局和原文件都还在，可以另存到别处。",
)
_SAVED = Phrase("Saved {name}", "已保存 {name}")


def cannot_open(error: LayoutError) -> Phrase:
    folder, name = os.path.split(error.file)
    if os.path.isdir(error.file):
        hint = Phrase(
            "To see a whole folder, drop it on the library (Ctrl+L).",
            "要查看整个文件夹，请把它拖到布局库（Ctrl+L）里。",
        )
        return _CANNOT_OPEN.fill(name=name or error.file, cause=error.cause, folder=hint)
    return _CANNOT_OPEN.fill(name=name or error.file, cause=error.cause, folder=folder)


class Filing:
    def __init__(self, session: Session, prompts: Prompts) -> None:
        self._session = session
        self._prompts = prompts
        self._browser = Browser()

    def may_replace_board(self, *, browsing: bool = False) -> bool:
        session = self._session
        untouched = session.editor.layout == session.document.baseline
        # An untouched seat is still in its replay, so going on to the next layout loses nothing.
        if not session.is_changed or (browsing and untouched and session.document.origin):
            return True
        question = Phrase("Save the changes to “{name}”?", "“{name}”还没有保存，要保存吗？").fill(name=session.name)
        answer = self._prompts.ask(question, (SAVE, DISCARD, CANCEL))
        return self.save() if answer == SAVE else answer == DISCARD

    def new(self) -> None:
        if self.may_replace_board():
            self._session.document = Document(STARTING_LAYOUT)
            self._session.editor.start_over(STARTING_LAYOUT, frozenset())

    def choose(self, name: str, reading: Reading) -> int | None:
        """Which of a reading's layouts the player wants."""
        if len(reading.found) == 1 and not reading.problems:
            return 0
        cards = [card_of(found, index, self._session.settings.colour) for index, found in enumerate(reading.found)]
        return self._prompts.choose_card(name, cards, reading.problems)

    def _show(self, path: str, data: bytes, reading: Reading, place: int, position: Phrase = NOTHING) -> None:
        session, found = self._session, reading.found[place]
        session.document = Document.opened(path, data, reading, place)
        session.editor.start_over(found.layout)
        if found.notice:
            session.say(found.notice, Tone.ADVICE)
        elif reading.kind is Kind.REPLAY:
            card = card_of(found, place, session.settings.colour)
            seat = DOT.join(part for part in (position, card.title, card.detail) if part.en)
            keep = Phrase("{seat}. Ctrl+S saves it for the game.", "{seat}。按 Ctrl+S 保存后即可在游戏中使用。")
            session.say(keep.fill(seat=seat), yields=True)
        else:
            session.say(position if position.en else None, yields=True)

    def _load(self, path: str) -> tuple[Reading, bytes] | None:
        try:
            return load(path)
        except LayoutError as error:
            if isinstance(error, Missing) and path in self._session.settings.recent_files:
                self._session.settings.forget_file(path)
            self._prompts.ask(cannot_open(error), (OK,))
            return None

    def open(self, path: str, wanted: bytes | None = None, place: int = 0) -> bool:
        """Open a file. `wanted` and `place` name one of its layouts, as the library saw it."""
        path = os.path.abspath(path)
        if not (loaded := self._load(path)):
            return False
        reading, data = loaded
        known = place < len(reading.found) and reading.found[place].layout.cells == wanted
        chosen = place if known else self.choose(os.path.basename(path), reading)
        before = self._session.document
        if chosen is None or not self.may_replace_board(browsing=wanted is not None):
            return False
        if self._session.document is not before and same_path(self._session.document.path, path):
            return True  # the answer was to save, into this very file, so the board already shows it
        self._show(path, data, reading, chosen)
        self._session.settings.remember_file(path)
        return True

    def open_first(self, paths: list[str]) -> None:
        if paths and self.open(paths[0]) and len(paths) > 1:
            several = Phrase(
                "Opened the first of {count} files. Ctrl+L shows many at once.",
                "已打开 {count} 个文件中的第一个。按 Ctrl+L 可一次查看多个布局。",
            )
            self._session.say(several.fill(count=len(paths)))

    def ask_and_open(self) -> None:
        if path := self._prompts.choose_file_to_open(
            self._session.workspace.starting_folder(), (_READABLE, _JQL, _ANY)
        ):
            self.open(path)

    def browse(self, direction: int) -> None:
        document = self._session.document
        folder, name = (
            os.path.split(document.origin) if document.origin else (self._session.workspace.starting_folder(), "")
        )
        step = self._browser.step(folder, name, document.place, direction)
        if step is None:
            none = Phrase("There are no more layouts in {folder}", "{folder} 里没有更多布局了")
            self._session.say(none.fill(folder=os.path.basename(folder) or folder))
        elif self.may_replace_board(browsing=True):
            position = Phrase("File {number} of {total}", "第 {number} 个文件，共 {total} 个")
            self._show(*step[:4], position.fill(number=step.number, total=step.total))

    def _is_legal(self) -> bool:
        layout = self._session.editor.layout
        if not layout.is_legal:
            illegal = Phrase(
                "This layout cannot be saved yet. Move the marked pieces.", "现在还不能保存，请先移开打叉的棋子。"
            )
            self._prompts.ask(NEWLINE.join([illegal, broken_rules(layout)]), (OK,))
        return layout.is_legal

    def _changed_by_another_program(self) -> bool:
        document = self._session.document
        try:
            return file_bytes(document.path) != document.stored
        except LayoutError as error:  # if it is gone or locked, writing will make it anew or fail with the cause
            return not isinstance(error, Inaccessible)

    def save(self) -> bool:
        path = self._session.document.path
        if not path:
            return self.save_as()
        if not self._is_legal():
            return False
        if self._changed_by_another_program():
            question = Phrase(
                "Another program has changed “{name}” since you opened it.", "“{name}”在打开之后被其他程序修改过。"
            ).fill(name=os.path.basename(path))
            answer = self._prompts.ask(question, (SAVE_AS, REPLACE, CANCEL))
            if answer != REPLACE:
                return answer == SAVE_AS and self.save_as()
        return self._write_layout(path)

    def _ask_where(self, file_type: FileType, folder: str = "") -> str:
        workspace = self._session.workspace
        stem = self._session.document.stem or workspace.words(Phrase("layout", "布局"))
        return ask_where_to_save(self._prompts, folder or workspace.starting_folder(), stem, file_type)

    def save_as(self) -> bool:
        path = self._is_legal() and self._ask_where(_JQL, os.path.dirname(self._session.document.path))
        return self._write_layout(path) if path else False

    def _wants_another_place(self, error: LayoutError) -> bool:
        question = _CANNOT_SAVE.fill(name=os.path.basename(error.file), cause=error.cause)
        return self._prompts.ask(question, (SAVE_AS, CANCEL)) == SAVE_AS

    def _write_layout(self, path: str) -> bool:
        session = self._session
        layout, header = session.editor.layout, session.document.header
        data = jql_bytes(layout, header)
        try:
            write_atomically(path, data)
        except LayoutError as error:
            return self._wants_another_place(error) and self.save_as()
        session.document = Document(layout, path, data, header, stem_of(path), origin=path)
        session.settings.remember_file(path)
        session.say(_SAVED.fill(name=os.path.basename(path)))
        return True

    def save_image(self, scale: float) -> None:
        session = self._session
        while path := self._ask_where(_PNG):
            image = board_image(session.editor.layout, session.settings.colour, scale)
            try:
                write_atomically(path, png_bytes(image))
            except LayoutError as error:
                if self._wants_another_place(error):
                    continue
            else:
                session.say(_SAVED.fill(name=os.path.basename(path)))
            return

    def offer_recovery(self) -> None:
        session = self._session
        for orphan, work in session.recovery.orphans():
            question = Phrase("This layout was not saved last time. Restore it?", "这个布局上次没有保存，要恢复吗？")
            preview = Card(work.layout.cells, session.settings.colour, verbatim(work.document.name), NOTHING)
            answer = self._prompts.ask(question, (RESTORE, THROW_AWAY, LATER), preview)
            if answer == THROW_AWAY:
                orphan.discard()
            elif answer == RESTORE and self.may_replace_board():
                session.document = work.document
                session.editor.start_over(work.layout, work.pinned)
                session.say(Phrase("Restored. Ctrl+S saves it.", "已恢复。按 Ctrl+S 保存。"))
                if session.recovery.keep(work, durable=True):
                    orphan.discard()
                return  # one board holds one layout: the others are offered at the next start
