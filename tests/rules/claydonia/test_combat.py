import pytest

from rules.prompts import Gap, Objection, Travel
from tests.rules.claydonia.playing import Creature, match


def test_reach_is_asked_once_a_volley_and_again_after_a_move():
    table = match("A", "B")
    table.attack("A", "B", gap=None)
    assert (table.prompt.measure, table.prompt.assumed) == (Gap(table.id("A"), table.id("B")), 0)
    table.answer("reach", 0.5)
    table.roll("to_hit", 1, 2)
    table.attack("A", "B", gap=None)
    table.roll("to_hit", 1, 2)
    table.move("A", 1)
    table.attack("A", "B", gap=None)
    assert table.prompt.purpose == "reach"


def test_more_than_a_finger_is_out_of_reach_unless_the_table_allows_it():
    table = match("A", "B")
    table.attack("A", "B", gap=None)
    with pytest.raises(Objection, match="B is out of reach"):
        table.answer("reach", 1.1)
    assert table.attacks_left("A") == 4
    table.answer("reach", 1.1, overrule=True)
    assert table.prompt.purpose == "to_hit"


@pytest.mark.parametrize(("legs", "handspans"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (8, 4)])
def test_legs_give_movement(legs, handspans):
    assert match(Creature("A", legs=legs), "B").creature("A").handspans_left == handspans


def test_movement_is_spent_in_pieces():
    table = match("A", "B")
    assert table.prompt.on_move == {table.id("A"): f"move/{table.id('A')}"}
    table.move("A", 1.2)
    table.choose(f"move/{table.id('A')}")
    assert (table.prompt.maximum, table.prompt.measure) == (1.8, Travel(table.id("A")))
    table.answer("move", 1.8)
    assert not table.can("move", "A")
    assert table.can("attack", "A")


def test_a_barred_move_that_is_allowed_anyway_has_no_limit():
    table = match("A", "B")
    table.hit("A", "B", (1, 1))
    table.choose(f"move/{table.id('A')}", overrule=True)
    table.answer("move", 5)
    assert table.said()[-1] == "A moves 5 handspans."


def test_a_kick_shortens_the_walk_that_follows():
    table = match(Creature("A", limbs=("small kick",), legs=2), "B")
    table.hit("A", "B", (1, 2))
    assert table.creature("A").handspans_left == 2


def test_a_second_leg_kicks_while_the_rest_could_still_have_walked():
    table = match(Creature("A", limbs=("small kick",) * 3, legs=0), "B")
    table.move("A", 2)
    table.hit("A", "B", (1, 2))
    table.hit("A", "B", (1, 2))
    assert table.options(kind="attack")[2].barred == "A needed that leg for walking."


def test_just_rolling_repeats_the_attack_while_a_limb_of_that_size_is_left():
    table = match(Creature("A", limbs=("small fist", "large claw", "small tail")), "B")
    table.hit("A", "B", (3, 4), 2)
    table.roll("to_hit", 3, 4)
    table.roll("damage", 3)
    assert table.hit_points("B") == 45
    assert table.prompt.on_throw is None
    assert [option.facts["short"] for option in table.offered(kind="attack")] == ["Large Claw"]


def test_attacks_spent_in_ones_turn_are_not_there_to_counter_with():
    table = match(Creature("A", limbs=("small fist",)), "B")
    table.hit("A", "B", (1, 2))
    table.pass_to("B")
    table.hit("B", "A", (1, 2))
    assert [option.barred for option in table.options(kind="counter")] == ["A has no attacks left."]


def test_an_attack_allowed_anyway_leaves_no_debt():
    table = match(Creature("A", limbs=("small fist",)), "B")
    table.hit("A", "B", (1, 2))
    table.attack("A", "B", limb=0, overrule=True)
    table.roll("to_hit", 3, 4)
    table.roll("damage", 2)
    assert (table.hit_points("B"), table.attacks_left("A")) == (48, 0)


def test_a_missile_that_knocks_a_creature_off_the_table_does_no_damage():
    table = match(Creature("A", missiles=("egg",)), "B")
    table.choose(f"missile/{table.id('A')}/egg")
    table.choose(f"off/{table.id('B')}")
    assert (table.prompt.purpose, table.hit_points("B")) == ("turn", 50)
    assert table.events[-1].facts["displaced"] == [table.id("B")]


def test_a_missile_that_misses_is_spent_with_its_attack():
    table = match(Creature("A", missiles=("pea",)), "B")
    table.throw("A", "pea", None)
    assert (table.creature("A").missiles, table.attacks_left("A"), table.health("A")) == ((), 3, (49, 49))


def test_death_waits_for_the_dice_to_be_checked_and_then_decides_the_match():
    table = match("A", Creature("B", damage=47))
    table.hit("A", "B", (3, 4), 5)
    assert not table.seat("B").out
    table.confirm_death()
    assert (table.prompt, table.view.winners, table.seat("A").kills) == (None, (table.seat("A").id,), 1)
    assert table.said()[-2:] == ["B is dead. A may smash it.", "A wins!"]


def test_play_passes_on_when_a_counterattack_kills_the_attacker():
    table = match(Creature("A", damage=49), "B", "C")
    table.hit("A", "B", (1, 2))
    table.hit_back("B", "A", (3, 4), 1)
    table.confirm_death()
    assert (table.view.active, table.seat("B").kills, table.attacks_left("B")) == (table.seat("B").id, 1, 4)


def test_a_damage_report_is_a_quip_picked_in_private():
    table = match("A", Creature("B", damage=40))
    table.choose(f"report/{table.seat('B').id}")
    assert table.prompt.private_to == table.seat("B").id
    table.choose(table.prompt.offered[0].id)
    assert table.said()[-1] == 'B: "Tell my can I loved it."'
    assert (table.creature("B").hit_points, len(table.offered(kind="report"))) == (None, 2)


def test_hit_points_show_in_a_damage_report_only_once_they_are_told():
    table = match("A", Creature("B", damage=13))
    table.choose(f"report/{table.seat('B').id}")
    assert "37" not in repr(table.prompt)
    table.choose(f"quip/{table.id('B')}/3")
    assert table.said()[-1] == 'B: "I have 37 hit points."'


def test_damage_of_several_terms_is_summed_in_full():
    table = match(Creature("A", "drop"), Creature("B", "flight", wings=1))
    table.use("A", "drop")
    table.roll("to_hit", 4, 4)
    table.looks("B", 6)
    table.roll("damage", 5, 4)
    table.roll("soften", 1, 2)
    assert table.said()[-2:] == [
        "Damage to B: 9 on the dice + 6 for how it looks − 3 for flying = 12.",
        "A hits B for 12.",
    ]


@pytest.mark.parametrize(
    ("gap", "words"),
    [(14.83, "about 15 fingers"), (1.1, "only just"), (2.4, "about 2.5 fingers")],
)
def test_a_gap_is_told_in_round_numbers(gap, words):
    table = match("A", "B")
    table.attack("A", "B", gap=None)
    with pytest.raises(Objection, match=f"B is out of reach: {words}, and the limit is 1"):
        table.answer("reach", gap)
