"""Whoever acts first takes neither a counterattack nor a claim from the other."""

import pytest

from rules.prompts import Objection
from tests.rules.claydonia.playing import Creature, match

HURRIES = {
    "moves": lambda table: table.move("A", 3),
    "attacks another": lambda table: table.hit("A", "C", (1, 2)),
    "throws and misses": lambda table: table.throw("A", "pea", None),
    "throws itself": lambda table: (
        table.use("A", "use_self_as_missile"),
        table.struck(None),
        table.looks("A", 0),
        table.roll("damage", 1),
    ),
}


@pytest.mark.parametrize("hurry", HURRIES)
def test_a_defender_counters_at_the_reach_it_had_until_the_turn_ends(hurry):
    table = match(Creature("A", "use_self_as_missile", missiles=("pea",)), "B", "C")
    table.hit("A", "B", (1, 2))
    HURRIES[hurry](table)
    table.reopen()
    before = table.hit_points("A")
    table.counter("B", "A", gap=None)
    table.roll("to_hit", 4, 4)
    table.roll("damage", 5)
    table.roll("to_hit", 4, 4)
    table.roll("damage", 1)
    assert (table.hit_points("A"), table.attacks_left("B"), table.can("counter", "A")) == (before - 6, 2, False)
    table.pass_to("C")
    assert not table.options(kind="counter")


def test_two_defenders_answer_in_any_order():
    table = match("A", "B", Creature("C", "drop"))
    table.hit("A", "C", (1, 2))
    table.hit("A", "B", (1, 2))
    table.move("A", 1)
    table.use("C", "drop", "counter")
    table.roll("to_hit", 1, 2)
    table.hit_back("B", "A", (4, 4), 2)
    table.hit_back("C", "A", (4, 4), 3)
    assert table.hit_points("A") == 45


def test_a_defender_that_was_out_of_reach_stays_so_when_the_attacker_walks_up():
    table = match(Creature("A", "bowl"), "B")
    table.use("A", "bowl")
    table.roll("to_hit", 4, 4)
    table.looks("B", 0)
    table.answer("bowl", 1)
    table.move("A", 1)
    assert not table.can("counter", "B")


def test_people_say_what_the_gap_was_once_a_thrower_has_moved():
    table = match(Creature("A", missiles=("pea",)), "B")
    table.throw("A", "pea", "B")
    table.roll("damage", 1)
    table.move("A", 2)
    table.counter("B", "A", gap=None)
    assert (table.prompt.text, table.prompt.measure) == ("How many fingers apart were B and A?", None)


def test_a_late_counter_that_bowls_the_attacker_away_loses_the_reach():
    table = match("A", Creature("B", "bowl"))
    table.hit("A", "B", (1, 2))
    table.move("A", 1)
    table.use("B", "bowl", "counter")
    table.roll("to_hit", 4, 4)
    table.looks("A", 0)
    table.answer("bowl", 1)
    with pytest.raises(Objection, match="out of reach"):
        table.counter("B", "A", limb=0)


def test_teleporting_away_escapes_only_the_volley_under_way():
    table = match(Creature("A", "teleport"), "B", "C")
    table.hit("A", "B", (1, 2))
    table.hit("A", "C", (1, 2))
    table.use("A", "teleport", "away")
    table.roll("check", 4, 4)
    assert (table.can("counter", "B"), table.can("counter", "C")) == (True, False)


def test_a_defender_keeps_its_try_at_teleporting_and_takes_nobody_elses_counter_with_it():
    table = match("A", Creature("B", "teleport"), "C")
    table.hit("A", "B", (1, 2))
    table.hit("A", "C", (1, 2))
    table.use("B", "teleport")
    table.roll("check", 4, 4)
    assert (table.uses("B"), table.can("counter", "B"), table.can("counter", "C")) == ({}, False, True)


@pytest.mark.parametrize("power", ["poke", "rip_off_limb", "borrow_power"])
def test_a_claim_outlasts_the_counterattack_but_not_ones_own_next_attack(power):
    table = match(Creature("A", power), Creature("B", "poke"))
    table.hit("A", "B", (5, 5), 1)
    table.hit_back("B", "A", (4, 4), 1)
    table.reopen()
    table.use("A", power)
    if power == "rip_off_limb":
        table.choose("other")
    table.looks("B", 3)
    assert (table.hit_points("B"), table.uses("A")) == (46, {})
    table.hit("A", "B", (4, 4), 1, limb=1)
    table.hit_back("B", "A", (1, 2))
    table.hit("A", "B", (1, 2))
    assert table.uses("A") == {}


@pytest.mark.parametrize("hurry", ["moves", "attacks another", "throws and misses"])
def test_a_defenders_claim_outlasts_the_attacker_hurrying_on(hurry):
    table = match(Creature("A", missiles=("pea",)), Creature("B", "poke"), "C")
    table.hit("A", "B", (1, 2))
    table.hit_back("B", "A", (4, 4), 1)
    HURRIES[hurry](table)
    table.use("B", "poke")
    table.looks("A", 3)
    assert table.hit_points("A") == 45


def test_a_missile_from_afar_does_not_take_away_the_reach_of_an_earlier_volley():
    table = match(Creature("A", missiles=("pea",)), "B")
    table.hit("A", "B", (1, 2))
    table.move("A", 3)
    table.throw("A", "pea", "B")
    table.roll("damage", 1)
    table.counter("B", "A", gap=25)
    table.roll("to_hit", 1, 2)
    table.roll("to_hit", 1, 2)
    table.attack("A", "B", gap=None)
    assert (table.attacks_left("B"), table.prompt.purpose) == (2, "reach")


def walls_down(*creatures):
    table = match(*creatures, rules="escape_variant = true\nescape_round = 1")
    table.pass_to("A")
    return table


def test_an_attacker_escapes_only_once_each_defender_has_countered_or_let_it_go():
    table = walls_down("A", "B", "C")
    table.hit("A", "B", (1, 2))
    table.hit("A", "C", (1, 2))
    table.choose(f"escape/{table.id('A')}")
    assert table.prompt.actor == table.seat("B").id
    table.answer("let_go", "let_go")
    table.answer("let_go", "back")
    table.hit_back("C", "A", (4, 4), 5)
    assert (table.hit_points("A"), table.seat("A").out) == (45, False)

    table.choose(f"escape/{table.id('A')}")
    for _ in "BC":
        table.answer("let_go", "let_go")
    assert table.seat("A").status == "escaped"


def test_an_escape_does_not_wait_for_a_defender_that_cannot_counter():
    table = walls_down(Creature("A", "bowl"), "B", "C")
    table.use("A", "bowl", target="B")
    table.roll("to_hit", 4, 4)
    table.looks("B", 0)
    table.answer("bowl", 1)
    table.choose(f"escape/{table.id('A')}")
    assert (table.seat("A").status, table.prompt.purpose) == ("escaped; Bowl", "turn")
