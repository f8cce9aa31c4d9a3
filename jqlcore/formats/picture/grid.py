"""Fits a proposed lattice to the names that stand on it, and reads the 30 cells of its army."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from jqlcore.formats.picture import names
from jqlcore.formats.picture.lattices import PIECE_SPOTS, SQUARE, Lattice, Spot
from jqlcore.formats.picture.names import Name, Pose
from jqlcore.formats.picture.patches import STACKED, Box, Pyramid
from jqlcore.rules.board import CELL_COUNT, COLUMNS, PIECE_CELLS
from jqlcore.rules.pieces import COUNT

_PROBES = ((0, -1), (-1, 0), (1, 0), (0, 1), (-2, -1), (1, -2), (2, 1), (-1, 2))
_WINDOW = 1.5  # times a name's length: what the finder sees best
_NUDGES = ((0.0, 0.0), (0.03, 0.03), (-0.03, 0.03), (0.03, -0.03), (-0.03, -0.03))


class Side(Enum):
    """Where an army sits at a table. The value is the step from its middle camp towards its back row."""

    BOTTOM = (0, 1)
    TOP = (0, -1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    @property
    def spots(self) -> list[Spot]:
        """Of the 30 cells."""
        x, y = self.value
        places = (divmod(cell, COLUMNS) for cell in range(CELL_COUNT))
        return [((row - 2) * x + (column - 2) * y, (row - 2) * y - (column - 2) * x) for row, column in places]


class Army(NamedTuple):
    side: Side
    lattice: Lattice
    pose: Pose
    boxes: list[Box]  # this and the names: of the 30 cells
    names: list[Name]

    @property
    def legible(self) -> float:
        """How many of its 25 places hold a name."""
        return sum(self.names[cell].chance for cell in PIECE_CELLS)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        xs, ys = [box.x for box in self.boxes], [box.y for box in self.boxes]
        across, down = self.lattice.across / 2, self.lattice.down / 2
        return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def median(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


class _Axis:
    """One coordinate of every cell. Its lines may lean, and need not be evenly spaced."""

    def __init__(self, seen: Mapping[Spot, float], pitch: float) -> None:
        inner = {spot: at for spot, at in seen.items() if spot in SQUARE} or seen
        pairs = list(combinations(inner.items(), 2))
        steps = [(b - a) / (k - i) for ((i, j), a), ((k, m), b) in pairs if j == m and abs(k - i) > 1]
        leans = [(b - a) / (m - j) for ((i, j), a), ((k, m), b) in pairs if i == k and abs(m - j) > 1]
        self.pitch = min(max(median(steps), 0.8 * pitch), 1.25 * pitch) if len(steps) > 3 else pitch
        self._lean = median(leans) if len(leans) > 5 else 0
        self.middle = median(at - i * self.pitch - j * self._lean for (i, j), at in inner.items())
        self._offsets: dict[int, float] = {}
        for line in range(-3, 4):
            errors = [at - self(spot) for spot, at in seen.items() if spot[0] == line and abs(spot[1]) < 3]
            if len(errors) > 2:
                self._offsets[line] = median(errors)

    def __call__(self, spot: Spot) -> float:
        return self.middle + spot[0] * self.pitch + spot[1] * self._lean + self._offsets.get(spot[0], 0)


class _Grid:
    def __init__(self, seen: Mapping[Spot, Box], rough: Lattice) -> None:
        self._x = _Axis({spot: box.x for spot, box in seen.items()}, rough.across)
        self._y = _Axis({(row, column): box.y for (column, row), box in seen.items()}, rough.down)
        self.size = median(box.width for box in seen.values()), median(box.height for box in seen.values())
        self.lattice = Lattice(self._x.middle, self._y.middle, self._x.pitch, self._y.pitch)

    def box(self, spot: Spot) -> Box:
        return Box(self._x(spot), self._y((spot[1], spot[0])), *self.size)


def _sighted(pyramid: Pyramid, centres: Mapping[Spot, tuple[float, float]], side: float) -> dict[Spot, names.Sighting]:
    sightings = names.sight(pyramid, list(centres.values()), side)
    return {spot: seen for spot, seen in zip(centres, sightings, strict=True) if seen.presence > -0.5}


def _probe(pyramid: Pyramid, lattice: Lattice, side: float) -> tuple[_Grid, dict[Spot, names.Sighting]] | None:
    """Closes in on the names of a few cells."""
    centres = {spot: lattice.at(spot) for spot in _PROBES}
    for attempt in range(3):
        seen = _sighted(pyramid, centres, side)
        if len(seen) < 3:
            return None
        grid = _Grid({spot: sighting.box for spot, sighting in seen.items()}, lattice)
        centres = {spot: grid.box(spot)[:2] for spot in _PROBES}
        side, before = _WINDOW * max(grid.size), side
        if side < 8:
            return None
        if attempt and 0.85 < side / before < 1.18:
            break
    return grid, seen


def _best_pose(pyramid: Pyramid, boxes: Sequence[Box], light: float) -> tuple[float, Pose]:
    """With the share of the boxes that then hold a name."""
    shape = boxes[0].width / boxes[0].height
    turns = (0, 2) if shape > 1.35 else (3, 1, STACKED) if shape < 0.74 else (0, 3, 1, 2)
    best = (0.0, Pose(0, light > 0, False))
    for is_light in (light > 0,) if abs(light) > 2 else (light > 0, light <= 0):
        for turn in turns:
            both = names.read_both_ways(pyramid, boxes, turn, is_light)
            for short in (False, True):
                best = max(best, (sum(pair[short].chance for pair in both) / len(both), Pose(turn, is_light, short)))
            if best[0] > 0.9:
                return best
    return best


def _second_look(pyramid: Pyramid, box: Box, name: Name, pose: Pose) -> Name:
    """A tile may stand a little off its place, or have colours of its own."""
    own = names.sight(pyramid, [box[:2]], _WINDOW * max(box[2:]))[0]
    tries = [(name, pose.light)]
    starts = [box, box._replace(x=own.box.x, y=own.box.y)] if own.presence > -2 else [box]
    tries += [(other, pose.light) for other in names.read(pyramid, starts[1:], pose)]
    tries += [(other, not pose.light) for other in names.read(pyramid, starts, pose._replace(light=not pose.light))]
    name, light = max(tries, key=lambda tried: tried[0].chance)
    if name.chance < 0.02:
        return name
    boxes = [box._replace(x=name.box.x + x * box.width, y=name.box.y + y * box.height) for x, y in _NUDGES]
    looks = names.read(pyramid, boxes, pose._replace(light=light))
    scores = [sum(column) / len(looks) for column in zip(*(look.scores for look in looks), strict=True)]
    return looks[0]._replace(scores=scores)


def _fit(read: Mapping[Spot, Name], side: Side) -> float:
    """How well the back row on this side makes up an army."""
    spots = side.spots
    kinds = [name.kind for cell in PIECE_CELLS if (name := read.get(spots[cell])) and name.chance > 0.3]
    return sum(min(kinds.count(kind), count) for kind, count in enumerate(COUNT.values())) + 0.1 * len(kinds)


def _room(pyramid: Pyramid, grid: _Grid, side: Side) -> bool:
    x, y, width, height = grid.box((3 * side.value[0], 3 * side.value[1]))
    return 0.4 * width < x < pyramid.size[0] - 0.4 * width and 0.4 * height < y < pyramid.size[1] - 0.4 * height


def _read_army(pyramid: Pyramid, grid: _Grid, pose: Pose, sides: Sequence[Side]) -> Army:
    spots = [*PIECE_SPOTS, *(spot for side in sides if _room(pyramid, grid, side) for spot in side.spots[-COLUMNS:])]
    seen = _sighted(pyramid, {spot: grid.box(spot)[:2] for spot in spots}, _WINDOW * max(grid.size))
    boxes = [Box(*sighting.box[:2], *grid.size) for sighting in seen.values()]
    read = dict(zip(seen, names.read(pyramid, boxes, pose), strict=True))
    # With no back row in sight, it is likeliest to be where the picture ends.
    side = max(sides, key=lambda side: _fit(read, side) + 0.5 * (not _room(pyramid, grid, side)))
    spots = side.spots
    for _ in range(2):
        clear = {spot: name.box for spot, name in read.items() if name.chance > 0.5 and spot in spots}
        if len(clear) > 3:
            grid = _Grid(clear, grid.lattice)
        boxes = [grid.box(spot) for spot in spots]
        read = dict(zip(spots, names.read(pyramid, boxes, pose), strict=True))
        if not 15 < sum(max(name.scores) > -0.05 for name in read.values()) < len(PIECE_CELLS) and len(clear) > 15:
            break
    army = Army(side, grid.lattice, pose, boxes, list(read.values()))
    if army.legible > 15:
        for cell in PIECE_CELLS:
            if max(army.names[cell].scores) < -0.03:
                army.names[cell] = _second_look(pyramid, boxes[cell], army.names[cell], pose)
    return army


def army_on(pyramid: Pyramid, lattice: Lattice, sides: Sequence[Side] = tuple(Side), zoom: float = 1) -> Army | None:
    """None if no pieces' names stand on the lattice. `zoom` sizes the first look at a cell."""
    probed = _probe(pyramid, lattice, zoom * sqrt(lattice.across * lattice.down))
    if not probed:
        return None
    grid, seen = probed
    clearest = sorted(seen.values(), key=lambda sighting: -sighting.presence)[:5]
    boxes = [Box(*sighting.box[:2], *grid.size) for sighting in clearest]
    share, pose = _best_pose(pyramid, boxes, median(sighting.light for sighting in seen.values()))
    return _read_army(pyramid, grid, pose, sides) if share > 0.35 else None


def unread_army(pyramid: Pyramid, lattice: Lattice, side: Side) -> Army:
    """For want of anything better: its cells read as if they held the game's tiles."""
    pose = Pose(0, True, False)
    boxes = [Box(*lattice.at(spot), 0.77 * lattice.across, 0.45 * lattice.across) for spot in side.spots]
    return Army(side, lattice, pose, boxes, names.read(pyramid, boxes, pose))
