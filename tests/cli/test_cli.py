import os
import subprocess
import sys

import pytest
from PIL import Image

from builders import FOUR_SEATS, MINE_IN_FRONT, PLAIN, ROOT, grid_of, replay_bytes, some_layout, write_jql
from jqlcore import Layout, read_layouts
from jqlcore.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


def test_show_searches_folders_and_goes_on_after_bad_input(run, tmp_path):
    write_jql(tmp_path / "sub" / "A.JQL")
    (tmp_path / "bad.jql").write_bytes(b"")
    (tmp_path / "notes.txt").write_text("nothing here")
    (tmp_path / "twins.jgs").write_bytes(replay_bytes({0: some_layout(1), 2: some_layout(1)}))
    status, out, err = run("show", "--line", tmp_path / "gone.jql", tmp_path)
    assert (status, out.split()) == (1, [PLAIN.line, some_layout(1).line, some_layout(1).line])
    assert [os.path.basename(line.split(": ")[0]) for line in err.splitlines()] == ["gone.jql", "bad.jql"]


def test_show_prints_advice_and_broken_rules_under_the_grid(run, tmp_path):
    layout = PLAIN.swapped(0, 28)
    status, out, _ = run("show", write_jql(tmp_path / "a.jql", layout), write_jql(tmp_path / "b.jql", MINE_IN_FRONT))
    assert status == 0
    assert (
        f"{grid_of(layout)}\n司令 in a headquarters" in out and f"{grid_of(MINE_IN_FRONT)}\n地雷 (a mine) must" in out
    )


def test_convert_between_all_formats(run, tmp_path):
    source = write_jql(tmp_path / "a.jql", header=b"QQGame JQL File\0\1\2\3\4")
    for name in ("b.JQL", "c.txt", "d.png"):
        assert run("convert", source, tmp_path / name) == (0, "", "")
    assert (tmp_path / "b.JQL").read_bytes() == source.read_bytes()
    assert read_layouts(tmp_path / "c.txt") == [PLAIN]
    with Image.open(tmp_path / "d.png") as image:
        assert (image.size, image.mode) == ((504, 644), "RGB")
    assert run("convert", source, tmp_path / "e.gif")[0] == 1


def test_convert_takes_a_seat_and_never_guesses_one(run, tmp_path):
    replay, out = tmp_path / "game.dat", tmp_path / "out.jql"
    replay.write_bytes(replay_bytes({1: FOUR_SEATS[1], 3: FOUR_SEATS[3]}, own=3))
    for seat in ([], ["--seat", "0"]):
        status, _, err = run("convert", replay, out, *seat)
        assert status == 1 and "--seat (1, 3" in err and not out.exists()
    for seat, colour in (("1", 1), ("own", 3), ("Blue", 1)):
        assert run("convert", replay, out, "--seat", seat)[0] == 0
        assert read_layouts(out) == [FOUR_SEATS[colour]]


@pytest.mark.parametrize("method", [[], ["--classic"]])
def test_random_repeats_with_a_seed(run, method):
    status, out, _ = run("random", "-n", 5, "--seed", 1, *method)
    assert status == 0 and len({Layout.from_line(line) for line in out.split()}) == 5
    assert out == run("random", "-n", 5, "--seed", 1, *method)[1] != run("random", "-n", 5, "--seed", 2, *method)[1]


def test_the_module_prints_chinese_into_a_western_pipe(tmp_path):
    command = [sys.executable, "-m", "jqlcore", "show", "--line", write_jql(tmp_path / "a.jql")]
    done = subprocess.run(command, cwd=ROOT, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, done.stdout.decode().strip()) == (0, PLAIN.line)
