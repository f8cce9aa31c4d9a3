"""Joins two screenshots that tests/exe/test_exe_library.py has taken into docs/library.png."""

from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    top, bottom = (
        Image.open(ROOT / "build" / "screenshots" / f"library-{job}-150.png") for job in ("match", "opponent")
    )
    both = Image.new("RGB", (top.width, top.height + 12 + bottom.height), "white")
    both.paste(top)
    both.paste(bottom, (0, top.height + 12))
    both.save(ROOT / "docs" / "library.png", optimize=True)
