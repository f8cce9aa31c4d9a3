"""Copying the board to the clipboard, and pasting a layout from it."""

import os

from jqlcore.app.copying import Copying
from jqlcore.app.prompts import OK, Prompts
from jqlcore.base.errors import LayoutError, NoLayout
from jqlcore.base.phrase import Phrase
from jqlcore.drawing.board_image import board_image
from jqlcore.editing.open_and_save import Filing, cannot_open
from jqlcore.editing.session import Session, Tone
from jqlcore.formats.detection import load, read_pasted
from jqlcore.formats.findings import Kind
from jqlcore.system import desktop


class Sharing:
    def __init__(self, session: Session, filing: Filing, prompts: Prompts) -> None:
        self._session = session
        self._filing = filing
        self._prompts = prompts
        self._copying = Copying(session.workspace, prompts)

    def copy_image(self, scale: float) -> None:
        session = self._session
        session.say(self._copying.image(board_image(session.editor.layout, session.settings.colour, scale)))

    def copy_text(self) -> None:
        self._session.say(self._copying.text([self._session.shown]))

    def copy_path(self) -> None:
        self._session.say(self._copying.path(self._session.shown))

    def copy_file(self) -> None:
        self._session.say(self._copying.files([self._session.shown]))

    def paste(self) -> None:
        session = self._session
        copied = desktop.paste(self._prompts.window_handle, self._prompts.clipboard)
        try:
            reading = read_pasted(copied) if isinstance(copied, str) else load(copied[0])[0]
        except LayoutError as error:
            self._refuse(error)
            return
        name = (
            session.workspace.words(Phrase("Clipboard", "剪贴板"))
            if isinstance(copied, str)
            else os.path.basename(copied[0])
        )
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
