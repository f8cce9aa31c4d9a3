"""PageUp and PageDown: the layout before or after the present one in its folder.

What a text holds is remembered by its time and size, so that neither a sheet nor a novel is read at every step.
"""

import os
from bisect import bisect_left, bisect_right
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from jqlcore.base.errors import Inaccessible, LayoutError, access_error
from jqlcore.base.file_names import EXTENSIONS, natural_key
from jqlcore.base.progress import Job, checkpoint
from jqlcore.formats.detection import load
from jqlcore.formats.findings import Kind, Reading
from jqlcore.system.folder_walk import is_cloud_placeholder, is_text_name

_SHEETS_KEPT = 3  # the present one, and one on either side
Stamp = tuple[int, int]


class Step(NamedTuple):
    path: str
    reading: Reading
    place: int  # of the layout in the reading
    number: int  # of the file in the folder, from 1
    total: int


def _order(name: str) -> tuple[bytes, str]:
    return natural_key(name), name


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_mtime_ns, status.st_size


class FolderSteps:
    """Jobs call it, and a cancelled one may still be running, so each change to it is a single assignment."""

    def __init__(self) -> None:
        self._listing: tuple[list[str], list[str]] = [], []  # as listed, and the readable names in order
        self._without_layouts: dict[str, Stamp] = {}
        self._sheets: list[tuple[str, Stamp, Reading]] = []
        self._looking: tuple[str, Job[None]] | None = None

    def _names_in(self, folder: str) -> list[str]:
        try:
            listed = os.listdir(folder)
        except OSError as error:
            raise access_error(error, folder) from error
        known, names = self._listing
        if listed != known:  # sorting thousands of names at every key press would be felt
            names = sorted((name for name in listed if name.lower().endswith(EXTENSIONS)), key=_order)
            self._listing = listed, names
        return names

    def load(self, path: str, *, in_folder: bool = False) -> Reading:
        """Reads the file afresh, and remembers it if it is a sheet."""
        stamp = None
        with suppress(OSError, ValueError):  # reading it will name the cause
            stamp = _stamp(os.stat(path))
        reading = load(path, in_folder=in_folder)[0]
        if stamp and reading.kind is Kind.TEXT and len(reading.found) > 1:
            others = [sheet for sheet in self._sheets if sheet[0] != path]
            self._sheets = [(path, stamp, reading), *others][:_SHEETS_KEPT]
        return reading

    def _reading_of(self, path: str) -> Reading | None:
        try:
            status = os.stat(path)
        except OSError:
            return None
        stamp, is_text = _stamp(status), is_text_name(path)
        if self._without_layouts.get(path) == stamp or (is_text and is_cloud_placeholder(status)):
            return None
        if known := next((sheet[2] for sheet in self._sheets if sheet[:2] == (path, stamp)), None):
            return known
        try:
            return self.load(path, in_folder=True)
        except LayoutError as error:
            if is_text and not isinstance(error, Inaccessible):
                self._without_layouts[path] = stamp
            return None

    def _step(self, folder: str, name: str, place: int | None, direction: int) -> Step | None:
        names, prefix = self._names_in(folder), os.path.join(folder, "")
        if direction > 0:
            numbers = range(bisect_left(names, _order(name), key=_order) if name else 0, len(names))
        else:
            numbers = range((bisect_right(names, _order(name), key=_order) if name else len(names)) - 1, -1, -1)
        for number in numbers:
            checkpoint()
            is_present = names[number] == name
            if not (is_present and place is None) and (reading := self._reading_of(prefix + names[number])):
                count = len(reading.found)
                wanted = (place or 0) + direction if is_present else 0 if direction > 0 else count - 1
                if 0 <= wanted < count:
                    return Step(prefix + names[number], reading, wanted, number + 1, len(names))
        return None

    def step(self, folder: str, name: str, place: int, direction: int) -> Step | None:
        """From a layout of the file `name`, or from an end of the folder if that is empty. Skips bad files."""
        if self._looking:
            self._looking[1].cancel()
        return self._step(folder, name, place, direction)

    def look_ahead(self, path: str) -> None:
        """Meanwhile, go through the texts that lie between this file and its neighbours."""
        if not self._looking or self._looking[0] != path:
            if self._looking:
                self._looking[1].cancel()
            self._looking = path, Job(partial(self._visit_neighbours, *os.path.split(path)))

    def _visit_neighbours(self, folder: str, name: str) -> None:
        with suppress(LayoutError):
            if any(map(is_text_name, self._names_in(folder))):
                for direction in (1, -1):
                    self._step(folder, name, None, direction)
