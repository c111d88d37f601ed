import itertools
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.synthetic.dice import DrawnDie, numeral_axes, paint_dice, scatter, top_offset
from vision.synthetic.dice_scenes import random_scene
from vision.synthetic.dice_solids import solid
from vision.synthetic.dice_styles import WHITE, Engraving, random_numeral_style


def drawn(die):
    picture = np.full((200, 200, 3), 255, np.uint8)
    paint_dice(picture, [die])
    return picture


def pips_in(picture):
    blue, _, red = cv2.split(picture.astype(np.int16))
    return cv2.connectedComponentsWithStats((red - blue > 80).astype(np.uint8))[3][1:]


SORTS = ["pips", "pips", "d4", "d6", "d8", "d10", "d12", "d20", "d100"]
RED_PIPS = replace(WHITE, ink=(0, 0, 1))


@pytest.mark.parametrize("value", range(1, 7))
def test_from_above_a_die_shows_as_many_pips_as_its_value(value):
    assert len(pips_in(drawn(DrawnDie(value, 100, 100, 80, turn=17 * value, style=RED_PIPS)))) == value


def test_from_aside_the_top_face_leans_away_and_a_side_shows():
    die = DrawnDie(1, 100, 100, 80, style=RED_PIPS, lean=(0.7, 0))

    pips = pips_in(drawn(die))

    assert top_offset(die) == pytest.approx((28, 0), abs=0.01)
    assert max(pips.tolist()) == pytest.approx([128, 100], abs=0.5)
    assert len(pips) > 2


def test_every_face_of_a_d10_looks_different():
    faces = [drawn(DrawnDie(value, 100, 100, 80, sides=10))[85:125, 85:115] for value in range(1, 11)]

    assert min(cv2.absdiff(a, b).mean() for a, b in itertools.combinations(faces, 2)) > 10


@pytest.mark.parametrize(("sides", "corners"), [(4, 4), (6, 8), (8, 6), (10, 12), (12, 20), (20, 12)])
def test_each_shape_has_the_faces_and_corners_of_the_real_one(sides, corners):
    assert (len(solid(sides).frames), solid(sides).corners.shape[1]) == (sides, corners)


@pytest.mark.slow
def test_any_number_may_lie_beside_any_other_on_a_d10():
    rng = np.random.default_rng(0)

    orders = [random_numeral_style(rng, 10, None).engraving.order for _ in range(500)]

    assert all(sorted(order) == list(range(1, 11)) for order in orders)
    assert len({order[:2] for order in orders}) > 85


@pytest.mark.parametrize("turn", [0, 70, 200])
def test_a_numeral_lies_where_its_axes_say_and_its_line_is_below_it(turn):
    order = (6, 1, 2, 3, 4, 9, 5, 7, 8, 10)  # The 9, which has a line too, lies underneath.
    bare, marked = (
        DrawnDie(
            6, 100, 100, 90, turn, replace(RED_PIPS, engraving=Engraving(mark=mark, order=order)), 10, lean=(0.2, 0.1)
        )
        for mark in ("none", "line")
    )
    drop, down = numeral_axes(marked)

    line = np.argwhere(cv2.absdiff(drawn(bare), drawn(marked))[..., 0] > 100).mean(axis=0)[::-1]

    assert line == pytest.approx(100 + np.array(top_offset(marked)) + drop + 0.24 * down, abs=1.5)


def test_a_die_may_lie_partly_or_wholly_outside_the_picture():
    assert (drawn(DrawnDie(4, -5, 199, 40)) < 255).any()
    assert (drawn(DrawnDie(4, -500, 900, 40)) == 255).all()


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(ValueError, match="no face 7"):
        drawn(DrawnDie(7, 100, 100, 40))


def test_scattered_dice_keep_apart_inside_their_box():
    dice = scatter([3] * 20, (100, 50, 500, 400), 30, np.random.default_rng(0))

    assert all(130 <= die.x <= 470 and 80 <= die.y <= 370 for die in dice)
    assert min(math.hypot(a.x - b.x, a.y - b.y) for a, b in itertools.combinations(dice, 2)) > 30 * math.sqrt(2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_seed_fixes_a_random_scene(seed):
    first, again = (random_scene(np.random.default_rng(seed), 128, 20, seed % 4, SORTS, mishaps=0.3) for _ in range(2))

    assert first.dice == again.dice
    assert np.array_equal(first.picture, again.picture)
