import re
from random import Random

import pytest

from rules.claydonia.catalogue import all_powers
from rules.claydonia.simulation import Bots
from rules.ruleset import Setup
from rules.stepper import Stepper
from tests.rules.claydonia.playing import CLAWS, Creature, Playing, match, twisted
from tests.rules.claydonia.rowdy import GAME

HARD_WORDS = re.compile(r"%|(\b|\d)d[36]\b|Bite|[Bb]oxcars")


def rules_of(preset, house_rules=""):
    return GAME.start(Setup(house_rules=house_rules, preset=preset)).rules


def test_starting_hit_points_are_a_house_rule_that_endurance_and_a_twisted_mutant_keep_in_step_with():
    tough = Creature("B", "endurance", secret_rolls=([6] * 4,))
    table = match(
        Creature("A", missiles=("egg",)), tough, twisted("C", "speed", "poke"), rules="starting_hit_points = 25"
    )
    assert table.hit_points("A", "B", "C") == (17, 49, 17)
    assert [seat.health for seat in table.view.seats] == [17, 25, 25]


def test_missiles_must_leave_one_of_the_starting_hit_points():
    table = Playing(Setup(house_rules="starting_hit_points = 5"))
    table.choose("add")
    assert [option.facts["size"] for option in table.prompt.options if "cost" in option.facts][-1] == "walnut"


def test_a_preset_keeps_the_hosts_bans_and_fewer_hit_points():
    rules = rules_of("kids", 'banned_powers = ["Toss"]\nstarting_hit_points = 20')
    assert (rules.banned_powers, rules.starting_hit_points) == (("toss", "bite"), 20)
    assert rules_of("short", "starting_hit_points = 80").starting_hit_points == 25
    assert rules_of("classic") == rules_of("")


def test_a_rematch_keeps_its_preset_under_the_hosts_rules():
    previous = GAME.start(Setup(preset="kids"))
    assert GAME.start(Setup(house_rules="reuse_limbs = true", previous=previous)).rules.plain_words


def test_kids_see_hit_points_but_not_powers():
    table = Playing(Setup(preset="kids"))
    for name in "AB":
        table.add(Creature(name, "stomp"))
    assert (table.creature("A").hit_points, table.revealed("A")) == (25, [])


@pytest.mark.parametrize("seed", range(4))
def test_kids_are_offered_no_bite_no_percentage_and_no_dice_notation(seed):
    stepper = Stepper(GAME, GAME.start(Setup(preset="kids")), str(seed), snapshots=False)
    bots, words = Bots(stepper.state, 4, Random(seed)), []
    while (prompt := stepper.prompt) is not None:
        options = getattr(prompt, "options", ())
        words += [prompt.text, *(f"{option.label} {option.facts.get('help', '')}" for option in options)]
        stepper.answer(bots.answer(prompt))
        words += [event.text for event in stepper.table.take_events()]
    assert "7 or more hits, for 1 die" in " ".join(words)
    assert [text for text in words if HARD_WORDS.search(text)] == []


def test_a_childs_own_power_is_explained_without_hard_words():
    table = Playing(Setup(preset="kids"))
    table.add(Creature("A", "poison", CLAWS))
    assert "1 more die of damage" in table.seat("A", table.seat("A").id).powers[0].help
    allowed = (power for power in all_powers().values() if power.id != "bite")
    assert [power.id for power in allowed if HARD_WORDS.search(power.plain + power.plain_help)] == []


def test_a_child_makes_a_missile_without_hard_words():
    table = Playing(Setup(preset="kids"))
    for name in "AB":
        table.add(Creature(name, "missile_mastery"))
    table.start()
    table.use("A", "missile_mastery", "make")
    assert table.prompt.text == "What does A make? Each die of missile costs it 1 to 3 hit points."
