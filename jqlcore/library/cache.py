"""The index on disk, so that a later start reads only the files that changed.

It is the index's own columns, byte for byte, under a checksum. Whatever is wrong with it, the library starts empty.
"""

import json
import os
import sys
import zlib
from array import array
from collections.abc import Iterable
from contextlib import suppress

from jqlcore.base.atomic_write import write_atomically
from jqlcore.base.errors import LayoutError
from jqlcore.base.phrase import Phrase
from jqlcore.base.version import __version__
from jqlcore.library.index import Index
from jqlcore.library.pacing import paced
from jqlcore.rules.board import CELL_COUNT

FILE_NAME = "jqledit-library.cache"
# Another release may read files differently, so it starts afresh.
_HEADING = f"jqledit library cache 1 {__version__} {sys.byteorder}\n".encode()
_LARGEST = 2**30
_NUMBER_COLUMNS = (
    *("kind", "folder_of", "modified", "size", "start", "setup_digest", "digest", "earlier_setup", "saver", "by_name"),
    *("date", "file_of", "layout_of", "traits", "nickname_of", "earlier", "latest", "uses", "games_of"),
)
_TEXT_COLUMNS = ("folders", "names", "nicknames")


def _joined(texts: Iterable[str]) -> bytes:
    return "\0".join([*texts, ""]).encode("utf-8", "surrogatepass")


def encode(index: Index) -> bytes:
    with index.lock:
        parts = [bytes(getattr(index, name)) for name in _NUMBER_COLUMNS]
        parts += [_joined(getattr(index, name)) for name in _TEXT_COLUMNS]
        parts.append(b"".join([b"".join(keys) for keys in paced(index.keys)]))
        parts.append(json.dumps([index.layout_count, list(index.problems.items())]).encode())
    parts.insert(0, array("Q", map(len, parts)).tobytes())
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return b"".join([_HEADING, checksum.to_bytes(4), *parts])


def _parts_of(data: bytes) -> list[memoryview]:
    body = memoryview(data)[len(_HEADING) + 4 :]
    if not data.startswith(_HEADING + zlib.crc32(body).to_bytes(4)):
        raise ValueError("damaged, or of another release")
    start, parts = 8 * (len(_NUMBER_COLUMNS) + len(_TEXT_COLUMNS) + 2), []
    for size in array("Q", bytes(body[:start])):
        parts.append(body[start : start + size])
        start += size
    return parts


def decode(data: bytes) -> Index:
    *columns, keys, rest = _parts_of(data)
    index = Index()
    for name, part in zip((*_NUMBER_COLUMNS, *_TEXT_COLUMNS), columns, strict=True):
        empty = getattr(index, name)
        if name in _TEXT_COLUMNS:
            setattr(index, name, str(part, "utf-8", "surrogatepass").split("\0")[:-1])
        else:
            setattr(index, name, array(empty.typecode, bytes(part)) if isinstance(empty, array) else bytearray(part))
    index.layout_count, problems = json.loads(bytes(rest))
    index.problems = {file: Phrase(*words) for file, words in problems}
    for layouts in paced(range(len(keys) // CELL_COUNT)):
        block = bytes(keys[layouts[0] * CELL_COUNT : (layouts[-1] + 1) * CELL_COUNT])
        fresh = [block[start : start + CELL_COUNT] for start in range(0, len(block), CELL_COUNT)]
        index.keys += fresh
        index.layout_numbers.update(zip(fresh, layouts, strict=True))
    _rebuild_lookups(index)
    return index


def _rebuild_lookups(index: Index) -> None:
    index.folder_numbers = {folder: number for number, folder in enumerate(index.folders)}
    index.nickname_numbers = {nickname: number for number, nickname in enumerate(index.nicknames)}
    index.files_in = [{} for _ in index.folders]
    for files in paced(range(len(index.kind))):
        for file in files:
            index.latest_setup[index.setup_digest[file]] = file
            if index.kind[file]:
                index.files_in[index.folder_of[file]][index.names[file]] = file


def load(home: str) -> Index:
    with suppress(OSError, ValueError, MemoryError), open(os.path.join(home, FILE_NAME), "rb") as file:
        return decode(file.read(min(os.fstat(file.fileno()).st_size, _LARGEST)))
    return Index()


def store(home: str, index: Index) -> None:
    with suppress(OSError, LayoutError):  # without it the next start is slower, and that is all
        os.makedirs(home, exist_ok=True)
        write_atomically(os.path.join(home, FILE_NAME), encode(index), durable=False)
