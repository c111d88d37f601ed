"""Shape Shift, Trade Bodies and Divide Self."""

import pytest

from rules.prompts import Objection
from tests.rules.claydonia.playing import Creature, match, twisted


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
