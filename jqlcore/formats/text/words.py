"""First step of reading typed text: the names of pieces in each line, and the gaps between them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from jqlcore.rules.pieces import FULL_NAME, SHORT_NAME, Piece

_TRADITIONAL = str.maketrans(
    "軍師團營連長彈後無０１２３４５６７８９", "军师团营连长弹后无0123456789", "\u200b\u200c\u200d\ufeff"
)
_PIECE_NAMED: dict[str, int] = {
    **{name: piece for piece, name in FULL_NAME.items()},
    "军棋": Piece.FLAG,
    "炸蛋": Piece.BOMB,
    **{name: piece for piece, name in SHORT_NAME.items()},
    "令": Piece.FIELD_MARSHAL,
    "弹": Piece.BOMB,
    "蛋": Piece.BOMB,
    "工": Piece.ENGINEER,
    "地": Piece.MINE,
    **{str(40 - rank): Piece.FIELD_MARSHAL + rank for rank in range(9)},
}
# Typed without separators, each of these full names may equally be two pieces.
_TWO_WAY_NAMES = frozenset(("军旗", "工兵", "地雷", "炸弹"))
PIECE_CHARACTERS = "".join(name for name in _PIECE_NAMED if len(name) == 1) + "軍師團營連彈"

_NAMES = "|".join(name for name in _PIECE_NAMED if not name.isdigit())
_NAME_OR_DIGITS = re.compile(f"({_NAMES}|[0-9]+)")
_NUMBER_OR_ZERO = re.compile("3[2-9]|40|0")
# Words for the board's parts hold characters that also name pieces, and a post's time may hold their numbers.
_CAMP_WORD = re.compile(f"行营|(?<![{PIECE_CHARACTERS}长])营地(?![{PIECE_CHARACTERS}])")
_BARRACKS = re.compile(rf"(?<=[长令兵弹])\W{{1,8}}[兵军]营(?=\W{{1,8}}(?:{'|'.join(FULL_NAME.values())}))")
_LABEL = re.compile(
    "大本营|最后[一二两]排|第[一二三四五六1-6][排行]|[前后]排|[一二三四五六1-6]排[:：]|(?<![0-9])[012][0-9](?::[0-5][0-9]){1,2}"
)
_WORD = re.compile(r"[^\W_]+")
_MARK_WORD = re.compile("(?:[〇零空口囗圈无丨一OoXx0]|空[位格白]|camp|empty)+|[^\u3400-\u9fff]", re.IGNORECASE)
_LONGEST_MARK = 8


class Name(NamedTuple):
    text: str
    piece: int
    gap: str  # what stands between the name before and this one
    column: int  # on screen, with a Chinese character two wide

    @property
    def two_way(self) -> bool:
        return self.text in _TWO_WAY_NAMES

    def halves(self) -> tuple["Name", "Name"]:
        first, second = self.text[0], self.text[1]
        return (
            Name(first, _PIECE_NAMED[first], self.gap, self.column),
            Name(second, _PIECE_NAMED[second], "", self.column + 2),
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
    parts = _NAME_OR_DIGITS.split(_LABEL.sub(" : ", _CAMP_WORD.sub("〇〇", _BARRACKS.sub(" 〇〇", line))))
    names: list[Name] = []
    gap, column = [parts[0]], 0
    for found, following in zip(parts[1::2], parts[2::2], strict=True):
        texts = [found]
        if found not in _PIECE_NAMED:  # digits: numbers typed without separators, or something else altogether
            numbers = _NUMBER_OR_ZERO.findall(found)
            texts = numbers if "".join(numbers) == found else texts
        for text in texts:
            if text in _PIECE_NAMED:
                before = "".join(gap)
                column += width_of(before) if before else 0
                names.append(Name(text, _PIECE_NAMED[text], before, column))
                column += 2 if text.isdigit() else 2 * len(text)
                gap = []
            else:
                gap.append(text)
        gap.append(following)
    return names, "".join(gap)


def _runs_in(line: str, marks: set[str]) -> list[Run]:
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


def runs_by_line(text: str) -> Iterator[tuple[int, list[Run]]]:
    """Each line that names a piece, with its number. Rows repeat often, and equal lines share one list."""
    marks: set[str] = set()
    known: dict[tuple[str, int], list[Run]] = {}
    for number, line in enumerate(text.translate(_TRADITIONAL).splitlines(), 1):
        key = line, len(marks)
        if key not in known:
            known[key] = _runs_in(line, marks)
        if known[key]:
            yield number, known[key]
