"""Powers as critical hits, borrowed, on counterattacks and against an Anti-Mutant."""

import pytest

from rules.claydonia.catalogue import all_powers
from rules.prompts import Objection
from tests.rules.claydonia.playing import CLAWS, Creature, match, twisted

HORNS = ("small horn",) * 4


def anything(name, power, **details):
    """A body that suits every power."""
    return Creature(name, power, HORNS, wings=1, missiles=("pea", "pea"), **details)


def play_out(table):
    """Roll fives, judge 3 and otherwise take the first option, until the table's menu is back."""
    while table.prompt.purpose != "turn":
        prompt = table.prompt
        if prompt.kind == "roll":
            table.roll(prompt.purpose, *[5] * prompt.dice.count)
        elif prompt.kind == "distance":
            table.answer(prompt.purpose, 2)
        elif prompt.kind == "act":
            table.confirm_death()
        else:
            table.choose("looks/3" if prompt.purpose == "looks" else prompt.offered[0].id)


# By the roll on the table: the hit points of A, B and C after a limb's 1, with A starting from 40.
CRITICALS = {
    3: (49, 40, 50), 4: (40, 0, 50), 5: (40, 46, 50), 6: (40, 46, 50), 7: (40, 41, 50), 8: (40, 49, 50),
    9: (40, 49, 50), 10: (40, 44, 50), 11: (40, 46, 50), 12: (41, 49, 50), 13: (40, 49, 50), 14: (40, 36, 50),
    15: (40, 46, 50), 16: (40, 46, 50), 17: (40, 36, 27), 18: (32, 16, 50),
}  # fmt: skip


