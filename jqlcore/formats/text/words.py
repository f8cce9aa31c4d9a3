"""The names of pieces in a line, and the gaps between them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from jqlcore.formats.text.spelling import NAMES, PIECE_NAMED

STRAY = 0  # the piece of a character that stands where a name should
# Typed without separators, each of these full names may equally be two pieces.
TWO_WAY_NAMES = frozenset(("军旗", "工兵", "地雷", "炸弹"))

_NAME_OR_DIGITS = re.compile(f"({NAMES}|[0-9]+)")
_NUMBER_OR_ZERO = re.compile("3[2-9]|40|0")
_WORD = re.compile(r"[^\W_〇]+")
_MARK_WORD = re.compile("(?:[零空口囗圈无丨一OoXx0]|空[位格白]|camp|empty)+|[^\u3400-\u9fff]", re.IGNORECASE)
_LONGEST_MARK = 8


class Name(NamedTuple):
    text: str
    piece: int
    gap: str  # what stands between the name before and this one
    column: int  # on screen, with a Chinese character two wide

    @property
    def two_way(self) -> bool:
        return self.text in TWO_WAY_NAMES

    def halves(self) -> tuple["Name", "Name"]:
        first, second = self.text[0], self.text[1]
        return (
            Name(first, PIECE_NAMED[first], self.gap, self.column),
            Name(second, PIECE_NAMED[second], "", self.column + 2),
        )


class Run(NamedTuple):
    """Names with no prose between them."""

    names: list[Name]
    after: str


def width_of(text: str) -> int:
    wide = 0 if text.isascii() else sum(character > "\u2e7f" for character in text)
    return len(text) + wide + 7 * text.count("\t")


def has_word(text: str) -> bool:
    return _WORD.search(text) is not None


def prose_in(text: str) -> str:
    return "".join(word for word in _WORD.findall(text) if not _MARK_WORD.fullmatch(word))


def _names_in(line: str) -> tuple[list[Name], str]:
    parts = _NAME_OR_DIGITS.split(line)
    names: list[Name] = []
    gap, column = [parts[0]], 0
    for found, following in zip(parts[1::2], parts[2::2], strict=True):
        texts = [found]
        if found not in PIECE_NAMED:  # digits: numbers typed without separators, or something else altogether
            numbers = _NUMBER_OR_ZERO.findall(found)
            texts = numbers if "".join(numbers) == found else texts
        for text in texts:
            if text in PIECE_NAMED:
                before = "".join(gap)
                column += width_of(before) if before else 0
                names.append(Name(text, PIECE_NAMED[text], before, column))
                column += 2 if text.isdigit() else 2 * len(text)
                gap = []
            else:
                gap.append(text)
        gap.append(following)
    return names, "".join(gap)


def runs_in(line: str, marks: set[str]) -> list[Run]:
    """`marks` gathers the words that this text uses for camps."""
    names, after = _names_in(line)
    words = {index: _WORD.findall(name.gap) for index, name in enumerate(names) if index and name.gap}
    if any(words.values()):
        # Any word may stand for a camp. It gives itself away by coming twice in a row with two camps.
        lone_words = Counter(found[0] for found in words.values() if len(found) == 1)
        marks.update(word for word, count in lone_words.items() if count > 1 and len(word) <= _LONGEST_MARK)
    breaks = [i for i, found in words.items() if not all(word in marks or _MARK_WORD.fullmatch(word) for word in found)]
    return [
        Run(names[start:end], names[end].gap if end < len(names) else after)
        for start, end in pairwise([0, *breaks, len(names)])
        if start < end
    ]
