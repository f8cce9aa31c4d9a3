"""A game and its seats."""

from enum import Enum

COLOURS = ("orange", "blue", "green", "purple")  # in the order of a replay's colour numbers


class Result(Enum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"
