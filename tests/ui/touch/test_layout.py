"""Every screen at every size."""

import pytest

from tests.ui.touch.audit import faults_on
from tests.ui.touch.tour import tour


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 10])
def test_nothing_is_clipped_overlapping_or_too_small_to_tap(ui, players):
    found, stops = faults_on(ui, tour(ui, players))

    assert not found, "\n".join(found)
    assert stops > 40
