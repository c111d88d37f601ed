import pytest

from rules.claustrophobia.ruleset import Claustrophobia
from rules.prompts import Objection, Refused
from rules.ruleset import HouseRulesError, Setup
from tests.rules.claustrophobia.playing import BIRD, MOSS, PIP, Playing, Sheet, fight, party
from ui.commands import CommandError
from ui.commands.rules_file import house_rules_for


def set_sphere(table, sphere, dice):
    table.answer("sheet", f"set/{sphere}")
    table.answer("sphere", dice)


def gnome_with_24_dice():
    table = party()
    table.answer("party", "add/gnome")
    set_sphere(table, "physical", 12)
    return table


def test_ten_ready_made_gnomes_have_twenty_dice_and_their_own_names():
    table = party()
    for _ in range(10):
        table.answer("party", "add/gnome")
        table.answer("sheet", "done")

    assert [seat.health for seat in table.view.seats] == [20] * 10
    assert len({seat.name for seat in table.view.seats}) == 10
    assert "add/gnome" not in table.offered


def test_another_total_needs_the_doom_masters_leave():
    table = gnome_with_24_dice()
    with pytest.raises(Objection, match="begins with 20 dice, and Pip has 24"):
        table.answer("sheet", "done")
    table.answer("sheet", "done", overrule=True)

    assert table.dice("Pip") == (12, 7, 5)


def test_a_wrong_total_can_be_shared_out_again():
    table = gnome_with_24_dice()
    table.answer("sheet", table.offered[0])

    assert table.dice("Pip") == (10, 6, 4)
    assert table.prompt.purpose == "party"


def test_a_gnome_keeps_a_die_in_every_sphere():
    with pytest.raises(Refused, match="from 1 to 30"):
        set_sphere(gnome_with_24_dice(), "mental", 0)


def test_a_creature_may_have_empty_spheres_but_not_three():
    table = party()
    table.answer("party", "add/creature")
    set_sphere(table, "social", 0)
    assert table.dice("Bird") == (2, 0, 0)

    with pytest.raises(Refused, match="from 1 to 30"):
        set_sphere(table, "physical", 0)


def test_namesakes_and_imitators_are_told_apart():
    table = party(PIP, Sheet("pip", (6, 6, 8)))
    assert [seat.name for seat in table.view.seats] == ["Pip (seat 1)", "pip (seat 2)"]
    table.add(Sheet("Pip (seat 1)", (6, 6, 8)))

    assert len({seat.name.casefold() for seat in table.view.seats}) == 3


def test_a_typed_name_survives_a_swap_of_sheets_and_a_note_can_be_rubbed_out():
    table = party(Sheet("Zed", (8, 7, 5)))
    table.answer("party", "sheet/c1")
    for purpose, value in (("sheet", "other"), ("sheet", "note"), ("note", "a <b>spade</b>")):
        table.answer(purpose, value)
    assert table.seat("Zed").status == "Physical 6, Mental 6, Social 8 (a <b>spade</b>)"
    table.answer("sheet", "note")
    table.answer("note", "-")

    assert table.seat("Zed").note == ""


def test_a_removed_characters_seat_is_filled_again():
    table = party(PIP, MOSS)
    table.answer("party", "sheet/c1")
    table.answer("sheet", "remove")
    table.add(BIRD)

    assert [(seat.number, seat.name) for seat in table.view.seats] == [(1, "Bird"), (2, "Moss")]


def test_a_roll_outside_combat_can_cost_the_last_die():
    table = party(Sheet("Ant", (1, 0, 0), "creature"))
    table.answer("party", "check")
    table.answer("who_checks", "check/c1/physical")
    table.roll("check", "Ant", 1)
    table.answer("fate", "dead")

    assert table.seat("Ant").status == "dead"


def test_lost_dice_stay_lost_in_the_next_fight_until_they_are_restored():
    last = fight(PIP, BIRD, rules='ones = "roller"')
    last.attack("Pip", "Bird", [6, 6, 6, 1], [2])
    last.place("Pip", 6)
    last.answer("fate", "dead")
    table = Playing(last.referee.rematch(Setup()))
    assert (table.dice("Pip"), table.seat("Bird").out, table.view.rules.ones) == ((8, 7, 4), True, "roller")
    assert "start" not in table.offered

    table.answer("party", "restore")
    assert (table.dice("Pip"), table.dice("Bird")) == ((8, 7, 5), (2, 0, 1))
    assert table.offered[0] == "start"


def test_house_rules_are_read_as_people_type_them():
    table = party(rules='\ufeffversion = 1\nones = "Roller" # risky\nwounds = "cards"\ngnome_dice = 12\n')
    table.answer("party", "add/gnome")

    assert (table.view.rules.ones, table.view.rules.wounds, table.dice("Pip")) == ("roller", "cards", (5, 4, 3))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("reuse_limbs = true", "reuse_limbs"),
        ("[attacks.tiny]\ntarget = 5", "attacks"),
        ('ones = "both"', '`ones` must be "target" or "roller"'),
        ("wounds = [1]", '`wounds` must be "dice" or "cards"'),
        ("gnome_dice = true", "from 3 to 60"),
        ("gnome_dice = 2", "from 3 to 60"),
        ("ones = roller", "TOML"),
        ("version = 2", "newer"),
    ],
)
def test_a_rules_file_that_cannot_be_used_is_refused_by_name(tmp_path, text, named):
    with pytest.raises(HouseRulesError, match=named):
        party(rules=text)
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(CommandError, match=r"ours\.toml"):
        house_rules_for(Claustrophobia(), tmp_path / "ours.toml")
