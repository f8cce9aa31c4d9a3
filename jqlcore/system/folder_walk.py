"""Lists the layout, replay and text files under some folders, once each, whatever the links."""

import os
from collections.abc import Callable, Iterable, Iterator

from jqlcore.base.file_names import EXTENSIONS, natural_key


def _identity(folder: str) -> object:
    status = os.stat(folder)
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.normcase(os.path.realpath(folder))


def walk(folders: Iterable[str], on_error: Callable[[str, OSError], None]) -> Iterator[os.DirEntry[str] | None]:
    """The files as they are met. A None for each folder lets the caller stop where there are no such files."""
    pending, seen = list(folders)[::-1], set()
    while pending:
        folder = pending.pop()
        yield None
        subfolders = []
        try:
            if (identity := _identity(folder)) in seen:
                continue
            seen.add(identity)
            with os.scandir(folder) as entries:
                for entry in entries:
                    try:
                        is_folder = entry.is_dir()
                    except OSError:  # a link that leads to itself
                        is_folder = False
                    if is_folder:
                        subfolders.append(entry.path)
                    elif entry.name[-4:].lower() in EXTENSIONS:
                        yield entry
        except OSError as error:
            on_error(folder, error)
        pending += sorted(subfolders, key=natural_key, reverse=True)


def is_text_name(path: str) -> bool:
    """A .txt need not hold a layout, so one that holds none is passed over in silence."""
    return path[-4:].lower() == ".txt"
