import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules.plain import from_plain
from rules.roster import RosterEntry
from rules.ruleset import Setup
from tests.rules.claydonia.playing import Creature, Playing, match

FIXTURE = Path(__file__).parents[2] / "fixtures" / "claydonia-champion-v1.json"


def win(table, winner, loser):
    table.fix("retire", loser)
    assert table.view.headline == f"{winner} wins!"
    return table.roster_entries


def bring_back(entries, *secret_rolls, rules=""):
    table = Playing(Setup("next", rules, entries))
    for step in ("secret_dice", "d30", f"champion/{entries[0].id}"):
        table.choose(step)
    table.keep(*secret_rolls)
    table.add(Creature("New"))
    table.start()
    return table


def stored():
    return from_plain(RosterEntry, json.loads(FIXTURE.read_text(encoding="utf-8")))


def test_a_champion_of_the_first_release_returns():
    table = bring_back((stored(),), [22], [1] * 8)
    assert (table.health("Slug"), table.seat("Slug").wins) == ((50 - 2 - 15 + 8,) * 2, 1)
    assert table.powers("Slug") == ["bowl", "twisted_mutant", "endurance", "speed"]
    assert (table.revealed("Slug"), table.creature("Slug").missiles[0].label) == (["bowl"], "Marble")


@pytest.mark.parametrize(
    ("data", "cause"),
    [({"version": 3}, "saved by a newer Clay Master"), ({"version": 1, "champion": {"name": 3}}, "record is damaged")],
)
def test_a_champion_that_cannot_be_read_is_named_and_left_alone(data, cause):
    table = Playing(Setup(roster=(replace(stored(), data=data),)))
    assert "Slug cannot return" in table.prompt.text
    assert cause in table.prompt.text
    table.add(Creature("A"))
    table.add(Creature("B"))
    table.start()
    assert [entry.name for entry in win(table, "A", "B")] == ["A"]


def test_what_the_table_is_told_of_a_champion_keeps_its_secrets():
    assert win(match(Creature("A", "toss"), "B"), "A", "B")[0].blurb == "Won 1 match; has shown no power."


def test_a_champion_keeps_its_id_when_it_wins_and_retires_when_it_loses():
    first = win(match("A", "B"), "A", "B")
    assert [(each.id, each.blurb[:13]) for each in win(bring_back(first, [22]), "A", "New")] == [
        (first[0].id, "Won 2 matches")
    ]
    retired, crowned = win(bring_back(first, [22]), "New", "A")
    assert (retired.id, retired.data, crowned.name) == (first[0].id, None, "New")


def test_missiles_and_uses_are_restored():
    table = match(Creature("A", "blobs_of_death", missiles=("pea", "pea")), "B")
    table.use("A", "blobs_of_death")
    table.struck(None)
    table = bring_back(win(table, "A", "B"), [22])
    assert (table.creature("A").missiles[0].count, table.seat("A").powers[0].uses_left) == (2, 2)


@pytest.mark.parametrize(("rules", "attacks"), [("", 3), ("champion_regrows = true", 4)])
def test_a_ripped_limb_stays_lost_unless_the_house_says_otherwise(rules, attacks):
    table = match(Creature("B", "rip_off_limb"), "A")
    table.hit("B", "A", (5, 5), 1)
    table.use("B", "rip_off_limb")
    table.choose(table.prompt.offered[0].id)
    table.looks("A", 1)
    assert bring_back(win(table, "A", "B"), [22], rules=rules).creature("A").attacks == attacks


def test_halves_rejoin_and_lose_the_power_they_shared():
    table = match(Creature("A", "divide_self"), "B")
    table.use("A", "divide_self")
    table.looks("A", 0)
    table.roll("d30", 10)
    table.choose("done")
    table.fix("hurt", "A A", 25)
    table.confirm_death()
    table = bring_back(win(table, "A", "B"), [22])
    assert (table.health("A"), table.creature("A").legs, table.creature("A").attacks) == ((50, 50), 4, 4)
    assert table.powers("A") == ["divide_self", "speed"]


def test_a_trader_keeps_the_body_it_won_in_at_its_own_hit_points():
    victim = Creature("B", "endurance", ("huge jaws",), missiles=("egg",), secret_rolls=([6] * 8,))
    table = match(Creature("A", "trade_bodies"), victim)
    table.use("A", "trade_bodies")
    table.roll("to_hit", 4, 4)
    table = bring_back(win(table, "A", "B"), [22])
    assert (table.health("A"), table.creature("A").limbs[0].label) == ((42, 42), "Huge Jaws")


def test_a_champion_that_rolls_twisted_mutant_gains_two_powers_and_the_penalty():
    table = bring_back(win(match("A", "B"), "A", "B"), [27], [22], [17])
    assert (table.health("A"), len(table.powers("A"))) == ((35, 35), 4)


def test_a_champions_banned_power_lies_idle():
    table = bring_back(win(match(Creature("A", "bite"), "B"), "A", "B"), [17], rules='banned_powers = ["Bite"]')
    assert (table.uses("A"), table.powers("A")) == ({}, ["bite", "regeneration"])


def test_a_rematch_keeps_the_house_rules_and_offers_the_losers_their_sculptures():
    table = match("A", Creature("B", legs=6), rules="attacks.small.target = 5")
    table.fix("hurt", "B", 50)
    table.confirm_death()
    again = Playing(table.referee.rematch(Setup("again", roster=table.roster_entries)))
    assert not [option for option in again.prompt.options if option.id.startswith("champion/")]
    again.choose(f"build/{again.seat('B').id}")
    assert (again.view.draft.name, again.view.draft.legs, again.view.draft.limbs[0].need) == ("B", 6, 5)
