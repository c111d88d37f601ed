"""The worked cases for each power."""

import pytest

from rules.prompts import Gap, Objection, Travel
from tests.rules.claydonia.playing import CLAWS, Creature, match, twisted


def test_w18_berserk_rolls_sixes_again():
    table = match(Creature("A", "berserk", ("medium fist",)), "B")
    table.hit("A", "B", (4, 5), 6, 2)
    table.roll("berserk", 6)
    table.roll("berserk", 3)
    assert table.hit_points("B") == 33


def test_w19_berserk_halves_each_d3():
    table = match(Creature("A", "berserk", ("tiny fist",)), "B")
    table.hit("A", "B", (2, 4), 6)
    table.roll("berserk", 5)
    assert (table.hit_points("B"), table.prompt.purpose) == (44, "turn")


def test_w20_bite_takes_all_attacks():
    table = match(Creature("A", "bite"), "B")
    table.use("A", "bite")
    table.roll("to_hit", 3, 4)
    table.looks("B", 11)
    table.hit_back("B", "A", (4, 3), 2)
    assert (table.hit_points("A", "B"), table.attacks_left("A")) == ((48, 39), 0)
    assert not any("displaced" in event.facts for event in table.events)


def test_w21_blobs_of_death_may_be_announced_twice():
    table = match(Creature("A", "blobs_of_death", missiles=("marble",) * 3), "B")
    table.use("A", "blobs_of_death")
    table.struck(None)
    table.use("A", "blobs_of_death")
    table.struck("B")
    table.roll("damage", 4)
    table.looks("B", 10)
    with pytest.raises(Objection, match="no uses left"):
        table.use("A", "blobs_of_death")
    assert (table.hit_points("A", "B"), table.attacks_left("A"), table.can("missile", "A")) == ((44, 36), 2, True)


def test_w22_borrowed_poison_joins_the_hit():
    table = match(Creature("A", "borrow_power", CLAWS), Creature("B", "poison", CLAWS))
    table.hit("A", "B", (4, 4), 2)
    table.use("A", "borrow_power", "poison")
    table.roll("poison", 6)
    assert (table.hit_points("B"), table.attacks_left("A")) == (42, 3)
    assert (table.revealed("A"), table.revealed("B")) == (["borrow_power"], ["poison"])


def test_w23_a_twisted_anti_mutant_lends_its_other_power():
    table = match(Creature("A", "borrow_power"), twisted("B", "anti_mutant", "drop"), "C")
    table.hit("A", "B", (5, 4), 3)
    assert table.uses("A") == {"borrow_power/drop": None}
    table.use("A", "borrow_power", target="C")
    table.roll("check", 6, 6)
    table.looks("C", 5)
    table.roll("damage", 2, 2)
    table.answer("gap", 0)
    assert (table.hit_points("B", "C"), table.attacks_left("A"), table.revealed("B")) == ((32, 41), 3, ["drop"])


def test_w24_flight_softens_a_bowl():
    table = match(Creature("A", "bowl"), Creature("B", "flight", wings=1))
    table.use("A", "bowl")
    table.roll("to_hit", 3, 5)
    table.looks("B", 2)
    assert table.prompt.measure == Travel(table.id("B"), confirm=True)
    table.answer("bowl", 7.5)
    table.roll("damage", 4, 4, 2)
    table.roll("soften", 3, 4)
    assert (table.hit_points("B"), table.revealed("B")) == (45, ["flight"])


def test_w25_a_charge_works_on_an_anti_mutant_and_then_rests():
    table = match(Creature("A", "charge", ("small horn",) * 4), Creature("B", "anti_mutant"))
    table.use("A", "charge")
    assert (table.prompt.maximum, table.prompt.measure) == (5, Travel(table.id("A")))
    table.answer("charge", 4.5)
    table.roll("to_hit", 4, 4)
    table.roll("damage", 1, 2, 3, 4, 5, 6)
    assert (table.hit_points("B"), table.revealed("B")) == (29, [])
    assert (table.attacks_left("A"), table.can("move", "A")) == (3, False)
    table.pass_to("A")
    assert not table.can("use", "A")
    table.pass_to("A")
    assert table.can("use", "A")


