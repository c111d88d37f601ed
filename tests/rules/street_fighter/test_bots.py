"""Whole matches, played by seeded bots."""

import json
from random import Random

import pytest

from rules.bots import any_answer
from tests.rules.street_fighter.bots import blank_match, check, first_answer, keen_answer, odd_match, play


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "most"), [(first_answer, 300), (any_answer, 3000)])
def test_blind_bots_finish_in_a_sensible_number_of_steps(answer, most):
    for seed in range(6):
        stepper = blank_match()
        steps = sum(1 for _ in play(stepper, answer, Random(seed)))
        assert stepper.prompt is None
        assert steps < most


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_odd_sheets_and_fixes_at_any_moment_keep_the_state_sound_and_storable(seed):
    chance = Random(seed)
    stepper = odd_match(chance)
    for step, _ in enumerate(play(stepper, keen_answer, chance, meddling=0.05)):
        check(stepper)
        if step % 10 == 0:
            assert stepper.ruleset.load(json.loads(json.dumps(stepper.ruleset.dump(stepper.state)))) == stepper.state
    assert stepper.prompt is None
