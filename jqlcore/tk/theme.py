"""Dresses ttk's widgets in the board's colours, at the present zoom.

Beside the plain styles there are Primary and Chosen buttons, Quiet, Heading, News and Dark labels, and Dark.TFrame.
"""

from __future__ import annotations

from tkinter import ttk
from typing import TYPE_CHECKING

from PIL import ImageTk

from jqlcore.drawing import inks
from jqlcore.drawing.ticks import tick

if TYPE_CHECKING:
    from jqlcore.tk.host import Host


def _flat(colour: str) -> dict[str, str]:
    return {"background": colour, "lightcolor": colour, "darkcolor": colour}


def _button(style: ttk.Style, name: str, face: str, lit: str) -> None:
    style.configure(name, bordercolor=inks.EDGE, **_flat(face))
    faces = [("disabled", inks.PANEL), ("pressed", inks.DARK), ("active", lit)]
    style.map(name, background=faces, lightcolor=faces, darkcolor=faces)
    style.map(name, bordercolor=[("disabled", inks.BUTTON), ("focus", inks.GOLD)])


def dress(host: Host) -> list[ImageTk.PhotoImage]:
    """Returns the images that the styles use, which the caller keeps alive."""
    style, pixels, root = ttk.Style(host.root), host.pixels, host.root
    style.theme_use("clam")  # the one built-in theme that takes both colours and sizes
    style.configure(".", foreground=inks.PALE, font=host.font, bordercolor=inks.EDGE, **_flat(inks.PANEL))
    style.configure(".", troughcolor=inks.DARK, focuscolor=inks.PALE)
    style.configure(".", selectbackground=inks.CHOSEN_FILL, selectforeground=inks.PALE)
    style.map(".", background=[], foreground=[("disabled", inks.FAINT)], selectbackground=[], selectforeground=[])
    style.configure("Quiet.TLabel", foreground=inks.QUIET, font=host.small_font)
    style.configure("Heading.TLabel", foreground=inks.GOLD, font=host.bold_font)
    for name in ("Dark.TFrame", "Dark.TLabel"):
        style.configure(name, background=inks.DARK)
    style.configure("TButton", padding=(pixels(10), pixels(4)), width=0)
    _button(style, "TButton", inks.BUTTON, inks.BUTTON_LIT)
    _button(style, "Primary.TButton", inks.PRIMARY, inks.PRIMARY_LIT)
    style.configure("Card.TButton", padding=pixels(4))
    _button(style, "Card.TButton", inks.DARK, inks.CHOSEN_FILL)
    _button(style, "Chosen.TButton", inks.CHOSEN_FILL, inks.CHOSEN_FILL)
    style.configure("Chosen.TButton", bordercolor=inks.CHOSEN)
    style.configure("News.TLabel", foreground=inks.GOLD)
    images = []
    for kind in ("Checkbutton", "Radiobutton"):
        off, on = (tick(host.scale, is_round=kind == "Radiobutton", is_on=is_on) for is_on in (False, True))
        images += [ImageTk.PhotoImage(image, master=root) for image in (off, on)]
        label = (f"{kind}.focus", {"side": "left", "children": [(f"{kind}.label", {"sticky": "nswe"})]})
        style.layout(f"T{kind}", [(f"{kind}.padding", {"sticky": "nswe", "children": [label]})])  # type: ignore[list-item]
        style.configure(f"T{kind}", image=images[-2], compound="left")
        style.map(f"T{kind}", image=[("selected", images[-1])])
    for name in ("TEntry", "TCombobox"):
        style.configure(name, foreground=inks.INK, insertcolor=inks.INK, padding=pixels(3))
        style.configure(name, fieldbackground=inks.FIELD, lightcolor=inks.FIELD)
        style.map(name, fieldbackground=[], foreground=[], background=[])
    style.configure("TCombobox", background=inks.BUTTON, arrowcolor=inks.PALE, arrowsize=pixels(16))
    for name in ("TScrollbar", "TScale"):
        _button(style, name, inks.BUTTON, inks.BUTTON_LIT)
        style.configure(name, bordercolor=inks.DARK, arrowcolor=inks.PALE, arrowsize=pixels(16), gripcount=0)
    style.configure("TProgressbar", **_flat(inks.PRIMARY_LIT))
    style.configure("TSeparator", background=inks.EDGE)
    root.option_add("*TCombobox*Listbox.font", host.font)
    return images
