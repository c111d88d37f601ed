"""Modifiers, and the placing of wounds."""

from dataclasses import replace
from itertools import permutations

import pytest

from tests.rules.claustrophobia.playing import BIRD, MOSS, PIP, Sheet, fight


def test_points_stack_on_one_die_and_the_attacker_spends_first():
    table = fight(replace(PIP, modifier=2), replace(MOSS, modifier=1))
    table.attack("Pip", "Moss", [2, 2], [3])
    table.answer("raise", "raise/2", "Pip")
    table.answer("raise", "raise/3", "Pip")
    table.answer("raise", "keep", "Moss")
    table.place("Moss", 1)

    assert table.dice("Moss") == (5, 6, 8)


def test_a_modifier_is_there_again_for_every_roll_but_is_not_asked_about_over_successes():
    table = fight(replace(PIP, modifier=1), MOSS, BIRD)
    table.attack("Pip", "Moss", [3, 6], [6])
    table.answer("raise", "keep", "Pip")
    table.attack("Moss", "Pip", [6], [3])
    table.answer("raise", "raise/3", "Pip")
    table.attack("Bird", "Pip", [6], [4])

    assert (table.prompt.purpose, table.dice("Pip")) == ("aims", (8, 7, 5))


@pytest.mark.parametrize(
    ("attack", "defence", "asked"),
    [
        ([6, 2], [2], []),  # A 2 needs two points.
        ([3], [6, 6], []),  # The attack fails even with it, and the defence has won already.
        ([6, 6, 3], [3], ["Pip", "Moss"]),
        ([2], [6, 1], ["Moss"]),  # The 1 would wound.
    ],
)
def test_a_raise_is_asked_about_only_if_it_could_change_the_result(attack, defence, asked):
    table, found = fight(replace(PIP, modifier=1), replace(MOSS, modifier=1)), []
    table.attack("Pip", "Moss", attack, defence)
    while table.prompt.purpose == "raise":
        found.append(table.asked[1])
        table.answer("raise", "keep")
    assert found == asked


def test_no_raise_is_asked_about_when_the_target_loses_every_die_anyway():
    table = fight(replace(PIP, modifier=1), BIRD)
    table.attack("Pip", "Bird", [6, 6, 6, 3], [2])
    assert table.prompt.purpose == "fate"


def test_rolling_uses_no_dice_up_but_wounds_do():
    table = fight(PIP, MOSS)
    table.attack("Pip", "Moss", [6] * 8, [6, 6, 6, 6, 6, 6])
    table.place("Moss", 1, 2)
    table.answer("turn", "attack/c1")
    assert table.prompt.maximum == 4
    table.answer("attack_dice", 4)

    assert table.prompt.maximum == 8


def test_wound_dice_thrown_together_do_the_same_in_any_order():
    results = set()
    for faces in permutations([1, 2, 3]):
        table = fight(PIP, Sheet("Imp", (3, 0, 4), "creature"))
        table.attack("Pip", "Imp", [6] * 4, [2])
        table.roll("place", "Imp", *faces)
        results.add((table.dice("Imp"), table.prompt.facts["left"], table.prompt.dice.count))

    assert results == {((1, 0, 4), 2, 1)}


def test_cards_may_place_wounds_and_an_empty_sphere_is_no_draw():
    table = fight(PIP, Sheet("Imp", (1, 2, 2), "creature"), rules='wounds = "cards"')
    table.attack("Pip", "Imp", [6, 6], [2])
    table.answer("draw", "physical", "Imp")
    assert table.offered == ["mental", "social"]
    table.answer("draw", "social", "Imp")

    assert table.dice("Imp") == (0, 2, 1)


def test_damage_is_told_once_an_attack_without_its_surplus():
    table = fight(PIP, BIRD, MOSS, rules='ones = "roller"')
    table.attack("Pip", "Bird", [6, 6, 6, 6, 6, 1], [2])
    table.place("Pip", 1)

    told = [(e.facts["seat"], e.facts["by_seat"], e.facts["amount"]) for e in table.events("damage")]
    assert told == [("c2", "c1", 3), ("c1", None, 1)]
    assert table.seat("Pip").dealt == 3


def test_correcting_a_die_changes_the_wounds():
    table = fight(PIP, MOSS)
    table.attack("Pip", "Moss", [6, 2], [2])
    attack = next(entry for entry in table.referee.log() if entry.key == "attack/c1")
    table.referee.correct(attack.index, [6, 1])

    assert (table.asked, table.prompt.dice.count) == (("place", "Moss"), 2)
