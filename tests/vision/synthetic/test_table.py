"""The drawn table's answers are those of its pictures."""

import numpy as np
import pytest

from tests.calibration.drawn import table
from vision.synthetic.creatures import CLAY_COLOURS, KINDS, pea, sculpt

RED = CLAY_COLOURS["red"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_ball_is_painted_where_the_camera_model_puts_it(kind):
    creature = sculpt(4, RED, kind).at(300, -90, 40)

    picture = table().picture([creature])

    columns, rows = np.rint(table().view.to_pixels(creature.balls[:, :2], creature.balls[:, 2])).astype(int).T
    _, green, red = picture[rows, columns].astype(int).T
    assert (red >= 0.9 * green).all()  # Clay or an eye, never felt.
    assert table().creature_at([pea(RED), creature], *table().pixel_on(creature)) == 1


def test_gaps_and_centres_are_those_of_the_plan_view():
    one, other = pea(RED, 10).at(0, 0), pea(RED, 5).at(30, 40)

    assert one.gap_mm(other) == pytest.approx(35)
    assert one.gap_mm(other.at(8, 0)) == 0
    assert other.centre_mm == pytest.approx((30, 40), abs=0.2)


def test_squashing_lowers_and_spreads_and_a_lost_limb_takes_clay_away():
    beast = sculpt(1, RED, "beast")

    assert beast.squashed(0.4).height_mm == pytest.approx(0.4 * beast.height_mm)
    assert beast.squashed(0.4).radius_mm > beast.radius_mm
    assert len(beast.without_limb().balls) < len(beast.balls)