def test_w26_a_missed_charge_confuses():
    table = match(Creature("A", "charge", ("small horn",) * 4), "B", "C")
    table.use("A", "charge", target="B")
    table.answer("charge", 3)
    table.roll("to_hit", 3, 4)
    assert (table.creature("A").confused, table.can("move", "A"), table.can("attack", "A")) == (True, False, False)
    table.pass_to("C")
    table.hit("C", "A", (5, 5), 4)
    table.hit_back("A", "C", (5, 2), 6)
    assert table.hit_points("A", "B", "C") == (46, 50, 44)


def test_w27_whoever_is_swapped_in_gets_the_counterattack():
    table = match(Creature("A", "change_places"), "B", "C")
    table.use("A", "change_places", "announce")
    table.hit("A", "B", (4, 5), 3)
    table.answer("extra", "use")
    table.answer("swap", f"swap/{table.id('A')}")
    table.answer("swap", f"swap/{table.id('C')}")
    assert table.events[-1].facts["swapped"] == [table.id("A"), table.id("C")]
    table.hit_back("B", "C", (4, 4), 5)
    assert (table.hit_points("A", "B", "C"), table.can("counter", "C")) == ((50, 47, 45), False)


def test_w28_divided_halves_share_hit_points_and_one_power():
    table = match(Creature("A", "divide_self", damage=11), "B")
    table.use("A", "divide_self")
    table.looks("A", 2)
    table.roll("d30", 11)
    table.roll("d30", 10)
    table.answer("deal", "done")
    assert (table.health("A A"), table.health("A B")) == ((19, 25), (18, 25))
    assert [(half.handspans, half.attacks_left) for half in table.seat("A").creatures] == [(2, 2), (2, 2)]
    assert table.uses("A A") == table.uses("A B") == {"drop/attack": None}
    table.use("A B", "drop")
    table.roll("to_hit", 1, 2)
    assert table.uses("A A") == {}
    table.pass_to("A")
    assert table.uses("A A") == {"drop/attack": None}


def test_w29_drop_is_once_on_each_opponent():
    table = match(Creature("A", "drop"), "B", "C")
    table.use("A", "drop", target="B")
    table.roll("to_hit", 5, 3)
    table.looks("B", 4)
    table.roll("damage", 6, 1)
    assert table.prompt.measure == Gap(table.id("A"), table.id("B"))
    table.answer("gap", 3)
    assert (table.hit_points("B"), table.can("counter", "B"), table.attacks_left("A")) == (39, False, 3)
    table.use("A", "drop")
    assert [option.id for option in table.prompt.offered] == [f"target/{table.id('C')}", "back"]


def test_w30_a_swoop_cannot_be_countered():
    table = match(Creature("A", "flight", wings=2), "B")
    table.use("A", "flight", "swoop")
    assert (table.prompt.maximum, table.prompt.measure) == (6, Travel(table.id("A")))
    table.answer("fly", 4)
    table.roll("check", 4, 4)
    table.roll("swoop", 2)
    table.hit("A", "B", (5, 4), 6)
    assert not table.options(kind="counter")
    table.roll("to_hit", 2, 3)
    assert table.prompt.maximum == 2
    table.answer("fly", 2)
    table.answer("gap", 5)
    assert (table.hit_points("B"), table.attacks_left("A")) == (44, 2)
    assert (table.can("counter", "B"), table.can("attack", "A")) == (False, False)


def test_w31_absorbing_a_missile_may_pass_the_maximum():
    table = match(Creature("A", missiles=("walnut",)), Creature("B", "missile_mastery", damage=2))
    table.throw("A", "walnut", "B")
    table.use("B", "missile_mastery", "absorb")
    table.roll("check", 3, 4)
    table.roll("damage", 4, 3)
    assert (table.health("B"), table.creature("B").missiles, table.uses("A")) == ((55, 50), (), {})


def test_w32_making_a_missile_costs_clay_and_a_failed_catch_hurts():
    table = match(Creature("A", "missile_mastery"), "B", Creature("C", missiles=("marble",)))
    table.use("A", "missile_mastery", "make")
    table.answer("size", "size/walnut")
    table.roll("damage", 5, 2)
    table.throw("A", "walnut", "B")
    table.roll("damage", 6, 3)
    table.pass_to("C")
    table.throw("C", "marble", "A")
    table.use("A", "missile_mastery", "catch")
    table.roll("check", 2, 3)
    table.roll("damage", 5)
    assert (table.health("A"), table.hit_points("B")) == ((41, 50), 41)


