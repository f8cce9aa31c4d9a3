"""One face for the clipboard and the file manager of Windows and of Linux."""

import sys
from collections.abc import Callable

if sys.platform == "win32":
    from jqlcore.system.windows.clipboard import copy_files, copy_image, copy_text
    from jqlcore.system.windows.clipboard import paste as _paste
    from jqlcore.system.windows.shell import has_recycle_bin, open_file, recycle, reveal
else:
    from jqlcore.system.linux import (
        copy_files,
        copy_image,
        copy_text,
        has_recycle_bin,
        open_file,
        paths_in,
        recycle,
        reveal,
    )

__all__ = ["copy_files", "copy_image", "copy_text", "has_recycle_bin", "open_file", "paste", "recycle", "reveal"]


def paste(window: int, toolkit_clipboard: Callable[[str], str]) -> list[str] | str:
    """The copied files, or else the copied text."""
    if sys.platform == "win32":
        return _paste(window)
    else:  # noqa: RET505 - mypy follows the platform only through else
        files = paths_in(toolkit_clipboard("text/uri-list"))
        return files or toolkit_clipboard("UTF8_STRING") or toolkit_clipboard("STRING")
