"""`python -m tests.benchmarks.kiosk_random_taps` makes many more."""

import pytest

from tests.ui.touch.driver import SIZES
from tests.ui.touch.monkey import monkey, with_random_powers


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "players"), [(0, 0), (1, 2), (3, 5)])
def test_random_taps_meet_no_exception_and_no_dead_end(ui, seed, players):
    ui.resize(SIZES[seed])
    if players:
        with_random_powers(ui, players, seed)

    seen = monkey(ui, seed, taps=150)

    assert len(seen) >= 5
