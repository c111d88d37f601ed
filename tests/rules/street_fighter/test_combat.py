"""Defences, conditions and options, beyond the worked cases."""

import pytest

from rules.prompts import Objection
from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import DRIVING_KICK, FIREBALL, HOLD, SWEEP, THROW, brawl, duel, fighter

WRESTLING = "wrestling = true"


def jab_speed(table, name):
    table.lead("A" if name == "B" else "B")
    return table.declaration("Jab").facts["speed"]


def test_a_bought_success_prevents_a_botch_and_comes_once_a_turn():
    table = duel(rules=WRESTLING)
    table.unopposed("A Fierce", "B")
    table.pick("attack", "A", "buy")
    table.roll("attack", "A", "1 1 1 2 2 2 2")
    assert (table.asks(), table.offered()) == (("damage", "A"), ["roll", "bonus"])
    table.skip_turn()
    table.unopposed("A Fierce", "B")
    assert "buy" in table.offered()


def test_willpower_paid_for_a_maneuver_leaves_the_bought_success():
    table = duel(a=fighter("A", Maneuver("Effort", willpower=1)))
    table.unopposed("A Effort", "B")
    table.pick("attack", "A", "buy")
    assert table["A"].willpower == 3


def test_a_botched_damage_roll_slows_the_next_turn_once():
    table = duel(a=fighter("A", Maneuver("Flurry", damage=2, tests=2)))
    table.unopposed("A Flurry", "B")
    table.score("attack", "A", 1)
    table.roll("damage", "A", "1 2 3")
    table.roll("damage", "A", "1 2")
    table.skip_turn()
    assert jab_speed(table, "A") == 6 - 2


def test_bonus_dice_are_shared_among_the_tests_and_each_test_must_dizzy_alone():
    table = duel(a=fighter("A", Maneuver("Flurry", damage=2, tests=2)))
    table.unopposed("A Flurry", "B")
    table.score("attack", "A", 3)
    table.choose("bonus", 1)
    table.roll("damage", "A", "8 8 8")
    table.roll("damage", "A", "8 8 8 8")
    assert (table["B"].health, table["B"].conditions) == (3, ())


def test_damage_may_come_from_another_attribute():
    table = duel(a=fighter("A", Maneuver("Mind Bolt", "focus", damage=1, attribute="intelligence"), intelligence=7))
    table.lead("B")
    assert table.declaration("Mind Bolt").facts["damage"] == 8


def test_a_lost_interrupt_spends_the_action_and_takes_every_success():
    table = duel()
    table.open("A Fierce", "B Short")
    table.choose("interrupt", "to/6", "press")
    table.score("attack", "A", 3)
    table.score("attack", "B", 2)
    assert table.dice() == 7 + 3 - 4
    table.score("damage", "A", 1)
    assert table.view.turn == 2


@pytest.mark.parametrize(("maneuver", "answers"), [("Short", ("interrupt", "to/6")), ("Strong", ("counter",))])
def test_a_contest_with_no_successes_hurts_nobody(maneuver, answers):
    table = duel()
    table.open("A Fierce", f"B {maneuver}")
    table.choose(*answers, "press")
    table.score("attack", "A", 0)
    table.score("attack", "B", 0)
    assert (table.health(), table.view.turn) == ((10, 10), 2)


def test_an_interrupt_must_reach_but_a_counter_need_not():
    table = duel(a=fighter("A", FIREBALL), b=fighter("B", athletics=1), on=(4, 8))
    countering = table.fork()
    table.open("A Fireball", "B Jab")
    with pytest.raises(Objection, match="cannot bring A into reach"):
        table.choose("interrupt")
    countering.open("A Fireball", "B Short")
    assert countering.offered()[0] == "counter"


def test_a_tied_counter_with_a_jab_adds_no_damage():
    table = duel()
    table.open("A Short", "B Jab")
    table.fix("raise_damage", "A", 3)
    table.choose("counter", "press")
    table.score("attack", "A", 2)
    table.score("attack", "B", 2)
    assert table.dice() == 7 - 4


