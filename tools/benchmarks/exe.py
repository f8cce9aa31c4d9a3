"""The exe's size and start-up."""

import ctypes
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measuring import ROOT, WORK, report, temporary_home

from jqlcore.drawing.palette import PIECE_COLOURS

EMPTY_WINDOW = 'import tkinter\nroot = tkinter.Tk()\nroot.geometry("+0+0")\nroot["bg"] = "#dc6d00"\nroot.mainloop()\n'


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
        return PIECE_COLOURS["orange"] in pixels


def exe_part(home):
    from wine_exe import EXE, Exe, xdotool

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


if __name__ == "__main__":
    with temporary_home() as home:
        exe_part(home)
