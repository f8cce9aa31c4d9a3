"""Finds, in undecoded bytes, the few passages that are worth parsing. A novel or a log has none.

Every army has two 旅 or else a 旗, three j's in the contest's letters, or a front row of bare numbers. Only the
surroundings of these are looked at, by tests that grow dearer as fewer places are left.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, compress, count, islice
from operator import sub

from jqlcore.base.progress import checkpoint
from jqlcore.formats.text.encoding import PIECE_CHARACTERS

REACH = 4096  # bytes either way, within which a layout in a long file must lie
SHORT = 8 * REACH  # a file of up to this size is one passage
_ROW_REACH = 512  # the same for one row, or for the rows of a layout in letters or bare numbers
_STEP = 2**19  # bytes searched in one call, during which no other thread runs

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
_SAME_WORD = f"([^{PIECE_CHARACTERS}\n34]{{1,12}}+){_NAME}(?:长?\\1{_NAME}){{3}}"
_ROW = f"{_NAME}(?:(?:{_GAP}{_NAME}){{4}}|长?{_SAME_WORD})"

_PROSE_AHEAD = f"[{PIECE_CHARACTERS}长長]*+[，。]?(?![{PIECE_CHARACTERS}])[\u3400-\u9fff]"

_LETTERS = re.compile(rb"j[a-ik-l]{0,22}+j[a-ik-l]{0,22}+j")
_MANY_LETTERS = re.compile(rb"[a-l][a-l]{23}")
_FRONT_ROW = re.compile(rb"3[2-9](?:[^0-9A-Za-z\n]{0,12}+(?:3[2-9]|40)){3}")
_NUMBER = re.compile(rb"3[2-9]|40")
_WEIGHT = {b"%d" % number: 20 ** (number - 32) for number in range(32, 41)}
_RANKED = [b"%d" % number for number, due in enumerate((3, 3, 3, 2, 2, 2, 2, 1, 1), 32) for _ in range(due)]
_ARMY_WEIGHT = sum(map(_WEIGHT.__getitem__, _RANKED))


@cache
def _row_pattern() -> re.Pattern[str]:
    return re.compile(_ROW)


@cache
def _spelled(words: str, encoding: str) -> list[bytes]:
    spellings = ((word, word.encode(encoding, "ignore")) for word in words.split())
    return [spelling for word, spelling in spellings if spelling.decode(encoding) == word]


def _places(data: bytes, needle: bytes | re.Pattern[bytes]) -> Iterator[int]:
    """Where the needle stands, leaving out the places within reach after each."""
    position = 0
    while position < len(data):
        checkpoint()
        stop = position + _STEP + _ROW_REACH
        if isinstance(needle, bytes):
            place = data.find(needle, position, stop)
        else:
            place = match.start() if (match := needle.search(data, position, stop)) else -1
        if place < 0:
            position += _STEP
        else:
            yield place
            position = place + REACH


def _has_nearly_every_kind(data: bytes, start: int, end: int, encoding: str) -> bool:
    lacking = 0
    for due, words in _KINDS:
        for spelling in _spelled(words, encoding):
            place = start - 1
            while due and (place := data.find(spelling, place + 1, end)) >= 0:
                due -= 1
        lacking += due
        if lacking > 1:
            return False
    return True


def _decoded(data: bytes, start: int, end: int, encoding: str) -> str:
    if start <= 0 or encoding.startswith("utf"):
        return data[max(0, start) & ~3 : end].decode(encoding, "replace")  # UTF-32 must be cut between characters
    if (line_end := data.rfind(b"\n", max(0, start - REACH), start)) >= 0:
        return data[line_end + 1 : end].decode(encoding, "replace")
    # In the middle of a line, GBK and Big5 do not show where a character begins.
    return "\n\n\n".join(data[first:end].decode(encoding, "replace") for first in (start, start + 1))


def _has_a_row(text: str) -> bool:
    """Five names with no prose between them, as every front row has."""
    return _row_pattern().search(text) is not None


def _has_rows_enough(text: str) -> bool:
    """Even with a typo, a layout has two such rows. With unknown marks only one shows, but no prose runs on from it."""
    rows = list(islice(_row_pattern().finditer(text), 2))
    if len(rows) != 1:
        return bool(rows)
    return not re.match(_PROSE_AHEAD, text[rows[0].end() : rows[0].end() + 5])


def _passages_by_name(data: bytes, encoding: str) -> Iterator[str]:
    if len(data) <= SHORT:
        is_anchored = any(anchor in data for anchor in _spelled("旅 旗 棋", encoding))
        if is_anchored and _has_a_row(text := data.decode(encoding, "replace")):
            yield text
        return
    has_sevens = b"7" in data or any(seven in data for seven in _spelled("３７", encoding))
    anchors = _spelled("旅 旗 棋" if has_sevens else "旅", encoding)
    searched = passed = 0
    for place in sorted(place for anchor in anchors for place in _places(data, anchor)):
        start, end = max(0, place - REACH), place + 2 * REACH
        if _has_nearly_every_kind(data, start, end, encoding):
            checkpoint()
            # A row that was met just before may be this layout's.
            if _has_a_row(_decoded(data, max(start, searched - _ROW_REACH), end, encoding)):
                passed = end
            searched = end
            if start < passed and _has_rows_enough(text := _decoded(data, start, end, encoding)):
                yield text


def _armies_in_numbers(stretch: bytes) -> Iterator[bytes]:
    """Where 19 numbers in a row are an army's, or all of them are those of armies that stand side by side."""
    numbers = _NUMBER.findall(stretch)
    low, high = (sum(map(numbers.count, some)) for some in ((b"32", b"33", b"34"), (b"39", b"40")))
    if 3.5 * high < low < 5.5 * high:
        yield stretch
    sums = [0, *accumulate(map(_WEIGHT.__getitem__, numbers))]
    for index in compress(count(), map(_ARMY_WEIGHT.__eq__, map(sub, sums[len(_RANKED) :], sums))):
        place = next(islice(_NUMBER.finditer(stretch), index, None)).start()
        yield stretch[max(0, place - _ROW_REACH // 2) : place + _ROW_REACH]


def _passages_in_ascii(data: bytes) -> Iterator[bytes]:
    if len(data) <= SHORT:
        if (b"j" in data and _MANY_LETTERS.search(data)) or (b"37" in data and _FRONT_ROW.search(data)):
            yield data
        return
    for place in _places(data, _LETTERS) if b"j" in data else ():
        if _MANY_LETTERS.search(stretch := data[max(0, place - _ROW_REACH) : place + REACH + _ROW_REACH]):
            yield stretch
    for place in _places(data, _FRONT_ROW) if b"7" in data else ():
        yield from _armies_in_numbers(data[max(0, place - _ROW_REACH) : place + REACH + _ROW_REACH])


def passages(data: bytes, encodings: tuple[str, ...]) -> Iterator[str]:
    """If the text holds a layout, one of these does."""
    for encoding in () if encodings == ("ascii",) else encodings:
        yield from _passages_by_name(data, encoding)
    for passage in _passages_in_ascii(data.replace(b"\0", b"") if b"\0" in data else data):
        yield passage.decode("utf-8", "replace")
