"""The Clay Master's rulings, undo and corrected dice."""

import pytest

from rules.prompts import Refused
from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import HOLD, brawl, duel, fighter, seated


def test_an_adjustment_changes_the_open_roll_and_keeps_a_bought_success():
    table = duel()
    table.unopposed("A Fierce", "B")
    table.pick("attack", "A", "buy")
    table.fix("raise_attack", "A", 2)
    table.roll("attack", "A", "2 2 2 2 2 2 2 2 2")
    table.fix("lower_soak", "B", 3)
    assert (table["A"].willpower, table.dice()) == (4, 7 + 1 - 1)


def test_adjustments_last_one_turn():
    table = duel()
    table.fix("raise_speed", "B", 3)
    table.fix("lower_move", "B", 1)
    table.lead("A")
    assert [table.declaration("Jab").facts[figure] for figure in ("speed", "move")] == [8, 2]
    table.skip_turn()
    table.lead("A")
    assert [table.declaration("Jab").facts[figure] for figure in ("speed", "move")] == [5, 3]


@pytest.mark.parametrize(
    ("fix", "value", "why"),
    [("chi", 6, "can be 5 at most"), ("place", 13, "run from 1 to 12"), ("raise_speed", 21, "20 at most")],
)
def test_an_impossible_fix_is_refused_and_changes_nothing(fix, value, why):
    table = duel()
    before = table.referee.digest
    with pytest.raises(Refused, match=why):
        table.fix(fix, "A", value)
    assert table.referee.digest == before


def test_a_disqualification_gives_the_match_to_the_other_and_can_be_undone():
    table = duel(rules="wrestling = true")
    table.unopposed("A Fierce", "B")
    table.fix("disqualify", "A")
    assert table.view.headline == "B wins by disqualification!"
    table.referee.undo()
    assert table.asks() == ("attack", "A")


def test_a_turn_can_start_again_from_initiative():
    table = duel()
    table.unopposed("A Fierce", "B")
    table.fix("restart")
    assert (table.view.turn, table.asks(), table["A"].plan) == (1, ("initiative", "A"), "")


def test_undoing_the_last_step_of_a_finished_match_withdraws_the_saved_sheets():
    table = duel()
    table.fix("hurt", "B", 10)
    assert table.finish()["A"]["wins"] == 1
    assert len(table.store.summary()["keepsakes"]) == 2
    table.referee.undo()
    assert (table.store.summary()["keepsakes"], table["A"].rank) == ([], 0)


def test_a_corrected_die_takes_back_a_knockout():
    table = duel()
    table.fix("hurt", "B", 7)
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 1)
    table.roll("damage", "A", "7 8 9 2")
    assert table.view.winners == ("p1",)
    table.referee.correct(table.referee.steps - 1, [1, 8, 9, 2])
    assert (table["B"].health, table.asks()) == (1, ("move", "B"))


def test_sheets_can_be_saved_without_a_fight():
    table = seated(fighter("A"))
    table.choose("sheet", "p1", "rating", "strength", 7, "done")
    table.fix("no_fight")
    assert (table.prompt, table.kept()["A"]["strength"], table.kept()["A"]["draws"]) == (None, 7, 0)


def test_a_knockdown_ruled_before_declaring_costs_only_the_action():
    table = duel()
    table.lead("A")
    table.fix("down", "B")
    assert (table.asks(), table.events[-1].text) == (("declare", "A"), "B is knocked down, and loses this action.")
    table.skip_turn()
    table.lead("A")
    assert table.declaration("Jab").facts["speed"] == 5


def test_a_knockdown_ruled_before_initiative_costs_only_speed():
    table = duel()
    table.skip_turn()
    table.fix("down", "B")
    table.lead("A")
    assert (table.asks(), table.declaration("Jab").facts["speed"]) == (("declare", "B"), 5 - 2)


def test_dizziness_ruled_before_initiative_takes_that_turn_alone():
    table = duel()
    table.skip_turn()
    table.fix("dizzy", "B")
    assert (table.asks(), table.events[-1].text) == (("declare", "A"), "B is dizzy, and loses this turn!")
    table.skip_turn()
    assert (table.asks(), table["B"].conditions) == (("initiative", "A"), ())


def test_a_fighter_steadied_before_anybody_moves_plays_the_turn():
    table = duel()
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 3)
    table.score("damage", "A", 5)
    table.fix("steady", "B")
    assert table.asks() == ("initiative", "A")
    table.lead("A")
    assert (table.view.turn, table.asks()) == (2, ("declare", "B"))


@pytest.mark.parametrize(("out", "back", "value"), [("hurt", "heal", 10), ("disqualify", "reinstate", None)])
def test_a_fighter_brought_back_while_others_declare_declares_too(out, back, value):
    table = brawl(fighter("A"), fighter("B"), fighter("C", like="B", wits=1), on=("D6", "D7", "C6"))
    table.lead("A", "B")
    table.fix(out, "C", value)
    table.declare("B", "Block")
    table.fix(back, "C", value)
    table.declare("C", "Block")
    assert (table.asks(), table["B"].plan) == (("declare", "A"), "Block")


def test_a_hold_broken_before_anybody_moves_leaves_both_a_turn():
    table = brawl(fighter("A", HOLD), fighter("B"), fighter("C", like="B", wits=1), on=("D6", "D6", "C6"))
    table.lead("A", "B")
    for name, maneuver in (("C", "Block"), ("B", "Block"), ("A", "Hug")):
        table.declare(name, maneuver)
    table.go("A")
    for purpose, name in (("attack", "A"), ("damage", "A"), ("escape", "B"), ("hold", "A")):
        table.score(purpose, name, 1)
    table.choose("keep")
    table.lead("A")
    table.fix("free", "B")
    table.lead("A", "B")
    for name in "CBA":
        table.declare(name, "Block")
    assert table.view.turn == 3


def test_a_dodger_ruled_dizzy_rolls_no_dodge():
    table = duel()
    table.open("A Fierce", "B Roundhouse")
    table.choose("dodge")
    table.fix("dizzy", "B")
    table.score("attack", "A", 2)
    assert (table.asks(), table.dice()) == (("damage", "A"), 7 + 2 - 4)


def test_a_target_put_out_of_reach_before_responding_is_not_attacked():
    table = duel()
    table.open("A Fierce", "B Roundhouse")
    table.fix("place", "B", 9)
    assert (table.asks(), table.events[-1].text) == (("move", "B"), "A's Fierce falls 3 hexes short.")


def test_boosts_not_yet_declared_go_back_when_the_bar_is_set_below_them():
    table = duel(rules="special_bar = true")
    table.fix("bar", "B", 2)
    table.lead("A")
    table.choose("boost/speed", "boost/speed")
    table.fix("bar", "B", 0)
    assert table.declaration("Jab").facts["speed"] == 5


def test_a_boost_allowed_past_the_bar_bars_no_free_maneuver():
    table = duel(b=fighter("B", chi=0), rules="special_bar = true")
    table.fix("bar", "B", 1)
    table.lead("A")
    table.choose("boost/speed", "boost/speed", overrule=True)
    table.declare("B", "Jab")
    assert (table["B"].speed, table["B"].bar) == (7, 0)


def test_a_cost_allowed_anyway_takes_what_the_bar_has_too():
    table = duel(b=fighter("B", Maneuver("Blast", chi=4), chi=1), rules="special_bar = true")
    table.fix("bar", "B", 2)
    table.lead("A")
    table.declare("B", "Blast", overrule=True)
    assert (table["B"].chi, table["B"].bar) == (0, 0)
