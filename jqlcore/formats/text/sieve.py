"""Finds, in undecoded bytes, the few passages that are worth parsing. A novel or a log has none.

Every army has two 旅 or else a 旗, three j's in the contest's letters, or a front row of bare numbers. Only the
surroundings of these are looked at, by tests that grow dearer as fewer places are left.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from operator import sub

from jqlcore.base.progress import checkpoint
from jqlcore.formats.text.encoding import PIECE_CHARACTERS

REACH = 4096  # bytes either way, within which a layout in a long file must lie
SHORT = 8 * REACH  # a file of up to this size is one passage
_STEP = 2**19  # bytes searched in one call, during which no other thread runs

_ANCHORS = "旅旗棋"
# How many an army has of a kind, and the ways to write it. The rarest in prose come first.
_KINDS = (
    (2, "旅 37 ３７"),
    (2, "营 營 35 ３５"),
    (3, "排 33 ３３"),
    (2, "团 團 36 ３６"),
    (3, "兵 工 32 ３２"),
    (2, "师 師 38 ３８"),
    (3, "连 連 34 ３４"),
)
_NAME = f"[{PIECE_CHARACTERS}34３４](?:(?<=[3３])[2-9２-９]|(?<=[4４])[0０]|(?<=司)令|(?<![34３４]))"
_GAP = "(?:[^\u3400-\u9fff\n34３４]|[长長棋零空口囗圈无無丨一位格白大本行]|[3３](?![2-9２-９])|[4４](?![0０]))*+"
_SAME_WORD = f"([^{PIECE_CHARACTERS}\n34]{{1,12}}+){_NAME}长?\\1{_NAME}长?\\1{_NAME}"
_ROW = f"{_NAME}(?:(?:{_GAP}{_NAME}){{3}}|长?{_SAME_WORD})"

_LETTERS = re.compile(rb"j[a-ik-l]{0,22}+j[a-ik-l]{0,22}+j")
_MANY_LETTERS = re.compile(rb"[a-l][a-l]{23}")
_FRONT_ROW = re.compile(rb"3[2-9](?:[^0-9A-Za-z\n]{0,12}+(?:3[2-9]|40)){3}")
_NUMBER = re.compile(rb"3[2-9]|40")
_WEIGHT = {b"%d" % number: 20 ** (number - 32) for number in range(32, 41)}
_RANKED = [b"%d" % number for number, count in enumerate((3, 3, 3, 2, 2, 2, 2, 1, 1), 32) for _ in range(count)]
_ARMY_WEIGHT = sum(map(_WEIGHT.__getitem__, _RANKED))


@cache
def _row_pattern() -> re.Pattern[str]:
    return re.compile(_ROW)


@cache
def _spelled(words: str, encoding: str) -> list[bytes]:
    spellings = ((word, word.encode(encoding, "ignore")) for word in words.split())
    return [spelling for word, spelling in spellings if spelling.decode(encoding) == word]


def _stretches(data: bytes, needle: bytes | re.Pattern[bytes]) -> Iterator[tuple[int, int]]:
    """Ranges that hold the surroundings of every place where the needle stands."""
    position = 0
    while position < len(data):
        checkpoint()
        stop = position + _STEP + REACH
        if isinstance(needle, bytes):
            place = data.find(needle, position, stop)
        else:
            place = match.start() if (match := needle.search(data, position, stop)) else -1
        if place < 0:
            position += _STEP
        else:
            yield max(0, place - REACH) & ~3, place + 2 * REACH  # UTF-32 must be cut between characters
            position = place + REACH


def _has_nearly_every_kind(stretch: bytes, encoding: str) -> bool:
    lacking = 0
    for count, words in _KINDS:
        for spelling in _spelled(words, encoding):
            count -= len(stretch.split(spelling, count)) - 1
            if not count:
                break
        lacking += count
        if lacking > 1:
            return False
    return True


def _decoded(data: bytes, start: int, end: int, encoding: str) -> str:
    if not start or encoding.startswith("utf"):
        return data[start:end].decode(encoding, "replace")
    if (line_end := data.rfind(b"\n", max(0, start - REACH), start)) >= 0:
        return data[line_end + 1 : end].decode(encoding, "replace")
    # In the middle of a line, GBK and Big5 do not show where a character begins.
    return "\n\n\n".join(data[first:end].decode(encoding, "replace") for first in (start, start + 1))


def _has_a_row(text: str) -> bool:
    """Four names with no prose between them, as every front row has."""
    return _row_pattern().search(text) is not None


def _has_ranks_in_numbers(stretch: bytes) -> bool:
    """Whether 19 numbers in a row are an army's, or all of them those of armies that stand side by side."""
    sums = [0, *accumulate(map(_WEIGHT.__getitem__, _NUMBER.findall(stretch)))]
    low, high = (sum(map(stretch.count, numbers)) for numbers in ((b"32", b"33", b"34"), (b"39", b"40")))
    return 3.5 * high < low < 5.5 * high or _ARMY_WEIGHT in map(sub, sums[len(_RANKED) :], sums)


def _passages_in_ascii(data: bytes) -> Iterator[str]:
    if len(data) <= SHORT:
        if (b"j" in data and _MANY_LETTERS.search(data)) or (b"37" in data and _FRONT_ROW.search(data)):
            yield data.decode("utf-8", "replace")
        return
    if b"j" in data:
        for start, end in _stretches(data, _LETTERS):
            if _MANY_LETTERS.search(data, start, end):
                yield data[start:end].decode("utf-8", "replace")
    if b"7" in data:
        for start, end in _stretches(data, _FRONT_ROW):
            if _has_ranks_in_numbers(data[start:end]):
                yield data[start:end].decode("utf-8", "replace")


def passages(data: bytes, encodings: tuple[str, ...]) -> Iterator[str]:
    """If the text holds a layout, one of these does."""
    for encoding in () if data.isascii() and b"\0" not in data else encodings:
        anchors = _spelled(" ".join(_ANCHORS), encoding)
        if len(data) <= SHORT:
            if any(anchor in data for anchor in anchors) and _has_a_row(text := data.decode(encoding, "replace")):
                yield text
            continue
        for anchor in anchors:
            for start, end in _stretches(data, anchor):
                if _has_nearly_every_kind(data[start:end], encoding) and _has_a_row(
                    text := _decoded(data, start, end, encoding)
                ):
                    yield text
    yield from _passages_in_ascii(data.replace(b"\0", b"") if b"\0" in data else data)
