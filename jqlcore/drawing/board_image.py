"""Draws the board, its pieces and thumbnails as Pillow images, at any scale."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter, PngImagePlugin

from jqlcore.base.assets import asset_path
from jqlcore.drawing.geometry import (
    BOARD_HEIGHT,
    BOARD_WIDTH,
    GLOW_MARGIN,
    PIECE_HEIGHT,
    PIECE_WIDTH,
    Geometry,
    logical_box,
)
from jqlcore.rules.board import CAMPS, COLUMNS, HEADQUARTERS, PIECE_CELLS, ROWS
from jqlcore.rules.layout import Layout
from jqlcore.rules.pieces import FULL_NAME, SHORT_NAME, Piece

RGB = tuple[int, int, int]

GLYPHS = "".join(dict.fromkeys("".join(FULL_NAME.values()) + "行大本"))  # side by side in assets/glyphs.png
PIECE_COLOURS: dict[str, RGB] = {
    "orange": (0xDC, 0x6D, 0x00),
    "blue": (0x2E, 0x69, 0xA6),
    "green": (0x74, 0x9D, 0x04),
    "purple": (0x90, 0x44, 0xA6),
}
HOVER_GLOW, SELECTED_GLOW = (255, 232, 80), (90, 200, 255)
FELT = (24, 66, 46)
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_ROAD, _CAMP, _GOLD = (104, 146, 112), (232, 140, 40), (232, 196, 104)
_RAIL, _RAIL_DASH = (52, 72, 92), (164, 184, 204)
_THUMBNAIL_PITCH, _THUMBNAIL_EDGE = (26, 24), 4


def _mix(colour: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(one + (two - one) * share) for one, two in zip(colour, other, strict=True))
    return red, green, blue


@cache
def _atlas() -> Image.Image:
    with PngImagePlugin.PngImageFile(asset_path("glyphs.png")) as file:  # Image.open would import other formats
        return file.convert("L")


@lru_cache(maxsize=128)
def _text_mask(text: str, size: int) -> Image.Image:
    side = _atlas().height
    mask = Image.new("L", (size * len(text), size))
    for place, character in enumerate(text):
        left = GLYPHS.index(character) * side
        glyph = _atlas().crop((left, 0, left + side, side))
        mask.paste(glyph.resize((size, size), Image.Resampling.LANCZOS), (place * size, 0))
    return mask


def _write(image: Image.Image, text: str, size: float, x: float, y: float, colour: RGB) -> None:
    """Centred on x, y; all in the image's pixels."""
    mask = _text_mask(text, round(size))
    image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


