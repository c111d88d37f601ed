"""What an Anti-Mutant stops, and what it does not."""

import pytest

from tests.rules.claydonia.playing import CLAWS, Creature, anything, match


@pytest.mark.parametrize("power", ["bite", "bowl", "drop", "slam", "stomp", "toss", "trade_bodies"])
def test_an_anti_mutant_blocks_an_assault(power):
    table = match(Creature("A", power, damage=5), Creature("B", "anti_mutant"))
    table.use("A", power)
    table.roll("to_hit", 4, 4)
    assert (table.prompt.purpose, table.hit_points("A", "B")) == ("turn", (45, 50))
    assert (table.revealed("A"), table.revealed("B")) == (["stomp"] * (power == "stomp"), ["anti_mutant"])
    assert table.seat("A", table.seat("A").id).powers[0].uses_left in (None, 2)


@pytest.mark.parametrize("power", ["berserk", "poke", "rip_off_limb"])
def test_an_anti_mutant_takes_the_limbs_damage_and_blocks_the_extra(power):
    table = match(Creature("A", power), Creature("B", "anti_mutant"))
    table.hit("A", "B", (5, 5), 6)
    if power != "berserk":
        table.use("A", power)
    assert (table.prompt.purpose, table.hit_points("B")) == ("turn", 44)
    assert (table.revealed("A"), table.revealed("B")) == ([], ["anti_mutant"])


@pytest.mark.parametrize("power", ["berserk", "poison"])
def test_a_known_anti_mutant_does_not_betray_a_power_that_works_by_itself(power):
    table = match(Creature("B", "anti_mutant"), Creature("A", power, CLAWS))
    table.hit("B", "A", (6, 6), 1)
    table.hit_back("A", "B", (4, 4), 6)
    assert table.said()[-2:] == ["A rolls 8 and hits.", "A hits B for 6."]


def test_an_anti_mutant_feeds_a_vampire():
    table = match(Creature("A", "vampiric_regeneration", damage=9), Creature("B", "anti_mutant"))
    table.hit("A", "B", (4, 4), 5)
    assert (table.hit_points("A"), table.revealed("B")) == (46, [])


def test_an_anti_mutant_is_neither_punched_nor_swapped_nor_thrown():
    table = match(anything("A", "blobs_of_death"), Creature("B", "anti_mutant"))
    table.use("A", "blobs_of_death")
    table.struck("B")
    table.roll("damage", 6)
    assert (table.prompt.purpose, table.hit_points("B")) == ("turn", 47)

    table = match(Creature("A", "change_places"), Creature("B", "anti_mutant"))
    table.use("A", "change_places", "alone")
    table.roll("check", 4, 4)
    assert (table.said()[-2], table.attacks_left("A")) == ("It doesn't work on B!", 3)

    table = match(Creature("A", "use_opponent_as_missile", ("small fist",)), Creature("B", "anti_mutant"))
    table.use("A", "use_opponent_as_missile")
    table.hit("A", "B", (4, 4), 1)
    table.choose("use")
    assert (table.prompt.purpose, table.hit_points("B")) == ("turn", 49)


def test_a_critical_poison_lands_under_a_blocked_slam():
    table = match(Creature("A", "slam"), Creature("B", "anti_mutant"))
    table.use("A", "slam")
    table.roll("to_hit", 6, 6)
    table.roll("critical", 3, 3, 4)
    table.roll("poison", 4)
    assert table.hit_points("B") == 46
