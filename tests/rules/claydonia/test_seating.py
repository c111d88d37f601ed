"""A player's name and colour, changing a finished creature, and changing seats."""

import pytest

from rules.prompts import Objection
from rules.ruleset import Setup
from tests.rules.claydonia.playing import Creature, Playing


def gathered(*creatures, seed="test"):
    table = Playing(seed=seed)
    for creature in creatures:
        table.add(Creature(creature) if isinstance(creature, str) else creature)
    return table


def change(table, name, *answers):
    for answer in (f"change/{table.seat(name).id}", *answers):
        table.answer(table.prompt.purpose, answer)


def test_a_colour_is_taken_from_a_player_who_did_not_pick_it_but_not_from_one_who_did():
    table = gathered("A", "B")
    change(table, "B", "player_name", "Zoë", "colour", "colour/orange", "done")
    table.add(Creature("C"))
    assert [(seat.player, seat.colour) for seat in table.view.seats] == [("", "sky"), ("Zoë", "orange"), ("", "green")]
    with pytest.raises(Objection, match="B has picked orange"):
        change(table, "C", "colour", "colour/orange")


def test_names_and_colours_last_into_a_rematch_where_a_champion_can_change_only_those():
    table = gathered("A", "B")
    change(table, "A", "player_name", "Ann", "colour", "colour/purple", "done")
    table.start()
    table.fix("hurt", "B", 50)
    table.confirm_death()
    again = Playing(table.referee.rematch(Setup()))
    again.choose(f"build/{again.seat('A').id}")
    again.keep()
    change(again, "A")
    assert [option.id for option in again.prompt.options] == ["done", "player_name", "colour"]
    assert [(seat.player, seat.colour) for seat in again.view.seats] == [("Ann", "purple"), ("", "sky")]


def test_a_new_name_alone_takes_no_private_step():
    table = gathered(Creature("A", "stomp"), "B")
    change(table, "A", "name", "Zed", "done")
    assert (table.prompt.purpose, table.powers("Zed")) == ("roster", ["stomp"])


def test_a_changed_creature_keeps_its_power_and_pays_for_new_missiles():
    table = gathered(Creature("A", "endurance"), "B")
    before = table.hit_points("A")
    change(table, "A", "add_missile/egg", "add_limb/huge", "attacks/more", "done", "keep", "keep")
    assert (table.powers("A"), table.health("A"), table.attacks_left("A")) == (["endurance"], (before - 8,) * 2, 5)


def test_a_power_that_no_longer_fits_must_be_picked_anew():
    table = gathered(Creature("A", "flight", wings=1), "B")
    with pytest.raises(Objection, match="needs a wing"):
        change(table, "A", "wings/fewer", "done", "keep")
    table.mutate(Creature("A", "speed"))
    assert table.powers("A") == ["speed"]


def test_picking_again_does_not_roll_secret_dice_afresh():
    table = gathered(Creature("A", "twisted_mutant"), "B")
    before = table.powers("A")
    change(table, "A", "power", "poke", "keep")
    assert (table.powers("A"), table.hit_points("A")) == (["poke"], 50)
    change(table, "A", "power", "twisted_mutant")
    table.keep()
    assert table.powers("A") == before


def test_changing_a_creature_looks_the_same_whatever_its_power():
    logs = []
    for power in ("flight", "endurance", "rip_off_limb"):
        table = gathered(Creature("A", power, wings=1), "B")
        change(table, "A", "wings/fewer", "done")
        table.choose(table.prompt.offered[0].id)
        table.keep()
        logs.append((table.referee.log(), table.view, table.prompt))
    assert logs[0] == logs[1] == logs[2]


def test_seats_are_named_in_their_new_order_and_keep_their_colours():
    table = gathered(*"ABCD")
    for answer in ("reseat", f"seat/{table.seat('C').id}", f"seat/{table.seat('A').id}", "done"):
        table.choose(answer)
    seats = [(seat.number, seat.name, seat.colour) for seat in table.view.seats]
    assert seats == [(1, "C", "green"), (2, "A", "orange"), (3, "B", "sky"), (4, "D", "pink")]
    table.start()
    assert [table.view.name_of(player) for player in table.view.order] == list("CABD")
