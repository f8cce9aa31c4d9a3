"""Takes docs/table.png from a made-up game. It needs a screen, and a Chinese font."""

import sys
import time
from pathlib import Path
from random import Random

from PIL import ImageGrab

sys.path.insert(0, str(Path(__file__).resolve().parent / "benchmarks"))

from measuring import ROOT, open_editor, temporary_home

from jqlcore import random_layout
from jqlcore.rules.fates import best_fighter
from played_games import game_of, played_replay


def main(home):
    app, random = open_editor(home), Random(5)
    app.host.workspace.settings.language = "zh"
    layouts = {colour: random_layout(random) for colour in range(4)}
    nicknames = dict(enumerate(("老王", "江南客", "稳扎稳打", "飞虎")))
    replay = played_replay(layouts, seed=2, moves=170, losers=(1, 3), nicknames=nicknames)
    app.links.show_game(game_of(replay), "junqi2021_12_4_14_2.jgs")
    viewer, view = app.links.table.viewer, app.links.table.view
    hero = best_fighter(viewer.seat_fates)
    viewer.follow(hero.unit.cell)
    viewer.go_to(hero.fights[-2].step)
    for _ in range(20):
        app.host.refresh()
        view.update()
        time.sleep(0.03)
    left, top = view.winfo_rootx(), view.winfo_rooty()
    picture = ImageGrab.grab((left, top, left + view.winfo_width(), top + view.winfo_height()))
    picture.save(ROOT / "docs" / "table.png", optimize=True)


if __name__ == "__main__":
    with temporary_home() as folder:
        main(folder)
