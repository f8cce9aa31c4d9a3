"""The colours of the windows, spelt so that both Tk and Pillow take them."""

from jqlcore.drawing import palette


def ink_of(colour: palette.RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


FELT = ink_of(palette.FELT)
DARK = "#10281d"  # behind cards, lists and the status line
PANEL = "#1b3d2d"  # behind labels and buttons
BUTTON, BUTTON_LIT, EDGE = "#33624a", "#427a5d", "#5f8c70"
PRIMARY, PRIMARY_LIT = "#c25e00", "#dc6d00"
PALE, QUIET, FAINT = "#f2f5ee", "#b4c9b8", "#7d9885"  # text
GOLD, FAULT = "#ffe08a", "#ffb0a0"
CHOSEN, CHOSEN_FILL = "#5ac8ff", "#1d4f6e"
FIELD, INK = "#fbfbf4", "#1a1a1a"  # a text field
