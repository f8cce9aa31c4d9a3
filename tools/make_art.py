"""Makes assets/glyphs.png and the icons from Noto Sans CJK SC Bold (Debian: fonts-noto-cjk).

python tools/make_art.py [NotoSansCJK-Bold.ttc]
"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from jqlcore.drawing.glyphs import GLYPHS
from jqlcore.drawing.palette import FELT, PIECE_COLOURS

GLYPH_SIDE = 144  # a piece's characters are 140 px at 300% zoom on a 300% display
# As BMP, since Tk before 8.6.17 misreads the sizes of PNG frames. Those are not compressed, so 256 would cost 270 KB.
ICON_SIDES = (16, 20, 24, 32, 40, 48, 64, 96)
SIMPLIFIED_CHINESE = 2  # the face's index in the collection


def draw_character(draw, font_file, character, side, centre, colour):
    font = ImageFont.truetype(font_file, side, index=SIMPLIFIED_CHINESE)
    baseline = centre[1] + 0.38 * side  # the font's em square reaches 0.88 above the baseline and 0.12 below
    draw.text((centre[0], baseline), character, colour, font, anchor="ms")


def glyph_atlas(font_file):
    atlas = Image.new("L", (GLYPH_SIDE * len(GLYPHS), GLYPH_SIDE))
    for index, character in enumerate(GLYPHS):
        centre = ((index + 0.5) * GLYPH_SIDE, GLYPH_SIDE / 2)
        draw_character(ImageDraw.Draw(atlas), font_file, character, GLYPH_SIDE, centre, 255)
    return atlas


def icon(font_file):
    image = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, 1023, 1023), 190, FELT)
    draw.rounded_rectangle((80, 80, 943, 943), 130, (128, 63, 0))
    draw.rounded_rectangle((80, 80, 915, 905), 130, (235, 170, 107))
    draw.rounded_rectangle((110, 112, 915, 900), 105, PIECE_COLOURS["orange"])
    draw_character(draw, font_file, "军", 700, (512, 500), "white")
    return image.reduce(4)


def main():
    font_file = sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc"
    assets = ROOT / "assets"
    glyph_atlas(font_file).save(assets / "glyphs.png", optimize=True)
    icon(font_file).save(assets / "icon.ico", sizes=[(side, side) for side in ICON_SIDES], bitmap_format="bmp")
    icon(font_file).reduce(4).save(assets / "icon.png", optimize=True)


if __name__ == "__main__":
    main()
