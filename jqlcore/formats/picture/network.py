"""Runs the two small neural networks in assets/pictures.bin, which tools/fit_picture_networks.py makes.

A row of weights is one huge integer, with 32 bits for each unit of the next layer. Adding two such integers adds
every pair of weights at once, in C.
"""

import struct
import zlib
from array import array
from collections.abc import Sequence
from functools import cache
from operator import mul

from jqlcore.base.assets import asset_path
from jqlcore.formats.picture.patches import LEVELS

HEADER = struct.Struct("<HHf")  # inputs, outputs, and the value of one step of a weight; then biases, then weights
LAYERS = 3
_STEPS = 64  # of a hidden unit's value, for each 1.0


class _Layer:
    def __init__(self, data: bytes, start: int) -> None:
        inputs, self._outputs, self._step = HEADER.unpack_from(data, start)
        start += HEADER.size
        self._biases = struct.unpack_from(f"<{self._outputs}f", data, start)
        start += 4 * self._outputs
        self.end = start + inputs * self._outputs
        ones = int.from_bytes(b"\1\0\0\0" * self._outputs, "little")
        self._sign_bits, middle = ones << 31, ones << 7
        lanes = bytearray(4 * self._outputs)
        self.rows = []
        for row in range(start, self.end, self._outputs):
            lanes[::4] = data[row : row + self._outputs]
            self.rows.append(int.from_bytes(lanes, "little") - middle)

    def unpack(self, total: int, unit: float) -> list[float]:
        signed = (total + self._sign_bits) ^ self._sign_bits  # no lane borrows from its neighbour any longer
        step = self._step * unit
        sums = array("i", signed.to_bytes(4 * self._outputs, "little"))
        return [part * step + bias for part, bias in zip(sums, self._biases, strict=True)]


class Network:
    def __init__(self, layers: Sequence[_Layer]) -> None:
        self._first, *self._others = layers

    def __call__(self, features: bytes) -> list[float]:
        by_level = [0] * LEVELS
        for level, row in zip(features, self._first.rows, strict=True):
            if level:
                by_level[level] += row
        values = self._first.unpack(sum(map(mul, by_level, range(LEVELS))), 1)
        for layer in self._others:
            total = sum(row * int(value * _STEPS) for value, row in zip(values, layer.rows, strict=True) if value > 0)
            values = layer.unpack(total, 1 / _STEPS)
        return values


@cache
def networks() -> tuple[Network, Network]:
    """The finder, which says where in a window a name stands, and the namer, which says what it is."""
    with open(asset_path("pictures.bin"), "rb") as file:
        data = zlib.decompress(file.read())
    layers = [_Layer(data, 0)]
    while layers[-1].end < len(data):
        layers.append(_Layer(data, layers[-1].end))
    return Network(layers[:LAYERS]), Network(layers[LAYERS:])
