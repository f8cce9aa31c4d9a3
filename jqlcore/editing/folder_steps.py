"""PageUp and PageDown: the layout before or after the present one in its folder."""

import os
from bisect import bisect_left, bisect_right
from contextlib import suppress
from typing import NamedTuple

from jqlcore.base.errors import LayoutError, access_error
from jqlcore.base.file_names import EXTENSIONS, natural_key
from jqlcore.formats.detection import load
from jqlcore.formats.findings import Reading


class Step(NamedTuple):
    path: str
    data: bytes
    reading: Reading
    place: int  # of the layout in the reading
    number: int  # of the file in the folder, from 1
    total: int


def _order(name: str) -> tuple[bytes, str]:
    return natural_key(name), name


class Browser:
    def __init__(self) -> None:
        self._listed: set[str] = set()
        self._sorted: list[str] = []

    def _names_in(self, folder: str) -> list[str]:
        try:
            listed = set(os.listdir(folder))
        except OSError as error:
            raise access_error(error, folder) from error
        if listed != self._listed:  # sorting thousands of names at every key press would be felt
            self._listed = listed
            self._sorted = sorted((name for name in listed if name.lower().endswith(EXTENSIONS)), key=_order)
        return self._sorted

    def step(self, folder: str, name: str, place: int, direction: int) -> Step | None:
        """From a layout of the file `name`, or from an end of the folder if that is empty. Skips bad files."""
        names = self._names_in(folder)
        if direction > 0:
            numbers = range(bisect_left(names, _order(name), key=_order) if name else 0, len(names))
        else:
            numbers = range((bisect_right(names, _order(name), key=_order) if name else len(names)) - 1, -1, -1)
        for number in numbers:
            path = os.path.join(folder, names[number])
            with suppress(LayoutError):
                reading, data = load(path)
                count = len(reading.found)
                wanted = place + direction if names[number] == name else 0 if direction > 0 else count - 1
                if 0 <= wanted < count:
                    return Step(path, data, reading, wanted, number + 1, len(names))
        return None
