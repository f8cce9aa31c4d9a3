"""The board's art as Tk's images."""

from __future__ import annotations

import tkinter as tk
from typing import TYPE_CHECKING

from jqlcore.drawing.board_art import Art, drawing_functions, prepared_art

if TYPE_CHECKING:
    from PIL import ImageTk

    Photo = tk.PhotoImage | ImageTk.PhotoImage


def photo_of(master: tk.Misc, scale: float, art: Art, *arguments: object) -> Photo:
    if data := prepared_art(scale).get((art, *arguments)):
        return tk.PhotoImage(master=master, data=data, format="ppm" if data.startswith(b"P6") else "png")
    from PIL import ImageTk

    return ImageTk.PhotoImage(drawing_functions()[art](*arguments), master=master)


def load_pillow() -> None:
    """For a thread, once the board shows, so that the first pin or zoom does not wait for it."""
    from PIL import ImageTk  # noqa: F401

    drawing_functions()
