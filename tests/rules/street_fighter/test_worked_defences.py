"""The worked cases of Blocks, Dodges, Interrupts and Counters, by their numbers."""

import pytest

from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import duel, fighter


@pytest.mark.parametrize(("attack", "damage", "health"), [("8 6 5 4 3 2 2", None, 10), ("8 7 5 4 3 2 2", "7", 9)])
def test_sc6_a_faster_block_adds_to_soak_and_speeds_the_next_turn(attack, damage, health):
    table = duel()
    table.open("A Jab", "B Block")
    assert (table["A"].speed, table["B"].speed) == (6, 7)
    table.roll("attack", "A", attack)
    if damage:
        table.roll("damage", "A", damage)
    table.lead("A")
    assert (table["B"].health, table.declaration("Jab").facts["speed"]) == (health, 7)


@pytest.mark.parametrize(("stamina", "blocks", "dice"), [(7, True, 0), (6, True, 1), (4, False, 1)])
def test_sc7_a_total_block_needs_five_over_the_pool(stamina, blocks, dice):
    table = duel(b=fighter("B", stamina=stamina))
    if blocks:
        table.open("A Jab", "B Block")
    else:
        table.fix("raise_soak", "B", 7)
        table.unopposed("A Jab", "B")
    table.roll("attack", "A", "9 8 7 5 4 3 2")
    assert "6 less soak" in (table.prompt.text if dice else table.said())
    assert (table.asks()[0], table.dice()) == (("damage", 1) if dice else ("initiative", 1))


@pytest.mark.parametrize(("lead", "damage", "health"), [("A", "9 8", 8), ("B", "9", 9)])
def test_sc8_a_block_of_equal_speed_holds_only_for_the_lead(lead, damage, health):
    table = duel()
    table.open("A Block", "B Jab")
    table.go("B", 8)
    table.fix("place", "B", 6)
    if lead == "A":
        table.open("A Short", "B Block")
    else:
        table.open("B Block", "A Short")
        table.go("A")
    assert (table["A"].speed, table["B"].speed) == (7, 7)
    table.roll("attack", "A", "8 7 6 5 3 2")
    table.roll("damage", "A", damage)
    assert table["B"].health == health


def test_sc9_a_dodge_cancels_successes_and_retreats():
    table = duel()
    table.open("A Fierce", "B Roundhouse")
    table.pick("respond", "B", "dodge")
    table.roll("attack", "A", "9 8 7 5 4 3 2")
    partial = table.fork()

    table.roll("dodge", "B", "10 8 7 4 2 1")
    assert table.offered() == ["to/7", "to/8", "to/9"]
    table.pick("retreat", "B", "to/7")
    assert (table["B"].health, table.hex("B"), table.view.turn) == (10, 7, 2)

    partial.roll("dodge", "B", "10 8 6 4 2 1")
    partial.roll("damage", "A", "9 7 3 2")
    partial.pick("retreat", "B", "to/7")
    assert (partial["B"].health, partial.hex("B")) == (8, 7)


def test_sc9_a_faster_attack_beats_a_dodge_with_no_roll():
    table = duel()
    table.fix("raise_speed", "A", 2)
    table.open("A Jab", "B Roundhouse")
    table.pick("respond", "B", "dodge")
    table.score("attack", "A", 3)
    table.score("damage", "A", 1)
    assert (table["B"].health, table.hex("B"), table.view.turn) == (9, 6, 2)


def interrupt():
    table = duel()
    table.open("A Fierce", "B Short")
    table.pick("respond", "B", "interrupt")
    table.go("B")
    table.pick("answer", "A", "press")
    return table


def test_sc10_an_interrupt_with_more_successes_hits_first():
    table = interrupt()
    table.roll("attack", "A", "8 6 5 4 3 2 2")
    table.roll("attack", "B", "9 8 7 5 3 1")
    table.roll("damage", "B", "8 7 4")
    assert (table.health(), table.view.turn) == ((8, 10), 2)


def test_sc11_equal_successes_are_a_double_hit_at_base_damage():
    table = interrupt()
    table.roll("attack", "A", "8 7 5 4 3 2 2")
    table.roll("attack", "B", "9 8 6 5 3 1")
    table.roll("damage", "A", "9 7 2")
    table.roll("damage", "B", "8")
    assert table.health() == (9, 8)


@pytest.mark.parametrize(
    ("counter", "damage", "health"), [("9 8 7 2 2", None, 10), ("9 8 6 2 2", "10 3", 9), ("9 6 6 2 2", "9 8 7 3 2", 7)]
)
def test_sc12_a_counter_stops_softens_or_fails_and_never_hurts(counter, damage, health):
    table = duel()
    table.open("A Fierce", "B Strong")
    table.pick("respond", "B", "counter")
    table.pick("answer", "A", "press")
    table.roll("attack", "A", "8 7 5 4 3 2 2")
    table.roll("attack", "B", counter)
    if damage:
        table.roll("damage", "A", damage)
    assert (table.health(), table.view.turn) == ((10, health), 2)


def test_sc13_an_abort_leaves_the_one_bought_success_of_the_turn():
    table = duel()
    table.open("A Fierce", "B Jab")
    table.pick("respond", "B", "interrupt")
    table.go("B")
    table.pick("answer", "A", "abort")
    table.pick("attack", "B", "buy")
    table.roll("attack", "B", "8 5 4 3 2")
    assert (table["A"].willpower, table["B"].willpower) == (4, 3)
    assert "4 less soak 5" in table.prompt.text
    assert "buy" not in table.offered()
    table.roll("damage", "B", "7")
    assert table["A"].health == 9


def test_sc13_the_fighter_who_aborted_may_still_buy_a_success():
    table = duel(b=fighter("B", Maneuver("Quick Hug", "grab", 2, 2, flags=("hold", "ignores_block"))))
    table.open("A Fierce", "B Quick Hug")
    table.choose("interrupt", "to/6", "abort")
    table.score("attack", "B", 1)
    table.score("damage", "B", 1)
    table.pick("escape", "A", "buy")
    assert table["A"].willpower == 3


def test_sc14_a_grab_ignores_a_block():
    table = duel()
    table.open("A Block", "B Grab")
    table.go("B", 5)
    table.roll("attack", "B", "9 7 5 4 3 2")
    table.roll("damage", "B", "9 8")
    assert table["A"].health == 8
