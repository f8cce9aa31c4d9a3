"""Layouts for QQ 四国军棋. The names in __all__ are the public interface; the modules are internal."""

from jqlcore.api import read_layouts, write_layout
from jqlcore.base.errors import LayoutError
from jqlcore.base.version import __version__
from jqlcore.rules.generators import random_layout
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import Piece

__all__ = ["Layout", "LayoutError", "Piece", "__version__", "random_layout", "read_layouts", "write_layout"]
