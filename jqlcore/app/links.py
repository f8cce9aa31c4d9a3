"""What one window may ask of the others. The front end provides it, so that no window imports another."""

from collections.abc import Mapping
from typing import Protocol

from jqlcore.app.named_layout import NamedLayout
from jqlcore.rules.game import Game
from jqlcore.rules.layout import Layout


class BoardLink(Protocol):
    @property
    def shown(self) -> NamedLayout: ...

    @property
    def pins(self) -> Mapping[int, int]: ...

    def take(self, named: NamedLayout) -> None:
        """Put it on the board, as its file if that is a .jql, and bring the board forward."""

    def flip(self) -> None: ...

    def follow_file(self, old: str, new: str) -> None:
        """A file was renamed or moved; or deleted, if `new` is empty."""


class Links(Protocol):
    @property
    def board(self) -> BoardLink: ...

    def show_library(self) -> None: ...

    def ask_library_for_partner(self) -> None:
        """Shows its cards, of which a double click then takes one to the pair."""

    def show_game(self, game: Game, path: str, colour: int | None = None) -> None:
        """On the table, with that seat at the bottom; by default the seat of the player who saved it."""

    def show_pair(self, partner: NamedLayout | None = None) -> None: ...

    def show_fates(self, named: NamedLayout) -> None:
        """Summed over the library's games."""

    def replays_with(self, layout: Layout) -> list[str]:
        """One path for each game that holds it or its mirror image. It waits for the library, so call it in a job."""

    def show_variations(self) -> None: ...

    def show_help(self) -> None: ...

    def quit(self) -> None: ...
