"""The folder that holds the settings, the recovery files and the log."""

import os
import sys

from jqlcore.base.atomic_write import temporary_path


def _is_writable(folder: str) -> bool:
    # os.access is wrong under Program Files, so try it.
    probe = temporary_path(folder)
    try:
        open(probe, "xb").close()
        os.remove(probe)
    except OSError:
        return False
    return True


def home_folder() -> str:
    if chosen := os.environ.get("JQLEDIT_HOME"):
        return os.path.abspath(chosen)
    if getattr(sys, "frozen", False) and _is_writable(beside := os.path.dirname(sys.executable)):
        return beside
    config = os.environ.get("APPDATA" if sys.platform == "win32" else "XDG_CONFIG_HOME")
    return os.path.join(config or os.path.expanduser(os.path.join("~", ".config")), "jqledit")
