"""When a power may be used, what it costs, and what it leaves behind."""

import pytest

from rules.prompts import Objection
from tests.rules.claydonia.playing import Creature, anything, match, twisted


@pytest.mark.parametrize(("power", "left"), [("bowl", 42), ("drop", 37), ("use_self_as_missile", 12)])
def test_a_power_that_replaces_one_attack_can_counter(power, left):
    table = match("A", Creature("B", power))
    table.hit("A", "B", (1, 2))
    table.use("B", power, "counter")
    table.play_out()
    assert (table.hit_points("A"), table.attacks_left("B"), table.can("counter", "A")) == (left, 3, False)


@pytest.mark.parametrize("power", ["bite", "blobs_of_death", "charge", "slam", "stomp", "toss", "trade_bodies"])
def test_other_attack_powers_cannot(power):
    table = match("A", anything("B", power))
    table.hit("A", "B", (1, 2))
    assert table.uses("B") == {}


def test_a_power_that_takes_all_attacks_needs_them_all():
    table = match(Creature("A", "slam"), "B")
    table.hit("A", "B", (1, 2))
    with pytest.raises(Objection, match="spent some"):
        table.use("A", "slam")


def test_only_the_chosen_limb_rips():
    table = match(Creature("A", "rip_off_limb"), "B")
    table.hit("A", "B", (5, 5), 1, limb=1)
    assert table.uses("A") == {"rip_off_limb/claim": "That is not the limb with the power."}


def test_a_ripped_leg_slows_its_owner_and_feeds_a_scavenger():
    table = match(Creature("A", "rip_off_limb"), Creature("B", legs=3))
    table.hit("A", "B", (5, 5), 6)
    table.use("A", "rip_off_limb")
    table.choose(f"rip/{table.creature('B').limbs[-1].id}")
    table.looks("B", 2)
    table.pass_to("B")
    table.use("B", "scavenger")
    table.choose("eat/0")
    table.answer("meal", 1)
    table.roll("heal", 5)
    assert (table.hit_points("B"), table.creature("B").legs, table.creature("B").handspans) == (47, 2, 2)


def test_a_caught_or_picked_up_missile_can_be_thrown():
    table = match(Creature("A", missiles=("egg", "pea")), Creature("B", "missile_mastery"))
    table.throw("A", "pea", None)
    table.throw("A", "egg", "B")
    table.use("B", "missile_mastery", "catch")
    table.roll("check", 3, 4)
    table.pass_to("B")
    table.use("B", "missile_mastery", "pick_up")
    table.choose("size/pea")
    assert ([option.facts["size"] for option in table.offered(kind="missile")], table.hit_points("B")) == (
        ["pea", "egg"],
        50,
    )


def test_a_twisted_mutant_absorbs_no_further_than_its_maximum():
    table = match(Creature("A", missiles=("egg",)), twisted("B", "missile_mastery", "speed", damage=2))
    table.throw("A", "egg", "B")
    table.use("B", "missile_mastery", "absorb")
    table.play_out()
    assert table.health("B") == (35, 35)


@pytest.mark.parametrize(("power", "left"), [("speed", 1), ("flight", 4)])
def test_a_long_move_allowed_anyway_reveals_the_power_that_explains_it(power, left):
    table = match(Creature("A", power, wings=4), "B")
    assert table.view.figures[0].handspans_left == 3
    table.move("A", 5, overrule=True)
    assert (table.revealed("A"), table.view.figures[0].handspans_left) == ([power], left)


def test_a_failed_swoop_opens_the_window():
    table = match(Creature("A", "flight", wings=1), "B")
    table.use("A", "flight", "swoop")
    table.answer("fly", 2)
    table.roll("check", 1, 2)
    assert (table.can("counter", "B"), table.can("attack", "A"), table.can("use", "A")) == (True, True, False)


def test_a_miss_ends_the_run_for_a_throw_and_frees_the_other_attacks():
    table = match(Creature("A", "use_opponent_as_missile"), "B", "C")
    table.use("A", "use_opponent_as_missile", target="B")
    table.hit("A", "B", (1, 2))
    assert len(table.offered(kind="attack", target=table.id("C"))) == 3


def test_a_teleporter_gets_one_try_out_of_turn_when_attacked():
    table = match("A", Creature("B", "teleport"))
    assert table.uses("B") == {}
    table.hit("A", "B", (1, 2))
    table.use("B", "teleport")
    table.roll("check", 4, 4)
    assert (table.uses("B"), table.view.active) == ({}, table.seat("A").id)


@pytest.mark.parametrize(
    ("power", "how"), [("shape_shift", "shift"), ("teleport", "go"), ("change_places", "alone"), ("flight", "swoop")]
)
def test_snake_eyes_on_a_check_stun(power, how):
    table = match(anything("A", power), "B")
    table.use("A", power, how)
    if how == "swoop":
        table.answer("fly", 1)
    table.roll("check", 1, 1)
    assert table.creature("A").stunned


def test_snake_eyes_on_a_catch_stun_until_the_catchers_turn():
    table = match(Creature("A", missiles=("pea",)), Creature("B", "missile_mastery"))
    table.throw("A", "pea", "B")
    table.use("B", "missile_mastery", "catch")
    table.roll("check", 1, 1)
    table.roll("damage", 1)
    assert table.creature("B").stunned
    table.pass_to("B")
    assert not table.creature("B").stunned


def test_a_limb_shows_its_odds_from_public_facts_only():
    table = match(twisted("A", "poison", "berserk", limbs=("medium claw",) * 2), "B")

    def odds():
        facts = table.offered(kind="attack")[0].facts
        return facts["chance"], facts["mean"]

    assert odds() == pytest.approx((15 / 36, 15 / 36 * 7))
    table.hit("A", "B", (4, 4), 6, 1)
    table.play_out()
    assert odds() == pytest.approx((15 / 36, 15 / 36 * 3 * 4.2))
