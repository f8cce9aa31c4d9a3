"""Fits a proposed lattice to the names that stand on it, and reads the 30 cells of its army."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import cached_property
from itertools import combinations, pairwise, product
from math import dist, sqrt
from typing import NamedTuple

from jqlcore.formats.picture import names
from jqlcore.formats.picture.lattices import CAMP_SPOTS, PIECE_SPOTS, SQUARE, Lattice, Spot
from jqlcore.formats.picture.names import Name, Pose
from jqlcore.formats.picture.patches import STACKED, Box, Pyramid
from jqlcore.rules.board import CAMPS, CELL_COUNT, COLUMNS, HEADQUARTERS, PIECE_CELLS
from jqlcore.rules.pieces import COUNT

_PROBES = ((0, -1), (-1, 0), (1, 0), (0, 1), (-2, -1), (1, -2), (2, 1), (-1, 2))
_WINDOW = 1.5  # times a name's length: what the finder sees best
_REACH = 5  # cells from the proposed middle
_FEWEST_KINDS = 4  # for it to be a board at all
_NUDGES = ((0.0, 0.0), (0.03, 0.03), (-0.03, 0.03), (0.03, -0.03), (-0.03, -0.03))


class Side(Enum):
    """Where an army sits at a table. The value is the step from its middle camp towards its back row."""

    BOTTOM = (0, 1)
    TOP = (0, -1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    @cached_property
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
        inner = {spot: at for spot, at in seen.items() if max(map(abs, spot)) < 3} or seen
        pairs = list(combinations(inner.items(), 2))
        leans = [(b - a) / (m - j) for ((i, j), a), ((k, m), b) in pairs if i == k and abs(m - j) > 1]
        self._lean = median(leans) if len(leans) > 5 else 0
        steps = [(b - a - (m - j) * self._lean) / (k - i) for ((i, j), a), ((k, m), b) in pairs if abs(k - i) > 1]
        self.pitch = min(max(median(steps), 0.8 * pitch), 1.25 * pitch) if steps else pitch
        self.middle = median(at - i * self.pitch - j * self._lean for (i, j), at in inner.items())
        self._offsets: dict[int, float] = {}
        for line in {spot[0] for spot in seen}:
            errors = [at - self(spot) for spot, at in seen.items() if spot[0] == line]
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
        if 0.85 < side / before < 1.18 and (attempt or len(seen) == len(_PROBES)):
            break
    return grid, seen


def _best_pose(pyramid: Pyramid, boxes: Sequence[Box], light: float) -> tuple[float, Pose]:
    """With the share of the boxes that then hold a name."""
    shape = boxes[0].width / boxes[0].height
    turns = (0, 2) if shape > 1.35 else (3, 1, STACKED) if shape < 0.74 else (0, 3, 1, 2)
    best = (0.0, Pose(0, light > 0, False))
    for is_light in (light > 0,) if abs(light) > 2 else (light > 0, light <= 0):
        for turn in turns:
            both = names.read_both_ways(pyramid, boxes[:3], turn, is_light)
            if any(name.chance > 0.3 for pair in both for name in pair):
                both += names.read_both_ways(pyramid, boxes[3:], turn, is_light)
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


class _Explorer:
    """Reads outwards from a lattice that may be a few cells off its army, or have the wrong pitch."""

    def __init__(self, pyramid: Pyramid, grid: _Grid, pose: Pose) -> None:
        self._pyramid, self._grid, self._pose = pyramid, grid, pose
        self._looked: set[Spot] = set()
        self.clear: dict[Spot, Name] = {}

    def _shows(self, spot: Spot) -> bool:
        (x, y, width, height), (right, bottom) = self._grid.box(spot), self._pyramid.size
        return 0.3 * width < x < right - 0.3 * width and 0.3 * height < y < bottom - 0.3 * height

    def _refit(self) -> None:
        if len(self.clear) > 3:
            self._grid = _Grid({spot: name.box for spot, name in self.clear.items()}, self._grid.lattice)

    def scan(self, spots: Sequence[Spot]) -> int:
        """How many of them hold a name."""
        grid = self._grid
        centres = {spot: grid.box(spot)[:2] for spot in spots if spot not in self._looked and self._shows(spot)}
        self._looked.update(spots)
        seen = _sighted(self._pyramid, centres, _WINDOW * max(grid.size))
        boxes = [Box(*sighting.box[:2], *grid.size) for sighting in seen.values()]
        for spot, name in zip(seen, names.read(self._pyramid, boxes, self._pose), strict=True):
            x, y = centres[spot]
            near = abs(name.box.x - x) < 0.4 * grid.lattice.across and abs(name.box.y - y) < 0.4 * grid.lattice.down
            if name.chance > 0.5 and near:
                self.clear[spot] = name
        return sum(spot in self.clear for spot in spots)

    def scan_square(self) -> int:
        if self.scan(PIECE_SPOTS) < len(PIECE_SPOTS):
            self.scan(CAMP_SPOTS)
        before = self._grid
        self._refit()
        reach = 0.15 * max(before.size)
        self._looked -= {
            spot for spot in SQUARE if spot not in self.clear and dist(before.box(spot), self._grid.box(spot)) > reach
        }
        return self.scan(PIECE_SPOTS)

    def sparser(self) -> Lattice | None:
        """The lattice of twice the pitch, if every other line is empty."""
        lattice = self._grid.lattice
        for axis, parity in product((0, 1), repeat=2):
            if len(self.clear) > 3 and sum(spot[axis] % 2 != parity for spot in self.clear) <= len(self.clear) / 10:
                x, y = lattice.at((0, parity) if axis else (parity, 0))
                return Lattice(x, y, lattice.across * (2 - axis), lattice.down * (1 + axis))
        return None

    def denser(self) -> Lattice | None:
        """The lattice of a smaller pitch, if this one has stepped over a line."""
        middle = self._grid.box((0, 0))
        for axis in (0, 1):
            lines = [[name.box[axis] for spot, name in self.clear.items() if spot[axis] == at] for at in range(-2, 3)]
            gaps = [median(after) - median(before) for before, after in pairwise(lines) if before and after]
            if len(gaps) > 2 and max(gaps) > 1.6 * median(gaps) > middle[2 + axis]:
                across, down = self._grid.lattice[2:]
                return Lattice(middle.x, middle.y, *((across, median(gaps)) if axis else (median(gaps), down)))
        return None

    def spread(self) -> None:
        """Line by line on every side, while there are names."""
        low, high = [-2, -2], [2, 2]
        for (bound, step), axis in product(((low, -1), (high, 1)), (0, 1)):
            while abs(bound[axis]) < _REACH:
                bound[axis] += step
                along = range(low[1 - axis], high[1 - axis] + 1)
                if self.scan([(at, bound[1]) if axis else (bound[0], at) for at in along]) < 2:
                    bound[axis] -= step
                    break

    def _fit(self, middle: Spot, side: Side) -> float:
        """How well the names make up an army that has this middle camp, and its back row on this side."""
        spots = [(middle[0] + column, middle[1] + row) for column, row in side.spots]
        kinds = [self.clear[spots[cell]].kind for cell in PIECE_CELLS if spots[cell] in self.clear]
        due = sum(min(kinds.count(kind), count) for kind, count in enumerate(COUNT.values()))
        camped = sum(spots[cell] in self.clear for cell in CAMPS)
        # Pieces that are not to be seen are likeliest to be where the picture ends.
        unseen = sum(not self._shows(spots[cell]) for cell in PIECE_CELLS) if len(kinds) > len(self.clear) - 6 else 0
        flag = any(spots[cell] in self.clear and self.clear[spots[cell]].kind == 0 for cell in HEADQUARTERS)
        return 0.7 * due + 0.3 * len(kinds) - 0.5 * camped + 0.15 * unseen + 0.5 * flag

    def settle(self, middles: Iterable[Spot], sides: Sequence[Side]) -> Army:
        (x, y), side = max(product(middles, sides), key=lambda place: self._fit(*place))
        spots = side.spots
        self.clear = {spot: name for spot in spots if (name := self.clear.get((spot[0] + x, spot[1] + y)))}
        self._grid = _Grid({(0, 0): self._grid.box((x, y))}, self._grid.lattice)
        for _ in range(2):
            self._refit()
            boxes = [self._grid.box(spot) for spot in spots]
            read = names.read(self._pyramid, boxes, self._pose)
            self.clear = {spot: name for spot, name in zip(spots, read, strict=True) if name.chance > 0.5}
            if len(self.clear) < 18 or sum(max(name.scores) > -0.05 for name in read) >= len(self.clear) - 1:
                break
        army = Army(side, self._grid.lattice, self._pose, boxes, read)
        if army.legible > 17:
            for cell in PIECE_CELLS:
                if max(read[cell].scores) < -0.03:
                    read[cell] = _second_look(self._pyramid, boxes[cell], read[cell], self._pose)
        return army


def _whole_names(pyramid: Pyramid, grid: _Grid, pose: Pose) -> tuple[_Grid, Pose] | None:
    """Where single characters are the halves of names that are widely spaced."""
    width, height = grid.size
    for step in (1.15, 1.4, 1.65):  # from the first character to the second
        x, y = names.turned(step * width, 0, pose.turn)
        firsts = [grid.box(spot) for spot in _PROBES[:3]]
        boxes = [Box(box.x + x / 2, box.y + y / 2, width + abs(x), height + abs(y)) for box in firsts]
        fits = boxes[0].width < grid.lattice.across and boxes[0].height < grid.lattice.down
        whole = pose._replace(short=False)
        if fits and all(name.chance > 0.9 for name in names.read(pyramid, boxes, whole)):
            return _Grid(dict(zip(_PROBES, boxes, strict=False)), grid.lattice), whole
    spots = [(column, row) for row in (-2, 0, 1) for column in (-1, 0)] + [(1, -1), (1, 2)]
    seen = _sighted(pyramid, {spot: grid.box(spot)[:2] for spot in spots}, 3.6 * max(width, height))
    long = {spot: sighting.box for spot, sighting in seen.items() if max(sighting.box[2:]) > 1.7 * max(width, height)}
    if len(long) < 3:
        return None
    wide = median(box.width - box.height for box in long.values()) > 0
    lattice, length = grid.lattice, median(max(box[2:]) for box in long.values())
    across, down = lattice[2:]
    across, down = across * (1 + (wide and across < length)), down * (1 + (not wide and down < length))
    for box in list(long.values())[:2]:
        if (found := _posed(pyramid, Lattice(box.x, box.y, across, down), _WINDOW * length)) and not found[1].short:
            return found
    return None


def _posed(pyramid: Pyramid, lattice: Lattice, window: float) -> tuple[_Grid, Pose] | None:
    """None unless pieces' names stand on the lattice."""
    probed = _probe(pyramid, lattice, window)
    if not probed:
        return None
    grid, seen = probed
    clearest = sorted(seen.values(), key=lambda sighting: -sighting.presence)[:5]
    boxes = [Box(*sighting.box[:2], *grid.size) for sighting in clearest]
    share, pose = _best_pose(pyramid, boxes, median(sighting.light for sighting in seen.values()))
    return (grid, pose) if share > 0.35 else None


