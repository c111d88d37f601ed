import pytest

from rules.prompts import Objection
from tests.rules.claydonia.playing import Creature, Playing, match
from tests.rules.claydonia.rowdy import GAME, seated


def ids(table):
    return [option.id for option in table.prompt.offered]


def test_a_match_takes_at_least_two():
    table = Playing()
    table.add(Creature("A"))
    assert "start" not in ids(table)
    table.add(Creature("B"))
    assert ids(table)[0] == "start"


def test_nobody_joins_a_table_of_ten():
    assert "add_player" not in [fix.id for fix in GAME.fixes(seated(10, 0).state)]


def test_a_removed_players_seat_is_taken_by_the_next():
    table = Playing()
    for name in "ABC":
        table.add(Creature(name))
    table.choose("remove")
    table.choose(f"remove/{table.seat('B').id}")
    table.add(Creature("D"))
    assert [(seat.number, seat.name) for seat in table.view.seats] == [(1, "A"), (2, "D"), (3, "C")]


def test_a_tie_for_first_is_rolled_again_and_play_may_go_either_way():
    table = Playing()
    for name in "ABC":
        table.add(Creature(name))
    table.choose("start")
    table.choose("roll")
    for faces in ((5, 5), (4, 6), (1, 2), (2, 2), (3, 3)):
        table.roll("order", *faces)
    table.choose("anticlockwise")
    assert [table.view.name_of(player) for player in table.view.order] == ["B", "A", "C"]


def test_the_draft_is_shown_as_it_is_edited():
    table = Playing()
    table.choose("add")
    tail = table.view.draft.limbs[3]
    for step in (f"limb/{tail.id}", "trait/leg", "add_limb/huge", "attacks/more", "next_name", "add_missile/egg"):
        table.choose(step)
    draft = table.view.draft
    assert (draft.name, draft.legs, draft.handspans, draft.attacks, draft.missile_cost) == ("Slug", 5, 4, 5, 8)
    assert (draft.limbs[-1].dice, draft.limbs[-1].need) == ("4d6", 10)


def test_missiles_must_leave_a_hit_point_and_a_power_must_fit():
    table = Playing()
    table.choose("add")
    for size in ["egg"] * 6 + ["pea"]:
        table.choose(f"add_missile/{size}")
    assert not [option for option in ids(table) if option.startswith("add_missile")]
    table.choose("done")
    barred = {option.id for option in table.prompt.options if option.barred}
    assert barred == {"flight", "twisted_mutant"}
    with pytest.raises(Objection, match="needs a wing"):
        table.choose("flight")


def test_tiles_are_shuffled_for_each_player():
    table, orders = Playing(), []
    for _ in range(2):
        table.choose("add")
        table.choose("done")
        orders.append(ids(table))
        table.mutate(Creature(""))
    assert orders[0] != orders[1]
    assert sorted(orders[0]) == sorted(orders[1])


def test_undo_never_rolls_a_secret_afresh():
    table, seen = Playing(), set()
    table.choose("add")
    table.choose("done")
    for _ in range(3):
        table.choose("twisted_mutant")
        seen.add(table.prompt.text)
        table.referee.undo()
    assert len(seen) == 1


def test_a_random_power_that_does_not_fit_the_body_is_rolled_again_on_request():
    table = Playing()
    for step in ("secret_dice", "d30", "add", "done", "twisted_mutant"):
        table.choose(step)
    table.roll("d30", 9)
    table.roll("d30", 22)
    table.choose("reroll/divide_self")
    table.keep([9], [17])
    assert table.powers("Crab") == ["twisted_mutant", "speed", "regeneration"]


def test_only_its_own_player_sees_a_creatures_secrets():
    table = match(Creature("A", "stomp"), "B")
    own, other = (table.referee.view(table.seat(name).id) for name in "AB")
    assert own.secrets[0] == "A has 50 of 50 hit points."
    assert own.secrets[1].startswith("Stomp (secret, 2 left)")
    assert "Stomp" not in repr(other) + repr(table.view)
    assert other.seats[0].creatures[0].hit_points is None
