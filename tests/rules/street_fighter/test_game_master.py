"""What a game master needs beyond the worked cases: late Dodges, Honor, holds, the sheet and the timekeeper."""

from dataclasses import replace

import pytest

from rules.prompts import Objection, Refused
from tests.rules.street_fighter.playing import FIREBALL, HOLD, brawl, duel, fighter, seated


def after_the_lead_has_missed(**ratings):
    """B is about to strike back at A, whose action is spent."""
    table = duel(b=fighter("B", **ratings))
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 0)
    table.go("B")
    return table


def test_a_fighter_who_has_attacked_can_still_dodge_with_no_new_question():
    table = after_the_lead_has_missed()
    assert (table.asks(), table.offered()) == (("attack", "B"), ["roll", "buy", "dodge"])
    table.choose("dodge")
    assert table.offered() == ["roll", "buy"]
    table.score("attack", "B", 2)
    table.score("dodge", "A", 2)
    table.pick("retreat", "A", "to/4")
    assert (table.view.turn, table.health()) == (2, (10, 10))


def test_where_the_roll_has_no_menu_the_late_dodge_is_a_fix():
    table = after_the_lead_has_missed(willpower=0)
    assert table.prompt.kind == "roll"
    table.fix("dodge", "A")
    table.score("attack", "B", 1)
    table.expect("dodge", "A")


def test_a_fighter_who_has_moved_can_still_dodge():
    table = duel()
    table.open("A Movement", "B Strong")
    table.go("B")
    table.choose("dodge")
    table.score("attack", "B", 1)
    table.expect("dodge", "A")


def test_a_blocker_dodges_only_if_the_table_allows_it_and_then_earns_no_speed():
    table = duel()
    table.open("A Fierce", "B Block")
    with pytest.raises(Objection, match="B is blocking"):
        table.choose("dodge")
    table.choose("dodge", overrule=True)
    table.score("attack", "A", 1)
    table.score("dodge", "B", 1)
    table.choose("to/7")
    table.lead("A")
    assert table.declaration("Jab").facts["speed"] == 5


@pytest.mark.parametrize(
    ("trail", "response", "reason"),
    [
        ("Roundhouse", "counter", "A Counter needs exactly Speed 3, and Roundhouse has 1."),
        ("Jab", "counter", "A Counter needs exactly Speed 3, and Jab has 5."),
        ("Strong", "interrupt", "An Interrupt needs more than Speed 3, and Strong has 3."),
    ],
)
def test_a_barred_response_gives_its_reason_and_can_be_allowed(trail, response, reason):
    table = duel()
    table.open("A Fierce", f"B {trail}")
    assert table.prompt.option(response).barred == reason
    table.choose(response, overrule=True)
    assert f"tries to {response.capitalize()}" in table.said()


@pytest.mark.parametrize(("successes", "held"), [(0, True), (3, False)])
def test_an_interrupt_that_fails_never_got_out_of_a_grabs_hex(successes, held):
    table = duel(a=fighter("A", HOLD))
    table.open("A Hug", "B Jab", to=6)
    table.pick("respond", "B", "interrupt")
    table.go("B", 7)
    table.pick("answer", "A", "press")
    table.score("attack", "A", 2)
    table.score("attack", "B", successes)
    table.score("damage", "A" if held else "B", 1)
    assert (table.hex("A"), table.hex("B"), "held" in table["B"].conditions) == (6, 6 if held else 7, held)


def seized(hold, rules=""):
    table = duel(b=fighter("B", hold), rules=rules)
    table.unopposed("B Hug", "A", to=5)
    table.score("attack", "B", 1)
    table.score("damage", "B", 1)
    return table


def test_a_hold_ends_when_a_fix_puts_its_victim_out_of_reach():
    table = seized(HOLD)
    table.fix("place", "A", 2)
    assert table["A"].conditions == ()


@pytest.mark.parametrize("flags", [("crouching",), ("hold", "crouching")])
def test_a_crouching_grab_special_pins_in_two_turns(flags):
    table = seized(replace(HOLD, flags=flags), "wrestling = true")
    table.score("escape", "A", 0)
    table.score("hold", "B", 1)
    table.score("recovery", "A", 1)
    table.pick("grip", "B", "keep")
    table.score("damage", "B", 0)
    table.score("escape", "A", 0)
    table.score("hold", "B", 1)
    assert table.view.headline == "B wins by pin!"


