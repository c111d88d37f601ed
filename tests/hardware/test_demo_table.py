import math
from itertools import pairwise

import numpy as np
import pytest

from hardware.sensors.interface import DiceWanted, Surveyed
from hardware.simulated.table import DemoTable, open_demo
from tests.hardware.tables import watched
from tests.hardware.waiting import Inbox, faces, until


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    rig, table = open_demo(tmp_path_factory.mktemp("demo"), seed=1)
    until(lambda: rig.status.measures)
    yield rig, table
    rig.close()


@pytest.mark.slow
def test_thrown_dice_are_read_from_their_pixels_even_the_same_ones_twice(demo):
    rig, table = demo
    watched(rig)
    for serial in (1, 2):
        rig.want(DiceWanted(serial, 3, 6))
        table.throw(3, faces=[1, 4, 6])
        thrown = Inbox(rig).landed()
        assert (thrown.serial, faces(thrown)) == (serial, [1, 4, 6])


@pytest.mark.slow
def test_a_creature_walked_up_to_another_stops_in_reach_and_is_measured_there(demo):
    rig, table = demo
    inbox, crab, slug = Inbox(rig), table.add((600, 500)), table.add((1200, 500))
    watched(rig)
    for name, pixel in (("Crab", crab), ("Slug", slug)):
        inbox.enrolled(name, pixel)
    table.tap(*crab)
    assert table.held == crab
    table.tap(*slug)
    assert table.held is None
    true_mm = table.creatures[0].gap_mm(table.creatures[1])
    assert 0 < true_mm <= 5
    gap = until(lambda: [gap for each in inbox.all(Surveyed) for gap in each.survey.gaps if gap.mm < 100])[-1]
    assert math.isclose(gap.mm, true_mm, abs_tol=7)
    assert table.remove(slug)
    assert len(table.creatures) == 1


@pytest.mark.slow
def test_dice_tumble_before_they_lie_still():
    table = DemoTable(seed=2)
    table.throw(2)
    pictures = [table.read() for _ in range(11)]
    moved = [not np.array_equal(a, b) for a, b in pairwise(pictures)]
    assert all(moved[:6])
    assert not moved[-1]


@pytest.mark.parametrize(("count", "shown"), [(2, [1]), (1, [7]), (0, None), (31, None)])
def test_an_impossible_throw_is_refused(count, shown):
    with pytest.raises(ValueError, match="not a throw"):
        DemoTable().throw(count, faces=shown)
