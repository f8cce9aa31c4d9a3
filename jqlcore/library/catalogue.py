"""The library's layouts, each once with its mirror image: their records, and searching, filtering and sorting."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from math import sqrt
from typing import NamedTuple

from jqlcore.base.file_names import natural_key
from jqlcore.base.phrase import Phrase
from jqlcore.library.occurrence import Source
from jqlcore.rules.board import CELL_COUNT
from jqlcore.rules.game import Result
from jqlcore.rules.layout import flag_is_left, mirror_cells
from jqlcore.rules.pins import matches, mirrored

_Z = 1.96  # 95% confidence


class Origin(Enum):
    ANY = Phrase("All sources", "全部来源")
    FILES = Phrase("Layout files", "布局文件")
    MINE = Phrase("My seats", "复盘中我的")
    OTHERS = Phrase("Others' seats", "复盘中别人的")


class FlagSide(Enum):
    ANY = Phrase("Flag: either side", "军旗不限")
    LEFT = Phrase("Flag: left", "军旗在左")
    RIGHT = Phrase("Flag: right", "军旗在右")


class Order(Enum):
    NAME = Phrase("By name", "按名称")
    DATE = Phrase("Newest first", "最新的在前")
    PLAYED = Phrase("Most played", "对局最多")
    RECORD = Phrase("Best record", "战绩最好")
    LIKENESS = Phrase("Most like the board", "最像当前棋盘")


class Query(NamedTuple):
    search: str = ""
    origin: Origin = Origin.ANY
    flag_side: FlagSide = FlagSide.ANY
    order: Order = Order.NAME
    board: bytes = b""  # for likeness
    pins: tuple[tuple[int, int], ...] = ()


class Record(NamedTuple):
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def standing(self) -> float:
        """The lower end of Wilson's interval, with a draw as half a win, so that few games count for little."""
        games = self.won + self.drawn + self.lost
        if not games:
            return -1
        share = (self.won + self.drawn / 2) / games
        margin = _Z * sqrt(share * (1 - share) / games + _Z**2 / (4 * games**2))
        return round((share + _Z**2 / (2 * games) - margin) / (1 + _Z**2 / games), 9)


def record_of(sources: Iterable[Source]) -> Record:
    """A game counts once however often it was saved, and a cut-off copy gives way to a whole one."""
    seats = [(source.setup_digest, source.digest, source.seat) for source in sources if source.seat]
    whole = {setup for setup, digest, _ in seats if digest is not None}
    games = {
        (setup, digest, s.colour): s.result for setup, digest, s in seats if digest is not None or setup not in whole
    }
    results = Counter(games.values())
    return Record(len(games), results[Result.WIN], results[Result.DRAW], results[Result.LOSS])


def _name_order(source: Source) -> bytes:
    """Files before seats, so that a layout goes by the name its owner gave it."""
    if source.seat:
        return b"\xff" + natural_key(f"{source.name}\0{source.place}")
    return natural_key(f"{source.name}\0{source.place}" if source.place else source.name)


def _origin_of(source: Source) -> Origin:
    return Origin.FILES if not source.seat else Origin.MINE if source.seat.own else Origin.OTHERS


def _tests(query: Query) -> list[Callable[[Source], bool]]:
    tests: list[Callable[[Source], bool]] = []
    if query.origin is not Origin.ANY:
        tests.append(lambda source: _origin_of(source) is query.origin)
    if query.flag_side is not FlagSide.ANY:
        tests.append(lambda source: flag_is_left(source.cells) == (query.flag_side is FlagSide.LEFT))
    if pins := dict(query.pins):
        other_way = mirrored(pins)
        tests.append(lambda source: matches(source.key, pins) or matches(source.key, other_way))
    if terms := query.search.casefold().split():

        def mentions_terms(source: Source) -> bool:
            text = f"{source.name} {source.seat.nickname if source.seat else ''}".casefold()
            return all(term in text for term in terms)

        tests.append(mentions_terms)
    return tests


def _likeness_to(board: bytes) -> Callable[[Source], int]:
    straight, flipped = int.from_bytes(board), int.from_bytes(mirror_cells(board))

    def likeness(source: Source) -> int:
        cells = int.from_bytes(source.key)  # equal cells become zero bytes
        return max((cells ^ straight).to_bytes(CELL_COUNT).count(0), (cells ^ flipped).to_bytes(CELL_COUNT).count(0))

    return likeness


class Catalogue:
    def __init__(self, sources: Iterable[Source] = ()) -> None:
        self._by_name = sorted(sources, key=_name_order)
        self._shared: dict[bytes, list[Source]] = {}  # only for layouts with several sources, which most are not
        first: dict[bytes, Source] = {}
        for source in self._by_name:
            if first.setdefault(source.key, source) is not source:
                self._shared.setdefault(source.key, [first[source.key]]).append(source)
        self._size = len(first)
        played = {source.key: source for source in self._by_name if source.seat}
        self._records = {key: record_of(self.sources(source)) for key, source in played.items()}

    def __len__(self) -> int:
        return self._size

    def sources(self, source: Source) -> Sequence[Source]:
        """All that hold the same layout as this one."""
        return self._shared.get(source.key) or (source,)

    def record(self, key: bytes) -> Record:
        return self._records.get(key, _NEVER_PLAYED)

    def find(self, query: Query) -> list[Source]:
        """Each matching layout once, as the first of its sources that matches."""
        matching = self._by_name
        for test in _tests(query):
            matching = list(filter(test, matching))
        first = {source.key: source for source in reversed(matching) if source.key in self._shared}
        rows = [source for source in matching if first.get(source.key, source) is source]
        if query.order is Order.DATE:
            rows.sort(key=lambda row: max(source.modified for source in self.sources(row)), reverse=True)
        elif query.order is Order.PLAYED:
            rows.sort(key=lambda row: self.record(row.key).played, reverse=True)
        elif query.order is Order.RECORD:
            rows.sort(key=lambda row: self.record(row.key).standing, reverse=True)
        elif query.order is Order.LIKENESS:
            rows.sort(key=_likeness_to(query.board), reverse=True)
        return rows


_NEVER_PLAYED = Record()
