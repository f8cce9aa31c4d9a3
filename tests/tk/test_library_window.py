import threading
from pathlib import Path

import pytest

from builders import FOUR_SEATS, PLAIN, replay_bytes, some_layout, write_jql
from driver import CONTROL, click_widget, descendants
from jqlcore import read_layouts
from jqlcore.library import scanner
from jqlcore.system import desktop


@pytest.fixture
def folder(tmp_path):
    for seed in (1, 2, 3):
        write_jql(tmp_path / "布局" / f"{seed}.jql", some_layout(seed))
    return tmp_path / "布局"


def titles(window):
    return [window.library.card(index).title.en for index in range(len(window.library.rows))]


def test_an_empty_library_says_what_to_do_and_takes_a_folder(player, folder):
    window = player.open_library()
    assert "Drop a folder" in window.view.canvas.itemcget(window.view.notice, "text")
    player.file_answers.append(folder)
    player.press("Control-o", on=window.view.canvas)
    player.wait_until(lambda: window.status["text"] == "3 layouts")
    assert window.view.canvas.itemcget(window.view.notice, "text") == ""


def test_click_arrows_enter_and_double_click_open(player, folder):
    view = player.open_library(folder).view
    player.click_card(view, 0)
    player.press("Right", "Return", on=view.canvas)
    assert player.layout == some_layout(2) and player.title == "2.jql - jqledit"
    player.click_card(view, 2, times=2)
    assert player.layout == some_layout(3)


def test_an_opponents_layout_is_found_by_nickname_and_made_ready(player, folder):
    (folder / "game.jgs").write_bytes(replay_bytes(FOUR_SEATS, nicknames={3: "ace/高手"}, defeated=(0, 2)))
    window = player.open_library(folder)
    player.press("a", "c", "e", on=window.search)
    player.wait_for_library()
    player.press("Return", on=window.search)
    assert titles(window) == ["ace/高手"] and "won 1" in window.record["text"]
    player.press("Control-Shift-P", on=window.view.canvas)
    path = Path(player.clipboard_text())
    assert path.name == "ace_高手 game.jql" and read_layouts(path) == [FOUR_SEATS[3]]


def test_the_pins_filter_follows_the_board(player, folder):
    write_jql(folder / "mirror.jql", player.layout.flipped())
    player.click(0, 11, 26, state=CONTROL)
    window = player.open_library(folder)
    click_widget(window.pins_switch)
    player.wait_for_library()
    assert titles(window) == ["mirror.jql"]
    player.press("Shift-P")
    player.wait_for_library()
    assert len(titles(window)) == 4


def test_new_and_unreadable_files_are_noticed_when_the_focus_returns(player, folder):
    window = player.open_library(folder)
    player.press("Escape")
    write_jql(folder / "4.jql")
    (folder / "bad.jql").write_bytes(b"")
    window.view.canvas.focus_force()
    player.wait_until(lambda: "4.jql" in titles(window) and window.problems_button.winfo_viewable())
    player.will_answer("OK")
    click_widget(window.problems_button)
    assert "bad.jql\nthe file is empty" in player.dialog_texts[0]


def test_rename_overwrites_nothing_and_the_board_follows(player, folder):
    def typing(name):
        def answer(dialog):
            entry = next(widget for widget in descendants(dialog) if widget.winfo_class() == "TEntry")
            entry.delete(0, "end")
            entry.insert(0, name)
            click_widget(dialog.buttons[0])

        return answer

    player.open(folder / "1.jql")
    view = player.open_library(folder).view
    player.click_card(view, 0)
    player.will_answer(typing("2"), typing("../x"), typing("进攻"))
    player.press("F2", on=view.canvas)
    assert {path.stem: read_layouts(path)[0] for path in folder.iterdir()} == {
        "进攻": some_layout(1),
        "2": some_layout(2),
        "3": some_layout(3),
    }
    assert player.title == "进攻.jql - jqledit"


def test_without_a_recycle_bin_deleting_is_asked_as_for_good(player, folder, monkeypatch):
    monkeypatch.setattr(desktop, "has_recycle_bin", lambda _path: False)
    player.open(folder / "1.jql")
    window = player.open_library(folder)
    player.click_card(window.view, 0)
    player.will_answer("Cancel", "Delete for Good")
    player.press("Delete", on=window.view.canvas)
    assert (folder / "1.jql").exists()
    player.press("Delete", on=window.view.canvas)
    player.wait_for_library()
    assert titles(window) == ["2.jql", "3.jql"] and not (folder / "1.jql").exists() and player.title.startswith("*")


def test_a_selection_is_saved_without_overwriting(player, folder, tmp_path):
    write_jql(tmp_path / "out" / "1.jql")
    window = player.open_library(folder)
    player.click_card(window.view, 0)
    player.click_card(window.view, 2, state=CONTROL)
    player.file_answers.append(tmp_path / "out")
    player.press("Control-s", on=window.view.canvas)
    player.wait_until(lambda: "Saved 2 of 2" in window.status["text"])
    saved = {path.stem: read_layouts(path)[0] for path in (tmp_path / "out").iterdir()}
    assert saved == {"1": PLAIN, "1 (2)": some_layout(1), "3": some_layout(3)}


def test_thumbnails_show_while_reading_which_can_be_stopped_and_continued(player, folder, monkeypatch):
    def slow_drive(path):
        if "slow" in Path(path).parent.name:
            drive_answers.wait()
        return read(path)

    read, drive_answers = scanner._plain_cells, threading.Event()
    monkeypatch.setattr(scanner, "_plain_cells", slow_drive)
    for seed in (4, 5):
        write_jql(folder / "slow" / f"{seed}.jql", some_layout(seed))
    player.session.settings.add_library_folder(str(folder))
    player.press("Control-l")
    window = player.links.library
    player.wait_until(lambda: len(titles(window)) == 3 and "Reading" in window.status["text"])
    player.click(0, 1)
    assert player.title.startswith("*")
    click_widget(window.stop_button)
    drive_answers.set()
    player.wait_until(lambda: window.stop_button["text"] == "Continue")
    assert len(titles(window)) < 5
    click_widget(window.stop_button)
    player.wait_until(lambda: len(titles(window)) == 5)


def test_scrolling_needs_no_more_images(player, tmp_path):
    (tmp_path / "sheet.txt").write_text("\n".join(some_layout(seed).line for seed in range(500)), encoding="utf-8")
    view = player.open_library(tmp_path).view
    player.press("Next", "Next", on=view.canvas)
    images = len(player.root.image_names())
    player.press(*["Next"] * 10, "End", on=view.canvas)
    assert 499 in view.gallery.visible and len(player.root.image_names()) <= images + view.gallery.columns


def test_no_filter_is_cut_off_in_the_narrowest_window(player):
    player.session.settings.change(library_size=[1, 1])
    switch = player.open_library().pins_switch
    assert switch.winfo_width() == switch.winfo_reqwidth()
