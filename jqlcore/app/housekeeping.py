"""What each start sees to in the background: the litter of a killed copy, and the file type of a moved exe."""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress

from jqlcore.app.workspace import Workspace
from jqlcore.base.file_lock import locked
from jqlcore.system import file_type

_OURS = re.compile(r"~jqledit-[0-9a-f]{8}\.tmp|jqledit-.*\.lock")
_STALE_AFTER = 600  # seconds; a younger file may be another copy's work in progress


def _clear_if_stale(path: str) -> None:
    if path.endswith(".lock"):
        with locked(path, patience=0):  # a free lock goes when it is let go
            pass
    elif time.time() - os.path.getmtime(path) > _STALE_AFTER:
        os.remove(path)


def clear_stale_files(folders: Iterable[str]) -> None:
    for folder in dict.fromkeys(folders):
        with suppress(OSError):
            for name in filter(_OURS.fullmatch, os.listdir(folder)):
                with suppress(OSError):
                    _clear_if_stale(os.path.join(folder, name))


def tidy_up(workspace: Workspace) -> None:
    file_type.follow_the_program()
    clear_stale_files([workspace.home, *map(os.path.dirname, workspace.settings.recent_files)])
