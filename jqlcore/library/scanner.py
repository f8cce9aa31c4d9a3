"""Reads every layout under some folders, in a thread. Nothing is stored: a rescan reads only what changed."""

import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from jqlcore.base.bounded_read import OPEN_FLAGS
from jqlcore.base.errors import Inaccessible, LayoutError, NoLayout, cause_of
from jqlcore.base.phrase import NEWLINE, Phrase
from jqlcore.base.signatures import JQL_SIGNATURE
from jqlcore.formats import jql
from jqlcore.formats.detection import load
from jqlcore.library.occurrence import Source, sources_in
from jqlcore.rules.layout import is_full_army
from jqlcore.system.folder_walk import is_text_name, walk


def _plain_cells(path: str) -> bytes | None:
    """The cells of a good layout file. Nearly every file is one, so this skips the general reader."""
    descriptor = os.open(path, OPEN_FLAGS)
    try:
        data = os.read(descriptor, jql.FILE_SIZE + 1)
    finally:
        os.close(descriptor)
    cells = data[jql.HEADER_SIZE :]
    return cells if data.startswith(JQL_SIGNATURE) and is_full_army(cells) else None


def _split(path: str) -> tuple[str, str]:
    name = os.path.basename(path)
    return path[: len(path) - len(name)], name


def _each(held: Source | tuple[Source, ...]) -> tuple[Source, ...]:
    return (held,) if isinstance(held, Source) else held


class Scanner:
    def __init__(self) -> None:
        self.problems: dict[str, Phrase] = {}
        self.version = 0  # grows whenever the sources change
        self.files_seen = 0
        self.started = 0.0
        self._held: dict[str, dict[str, Source | tuple[Source, ...]]] = {}  # by prefix, then by name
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

    def sources(self) -> list[Source]:
        # Each list() is one step for the interpreter, so the scan cannot change a dict in the middle of it.
        return [each for folder in list(self._held.values()) for held in list(folder.values()) for each in _each(held)]

    def layout_count(self, path: str) -> int:
        prefix, name = _split(path)
        return len(_each(self._held.get(prefix, {}).get(name, ())))

    def forget(self, path: str) -> None:
        self.problems.pop(path, None)
        self._without_layouts.pop(path, None)
        prefix, name = _split(path)
        if self._held.get(prefix, {}).pop(name, None):
            self.version += 1

    def refresh_file(self, path: str) -> None:
        """Read one file now, without waiting for a scan."""
        with suppress(OSError):
            self._read(*_split(path), os.stat(path))

    def _scan(self, folders: Sequence[str], cancelled: threading.Event) -> None:
        unseen = {prefix: set(folder) for prefix, folder in list(self._held.items())}
        for prefix, name in map(_split, [*self.problems.copy(), *self._without_layouts.copy()]):
            unseen.setdefault(prefix, set()).add(name)

        def note(path: str, error: OSError) -> None:
            self.forget(path)
            self.problems[path] = cause_of(error)
            prefix, name = _split(path)
            unseen.get(prefix, set()).discard(name)

        for entry in walk(folders, note):
            if cancelled.is_set():
                return
            if entry is not None:
                self.files_seen += 1
                name = entry.name
                prefix = entry.path[: -len(name)]
                if prefix in unseen:
                    unseen[prefix].discard(name)
                try:
                    self._read(prefix, name, entry.stat())
                except OSError as error:
                    note(entry.path, error)
        if not cancelled.is_set():
            for prefix, names in unseen.items():
                for name in names:
                    self.forget(prefix + name)

    def _read(self, prefix: str, name: str, status: os.stat_result) -> None:
        path, modified, size = prefix + name, status.st_mtime, status.st_size
        folder = self._held.setdefault(prefix, {})
        if held := folder.get(name):
            known = _each(held)[0]
            if known.modified == modified and known.size == size:
                return
            self.forget(path)
        elif path in self.problems or path in self._without_layouts:
            if self._without_layouts.get(path) == (modified, size):
                return
            self.forget(path)
        if size == jql.FILE_SIZE and (cells := _plain_cells(path)):
            folder[name] = Source(prefix, name, modified, cells)
            self.version += 1
            return
        try:
            reading = load(path)[0]
        except LayoutError as error:
            if not isinstance(error, Inaccessible):  # a locked or denied file is tried again next time
                self._without_layouts[path] = modified, size
            if not (isinstance(error, NoLayout) and is_text_name(path)):
                self.problems[path] = error.cause
            return
        if reading.problems:
            self.problems[path] = NEWLINE.join(reading.problems[:5])
        folder[name] = sources_in(prefix, name, status, reading)
        self.version += 1