def test_a_turn_spent_posing_is_worth_a_point_of_glory():
    table = duel()
    table.open("A Pose", "B Block")
    table.fix("draw")
    assert table.finish()["A"]["glory_points"] == 1


def test_a_blow_that_costs_honor_is_warned_of_until_it_is_rolled_and_can_be_held_back():
    table = duel(a=fighter("A", FIREBALL))
    table.lead("A")
    table.declare("B", "Block")
    assert "Honor" not in table.declaration("Fireball").label
    table.fix("dizzy", "B")
    assert "B is dizzy: a hit costs 1 Honor, a knockout 2" in table.declaration("Fireball").label
    table.declare("A", "Fireball")
    assert ("costs 1 Honor" in table.prompt.text, table["A"].chi) == (True, 4)
    table.choose("hold_back")
    assert (table.view.turn, table["A"].chi, table["A"].awards, table.health()) == (2, 5, ("1",), (10, 10))


def test_a_blow_on_a_foe_whom_another_holds_is_warned_of():
    table = brawl(fighter("A", HOLD), fighter("B"), fighter("C", like="B", wits=1), on=("D5", "D5", "D6"))
    table.lead("A", "B")
    table.declare("C", "Jab", "B")
    table.declare("B", "Block")
    table.declare("A", "Hug", "B")
    table.go("A")
    table.score("attack", "A", 1)
    table.score("damage", "A", 1)
    table.go("C")
    assert table.prompt.text.endswith("B is held: a hit costs 1 Honor")


def test_the_result_shows_what_the_sheet_really_lost():
    table = duel(a=fighter("A", honor_points=1))
    table.fix("draw")
    table.choose("change/p1", "row/19", "change/p2", "row/19")
    sheets = table.finish()
    assert [(seat.honor, sheets[seat.name]["honor_points"]) for seat in table.view.seats] == [(-1, 0), (0, 0)]
    assert "B earns nothing, with no Honor points left to lose" in table.said()


def test_a_trait_fixed_during_a_fight_counts_at_once_and_stays_on_the_sheet():
    table = duel()
    table.unopposed("A Fierce", "B")
    table.fix("hurt", "A", 4)
    table.referee.fix("trait/p1/punch", 5)
    table.referee.fix("trait/p1/health", 12)
    with pytest.raises(Refused, match="from 1 to 8"):
        table.referee.fix("trait/p1/strength", 9)
    assert (table.dice(), table["A"].health, table["A"].sheet.ratings["punch"]) == (9, 8, 5)
    assert table.kept()["A"]["punch"] == 5


def test_an_outsiders_blow_marks_a_wrestlers_boxes_and_interference_can_lose_the_match():
    table = duel(rules="wrestling = true")
    table.fix("outsider", "A", 4)
    assert (table["A"].boxes, table["A"].health, table["A"].conditions) == (4, 10, ("dizzy",))
    table.fix("interference", "B")
    assert table.view.headline == "A wins by disqualification!"
    assert "B is disqualified for outside interference" in table.said()


def test_the_timekeeper_has_each_fighters_hex_for_every_turn():
    table = duel(on=None)
    table.open("A Movement", "B Block", to=1)
    table.open("B Movement", "A Block", to=12)
    assert [seat.hexes for seat in table.view.seats] == [("4", "1", "1", "1"), ("9", "9", "12", "12")]


def test_a_sheet_has_a_style():
    table = seated(fighter("A"))
    table.choose("sheet", "p1", "style", "Savate")
    assert "Style: Savate" in table.prompt.text
    assert table.kept()["A"].style == table["A"].sheet.style == "Savate"


def test_a_terminal_can_tell_the_whole_sheet_during_a_fight():
    lines = duel(a=fighter("A", FIREBALL, biochem=1), on=None)["A"].describe()
    assert "Fireball: Focus, Speed +0, damage +2, no Move, 1 Chi, reach 4" in lines
    assert lines[1].startswith("Strength 4 (now 5), Dexterity 4 (now 5), Stamina 3")
    assert lines[-1] == "Hex by turn. start: 4, 1: 4"
