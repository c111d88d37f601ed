"""Powers as critical hits, and the order in which a hit's extras are played."""

import pytest

from tests.rules.claydonia.playing import CLAWS, Creature, match, twisted

# By the roll on the table: the hit points of A, B and C after a limb's 1, with A starting from 40.
CRITICALS = {
    3: (49, 40, 50), 4: (40, 0, 50), 5: (40, 46, 50), 6: (40, 46, 50), 7: (40, 41, 50), 8: (40, 49, 50),
    9: (40, 49, 50), 10: (40, 44, 50), 11: (40, 46, 50), 12: (41, 49, 50), 13: (40, 49, 50), 14: (40, 36, 50),
    15: (40, 46, 50), 16: (40, 46, 50), 17: (40, 36, 27), 18: (32, 16, 50),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(("total", "hit_points"), CRITICALS.items())
def test_every_critical_hit_works_on_an_anti_mutant_and_reveals_nothing(total, hit_points):
    table = match(Creature("A", damage=10), Creature("B", "anti_mutant"), "C")
    table.critical("A", "B", [(total + place) // 3 for place in range(3)], 1)
    table.play_out()
    assert table.hit_points("A", "B", "C") == hit_points
    assert table.revealed("A") == table.revealed("B") == []


def test_own_and_critical_poison_stack_and_berserk_rolls_their_sixes():
    table = match(twisted("A", "poison", "berserk", limbs=CLAWS), "B")
    table.critical("A", "B", (3, 3, 4), 1)
    table.roll("poison", 2)
    table.roll("poison", 6)
    table.roll("berserk", 3)
    assert (table.hit_points("B"), table.revealed("A")) == (38, ["poison", "berserk", "twisted_mutant"])


def test_a_critical_berserk_keeps_its_owners_berserk_secret():
    table = match(Creature("A", "berserk"), "B")
    table.critical("A", "B", (3, 3, 3), 6)
    table.roll("berserk", 2)
    assert (table.hit_points("B"), table.revealed("A"), table.prompt.purpose) == (42, [], "turn")


def test_a_bite_carries_poison():
    table = match(twisted("A", "bite", "poison", limbs=CLAWS), "B")
    table.use("A", "bite")
    table.roll("to_hit", 4, 4)
    table.looks("B", 5)
    table.roll("poison", 2)
    assert table.hit_points("B") == 43


def test_a_poke_may_be_claimed_before_the_critical_power():
    table = match(Creature("A", "poke"), "B")
    table.critical("A", "B", (1, 1, 3), 1)
    table.use("A", "poke")
    table.looks("B", 2)
    table.answer("extra", "skip")
    assert (table.hit_points("B"), table.prompt.purpose) == (47, "turn")


def test_a_trade_comes_after_the_critical_hit():
    table = match(Creature("A", "trade_bodies"), "B")
    table.use("A", "trade_bodies")
    table.roll("to_hit", 6, 6)
    table.roll("critical", 3, 4, 4)
    table.choose("use")
    table.looks("B", 4)
    assert table.hit_points("A", "B") == (46, 50)


def test_extras_aimed_at_the_dead_are_skipped():
    table = match("A", Creature("B", damage=49), "C")
    table.critical("A", "B", (1, 1, 2), 1)
    table.confirm_death()
    assert table.prompt.purpose == "turn"
