"""Every screen at every size."""

import pytest

from tests.ui.touch.audit import problems
from tests.ui.touch.driver import SIZES
from tests.ui.touch.tour import tour


@pytest.mark.parametrize("players", [2, 10])
def test_nothing_is_clipped_overlapping_or_too_small_to_tap(ui, players):
    found, stops = [], 0
    for stop in tour(ui, players):
        stops += 1
        for size in reversed(SIZES):
            ui.resize(size)
            found += [f"{stop} at {size}: {problem}" for problem in problems(ui)]

    assert not found, "\n".join(found)
    assert stops > 40
