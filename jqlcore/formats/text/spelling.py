"""The names of the pieces, and a line rewritten so that each piece in it is one plain name."""

import re

from jqlcore.formats.text.encoding import PIECE_CHARACTERS
from jqlcore.rules.pieces import FULL_NAME, SHORT_NAME, Piece

PIECE_NAMED: dict[str, int] = {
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
NAMES = "|".join(name for name in PIECE_NAMED if not name.isdigit())

_VARIANTS = dict(zip("軍師團營連長彈後無０１２３４５６７８９", "军师团营连长弹后无0123456789", strict=True))
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}\u200b\u200c\u200d\ufeff]")
_FULL_NAMES = "|".join(FULL_NAME.values())
# Words for the board's parts hold characters that also name pieces, and a post's time may hold their numbers.
_CAMP_WORD = re.compile(f"行营|(?<![{PIECE_CHARACTERS}长])营地(?![{PIECE_CHARACTERS}])")
_BARRACKS = re.compile(rf"(?<=[长令兵弹])\W{{1,8}}[兵军]营(?=\W{{1,8}}(?:{_FULL_NAMES}))")
_LABEL = re.compile(
    "大本营|最后[一二两]排|第[一二三四五六1-6][排行]|[前后]排|[一二三四五六1-6]排[:：]|(?<![0-9])[012][0-9](?::[0-5][0-9]){1,2}"
)

_SPACE = "[ \u3000\xa0]"
_SPACED_NAME = re.compile("|".join(f"{name[0]}{_SPACE}{{1,3}}{name[1]}" for name in (*FULL_NAME.values(), "行营")))
_FULL_NAME = re.compile(_FULL_NAMES)
_A_HABIT = 3  # names on one line that are written the same odd way

_LINK = rf"(?P<link>{_SPACE}?[(（\[=]{_SPACE}?|[ \t\u3000:：-]?)"
_NUMBER_AFTER = re.compile(rf"(?P<name>{NAMES}){_LINK}(?P<number>[0-9]{{1,2}})(?![0-9])[)）\]]?")
_NUMBER_BEFORE = re.compile(rf"(?<![0-9])(?P<number>[0-9]{{1,2}}){_LINK}(?P<name>{NAMES})[)）\]]?")
_DIGIT = re.compile("[0-9]")


def _joined(line: str) -> str:
    """司 令 is one name. 工 兵 may be two pieces, and 团 长 a piece and a stray character, unless the line says not."""
    spaced = _SPACED_NAME.findall(line)
    if len(spaced) >= _A_HABIT:
        return _SPACED_NAME.sub(lambda match: match[0][0] + match[0][-1], line)
    if spaced and _FULL_NAME.search(line):
        return _SPACED_NAME.sub(lambda match: match[0][0] + match[0][-1] if match[0][-1] in "长令" else match[0], line)
    return line


def _is_own_number(match: re.Match[str]) -> bool:
    """旗, 雷 and 炸 have no number that all players agree on, so any other will do for them. A 0 may be a camp."""
    piece, number = PIECE_NAMED[match["name"]], match["number"]
    return PIECE_NAMED.get(number) == piece or (piece < Piece.FIELD_MARSHAL and number not in PIECE_NAMED)


def _without_own_numbers(line: str) -> str:
    """军长39 is one piece, and so is 军长 39 on a line where every name has its number."""
    after, before = (list(filter(_is_own_number, style.finditer(line))) for style in (_NUMBER_AFTER, _NUMBER_BEFORE))
    matches = max(after, before, key=len)
    if not any(match["number"] in PIECE_NAMED for match in matches):
        return line
    if len(matches) < _A_HABIT:
        matches = [m for m in matches if m["number"] != "0" and (not m["link"] or m["link"].strip() in tuple("(（"))]
    parts, end = [], 0
    for match in matches:
        parts += [line[end : match.start()], match["name"], " " * (not line[match.end() : match.end() + 1].isspace())]
        end = match.end()
    return "".join(parts) + line[end:]


def plainly_spelled(line: str) -> str:
    line = _joined(_VARIANT.sub(lambda match: _VARIANTS.get(match[0], ""), line))
    line = _LABEL.sub(" : ", _CAMP_WORD.sub("〇〇", _BARRACKS.sub(" 〇〇", line)))
    return _without_own_numbers(line) if _DIGIT.search(line) else line
