"""Layouts for QQ 四国军棋. The names in __all__ are the public interface; the modules are internal."""

from .api import random_layout, read_layouts, write_layout
from .errors import LayoutError
from .layout import Layout
from .pieces import Piece
from .version import __version__

__all__ = ["Layout", "LayoutError", "Piece", "__version__", "random_layout", "read_layouts", "write_layout"]
