"""The worked cases of Power Up, Taunts, the Special bar and wrestling, by their numbers."""

import pytest

from rules.prompts import Objection
from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import FIREBALL, HOLD, THROW, duel, fighter

WRESTLING = "wrestling = true"


def charging():
    table = duel(rules="power_up = true\ntaunts = true")
    table.fix("chi", "B", 1)
    return table


def test_sc17_power_up_regains_chi_for_each_net_success():
    table = charging()
    table.open("A Block", "B Power Up")
    table.roll("focus", "B", "10 9 8 7")
    assert table["B"].chi == 3


def test_sc17_an_attack_in_reach_spoils_a_power_up_even_by_missing():
    table = charging()
    table.open("A Jab", "B Power Up")
    table.pick("respond", "B", "take")
    table.score("attack", "A", 0)
    assert (table["B"].chi, table.view.turn) == (1, 2)


def test_sc17_a_taunt_drains_chi():
    table = charging()
    table.open("A Block", "B Taunt")
    table.roll("taunt", "B", "9 8 7 2")
    assert table["A"].chi == 4


def boosted(focus=3, chi=5):
    table = duel(a=fighter("A", FIREBALL, focus=focus), rules="special_bar = true", on=None)
    table.fix("bar", "A", 4)
    table.fix("chi", "A", chi)
    table.lead("A")
    table.declare("B", "Roundhouse")
    table.choose("boost/reach", "boost/damage", "boost/damage")
    return table


def test_sc18_boosts_stop_at_focus():
    with pytest.raises(Objection, match="cannot exceed Focus"):
        boosted().choose("boost/damage")
    assert "boost/damage" in boosted(focus=4).offered()


@pytest.mark.parametrize(("chi", "left"), [(5, (1, 4)), (0, (0, 0))])
def test_sc18_the_bar_boosts_a_fireball_and_pays_when_chi_is_gone(chi, left):
    table = boosted(chi=chi)
    table.declare("A", "Fireball")
    table.choose("trade", "press")
    table.roll("attack", "A", "8 6 5 4 3 2 2")
    table.roll("damage", "A", "9 8 7 3 2")
    assert (table["B"].health, (table["A"].bar, table["A"].chi)) == (7, left)


def test_sc19_a_wrestlers_boxes_take_damage_first():
    table = duel(rules=WRESTLING)
    table.fix("boxes", "B", 2)
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 3)
    table.score("damage", "A", 5)
    assert (table["B"].boxes, table["B"].health, table["B"].conditions) == (5, 8, ("dizzy",))
    table.roll("recovery", "B", "9 7 3 1")
    assert table["B"].boxes == 3


def test_sc19_a_steel_chair_hurts_for_real():
    table = duel(a=fighter("A", Maneuver("Chair", "weapon", damage=3, flags=("metal",))), rules=WRESTLING)
    table.fix("boxes", "B", 2)
    table.unopposed("A Chair", "B")
    table.score("attack", "A", 1)
    table.score("damage", "A", 2)
    assert (table["B"].boxes, table["B"].health) == (2, 8)


def test_sc20_the_ring_softens_a_throw_and_a_botched_one_hurts_for_real():
    table = duel(a=fighter("A", THROW), rules=WRESTLING)
    table.unopposed("A Throw", "B", to=6)
    botched = table.fork()

    table.roll("attack", "A", "9 7 5 4 3 2")
    table.roll("damage", "A", "8 3")
    assert (table["B"].boxes, table["B"].health, table["B"].conditions) == (1, 10, ("down",))

    botched.roll("attack", "A", "6 5 4 3 2 1")
    botched.roll("damage", "A", "9 8 7 4 3 2")
    assert (botched["B"].boxes, botched["B"].health) == (0, 7)


@pytest.mark.parametrize("hold", ["Pin", "Hug"])
def test_sc21_a_pin_wins_in_two_turns_and_a_submission_in_the_victims_stamina(hold):
    table = duel(b=fighter("B", HOLD), rules=WRESTLING)
    table.unopposed(f"B {hold}", "A", to=5)
    table.score("attack", "B", 1)
    table.score("damage", "B", 1)
    table.roll("escape", "A", "8 5 3 2")
    table.roll("hold", "B", "7 4 2")
    table.score("recovery", "A", 1)
    for _ in range(1 if hold == "Pin" else 2):
        table.pick("grip", "B", "keep")
        table.score("damage", "B", 0)
        table.roll("escape", "A", "6 5 3 2")
        table.roll("hold", "B", "9 4 2")
    assert table.view.headline == f"B wins by {'pin' if hold == 'Pin' else 'submission'}!"
