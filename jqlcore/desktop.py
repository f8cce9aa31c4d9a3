"""One face for the clipboard and the file manager of Windows and of Linux."""

import sys
from collections.abc import Callable

if sys.platform == "win32":
    from .win_clipboard import copy_files, copy_image, copy_text
    from .win_clipboard import paste as _paste
    from .win_shell import has_recycle_bin, recycle, reveal
else:
    from .unix_desktop import copy_files, copy_image, copy_text, has_recycle_bin, paths_in, recycle, reveal

__all__ = ["copy_files", "copy_image", "copy_text", "has_recycle_bin", "paste", "recycle", "reveal"]


def paste(window: int, toolkit_clipboard: Callable[[str], str]) -> list[str] | str:
    """The copied files, or else the copied text."""
    if sys.platform == "win32":
        return _paste(window)
    else:  # noqa: RET505 - mypy follows the platform only through else
        files = paths_in(toolkit_clipboard("text/uri-list"))
        return files or toolkit_clipboard("UTF8_STRING") or toolkit_clipboard("STRING")
