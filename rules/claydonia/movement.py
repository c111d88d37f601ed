"""Walking, and the finger's width of reach."""

from rules.claydonia.game import Game, handspans
from rules.claydonia.limits import allowance, cannot_move, flies, flight_left, handspans_left, on_foot
from rules.claydonia.state import Body, pair
from rules.claydonia.volleys import known_reach, move_on, window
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
    if show_powers(game, body, length, flying):
        body.turn.flown, verb = round(body.turn.flown + length, 2), "flies"
    else:
        body.turn.walked, verb = round(body.turn.walked + length, 2), "moves"
    leave(game, body)
    game.announce("move", f"{body.name} {verb} {handspans(round(length, 1))}.", body=body.id, handspans=length)


def show_powers(game: Game, body: Body, length: float, flying: bool = False) -> bool:
    """A move that only a power explains uses that power, and so gives it away. Returns whether it was a flight."""
    show_nimbleness(game, body)
    turn, legs = body.turn, on_foot(game, body)
    if not flying and turn.walked + length <= legs:
        return False
    # The explanation that tells the table least comes first.
    powers = sorted(game.powers_of(body), key=lambda power: (not game.knows(body, power), -power.pace))
    flights = [(power, True) for power in powers if length <= flight_left(game, body, [power])]
    runs = [(p, False) for p in powers if not turn.flown and legs < turn.walked + length <= allowance(game, body, [p])]
    ways = flights + runs if flying else sorted(runs + flights, key=lambda way: powers.index(way[0]))
    if not ways:
        return flying
    power, flown = ways[0]
    game.took_effect(body, power)
    return flown


def show_nimbleness(game: Game, body: Body) -> None:
    """A creature that moves while stunned gives away the power that lets it."""
    for power in game.powers_of(body):
        if power.moves_stunned and body.turn.stunned:
            game.took_effect(body, power)


def leave(game: Game, body: Body) -> None:
    """Moving on ends the volley. Its target may still answer, at the reach it had."""
    move_on(game.state, body)
    game.forget_reach(body)


async def confirm_reach(game: Game, body: Body, target: Body) -> None:
    """Ask for the gap, unless neither has moved since it was last found within reach.

    For a counterattack on somebody who has moved on, only people can say what the gap was. Where an earlier
    volley gave the reach, no gap is too wide.
    """
    if known_reach(game.state, body, target):
        return
    volley = window(game.state, body, target)
    past = volley is not None and volley.moved
    gap = await game.distance(
        f"reach/{body.id}/{target.id}",
        f"How many fingers apart {'were' if past else 'are'} {body.name} and {target.name}?",
        body,
        "fingers",
        None if volley is not None and volley.reach_then else REACH_FINGERS,
        measure=None if past else Gap(body.id, target.id),
        assumed=0,
        label=f"measuring to {target.name}",
        too_far=f"{target.name} is out of reach",
    )
    if volley is not None and (past or (volley.reach_then and gap > REACH_FINGERS)):
        volley.moved = volley.reach_then = True
    else:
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
        label=f"measuring to {target.name}",
        facts={"reach": REACH_FINGERS},
    )
    near = game.state.reach[pair(body, target)] = gap <= REACH_FINGERS
    if not near:
        game.announce("note", f"{target.name} is out of {body.name}'s reach.", body=target.id)
    return near
