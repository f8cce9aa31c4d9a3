"""Layouts whose writer has marks of their own for 旗, 雷 or 炸, such as 31, 00 or a letter.

They are read where the army's counts and the rules of placing leave exactly one reading.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from jqlcore.base.phrase import SPACE, Phrase
from jqlcore.formats.findings import Found
from jqlcore.formats.text.bands import shows_its_back
from jqlcore.formats.text.lines import Line
from jqlcore.formats.text.spelling import NAMES, PIECE_NAMED
from jqlcore.formats.text.typed import BACK_ROW_FIRST, BACK_TO_FRONT, ORDERS, ROW_SHAPES, TYPED_CELLS, Order, layout_of
from jqlcore.rules.board import CAMPS, CELL_COUNT, COLUMNS, ROWS, may_stand
from jqlcore.rules.pieces import ARMY, COUNT, FULL_NAME, Piece

_UNRANKED = (Piece.FLAG, Piece.MINE, Piece.BOMB)
_RANKED = bytes(piece for piece in ARMY if piece not in _UNRANKED)
_AS_UNRANKED = bytes(_UNRANKED)
_NUMBERING = re.compile(r"^\s*[0-9一二三四五六]\s?[.、)）]")
_PROSE = re.compile(f"[:：←。]|(?:(?!{NAMES}|空[空位格白])[\u3400-\u9fff]){{4,}}")
_TOKEN = re.compile(
    f"{NAMES}|〇〇|空[空位格白]|[0-9]+|[A-Za-z]+|[^\\s,，、;；|｜/.—\\-()（）\\[\\]{{}}【】<>\"'“”‘’=]", re.IGNORECASE
)
_UNSEPARATED = re.compile("(?<=[\u3400-\u9fff])[A-Za-z]+|[A-Za-z]++(?=[\u3400-\u9fff])")
_READ_AS = Phrase("Marks were read by their counts and places: {marks}.", "已按个数和位置认出记号：{marks}。")


def _tokens(line: Line) -> list[str]:
    """Those of its longest stretch without prose."""
    text = _UNSEPARATED.sub(lambda letters: " ".join(letters[0]), _NUMBERING.sub("", line.words.plain))
    stretches = map(_TOKEN.findall, _PROSE.split(text))
    return max(stretches, key=lambda tokens: (sum(token in PIECE_NAMED for token in tokens), len(tokens)))


def _without_camps(tokens: list[str], order: Order) -> list[str]:
    cells = [row * COLUMNS + column for row in order for column in range(COLUMNS)]
    camps = {token for token, cell in zip(tokens, cells, strict=True) if cell in CAMPS}
    is_one_mark = len(camps) == 1 and camps.isdisjoint(PIECE_NAMED)
    return [token for token, cell in zip(tokens, cells, strict=True) if cell not in CAMPS] if is_one_mark else []


def _solve(tokens: list[str], order: Order, line: int) -> Found | None:
    tokens = _without_camps(tokens, order) if len(tokens) == CELL_COUNT else tokens
    named = Counter(PIECE_NAMED[token] for token in tokens if token in PIECE_NAMED)
    lacking = [piece for piece in _UNRANKED if not named[piece] for _ in range(COUNT[piece])]
    if len(tokens) != len(ARMY) or not lacking or named + Counter(lacking) != Counter(COUNT):
        return None
    marks = [(token, cell) for token, cell in zip(tokens, TYPED_CELLS[order], strict=True) if token not in PIECE_NAMED]
    readings = []
    for pieces in sorted(set(permutations(lacking))):
        meanings = dict.fromkeys((token, piece) for (token, _), piece in zip(marks, pieces, strict=True))
        # One mark may serve for several kinds, but a kind has one mark: anything else is a typo.
        if len(meanings) == len(set(lacking)) and all(map(may_stand, pieces, (cell for _, cell in marks))):
            readings.append((iter(pieces), meanings))
    if len(readings) != 1:
        return None
    solved, meanings = readings[0]
    layout = layout_of([PIECE_NAMED.get(token) or next(solved) for token in tokens], order)
    meaning = Phrase("{mark} is {name}", "{mark} 是{name}")
    listed = Phrase(", ", "，").join(meaning.fill(mark=mark[:8], name=FULL_NAME[piece]) for mark, piece in meanings)
    notices = [_READ_AS.fill(marks=listed), *[BACK_ROW_FIRST] * (order == BACK_TO_FRONT)]
    return Found(layout, notice=SPACE.join(notices), line=line) if layout.is_legal else None


def _count_armies(lines: Sequence[Line]) -> int:
    """How many armies the ranked pieces could make. Nearly all other text ends here."""
    ranked = b"".join(line.words.pieces for line in lines).translate(None, _AS_UNRANKED)
    count = len(ranked) // len(_RANKED)
    return count if count and all(ranked.count(piece) >= count * COUNT[piece] for piece in set(_RANKED)) else 0


def _is_a_remark(left_over: list[str], board: list[str]) -> bool:
    """A name or a mark too many is a typo instead."""
    return not any(token in PIECE_NAMED or token in board for token in left_over)


def _on_one_line(line: Line) -> list[Found]:
    """The front row holds no mark, so the first name or the last shows where the layout ends."""
    tokens = _tokens(line) if _count_armies([line]) == 1 else []
    named = [index for index, token in enumerate(tokens) if token in PIECE_NAMED]
    for order, size in product(ORDERS, (CELL_COUNT, len(ARMY))) if named else ():
        start = max(0, named[-1] + 1 - size) if order == BACK_TO_FRONT else named[0]
        board, left_over = tokens[start : start + size], tokens[:start] + tokens[start + size :]
        if _is_a_remark(left_over, board) and (found := _solve(board, order, line.number)):
            return [found]
    return []


def _on_six_lines(six: Sequence[Line]) -> tuple[list[Found], Order]:
    if count := _count_armies(six):
        tokens = [_tokens(line) for line in six]
        for order in ORDERS:
            for sizes in ([COLUMNS] * ROWS, [ROW_SHAPES[row].size for row in order]):
                rows = list(zip(tokens, sizes, strict=True))
                if any(len(row) < count * size for row, size in rows):
                    continue
                boards = [[t for row, size in rows for t in row[n * size : (n + 1) * size]] for n in range(count)]
                if _is_a_remark([token for row, size in rows for token in row[count * size :]], boards[-1]) and (
                    found := [one for board in boards if (one := _solve(board, order, six[0].number))]
                ):
                    return found, order
    return [], ()


def with_unknown_marks(block: list[Line]) -> Iterator[tuple[list[Line], list[Found]]]:
    """The layouts in neighbouring lines, each with the lines that it takes."""
    grids: dict[int, tuple[list[Found], Order]] = {}
    taken: set[int] = set()
    for index, line in enumerate(block):
        if index in taken:
            continue
        if found := _on_one_line(line):
            taken.add(index)
            yield [line], found
        elif len(six := block[index : index + ROWS]) == ROWS and (grid := _on_six_lines(six))[0]:
            grids[index] = grid
            taken.update(range(index, index + ROWS))
    for start, (found, order) in grids.items():
        back, out = (start, -1) if order == BACK_TO_FRONT else (start + ROWS - 1, 1)
        # As in bands.py, the back row may be that of a neighbour that has lost or gained a row.
        may_be_borrowed = (
            0 <= back + 3 * out < len(block)
            and back + out not in taken
            and abs(block[back + out].number - block[back].number) <= abs(block[back].number - block[back - out].number)
        )
        if not may_be_borrowed or all(shows_its_back(one.layout) for one in found):
            yield block[start : start + ROWS], found
