"""Layouts typed on a single line, by name or in the letters of the computer games contest."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from jqlcore.formats.findings import Found
from jqlcore.formats.text.army import read_army, resembles_an_army
from jqlcore.formats.text.lines import Line
from jqlcore.formats.text.rows import Row, Shape, fits, rows_in, usual_gap
from jqlcore.formats.text.spelling import PIECE_NAMED
from jqlcore.formats.text.typed import (
    BACK_TO_FRONT,
    BACKWARDS_COST,
    FRONT_TO_BACK,
    ORDERS,
    Fault,
    Mending,
    Outcome,
    TypedRow,
    good,
)
from jqlcore.formats.text.words import STRAY, Name
from jqlcore.rules.pieces import ARMY

_SHAPES = {order: Shape.of_rows(*order) for order in ORDERS}
_NEARLY_AN_ARMY = range(len(ARMY) - 6, len(ARMY) + 11)

_CONTEST_PIECES = {
    letter: PIECE_NAMED[name] for letter, name in zip("abcdefghijkl", "司军师旅团营连排兵雷炸旗", strict=True)
}
_CONTEST_WORD = re.compile("(?<![a-z])[a-z]{24,26}(?![a-z])")


def _either_way(forward: Fault, backward: Fault) -> Iterator[Mending]:
    yield from forward.mendings()
    yield from (mending._replace(cost=mending.cost + BACKWARDS_COST) for mending in backward.mendings())


def _read(line: int, names: Row) -> Outcome:
    outcomes = {order: read_army([TypedRow(line, names, shape)], order) for order, shape in _SHAPES.items()}
    forward, backward = outcomes[FRONT_TO_BACK], outcomes[BACK_TO_FRONT]
    if isinstance(backward, Fault):
        if isinstance(forward, Found):
            return forward
        return forward._replace(mendings=partial(_either_way, forward, backward))
    if isinstance(forward, Fault):
        return backward
    usual = usual_gap(names)
    for order, shape in _SHAPES.items():
        if len(names) == shape.size and all(names[index].gap != usual for index in shape.camps):
            return outcomes[order]
    return backward if backward.layout.is_legal and not forward.layout.is_legal else forward


def _by_name(line: Line) -> list[Outcome]:
    runs = line.words.runs
    if all(len(run.names) < len(ARMY) // 2 for run in runs):
        return []
    best: list[Outcome] = []
    tried: list[Row] = []
    for shape in _SHAPES.values():
        rows = [row for row in rows_in(runs, shape) if len(row) in _NEARLY_AN_ARMY or fits(row, shape)]
        outcomes = [_read(line.number, row) for row in rows if rows != tried and resembles_an_army(row)]
        tried = rows
        if not best or good(outcomes) > good(best):
            best = outcomes
        if best and good(best) == len(best):
            break
    if not good(best) and len(best) <= 1:
        names = line.words.with_strays(len(ARMY))
        if abs(len(names) - len(ARMY)) <= 1 and any(name.piece == STRAY for name in names) and resembles_an_army(names):
            return [_read(line.number, names)]
    return best


def _in_contest_letters(line: Line) -> Iterator[Outcome]:
    for word in _CONTEST_WORD.findall(line.words.typed):
        names = [Name(letter, _CONTEST_PIECES.get(letter, STRAY), "", 0) for letter in word]
        if (Counter(name.piece for name in names) & Counter(ARMY)).total() >= len(ARMY) - 1:
            yield read_army([TypedRow(line.number, names, _SHAPES[FRONT_TO_BACK])], FRONT_TO_BACK)


def one_line_outcomes(line: Line) -> list[Outcome]:
    outcomes = [*_by_name(line), *_in_contest_letters(line)]
    # A part of a long line may begin in the middle of a layout.
    return [one for one in outcomes if line.is_whole or isinstance(one, Fault) or one.layout.is_legal]
