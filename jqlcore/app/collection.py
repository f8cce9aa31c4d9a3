"""The player's stars, tags and notes, in one versioned file beside the settings.

Marks belong to a layout and its mirror image, whatever file holds it. Every change is made to the file as it then
stands, under a lock, so running copies merge. A file that this release cannot read is never overwritten.
"""

import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from jqlcore.base.atomic_write import write_atomically
from jqlcore.base.errors import Inaccessible, LayoutError, TooLarge, access_error
from jqlcore.base.file_lock import locked
from jqlcore.base.file_names import natural_key, numbered_names
from jqlcore.base.phrase import Phrase
from jqlcore.rules.layout import Layout, layout_key

FORMAT_VERSION = 1
FILE_NAME = "jqledit-collection.json"
MOST_LAYOUTS, MOST_TAGS, LONGEST_TAG, LONGEST_NOTE = 10_000, 20, 20, 1000
_LARGEST_FILE = 64 * 2**20

_DAMAGED = Phrase(
    "the file of your favourites, tags and notes is damaged, and has been left as it is",
    "保存收藏、标签和备注的文件已损坏，程序没有改动它",
)
_FROM_LATER = Phrase(
    "your favourites, tags and notes were saved by a newer jqledit. Use that one to see or change them",
    "收藏、标签和备注是新版 jqledit 保存的，请用新版查看和修改",
)
_FULL = Phrase(
    "at most {most:,} layouts can have a star, tags or a note", "最多只能给 {most:,} 个布局加收藏、标签或备注"
)


class DamagedCollection(LayoutError):
    """The file is not what any release writes."""


class Marks(NamedTuple):
    star: bool = False
    tags: tuple[str, ...] = ()
    note: str = ""


NO_MARKS = Marks()


class Kept(NamedTuple):
    """A marked layout, with all that is needed to show it when its file is gone."""

    cells: bytes
    name: str
    marks: Marks = NO_MARKS
    since: int = 0  # seconds of Unix time


def _kept_from(fields: dict[str, Any]) -> Kept:
    line, name, star, tags, note, since = (fields[key] for key in ("layout", "name", "star", "tags", "note", "since"))
    if [type(value) for value in (line, name, star, tags, note, since)] != [str, str, bool, list, str, int]:
        raise TypeError("a field of the wrong type")
    if not all(type(tag) is str and tag for tag in tags) or not 0 <= since < 2**40:
        raise ValueError("a bad tag or time")
    return Kept(Layout.from_line(line).cells, name, Marks(star, tuple(dict.fromkeys(tags)), note), since)


def _decode(data: bytes) -> dict[bytes, Kept]:
    try:
        stored = json.loads(data)
        version = stored["version"]
        if type(version) is int and version == FORMAT_VERSION and type(stored["layouts"]) is list:
            return {layout_key(kept.cells): kept for kept in map(_kept_from, stored["layouts"])}
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DamagedCollection(_DAMAGED) from None
    raise LayoutError(_FROM_LATER) if type(version) is int and version > FORMAT_VERSION else DamagedCollection(_DAMAGED)


def _encode(layouts: Iterable[Kept]) -> bytes:
    """A layout a line, so that a person can mend the file."""
    entries = (
        {"layout": Layout(kept.cells).line, "name": kept.name, **kept.marks._asdict(), "since": kept.since}
        for kept in layouts
    )
    lines = ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, entries))
    return f'{{"version": {FORMAT_VERSION}, "layouts": [\n{lines}\n]}}\n'.encode("utf-8", "backslashreplace")


class Collection:
    def __init__(self, home: str) -> None:
        self.path = os.path.join(home, FILE_NAME)
        self.problem: LayoutError | None = None  # why the file could not be read when it was last tried
        self._layouts: Mapping[bytes, Kept] = {}
        self._stamp: object = "unread"

    @property
    def layouts(self) -> Mapping[bytes, Kept]:
        """By `layout_key`. A change makes a new mapping, so any thread may keep this one."""
        if self._stamp == "unread":
            self.refresh()
        return self._layouts

    def marks_of(self, cells: bytes) -> Marks:
        kept = self.layouts.get(layout_key(cells))
        return kept.marks if kept else NO_MARKS

    def tag_counts(self) -> dict[str, int]:
        """In the order of their names."""
        counts = Counter(tag for kept in self.layouts.values() for tag in kept.marks.tags)
        return {tag: counts[tag] for tag in sorted(counts, key=natural_key)}

    def _stamp_on_disk(self) -> object:
        try:
            status = os.stat(self.path)
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _read(self) -> dict[bytes, Kept]:
        try:
            with open(self.path, "rb") as file:
                return _decode(file.read(min(os.fstat(file.fileno()).st_size, _LARGEST_FILE)))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise access_error(error, self.path) from error
        except LayoutError as error:
            raise error.in_file(self.path) from None

    def refresh(self) -> None:
        """Take in what another copy has stored. It costs one `stat` when there is nothing new."""
        if (stamp := self._stamp_on_disk()) != self._stamp:
            try:
                self._layouts, self.problem = self._read(), None
            except LayoutError as error:
                self.problem = error
                stamp = "locked" if isinstance(error, Inaccessible) else stamp
            self._stamp = stamp

    def change(self, layouts: Iterable[Kept], edit: Callable[[Marks], Marks]) -> None:
        """Edit the stored marks of these layouts. If it raises LayoutError, neither the file nor this has changed."""
        try:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            with locked(self.path + ".lock"):
                stored, now = self._read(), int(time.time())
                most = max(MOST_LAYOUTS, len(stored))
                for given in layouts:
                    key = layout_key(given.cells)
                    kept = stored.get(key) or Kept(given.cells, given.name, NO_MARKS, now)
                    if (marks := edit(kept.marks)) == NO_MARKS:
                        stored.pop(key, None)
                    else:
                        stored[key] = kept._replace(marks=marks, name=given.name or kept.name)
                    if len(stored) > most:
                        raise TooLarge(_FULL.fill(most=MOST_LAYOUTS))
                write_atomically(self.path, _encode(stored.values()))
                self._layouts, self._stamp, self.problem = stored, self._stamp_on_disk(), None
        except OSError as error:
            raise access_error(error, self.path) from error

    def set_damaged_file_aside(self) -> None:
        """Keep it under another name, so that a new one can begin. One that has been mended meanwhile stays."""
        try:
            with locked(self.path + ".lock"):
                try:
                    self._read()
                except DamagedCollection:
                    names = numbered_names(os.path.splitext(self.path)[0] + "-damaged", ".json")
                    os.rename(self.path, next(name for name in names if not os.path.lexists(name)))
        except OSError as error:
            raise access_error(error, self.path) from error