def test_w33_only_a_limb_that_can_poke_pokes():
    table = match(Creature("A", "poke", ("small fist", "small tail")), "B")
    table.hit("A", "B", (4, 3), 2)
    table.use("A", "poke")
    table.looks("B", 3)
    assert table.uses("A") == {}
    table.hit("A", "B", (5, 5), 4)
    assert (table.hit_points("B"), table.can("use", "A")) == (41, False)


def test_w34_regeneration_stops_at_the_maximum():
    table = match(Creature("A", "regeneration", missiles=("walnut",), damage=8), "B")
    table.pass_to("A")
    table.roll("heal", 1, 4, 6)
    assert table.hit_points("A") == 44
    table.pass_to("A")
    table.roll("heal", 5, 5, 5)
    table.pass_to("A")
    assert (table.health("A"), table.prompt.purpose) == ((46, 46), "turn")


def test_w35_a_ten_rips_off_a_limb():
    table = match(Creature("A", "rip_off_limb"), "B")
    table.hit("A", "B", (4, 6), 3)
    table.use("A", "rip_off_limb")
    table.answer("rip", f"rip/{table.creature('B').limbs[0].id}")
    table.looks("B", 5)
    assert (table.hit_points("B"), table.creature("B").attacks, table.attacks_left("B")) == (42, 3, 3)


def test_w35_a_nine_does_not():
    table = match(Creature("A", "rip_off_limb"), "B")
    table.hit("A", "B", (4, 5), 3)
    assert table.hit_points("B") == 47
    with pytest.raises(Objection, match="10 or more"):
        table.use("A", "rip_off_limb")


def test_w36_a_scavenger_eats_even_an_anti_mutant():
    dead = Creature("B", "anti_mutant", missiles=("pea", "pea", "walnut"))
    table = match(dead, Creature("A", "scavenger", damage=30), "C")
    table.throw("B", "pea", None)
    table.fix("hurt", "B", 44)
    table.confirm_death()
    table.use("A", "scavenger")
    table.choose("eat/1")
    table.roll("heal", 2, 3, 4, 5, 6)
    table.use("A", "scavenger")
    table.choose("eat/0")
    table.roll("heal", 3)
    assert (table.hit_points("A"), table.attacks_left("A"), table.uses("A")) == (42, 4, {})


def test_w37_damage_follows_a_shape_shifter_and_one_form_attacks():
    table = match(Creature("A", "shape_shift", damage=12), "B")
    table.hit("A", "B", (4, 4), 3)
    table.use("A", "shape_shift")
    table.roll("check", 5, 3)
    table.build(Creature("A", missiles=("golf_ball",)))
    table.use("A", "shape_shift")
    table.roll("check", 2, 2)
    assert (table.hit_points("B"), table.health("A"), table.can("attack", "A")) == (47, (32, 44), False)
    table.pass_to("B")
    table.hit("B", "A", (1, 2))
    assert (table.can("counter", "A"), table.can("use", "A")) == (False, False)


def test_w38_flight_can_soften_a_slam_to_nothing():
    table = match(Creature("A", "slam"), Creature("B", "flight", wings=1))
    table.use("A", "slam")
    table.roll("to_hit", 4, 4)
    table.looks("B", 6)
    table.roll("soften", 5, 4)
    assert (table.hit_points("B"), table.attacks_left("A")) == (50, 0)


def test_w39_a_stomp_is_shared_out_before_it_is_rolled():
    table = match(Creature("A", "stomp"), "B", Creature("C", "anti_mutant"))
    table.use("A", "stomp", target="B")
    table.roll("to_hit", 3, 4)
    table.share(C=3, A=1)
    table.roll("damage", 1, 2, 3, 4, 5, 6, 2, 3)
    table.roll("damage", 4)
    assert (table.hit_points("A", "B", "C"), table.revealed("C")) == ((46, 24, 50), ["anti_mutant"])
    assert (table.seat("A").powers[0].uses_left, table.attacks_left("A")) == (1, 0)


