"""Whole matches: by bots, by script, and from a save."""

import json
from pathlib import Path
from random import Random

import pytest

from rules.bots import any_answer
from rules.claustrophobia.ruleset import Claustrophobia
from rules.prompts import Choice
from rules.ruleset import Setup
from rules.stepper import Stepper
from tests.ui.terminal.script import Script

SAVED = Path(__file__).parents[2] / "fixtures" / "claustrophobia-state-v1.json"


@pytest.mark.slow
@pytest.mark.parametrize("always_first", [False, True])
@pytest.mark.parametrize("rules", ["", 'ones = "roller"\nwounds = "cards"\ngnome_dice = 3'])
def test_blind_bots_finish_and_every_die_that_comes_or_goes_in_a_fight_is_told(rules, always_first):
    game = Claustrophobia()
    for seed in range(6):
        chance, match = Random(seed), Stepper(game, game.start(Setup(house_rules=rules)), str(seed), snapshots=False)
        life = {}
        for _ in range(3000):
            if (prompt := match.prompt) is None:
                break
            if match.state.phase == "set_up":
                life = {who.id: who.life for who in match.state.characters.values()}
            match.answer(
                prompt.offered[0].id if always_first and isinstance(prompt, Choice) else any_answer(prompt, chance)
            )
            for event in match.table.take_events():
                if event.kind == "damage":
                    life[event.facts["seat"]] -= event.facts["amount"]

        assert match.prompt is None
        assert life == {seat.id: seat.health for seat in game.view(match.state, None).seats}


@pytest.mark.slow
def test_a_script_plays_from_the_sheets_to_the_result():
    with Script("--game", "claustrophobia") as script:
        script.answer("add/gnome", "done", "add/creature", "done", "start", "ready")
        assert script.prompt["private_to"] == "Pip"
        script.answer("social", "physical", "all", [6, 5, 3, 2, 1], "fewer", 1, [4])
        script.answer("attack/c2", 5, 2, [6, 6, 5, 4, 2], [4, 1], "captured")

        assert (script.prompt, script.line["winners"]) == (None, ["Pip"])


def test_a_state_of_version_1_plays_on():
    game = Claustrophobia()
    match = Stepper(game, game.load(json.loads(SAVED.read_text())))
    assert match.prompt.text == "Moss: roll 4 dice to place 4 wounds"
    match.answer([1, 3, 4, 5])

    assert match.state.characters["c2"].summary == "5/4/7"
