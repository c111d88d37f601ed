"""What the kiosk does for the demo's drawn table, with no camera watching."""

import pytest

from hardware.simulated.table import DemoTable
from ui.controller.demo import Demo


@pytest.fixture(scope="module")
def demo():
    return DemoTable(seed=1)


def test_the_mat_gains_a_half_and_loses_the_dead(demo):
    Demo(demo).stock([1, 2, 3])
    first, _, third = demo.creatures

    Demo(demo).stock([1, 3, 3])

    assert len(demo.creatures) == 3
    assert (demo.creatures[0] is first, demo.creatures[1] is third) == (True, True)
    assert demo.creatures[2].body.colours[0].tolist() == third.body.colours[0].tolist()


def test_a_creature_put_down_just_short_of_another_goes_right_up_to_it(demo):
    Demo(demo).stock([1, 2])
    walker, other = demo.creatures
    places = (walker.at(other.x_mm - across, other.y_mm) for across in range(300, 0, -4))
    short = next(place for place in places if place.gap_mm(other) < 30)

    Demo(demo).carry(*demo.drawn.pixel_on(walker))
    Demo(demo).carry(*demo.drawn.view.to_pixels([(short.x_mm, short.y_mm)])[0])

    assert 0 < demo.creatures[0].gap_mm(other) < 5