class _Sketch:
    """Shapes in logical pixels, drawn large and then shrunk, since ImageDraw leaves jagged edges."""

    def __init__(self, size: tuple[int, int], logical: tuple[float, float], background: RGB | None = None) -> None:
        self._factor = 4 if size[0] < 300 else 3 if size[0] < 700 else 2
        large = size[0] * self._factor, size[1] * self._factor
        self._image = Image.new("RGB", large, background) if background else Image.new("RGBA", large)
        self._draw = ImageDraw.Draw(self._image)
        self._x, self._y = large[0] / logical[0], large[1] / logical[1]

    def _corners(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        return round(left * self._x), round(top * self._y), round(right * self._x) - 1, round(bottom * self._y) - 1

    def line(self, start: tuple[float, float], end: tuple[float, float], width: float, colour: RGB) -> None:
        self._draw.line([(x * self._x, y * self._y) for x, y in (start, end)], colour, round(width * self._x))

    def disc(self, x: float, y: float, radius: float, colour: RGB) -> None:
        self._draw.ellipse(self._corners(x - radius, y - radius, x + radius, y + radius), colour)

    def slab(self, corners: tuple[float, float, float, float], radius: float, colour: RGB) -> None:
        self._draw.rounded_rectangle(self._corners(*corners), round(radius * self._x), colour)

    def frame(self, corners: tuple[float, float, float, float], radius: float, width: float, colour: RGB) -> None:
        self._draw.rounded_rectangle(
            self._corners(*corners), round(radius * self._x), None, colour, round(width * self._x)
        )

    def finish(self) -> Image.Image:
        return self._image.reduce(self._factor)


def _centre(cell: int) -> tuple[float, float]:
    return logical_box(cell).centre


def _draw_railway(sketch: _Sketch, start: int, end: int) -> None:
    (x, y), (to_x, to_y) = _centre(start), _centre(end)
    sketch.line((x, y), (to_x, to_y), 5, _RAIL)
    dashes = round((to_x - x + to_y - y) / 7.8)
    for dash in range(dashes):
        near, far = ((x + (to_x - x) * at / dashes, y + (to_y - y) * at / dashes) for at in (dash + 0.22, dash + 0.78))
        sketch.line(near, far, 3, _RAIL_DASH)


@lru_cache(maxsize=1)
def empty_board(scale: float) -> Image.Image:
    sketch = _Sketch(Geometry(scale).board_size, (BOARD_WIDTH, BOARD_HEIGHT), FELT)
    sketch.frame((5, 5, BOARD_WIDTH - 5, BOARD_HEIGHT - 5), 7, 1, _mix(FELT, _ROAD, 0.45))
    for row in range(ROWS):
        sketch.line(_centre(row * COLUMNS), _centre(row * COLUMNS + COLUMNS - 1), 1.3, _ROAD)
    for column in range(COLUMNS):
        sketch.line(_centre(column), _centre(column + (ROWS - 1) * COLUMNS), 1.3, _ROAD)
    for camp in CAMPS:
        for step in (COLUMNS - 1, COLUMNS + 1):
            sketch.line(_centre(camp - step), _centre(camp + step), 1.3, _ROAD)
    for start, end in ((0, 4), (20, 24), (0, 20), (4, 24)):
        _draw_railway(sketch, start, end)
    for camp in CAMPS:
        sketch.disc(*_centre(camp), 15, _CAMP)
        sketch.disc(*_centre(camp), 12.8, _mix(FELT, _BLACK, 0.15))
    for cell in HEADQUARTERS:
        left, top, width, height = logical_box(cell)
        plinth = (left - 1.6, top - 4, left + width + 1.6, top + height + 15)
        sketch.slab(plinth, 4, _mix(FELT, _BLACK, 0.35))
        sketch.frame(plinth, 4, 1, _GOLD)
    for cell in PIECE_CELLS:
        left, top, width, height = logical_box(cell)
        sketch.slab((left + 0.5, top + 1, left + width + 0.5, top + height + 1.5), 3, _mix(FELT, _BLACK, 0.5))
    image = sketch.finish()
    for camp in CAMPS:
        x, y = _centre(camp)
        _write(image, "行营", 9.5 * scale, x * scale, y * scale, _mix(_CAMP, FELT, 0.25))
    for cell in HEADQUARTERS:
        x, y = _centre(cell)
        _write(image, "大本营", 10 * scale, x * scale, (y + 21.3) * scale, _GOLD)
    return image


@lru_cache(maxsize=16)
def _blank_tile(size: tuple[int, int], colour: RGB) -> Image.Image:
    sketch = _Sketch(size, (PIECE_WIDTH, PIECE_HEIGHT))
    sketch.slab((0, 0, PIECE_WIDTH, PIECE_HEIGHT), 3, _mix(colour, _BLACK, 0.42))
    sketch.slab((0, 0, PIECE_WIDTH - 1.2, PIECE_HEIGHT - 1.6), 3, _mix(colour, _WHITE, 0.42))
    sketch.slab((1.2, 1.3, PIECE_WIDTH - 1.2, PIECE_HEIGHT - 1.9), 2.2, colour)
    return sketch.finish()


def tile(piece: int, colour: str, scale: float, dimmed: bool = False) -> Image.Image:
    face = PIECE_COLOURS[colour]
    image = _blank_tile(Geometry(scale).piece_size, face).copy()
    x, y, size = image.width / 2, image.height / 2 - 0.4 * scale, int(15.6 * scale)
    drop = max(1, round(0.6 * scale))
    _write(image, FULL_NAME[piece], size, x + drop, y + drop, _mix(face, _BLACK, 0.5))
    _write(image, FULL_NAME[piece], size, x, y, _WHITE)
    if dimmed:
        outline = image.getchannel("A")
        image = Image.blend(image, Image.new("RGBA", image.size, FELT), 0.68)
        image.putalpha(outline)
    return image


def glow(colour: RGB, scale: float) -> Image.Image:
    frame = Geometry(scale).glow_box(0)
    halo = Image.new("L", (frame.width, frame.height))
    inset = round((GLOW_MARGIN - 4.2) * scale)
    corners = (inset, inset, frame.width - 1 - inset, frame.height - 1 - inset)
    ImageDraw.Draw(halo).rounded_rectangle(corners, round(6 * scale), 255)
    image = Image.new("RGBA", halo.size, colour)
    image.putalpha(halo.filter(ImageFilter.GaussianBlur(2.3 * scale)))
    return image


def badge(kind: str, scale: float) -> Image.Image:
    """A small sign for a tile's corner: "pin", "misplaced" or "advice"."""
    side = round(13 * scale)
    sketch = _Sketch((side, side), (13, 13))
    ink = (40, 36, 30)
    sketch.disc(6.5, 6.5, 6.5, _WHITE if kind == "misplaced" else ink)
    if kind == "pin":
        sketch.disc(6.5, 6.5, 5.8, _WHITE)
        sketch.line((6.5, 6), (6.5, 11.6), 1, ink)
        for corners in ((4.2, 2.2, 8.8, 3.6), (5.1, 3, 7.9, 7), (3.4, 6.3, 9.6, 8)):
            sketch.slab(corners, 0.6, (200, 30, 30))
    elif kind == "misplaced":
        sketch.disc(6.5, 6.5, 5.7, (222, 30, 30))
        sketch.line((4, 4), (9, 9), 1.7, _WHITE)
        sketch.line((9, 4), (4, 9), 1.7, _WHITE)
    else:
        sketch.disc(6.5, 6.5, 5.8, (255, 216, 70))
        sketch.slab((5.6, 2.6, 7.4, 7.8), 0.8, ink)
        sketch.disc(6.5, 9.7, 1.05, ink)
    return sketch.finish()


def board_image(layout: Layout, colour: str, scale: float) -> Image.Image:
    """The board as it is shared: opaque, with no glows or marks."""
    image, geometry = empty_board(scale).copy(), Geometry(scale)
    for cell in PIECE_CELLS:
        piece = tile(layout.cells[cell], colour, scale)
        image.paste(piece, geometry.piece_box(cell)[:2], piece)
    return image


def _thumbnail_grid(scale: float) -> tuple[int, int, int]:
    return round(_THUMBNAIL_PITCH[0] * scale), round(_THUMBNAIL_PITCH[1] * scale), round(_THUMBNAIL_EDGE * scale)


def thumbnail_size(scale: float) -> tuple[int, int]:
    across, down, edge = _thumbnail_grid(scale)
    return COLUMNS * across + 2 * edge, ROWS * down + 2 * edge


@lru_cache(maxsize=128)
def _thumbnail_cell(byte: int, colour: str, scale: float) -> Image.Image:
    """One character a piece, since two would be too small to read. The flag, mines and bombs stand out."""
    across, down, _ = _thumbnail_grid(scale)
    width, height = _THUMBNAIL_PITCH
    sketch = _Sketch((across, down), _THUMBNAIL_PITCH, FELT)
    if byte not in SHORT_NAME:
        sketch.disc(width / 2, height / 2, 7, _mix(_CAMP, FELT, 0.3))
        sketch.disc(width / 2, height / 2, 5.5, FELT)
        return sketch.finish()
    face, ink = PIECE_COLOURS[colour], _WHITE
    if byte == Piece.FLAG:
        face, ink = (255, 232, 150), (170, 20, 20)
    elif byte in (Piece.MINE, Piece.BOMB):
        face = _mix(face, _BLACK, 0.48)
    sketch.slab((1, 1, width - 1, height - 1), 2.5, face)
    image = sketch.finish()
    _write(image, SHORT_NAME[byte], 17 * scale, across / 2, down / 2, ink)
    return image


def thumbnail(cells: bytes, colour: str, scale: float) -> Image.Image:
    across, down, edge = _thumbnail_grid(scale)
    image = Image.new("RGB", thumbnail_size(scale), FELT)
    for cell, byte in enumerate(cells):
        row, column = divmod(cell, COLUMNS)
        image.paste(_thumbnail_cell(byte, colour, scale), (edge + column * across, edge + row * down))
    return image
