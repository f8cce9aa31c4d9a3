"""Reads layouts from a file, bytes or pasted text, telling the formats apart by content."""

from jqlcore.base.bounded_read import SIZE_LIMIT, file_bytes
from jqlcore.base.errors import LayoutError, NoLayout, TooLarge
from jqlcore.base.phrase import Phrase
from jqlcore.base.signatures import JGS_SIGNATURE, JQL_SIGNATURE
from jqlcore.formats import jgs, jql
from jqlcore.formats.findings import Kind, Reading
from jqlcore.rules.pieces import Piece


def _has_cells(data: bytes) -> bool:
    # Size alone will not do: 25 pieces typed on one line in GBK are 50 bytes too.
    return len(data) == jql.FILE_SIZE and sum(byte <= max(Piece) for byte in data[jql.HEADER_SIZE :]) > 20


def read_bytes(data: bytes) -> Reading:
    if not data:
        raise NoLayout(Phrase("the file is empty", "文件是空的"))
    if data.startswith(JQL_SIGNATURE) or JQL_SIGNATURE.startswith(data) or _has_cells(data):
        return Reading(Kind.JQL, [jql.read_jql(data)])
    if data.startswith(JGS_SIGNATURE):
        return jgs.read_replay(data)
    from jqlcore.formats.text.encoding import (
        decode,  # the text reader compiles many patterns, which start-up need not wait for
    )
    from jqlcore.formats.text.reader import read_text

    text = decode(data)
    try:
        return read_text(text)
    except NoLayout:
        if "\0" in text or "\ufffd" in text:
            cause = Phrase(
                "it is not a layout, a replay or text ({size:,} bytes; a layout file has 50)",
                "不是布局、复盘或文本文件（有 {size:,} 字节，布局文件应为 50 字节）",
            ).fill(size=len(data))
        else:
            cause = Phrase("it is text with no Junqi layout in it", "这是文本文件，里面没有军棋布局")
        raise NoLayout(cause) from None


def read_pasted(text: str) -> Reading:
    from jqlcore.formats.text.reader import read_text

    size = len(text) if len(text) > SIZE_LIMIT else len(text.encode("utf-8", "replace"))
    if size > SIZE_LIMIT:
        raise TooLarge(Phrase("the text is too large: the limit is 5 MB", "文字太多：上限是 5 MB"))
    return read_text(text)


def load(path: str) -> tuple[Reading, bytes]:
    """What a file holds, and the bytes that it was read from."""
    try:
        if "\0" in path:
            raise LayoutError(Phrase("that is not a file name", "不是有效的文件名"))
        data = file_bytes(path)
        return read_bytes(data), data
    except LayoutError as error:
        error.in_file(path)
        raise
