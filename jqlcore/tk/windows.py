"""Links the windows to one another, and makes each when it is first asked for."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from jqlcore.app.named_layout import NamedLayout

if TYPE_CHECKING:
    from jqlcore.app.links import BoardLink
    from jqlcore.rules.game import Game
    from jqlcore.rules.layout import Layout
    from jqlcore.tk.host import Host
    from jqlcore.tk.library_window import LibraryWindow


class Windows:
    def __init__(self, host: Host, board: BoardLink) -> None:
        self._host = host
        self.board = board

    @cached_property
    def library(self) -> LibraryWindow:
        from jqlcore.tk.library_window import LibraryWindow

        return LibraryWindow(self._host, self)

    def show_library(self) -> None:
        self.library.show()

    def replays_with(self, layout: Layout) -> list[str]:
        raise NotImplementedError

    def quit(self) -> None:
        self._host.quit()

    def show_game(self, game: Game, path: str, colour: int | None = None) -> None:
        raise NotImplementedError

    def show_pair(self, partner: NamedLayout | None = None) -> None:
        raise NotImplementedError

    def show_fates(self, named: NamedLayout) -> None:
        raise NotImplementedError

    def show_help(self) -> None:
        self._host.windows[0].show_help()

    def show_variations(self) -> None:
        from jqlcore.tk.variations_dialog import choose_variation

        if layout := choose_variation(self._host, self.board.shown.layout, self.board.pins):
            self.board.take(NamedLayout(layout))
