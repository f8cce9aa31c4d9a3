"""Where one layout occurs and who played it. A player's favourite may be in every replay, so this is one pass."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from jqlcore.library.index import REPLAY, RESULT_SHIFT, Index
from jqlcore.library.numbering import NONE
from jqlcore.library.record import Record

_MOST_PLAYERS = 200


class Usage(NamedTuple):
    """Occurrences, the latest first."""

    in_files: Sequence[int]
    in_replays: Sequence[int]
    seats: Sequence[int]  # one for each game and player, though two seats may have one nickname


def usage_of(index: Index, key: bytes) -> Usage:
    in_files, in_replays, seats = [], [], []
    kinds, file_of, nickname_of, earlier = index.kind, index.file_of, index.nickname_of, index.earlier
    layout = index.keys.find(key)
    number = NONE if layout == NONE else index.latest[layout]
    last_file, named = NONE, set[int]()
    while number != NONE:
        file = file_of[number]
        kind = kinds[file] if file < len(kinds) else 0
        if kind >= REPLAY:
            in_replays.append(number)
        elif kind:
            in_files.append(number)
        if kind == REPLAY:
            if file != last_file:
                last_file, named = file, set()
            if not (nickname := nickname_of[number]) or nickname not in named:
                seats.append(number)
                named.add(nickname)
        number = earlier[number]
    return Usage(in_files, in_replays, seats)


def records_by_player(index: Index, seats: Sequence[int], me: int) -> tuple[list[tuple[int, Record]], int]:
    """For the nicknames with most games: mine first, and nobody's last. With the number of all nicknames."""
    nicknames = list(map(index.nickname_of.__getitem__, seats))
    games = Counter(nicknames)
    listed = dict.fromkeys([me] * (me in games) + [nickname for nickname, _ in games.most_common(_MOST_PLAYERS)])
    results = {nickname: [0, 0, 0, 0] for nickname in list(listed)[:_MOST_PLAYERS]}
    for nickname, seat in zip(nicknames, seats, strict=True):
        if nickname in results:
            results[nickname][index.traits[seat] >> RESULT_SHIFT & 3] += 1
    in_order = sorted(results, key=lambda nickname: not nickname)
    return [(nickname, Record(*results[nickname])) for nickname in in_order], len(games)
