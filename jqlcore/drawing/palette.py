"""The colours of the board and its pieces."""

RGB = tuple[int, int, int]

PIECE_COLOURS: dict[str, RGB] = {
    "orange": (0xDC, 0x6D, 0x00),
    "blue": (0x2E, 0x69, 0xA6),
    "green": (0x74, 0x9D, 0x04),
    "purple": (0x90, 0x44, 0xA6),
}
HOVER_GLOW, SELECTED_GLOW = (255, 232, 80), (90, 200, 255)
FELT = (24, 66, 46)
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
ROAD, CAMP, GOLD = (104, 146, 112), (232, 140, 40), (232, 196, 104)
RAIL, RAIL_DASH = (52, 72, 92), (164, 184, 204)


def mix(colour: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(one + (two - one) * share) for one, two in zip(colour, other, strict=True))
    return red, green, blue
