"""Sends many files to the Recycle Bin, and tells what became of each."""

import os
from collections.abc import Iterator, Sequence

from jqlcore.system import desktop

_BATCH = 25  # a call costs far more than a file, yet progress must show


def recycle_each(window: int, paths: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each path, and whether it is gone. It ends early if the player backs out of a question from the system."""
    for start in range(0, len(paths), _BATCH):
        batch = paths[start : start + _BATCH]
        present = list(filter(os.path.lexists, batch))
        goes_on = not present or desktop.recycle(window, *present)
        for path in batch:
            if goes_on and len(present) > 1 and os.path.lexists(path):  # one locked file stops its whole batch
                goes_on = desktop.recycle(window, path)
            gone = not os.path.lexists(path)
            if gone or goes_on:
                yield path, gone
        if not goes_on:
            return
