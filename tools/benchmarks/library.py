"""Reading, sorting and scrolling a large library."""

import os
import statistics
import subprocess
import sys
import time
from random import Random

from measuring import WORK, open_editor, own_memory, report, run_until, seconds, temporary_home

from jqlcore import (
    random_layout,
)
from jqlcore.formats.jql import jql_bytes

LIBRARY_SIZES = (11_000, 110_000)


def library_folder(size):
    """Distinct layouts, which is the most costly case, 1,000 to a folder."""
    folder, random = WORK / f"library-{size}", Random(size)
    if not (folder / "complete").exists():
        for number in range(size):
            path = folder / str(number // 1000) / f"布局{number}.jql"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(jql_bytes(random_layout(random, classic=True)))
        (folder / "complete").touch()
    return folder


def read_only_the_bytes(folder):
    for parent, _, names in os.walk(folder):
        for name in names:
            with open(os.path.join(parent, name), "rb") as file:
                file.read()


def library_part(home, size):
    folder = library_folder(size)
    read_only_the_bytes(folder)  # so that both find the files in the system's cache
    yardstick = seconds(lambda: read_only_the_bytes(folder))
    app = open_editor(home)
    app.show_library()
    window = app.library_window
    run_until(app, lambda: window.library.is_settled)
    start = time.perf_counter()
    window.commands.add([str(folder)])
    stall = run_until(app, lambda: window.library.rows)
    first = time.perf_counter() - start
    stall = max(stall, run_until(app, lambda: len(window.library.rows) == size))
    whole = time.perf_counter() - start
    report(f"library of {size:,} files: seconds until all are read, sorted and shown", whole)
    report("  against a loop that only reads their bytes", whole / yardstick, 3)
    report("  seconds to the first thumbnails", first)
    report("  longest pause of the windows, ms", stall * 1000)

    def scroll_step():
        window.view.scroll(1)
        app.root.update()

    window.view.gallery.scroll_to_fraction(0.5)
    report("  scroll step, mean ms", statistics.mean(seconds(scroll_step) for _ in range(200)) * 1000)
    report("  Tk images", len(app.root.image_names()))
    for order in type(window.library.query.order):
        window.library.query = window.library.query._replace(order=order)
        run_until(app, lambda: window.library.is_settled)
    window.library.rescan()
    run_until(app, lambda: window.library.is_settled)
    report("  peak MB, after every sort and a rescan", own_memory()[1], 150)


if __name__ == "__main__":
    if sys.argv[1:]:
        with temporary_home() as home:
            library_part(home, int(sys.argv[1]))
    else:  # a process for each, so that one's memory does not count in another's
        for size in LIBRARY_SIZES:
            subprocess.run([sys.executable, __file__, str(size)], check=True)
