"""Records unexpected exceptions."""

import os
import time

from jqlcore.base.phrase import Phrase
from jqlcore.base.version import __version__

_LARGEST_LOG = 2**20


def log_exception(home: str, error: BaseException) -> Phrase:
    """Append it to the log; returns what to tell the player."""
    import traceback

    path = os.path.join(home, "jqledit.log")
    summary = f"{type(error).__name__}: {error}"[:300]
    try:
        os.makedirs(home, exist_ok=True)
        if os.path.exists(path) and os.path.getsize(path) > _LARGEST_LOG:
            os.replace(path, path + ".old")
        with open(path, "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} jqledit {__version__}\n")
            log.write("".join(traceback.format_exception(error)) + "\n")
    except OSError:
        return Phrase("Something went wrong.\n\n{error}", "程序出了点问题。\n\n{error}").fill(error=summary)
    return Phrase(
        "Something went wrong.\n\n{error}\n\nThe details are in {path}",
        "程序出了点问题。\n\n{error}\n\n详情已记录在 {path}",
    ).fill(error=summary, path=path)
