"""What F1 opens."""

from __future__ import annotations

from tkinter import ttk
from typing import TYPE_CHECKING

from jqlcore.app.prompts import OK
from jqlcore.editing import help_page
from jqlcore.tk.colours import CHOSEN
from jqlcore.tk.dialog import Dialog

if TYPE_CHECKING:
    from jqlcore.tk.host import Host


def show_help(host: Host) -> None:
    dialog, pad = Dialog(host, host.root, (OK,)), host.pixels(8)
    prose, table = ttk.Frame(dialog.body), ttk.Frame(dialog.body)
    prose.pack(side="left", anchor="n")
    table.pack(side="left", anchor="n", padx=(2 * pad, 0))
    for number, section in enumerate(help_page.SECTIONS):
        ttk.Label(prose, text=host.words(section.heading), font=host.bold_font).pack(
            anchor="w", pady=(pad * bool(number), 0)
        )
        for paragraph in section.paragraphs:
            dialog.label(paragraph, prose, 340).pack(anchor="w", pady=(pad // 3, 0))
    ttk.Label(table, text=host.words(help_page.SHORTCUTS), font=host.bold_font).grid(sticky="w", padx=pad)
    rows = help_page.shortcut_rows(host.windows[0].commands())
    for number, (label, keys) in enumerate(rows):
        half, row = divmod(number, (len(rows) + 1) // 2)
        ttk.Label(table, text=host.words(label)).grid(row=row + 1, column=2 * half, sticky="nw", padx=pad, pady=1)
        ttk.Label(table, text=keys, foreground=CHOSEN).grid(row=row + 1, column=2 * half + 1, sticky="nw", pady=1)
    dialog.run()
