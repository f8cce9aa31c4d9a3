"""Decodes a text file, in whichever encoding a Chinese Windows saved it."""

import codecs

from jqlcore.formats.text.words import PIECE_CHARACTERS

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNMARKED = ("utf-8", "gb18030", "cp950", "utf-16-le", "utf-16-be")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # GBK and Big5 each decode the other without complaint, but only the right one yields the names of pieces.
    texts = (data.decode(encoding, "replace") for encoding in _UNMARKED)
    return max(texts, key=lambda text: sum(map(text.count, PIECE_CHARACTERS)))