def test_an_abort_against_a_counter_leaves_the_attack_unpaid_and_earns_the_blocks_speed():
    table = duel(a=fighter("A", FIREBALL))
    table.open("A Fireball", "B Short")
    table.choose("counter", "abort")
    table.go("B")
    table.score("attack", "B", 0)
    assert (table["A"].chi, table["A"].willpower, jab_speed(table, "A")) == (5, 4, 8)


def test_an_abort_needs_willpower():
    table = duel(a=fighter("A", willpower=0))
    table.open("A Fierce", "B Roundhouse")
    table.choose("trade")
    assert table.offered() == ["press", "dodge"]


def test_the_lead_may_dodge_a_trade_and_gains_no_speed_by_it():
    table = duel(on=(1, 2))
    table.open("A Fierce", "B Roundhouse")
    table.choose("trade", "dodge")
    table.go("B")
    table.score("attack", "B", 2)
    table.score("dodge", "A", 2)
    assert (table.health(), table.hex("A"), jab_speed(table, "A")) == ((10, 10), 1, 6)


def test_a_dodger_who_is_dizzied_does_not_retreat():
    table = duel()
    table.open("A Fierce", "B Roundhouse")
    table.choose("dodge")
    table.score("attack", "A", 3)
    table.score("dodge", "B", 1)
    table.score("damage", "A", 5)
    assert (table.hex("B"), table.asks()) == (6, ("declare", "A"))


def test_a_knockdown_costs_the_action_of_one_who_has_not_acted():
    table = duel(a=fighter("A", SWEEP))
    table.unopposed("A Sweep", "B")
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    assert (table.view.turn, jab_speed(table, "B")) == (2, 5)


@pytest.mark.parametrize(
    ("details", "damage", "change"),
    [
        ({}, 0, 0),
        ({}, 1, -2),
        ({"features": ["kippup"]}, 1, -1),
        ({"biochem": 2}, 1, 2 - 1),
        ({"biochem": 2, "features": ["kippup"]}, 1, 2),
    ],
)
def test_a_knockdown_slows_the_next_turn_of_one_who_has_acted(details, damage, change):
    table = duel(a=fighter("A", SWEEP), b=fighter("B", **details))
    table.open("B Movement", "A Sweep")
    table.go("A")
    table.score("attack", "A", 1)
    table.score("damage", "A", damage)
    assert jab_speed(table, "B") == 5 + change


@pytest.mark.parametrize(("flags", "falls"), [(("knockdown",), False), (("knockdown", "ignores_block"), True)])
def test_a_block_that_holds_keeps_its_feet_unless_the_attack_ignores_it(flags, falls):
    table = duel(a=fighter("A", Maneuver("Trip", damage=4, flags=flags)))
    table.open("A Trip", "B Block")
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    assert ("knocked down" in table.said()) == falls


def test_a_special_block_is_paid_for_and_holds():
    table = duel(b=fighter("B", Maneuver("Iron Skin", "block", 4, None, None, chi=1, flags=("block",))))
    table.open("A Fierce", "B Iron Skin")
    table.score("attack", "A", 3)
    assert (table["B"].chi, table.dice()) == (4, 10 - 8)


def held(grab=3, rules=""):
    table = duel(a=fighter("A", HOLD, grab=grab), rules=rules)
    table.unopposed("A Hug", "B", to=6)
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    return table


def test_a_hold_hurts_each_turn_with_no_attack_roll_for_as_many_turns_as_grab():
    table = held()
    for _ in range(2):
        table.score("escape", "B", 1)
        table.score("hold", "A", 1)
        table.pick("grip", "A", "keep")
        assert table.dice() == 6 - 4
        table.score("damage", "A", 1)
    assert (table["B"].health, table["B"].conditions, table.asks()) == (7, (), ("initiative", "A"))


def test_the_victim_escapes_by_beating_the_holder():
    table = held()
    table.score("escape", "B", 2)
    table.score("hold", "A", 1)
    assert (table["B"].conditions, table.asks()) == ((), ("initiative", "A"))


