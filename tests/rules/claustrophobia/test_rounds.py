"""Combat spheres, secret cards, the order, and the end."""

from dataclasses import replace

import pytest

from rules.prompts import Refused
from tests.rules.claustrophobia.playing import BIRD, MOSS, PIP, Sheet, combat, fight

POSY = Sheet("Posy", (5, 5, 10))
ANT = Sheet("Ant", (1, 0, 0), "creature")


def all_that_is_public(table):
    referee = table.referee
    return referee.view(), referee.log(), referee.fixes(), referee.undo_label, table.prompt


def with_pips_card(card):
    table = combat(PIP, MOSS, BIRD)
    table.aims()
    table.answer("card", card, "Pip")
    return table


def test_a_face_down_card_changes_nothing_that_the_table_or_a_rival_sees():
    one, other = with_pips_card("mental"), with_pips_card("social")

    assert all_that_is_public(one) == all_that_is_public(other)
    assert one.referee.view("c2") == other.referee.view("c2")
    assert one.referee.view("c1").secrets == ("Your card is Mental.",)
    assert one.prompt.private_to == one.id("Moss")


def test_emptying_a_sphere_by_a_fix_does_not_tell_whether_it_was_the_card():
    one, other = with_pips_card("mental"), with_pips_card("social")
    for table in (one, other):
        table.fix("dice", "Pip", "mental", value=0)

    assert all_that_is_public(one) == all_that_is_public(other)
    assert one.asked == ("card", "Pip")


def test_cards_are_shown_together_and_may_differ_from_the_combat_sphere():
    table = with_pips_card("mental")
    table.answer("card", "social", "Moss")
    assert [seat.card for seat in table.view.seats] == [None] * 3
    assert sorted(table.offered) == ["physical", "social"]
    table.answer("card", "physical", "Bird")

    assert [event.text for event in table.events("reveal")] == [
        "The cards are shown. Physical: Bird. Mental: Pip. Social: Moss."
    ]
    assert (table.seat("Pip").aim, table.prompt.on_throw.dice.count) == ("physical", 7)


def test_cards_lie_in_a_different_order_from_round_to_round():
    table, orders = combat(PIP, MOSS), set()
    for _ in range(6):
        table.aims()
        orders.add(tuple(table.offered))
        table.cards()
        table.advantage("Pip", 6)
        table.advantage("Moss", 5)
        table.answer("turn", "pass")
        table.answer("turn", "pass")

    assert len(orders) > 2


def test_an_empty_sphere_is_no_combat_sphere():
    table = combat(PIP, Sheet("Wisp", (0, 1, 3), "creature"))
    assert table.seat("Wisp").aim == "social"

    with pytest.raises(Refused):
        table.answer("aims", "aim/c2/physical")


def test_only_those_still_level_roll_off_again():
    table = combat(PIP, MOSS, POSY, BIRD)
    table.aims()
    table.cards()
    for who, face in (("Pip", 5), ("Moss", 5), ("Posy", 5), ("Bird", 6)):
        table.advantage(who, face)
    for who, face in (("Pip", 2), ("Moss", 4), ("Posy", 2), ("Pip", 5), ("Posy", 6)):
        table.roll("roll_off", who, face)

    assert table.order == ["Bird", "Moss", "Posy", "Pip"]


def test_each_gets_one_attack_and_then_advantage_is_settled_afresh():
    table = fight(PIP, MOSS, BIRD, Pip="mental")
    table.attack("Pip", "Moss", [2], [2])
    table.answer("turn", "pass", "Moss")
    table.attack("Bird", "Moss", [2], [2])
    assert (table.prompt.purpose, table.seat("Pip").aim, table.order) == ("aims", "mental", [])

    table.aims()
    table.cards()
    for who, face in (("Pip", 2), ("Moss", 4), ("Bird", 6)):
        table.advantage(who, face)
    assert table.order == ["Bird", "Moss", "Pip"]
    assert [event.facts["round"] for event in table.events("round")] == [1, 2]


def test_a_combat_sphere_that_wounds_empty_is_picked_again():
    table = fight(PIP, Sheet("Imp", (1, 2, 2), "creature"))
    table.attack("Pip", "Imp", [6], [2])
    table.place("Imp", 1)
    assert table.offered == ["mental", "social"]
    table.answer("aim", "social", "Imp")
    table.answer("turn", "attack/c1")

    assert (table.prompt.facts["sphere"], table.prompt.maximum) == ("social", 2)


def test_foes_are_offered_before_allies():
    assert fight(PIP, MOSS, BIRD).offered == ["attack/c3", "attack/c2", "pass"]


def test_a_side_wins_together_when_no_other_is_standing():
    table = fight(PIP, MOSS, BIRD)
    table.attack("Pip", "Bird", [6, 6, 6], [2])
    table.answer("fate", "outwitted")

    assert (table.prompt, table.view.headline, table.view.winners) == (None, "The gnomes win!", ("c1", "c2"))


def test_with_no_other_side_it_is_everyone_for_themselves():
    table = fight(BIRD, ANT, replace(ANT, name="Bee"))
    table.attack("Bird", "Ant", [6], [2])
    table.answer("fate", "dead")
    table.attack("Bee", "Bird", [6], [1, 1])
    table.answer("fate", "dead")

    assert table.view.headline == "Bee wins!"


def test_both_can_fall_to_one_attack_under_roller():
    table = fight(ANT, replace(ANT, name="Bee"), rules='ones = "roller"')
    table.attack("Ant", "Bee", [1], [1])
    table.answer("fate", "dead")
    table.answer("fate", "shamed")

    assert (table.view.headline, table.view.winners) == ("Nobody is left standing.", ())


def test_the_doom_master_can_lay_every_creatures_card_at_one_look():
    table = combat(BIRD, PIP, Sheet("Mole", (4, 1, 1), "creature"))
    table.aims()
    assert sorted(table.offered) == ["card/c3/mental", "card/c3/physical", "card/c3/social", "physical", "social"]
    table.answer("card", "card/c3/mental", "Bird")
    table.answer("card", "social", "Bird")
    assert sorted(table.offered) == ["mental", "physical", "social"]
    assert [seat.card for seat in table.view.seats] == [None] * 3
    table.answer("card", "physical", "Pip")
    assert [seat.card for seat in table.view.seats] == ["social", "physical", "mental"]
