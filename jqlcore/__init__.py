"""Layouts for QQ 四国军棋. The names in __all__ are the public interface; the modules are internal."""

from typing import TYPE_CHECKING

from jqlcore.base.errors import LayoutError
from jqlcore.base.version import __version__
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import Piece

__all__ = ["Layout", "LayoutError", "Piece", "__version__", "random_layout", "read_layouts", "write_layout"]

if TYPE_CHECKING:
    from jqlcore.api import read_layouts, write_layout
    from jqlcore.rules.generators import random_layout
else:

    def __getattr__(name):
        """The functions are imported at first use, since the editor's start passes through here and needs none."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from jqlcore import api
        from jqlcore.rules import generators

        return getattr(generators if name == "random_layout" else api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
