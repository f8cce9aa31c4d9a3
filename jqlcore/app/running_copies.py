"""Numbers the running copies of the program, so that one does not open exactly over another."""

import os
from contextlib import ExitStack, suppress

from jqlcore.base.file_lock import locked

_MOST_COUNTED = 8


class CopyNumber:
    """The lowest, from 0, that no running copy holds."""

    def __init__(self, home: str) -> None:
        self._held = ExitStack()
        self.number = 0
        with suppress(OSError):
            os.makedirs(home, exist_ok=True)
        for number in range(_MOST_COUNTED):
            with suppress(OSError):
                self._held.enter_context(locked(os.path.join(home, f"jqledit-running-{number}.lock"), patience=0))
                self.number = number
                return

    def release(self) -> None:
        self._held.close()
