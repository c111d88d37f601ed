"""A state that was really saved. It is never regenerated: a new version gets a new file beside it."""

import json
from pathlib import Path

from rules.stepper import Stepper
from tests.rules.claydonia.rowdy import GAME

FIXTURE = Path(__file__).parents[2] / "fixtures" / "claydonia-state-v2.json"


def test_a_state_of_version_2_keeps_its_preset_its_players_and_what_may_still_be_claimed():
    state = GAME.load(json.loads(FIXTURE.read_text(encoding="utf-8")))
    stepper, crab = Stepper(GAME, state), GAME.view(state, None).seats[0]
    assert (state.preset, crab.player, crab.colour, crab.creatures[0].hit_points) == ("kids", "Ann", "purple", 20)
    assert {option.actor for option in stepper.prompt.offered if option.purpose == "counter"} == {"p2", "p3"}
    stepper.answer("power/p1")
    assert stepper.prompt.offered[0].label == "Crab: Poke Bat"
