import json
import os
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files

import cv2
import numpy as np
import pytest

from tests.benchmarks.dice_drawn import UNSEEN_FONTS
from vision.dice.reader import read_dice
from vision.pictures import load_picture
from vision.synthetic.dice import DrawnDie, paint_dice, scatter
from vision.synthetic.dice_scenes import random_scene
from vision.synthetic.dice_styles import BLACK, RED, WHITE, Style

MARBLED = Style(body=(0.5, 0.15, 0.3), ink=(0.5, 0.85, 0.95), vein=(0.2, 0.3, 0.05), pattern="marbled")
GLASS = Style(body=(0.8, 0.35, 0.05), ink=(1, 1, 1), translucency=0.6)
FACES = [1, 2, 3, 4, 5, 6]


def table(dice, width=480, height=360):
    picture = np.full((height, width, 3), (95, 135, 110), np.uint8)
    paint_dice(picture, dice)
    return picture


def spread(values, size=30, width=480, height=360, **more):
    return scatter(values, (0, 0, width, height), size, np.random.default_rng(0), **more)


def sure_faces(reading):
    assert reading.sure, reading
    return sorted(die.value for die in reading.dice)


@pytest.mark.parametrize(
    "style", [WHITE, RED, BLACK, MARBLED, GLASS], ids=["white", "red", "black", "marbled", "glass"]
)
def test_dice_of_any_make_are_read(style):
    assert sure_faces(read_dice(table(spread(FACES, style=style)))) == FACES


@pytest.mark.parametrize("size", [18, 40, 62, 110, 190, 400])
def test_dice_from_18_to_400_pixels_are_read_and_boxed(size):
    picture = table([DrawnDie(5, size, size, size, 20), DrawnDie(2, 2.6 * size, size, size, 65)], 4 * size, 2 * size)

    reading = read_dice(picture)

    assert sure_faces(reading) == [2, 5]
    assert reading.dice[0].box == pytest.approx(np.array([0.35, 0.35, 1.65, 1.65]) * size, abs=0.15 * size)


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


def test_a_block_of_the_smallest_dice_with_no_visible_seams_is_right_or_not_sure():
    values = sorted(FACES * 2)

    reading = read_dice(table(heap(values, 18, BLACK)))

    assert not reading.sure or sure_faces(reading) == values


@pytest.mark.parametrize("exposure", [0.15, 2.2])
def test_dice_are_read_in_a_picture_that_is_far_too_dark_or_too_bright(exposure):
    assert sure_faces(read_dice(cv2.convertScaleAbs(table(spread(FACES, style=RED)), alpha=exposure))) == FACES


def test_at_the_edge_of_a_wide_view_the_top_face_is_read_and_not_a_side():
    slope = np.tan(np.radians(40))
    dice = [DrawnDie(value, 900, 30 + 50 * value, 24, 25 * value, lean=(slope, 0), seed=value) for value in FACES]

    assert [die.value for die in sorted(read_dice(table(dice, 960, 420)).dice, key=lambda die: die.box[1])] == FACES


def test_cocked_dice_are_doubted_and_their_neighbours_are_not():
    neighbours = [DrawnDie(4, 190, 180, 36), DrawnDie(2, 300, 220, 36, 30)]
    cocked = [DrawnDie(6, 238, 180, 36, 10, tip=40, seed=direction) for direction in range(12)]

    lefts, middles, rights = zip(*(read_dice(table([*neighbours, die])).dice for die in cocked), strict=True)

    assert sum(die.doubt == "cocked" for die in middles) >= 11
    assert all(die.doubt or die.value == 6 for die in middles)
    assert not any(die.doubt for die in lefts + rights)


def test_a_die_half_out_of_the_picture_is_never_sure():
    reading = read_dice(table([DrawnDie(6, 8, 180, 40)]))

    assert not any(die.doubt is None for die in reading.dice)


def test_a_die_offers_its_other_faces():
    (die,) = read_dice(table(spread([4]))).dice

    assert sorted(die.others) == [1, 2, 3, 5, 6]


def test_clutter_holds_no_sure_die():
    rng = np.random.default_rng(2027)

    dice = [die for _ in range(25) for die in read_dice(random_scene(rng, 256, 28, 0).picture).dice]

    assert [die for die in dice if die.doubt is None] == []


def test_d10_are_read_in_a_font_never_trained_on_with_0_as_ten_and_6_and_9_by_their_mark():
    values = list(range(1, 11))
    dice = spread(values, 44, 640, 480, sides=10, style=replace(RED, font=UNSEEN_FONTS[1]))

    reading = read_dice(table(dice, 640, 480), 10)

    assert [die.value for die in reading.dice] == [die.value for die in sorted(dice, key=lambda die: die.x)]


def test_dice_of_the_other_sort_are_left_out():
    picture = table([DrawnDie(3, 120, 180, 40), DrawnDie(8, 340, 180, 40, sides=10)])

    assert [[die.value for die in read_dice(picture, sides).dice] for sides in (6, 10)] == [[3], [8]]


def test_a_search_may_be_narrowed_to_a_box_and_a_size():
    picture = table([DrawnDie(3, 60, 60, 30), DrawnDie(5, 400, 300, 30)])

    (die,) = read_dice(picture, within=(380, 280, 420, 320), size=30).dice

    assert (die.value, die.box) == (5, pytest.approx((380, 280, 420, 320), abs=4))


def test_a_die_on_which_the_frames_disagree_is_doubted():
    three, five = (table([DrawnDie(value, 200, 200, 30)]) for value in (3, 5))

    (die,) = read_dice(three, voters=[five, five]).dice

    assert (die.value, die.others[0], die.doubt) == (5, 3, "unclear")


def test_a_picture_of_48_megapixels_reads_like_a_small_one():
    assert sure_faces(read_dice(cv2.resize(table(spread([2, 6], 24)), (8000, 6000)))) == [2, 6]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (17, 17), (900, 15)])
def test_a_sliver_of_a_picture_has_no_dice(shape):
    assert sure_faces(read_dice(np.zeros((*shape, 3), np.uint8))) == []


def test_other_dice_are_refused():
    with pytest.raises(ValueError, match="not 20"):
        read_dice(table([]), 20)


def test_the_weights_stay_under_five_megabytes():
    assert 0 < sum(len(each.read_bytes()) for each in (files("vision") / "models").iterdir()) < 5_000_000


def test_the_runtime_is_not_loaded_until_its_usage_reports_are_off():
    script = (
        "import os, sys, vision.throws, vision.dice.network as network;"
        "print('onnxruntime' in sys.modules); network.shipped('d6'); print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}

    assert subprocess.check_output([sys.executable, "-c", script], env=environment).split() == [b"False", b"1"]


def test_photographs_kept_out_of_training_are_read(shared_data):
    rows = map(json.loads, (shared_data / "dice" / "labels.jsonl").read_text().splitlines())
    rows = [row for row in rows if row["source"] not in ("byler", "rune-trays") and row["view"] == "overhead"][::3]

    readings = [read_dice(load_picture(shared_data / "dice" / row["file"])) for row in rows]

    wrong = [
        each
        for each, row in zip(readings, rows, strict=True)
        if sorted(die.value for die in each.dice) != row["values"]
    ]
    assert len(wrong) <= 0.05 * len(rows)
    assert not any(reading.sure for reading in wrong)
