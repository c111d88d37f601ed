"""The worked cases for creation, attacks, critical hits, immunity and endings. Z only keeps a match going."""

import pytest

from rules.prompts import Objection
from rules.ruleset import Setup
from tests.rules.claydonia.playing import CLAWS, Creature, Playing, match


def test_w1_missiles_cost_hit_points():
    table = match(Creature("A", missiles=("pea", "pea", "marble", "walnut")), "B")
    assert table.health("A") == (42, 42)


def test_w2_a_twisted_mutant_draws_two_powers_with_two_dice():
    rolls = ([5], [3], [2], [5], [2], [5], [6], [3], [5], [1, 2, 3, 4, 5, 6, 3, 4])
    table = match(Creature("A", "twisted_mutant", missiles=("marble",), secret_rolls=rolls), "B", secret_dice="two_d6")
    assert table.powers("A") == ["twisted_mutant", "endurance", "regeneration"]
    assert table.health("A") == (61, 61)


def test_w3_a_champion_rolls_again_for_powers_it_cannot_have():
    first = match(Creature("A", "anti_mutant"), Creature("B", damage=49))
    first.hit("A", "B", (6, 6), 1)
    first.confirm_death()
    table = Playing(Setup(roster=first.roster_entries))
    table.choose("secret_dice")
    table.choose("d30")
    table.add(Creature("C"))
    table.choose(f"champion/{first.roster_entries[0].id}")
    table.keep([13], [12], [1], [22])
    table.start()
    assert (table.health("A"), table.view.active) == ((50, 50), table.seat("A").id)
    assert (table.revealed("A"), table.powers("A")) == (["anti_mutant"], ["anti_mutant", "speed"])
    table.use("A", "speed")
    assert table.prompt.maximum == 6


def test_w4_a_volley_and_its_counterattacks():
    table = match(Creature("A", limbs=("small fist", "tiny fist", "medium fist", "small fist")), "B")
    table.hit("A", "B", (3, 4), 5, limb=0)
    table.hit("A", "B", (3, 3), 3, limb=1)
    table.hit("A", "B", (3, 4), limb=2)
    table.hit_back("B", "A", (4, 4), 6)
    table.hit_back("B", "A", (1, 3))
    assert table.hit_points("A", "B") == (44, 43)
    assert (table.attacks_left("A"), table.attacks_left("B"), table.can("counter", "A")) == (1, 2, False)


def test_w5_snake_eyes_stun_until_the_next_turn():
    table = match("A", "B", "C")
    table.hit("A", "B", (1, 1))
    table.hit_back("B", "A", (5, 4), 3)
    assert not table.can("move", "A")
    table.pass_to("C")
    table.hit("C", "A", (4, 3), 2)
    table.counter("A", "C")
    assert [option.id for option in table.prompt.offered] == ["back"]
    table.choose("back")
    table.pass_to("A")
    assert (table.hit_points("A"), table.can("move", "A"), table.can("attack", "A")) == (45, True, True)


def test_w6_endurance_counterattacks_while_stunned():
    table = match(Creature("A", "endurance", secret_rolls=([2, 3] * 4,)), "B", "C")
    table.hit("A", "B", (1, 1))
    assert (table.health("A"), table.can("move", "A"), table.can("attack", "A")) == ((70, 70), False, False)
    table.pass_to("C")
    table.hit("C", "A", (2, 3))
    assert table.revealed("A") == []
    table.hit_back("A", "C", (4, 4), 5)
    assert (table.hit_points("C"), table.attacks_left("A"), table.revealed("A")) == (45, 2, ["endurance"])


def test_w7_speed_moves_while_stunned():
    table = match(Creature("A", "speed"), "B")
    table.move("A", 2)
    table.hit("A", "B", (1, 1))
    table.use("A", "speed")
    assert table.prompt.maximum == 4
    table.answer("move", 4)
    assert not table.can("attack", "A")
    table.pass_to("B")
    table.hit("B", "A", (1, 2))
    table.counter("A", "B")
    assert table.prompt.purpose == "stunned"


def test_w8_a_leg_kicks_if_the_others_could_have_walked():
    table = match(Creature("A", limbs=("small kick",), legs=2), "B")
    table.move("A", 2)
    table.hit("A", "B", (5, 2), 4)
    assert (table.hit_points("B"), table.creature("A").handspans_left) == (46, 0)


@pytest.mark.parametrize("walked", [2.5, 3])
def test_w8_a_longer_walk_bars_the_kick(walked):
    table = match(Creature("A", limbs=("small kick",), legs=2), "B")
    table.move("A", walked)
    with pytest.raises(Objection, match="needed that leg"):
        table.attack("A", "B", limb=0)


def test_w9_a_missile_hurts_the_first_creature_struck():
    table = match(Creature("A", missiles=("walnut",)), "B", "C")
    table.throw("A", "walnut", "C")
    table.roll("damage", 2, 6)
    assert table.hit_points("B", "C") == (50, 42)
    assert (table.attacks_left("A"), table.creature("A").missiles, table.health("A")) == (3, (), (46, 46))


