"""The guide's worked cases, GC1 to GC11."""

from dataclasses import replace

import pytest

from rules.prompts import Refused
from tests.rules.claustrophobia.playing import BIRD, MOSS, PIP, combat, fight, party


def at_the_advantage_roll(*sheets):
    table = combat(*sheets)
    table.aims()
    table.cards()
    return table


def test_gc1_equal_scores_are_split_by_all_the_dice_with_no_roll_off():
    table = at_the_advantage_roll(PIP, MOSS, BIRD)
    table.advantage("Pip", 5, 3)
    table.advantage("Moss", 5, 2)
    table.advantage("Bird", 4, 4)

    assert [seat.score for seat in table.view.seats] == [5, 5, 8]
    assert table.order == ["Bird", "Pip", "Moss"]
    assert table.asked == ("turn", "Bird")


def test_gc2_those_with_no_success_come_last_and_ones_cost_nothing():
    table = at_the_advantage_roll(PIP, MOSS, BIRD)
    table.advantage("Pip", 3, 3, 3, 2)
    table.advantage("Moss", 3, 1, 1)
    table.advantage("Bird", 4)

    assert table.order == ["Bird", "Pip", "Moss"]
    assert table.dice("Moss") == (6, 6, 8)


def test_gc3_a_full_tie_is_rolled_off_until_it_breaks():
    table = at_the_advantage_roll(PIP, MOSS)
    table.advantage("Pip", 6, 4, 2)
    table.advantage("Moss", 5, 5, 2)
    for who, face in (("Pip", 3), ("Moss", 3), ("Pip", 1), ("Moss", 5)):
        table.roll("roll_off", who, face)

    assert table.order == ["Moss", "Pip"]
    assert table.dice("Pip") == (8, 7, 5)


def test_gc4_each_success_over_the_defence_is_a_wound():
    table = fight(PIP, MOSS, BIRD)
    table.attack("Pip", "Moss", [6, 5, 4, 2], [5, 3, 2])
    table.place("Moss", 2, 6)

    assert table.dice("Moss") == (5, 6, 7)
    assert table.narrator() == "Pip"


@pytest.mark.parametrize("defence", [[4, 2], [6, 5, 4]])
def test_gc5_a_tie_or_a_won_defence_wounds_nobody(defence):
    table = fight(PIP, MOSS)
    table.attack("Pip", "Moss", [6, 3], defence)

    assert (table.dice("Pip"), table.dice("Moss")) == ((8, 7, 5), (6, 6, 8))
    assert table.narrator() == "Moss"
    assert table.asked == ("turn", "Moss")


def test_gc6_the_ones_of_both_rolls_wound_the_target():
    table = fight(PIP, MOSS)
    table.attack("Pip", "Moss", [6, 4, 1, 1], [5, 2, 1])
    table.place("Moss", 1, 3, 4, 5)

    assert (table.dice("Pip"), table.dice("Moss")) == ((8, 7, 5), (5, 4, 7))


def test_gc6_under_roller_each_side_takes_its_own_ones_the_target_first():
    table = fight(PIP, MOSS, rules='ones = "roller"')
    table.attack("Pip", "Moss", [6, 4, 1, 1], [5, 2, 1])
    table.place("Moss", 1, 3)
    table.place("Pip", 4, 5)

    assert (table.dice("Pip"), table.dice("Moss")) == ((8, 6, 4), (5, 5, 8))


def test_gc7_a_defender_who_wins_is_still_wounded_by_a_one():
    table = fight(PIP, MOSS)
    table.attack("Pip", "Moss", [2], [6, 5, 1])
    table.place("Moss", 4)

    assert (table.dice("Pip"), table.dice("Moss")) == ((8, 7, 5), (6, 5, 8))
    assert table.narrator() == "Moss"


@pytest.mark.parametrize(("choice", "hits", "wounds"), [("raise/3", 0, 1), ("raise/1", 1, 1), ("keep", 1, 2)])
def test_gc8_a_modifier_raises_the_die_its_owner_picks(choice, hits, wounds):
    table = fight(PIP, replace(MOSS, modifier=1))
    table.attack("Pip", "Moss", [5, 4], [6, 3, 1])
    assert f"({wounds} wound" in table.prompt.option(choice).label
    table.answer("raise", choice, "Moss")
    table.place("Moss", *[1] * wounds)

    assert table.events("hit" if hits else "held")[0].facts["hits"] == hits
    assert table.dice("Moss") == (6 - wounds, 6, 8)


def test_gc9_an_empty_sphere_defends_with_one_die_and_is_redone_when_placing():
    table = fight(PIP, BIRD, Pip="mental")
    table.answer("turn", f"attack/{table.id('Bird')}")
    table.answer("attack_dice", 3)
    table.roll("attack", "Pip", 6, 5, 2)
    table.roll("defence", "Bird", 3)
    table.place("Bird", 3, 5)

    assert len(table.events("redo")) == 1
    assert table.dice("Bird") == (1, 0, 0)


def test_gc10_wounds_that_take_every_die_are_not_placed_and_the_attack_to_come_is_lost():
    table = fight(PIP, BIRD, replace(BIRD, name="Crow"))
    table.attack("Pip", "Bird", [6, 6, 5, 4, 2], [4, 1])

    assert table.events("hit")[0].facts["wounds"] == 4
    assert table.seat("Bird").out
    table.answer("fate", "captured")
    assert table.seat("Bird").status == "captured"
    assert table.asked == ("turn", "Crow")


@pytest.mark.parametrize("count", [0, 6])
def test_gc11_an_attack_takes_from_one_die_up_to_the_sphere(count):
    table = fight(PIP, MOSS, Pip="social")
    table.answer("turn", f"attack/{table.id('Moss')}")

    with pytest.raises(Refused, match="from 1 to 5"):
        table.answer("attack_dice", count)


def test_gc11_outside_combat_each_one_costs_that_die():
    table = party(PIP)
    table.answer("party", "check")
    table.answer("who_checks", f"check/{table.id('Pip')}/mental")
    table.answer("check_dice", 4)
    table.roll("check", "Pip", 6, 4, 1, 1)

    assert table.events("check")[0].facts["successes"] == 2
    assert table.dice("Pip") == (8, 5, 5)
