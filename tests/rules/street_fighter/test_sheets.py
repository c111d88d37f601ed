"""Filling in sheets, and what is kept of a fighter from one fight to the next."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules.plain import from_plain
from rules.prompts import Objection, Refused
from rules.roster import RosterEntry
from rules.ruleset import HouseRulesError, Setup
from rules.stepper import Stepper
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.renown import rank_on_scale
from rules.street_fighter.ruleset import StreetFighter
from tests.rules.street_fighter.playing import Playing, duel, fighter, roster_entry, seated

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_a_new_sheet_is_filled_in_and_fights():
    table = Playing()
    table.choose("add", "new", "name", "  Zoë <b>  ", "all", 5, 4, 3, *[2] * 6, 4, *[1] * 6, 14, 2, 6, "done")
    table.choose("add", "ready/bear", "start")
    table.lead("Bear")
    zoe = table["Zoë <b>"]
    assert (zoe.health, zoe.chi, zoe.willpower, table.declaration("Fierce").facts["damage"]) == (14, 2, 6, 8)


@pytest.mark.parametrize(("rating", "wrong"), [("strength", 0), ("punch", 9), ("fame", 6), ("health", 21), ("chi", 11)])
def test_ratings_keep_to_their_limits(rating, wrong):
    table = seated(fighter("A"))
    table.choose("sheet", "p1", "rating", rating)
    with pytest.raises(Refused, match="whole number from"):
        table.choose(wrong)


def test_a_special_maneuver_is_typed_in_and_a_grab_is_preset():
    table = seated(fighter("A"))
    table.choose("sheet", "p1", "specials", "new", "name", "Pile Up", "kind", "technique/grab", "kind", "move/fixed")
    table.choose("flag", "throw", "number", "throw", 3, "number", "speed", -2, "number", "willpower", 1)
    table.choose("note", "Ouch", "done")
    assert table.view.sheet.specials == (
        Maneuver(
            "Pile Up",
            "grab",
            -2,
            0,
            1,
            True,
            willpower=1,
            reach=0,
            throw=3,
            flags=("throw", "ignores_block"),
            notes="Ouch",
        ),
    )
    table.choose("specials", "special/0", "remove")
    assert table.view.sheet.specials == ()


def test_biochem_4_gives_one_hybrid_maneuver_in_place_of_strength():
    table = seated(fighter("A", biochem=4))
    table.choose("sheet", "p1", "specials", "new", "flag")
    assert "hybrid" not in table.offered()
    table.choose(
        "back", "done", "more", "bestial", "specials", "new", "flag", "hybrid", "done", "specials", "new", "flag"
    )
    with pytest.raises(Objection, match="only one"):
        table.choose("hybrid")
    assert table.view.sheet.traits["strength"] == 5


def test_a_long_name_is_cut_with_a_word_and_namesakes_are_told_apart():
    table = seated(fighter("A"), fighter("B"))
    for seat in ("p1", "p2"):
        table.choose("sheet", seat, "name", "x" * 31, "done")
    assert [seat.name for seat in table.view.seats] == [f"{'x' * 30} #{seat}" for seat in (1, 2)]
    assert "30 letters at most" in table.said()


def test_resources_are_a_day_job_or_with_staff_an_inheritance():
    table = seated(fighter("A", resources=4))
    table.choose("sheet", "p1", "more")
    assert "inheritance" not in table.offered()
    table.choose("back")
    assert "A day job: assets $500,000, $9,000 a month" in table.prompt.text
    table.choose("rating", "staff_estate", 1, "more", "inheritance", "more", "note", "resources", "From an aunt")
    assert "An inheritance: assets $500,000" in table.prompt.text
    assert "Resources: From an aunt" in table.prompt.text


def test_purses_count_towards_the_managers_share_and_cents_are_dropped():
    table = seated(fighter("A", resources=1, manager=3))
    table.between_fights("A", "month", 55)
    assert table.events[-1].text == "A earns $721 this month."


def test_the_renown_scale():
    assert [rank_on_scale(points) for points in range(25)] == [
        *(0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 10)
    ]


@pytest.mark.parametrize(("glory", "ruling", "rank"), [(9, "draw", 2), (1, "draw", 1), (1, "win", 2), (5, "win", 2)])
def test_an_even_record_cannot_rise_and_a_winning_one_keeps_its_rank(glory, ruling, rank):
    table = duel(a=fighter("A", glory=glory, rank=2))
    table.fix(*(("draw",) if ruling == "draw" else ("hurt", "B", 10)))
    assert table.finish()["A"]["rank"] == rank


def test_the_table_ticks_awards_and_a_bigger_one_replaces_its_smaller():
    table = duel(b=fighter("B", rank=1))
    table.fix("hurt", "B", 10)
    assert table["A"].awards == ("10", "14", "15", "17")
    table.choose("change/p1", "row/11", "change/p1", "row/15", "change/p1", "row/21")
    saved = table.finish()["A"]
    assert (saved["honor_points"], saved["glory_points"]) == (1, 3 + 1 + 1 + 1)


def test_sparing_the_dizzy_and_four_blocks_running_are_noticed():
    table = duel()
    for _ in range(3):
        table.open("A Block", "B Block")
    table.fix("dizzy", "B")
    table.declare("A", "Block")
    table.fix("draw")
    assert (table["A"].awards, table["B"].awards) == (("1", "26"), ())


def test_ten_points_are_exchanged_all_at_once_for_a_dot():
    table = seated(fighter("A", honor_points=9))
    table.between_fights("A")
    assert "honor" not in table.offered()
    table.choose("deed", "row/33", "career", "honor")
    assert [table.view.sheet.ratings[rating] for rating in ("honor", "honor_points")] == [1, 0]


def test_the_honor_roll_restores_points_and_the_next_fight_may_start_unrested():
    table = duel(a=fighter("A", honor=3))
    for fix, value in (("chi", 1), ("willpower", 1), ("hurt", 4)):
        table.fix(fix, "A", value)
    table.fix("draw")
    table.choose("confirm")
    table.roll("honor", "A", "7 8 9")
    table.pick("share", "A", 1)
    table = table.again()
    assert (table["A"].health, table["A"].chi, table["A"].willpower) == (10, 5, 5)
    table.choose("sheet", "p1", "more", "wounds", "done", "start")
    assert (table["A"].health, table["A"].chi, table["A"].willpower) == (6, 2, 3)
    table.fix("hurt", "B", 1)
    table.fix("judges")
    assert table.view.winners == ("p1",)


def test_the_weak_hour_takes_every_gain_and_leaves_strength_and_dexterity_at_1():
    table = duel(b=fighter("B", biochem=3))
    table.fix("draw")
    table.choose("confirm")
    table.score("stamina", "B", 1)
    table = table.again()
    table.choose("sheet", "p2", "more", "wounds")
    assert [table.view.sheet.traits[each] for each in ("strength", "dexterity", "athletics", "health")] == [1, 1, 3, 10]


def test_a_doctors_botch_is_a_coma_that_bars_fighting_until_a_weekly_roll_wakes():
    table = duel(b=fighter("B", biochem=1))
    table.fix("draw")
    table.choose("confirm")
    table.roll("stamina", "B", "1 2 2 2")
    table.choose(2)
    table.roll("medicine", "B", "1 5")
    table = table.again()
    with pytest.raises(Objection, match="B is in a coma"):
        table.choose("start")
    for successes, ailing in ((1, ("coma",)), (2, ())):
        table.between_fights("B", "week")
        table.score("willpower", "B", successes)
        assert table["B"].conditions == ailing


def test_a_roll_that_cannot_pass_warns_and_willpower_can_help_on_each_roll():
    table = seated(fighter("B", biochem=4))
    for _ in range(2):
        table.between_fights("B", "week")
        assert "cannot pass" in table.prompt.text
        table.choose("buy")
        assert "cannot pass" not in table.prompt.text
        table.score("willpower", "B", 4)
        assert table.events[-1].text == "B has a good week."


def test_depression_wears_off_by_the_day():
    table = seated(fighter("B", biochem=1))
    table.between_fights("B", "week")
    table.roll("willpower", "B", "1 1 2 2")
    assert table["B"].conditions == ("depressed",)
    table.between_fights("B", "day")
    assert table["B"].conditions == ()


def test_a_botched_year_kills_unless_rescued_at_the_cost_of_three_dots():
    table = seated(fighter("B", biochem=1, strength=2))
    table.between_fights("B", "year")
    table.roll("stamina", "B", "1 2 2 2")
    dead = table.fork()
    table.choose("rescued", "strength")
    assert table.offered() == ["dexterity", "stamina"]
    table.choose("stamina", "wits")
    assert [table.view.sheet.ratings[each] for each in ("strength", "stamina", "wits")] == [1, 3, 2]

    dead.choose("dies")
    dead.fix("no_fight")
    assert [(kept.id, kept.data) for kept in dead.roster_entries()] == [("sheet-B", None)]


def test_a_changed_sheet_is_saved_even_if_its_fighter_sits_out():
    table = seated(fighter("A"), fighter("B"), fighter("C", like="A"))
    table.choose("sheet", "p3", "rating", "punch", 8, "more", "leave", "start")
    table.fix("draw")
    assert table.finish()["C"]["punch"] == 8


def test_a_ready_made_fighter_comes_back_as_the_saved_one():
    table = Playing()
    table.choose("add", "ready/tiger", "add", "ready/crane", "start")
    table.fix("hurt", "Crane", 10)
    table.finish()
    later = Playing(Setup("later", roster=table.roster_entries()))
    later.choose("add")
    assert later.prompt.options[0].label == "Tiger (Rank 1, Renown 5, 1 won, 0 lost)"
    assert "ready/tiger" not in later.offered()


def test_a_fighter_saved_by_the_first_release_still_fights():
    saved = from_plain(RosterEntry, json.loads((FIXTURES / "street-fighter-sheet-v1.json").read_text()))
    table = Playing(Setup(roster=(saved,)))
    table.choose("add", f"saved/{saved.id}", "add", "ready/bear", "start")
    table.lead("Bear")
    assert (table["Tiger"].career, table.declaration("Pounce").facts["price"]) == (saved.blurb, "1 Willpower")


def test_a_fight_saved_by_the_first_release_goes_on():
    ruleset = StreetFighter()
    stepper = Stepper(ruleset, ruleset.load(json.loads((FIXTURES / "street-fighter-state-v1.json").read_text())))
    assert stepper.prompt.text == "Tiger: roll 7 dice for damage (10 less soak 3)"


@pytest.mark.parametrize(
    ("data", "word"),
    [
        ({"version": 3, "sheet": {}}, "newer Clay Master"),
        ({"version": 1, "sheet": {"id": "x"}}, "damaged"),
        ({"version": 1, "sheet": {"id": "x", "name": "X", "ratings": {"resources": 99}}}, "damaged"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_named_and_left_alone(data, word):
    table = Playing(Setup(roster=(replace(roster_entry(fighter("A")), data=data),)))
    assert word in table.prompt.text
    table.choose("add", "ready/ox")
    table.fix("no_fight")
    assert [kept.name for kept in table.roster_entries()] == ["Ox"]


def test_the_special_bar_brings_power_up_and_a_rematch_keeps_the_options():
    table = seated(fighter("A"), fighter("B"))
    table.choose("options", "special_bar", "options", "wrestling", "options", "ring/cage", "options", "pin", "start")
    table.fix("draw")
    table.finish()
    assert table.again().view.options.in_force() == ["Power Up", "Special bar", "Wrestling (cage, submission)"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("hit_points = 40", "no key `hit_points`"),
        ("[movement]\n4 = 2", "no key `movement`"),
        ('taunts = "yes"', "`taunts` must be true or false"),
        ("ring = 3", "`ring` must be"),
        ("special_bar = true\npower_up = false", "`special_bar` needs Power Up"),
        ("taunts", "not valid TOML"),
    ],
)
def test_house_rules_that_this_game_cannot_use_are_refused_by_name(text, named):
    with pytest.raises(HouseRulesError, match=named):
        StreetFighter().start(Setup(house_rules=text))


def test_a_fourth_block_is_noticed_even_if_the_blocker_falls_behind_it():
    table = duel()
    table.fix("hurt", "B", 9)
    for _ in range(3):
        table.open("A Block", "B Block")
    table.open("A Fierce", "B Block")
    table.score("attack", "A", 3)
    table.score("damage", "A", 1)
    assert table["B"].awards == ("18", "26")
