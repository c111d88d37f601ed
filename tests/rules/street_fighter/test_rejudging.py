"""Speeds that are corrected after a response, and responses that the table allows anyway."""

import pytest

from tests.rules.street_fighter.playing import FIREBALL, duel, fighter


@pytest.mark.parametrize("rolled", [False, True])
def test_a_dodge_made_too_slow_is_not_rolled(rolled):
    table = duel()
    table.open("A Fierce", "B Roundhouse")
    table.choose("dodge")
    if rolled:
        table.score("attack", "A", 2)
    table.fix("raise_speed", "A", 5)
    if not rolled:
        table.score("attack", "A", 2)
    assert "B is too slow to Dodge it." in table.said()
    table.score("damage", "A", 1)
    assert (table["B"].health, table.hex("B"), table.view.turn) == (9, 6, 2)


def test_a_dodge_made_fast_enough_is_rolled():
    table = duel()
    table.fix("raise_speed", "A", 2)
    table.open("A Jab", "B Roundhouse")
    table.choose("dodge")
    table.fix("raise_speed", "B", 1)
    table.score("attack", "A", 2)
    table.score("dodge", "B", 2)
    assert table.asks() == ("retreat", "B")


@pytest.mark.parametrize("answers", [(), ("to/4",), ("to/4", "press")])
def test_an_interrupt_made_too_slow_is_taken_back_with_its_move(answers):
    table = duel()
    table.open("A Fierce", "B Short")
    table.choose("interrupt", *answers)
    table.fix("lower_speed", "B", 1)
    assert (table.hex("B"), table.offered()) == (6, ["counter", "trade", "dodge"])
    table.choose("trade", "press")
    table.score("attack", "A", 0)
    assert table.asks() == ("move", "B")


def test_a_trail_made_faster_may_interrupt_instead_of_trading():
    table = duel()
    table.open("A Fierce", "B Roundhouse")
    table.choose("trade")
    table.fix("raise_speed", "B", 1)
    assert table.asks() == ("answer", "A")
    table.fix("raise_speed", "B", 2)
    assert table.offered() == ["interrupt", "trade", "dodge"]


def test_a_contest_whose_dice_are_rolling_stands_and_the_table_is_told():
    table = duel()
    table.open("A Fierce", "B Strong")
    table.choose("counter", "press")
    table.score("attack", "A", 1)
    table.fix("lower_speed", "B", 1)
    assert (table.asks(), "undo that roll" in table.events[-1].text) == (("attack", "B"), True)


@pytest.mark.parametrize("second_thought", ["abort", "dodge"])
def test_an_interrupt_allowed_out_of_reach_does_not_fall_short(second_thought):
    table = duel(a=fighter("A", FIREBALL, dexterity=1), b=fighter("B", athletics=0), on=(4, 8))
    table.open("A Fireball", "B Jab")
    table.choose("interrupt", overrule=True)
    table.pick("answer", "A", second_thought)
    assert table.asks() == ("attack", "B")
