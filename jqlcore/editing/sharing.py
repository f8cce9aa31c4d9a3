"""Copying the board to the clipboard, and pasting a layout from it."""

import os
from contextlib import suppress

from jqlcore.app.prompts import OK, Prompts
from jqlcore.base.atomic_write import write_under_free_name
from jqlcore.base.errors import LayoutError, NoLayout, access_error
from jqlcore.base.file_names import numbered_names, safe_stem
from jqlcore.base.phrase import Phrase
from jqlcore.drawing.board_image import board_image
from jqlcore.editing.open_and_save import Filing, cannot_open
from jqlcore.editing.session import Session, Tone
from jqlcore.formats.detection import load, read_pasted
from jqlcore.formats.findings import Kind
from jqlcore.formats.jql import jql_bytes
from jqlcore.formats.text.writer import grid_text
from jqlcore.rules.layout import Layout
from jqlcore.system import desktop

TEXT_COPIED = Phrase("Copied as text. Paste it with Ctrl+V.", "已复制为文字，按 Ctrl+V 即可粘贴。")
PATH_COPIED = Phrase(
    "Path copied. Paste it into the game's open dialog.", "已复制路径，在游戏的打开窗口里按 Ctrl+V 粘贴。"
)
FILE_COPIED = Phrase("Copied as a file. Paste it into a chat or a folder.", "已复制为文件，可粘贴到聊天窗口或文件夹。")
_COPIES_FOLDER = "jqledit-copies"


def file_for_the_game(home: str, layout: Layout, path: str, stem: str) -> str:
    """`path` if it is a .jql that holds this layout as the game wants it; else a copy that stays after exit."""
    data = jql_bytes(layout)
    if path.lower().endswith(".jql"):
        with suppress(LayoutError):
            reading = load(path)[0]
            if reading.kind is Kind.JQL and reading.found[0].header and reading.found[0].layout == layout:
                return path
    folder = os.path.join(home, _COPIES_FOLDER)
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise access_error(error, folder) from error
    return write_under_free_name(folder, numbered_names(safe_stem(stem), ".jql"), data, reuse=True)


class Sharing:
    def __init__(self, session: Session, filing: Filing, prompts: Prompts) -> None:
        self._session = session
        self._filing = filing
        self._prompts = prompts

    def copy_image(self, scale: float) -> None:
        session = self._session
        image = board_image(session.editor.layout, session.settings.colour, scale)
        desktop.copy_image(self._prompts.window_handle, image)
        session.say(Phrase("Image copied. Paste it into a chat with Ctrl+V.", "图片已复制，在聊天窗口按 Ctrl+V 粘贴。"))

    def copy_text(self) -> None:
        desktop.copy_text(self._prompts.window_handle, grid_text(self._session.editor.layout))
        self._session.say(TEXT_COPIED)

    def _file(self) -> str:
        session = self._session
        return file_for_the_game(session.home, session.editor.layout, session.document.path, session.document.stem)

    def copy_path(self) -> None:
        path = self._file()
        desktop.copy_text(self._prompts.window_handle, path)
        of_a_copy = Phrase(
            "Copied the path of a copy of this board. Paste it into the game's open dialog.",
            "已为当前棋盘存了一份副本并复制其路径，在游戏的打开窗口里按 Ctrl+V 粘贴。",
        )
        self._session.say(PATH_COPIED if path == self._session.document.path else of_a_copy)

    def copy_file(self) -> None:
        desktop.copy_files(self._prompts.window_handle, [self._file()])
        self._session.say(FILE_COPIED)

    def paste(self) -> None:
        session = self._session
        copied = desktop.paste(self._prompts.window_handle, self._prompts.clipboard)
        try:
            reading = read_pasted(copied) if isinstance(copied, str) else load(copied[0])[0]
        except LayoutError as error:
            self._refuse(error)
            return
        name = session.words(Phrase("Clipboard", "剪贴板")) if isinstance(copied, str) else os.path.basename(copied[0])
        chosen = self._filing.choose(name, reading)
        if chosen is not None:
            found = reading.found[chosen]
            session.editor.replace(found.layout)
            if found.notice and reading.kind is Kind.TEXT:
                session.say(found.notice, Tone.ADVICE)
            else:
                session.say(Phrase("Pasted. Ctrl+Z takes it back.", "已粘贴。按 Ctrl+Z 可撤销。"), yields=True)

    def _refuse(self, error: LayoutError) -> None:
        if error.file:
            self._prompts.ask(cannot_open(error), (OK,))
        elif isinstance(error, NoLayout):
            nothing = Phrase(
                "No layout on the clipboard. Copy a typed layout or a file first.",
                "剪贴板里没有布局。请先复制布局文字或布局文件。",
            )
            self._session.say(nothing, Tone.FAULT)
        else:
            wrong = Phrase("Cannot paste this layout:\n{cause}", "无法粘贴这个布局：\n{cause}")
            self._prompts.ask(wrong.fill(cause=error.cause), (OK,))
