"""A creature that was tossed and did not come down."""

from tests.rules.claydonia.playing import Creature, match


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


def test_a_creature_may_divide_on_the_ceiling_where_both_halves_stay():
    table = stuck(Creature("B", "divide_self"))
    table.use("B", "divide_self")
    table.looks("B", 0)
    table.roll("d30", 22)
    table.choose("done")
    assert [(half.stuck, half.dents) for half in table.seat("B").creatures] == [(True, 0)] * 2
