"""Reads a file's bytes, within a limit."""

import os
import stat

from jqlcore.base.errors import A_FOLDER, LayoutError, TooLarge, access_error
from jqlcore.base.phrase import Phrase

SIZE_LIMIT = 5 * 2**20
# O_NONBLOCK: opening a named pipe would otherwise wait for ever.
OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)

_TOO_LARGE = Phrase("too large: {size:,} bytes, where the limit is 5 MB", "太大：有 {size:,} 字节，上限是 5 MB")


def file_bytes(path: str) -> bytes:
    """A file's bytes; what cannot be a layout is refused without being read."""
    try:
        descriptor = os.open(path, OPEN_FLAGS)
        try:
            status = os.fstat(descriptor)
            if stat.S_ISDIR(status.st_mode):
                raise LayoutError(A_FOLDER)
            if not stat.S_ISREG(status.st_mode):
                raise LayoutError(Phrase("it is not an ordinary file", "不是普通文件"))
            if status.st_size > SIZE_LIMIT:
                raise TooLarge(_TOO_LARGE.fill(size=status.st_size))
            data = os.read(descriptor, status.st_size)
            while len(data) < status.st_size and (more := os.read(descriptor, status.st_size - len(data))):
                data += more
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        raise LayoutError(A_FOLDER) if os.path.isdir(path) else access_error(error) from error
