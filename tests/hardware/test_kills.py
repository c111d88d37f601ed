import random

import pytest

from tests.hardware.killing import begin, kill_once


@pytest.mark.slow
def test_every_step_that_was_shown_survives_a_kill(home):
    begin("m")
    chance = random.Random(1)
    for _ in range(3):
        kill = kill_once(home, "m", chance)
        assert kill.saved in (kill.shown, kill.shown + 1)
        assert kill.notices == []
