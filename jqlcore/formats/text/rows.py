"""Divides a line's names into rows of a given shape."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jqlcore.formats.text.spelling import PIECE_NAMED
from jqlcore.formats.text.words import TWO_WAY_NAMES, Name, Run, has_word, prose_in, width_of
from jqlcore.rules.board import CAMPS, COLUMNS

Row = list[Name]

CAMP_MARK = re.compile("[〇○◯◎●⊙空]")
_ENDS_A_REMARK = re.compile(r"[:：.．。、,，;；!！?？()（）\[\]【】《》“”\"<>←→#=/]|\s\s|\t")
_BETWEEN_LAYOUTS = re.compile(r"\s\s|[\t\u3000|｜‖]")
_MOST_CUTS = 2  # tried at each end of a run; a bound keeps the time linear


class Shape(NamedTuple):
    """One or more rows of the board, as typed on one line."""

    size: int  # pieces
    camps: tuple[int, ...]  # a camp comes before the piece with each of these indexes

    @classmethod
    def of_rows(cls, *rows: int) -> "Shape":
        cells = [row * COLUMNS + column for row in rows for column in range(COLUMNS)]
        camps = [index for index, cell in enumerate(cells) if cell in CAMPS]
        return cls(len(cells) - len(camps), tuple(index - earlier for earlier, index in enumerate(camps)))


def may_split_names(row: Row) -> bool:
    """Whether 军旗 and its like may be two pieces here: not among full names, nor where all names stand apart."""
    if all(len(name.text) == 2 for name in row) and any(name.text[1] in "长令" for name in row):
        return False
    return any(not name.gap for name in row[1:])


def without_camp_words(row: Row, shape: Shape) -> Row:
    """营 is a piece, and also a word for a camp: the latter where it stands on every camp of a full row."""
    if shape.camps and len(row) == shape.size + len(shape.camps):
        camps = [index + earlier for earlier, index in enumerate(shape.camps)]
        if all(row[index].text == "营" for index in camps):
            kept = [(index, name) for index, name in enumerate(row) if index not in camps]
            return [name._replace(gap="〇") if index - 1 in camps else name for index, name in kept]
    return row


def with_names_joined(row: Row, shape: Shape) -> Row:
    """Among full names, 军 旗 is one piece if the row is too long otherwise, and so is 军长 39."""
    joined: Row = []
    last = None
    for name in row:
        if last and name.gap.isspace() and (text := last.text + name.text) in TWO_WAY_NAMES:
            joined[-1], last = last._replace(text=text, piece=PIECE_NAMED[text]), None
        elif last and last.piece == name.piece and last.text.isdigit() != name.text.isdigit():
            joined[-1], last = last._replace(text=name.text if last.text.isdigit() else last.text), None
        else:
            joined.append(last := name)
    is_plain = all(len(name.text) == 2 and not name.text.isdigit() for name in joined)
    return joined if len(joined) == shape.size and is_plain else row


def fits(row: Row, shape: Shape) -> bool:
    missing = shape.size - len(row)
    if missing < 0:
        is_spaced = bool(row[-1].gap)
        return len(without_camp_words(row, shape)) == shape.size or (
            is_spaced and len(with_names_joined(row, shape)) == shape.size
        )
    return missing == 0 or (0 < missing <= sum(name.two_way for name in row) and may_split_names(row))


def usual_gap(row: Row) -> str:
    return Counter(name.gap for name in row[1:]).most_common(1)[0][0] if len(row) > 1 else ""


def _parts(gap: str, sign: re.Pattern[str]) -> bool:
    """A camp between two tabs makes a wide gap too, but in the middle of a row."""
    return bool(sign.search(gap)) and not CAMP_MARK.search(gap)


def _without_remarks(run: Run) -> Iterator[Row]:
    """The run, with and without the names at its ends that may belong to a label or a remark; likeliest first."""
    names = run.names
    gaps = [index for index in range(1, len(names)) if names[index].gap]
    if not gaps:
        yield names
        return
    usual = usual_gap(names)
    odd = [i for i in gaps if (gap := names[i].gap) != usual and (_parts(gap, _ENDS_A_REMARK) or prose_in(gap))]
    numbered = names[0].text.isdigit() and not any(name.text.isdigit() for name in names[1:])
    starts, ends = [0, *odd[:_MOST_CUTS]], [len(names), *odd[::-1][:_MOST_CUTS]]
    if numbered or has_word(names[0].gap[-1:]):
        starts.insert(0 if gaps[0] == 1 and names[1].gap != usual else 1, gaps[0])
    if has_word(run.after[:1]):
        ends.insert(0 if gaps[-1] == len(names) - 1 and names[-1].gap != usual else 1, gaps[-1])
    yield from (names[start:end] for start in dict.fromkeys(starts) for end in dict.fromkeys(ends) if start < end)


def _whole_rows(names: Row, shape: Shape) -> list[Row]:
    """The names as rows side by side with none left over, or nothing."""
    with_camp_words = _divided(names, shape, [shape.size + len(shape.camps)]) if shape.camps else []
    fewest = max((shape.size + 1) // 2, shape.size - sum(name.two_way for name in names))
    rows = with_camp_words or _divided(names, shape, range(fewest, shape.size + 1))
    return rows or ([names] if len(names) <= shape.size + 2 and fits(names, shape) else [])


def _divided(names: Row, shape: Shape, lengths: Sequence[int]) -> list[Row]:
    rows, start = [], 0
    while start < len(names):
        ends = [
            end
            for end in (start + length for length in lengths)
            if (end == len(names) or (end < len(names) and names[end].gap)) and fits(names[start:end], shape)
        ]
        if not ends:
            return []
        end = ends[-1] if ends[-1] == len(names) else max(ends, key=lambda end: width_of(names[end].gap))
        rows.append(names[start:end])
        start = end
    return rows


def _rows_with_typos(names: Row, shape: Shape) -> list[Row]:
    """Where the count does not come out, only wide gaps can tell layouts that stand side by side apart."""
    widths = {i: width_of(name.gap) for i, name in enumerate(names) if i and _parts(name.gap, _BETWEEN_LAYOUTS)}
    best, most_fitting = [names], 0
    for least in sorted(set(widths.values()), reverse=True)[:4]:
        cuts = [index for index, width in widths.items() if width >= least]
        rows = [names[start:end] for start, end in zip([0, *cuts], [*cuts, len(names)], strict=True)]
        fitting = sum(fits(row, shape) for row in rows)
        if fitting > most_fitting and all(len(row) >= max(2, shape.size // 2) for row in rows):
            best, most_fitting = rows, fitting
    return best


def _is_one_row_at_most(names: Row, shape: Shape) -> bool:
    """Nearly every line is, and needs no search."""
    if len(names) <= shape.size and not any(name.two_way for name in names):
        return True
    return not any(name.gap for name in names[1:])


def rows_in(runs: list[Run], shape: Shape) -> list[Row]:
    """A line's rows from left to right, those that do not fit the shape included."""
    rows: list[Row] = []
    for run in runs:
        if len(run.names) < max(2, shape.size // 2):
            continue
        if _is_one_row_at_most(run.names, shape):
            rows.append(run.names)
            continue
        whole = max((_whole_rows(names, shape) for names in _without_remarks(run)), key=len)
        if sum(map(len, whole)) < len(run.names):
            with_typos = _rows_with_typos(run.names, shape)
            if sum(fits(row, shape) for row in with_typos) >= len(whole) and len(with_typos) > len(whole):
                whole = with_typos
        rows += whole
    return rows
