"""Keeps unsaved work on disk, to offer it back after a kill or a shutdown.

Each running copy has its own file, and holds a lock beside it. A file whose lock is free is an orphan.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from jqlcore.base.atomic_write import write_atomically
from jqlcore.base.errors import LayoutError
from jqlcore.editing.document import Document
from jqlcore.formats.jql import HEADER_SIZE
from jqlcore.rules.board import PIECE_CELLS
from jqlcore.rules.layout import Layout

FORMAT_VERSION = 1
_PREFIX, _SUFFIX = "jqledit-recovery-", ".json"


class Work(NamedTuple):
    layout: Layout
    pinned: frozenset[int]
    document: Document


def _encode(work: Work) -> bytes:
    document = work.document
    fields = {
        "version": FORMAT_VERSION,
        "layout": work.layout.line,
        "pinned": sorted(work.pinned),
        "baseline": document.baseline.line,
        "path": document.path,
        "stored": document.stored.hex(),
        "header": (document.header or b"").hex(),
        "stem": document.stem,
        "borrowed": document.borrowed,
    }
    return json.dumps(fields, ensure_ascii=False).encode("utf-8", "backslashreplace")


def _decode(data: bytes) -> Work:
    fields = json.loads(data)
    header = bytes.fromhex(fields["header"])
    if fields["version"] != FORMAT_VERSION or len(header) not in (0, HEADER_SIZE):
        raise ValueError("not a recovery file of this release")
    path = str(fields["path"])
    document = Document(
        Layout.from_line(fields["baseline"]),
        path,
        bytes.fromhex(fields["stored"]),
        header or None,
        str(fields["stem"]),
        origin=path,
        borrowed=bool(fields["borrowed"]),
    )
    return Work(Layout.from_line(fields["layout"]), frozenset(fields["pinned"]) & frozenset(PIECE_CELLS), document)


def _try_lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


class RecoveryFile:
    def __init__(self, home: str, name: str = "") -> None:
        self._home = home
        self._path = os.path.join(home, name or f"{_PREFIX}{os.urandom(6).hex()}{_SUFFIX}")
        self._lock: BinaryIO | None = None
        self._kept: Work | None = None

    def _claim(self) -> None:
        if self._lock is None:
            os.makedirs(self._home, exist_ok=True)
            lock = open(self._path + ".lock", "ab")  # noqa: SIM115 - held until release
            try:
                _try_lock(lock)
            except OSError:
                lock.close()
                raise
            self._lock = lock

    def keep(self, work: Work, *, durable: bool = False) -> bool:
        """Whether the work is now on disk."""
        if durable or work != self._kept:
            try:
                self._claim()
                write_atomically(self._path, _encode(work), durable=durable)
            except (OSError, LayoutError):
                return False
            self._kept = work
        return True

    def release(self) -> None:
        """Let go, leaving the work for the next start."""
        if self._lock is not None:
            self._lock.close()
            self._lock = self._kept = None
            with suppress(OSError):
                os.remove(self._path + ".lock")

    def discard(self) -> None:
        if self._lock is not None:
            with suppress(OSError):
                os.remove(self._path)
            self.release()

    def orphans(self) -> Iterator[tuple["RecoveryFile", Work]]:
        """Work that no running copy owns, the latest first. Each is locked while it is being offered."""
        try:
            with os.scandir(self._home) as entries:
                found = [entry for entry in entries if entry.name.startswith(_PREFIX) and entry.name.endswith(_SUFFIX)]
                found.sort(key=lambda entry: -entry.stat().st_mtime)
        except OSError:
            return
        for entry in found:
            orphan = RecoveryFile(self._home, entry.name)
            try:
                orphan._claim()
                with open(entry.path, "rb") as file:
                    work = _decode(file.read(2**16))
            except (OSError, ValueError, KeyError, TypeError, RecursionError):
                orphan.release()  # in use, damaged or from a later release: leave it be
                continue
            try:
                yield orphan, work
            finally:
                orphan.release()
