"""What a reader finds in a file or a text."""

from enum import Enum
from typing import NamedTuple

from jqlcore.base.phrase import Phrase
from jqlcore.rules.game import Result
from jqlcore.rules.layout import Layout


class Kind(Enum):
    JQL = "jql"
    REPLAY = "replay"
    TEXT = "text"


class Found(NamedTuple):
    layout: Layout
    notice: Phrase | None = None  # what the player should know about how it was read
    header: bytes | None = None  # of a .jql that the game wrote
    line: int = 0  # in a text, from 1
    colour: int | None = None  # this and the rest: of a replay's seat
    nickname: str = ""
    own: bool = False
    result: Result = Result.UNKNOWN


class Reading(NamedTuple):
    kind: Kind
    found: list[Found]  # never empty
    problems: tuple[Phrase, ...] = ()  # the bad layouts that stood beside the good ones
