from random import Random

import painted_armies as painted
import picture_scenes as scenes
import pytest
from picture_scenes import INSTALLED_FONTS as FONTS
from PIL import Image, ImageDraw

from builders import PLAIN
from jqlcore.base.progress import Cancelled, Job
from jqlcore.drawing.board_image import board_image
from jqlcore.drawing.geometry import Geometry
from jqlcore.drawing.palette import PIECE_COLOURS
from jqlcore.drawing.tiles import glow, tile
from jqlcore.formats.findings import DoubtfulLayout, NoArmyInPicture
from jqlcore.formats.picture.grid import army_near
from jqlcore.formats.picture.lattices import Lattice
from jqlcore.formats.picture.patches import Pyramid
from jqlcore.formats.picture.reader import read_picture, read_within_corners
from jqlcore.formats.picture.verdict import Flaw


def lines_in(data):
    reading = read_picture(data)
    assert not reading.problems
    return [found.layout.line for found in reading.found]


def flaw_of(image):
    with pytest.raises(NoArmyInPicture) as refusal:
        read_picture(painted.encoded(image, 85))
    assert refusal.value.picture.size == image.size
    return Flaw(refusal.value.cause)


def doubt_in(image):
    with pytest.raises(DoubtfulLayout) as refusal:
        read_picture(painted.encoded(image, 85))
    (doubt,) = refusal.value.doubts
    return doubt


def with_tile(cell, piece, colour="orange"):
    image, other = board_image(PLAIN, "orange", 1), tile(piece, colour, 1)
    image.paste(other, Geometry(1).piece_box(cell)[:2], other)
    return image


def test_the_real_pictures(samples):
    truth = {}
    for row in (samples / "pictures.tsv").read_text("utf-8").splitlines()[1:]:
        file, _, seat, line = row.split("\t")
        truth.setdefault(file, []).append((seat, line))
    assert len(truth) >= 8
    for file, armies in truth.items():
        path = samples / "pictures" / file
        if armies == [("-", "-")]:
            assert flaw_of(Image.open(path)) is Flaw.IN_PROGRESS
        else:
            found = read_picture(path.read_bytes()).found
            assert [(army.where.en or "bottom", army.layout.line) for army in found] == armies


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scene", [scenes.game_window, scenes.jql_editor])
def test_real_tiles_rearranged(samples, scene, seed):
    rng = Random(seed)
    image, lines = scene(rng, samples)
    assert lines_in(scenes.as_shared(rng, image, FONTS)) == lines


@pytest.mark.parametrize("number, colour", list(enumerate(PIECE_COLOURS)))
def test_our_own_board_small_and_compressed_keeps_its_colour(number, colour):
    image = painted.resized(Random(number), board_image(PLAIN, colour, 1), 0.75)
    (found,) = read_picture(painted.encoded(image, 60)).found
    assert (found.layout, found.colour) == (PLAIN, number)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "scene", [scenes.own_board, scenes.own_table, scenes.own_thumbnail, lambda rng: scenes.own_sheet(rng, 5)]
)
def test_our_own_pictures_after_a_chat(scene, seed):
    rng = Random(seed)
    image, lines = scene(rng)
    assert lines_in(scenes.as_shared(rng, image, FONTS)) == lines


def test_other_programs_are_mostly_read_and_never_misread():
    right = 0
    for seed in range(16):
        rng = Random(seed)
        image, lines = scenes.other_program(rng, FONTS)
        try:
            read = [found.layout.line for found in read_picture(painted.encoded(image, 70)).found]
        except (DoubtfulLayout, NoArmyInPicture):
            continue
        assert set(read) <= set(lines)
        right += read == lines
    assert right >= 14


@pytest.mark.parametrize("spacing", [0.1, 0.4, 0.7])
@pytest.mark.parametrize("shape", ["bare", "square"])
def test_the_first_characters_of_spaced_names_are_not_taken_for_short_names(spacing, shape):
    style = painted.game_style(Random(0), FONTS, (88, 40))
    vars(style).update(character=(20, 20), spacing=spacing, tile=(70, 30), shape=shape, roads=None, rails=None)
    assert lines_in(painted.encoded(painted.paint_army(Random(0), style, PLAIN.line)[0])) == [PLAIN.line]


@pytest.mark.parametrize("proposal", [(105, 70, 60, 40), (165, 120, 60, 53)])
def test_a_lattice_that_is_shifted_or_of_the_wrong_pitch_leads_to_its_army(proposal):
    image, _ = painted.paint_army(Random(0), painted.game_style(Random(0), FONTS, (60, 40)), PLAIN.line)
    army = army_near(Pyramid(image.convert("L")), Lattice(*proposal), 1)
    assert army.legible > 24.5 and army.lattice == pytest.approx((165, 110, 60, 40), abs=1.5)


