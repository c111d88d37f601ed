"""Borrow Power, with every power that can be borrowed."""

import pytest

from rules.claydonia.catalogue import all_powers
from rules.prompts import Objection
from tests.rules.claydonia.playing import anything, match

# By the power borrowed from B: the hit points of A, B and C after a limb's 6 and the power, and A's attacks left.
BORROWED = {
    "berserk": (38, 37, 50, 3), "bite": (38, 39, 50, 0), "blobs_of_death": (38, 36, 50, 3), "bowl": (38, 34, 50, 3),
    "charge": (38, 32, 50, 3), "change_places": (38, 42, 50, 3), "drop": (38, 29, 50, 3), "frenzy": (38, 39, 50, 3),
    "poison": (38, 37, 50, 3), "poke": (38, 39, 50, 3), "rip_off_limb": (38, 39, 50, 3), "slam": (38, 39, 50, 0),
    "stomp": (38, 0, 50, 0), "teleport": (38, 42, 50, 3), "toss": (38, 39, 50, 0), "trade_bodies": (42, 38, 50, 0),
    "use_opponent_as_missile": (38, 29, 27, 0), "use_self_as_missile": (30, 9, 50, 3),
    "vampiric_regeneration": (44, 42, 50, 3),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(("power", "outcome"), BORROWED.items())
def test_borrowing_each_power(power, outcome):
    table = match(anything("A", "borrow_power", damage=10), anything("B", power), "C")
    table.hit("A", "B", (5, 5), 6)
    table.use("A", "borrow_power", power)
    table.play_out()
    assert (*table.hit_points("A", "B", "C"), table.attacks_left("A")) == outcome
    assert (table.revealed("A"), table.revealed("B"), table.uses("A")) == (["borrow_power"], [power], {})


@pytest.mark.parametrize("power", ["poke", "rip_off_limb"])
def test_a_borrowed_jab_or_rip_may_be_aimed_at_another_in_reach(power):
    table = match(anything("A", "borrow_power"), anything("B", power), "C", "D")
    table.hit("A", "B", (5, 5), 6)
    table.use("A", "borrow_power", f"{power}/another")
    assert [option.label for option in table.prompt.options][:-1] == [f"{all_powers()[power].name}: {n}" for n in "CD"]
    table.answer("target", f"target/{table.id('D')}", gap=None)
    with pytest.raises(Objection, match="D is out of reach"):
        table.answer("reach", 4)
    table.answer("reach", 0)
    table.play_out()
    assert table.hit_points("B", "C", "D") == (42, 50, 47)


def test_no_other_power_can_be_borrowed():
    assert {power.id for power in all_powers().values() if power.borrowable} == set(BORROWED)


@pytest.mark.parametrize(("power", "lent"), [("bowl", True), ("poison", True), ("slam", False), ("teleport", False)])
def test_a_counterattack_borrows_only_what_can_counter(power, lent):
    table = match(anything("A", power), anything("B", "borrow_power"))
    table.hit("A", "B", (1, 2))
    table.hit_back("B", "A", (4, 4), 1)
    assert bool(table.uses("B")) == lent


def test_what_a_known_borrower_is_told_stays_off_the_shared_menu():
    table = match(anything("A", "borrow_power"), anything("B", "poke"), anything("C", "toss"))
    table.hit("A", "B", (4, 4), 1)
    table.use("A", "borrow_power")
    table.looks("B", 1)
    table.hit("A", "C", (4, 4), 1)
    assert "Toss" not in repr(table.prompt)
    assert table.uses("A") == {"borrow_power/toss": None}
