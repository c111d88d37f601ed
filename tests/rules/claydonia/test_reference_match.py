"""One whole match with secrets, a power cut and a misread die, and what each flow costs in taps."""

import pytest

from rules.ruleset import Setup
from tests.rules.claydonia.playing import CLAWS, Creature, Playing, match, twisted


def test_the_reference_match():
    bat = twisted("Bat", "borrow_power", "shape_shift", missiles=("marble",))
    table = match(bat, Creature("Crab", "stomp"), Creature("Slug", "anti_mutant"), Creature("Twins", "divide_self"))
    assert table.hit_points("Crab", "Slug", "Twins", "Bat") == (50, 50, 50, 33)

    table.throw("Bat", "marble", "Crab")
    table.roll("damage", 4)
    assert (table.hit_points("Crab"), table.spent_taps()) == (46, 3)
    assert all(not seat.powers and seat.creatures[0].hit_points is None for seat in table.view.seats)

    table.pass_to("Crab")
    table.spent_taps()
    table.use("Crab", "stomp", target="Twins")
    table.roll("to_hit", 4, 4)
    assert table.revealed("Slug") == []
    table.share(Crab=2, Slug=3)
    table.roll("damage", 3, 3, 3, 3, 4, 4, 4)
    table.roll("damage", 3, 4)
    assert (table.hit_points("Twins", "Crab", "Slug"), table.revealed("Slug")) == ((26, 39, 50), ["anti_mutant"])
    assert table.spent_taps() == 3 + 2 * 2 + 1

    table.use("Twins", "divide_self")
    table.looks("Twins", 0)
    table.roll("d30", 6)
    table.choose("done")
    assert (table.hit_points("Twins A", "Twins B"), table.spent_taps()) == ((13, 13), 3 + 1)
    assert not any("Bowl" in text for text in table.said())
    table.pass_to("Twins")
    table.spent_taps()
    table.use("Twins A", "bowl", target="Bat")
    table.roll("to_hit", 4, 4)
    table.looks("Bat", 3)
    table.answer("bowl", 4)
    table.roll("damage", 3, 4)
    assert (table.hit_points("Bat"), table.spent_taps()) == (23, 4 + 1)

    table.pass_to("Bat")
    table.use("Bat", "shape_shift")
    table.roll("check", 4, 4)
    table.build(Creature("Bat"))
    assert table.health("Bat") == (25, 35)
    table.hit("Bat", "Crab", (4, 4), 2)
    table.use("Bat", "borrow_power", "stomp", target="Crab")
    table.roll("check", 4, 4)
    table.share()
    table.roll("damage", 3, 3, 3, 3, 3, handful=True)
    table.reopen()
    assert table.prompt.dice.count == 7
    table.roll("damage", 4, 4, 4, 4, 4, 4, 4)
    table.confirm_death()
    assert (table.seat("Crab").out, table.revealed("Bat")) == (True, ["shape_shift", "borrow_power", "twisted_mutant"])

    table.pass_to("Slug")
    table.hit("Slug", "Twins A", (4, 4), 4)
    table.hit("Slug", "Twins A", (4, 4), 4)
    table.hit("Slug", "Twins A", (4, 4), 5)
    assert table.prompt.text == "That finishes Twins A. Dice right?"
    table.referee.correct(table.referee.steps - 1, [2])
    assert (table.prompt.purpose, table.hit_points("Twins A")) == ("turn", 3)

    for name in ("Twins A", "Twins B", "Bat"):
        while not table.creature(name).out:
            if not table.can("attack", "Slug"):
                table.pass_to("Slug")
            table.hit("Slug", name, (4, 4), 6)
            if table.prompt.purpose == "confirm_death":
                table.confirm_death()
    assert (table.view.headline, table.seat("Slug").kills) == ("Slug wins!", 2)

    again = Playing(table.referee.rematch(Setup(id="again")))
    again.choose(f"build/{again.seat('Slug').id}")
    again.keep([17])
    for name in ("Bat", "Crab", "Twins"):
        again.choose(f"build/{again.seat(name).id}")
        again.choose("done")
        again.mutate(Creature(name))
    again.start()
    assert [seat.name for seat in again.view.seats] == ["Bat", "Crab", "Slug", "Twins"]
    assert (again.prompt.text, again.health("Slug")) == ("Slug's turn", (50, 50))
    assert (again.revealed("Slug"), again.powers("Slug")) == (["anti_mutant"], ["anti_mutant", "regeneration"])


def test_a_turn_of_four_like_attacks_takes_three_taps():
    table = match("A", "B", "C")
    table.hit("A", "B", (1, 2))
    for _ in range(3):
        table.roll("to_hit", 1, 2)
    table.choose("end")
    assert table.spent_taps() == 3


def _finish(table):
    """Take the first option, roll fours and go one handspan, until the table's menu is back."""
    while table.prompt.key != f"turn/{table.seat('A').id}":
        prompt = table.prompt
        if prompt.kind == "roll":
            table.roll(prompt.purpose, *[4] * prompt.dice.count)
        elif prompt.kind == "distance":
            table.answer(prompt.purpose, 1, taps=int(prompt.assumed is None))
        elif prompt.on_throw is not None:
            table.choose(prompt.on_throw.option, taps=0)
        else:
            table.choose(prompt.offered[0].id, taps=1)


# Taps with three players, the power already known, the dice read by a camera and every distance typed.
BUDGETS = {
    "bite": 3, "blobs_of_death": 4, "bowl": 4, "charge": 3, "divide_self": 3, "drop": 4, "flight": 5,
    "shape_shift": 1, "slam": 3, "stomp": 3, "teleport": 1, "toss": 3, "trade_bodies": 2,
    "use_opponent_as_missile": 7, "use_self_as_missile": 4,
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(("power", "taps"), BUDGETS.items())
def test_a_power_takes_its_taps_and_one_more_while_secret(power, taps):
    spent = []
    for rules in ("open_information = true", ""):
        user = Creature("A", power, ("small horn",) * 2, wings=1, missiles=("pea", "pea"))
        table = match(user, "B", "C", rules=rules, secret_dice="app")
        table.use("A", power)
        _finish(table)
        spent.append(table.spent_taps())
    entering_the_second_form = power == "shape_shift"
    assert spent == [taps + entering_the_second_form, taps + entering_the_second_form + 1]


def test_borrowing_takes_two_taps():
    table = match(Creature("A", "borrow_power", CLAWS), Creature("B", "poison", CLAWS))
    table.hit("A", "B", (4, 4), 2)
    table.spent_taps()
    table.use("A", "borrow_power")
    assert (table.prompt.purpose, table.spent_taps()) == ("poison", 2)
