"""Decodes a text file, in whichever encoding a Chinese Windows saved it."""

import codecs
import re

from jqlcore.base.progress import checkpoint

PIECE_CHARACTERS = "旗雷炸司军师旅团营连排兵令弹蛋工地軍師團營連彈"

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NARROW, _WIDE = ("utf-8", "gb18030", "cp950"), ("utf-16-le", "utf-16-be")
_SAMPLES, _SAMPLE_SIZE = 8, 512
_ENOUGH_TO_TELL = 400  # bytes outside ASCII
_STEP = 2**17  # bytes decoded in one call, during which no other thread runs
_ASCII = bytes(range(128))
_LOW_SECOND_BYTE = re.compile(rb"[\x81-\xfe][\x40-\x7e]")  # two in five of Big5's characters, and rare in GBK


def possible_encodings(data: bytes) -> tuple[str, ...]:
    """Those that a byte order mark, or a look at a few places in a long text, does not rule out."""
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data:
        return _NARROW + _WIDE
    if data.isascii():
        return ("ascii",)
    if len(data) < _SAMPLES * _SAMPLE_SIZE:
        return _NARROW + _WIDE
    sample = b"\n".join(data[start : start + _SAMPLE_SIZE] for start in range(0, len(data), len(data) // _SAMPLES))
    high = len(sample.translate(None, _ASCII))
    if high < _ENOUGH_TO_TELL:
        return _NARROW
    if sample.decode("utf-8", "replace").count("\ufffd") < high / 12:  # the cuts spoil a few characters
        return ("utf-8",)
    return ("gb18030",) if len(_LOW_SECOND_BYTE.findall(sample)) < high / 100 else _NARROW + _WIDE


def _decoded(data: bytes, encoding: str) -> tuple[tuple[int, ...], list[str]]:
    """How much it looks like a text on Junqi, and its parts. Where no piece is named, a layout has digits or j's."""
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    parts, names, zeros, plain = [], 0, 0, 0
    for start in range(0, len(data), _STEP):
        checkpoint()
        parts.append(part := decoder.decode(data[start : start + _STEP], start + _STEP >= len(data)))
        names += sum(map(part.count, PIECE_CHARACTERS + "\n"))
        zeros, plain = zeros + part.count("\0"), plain + part.count("3") + part.count("j")
    return (names, plain if zeros else 2 * plain), parts


def decode(data: bytes, encodings: tuple[str, ...]) -> str:
    """GBK and Big5 each decode the other without complaint, but only the right one yields the names of pieces."""
    return "".join(max((_decoded(data, encoding) for encoding in encodings), key=lambda tried: tried[0])[1])
