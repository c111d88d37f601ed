import itertools
import os
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files

import cv2
import numpy as np
import pytest

from tests.vision.dice.drawn_table import FACES, spread, sure_faces, table
from vision.dice.reader import read_dice
from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.dice_print import paint_badge, paint_toy
from vision.synthetic.dice_scenes import random_scene
from vision.synthetic.dice_styles import BLACK, RED, WHITE, Light, Style

MARBLED = Style(body=(0.5, 0.15, 0.3), ink=(0.5, 0.85, 0.95), vein=(0.2, 0.3, 0.05), pattern="marbled")
GLASS = Style(body=(0.8, 0.35, 0.05), ink=(1, 1, 1), translucency=0.6)


@pytest.mark.parametrize(
    "style", [WHITE, RED, BLACK, MARBLED, GLASS], ids=["white", "red", "black", "marbled", "glass"]
)
def test_dice_of_any_make_are_read(style):
    assert sure_faces(read_dice(table(spread(FACES, style=style)))) == FACES


@pytest.mark.slow
@pytest.mark.parametrize("size", [18, 40, 62, 110, 190, 400])
def test_dice_from_18_to_400_pixels_are_read_and_boxed(size):
    picture = table([DrawnDie(5, size, size, size, 20), DrawnDie(2, 2.6 * size, size, size, 65)], 4 * size, 2 * size)

    reading = read_dice(picture)

    assert sure_faces(reading) == [2, 5]
    assert reading.dice[0].box == pytest.approx(np.array([0.35, 0.35, 1.65, 1.65]) * size, abs=0.15 * size)


@pytest.mark.parametrize("value", [1, 4, 6])
def test_a_die_that_fills_a_phones_close_up_is_one_die(value):
    small = table([DrawnDie(value, 150, 120, 150, 15, lean=(0.1, -0.2))], 300, 240)

    assert sure_faces(read_dice(cv2.resize(small, None, fx=6, fy=6))) == [value]


@pytest.mark.parametrize("ink", [(0.06, 0.06, 0.06), (0.1, 0.1, 0.8)], ids=["black", "red"])
@pytest.mark.parametrize("scale", [2, 2.5])
def test_a_1_with_one_large_pip_is_read(ink, scale):
    assert sure_faces(read_dice(table(spread([1, 1, 1], 40, style=Style(ink=ink, one_scale=scale))))) == [1, 1, 1]


def white_print():
    picture = np.full((360, 480, 3), 238, np.uint8)
    for y in range(14, 360, 19):
        cv2.putText(picture, "roll two dice and add the claw's bonus to the damage " * 2, (-y, y), 0, 0.5, (40, 40, 40))
    return picture


