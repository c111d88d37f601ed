"""A power that is still secret counts in every other power's limits, and shows itself by doing so."""

from copy import deepcopy

import pytest

from rules.claydonia.catalogue import all_powers
from rules.claydonia.state import Limb
from rules.prompts import Objection
from rules.stepper import Stepper
from tests.rules.claydonia.playing import Creature, match, twisted
from tests.rules.claydonia.rowdy import GAME, seated

HORN = ("small horn",)


def charger(power):
    table = match(twisted("A", "charge", power, limbs=HORN, wings=2), "B")
    table.use("A", "charge")
    return table


@pytest.mark.parametrize("power", ["speed", "flight"])
@pytest.mark.parametrize(("run", "shown"), [(5, False), (5.5, True), (8, True)])
@pytest.mark.parametrize("overrule", [False, True])
def test_a_charge_may_use_secret_speed_or_flight_which_a_long_one_reveals(power, run, shown, overrule):
    table = charger(power)
    table.answer("charge", run, overrule=overrule)
    assert (table.prompt.purpose, power in table.revealed("A")) == ("to_hit", shown)
    assert not any("anyway" in line for line in table.said())


def test_the_question_and_the_refusal_of_a_charge_are_the_same_whatever_the_secret():
    seen = set()
    for power in ("speed", "flight", "poke"):
        table = charger(power)
        with pytest.raises(Objection) as refusal:
            table.answer("charge", 8.5)
        seen.add((repr(table.prompt), str(refusal.value)))
    assert len(seen) == 1


def test_secret_speed_lets_a_stunned_creature_fly():
    table = match(twisted("A", "flight", "speed", wings=3), "B")
    table.hit("A", "B", (1, 1))
    table.use("A", "flight", "fly")
    assert table.prompt.maximum == 9
    assert sorted(table.revealed("A")) == ["flight", "speed", "twisted_mutant"]


def test_a_known_flier_that_runs_further_than_it_flies_shows_its_speed():
    table = match(twisted("A", "flight", "speed", wings=1), "B")
    table.use("A", "flight", "fly")
    table.answer("move", 1)
    table.pass_to("A")
    table.move("A", 5, overrule=True)
    assert ("speed" in table.revealed("A"), table.creature("A").handspans_left) == (True, 1)


@pytest.mark.parametrize("overrule", [False, True])
def test_a_kick_that_only_speed_allows_shows_it(overrule):
    table = match(Creature("A", "speed", ("small kick",), legs=2), "B")
    table.move("A", 3)
    if not overrule:
        table.use("A", "speed", "kick")
    table.attack("A", "B", limb=0, overrule=overrule)
    assert (table.prompt.purpose, table.revealed("A")) == ("to_hit", ["speed"])


def situations():
    """A creature that suits every power: as its turn opens, after a walk, stunned, and stunned under attack."""
    stepper = seated(2, 0, powers=["scavenger", "scavenger"])
    state = stepper.state
    (body,), (other,) = state.standing(state.active), (b for b in state.standing() if b.owner != state.active)
    body.form.limbs.append(Limb("kick", "Kick", "small", ("leg",)))
    yield deepcopy(state), body.id
    body.turn.walked = 4
    yield deepcopy(state), body.id
    body.turn.walked, body.turn.stunned = 0, True
    yield deepcopy(state), body.id
    for answer in ("end", f"attack/{other.id}/{other.form.weapons[0].id}/{body.id}", 0, [1, 2]):
        stepper.answer(answer)
    yield deepcopy(state), body.id


def can_do(state, body, power, second, revealed):
    """The uses of `power` that its private panel offers."""
    player = state.players[state.bodies[body].owner]
    player.powers, player.revealed = [power, second], revealed
    stepper = Stepper(GAME, state, snapshots=False)
    stepper.answer(f"power/{player.id}")
    return {option.id for option in stepper.prompt.offered if f"/{power}/" in option.id}


@pytest.mark.slow
def test_no_power_is_more_limited_for_another_being_secret():
    powers, allowed = list(all_powers()), 0
    for state, body in situations():
        for power in powers:
            for second in (other for other in powers if other != power):
                known = can_do(state, body, power, second, [second])
                assert can_do(state, body, power, second, []) >= known, (power, second)
                allowed += len(known)
    assert allowed > 500
