"""Walking, and the finger's width of reach."""

from rules.claydonia.game import Game, handspans, pair
from rules.claydonia.limits import cannot_move, flies, flight_left, handspans_left, on_foot
from rules.claydonia.state import Body
from rules.prompts import Gap, Travel

REACH_FINGERS = 1


async def walk(game: Game, body: Body, *, flying: bool = False) -> None:
    """Spend movement. Where the table allowed a move that the rules bar, it has no limit."""
    flying = flying or flies(game, body)
    left = flight_left(game, body) if flying else handspans_left(game, body)
    length = await game.distance(
        f"move/{body.id}",
        f"How many handspans does {body.name} {'fly' if flying else 'move'}?",
        body,
        "handspans",
        None if cannot_move(game, body) or not left else left,
        measure=Travel(body.id),
        label=f"{body.name}'s move",
        too_far=f"{body.name} cannot go that far",
    )
    if length == 0:
        return
    if _show_powers(game, body, length, flying):
        body.turn.flown, verb = round(body.turn.flown + length, 2), "flies"
    else:
        body.turn.walked, verb = round(body.turn.walked + length, 2), "moves"
    leave(game, body)
    game.announce("move", f"{body.name} {verb} {handspans(round(length, 1))}.", body=body.id, handspans=length)


def _show_powers(game: Game, body: Body, length: float, flying: bool) -> bool:
    """A move that only a power explains uses that power, and so gives it away. Returns whether it was a flight."""
    beyond_legs = not flying and body.turn.walked + length > on_foot(game, body)
    for power in sorted(game.powers_of(body), key=lambda power: -power.pace):
        runs = beyond_legs and body.turn.walked + length <= on_foot(game, body) * power.pace
        soars = (flying or beyond_legs) and length <= flight_left(game, body, [power])
        if runs or soars or (power.moves_stunned and body.turn.stunned):
            game.took_effect(body, power)
        if runs or soars:
            return soars
    return flying


def leave(game: Game, body: Body) -> None:
    """Moving on ends the volley, and with it the defender's window."""
    game.forget_reach(body)
    game.state.volley = game.state.attack = None


async def confirm_reach(game: Game, body: Body, target: Body) -> None:
    """Ask for the gap, unless neither has moved since it was last found within reach."""
    if game.state.reach.get(pair(body, target)):
        return
    await game.distance(
        f"reach/{body.id}/{target.id}",
        f"How many fingers apart are {body.name} and {target.name}?",
        body,
        "fingers",
        REACH_FINGERS,
        measure=Gap(body.id, target.id),
        assumed=0,
        label=f"{body.name}'s reach",
        too_far=f"{target.name} is out of reach",
    )
    game.state.reach[pair(body, target)] = True


async def still_in_reach(game: Game, body: Body, target: Body, assumed: float | None = None) -> bool:
    """Measure after something has moved; any answer is legal."""
    gap = await game.distance(
        f"gap/{body.id}/{target.id}",
        f"Is {target.name} still in reach of {body.name}? Give the gap in fingers; reach is {REACH_FINGERS}.",
        body,
        "fingers",
        measure=Gap(body.id, target.id),
        assumed=assumed,
        label="the gap",
        facts={"reach": REACH_FINGERS},
    )
    near = game.state.reach[pair(body, target)] = gap <= REACH_FINGERS
    if not near:
        game.announce("note", f"{target.name} is out of {body.name}'s reach.", body=target.id)
    return near
