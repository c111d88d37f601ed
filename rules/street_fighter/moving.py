"""Taking one's action in order, and every choice of a hex."""

from collections.abc import Callable, Sequence

from rules.plurals import counted
from rules.prompts import Choice, Option
from rules.street_fighter import formulas
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.hexes import Hex, distance
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.state import Fighter, Match, Task, TaskKind

ROPES_REBOUND = 2


def pending(fighter: Fighter) -> Maneuver | None:
    """The declared maneuver, unless the action is spent or lost."""
    return None if fighter.turn.done else fighter.turn.maneuver


async def slot(fight: Fight, task: Task) -> list[Task]:
    """A fighter's place in the order. A Trail who only moves, and is faster, gets away first."""
    state, fighter = fight.state, fight[task.who]
    if (maneuver := pending(fighter)) is None:
        return []
    for foe in state.foes(fighter):
        theirs = pending(foe)
        paired = (state.is_duel or foe.id == fighter.turn.target) and state.leads(fighter, foe)
        if paired and theirs and theirs.only_moves and formulas.speed(foe, theirs) > formulas.speed(fighter, maneuver):
            return [Task("slot", foe.id), task]
    if fighter.turn.came_from is not None:
        return [Task("resolve", fighter.id)]
    rebound(fight, fighter)
    return [Task("move", fighter.id), Task("resolve", fighter.id)]


def after_rebound(state: Match, fighter: Fighter) -> Hex:
    """Where the fighter's next move starts from."""
    place = fighter.place
    for _ in range(ROPES_REBOUND * fighter.on_ropes):
        place = state.ground.step_towards(place, state.ground.centre)
    return place


def rebound(fight: Fight, fighter: Fighter) -> None:
    fight.shift(fighter, after_rebound(fight.state, fighter), "rebounds off the ropes")
    fighter.on_ropes = False


async def move(fight: Fight, task: Task) -> list[Task]:
    """With `whom`, this is an Interrupt, which must end within reach of them."""
    state, fighter = fight.state, fight[task.who]
    if (maneuver := pending(fighter)) is None:
        return []
    start, steps, reach = fighter.place, formulas.move(fighter, maneuver), formulas.reach(fighter, maneuver)
    foe = _target_or_nearest(state, fighter)

    def objection(place: Hex) -> str | None:
        if task.whom and distance(place, foe.place) > reach:
            return f"An Interrupt must end within reach of {foe.label}."
        return None if distance(start, place) <= steps else f"{maneuver.name} moves {counted(steps, 'hex')} at most."

    wanted = reach if maneuver.attacks else 1
    places = sorted(state.ground.names, key=lambda at: (max(distance(at, foe.place), wanted), distance(at, start)))
    text = f"{fighter.label}: move up to {counted(steps, 'hex')} with {maneuver.name}"
    place = await pick_hex(fight, "move", fighter, text, places, objection, (foe, reach) if maneuver.attacks else None)
    fighter.turn.came_from = start
    fight.shift(fighter, place, "moves")
    return []


async def travel_on(fight: Fight, task: Task) -> list[Task]:
    """After a driving attack has felled its target. `count` is the Move that is left."""
    state, fighter = fight.state, fight[task.who]
    start, too_far = fighter.place, f"Only {counted(task.count, 'hex')} of the Move is left."
    text = f"{fighter.label}: travel on up to {counted(task.count, 'hex')}"
    places = sorted(state.ground.names, key=lambda place: distance(place, start))
    place = await pick_hex(
        fight, "move", fighter, text, places, lambda place: too_far if distance(place, start) > task.count else None
    )
    fight.shift(fighter, place, "travels on")
    return []


def _target_or_nearest(state: Match, fighter: Fighter) -> Fighter:
    return state.fighters.get(fighter.turn.target) or min(
        state.foes(fighter), key=lambda foe: distance(foe.place, fighter.place)
    )


async def pick_hex(
    fight: Fight,
    purpose: str,
    fighter: Fighter,
    text: str,
    places: Sequence[Hex],
    objection: Callable[[Hex], str | None],
    aim: tuple[Fighter, int] | None = None,
    mover: Fighter | None = None,
) -> Hex:
    """One of `places`, best first, for the fighter or a `mover` in their hands. `aim` is a foe and the reach needed.

    There is no question unless two are allowed.
    """
    mover = mover or fighter
    options = [hex_option(fight, mover, place, objection(place), aim) for place in places]
    allowed = [place for place, option in zip(places, options, strict=True) if option.barred is None]
    if len(allowed) < 2:
        return allowed[0] if allowed else mover.place
    choice = Choice(f"{purpose}/{fighter.id}", text, tuple(options), actor=fighter.id)
    picked: Hex = choice.option(await fight.ask(choice)).facts["hex"]
    return picked


def hex_option(
    fight: Fight, fighter: Fighter, place: Hex, barred: str | None = None, aim: tuple[Fighter, int] | None = None
) -> Option:
    short = f"Stay on {fight.where(place)}" if place == fighter.place else f"To {fight.where(place)}"
    reaches = None if aim is None else distance(place, aim[0].place) <= aim[1]
    note = {None: "", True: "in reach", False: "out of reach"}[reaches]
    facts: dict[str, object] = {"hex": place, "short": short, "note": note, "reaches": reaches}
    if fight.state.is_duel:
        facts |= {"number": place[0], "stays": place == fighter.place}
    label = f"{short} ({note})" if note else short
    return Option(f"to/{fight.state.ground.names[place]}", label, barred=barred, facts=facts)


STEPS: dict[TaskKind, Step] = {"slot": slot, "move": move, "travel_on": travel_on}
