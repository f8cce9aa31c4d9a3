"""What the middle asks of a front end."""

import sys
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from jqlcore.app.captions import Card
from jqlcore.base.phrase import Phrase

OK = Phrase("OK", "确定")
CANCEL = Phrase("Cancel", "取消")
SAVE = Phrase("Save", "保存")
SAVE_AS = Phrase("Save As…", "另存为…")
REPLACE = Phrase("Replace", "覆盖")


class FileType(NamedTuple):
    name: Phrase
    extensions: tuple[str, ...]

    @property
    def patterns(self) -> tuple[str, ...]:
        upper = () if sys.platform == "win32" else tuple(map(str.upper, self.extensions))
        return (*self.extensions, *upper) or ("*",)


class Prompts(Protocol):
    """Dialogs over one window. Each returns None or "" when it is dismissed."""

    @property
    def window_handle(self) -> int: ...

    def ask(self, question: Phrase, answers: Sequence[Phrase], preview: Card | None = None) -> Phrase | None: ...

    def ask_text(self, question: Phrase, initial: str) -> str: ...

    def choose_card(self, title: str, cards: Sequence[Card], problems: Sequence[Phrase]) -> int | None: ...

    def choose_file_to_open(self, folder: str, types: Sequence[FileType]) -> str: ...

    def choose_file_to_save(self, folder: str, name: str, file_type: FileType) -> str: ...

    def choose_folder(self, title: Phrase, folder: str) -> str: ...

    def clipboard(self, media_type: str) -> str: ...


class Windows(Protocol):
    def show_library(self) -> None: ...

    def show_help(self) -> None: ...

    def close(self) -> None: ...
