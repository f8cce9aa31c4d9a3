"""Has PyInstaller compress with libdeflate, whose streams are 4% smaller and unpack with the same zlib."""

import deflate
from PyInstaller.archive import writers

_HIGHEST_LEVEL = 12


class _LikeZlib:
    def __init__(self, _level):
        self._data = bytearray()

    def compress(self, data):
        self._data += data
        return b""

    def flush(self):
        return _Libdeflate.compress(self._data)


class _Libdeflate:
    compressobj = _LikeZlib

    @staticmethod
    def compress(data, level=None):
        return bytes(deflate.zlib_compress(bytes(data), _HIGHEST_LEVEL))


def use_libdeflate():
    writers.zlib = _Libdeflate
