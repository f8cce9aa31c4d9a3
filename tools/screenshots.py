"""Takes docs/screenshot.png from the exe, with generated layouts. Run it through tools/screenshots."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from PIL import Image, ImageGrab

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests"), str(ROOT / "tests" / "exe")]

from wine_exe import Exe, xdotool

from builders import replay_bytes, write_jql
from jqlcore import random_layout


def fill(folder):
    random = Random(5)
    own = [random_layout(random) for _ in range(3)]
    for name, layout in zip(("进攻", "防守", "左路"), own, strict=True):
        write_jql(folder / f"{name}.jql", layout)
    for day in range(1, 9):
        seats = {colour: random_layout(random) for colour in range(4)} | {0: own[day % 3]}
        replay = replay_bytes(seats, defeated=(1, 3) if day % 4 else (0, 2))
        (folder / f"junqi2021_12_{day}_20_5.jgs").write_bytes(replay)


def grab(window):
    time.sleep(1)
    place = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split())
    left, top = origin_of(window)
    return ImageGrab.grab((left, top, left + int(place["WIDTH"]), top + int(place["HEIGHT"])))


def origin_of(window):
    """By way of the pointer, since xdotool's own figure counts the title bar twice."""
    lines = xdotool(
        "mousemove", "--window", window, 0, 0, "getmouselocation", "--shell", "mousemove", "restore"
    ).split()
    return int(lines[0].removeprefix("X=")), int(lines[1].removeprefix("Y="))


def main():
    with tempfile.TemporaryDirectory() as name:
        layouts = Path(os.environ["WINEPREFIX"], "drive_c", "布局")
        fill(layouts)
        settings = {"language": "zh", "window_place": [20, 20], "library_size": [960, 530]}
        exe = Exe(Path(name, "exe"), library_folders=["C:\\布局"], **settings)
        exe.launch("C:\\布局\\进攻.jql")
        board_window = exe.focus("jql - ")
        exe.press("ctrl+l")
        library_window = exe.focus(" - jqledit$")
        time.sleep(2)
        exe.press("Home", "Right")
        library = grab(library_window)
        exe.focus("jql - ")
        exe.click(11)
        board = grab(board_window)
        exe.kill()
        shutil.rmtree(layouts)
    both = Image.new("RGB", (board.width + 12 + library.width, max(board.height, library.height)), "white")
    both.paste(board)
    both.paste(library, (board.width + 12, 0))
    both.save(ROOT / "docs" / "screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
