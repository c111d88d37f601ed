"""Why a creature may not do something now. Each reason is public, and None means that it may."""

from rules.claydonia.game import Game
from rules.claydonia.power import Power
from rules.claydonia.state import Body, Limb
from rules.claydonia.volleys import is_open, known_reach, open_windows


def counter_targets(game: Game, body: Body) -> list[Body]:
    """The creatures that `body` has a window to counterattack."""
    return [game.state.bodies[volley.counter_at] for volley in open_windows(game.state) if volley.target == body.id]


def awaited(game: Game) -> Body | None:
    """The defender that play waits for, under the house rule of a window after every attack."""
    volley = game.state.volley
    if volley is None or not game.rules.counter_each_attack or not is_open(game.state, volley):
        return None
    defender = game.state.bodies[volley.target]
    return None if cannot_counter(game, defender, game.state.bodies[volley.counter_at]) else defender


def not_its_turn(game: Game, body: Body) -> str | None:
    if body.owner != game.state.active:
        return f"It is not {body.name}'s movement turn."
    defender = awaited(game)
    return None if defender is None else f"{defender.name} may counterattack first."


def confused(body: Body) -> str | None:
    return f"{body.name} is confused." if body.turn.confused else None


def dazed(body: Body) -> str | None:
    return f"{body.name} is stunned." if body.turn.stunned else confused(body)


def on_ceiling(*bodies: Body) -> str | None:
    return next((f"{body.name} is stuck to the ceiling." for body in bodies if body.stuck), None)


def no_attacks(body: Body) -> str | None:
    if body.turn.resting:
        return f"{body.name} has attacked in its other form this turn."
    return None if body.turn.attacks_left else f"{body.name} has no attacks left."


def cannot_attack(game: Game, body: Body) -> str | None:
    return not_its_turn(game, body) or dazed(body) or no_attacks(body)


def cannot_spend_all(game: Game, body: Body) -> str | None:
    spent = f"That takes all of {body.name}'s attacks, and it has spent some." if body.turn.attacks_spent else None
    return cannot_attack(game, body) or spent


def cannot_reach(body: Body, target: Body) -> str | None:
    spared = f"{body.name} has already flown past {target.name}." if target.id in body.turn.spared else None
    return on_ceiling(body, target) or spared


def cannot_counter(game: Game, body: Body, target: Body) -> str | None:
    """Stun is left out: whether it matters depends on a secret."""
    apart = f"{target.name} is out of reach." if known_reach(game.state, body, target) is False else None
    return no_attacks(body) or on_ceiling(body, target) or apart


def on_foot(game: Game, body: Body, without: Limb | None = None) -> float:
    """The handspans that the movement table gives its legs, less those that have attacked."""
    busy = body.turn.limbs_used
    legs = sum("leg" in limb.traits and limb.id not in busy and limb is not without for limb in body.form.limbs)
    return game.rules.handspans_for(legs)


def allowance(game: Game, body: Body, powers: list[Power] | None = None) -> float:
    """How far it may walk this turn: by these powers, or else by those that the table knows of."""
    return on_foot(game, body) * _pace(game, body, powers)


def _pace(game: Game, body: Body, powers: list[Power] | None) -> int:
    return max((power.pace for power in powers or game.known_powers(body)), default=1)


def flight_left(game: Game, body: Body, powers: list[Power] | None = None) -> float:
    """By these powers, or else by those that the table knows of. A turn's movement is walked or flown, never both."""
    turn = body.turn
    most = max((power.flight(body.form) for power in powers or game.known_powers(body)), default=0)
    return 0 if turn.halted or turn.walked else max(round(most - turn.flown, 2), 0)


def flies(game: Game, body: Body) -> bool:
    """Whether its ordinary move is a flight."""
    return body.turn.flown > 0 or 0 < flight_left(game, body) >= allowance(game, body)


def handspans_left(game: Game, body: Body) -> float:
    if flies(game, body):
        return flight_left(game, body)
    return 0 if body.turn.halted else max(round(allowance(game, body) - body.turn.walked, 2), 0)


def cannot_use(game: Game, body: Body, limb: Limb, powers: list[Power] | None = None) -> str | None:
    """A limb strikes once a turn, and a leg only if the other legs could have done the walking."""
    if limb.id in body.turn.limbs_used and not game.rules.reuse_limbs:
        return "That limb has already struck this turn."
    walked = body.turn.walked
    if "leg" not in limb.traits or not walked:
        return None
    pace = _pace(game, body, powers)
    full = game.rules.handspans_for(body.form.count("leg")) * pace
    spare = walked < full and walked <= on_foot(game, body, limb) * pace
    return None if spare else f"{body.name} needed that leg for walking."


def needs_secret(game: Game, body: Body, limb: Limb, power: Power) -> bool:
    """Whether only a power that is still secret lets this limb strike."""
    return cannot_use(game, body, limb) is not None and cannot_use(game, body, limb, [power]) is None


def cannot_move(game: Game, body: Body, powers: list[Power] | None = None) -> str | None:
    nimble = not body.turn.confused and any(power.moves_stunned for power in powers or game.known_powers(body))
    return not_its_turn(game, body) or on_ceiling(body) or (None if nimble else dazed(body))
