"""The index's files in the order of their names, and of their dates."""

import time
from array import array
from bisect import insort
from functools import partial

from jqlcore.base.file_names import natural_key
from jqlcore.formats.jgs import date_in_name
from jqlcore.library.index import Index
from jqlcore.library.pacing import sorted_gently

_DAY = 86400  # Windows has no local time before 1970
_WORTH_A_SORT = 20  # an insertion looks at about this many names


def name_order(index: Index, file: int) -> bytes:
    """Replays last, so that a layout goes by the name that its owner gave it."""
    name = natural_key(index.names[file].rpartition(".")[0])
    folder = index.folders[index.folder_of[file]].encode("utf-8", "replace")
    return b"%c%b\0%b" % (bool(index.setup_digest[file]), name, folder)


def files_by_name(index: Index) -> "array[int]":
    """Those that are gone, too. The order is kept, so that a new file costs only its own place in it."""
    with index.ordering:
        files, count, key = index.by_name, len(index.kind), partial(name_order, index)
        if (count - len(files)) * _WORTH_A_SORT > count:
            files = sorted_gently(range(count), key)
        elif count > len(files):
            files = files[:]
            for file in range(len(files), count):
                insort(files, file, key=key)
        index.by_name = files
        return files


def date_of(index: Index, file: int) -> str:
    """Such as 2021-12-04 14:02. Copying changes a file's time, so a replay's name goes first."""
    if index.setup_digest[file] and (named := date_in_name(index.names[file])):
        return named
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(min(max(index.modified[file] // 10**9, _DAY), 2**33)))
