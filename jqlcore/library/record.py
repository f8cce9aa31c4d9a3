"""Games won, drawn and lost."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple, Self

from jqlcore.base.phrase import Phrase
from jqlcore.library.index import RESULT_SHIFT, Index

_RESULT_IN = bytes(traits >> RESULT_SHIFT & 3 for traits in range(256))
_Z = 1.96  # 95% confidence


class Record(NamedTuple):
    """In the order of index.RESULTS."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    unknown: int = 0

    @classmethod
    def of(cls, index: Index, seats: Iterable[int]) -> Self:
        results = bytes(map(index.traits.__getitem__, seats)).translate(_RESULT_IN)
        return cls(*map(results.count, range(4)))

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def standing(self) -> float:
        """The lower end of Wilson's interval, with a draw as half a win, so that few games count for little."""
        games = self.won + self.drawn + self.lost
        if not games:
            return -1
        share = (self.won + self.drawn / 2) / games
        margin = _Z * sqrt(share * (1 - share) / games + _Z**2 / (4 * games**2))
        return round((share + _Z**2 / (2 * games) - margin) / (1 + _Z**2 / games), 9)

    @property
    def phrase(self) -> Phrase:
        """It is always given a line or a column of its own, so it never wraps."""
        if self.unknown and self.unknown == self.games:
            return Phrase("{unknown} with no result", "{unknown}局 结果不明").fill(unknown=self.unknown)
        return Phrase("{won}W {lost}L {drawn}D", "{won}胜 {lost}负 {drawn}和").fill(**self._asdict())


def games_phrase(count: int) -> Phrase:
    return Phrase("{count:,} game" + "s" * (count != 1), "{count:,} 局").fill(count=count)
