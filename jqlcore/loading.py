"""Reads layouts from a file, bytes or pasted text, telling the formats apart by content."""

import os
import stat

from . import jql, replay
from .errors import A_FOLDER, LayoutError, NoLayoutInText, cause_of
from .phrase import Phrase
from .pieces import Piece
from .reading import Kind, Reading

SIZE_LIMIT = 5 * 2**20
# O_NONBLOCK: opening a named pipe would otherwise wait for ever.
OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)

_TOO_LARGE = Phrase("too large: {size:,} bytes, where the limit is 5 MB", "太大：有 {size:,} 字节，上限是 5 MB")


def _has_cells(data: bytes) -> bool:
    # Size alone will not do: 25 pieces typed on one line in GBK are 50 bytes too.
    return len(data) == jql.FILE_SIZE and sum(byte <= max(Piece) for byte in data[jql.HEADER_SIZE :]) > 20


def read_bytes(data: bytes) -> Reading:
    if not data:
        raise NoLayoutInText(Phrase("the file is empty", "文件是空的"))
    if data.startswith(jql.SIGNATURE) or jql.SIGNATURE.startswith(data) or _has_cells(data):
        return Reading(Kind.JQL, [jql.read_jql(data)])
    if data.startswith(replay.SIGNATURE):
        return replay.read_replay(data)
    from .text_encoding import decode  # the text reader compiles many patterns, which start-up need not wait for
    from .text_reader import read_text

    text = decode(data)
    try:
        return read_text(text)
    except NoLayoutInText:
        if "\0" in text or "\ufffd" in text:
            cause = Phrase(
                "it is not a layout, a replay or text ({size:,} bytes; a layout file has 50)",
                "不是布局、复盘或文本文件（有 {size:,} 字节，布局文件应为 50 字节）",
            ).fill(size=len(data))
        else:
            cause = Phrase("it is text with no Junqi layout in it", "这是文本文件，里面没有军棋布局")
        raise NoLayoutInText(cause) from None


def read_pasted(text: str) -> Reading:
    from .text_reader import read_text

    size = len(text) if len(text) > SIZE_LIMIT else len(text.encode("utf-8", "replace"))
    if size > SIZE_LIMIT:
        raise LayoutError(Phrase("the text is too large: the limit is 5 MB", "文字太多：上限是 5 MB"))
    return read_text(text)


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
                raise LayoutError(_TOO_LARGE.fill(size=status.st_size))
            data = os.read(descriptor, status.st_size)
            while len(data) < status.st_size and (more := os.read(descriptor, status.st_size - len(data))):
                data += more
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        raise LayoutError(A_FOLDER if os.path.isdir(path) else cause_of(error)) from error


def load(path: str) -> tuple[Reading, bytes]:
    """What a file holds, and the bytes that it was read from."""
    try:
        if "\0" in path:
            raise LayoutError(Phrase("that is not a file name", "不是有效的文件名"))
        data = file_bytes(path)
        return read_bytes(data), data
    except LayoutError as error:
        raise type(error)(error.cause, path) from error.__cause__