def test_black_on_blue():
    style = painted.game_style(Random(0), FONTS)
    vars(style).update(ink=(0, 0, 0), face=(0, 0, 220), ground=(255, 255, 255), light=False, shadow=0)
    assert lines_in(painted.encoded(painted.paint_army(Random(0), style, PLAIN.line)[0])) == [PLAIN.line]


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_picture_on_its_side(turn):
    assert lines_in(painted.encoded(board_image(PLAIN, "blue", 1).rotate(turn, expand=True))) == [PLAIN.line]


def test_a_selected_piece():
    image, halo = board_image(PLAIN, "orange", 1), glow((90, 200, 255), 1)
    image.paste(halo, Geometry(1).glow_box(7)[:2], halo)
    image.paste(tile(PLAIN.cells[7], "orange", 1), Geometry(1).piece_box(7)[:2])
    assert lines_in(painted.encoded(image)) == [PLAIN.line]


@pytest.mark.parametrize("seed", range(6))
def test_one_move_is_not_repaired(seed):
    rng = Random(seed)
    image, _ = scenes.other_program(rng, FONTS, painted.after_one_move, painted.game_style(rng, FONTS))
    assert flaw_of(image) is Flaw.IN_PROGRESS


def test_a_face_down_army_a_cut_off_board_and_no_board():
    rng = Random(0)
    hidden, _ = scenes.other_program(rng, FONTS, scenes.face_down, painted.game_style(rng, FONTS))
    assert flaw_of(hidden) is Flaw.FACE_DOWN
    for box in ((0, 0, 252, 255), (0, 65, 252, 322), (68, 0, 252, 322), (0, 0, 252, 272)):
        assert flaw_of(board_image(PLAIN, "green", 1).crop(box)) is Flaw.CUT_OFF, box
    assert flaw_of(painted.clutter(rng, (640, 480), FONTS)) is Flaw.NO_BOARD


def test_the_games_empty_table_is_not_face_down(samples):
    assert flaw_of(scenes.real_tiles(samples)[0]) is Flaw.NO_BOARD


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (70, 70)])
def test_a_speck_of_a_picture(size):
    assert flaw_of(Image.new("RGB", size, "teal")) is Flaw.NO_BOARD


@pytest.mark.parametrize("cell, like", [(0, 1), (7, 22), (26, 0), (14, 26)])
def test_a_piece_too_many_is_a_doubt_that_names_the_cell(cell, like):
    assert PLAIN.cells[cell] != PLAIN.cells[like]
    doubt = doubt_in(with_tile(cell, PLAIN.cells[like]))
    assert cell in doubt.cells and len(doubt.cells) <= 4
    assert f"row {cell // 5 + 1}, column {cell % 5 + 1}" in doubt.cause.en


def test_an_enemy_of_the_same_kind_in_a_pieces_place_is_a_doubt():
    assert doubt_in(with_tile(0, PLAIN.cells[0], "blue")).cells == {0}


def test_a_covered_name_is_a_doubt_shown_front_row_up():
    image = board_image(PLAIN, "orange", 1)
    left, top, width, height = Geometry(1).piece_box(10)
    for x in range(left + 4, left + width - 4, 5):
        ImageDraw.Draw(image).rectangle((x, top + 4, x + 4, top + height - 4), PIECE_COLOURS["orange"], "white")
    doubt = doubt_in(image.rotate(90, expand=True))
    assert (doubt.layout, doubt.cells) == (PLAIN, {10}) and doubt.source.height > doubt.source.width


@pytest.mark.parametrize("seed", range(5))
def test_a_photo_is_read_from_its_corners(seed):
    photo, clicks, line = scenes.photo_of_an_army(Random(seed), FONTS)
    assert [found.layout.line for found in read_within_corners(photo, clicks).found] == [line]


def test_corners_around_nothing_give_only_a_doubt():
    with pytest.raises(DoubtfulLayout) as refusal:
        read_within_corners(Image.new("L", (300, 300), 90), [(20, 20), (280, 280), (20, 280), (280, 20)])
    assert len(refusal.value.doubts[0].cells) == 25


@pytest.mark.parametrize(
    "corners", [[(5, 5)] * 4, [(0, 0), (90, 90), (180, 180), (250, 250)], [(0, 0), (250, 0), (0, 250), (60, 60)], []]
)
def test_points_that_are_no_corners(corners):
    with pytest.raises(NoArmyInPicture, match="not the corners"):
        read_within_corners(board_image(PLAIN, "orange", 1), corners)


def test_reading_can_be_cancelled():
    data = painted.encoded(painted.clutter(Random(0), (1920, 1080), FONTS))
    job = Job(lambda: read_picture(data))
    job.cancel()
    with pytest.raises(Cancelled):
        job.result()
