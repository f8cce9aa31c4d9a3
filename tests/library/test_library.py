import os
import shutil

import pytest

from builders import FOUR_SEATS, PLAIN, grid_of, replay_bytes, some_layout, write_jql
from jqlcore.app.gallery import Gallery
from jqlcore.library.catalogue import Catalogue, FlagSide, Order, Origin, Query, Record
from jqlcore.library.occurrence import key_of
from scanning import scan


def catalogue_of(*folders):
    return Catalogue(scan(*folders).sources())


def names(catalogue, **query):
    return [row.seat.nickname if row.seat else row.name for row in catalogue.find(Query(**query))]


def test_a_layout_and_its_mirror_image_appear_once_with_their_record(tmp_path):
    write_jql(tmp_path / "a.jql")
    write_jql(tmp_path / "deep" / "er" / "B.JQL", PLAIN.flipped())
    table = {**FOUR_SEATS, 1: PLAIN}
    won = replay_bytes(table, defeated=(0, 2))
    games = {
        "won": won,
        "won, saved by another player": replay_bytes(table, defeated=(0, 2), own=2),
        "won, cut off": won[:420],
        "lost": replay_bytes(table, defeated=(1, 3)),
        "drawn": replay_bytes({**table, 1: PLAIN.flipped()}, ending=2),
        "unfinished": replay_bytes(table, moves=9)[:420],
    }
    for name, data in games.items():
        (tmp_path / f"{name}.jgs").write_bytes(data)
    catalogue = catalogue_of(tmp_path, tmp_path / "deep")
    assert len(catalogue) == 4
    assert len(catalogue.sources(catalogue.find(Query())[0])) == 8
    assert catalogue.record(key_of(PLAIN.cells)) == Record(played=4, won=1, drawn=1, lost=1)


@pytest.fixture
def mixed(tmp_path):
    for age, (name, layout) in enumerate({"10 Attack": PLAIN, "9 防守": PLAIN.swapped(0, 1).flipped()}.items()):
        os.utime(write_jql(tmp_path / f"{name}.jql", layout), (2e9 - age * 100,) * 2)
    (tmp_path / "game.jgs").write_bytes(replay_bytes({0: FOUR_SEATS[0], 2: FOUR_SEATS[2]}, own=2, defeated=(0,)))
    return catalogue_of(tmp_path)


def test_search_and_filters(mixed):
    assert names(mixed, search="ATT 10") == ["10 Attack.jql"]
    assert names(mixed, search="玩家0") == names(mixed, origin=Origin.OTHERS) == ["玩家0"]
    assert names(mixed, origin=Origin.MINE) == ["玩家2"]
    assert names(mixed, origin=Origin.FILES, flag_side=FlagSide.RIGHT) == ["9 防守.jql"]
    assert names(mixed, pins=tuple((cell, PLAIN.cells[cell]) for cell in (2, 3, 4, 26))) == [
        "9 防守.jql",
        "10 Attack.jql",
    ]


def test_orders(mixed):
    assert names(mixed) == ["9 防守.jql", "10 Attack.jql", "玩家0", "玩家2"]
    assert names(mixed, order=Order.DATE)[0] == "10 Attack.jql"
    assert names(mixed, order=Order.PLAYED)[:2] == ["玩家0", "玩家2"]
    assert names(mixed, order=Order.RECORD)[:2] == ["玩家2", "玩家0"]
    assert names(mixed, order=Order.LIKENESS, board=PLAIN.flipped().cells)[:2] == ["10 Attack.jql", "9 防守.jql"]


def test_one_win_in_one_does_not_outrank_nine_in_ten():
    assert Record(10, 9, 0, 1).standing > Record(1, 1, 0, 0).standing > Record(1, 0, 0, 1).standing > Record().standing


def test_bad_files_are_listed_and_plain_text_is_not(tmp_path):
    write_jql(tmp_path / "good.jql")
    texts = {
        "readme.txt": "你好",
        "empty.txt": "",
        "query.jql": "status = Open",
        "typo.txt": grid_of(PLAIN).replace("司", "军"),
    }
    for name, text in {**texts, "typed.txt": grid_of(some_layout(1))}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    scanner = scan(tmp_path, tmp_path / "unplugged")
    assert sorted(source.name for source in scanner.sources()) == ["good.jql", "typed.txt"]
    assert sorted(map(os.path.basename, scanner.problems)) == ["query.jql", "typo.txt", "unplugged"]


def test_a_rescan_notices_what_changed_and_only_that(tmp_path):
    folder = tmp_path / "drive"
    for name in "abc":
        write_jql(folder / f"{name}.jql")
    (folder / "bad.jql").write_bytes(b"")
    scanner = scan(folder)
    version = scanner.version
    assert scan(folder, scanner=scanner).version == version and len(scanner.problems) == 1
    (folder / "a.jql").unlink()
    os.utime(write_jql(folder / "b.jql", some_layout(1)), (2e9, 2e9))
    write_jql(folder / "bad.jql", some_layout(2))
    scan(folder, scanner=scanner)
    cells = {source.name: source.cells for source in scanner.sources()}
    assert cells == {"b.jql": some_layout(1).cells, "bad.jql": some_layout(2).cells, "c.jql": PLAIN.cells}
    assert not scanner.problems
    shutil.rmtree(folder)
    assert not scan(folder, scanner=scanner).sources() and list(scanner.problems) == [str(folder)]


def test_the_gallery_shows_a_bounded_window_and_keeps_the_selection():
    gallery = Gallery(100, 150)
    gallery.resize(420, 400)
    gallery.show(range(110_000))
    gallery.press_key("End")
    assert gallery.cursor == 109_999 and gallery.cursor in gallery.visible and len(gallery.visible) <= 16
    gallery.press_key("Shift+Up")
    assert gallery.selected == set(range(109_995, 110_000))
    x, y = gallery.place_of(109_995)
    assert gallery.index_at(x, y) == 109_995
    gallery.show([1, 109_995])
    assert (gallery.cursor, gallery.selected, gallery.offset) == (1, {109_995}, 0)