@pytest.mark.parametrize(("total", "hit_points"), CRITICALS.items())
def test_every_critical_hit_works_on_an_anti_mutant_and_reveals_nothing(total, hit_points):
    table = match(Creature("A", damage=10), Creature("B", "anti_mutant"), "C")
    table.critical("A", "B", [(total + place) // 3 for place in range(3)], 1)
    play_out(table)
    assert table.hit_points("A", "B", "C") == hit_points
    assert table.revealed("A") == table.revealed("B") == []


# By the power borrowed from B: the hit points of A, B and C after a limb's 6 and the power, and A's attacks left.
BORROWED = {
    "berserk": (38, 37, 50, 3), "bite": (38, 39, 50, 0), "blobs_of_death": (38, 36, 50, 3), "bowl": (38, 34, 50, 3),
    "charge": (38, 32, 50, 3), "change_places": (38, 42, 50, 3), "drop": (38, 29, 50, 3), "frenzy": (38, 39, 50, 3),
    "poison": (38, 37, 50, 3), "poke": (38, 39, 50, 3), "rip_off_limb": (38, 39, 50, 3), "slam": (38, 39, 50, 0),
    "stomp": (38, 0, 50, 0), "teleport": (38, 42, 50, 3), "toss": (38, 39, 50, 0), "trade_bodies": (42, 38, 50, 0),
    "use_opponent_as_missile": (38, 29, 27, 0), "use_self_as_missile": (30, 9, 50, 3),
    "vampiric_regeneration": (44, 42, 50, 3),
}  # fmt: skip


@pytest.mark.parametrize(("power", "outcome"), BORROWED.items())
def test_borrowing_each_power(power, outcome):
    table = match(anything("A", "borrow_power", damage=10), anything("B", power), "C")
    table.hit("A", "B", (5, 5), 6)
    table.use("A", "borrow_power", power)
    play_out(table)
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
    play_out(table)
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


@pytest.mark.parametrize(("power", "left"), [("bowl", 42), ("drop", 37), ("use_self_as_missile", 12)])
def test_a_power_that_replaces_one_attack_can_counter(power, left):
    table = match("A", Creature("B", power))
    table.hit("A", "B", (1, 2))
    table.use("B", power, "counter")
    play_out(table)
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
    play_out(table)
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


def stuck(creature):
    table = match(Creature("A", "toss"), creature, "C")
    table.use("A", "toss", target="B")
    table.roll("to_hit", 4, 4)
    table.choose("stuck")
    table.looks("B", 0)
    table.pass_to("B")
    return table


def test_on_the_ceiling_only_missiles_work_until_the_fall():
    table = stuck(Creature("B", "teleport", missiles=("pea",), damage=45))
    assert [table.can(kind, "B") for kind in ("missile", "attack", "move")] == [True, False, False]
    assert table.uses("B") == {"teleport/go": "B is stuck to the ceiling."}
    table.choose(f"fallen/{table.id('B')}")
    table.looks("B", 6)
    table.confirm_death()
    assert table.seat("A").kills == 1


def test_a_stuck_shape_shifter_fields_its_other_form():
    table = stuck(Creature("B", "shape_shift"))
    table.use("B", "shape_shift")
    table.roll("check", 4, 4)
    table.choose("done")
    assert table.can("attack", "B")
    table.use("B", "shape_shift")
    table.roll("check", 4, 4)
    assert table.creature("B").stuck


def test_a_stuck_creature_can_put_another_in_its_place():
    table = stuck(Creature("B", "change_places"))
    table.use("B", "change_places", "alone")
    table.roll("check", 4, 4)
    for name in "BC":
        table.choose(f"swap/{table.id(name)}")
    assert (table.creature("B").stuck, table.creature("C").stuck) == (False, True)


def test_a_lodged_creature_is_dropped_and_judged_once():
    table = match(Creature("A", "toss"), "B")
    table.use("A", "toss")
    table.roll("to_hit", 4, 4)
    table.choose("lodged")
    table.looks("B", 7)
    assert (table.hit_points("B"), table.creature("B").stuck, table.prompt.purpose) == (43, False, "turn")


def test_a_form_too_small_for_the_damage_is_refused_before_the_roll():
    table = match(Creature("A", "shape_shift"), "B")
    for _ in range(2):
        table.use("A", "shape_shift")
        table.roll("check", 4, 4)
        if table.prompt.purpose == "build":
            table.build(Creature("A", missiles=("egg",)))
    table.fix("hurt", "A", 42)
    with pytest.raises(Objection, match="would not survive"):
        table.use("A", "shape_shift")


def test_a_badly_hurt_shape_shifter_enters_its_second_form_in_private_before_any_roll():
    table = match(Creature("A", "shape_shift", damage=43), "B")
    table.use("A", "shape_shift")
    table.choose("add_missile/egg")
    assert (table.prompt.private_to, table.view.draft) == (table.seat("A").id, None)
    table.choose("done")
    assert "would not survive" in table.prompt.text
    table.choose("back")
    assert (table.revealed("A"), table.health("A"), table.said()[-1]) == ([], (7, 50), "A takes 43.")
    table.fix("heal", "A", 2)
    table.use("A", "shape_shift")
    table.roll("check", 4, 4)
    assert (table.health("A"), table.creature("A").missiles[0].size) == ((1, 42), "egg")


def test_a_second_form_may_be_entered_beforehand():
    table = match("B", Creature("A", "shape_shift", damage=5))
    table.use("A", "shape_shift", "form")
    table.choose("add_missile/walnut")
    table.choose("done")
    assert (table.revealed("A"), list(table.uses("A"))) == ([], ["shape_shift/shift"])
    table.use("A", "shape_shift")
    table.roll("check", 4, 4)
    assert (table.prompt.purpose, table.health("A")) == ("turn", (41, 46))


def test_a_form_that_proves_too_small_after_the_roll_keeps_its_missiles_and_is_refused():
    table = match(Creature("A", "shape_shift", damage=20), "B")
    table.use("A", "shape_shift")
    table.roll("check", 4, 4)
    table.build(Creature("A", missiles=("egg",) * 4))
    assert (table.health("A"), table.creature("A").missiles) == ((30, 50), ())
    assert "would not survive" in table.said()[-1]


def test_a_creature_may_divide_on_the_ceiling_where_both_halves_stay():
    table = stuck(Creature("B", "divide_self"))
    table.use("B", "divide_self")
    table.looks("B", 0)
    table.roll("d30", 22)
    table.choose("done")
    assert [(half.stuck, half.dents) for half in table.seat("B").creatures] == [(True, 0)] * 2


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


@pytest.mark.parametrize(("powers", "health"), [(("speed", "poke"), (35, 35)), (("speed", "endurance"), (44, 50))])
def test_a_twisted_victim_of_a_trade_is_cut_to_35_unseen_unless_it_has_endurance(powers, health):
    victim = twisted("B", *powers)
    victim.secret_rolls += [[1] * 8] * ("endurance" in powers)
    table = match(Creature("A", "trade_bodies", damage=6), victim)
    table.use("A", "trade_bodies")
    table.roll("to_hit", 4, 4)
    assert table.health("B") == health
    assert (table.creature("B").dents, table.seat("B").health, table.revealed("B")) == (6, 44, [])


def divided(*others, **details):
    table = match(*others, Creature("T", "divide_self", **details))
    table.use("T", "divide_self")
    table.looks("T", 0)
    table.roll("d30", 22)
    return table


def test_limbs_are_dealt_one_tap_each_and_the_kill_comes_with_the_second_half():
    table = divided("A", "B", damage=48)
    table.choose(table.options(body=table.id("T B"))[0].id)
    table.choose("done")
    assert (table.creature("T A").attacks, table.creature("T B").attacks) == (3, 1)
    for half, kills in (("T A", 0), ("T B", 1)):
        table.hit("A", half, (4, 4), 1)
        table.confirm_death()
        assert (table.seat("A").kills, table.seat("T").out) == (kills, bool(kills))


def test_a_trade_takes_one_half_of_a_divided_creature():
    table = divided(Creature("A", "trade_bodies"))
    table.choose("done")
    table.use("A", "trade_bodies", target="T B")
    table.roll("to_hit", 4, 4)
    assert (table.health("A"), sorted(table.hit_points("T A", "T B"))) == ((25, 25), [25, 50])


def test_a_limb_shows_its_odds_from_public_facts_only():
    table = match(twisted("A", "poison", "berserk", limbs=("medium claw",) * 2), "B")

    def odds():
        facts = table.offered(kind="attack")[0].facts
        return facts["chance"], facts["mean"]

    assert odds() == pytest.approx((15 / 36, 15 / 36 * 7))
    table.hit("A", "B", (4, 4), 6, 1)
    play_out(table)
    assert odds() == pytest.approx((15 / 36, 15 / 36 * 3 * 4.2))