def grille():
    picture = np.full((360, 480, 3), 170, np.uint8)
    for x, y in itertools.product(range(0, 490, 12), range(0, 370, 12)):
        cv2.circle(picture, (x + y // 2 % 12, y), 4, (20, 20, 20), -1, cv2.LINE_AA)
    return picture


@pytest.mark.parametrize("surface", [white_print, grille])
def test_white_dice_are_read_on_a_busy_surface(surface):
    picture = surface()
    paint_dice(picture, spread(FACES, 40))

    assert sorted(die.value for die in read_dice(picture).dice) == FACES


@pytest.mark.parametrize("values", [(1, 1), (2, 3), (6, 6), (4, 5)])
def test_a_pair_pressed_face_to_face_is_two_dice(values):
    pair = [DrawnDie(value, 200 + 34.6 * at, 160 + 20 * at, 40, 30) for at, value in enumerate(values)]

    assert sure_faces(read_dice(table(pair))) == list(values)


def test_twenty_dice_are_read_at_once():
    values = sorted((FACES * 4)[:20])

    assert sure_faces(read_dice(table(spread(values, 24, style=RED)))) == values


def test_dice_pressed_together_are_told_apart():
    block = [DrawnDie(value, 200 + 30 * (at % 3), 160 + 30 * (at // 3), 30) for at, value in enumerate(FACES)]

    assert sure_faces(read_dice(table(block))) == FACES


def heap(values, step, style):
    return [
        DrawnDie(value, 200 + step * (at % 4), 160 + step * (at // 4), 18, style=style)
        for at, value in enumerate(values)
    ]


def test_the_smallest_dice_are_all_found_in_a_heap():
    values = sorted(FACES * 2)

    assert sorted(die.value for die in read_dice(table(heap(values, 19, RED))).dice) == values


def test_a_block_of_the_smallest_dice_with_no_visible_seams_is_read():
    values = sorted(FACES * 2)

    reading = read_dice(table(heap(values, 18, BLACK)))

    assert sorted(die.value for die in reading.dice) == values


@pytest.mark.parametrize("exposure", [0.15, 2.2])
def test_dice_are_read_in_a_picture_that_is_far_too_dark_or_too_bright(exposure):
    assert sure_faces(read_dice(cv2.convertScaleAbs(table(spread(FACES, style=RED)), alpha=exposure))) == FACES


def test_at_the_edge_of_a_wide_view_the_top_face_is_read_and_not_a_side():
    slope = np.tan(np.radians(40))
    dice = [DrawnDie(value, 900, 30 + 50 * value, 24, 25 * value, lean=(slope, 0), seed=value) for value in FACES]

    assert [die.value for die in sorted(read_dice(table(dice, 960, 420)).dice, key=lambda die: die.box[1])] == FACES


@pytest.mark.parametrize("heading", [-90, 90, 0], ids=["upright", "upside down", "on its side"])
def test_dice_under_a_low_camera_are_not_taken_for_cocked(heading):
    lean = tuple(np.tan(np.radians(42)) * np.array([np.cos(np.radians(heading)), np.sin(np.radians(heading))]))
    dice = [replace(die, lean=lean, foreshortening=1) for die in spread(FACES, 40)]

    assert sure_faces(read_dice(table(dice))) == FACES


def test_from_very_low_down_the_top_face_is_read_and_not_the_larger_side():
    dice = [replace(die, lean=(0, -np.tan(np.radians(55))), foreshortening=1) for die in spread(FACES, 48)]

    assert sorted(die.value for die in read_dice(table(dice)).dice) == FACES


def test_a_tray_is_not_a_large_die_with_small_dice_for_pips():
    picture = table([], 640, 640)
    cv2.rectangle(picture, (90, 90), (550, 550), (25, 25, 25), -1)
    paint_dice(picture, [DrawnDie(3, 320, 320, 44, 20)])

    assert [die.value for die in read_dice(picture).dice] == [3]


@pytest.mark.slow
def test_cocked_dice_are_doubted_and_their_neighbours_are_not():
    neighbours = [DrawnDie(4, 190, 180, 36), DrawnDie(2, 300, 220, 36, 30)]
    cocked = [DrawnDie(6, 238, 180, 36, 10, tip=40, seed=direction) for direction in range(12)]

    lefts, middles, rights = zip(*(read_dice(table([*neighbours, die])).dice for die in cocked), strict=True)

    assert [die.doubt for die in middles] == ["cocked"] * 12
    assert not any(die.doubt for die in lefts + rights)


def test_a_die_half_out_of_the_picture_is_never_sure():
    reading = read_dice(table([DrawnDie(6, 8, 180, 40)]))

    assert not any(die.doubt is None for die in reading.dice)


def test_a_die_offers_its_other_faces():
    (die,) = read_dice(table(spread([4]))).dice

    assert sorted(die.others) == [1, 2, 3, 5, 6]


@pytest.mark.slow
def test_clutter_holds_no_sure_die():
    rng = np.random.default_rng(2027)

    dice = [die for _ in range(25) for die in read_dice(random_scene(rng, 256, 28, 0).picture).dice]

    assert [die for die in dice if die.doubt is None] == []


@pytest.mark.slow
def test_logos_and_toys_with_holes_are_no_sure_dice():
    rng, dice = np.random.default_rng(2028), []
    for _ in range(5):
        picture = table([])
        for x, y in itertools.product((80, 240, 400), (60, 240)):
            paint_toy(picture, rng, (x, y), 36, Light())
            paint_badge(picture, rng, (x + 40, y + 85), 36, ())
        dice += read_dice(picture).dice

    assert [die for die in dice if die.doubt is None] == []


def test_a_search_may_be_narrowed_to_a_box_and_a_size():
    picture = table([DrawnDie(3, 60, 60, 30), DrawnDie(5, 400, 300, 30)])

    (die,) = read_dice(picture, within=(380, 280, 420, 320), size=30).dice

    assert (die.value, die.box) == (5, pytest.approx((380, 280, 420, 320), abs=4))


def test_a_die_on_which_the_frames_disagree_is_doubted():
    three, five = (table([DrawnDie(value, 200, 200, 30)]) for value in (3, 5))

    (die,) = read_dice(three, voters=[five, five]).dice

    assert (die.value, die.others[0], die.doubt) == (5, 3, "unclear")


@pytest.mark.slow
def test_a_picture_of_48_megapixels_reads_like_a_small_one():
    assert sure_faces(read_dice(cv2.resize(table(spread([2, 6], 24)), (8000, 6000)))) == [2, 6]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (17, 17), (900, 15)])
def test_a_sliver_of_a_picture_has_no_dice(shape):
    assert sure_faces(read_dice(np.zeros((*shape, 3), np.uint8))) == []


def test_other_dice_are_refused():
    with pytest.raises(ValueError, match="not 20"):
        read_dice(table([]), 20)


def test_the_dice_weights_stay_under_five_megabytes_and_the_clay_weights_under_two():
    sizes = {each.name: len(each.read_bytes()) for each in (files("vision") / "models").iterdir()}
    assert 0 < sizes.pop("clay.onnx") < 2_000_000
    assert 0 < sum(sizes.values()) < 5_000_000


@pytest.mark.slow
def test_the_runtime_is_not_loaded_until_its_usage_reports_are_off():
    script = (
        "import os, sys, vision.throws, vision.dice.network as network;"
        "print('onnxruntime' in sys.modules); network.shipped('d6'); print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}

    assert subprocess.check_output([sys.executable, "-c", script], env=environment).split() == [b"False", b"1"]
