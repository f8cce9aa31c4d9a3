"""Measures the program against its targets, each side by side with its yardstick. Run it through tools/benchmark.

PART...: exe (size, start-up, and the larger library in the exe), board, library, text. Default: all that apply.
"""

import ctypes
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tkinter as tk
from itertools import pairwise
from pathlib import Path
from random import Random
from runpy import run_path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests" / "exe")]

from jqlcore import (  # noqa: E402
    LayoutError,
    random_layout,
)
from jqlcore.base.bounded_read import SIZE_LIMIT  # noqa: E402
from jqlcore.drawing import board_image  # noqa: E402
from jqlcore.editing.session import Session  # noqa: E402
from jqlcore.formats.detection import read_pasted  # noqa: E402
from jqlcore.formats.jql import jql_bytes  # noqa: E402
from jqlcore.formats.text.writer import grid_text  # noqa: E402
from jqlcore.rules.board import PIECE_CELLS  # noqa: E402

WORK = ROOT / "build" / "benchmark"
LIBRARY_SIZES = (11_000, 110_000)
EMPTY_WINDOW = 'import tkinter\nroot = tkinter.Tk()\nroot.geometry("+0+0")\nroot["bg"] = "#dc6d00"\nroot.mainloop()\n'


def report(what, figure, limit=None):
    verdict = "" if limit is None else f"   limit {limit}: {'ok' if figure <= limit else 'MISSED'}"
    print(f"{what:<72}{figure:>10.2f}{verdict}", flush=True)


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def megabytes(field="VmRSS", pid="self"):
    """Under Wine, too, the process is a Linux one."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def own_memory():
    """Now and at its peak, in MB."""
    if sys.platform != "win32":
        return megabytes(), megabytes("VmHWM")
    counters = (ctypes.c_size_t * 9)()
    ctypes.WinDLL("kernel32").K32GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
    return counters[2] / 1e6, counters[1] / 1e6


def open_editor(home):
    app = run_path(str(ROOT / "jqledit.pyw"))["App"](tk.Tk(), Session(home))
    app.root.wait_visibility()
    app.start([])
    app.root.update()
    return app


def run_until(app, condition):
    """Runs the event loop; returns the longest time for which it did not turn."""
    turns = [time.perf_counter()]

    def turn():
        turns.append(time.perf_counter())
        if condition():
            app.root.quit()
        else:
            app.root.after(5, turn)

    app.root.after(0, turn)
    app.root.mainloop()
    return max(later - earlier for earlier, later in pairwise(turns))


def board_part(home):
    app = open_editor(home)
    board, root, random = app.board, app.root, Random(0)
    points = [[int(value) for value in board.geometry.piece_box(cell).centre] for cell in PIECE_CELLS] * 20
    yardstick = board.create_image(-999, 0, image=board.itemcget(board._hover_glow, "image"))

    def move_pointer():
        for x, y in points:
            board.event_generate("<Motion>", x=x, y=y)
            root.update()

    def move_item():
        board.event_generate("<Leave>")
        for x, y in points:
            board.coords(yardstick, x, y)
            root.update()
        board.coords(yardstick, -999, 0)

    images = root.image_names()
    pointer, item = map(
        statistics.median, zip(*[(seconds(move_pointer), seconds(move_item)) for _ in range(5)], strict=True)
    )
    report("pointer onto another piece, ms", pointer / len(points) * 1000)
    report("  against moving one Canvas item of the glow's size", pointer / item, 2)
    report("  images made meanwhile", len(set(root.image_names()) - set(images)), 0)

    def edit(count):
        while count:
            before = app.session.editor.layout
            for x, y in random.sample(points[:25], 2):
                board.event_generate("<ButtonPress-1>", x=x, y=y)
                board.event_generate("<ButtonRelease-1>", x=x, y=y)
            root.update()
            count -= app.session.editor.layout != before

    edit(500)
    memory, images = own_memory()[0], len(root.image_names())
    edit(10_000)
    report("10,000 swaps by clicks: growth in MB", own_memory()[0] - memory, 1)
    report("  growth in Tk images", len(root.image_names()) - images, 0)
    random_layout()
    report("random layout, median ms", statistics.median(seconds(random_layout) for _ in range(200)) * 1000, 30)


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


def text_part():
    def read(text):
        try:
            read_pasted(text)
        except LayoutError:
            return

    layout = random_layout(Random(0))
    units = {
        "layouts": grid_text(layout) + "\n",
        "prose": "左边军旗，小心工兵飞雷。\n",
        "one endless line": "师 ",
        "short rows": "工兵 旅连\n",
        "two-way names": "工兵地雷炸弹军旗" * 4 + "\n",
        "digits": "32",
    }
    for name, unit in units.items():
        count = SIZE_LIMIT // len(unit.encode())
        tenth, whole = (seconds(lambda text=unit * repeats: read(text)) for repeats in (count // 10, count))
        report(f"5 MB of {name}: seconds", whole)
        report("  against ten times a tenth of it", whole / tenth / 10, 2)


class Screen:
    """Reads one pixel, cheaply enough not to slow what is being timed."""

    def __init__(self):
        self._x = ctypes.CDLL("libX11.so.6")
        for name in ("XOpenDisplay", "XDefaultRootWindow", "XGetImage"):
            getattr(self._x, name).restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(None))
        self._root = ctypes.c_void_p(self._x.XDefaultRootWindow(self._display))

    def orange_in_column(self, x):
        image = ctypes.c_void_p(self._x.XGetImage(self._display, self._root, x, 0, 1, 150, ctypes.c_ulong(0xFFFFFF), 2))
        pixels = {tuple(self._x.XGetPixel(image, 0, y).to_bytes(3)) for y in range(150)}
        self._x.XDestroyImage(image)
        return board_image.PIECE_COLOURS["orange"] in pixels


def exe_part(home):
    from wine_exe import EXE, Exe, wait_until, window_titled, windows_path, xdotool

    empty = WORK / "empty.exe"
    if not empty.exists():
        (WORK / "empty.py").write_text(EMPTY_WINDOW)
        options = ["--onefile", "--windowed", "--distpath", ".", "empty.py"]
        subprocess.run(
            [ROOT / "tools/windows-python", "-m", "PyInstaller", *options], cwd=WORK, check=True, capture_output=True
        )
    exe = Exe(Path(home, "exe"), window_place=[0, 0])
    shutil.copy(empty, exe.folder)
    screen, quiet = Screen(), subprocess.DEVNULL

    def time_to_draw(name):
        start = time.perf_counter()
        process = subprocess.Popen(["wine", name], cwd=exe.folder, stdin=quiet, stdout=quiet, stderr=quiet)
        while not screen.orange_in_column(72):
            time.sleep(0.005)
        drawn = time.perf_counter() - start
        xdotool("sleep", 0.5, "key", "alt+F4")
        process.wait(60)
        return drawn

    rounds = [(time_to_draw("jqledit.exe"), time_to_draw("empty.exe")) for _ in range(12)][1:]
    ours, yardstick = map(statistics.median, zip(*rounds, strict=True))
    report("exe, MB", EXE.stat().st_size / 1e6, 10)
    report("launch to a drawn board, median seconds", ours)
    report("  against an empty Tk window packed with the defaults", ours / yardstick, 0.5)

    exe = Exe(Path(home, "library"), library_folders=[windows_path(library_folder(LIBRARY_SIZES[-1]))])
    exe.launch()
    exe.focus(" - jqledit")
    exe.press("ctrl+l")
    start = time.perf_counter()

    def last_file_is_shown():
        time.sleep(1)
        exe.focus("^Library")
        exe.press("End", "Return")
        return xdotool("search", "--name", rf"{LIBRARY_SIZES[-1] - 1}\.jql - jqledit")

    window_titled("^Library")
    wait_until(last_file_is_shown, 600)
    report(f"the exe on {LIBRARY_SIZES[-1]:,} files: seconds until the last one opens", time.perf_counter() - start)
    report("  peak MB, Wine's share included", max(megabytes("VmHWM", pid) for pid in exe.pids()), 150)
    exe.kill()


def main():
    WORK.mkdir(parents=True, exist_ok=True)
    parts = sys.argv[1:] or ["board", "library", "text", *["exe"] * (sys.platform != "win32")]
    if len(parts) > 1 or parts == ["library"]:  # a process for each, so that one's memory does not count in another's
        for part in parts:
            for name in map(str, LIBRARY_SIZES) if part == "library" else [part]:
                subprocess.run([sys.executable, __file__, name], check=True)
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        if parts[0].isdigit():
            library_part(home, int(parts[0]))
        else:
            {"board": board_part, "exe": exe_part, "text": lambda _home: text_part()}[parts[0]](home)


if __name__ == "__main__":
    main()
