"""What all the windows of one running copy share."""

from jqlcore.app.collection import Collection
from jqlcore.app.settings import Settings
from jqlcore.base.file_names import displayable
from jqlcore.base.phrase import Phrase
from jqlcore.system.game_folders import GameSearch
from jqlcore.system.windowing import system_language

PROGRAM = Phrase("jqledit", "军棋布局 jqledit")


class Workspace:
    def __init__(self, home: str) -> None:
        self.home = home
        self.settings = Settings(home)
        self.collection = Collection(home)
        self.game = GameSearch()
        self._system_language = system_language()

    @property
    def language(self) -> str:
        return self.settings.language or self._system_language

    def words(self, phrase: Phrase) -> str:
        return displayable(phrase.say(self.language))

    def starting_folder(self) -> str:
        return self.game.starting_folder(self.settings.last_folder)