def test_w10_a_critical_bowl():
    table = match("A", "B")
    table.critical("A", "B", (1, 2, 4), 4)
    table.answer("extra", "use")
    table.looks("B", 3)
    table.answer("bowl", 5)
    table.roll("damage", 3, 5)
    assert (table.hit_points("B"), table.can("counter", "B"), table.attacks_left("A")) == (35, False, 3)


def test_w11_a_counterattack_can_be_critical():
    table = match("A", "B")
    table.hit("A", "B", (2, 3))
    table.critical("B", "A", (1, 1, 3), 2, kind="counter")
    table.answer("extra", "use")
    table.looks("A", 9)
    assert (table.hit_points("A"), table.attacks_left("B")) == (39, 3)


def test_w12_off_the_table_cancels_only_that_damage():
    table = match("A", "B")
    table.critical("A", "B", (4, 5, 6), 3)
    table.answer("extra", "use")
    table.answer("looks", "off")
    assert (table.hit_points("B"), table.prompt.purpose) == (47, "turn")
    assert "Put it back at the edge" in table.said()[-1]


def test_w13_frenzy_needs_a_double_that_hits():
    table = match(Creature("A", "frenzy", limbs=("small fist", "tiny fist", "small fist", "small fist")), "B")
    table.hit("A", "B", (3, 3), limb=0)
    assert table.revealed("A") == []
    table.hit("A", "B", (3, 3), limb=1)
    table.roll("critical", 3, 3, 4)
    table.roll("damage", 4)
    table.roll("poison", 5)
    assert (table.hit_points("B"), table.revealed("A")) == (43, ["frenzy"])


def test_w14_frenzied_boxcars_are_two_critical_hits():
    table = match(Creature("A", "frenzy", damage=20), "B")
    table.hit("A", "B", (6, 6))
    table.roll("critical", 2, 3, 4)
    table.roll("critical", 4, 4, 4)
    table.roll("damage", 6)
    table.roll("berserk", 6)
    table.roll("berserk", 1)
    assert table.hit_points("A", "B") == (43, 37)


def test_w15_an_anti_mutant_blocks_only_after_a_success():
    table = match(Creature("A", "slam"), Creature("B", "anti_mutant"))
    table.use("A", "slam")
    table.roll("to_hit", 2, 4)
    assert table.revealed("A") == table.revealed("B") == []
    table.pass_to("A")
    table.use("A", "slam")
    table.roll("to_hit", 4, 5)
    assert (table.prompt.purpose, table.hit_points("B"), table.attacks_left("A")) == ("turn", 50, 0)
    assert (table.revealed("A"), table.revealed("B")) == ([], ["anti_mutant"])


def test_w16_an_anti_mutant_suffers_critical_hits_and_earns_none():
    table = match("A", Creature("B", "anti_mutant"))
    table.critical("A", "B", (4, 5, 5), 2)
    table.answer("extra", "use")
    table.looks("B", 4)
    table.roll("damage", 3, 4)
    table.answer("gap", 0.5)
    assert table.revealed("B") == []
    table.hit_back("B", "A", (6, 6), 5)
    assert (table.hit_points("A", "B"), table.revealed("B")) == ((45, 37), ["anti_mutant"])


def test_w17_poison_does_not_work_on_an_anti_mutant():
    table = match(Creature("A", "poison", CLAWS), Creature("B", "anti_mutant"), "C")
    table.hit("A", "C", (4, 4), 3)
    table.roll("poison", 4)
    table.hit("A", "B", (5, 3), 3)
    assert table.hit_points("B", "C") == (47, 43)
    assert (table.revealed("A"), table.revealed("B")) == (["poison"], ["anti_mutant"])


def test_w47_the_last_two_dying_together_is_a_draw():
    table = match(Creature("A", "use_self_as_missile", damage=47), Creature("B", damage=41))
    table.use("A", "use_self_as_missile")
    table.struck("B")
    table.looks("B", 0)
    table.roll("damage", 3, 3, 4)
    table.looks("A", 1)
    table.roll("damage", 2)
    table.confirm_death()
    table.confirm_death()
    assert (table.prompt, table.view.headline, table.roster_entries) == (None, "The match is a draw.", ())


def test_w48_with_escape_the_most_kills_win_and_the_living_take_ties():
    weak = [Creature(name, damage=49) for name in "DEFG"]
    table = match(Creature("A", damage=49), "B", "C", *weak, rules="escape_variant = true")
    for killer, victims in (("A", "DE"), ("B", "A"), ("C", "FG")):
        for victim in victims:
            table.hit(killer, victim, (3, 4), 1)
            table.confirm_death()
        table.choose("end")
    while table.view.round < 10:
        table.pass_to("C")
    assert not table.can("escape", "C")
    table.pass_to("C")
    table.choose(f"escape/{table.id('C')}")
    assert [table.seat(name).kills for name in "ABC"] == [2, 1, 2]
    assert (table.view.round, table.view.headline) == (11, "C wins!")
