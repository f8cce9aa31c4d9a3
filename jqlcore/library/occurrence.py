"""One layout in one file, as the library holds it. There may be 100,000 of them, so each byte counts."""

import os
import sys
from typing import NamedTuple

from jqlcore.formats import jgs, jql
from jqlcore.formats.findings import Kind, Reading
from jqlcore.rules.game import Result
from jqlcore.rules.layout import mirror_cells


class Seat(NamedTuple):
    nickname: str
    colour: int
    own: bool
    result: Result
    table: int  # a hash of the game's layouts and length
    moves: int | None  # a hash of its records; None if the replay is cut off


class Source:
    """As it stands, a layout file. `prefix` is the path up to the name, shared by the files of a folder."""

    __slots__ = ("_mirrored", "key", "modified", "name", "prefix")
    size = jql.FILE_SIZE
    place = 0  # among the layouts of the file
    seat: Seat | None = None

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
    __slots__ = ("place", "seat", "size")


def key_of(cells: bytes) -> bytes:
    """The same for a layout and its mirror image."""
    return min(cells, mirror_cells(cells))


def sources_in(prefix: str, name: str, status: os.stat_result, reading: Reading, data: bytes) -> tuple[Source, ...]:
    seats: list[Seat | None] = [None] * len(reading.found)
    if reading.kind is Kind.REPLAY:
        records, whole = jgs.records_of(data)
        table = hash((jgs.record_count(data), *(found.layout for found in reading.found)))
        moves = hash(records) if whole else None
        seats = [Seat(f.nickname, f.colour or 0, f.own, f.result, table, moves) for f in reading.found]
    sources = tuple(_SourceInLargerFile(prefix, name, status.st_mtime, found.layout.cells) for found in reading.found)
    for place, source in enumerate(sources):
        source.size, source.place, source.seat = status.st_size, place, seats[place]
    return sources
