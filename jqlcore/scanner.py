"""Reads every layout under some folders, in a thread. Nothing is stored: a rescan reads only what changed."""

import os
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from . import jql, replay
from .errors import LayoutError, NoLayoutInText, cause_of
from .layout import is_full_army, mirror_cells
from .phrase import NEWLINE, Phrase
from .reading import Kind, Reading, Result
from .sources import OPEN_FLAGS, load
from .walk import is_text_name, walk


class Seat(NamedTuple):
    nickname: str
    colour: int
    own: bool
    result: Result
    table: int  # a hash of the game's layouts and length
    moves: int | None  # a hash of its records; None if the replay is cut off


class Source(NamedTuple):
    """One layout in one file."""

    path: str
    modified: float
    size: int
    cells: bytes
    key: bytes  # the same for a layout and its mirror image
    place: int = 0
    seat: Seat | None = None


def key_of(cells: bytes) -> bytes:
    return min(cells, mirror_cells(cells))


def _sources(path: str, status: os.stat_result, reading: Reading, data: bytes) -> tuple[Source, ...]:
    seats: list[Seat | None] = [None] * len(reading.found)
    if reading.kind is Kind.REPLAY:
        records, whole = replay.records_of(data)
        table = hash((replay.record_count(data), *(found.layout for found in reading.found)))
        moves = hash(records) if whole else None
        seats = [Seat(f.nickname, f.colour or 0, f.own, f.result, table, moves) for f in reading.found]
    return tuple(
        Source(path, status.st_mtime, status.st_size, found.layout.cells, key_of(found.layout.cells), place, seat)
        for place, (found, seat) in enumerate(zip(reading.found, seats, strict=True))
    )


def _plain_cells(path: str) -> bytes | None:
    """The cells of a good layout file. Nearly every file is one, so this skips the general reader."""
    descriptor = os.open(path, OPEN_FLAGS)
    try:
        data = os.read(descriptor, jql.FILE_SIZE + 1)
    finally:
        os.close(descriptor)
    cells = data[jql.HEADER_SIZE :]
    return cells if data.startswith(jql.SIGNATURE) and is_full_army(cells) else None


class Scanner:
    def __init__(self) -> None:
        self.files: dict[str, tuple[Source, ...]] = {}
        self.problems: dict[str, Phrase] = {}
        self.version = 0  # grows whenever `files` changes
        self.files_seen = 0
        self.started = 0.0
        self._without_layouts: dict[str, tuple[float, int]] = {}  # read in vain at this time and size
        self._cancelled = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive() and not self._cancelled.is_set()

    def start(self, folders: Sequence[str]) -> None:
        self.cancel()  # without waiting: the old thread may be stuck on a drive that has gone
        self._cancelled = threading.Event()
        self.files_seen, self.started = 0, time.monotonic()
        self._thread = threading.Thread(target=self._scan, args=(folders, self._cancelled), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def forget(self, path: str) -> None:
        self.problems.pop(path, None)
        self._without_layouts.pop(path, None)
        if self.files.pop(path, None):
            self.version += 1

    def rename(self, old: str, new: str) -> None:
        self.files[new] = tuple(source._replace(path=new) for source in self.files.get(old, ()))
        self.forget(old)

    def _scan(self, folders: Sequence[str], cancelled: threading.Event) -> None:
        gone = {*self.files.copy(), *self.problems.copy(), *self._without_layouts.copy()}

        def note(path: str, error: OSError) -> None:
            self.forget(path)
            self.problems[path] = cause_of(error)
            gone.discard(path)

        for entry in walk(folders, note):
            if cancelled.is_set():
                return
            if entry is not None:
                self.files_seen += 1
                path = entry.path
                gone.discard(path)
                try:
                    self._read(path, entry.stat())
                except OSError as error:
                    note(path, error)
        if not cancelled.is_set():
            for path in gone:
                self.forget(path)

    def _read(self, path: str, status: os.stat_result) -> None:
        modified, size = status.st_mtime, status.st_size
        if known := self.files.get(path):
            if known[0].modified == modified and known[0].size == size:
                return
            self.forget(path)
        elif path in self.problems or path in self._without_layouts:
            if self._without_layouts.get(path) == (modified, size):
                return
            self.forget(path)
        if size == jql.FILE_SIZE and (cells := _plain_cells(path)):
            self.files[path] = (Source(path, modified, size, cells, key_of(cells)),)
            self.version += 1
            return
        try:
            reading, data = load(path)
        except LayoutError as error:
            if not isinstance(error.__cause__, OSError):  # a locked or denied file is tried again next time
                self._without_layouts[path] = modified, size
            if not (isinstance(error, NoLayoutInText) and is_text_name(path)):
                self.problems[path] = error.cause
            return
        if reading.problems:
            self.problems[path] = NEWLINE.join(reading.problems[:5])
        self.files[path] = _sources(path, status, reading, data)
        self.version += 1