def test_a_dizzy_victim_fails_to_escape_and_a_dizzy_holder_lets_go():
    table = held()
    table.fix("dizzy", "B")
    assert table.asks() == ("grip", "A")
    table.fix("dizzy", "A")
    assert "held" not in table["B"].conditions


def test_a_victim_who_is_let_go_plays_the_turn():
    table = held()
    table.score("escape", "B", 0)
    table.score("hold", "A", 0)
    table.pick("grip", "A", "release")
    table.lead("A")
    assert table.asks() == ("declare", "B")


def test_without_the_agreed_finish_a_wrestlers_hold_just_goes_on():
    table = held(grab=1, rules="wrestling = true\nsubmission = false\npin = false")
    for _ in range(5):
        table.score("escape", "B", 0)
        table.score("hold", "A", 0)
        table.score("recovery", "B", 0)
        table.choose("keep")
        table.score("damage", "A", 0)
    assert (table.view.fighting, table["B"].conditions) == (True, ("held",))


def test_hitting_a_foe_whom_another_holds_is_noticed():
    table = brawl(fighter("A", HOLD), fighter("B"), fighter("C", like="B", wits=1), on=("D6", "D6", "D7"))
    table.lead("A", "B")
    table.declare("C", "Fierce", "B")
    table.declare("B", "Block")
    table.declare("A", "Hug", "B")
    table.go("A")
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    table.go("C")
    table.score("attack", "C", 1)
    assert table.dice() == 7 - 4
    table.score("damage", "C", 1)
    assert (table["A"].awards, table["C"].awards) == ((), ("4",))


def test_a_wrestler_thrown_into_the_ropes_rebounds_two_hexes():
    table = duel(a=fighter("A", THROW), rules=WRESTLING, on=(11, 11))
    table.unopposed("A Throw", "B")
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    assert table.offered() == ["to/9", "to/12"]
    table.pick("throw", "A", "to/12")
    table.score("recovery", "B", 1)
    table.open("A Block", "B Jab")
    assert (table.hex("B"), table.asks()) == (10, ("move", "B"))


@pytest.mark.parametrize(("dodge", "asked"), [(0, "damage"), (1, "retreat")])
def test_one_success_on_a_dodge_spares_a_wrestler_a_botch(dodge, asked):
    table = duel(rules=WRESTLING)
    table.open("A Fierce", "B Roundhouse")
    table.choose("dodge")
    table.roll("attack", "A", "1 2 2 2 2 2 2")
    table.score("dodge", "B", dodge)
    assert table.asks()[0] == asked


def test_a_block_that_holds_spares_a_wrestler_a_botch():
    table = duel(rules=WRESTLING)
    table.open("A Fierce", "B Block")
    table.roll("attack", "A", "1 2 2 2 2 2 2")
    assert (table.health(), table.view.turn) == ((10, 10), 2)


def test_a_driving_attack_fells_without_damage_and_stops_at_the_edge():
    table = duel(a=fighter("A", DRIVING_KICK), on=(10, 11))
    table.unopposed("A Driving Kick", "B")
    table.score("attack", "A", 1)
    table.score("damage", "A", 0)
    table.score("damage", "A", 0)
    assert (table["B"].health, table.hex("B"), table["B"].conditions) == (10, 12, ("down",))


def test_a_driving_attack_ends_in_front_of_a_blocker():
    table = duel(a=fighter("A", DRIVING_KICK), on=(4, 6))
    table.open("A Driving Kick", "B Block", to=6)
    table.score("attack", "A", 1)
    table.score("damage", "A", 0)
    table.score("damage", "A", 0)
    assert (table.hex("A"), table.hex("B")) == (5, 6)


@pytest.mark.parametrize(("maneuver", "to"), [("Jab", None), ("Grab", 6)])
def test_each_attack_that_meets_a_holding_block_fills_the_bar(maneuver, to):
    table = duel(rules="special_bar = true")
    table.open(f"A {maneuver}", "B Block", to)
    table.score("attack", "A", 1)
    assert table["B"].bar == 1


