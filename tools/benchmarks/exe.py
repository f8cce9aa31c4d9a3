"""The exe's size and start-up."""

import ctypes
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measuring import ROOT, WORK, report, temporary_home

from jqlcore.drawing.palette import PIECE_COLOURS

FLOOR_COMMIT = "14b4ed1"
ROUNDS = 21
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


def floor():
    """An empty Tk window, packed with the build.spec of FLOOR_COMMIT."""
    folder = WORK / "floor"
    built = folder / "dist" / "jqledit.exe"
    if not built.exists():
        folder.mkdir(exist_ok=True)
        files = ["build.spec", "assets", "jqlcore/version.py"]
        archive = subprocess.check_output(["git", "archive", FLOOR_COMMIT, *files], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        (folder / "jqledit.pyw").write_text(EMPTY_WINDOW)
        command = [ROOT / "tools/windows-python", "-m", "PyInstaller", "--noconfirm", "build.spec"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return built


def exe_part(home):
    from wine_exe import EXE, Exe, xdotool

    exe = Exe(Path(home, "exe"), window_place=[0, 0])
    shutil.copy(floor(), exe.folder / "floor.exe")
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

    rounds = [(time_to_draw("jqledit.exe"), time_to_draw("floor.exe")) for _ in range(1 + ROUNDS)][1:]
    ours, floors = map(statistics.median, zip(*rounds, strict=True))
    report("exe, MB", EXE.stat().st_size / 1e6, 9)
    report("  the floor, MB", floor().stat().st_size / 1e6)
    report("launch to a drawn board, median seconds", ours)
    report("  against the floor, an empty Tk window", ours / floors, 1.35)


if __name__ == "__main__":
    with temporary_home() as home:
        exe_part(home)