def test_w40_a_failed_teleport_goes_the_wrong_way_and_locks():
    table = match(Creature("A", "teleport"), "B")
    table.use("A", "teleport")
    table.roll("check", 2, 3)
    assert (table.prompt.maximum, table.prompt.measure) == (5, Travel(table.id("A")))
    table.answer("teleport", 3)
    creature = table.creature("A")
    assert (table.hit_points("A"), creature.handspans_left, creature.attacks_left) == (50, 3, 4)
    assert not table.can("use", "A")
    table.pass_to("A")
    assert table.can("use", "A")


def test_w41_being_countered_earns_another_teleport():
    table = match(Creature("A", "teleport"), "B")
    table.hit("A", "B", (5, 4), 4)
    table.use("A", "teleport", "away")
    table.roll("check", 1, 2)
    assert (table.creature("A").stunned, table.revealed("A")) == (False, [])
    table.hit_back("B", "A", (4, 4), 2)
    table.use("A", "teleport", "go")
    table.roll("check", 4, 5)
    assert (table.hit_points("A", "B"), table.attacks_left("A"), table.can("counter", "B")) == ((48, 46), 3, False)
    assert table.events[-1].facts["displaced"] == [table.id("A")]


def test_w42_a_creature_on_the_ceiling_forfeits():
    table = match(Creature("A", "toss"), "B", Creature("C", damage=47))
    table.use("A", "toss", target="B")
    table.roll("to_hit", 4, 4)
    table.answer("looks", "stuck")
    table.looks("B", 5)
    table.pass_to("A")
    table.hit("A", "C", (4, 3), 3)
    table.confirm_death()
    assert (table.hit_points("B"), table.seat("B").status) == (45, "forfeited")
    assert (table.view.headline, table.seat("A").kills) == ("A wins!", 1)


def test_w43_powers_and_a_twisted_mutants_limit_stay_with_the_player():
    trader = twisted("A", "trade_bodies", "regeneration", damage=23)
    table = match(trader, Creature("B", "endurance", damage=18, secret_rolls=([3, 4] * 4,)))
    table.use("A", "trade_bodies")
    table.roll("to_hit", 5, 3)
    table.hit_back("B", "A", (4, 4), 5)
    assert (table.health("A"), table.attacks_left("A")) == ((30, 35), 0)
    assert (table.health("B"), table.attacks_left("B"), table.powers("B")) == ((12, 35), 3, ["endurance"])
    assert sorted(table.powers("A")) == ["regeneration", "trade_bodies", "twisted_mutant"]


def test_w44_an_opponent_hit_every_time_is_thrown():
    thrower = Creature("A", "use_opponent_as_missile", ("small fist",) * 2)
    table = match(thrower, "B", Creature("C", "anti_mutant"))
    table.use("A", "use_opponent_as_missile", target="B")
    table.hit("A", "B", (4, 3), 2)
    table.hit("A", "B", (5, 5), 3)
    table.answer("extra", "use")
    table.struck("C")
    table.looks("B", 4)
    table.roll("damage", 3, 3)
    table.looks("C", 2)
    table.roll("damage", 1, 2, 5, 6)
    assert (table.hit_points("B", "C"), table.revealed("C")) == ((35, 34), [])


def test_w45_a_creature_thrown_by_its_player_rolls_by_its_hit_points():
    table = match(Creature("A", "use_self_as_missile", damage=9), "B")
    table.use("A", "use_self_as_missile")
    table.struck("B")
    table.looks("B", 3)
    table.roll("damage", 1, 2, 3, 3, 4, 5, 6)
    table.looks("A", 5)
    table.roll("damage", 4)
    assert (table.hit_points("A", "B"), table.attacks_left("A")) == ((32, 23), 3)
    table.use("A", "use_self_as_missile")
    table.struck("B")
    table.looks("B", 0)
    assert table.prompt.dice.count == 6


def test_w46_a_vampire_heals_only_what_a_limb_took():
    vampire = Creature("A", "vampiric_regeneration", ("medium fist",) * 4, missiles=("marble",), damage=18)
    table = match(vampire, Creature("B", damage=46), "C")
    table.hit("A", "B", (5, 4), 5, 6)
    table.confirm_death()
    table.throw("A", "marble", "C")
    table.roll("damage", 6)
    assert (table.health("A"), table.hit_points("C"), table.seat("B").out) == ((34, 48), 44, True)