def test_a_power_up_fills_the_named_pool_and_the_excess_is_lost():
    table = duel(rules="special_bar = true")
    table.fix("bar", "B", 4)
    table.fix("chi", "B", 0)
    table.open("A Block", "B Fill the bar")
    table.score("focus", "B", 4)
    assert (table["B"].bar, table["B"].chi) == (5, 0)


def test_a_taunt_may_use_either_attribute_at_any_distance_and_spares_the_bar():
    table = duel(b=fighter("B", manipulation=3), rules="taunts = true\nspecial_bar = true", on=(1, 12))
    table.fix("bar", "A", 2)
    table.fix("chi", "A", 0)
    table.open("A Block", "B Taunt")
    table.pick("taunt", "B", "other")
    table.roll("taunt", "B", "9 9 9")
    assert (table["A"].chi, table["A"].bar) == (0, 2)


def test_the_options_are_off_at_first():
    table = duel()
    table.lead("A")
    assert not {"power_up", "power_up_bar", "taunt/p1", "pin/p1", "boost/speed"} & set(table.offered())


def test_boosts_add_speed_and_move_and_the_bar_can_pay_first():
    table = duel(b=fighter("B", Maneuver("Dash", chi=1)), rules="special_bar = true")
    table.fix("bar", "B", 3)
    table.lead("A")
    table.choose("boost/speed", "boost/move", "boost/pay")
    assert [table.declaration("Dash").facts[figure] for figure in ("speed", "move")] == [4, 4]
    table.declare("B", "Dash")
    table.declare("A", "Block")
    table.go("B")
    assert (table["B"].bar, table["B"].chi) == (0, 5)


def test_a_boost_that_the_maneuver_cannot_use_is_not_paid():
    table = duel(rules="special_bar = true")
    table.fix("bar", "B", 2)
    table.lead("A")
    table.choose("boost/damage", "boost/speed")
    table.declare("B", "Block")
    assert (table["B"].bar, table["B"].speed) == (1, 8)


def test_biochem_5_is_never_dizzied_and_may_riposte_after_a_full_dodge():
    table = duel(b=fighter("B", biochem=5))
    table.open("A Roundhouse", "B Fierce")
    table.choose("dodge")
    table.score("attack", "A", 2)
    partial = table.fork()
    table.score("dodge", "B", 2)
    table.pick("retreat", "B", "riposte")
    table.score("attack", "B", 1)
    table.score("damage", "B", 1)
    assert (table.health(), table.hex("B"), table.view.turn) == ((9, 12), 6, 2)

    partial.fix("raise_damage", "A", 5)
    partial.score("dodge", "B", 1)
    partial.score("damage", "A", 9)
    assert (partial["B"].conditions, "riposte" in partial.offered()) == ((), False)


@pytest.mark.parametrize(("known", "figures"), [((), [8, 4]), ((Maneuver("jump", "athletics", 3, None, 0),), [9, 5])])
def test_biochem_2_gives_jump_or_improves_it(known, figures):
    table = duel(b=fighter("B", *known, biochem=2))
    table.lead("A")
    [jump] = [option.facts for option in table.prompt.options if option.facts["short"].lower() == "jump"]
    assert [jump["speed"], jump["move"]] == figures


def on_the_ropes(on):
    table = duel(a=fighter("A", THROW), rules=WRESTLING, on=(on, on))
    table.unopposed("A Throw", "B")
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    table.pick("throw", "A", "to/12")
    table.score("recovery", "B", 1)
    return table


def test_a_wrestler_thrown_back_off_the_ropes_does_not_rebound():
    table = on_the_ropes(11)
    table.unopposed("A Throw", "B", to=12)
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    table.pick("throw", "A", "to/10")
    table.score("recovery", "B", 1)
    table.open("A Block", "B Jab")
    assert (table.hex("B"), table.asks()) == (10, ("move", "B"))


def test_the_rebound_counts_towards_what_a_declaration_can_reach():
    table = on_the_ropes(10)
    table.fix("place", "A", 6)
    table.lead("A")
    assert [table.declaration(name).facts["reaches"] for name in ("Jab", "Fierce")] == [True, False]
