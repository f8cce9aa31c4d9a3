"""One layout in one file, as the library holds it. There may be 100,000 of them, so each byte counts."""

import os
import sys

from jqlcore.formats import jql
from jqlcore.formats.findings import Reading
from jqlcore.rules.game import Seat
from jqlcore.rules.layout import mirror_cells


class Source:
    """As it stands, a layout file. `prefix` is the path up to the name, shared by the files of a folder."""

    __slots__ = ("_mirrored", "key", "modified", "name", "prefix")
    size = jql.FILE_SIZE
    place = 0  # among the layouts of the file
    seat: Seat | None = None
    setup_digest = 0  # this and the next: of a seat's game
    digest: int | None = None  # None if the replay is cut off

    def __init__(self, prefix: str, name: str, modified: float, cells: bytes) -> None:
        self.prefix, self.name, self.modified = sys.intern(prefix), name, modified
        self.key = key_of(cells)
        self._mirrored = self.key is not cells

    @property
    def cells(self) -> bytes:
        return mirror_cells(self.key) if self._mirrored else self.key

    @property
    def path(self) -> str:
        return self.prefix + self.name


class _SourceInLargerFile(Source):
    __slots__ = ("digest", "place", "seat", "setup_digest", "size")


def key_of(cells: bytes) -> bytes:
    """The same for a layout and its mirror image."""
    return min(cells, mirror_cells(cells))


def sources_in(prefix: str, name: str, status: os.stat_result, reading: Reading) -> tuple[Source, ...]:
    game = reading.found[0].game
    digests = (game.setup_digest, game.digest if game.is_whole else None) if game else (0, None)
    sources = tuple(_SourceInLargerFile(prefix, name, status.st_mtime, found.layout.cells) for found in reading.found)
    for place, source in enumerate(sources):
        source.size, source.place, source.seat = status.st_size, place, reading.found[place].seat
        source.setup_digest, source.digest = digests
    return sources
