"""The worked cases of awards, Rank, Backgrounds and BioChem, by their numbers."""

import pytest

from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import duel, fighter, seated


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ("10 8 7 1", "rides out the crash"),
        ("9 7 1 1", "Strength and Dexterity are 1."),
        ("6 5 2 1", "Call a doctor!"),
        ("6 5 2 2", "Strength and Dexterity are 1."),
    ],
)
def test_sc2_difficulty_2_takes_three_successes_and_a_botch_takes_none_and_a_1(faces, told):
    table = duel(b=fighter("B", biochem=2))
    table.fix("draw")
    table.pick("awards", None, "confirm")
    table.roll("stamina", "B", faces)
    assert told in table.events[-1].text


def test_sc23_the_referee_proposes_the_awards_it_saw():
    table = duel(fighter("A", rank=1, honor_points=1), fighter("B", rank=5, glory_points=6))
    table.skip_turn()
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 3)
    table.score("damage", "A", 5)
    table.declare("A", "Fierce")
    table.go("A")
    table.score("attack", "A", 3)
    table.score("damage", "A", 5)
    assert (table["A"].awards, table["B"].awards) == (("5", "11", "14", "15", "17"), ("13", "18"))
    assert "A: Honor -2, Glory +9" in table.prompt.text
    assert "B: Glory -4" in table.prompt.text
    saved = table.finish()
    assert (saved["A"]["honor_points"], saved["A"]["glory_points"], saved["B"]["glory_points"]) == (0, 9, 2)


def test_sc24_rank_moves_one_step_a_fight():
    table = seated(fighter("A", glory=3, honor=2, fame=5), fighter("B"))
    careers = [table["A"].career]
    for loser in "BBAAA":
        table.choose("start")
        table.fix("hurt", loser, 10)
        table.finish()
        table = table.again()
        careers.append(table["A"].career)
    assert careers[:4] == [
        "Rank 0, Renown 10, 0 won, 0 lost",
        "Rank 1, Renown 10, 1 won, 0 lost",
        "Rank 2, Renown 10, 2 won, 0 lost",
        "Rank 1, Renown 10, 2 won, 1 lost",
    ]
    assert careers[5] == "Rank 0, Renown 7, 2 won, 3 lost"


def test_sc25_a_manager_raises_the_months_earnings():
    table = seated(fighter("A", resources=3, manager=2))
    table.between_fights("A", "month", 0)
    assert table.events[-1].text == "A earns $3,600 this month."


@pytest.mark.parametrize(("cost", "taught"), [(4, True), (5, False)])
def test_sc25_a_sensei_teaches_up_to_their_rating(cost, taught):
    table = seated(fighter("A", sensei=4))
    table.choose("sheet", "p1", "specials", "new", "number", "power_points", cost)
    assert ("sensei" in table.offered()) == taught


def test_sc25_contacts_are_a_pool_in_a_new_city():
    table = seated(fighter("A", contacts=3))
    table.between_fights("A", "city", 1)
    table.roll("contacts", "A", "9 7 2")
    assert "gets connected" in table.said()


def test_sc25_a_companion_strikes_with_its_owners_focus():
    table = duel(a=fighter("A", Maneuver("Bite", damage=1, flags=("companion",)), animal_companion=2))
    table.lead("B")
    assert table.declaration("Bite").facts["damage"] == 4


@pytest.mark.parametrize(("depressed", "jab"), [(0, (9, 5, 4)), (5, (5, 5, 1))])
def test_sc26_biochem_gains_add_up(depressed, jab):
    sheet = fighter("A", biochem=5)
    sheet.depressed_days = depressed
    table = seated(sheet, fighter("B"))
    table.choose("sheet", "p1")
    assert [table.view.sheet.traits[each] for each in ("strength", "dexterity", "athletics", "health")] == [6, 5, 3, 12]
    table.choose("done", "start")
    table.lead("B")
    assert tuple(table.declaration("Jab").facts[figure] for figure in ("speed", "damage", "move")) == jab


@pytest.mark.parametrize(("damage", "dizzy"), [(6, False), (7, True)])
def test_sc26_biochem_3_doubles_what_it_takes_to_dizzy(damage, dizzy):
    table = duel(fighter("A", biochem=3), fighter("B", strength=6))
    table.unopposed("B Fierce", "A")
    table.score("attack", "B", 2)
    table.score("damage", "B", damage)
    assert ("dizzy" in table["A"].conditions) == dizzy


def test_sc27_after_a_fight_biochem_passes_weakens_or_stops_the_heart():
    table = duel(b=fighter("B", biochem=2))
    table.fix("draw")
    table.choose("confirm")
    passed, failed = table.fork(), table.fork()
    passed.roll("stamina", "B", "9 8 7 2")
    failed.roll("stamina", "B", "9 8 3 1")
    assert (passed.kept()["B"].weak, failed.kept()["B"].weak) == (False, True)

    table.roll("stamina", "B", "6 4 3 1")
    table.pick("doctor", "B", 5)
    table.roll("medicine", "B", "8 7 4 3 2")
    table.roll("medicine", "B", "9 5 4 3 2")
    assert (table.prompt, table.kept()["B"].ailments()) == (None, ["weak"])


def test_sc27_a_bad_week_depresses_and_a_bad_year_costs_a_dot():
    table = seated(fighter("B", biochem=2))
    table.between_fights("B", "week")
    table.roll("willpower", "B", "8 7 5 2")
    assert "depressed for 2 more days" in table["B"].career
    table.between_fights("B", "year")
    table.roll("stamina", "B", "7 5 4 2")
    assert table.offered() == ["strength", "dexterity", "stamina"]
    table.pick("lose_dot", "B", "dexterity")
    assert (table.asks(), table.view.sheet.ratings["dexterity"]) == (("sheet", "B"), 2)
