"""Where the layout on the board came from, and where Save puts it."""

import os
from typing import NamedTuple

from jqlcore.app.captions import suggested_stem
from jqlcore.base.file_names import stem_of
from jqlcore.formats.findings import Kind, Reading
from jqlcore.rules.layout import Layout


class Document(NamedTuple):
    baseline: Layout  # as it was opened or last saved
    path: str = ""  # the layout file that Save writes, if there is one yet
    stored: bytes = b""  # what that file held when last read or written
    header: bytes | None = None
    stem: str = ""  # the name to offer in Save As
    origin: str = ""  # the file it came from, which may be a replay or a text
    place: int = 0  # among the layouts of that file
    borrowed: bool = False  # taken from a replay or a text, and so not yet of use in the game

    @classmethod
    def opened(cls, path: str, data: bytes, reading: Reading, index: int) -> "Document":
        found = reading.found[index]
        if reading.kind is Kind.JQL:
            return cls(found.layout, path, data, found.header, stem_of(path), origin=path)
        stem = suggested_stem(path, found.seat, index if len(reading.found) > 1 else None)
        return cls(found.layout, stem=stem, origin=path, place=index, borrowed=True)

    @property
    def name(self) -> str:
        return os.path.basename(self.path) or self.stem
