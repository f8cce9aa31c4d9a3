"""One face for the clipboard and the file manager of Windows and of Linux."""

import sys
from collections.abc import Callable

if sys.platform == "win32":
    from jqlcore.system.windows.clipboard import copy_files, copy_image, copy_text, pasted_picture
    from jqlcore.system.windows.clipboard import pasted_files_and_text as _pasted
    from jqlcore.system.windows.shell import has_recycle_bin, open_file, recycle, reveal
else:
    from jqlcore.system.linux import (
        copy_files,
        copy_image,
        copy_text,
        has_recycle_bin,
        open_file,
        pasted_picture,
        paths_in,
        recycle,
        reveal,
    )

__all__ = [
    "copy_files",
    "copy_image",
    "copy_text",
    "has_recycle_bin",
    "open_file",
    "pasted_files_and_text",
    "pasted_picture",
    "recycle",
    "reveal",
]


def pasted_files_and_text(window: int, toolkit_clipboard: Callable[[str], str], limit: int) -> tuple[list[str], str]:
    """A text of more than `limit` characters may come cut off, just past the limit."""
    if sys.platform == "win32":
        return _pasted(window, limit)
    else:  # noqa: RET505 - mypy follows the platform only through else
        offered = toolkit_clipboard("TARGETS").split()  # xclip answers any request with whatever it holds
        files = paths_in(toolkit_clipboard("text/uri-list")) if "text/uri-list" in offered else []
        text = next((kind for kind in ("UTF8_STRING", "STRING") if kind in offered), "")
        return files, toolkit_clipboard(text) if text and not files else ""