def army_near(pyramid: Pyramid, lattice: Lattice, zoom: float) -> Army | None:
    """The army that has names on the lattice, if any. `zoom` sizes the first look at a cell."""
    posed = _posed(pyramid, lattice, zoom * _first_window(lattice))
    if not posed:
        return None
    grid, pose = posed
    for _ in range(3):  # the pitch may need mending each way
        if pose.short:
            grid, pose = _whole_names(pyramid, grid, pose) or (grid, pose)
        explorer = _Explorer(pyramid, grid, pose)
        pieces = explorer.scan_square()
        mended = explorer.sparser() or explorer.denser()
        if mended:
            grid = _Grid({(0, 0): Box(*mended[:2], *grid.size)}, mended)
        elif pieces == len(PIECE_SPOTS) and not explorer.scan(CAMP_SPOTS):
            explorer.scan([spot for side in Side for spot in side.spots[-COLUMNS:]])
            return explorer.settle([(0, 0)], list(Side))
        else:
            break
    if len({name.kind for name in explorer.clear.values()}) < _FEWEST_KINDS:
        return None
    explorer.spread()
    return explorer.settle(product(range(-3, 4), range(-3, 4)), list(Side))


def army_on(pyramid: Pyramid, lattice: Lattice, side: Side, zoom: float) -> Army | None:
    """When it is known which cells are the army's."""
    posed = _posed(pyramid, lattice, zoom * _first_window(lattice))
    if not posed:
        return None
    explorer = _Explorer(pyramid, *posed)
    explorer.scan_square()
    explorer.scan(side.spots[-COLUMNS:])
    return explorer.settle([(0, 0)], [side])


def _first_window(lattice: Lattice) -> float:
    return min(sqrt(lattice.across * lattice.down), 1.35 * min(lattice.across, lattice.down))


def unread_army(pyramid: Pyramid, lattice: Lattice, side: Side) -> Army:
    """For want of anything better: its cells read as if they held the game's tiles."""
    pose = Pose(0, True, False)
    boxes = [Box(*lattice.at(spot), 0.77 * lattice.across, 0.45 * lattice.across) for spot in side.spots]
    return Army(side, lattice, pose, boxes, names.read(pyramid, boxes, pose))
