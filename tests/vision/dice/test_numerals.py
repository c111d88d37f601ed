from dataclasses import replace

import numpy as np
import pytest

from tests.benchmarks.dice_drawn import UNSEEN_FONTS
from tests.vision.dice.drawn_table import FACES, spread, sure_faces, table
from vision.dice.reader import read_dice
from vision.synthetic.dice import DrawnDie
from vision.synthetic.dice_styles import RED, Engraving

TEN = list(range(1, 11))


def numbered(**engraving):
    """A red die of a role-player's set, in a font that was never trained on."""
    engraving = Engraving(**{"font": UNSEEN_FONTS[0], **engraving})
    return replace(RED, numerals=True, edge_radius=0.04, corner_reach=0.87, engraving=engraving)


def left_to_right(dice):
    return [die.value for die in sorted(dice, key=lambda die: die.x)]


@pytest.mark.slow
@pytest.mark.parametrize("mark", ["line", "dot"])
def test_d10_are_read_with_0_as_ten_and_6_and_9_by_their_mark(mark):
    dice = spread(TEN, 44, 640, 480, sides=10, style=numbered(mark=mark))

    assert [die.value for die in read_dice(table(dice, 640, 480), 10).dice] == left_to_right(dice)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_d10_is_read_by_its_top_face_whatever_lies_beside_it(seed):
    order = tuple(np.random.default_rng(seed).permutation(TEN).tolist())
    dice = spread(TEN, 44, 640, 480, sides=10, style=numbered(order=order))

    assert [die.value for die in read_dice(table(dice, 640, 480), 10).dice] == left_to_right(dice)


def test_numeral_d6_are_read_among_pipped_ones():
    dice = spread(FACES * 2, 40, 640, 480)
    dice[:6] = [replace(die, style=numbered(height=0.55)) for die in dice[:6]]

    reading = read_dice(table(dice, 640, 480))

    assert [die.value for die in reading.dice] == left_to_right(dice)
    assert reading.sure


@pytest.mark.slow
@pytest.mark.parametrize("asked", [6, 10])
@pytest.mark.parametrize(("sides", "height"), [(4, 0.25), (8, 0.39), (12, 0.38), (20, 0.3)])
def test_no_other_shape_is_taken_for_a_sure_die(asked, sides, height):
    dice = spread([1, 2, 3, 4] * 2, 44, 640, 480, sides=sides, style=numbered(height=height))

    assert [die for die in read_dice(table(dice, 640, 480), asked).dice if die.doubt is None] == []


@pytest.mark.slow
def test_a_percentile_die_is_no_sure_d10():
    dice = spread(TEN[1:], 44, 640, 480, sides=10, style=numbered(tens=True))

    assert [die for die in read_dice(table(dice, 640, 480), 10).dice if die.doubt is None] == []


def test_a_logo_in_place_of_a_face_is_asked_about():
    logo = replace(RED, engraving=Engraving(height=0.6, symbols=((6, "&"),)))

    reading = read_dice(table([DrawnDie(3, 120, 180, 40), DrawnDie(6, 340, 180, 40, 20, logo)]))

    assert [die.value for die in reading.dice if die.doubt is None] == [3]
    assert not reading.sure


def test_dice_of_the_other_sort_are_left_out():
    picture = table([DrawnDie(3, 120, 180, 40), DrawnDie(8, 340, 180, 40, sides=10)])

    assert [sure_faces(read_dice(picture, sides)) for sides in (6, 10)] == [[3], [8]]
