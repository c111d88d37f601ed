"""Seeded bot matches: secrecy, equal names, and play that always ends."""

from random import Random

import pytest

from rules.bots import any_answer
from rules.claydonia.catalogue import all_powers
from rules.prompts import Choice
from rules.ruleset import Setup
from rules.stepper import Stepper
from tests.rules.claydonia.playing import Creature, match
from tests.rules.claydonia.rowdy import GAME, check, play_rowdily, seated

POWERS = list(all_powers())


def shared_screen(stepper):
    prompt = stepper.prompt
    asked = prompt if prompt is None or prompt.private_to is None else prompt.private_to
    events = [event for event in stepper.table.take_events() if event.private_to is None]
    return events, asked, GAME.view(stepper.state, None), GAME.fixes(stepper.state)


def common_answer(twins, chance):
    """An answer that suits both matches. Nobody reports damage or throws themselves: both tell hit points by rule."""
    first, second = (stepper.prompt for stepper in twins)
    if not isinstance(first, Choice):
        return any_answer(first, chance)
    if first.purpose == "report" or first.key.endswith("/use_self_as_missile"):
        return first.offered[-1].id
    both = [option.id for option in first.offered if option.id in [other.id for other in second.offered]]
    return chance.choice(both)


@pytest.mark.slow
@pytest.mark.parametrize("power", POWERS)
def test_two_matches_that_differ_in_a_secret_power_look_alike_until_the_rules_show_it(power):
    seed = POWERS.index(power)
    others = Random(seed).choices([other for other in POWERS if other != "use_self_as_missile"], k=9)
    decoy = "scavenger" if power != "scavenger" else "poke"
    twins = [seated(2 + seed % 9, seed, powers=[secret, *others]) for secret in (power, decoy)]
    chance = Random(seed)
    for step in range(50):
        first, second = map(shared_screen, twins)
        revealed = any(twin.state.players["p1"].revealed for twin in twins)
        blocked = any(event.kind == "blocked" for event in first[0] + second[0])
        if revealed or blocked or any(twin.state.bodies["b1"].hit_points == 0 for twin in twins):
            assert step > 0
            return
        assert first == second
        if twins[0].prompt is None:
            return
        answer = common_answer(twins, chance)
        for twin in twins:
            twin.answer(answer)


@pytest.mark.parametrize(
    "powers", [("bite", "slam", "toss", "trade_bodies"), ("bowl", "drop"), ("shape_shift", "teleport")]
)
def test_failed_tries_leave_the_same_log(powers):
    seen = []
    for power in powers:
        table = match(Creature("A", power), "B", "C")
        if "teleport" in powers:
            table.hit("A", "B", (1, 2))
        table.use("A", power, target=None if "teleport" in powers else "B")
        asked = table.prompt
        table.roll(asked.purpose, 2, 2)
        seen.append((asked, table.prompt, table.view, table.referee.log(), table.referee.undo_label))
    assert all(each == seen[0] for each in seen)
    assert "A tries something" in repr(seen[0])


def test_every_power_takes_the_same_steps_to_create():
    logs = [
        match(
            Creature("A", power, ("small horn",), wings=1, missiles=("pea",) * 2), "B", secret_dice="app"
        ).referee.log()
        for power in ("anti_mutant", "endurance", "rip_off_limb", "shape_shift", "twisted_mutant", "surprise")
    ]
    assert all(log == logs[0] for log in logs)


@pytest.mark.slow
@pytest.mark.parametrize("names", [["Blob"] * 4, ["Blob", "BLOB", "Blob A", "Blob (seat 1)"]])
def test_equal_names_never_confuse_two_creatures(names):
    powers = ["divide_self", "trade_bodies", "change_places", "stomp"]
    alike, distinct = (seated(4, 1, "open_information = true", powers, typed) for typed in (names, "WXYZ"))
    chance = Random(1)
    for _ in range(300):
        check(alike)
        assert len({body.name.casefold() for body in alike.state.bodies.values()}) == len(alike.state.bodies)
        answer = any_answer(distinct.prompt, chance)
        alike.answer(answer)
        distinct.answer(answer)
    assert [seat.name for seat in GAME.view(alike.state, None).seats] == names
    assert len(alike.state.bodies) == 5
    assert [(body.owner, body.hit_points) for body in alike.state.bodies.values()] == [
        (body.owner, body.hit_points) for body in distinct.state.bodies.values()
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_rowdy_match_ends_and_leaves_a_state_that_can_be_saved(seed):
    for stepper in play_rowdily(seed):
        check(stepper)
    assert stepper.prompt is None
    assert GAME.load(GAME.dump(stepper.state)) == stepper.state


@pytest.mark.parametrize("always_first", [False, True])
def test_blind_bots_reach_the_end(always_first):
    chance, stepper = Random(0), Stepper(GAME, GAME.start(Setup()), snapshots=False)
    for _ in range(3000):
        if (prompt := stepper.prompt) is not None:
            first = always_first and isinstance(prompt, Choice)
            stepper.answer(prompt.offered[0].id if first else any_answer(prompt, chance))
    assert stepper.prompt is None


def test_creatures_that_cannot_fight_may_call_a_draw():
    table = match(Creature("A", limbs=()), Creature("B", limbs=()))
    table.choose("truce")
    assert table.view.headline == "The match is a draw."
