"""The Clay Master's rulings. Hit points are fixed by an amount, never to a total, which would tell a secret."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial

from rules.claydonia.anatomy import attacks_per_turn
from rules.claydonia.creation import remove_seat
from rules.claydonia.damage import corpse
from rules.claydonia.ending import finish
from rules.claydonia.game import Game
from rules.claydonia.sculpting import Sculptor, describe
from rules.claydonia.state import Body, Player
from rules.claydonia.tables import MOST_PLAYERS
from rules.prompts import Refused
from rules.ruleset import Fix

# A ruling takes its number, if it has one, and returns whether the action under way must be abandoned.
Ruling = Callable[[int], bool]


def rulings(game: Game) -> dict[Fix, Ruling]:
    state = game.state
    if state.phase != "play":
        return {}
    offered: dict[Fix, Ruling] = {}
    for body in state.bodies.values():
        offered |= _for_body(game, body)
    for player in state.players_left():
        if player.id != state.active:
            offered[Fix(f"next/{player.id}", f"{player.label} plays next", player.id)] = partial(_next, game, player)
            label = f"It is {player.label}'s turn now"
            offered[Fix(f"now/{player.id}", label, player.id)] = partial(_errand, game, f"turn/{player.id}", True)
        offered[Fix(f"retire/{player.id}", f"Retire {player.label}", player.id)] = partial(_retire, game, player)
    offered[Fix("reverse", "Reverse the order of play")] = partial(_reverse, game)
    if len(state.players) + state.errands.count("add") < MOST_PLAYERS:
        offered[Fix("add_player", "Add a player")] = partial(_errand, game, "add", False)
    offered[Fix("cancel", "Cancel the action under way")] = lambda _: True
    offered[Fix("draw", "End the match as a draw")] = partial(_draw, game)
    return offered


def _for_body(game: Game, body: Body) -> dict[Fix, Ruling]:
    seat, name = body.owner, body.name
    offered: dict[Fix, Ruling] = {}
    if body.fate in ("alive", "dead"):
        label = f"Give {name} hit points" if body.fate == "alive" else f"Revive {name} with some hit points"
        offered[Fix(f"heal/{body.id}", label, seat, "number")] = partial(_heal, game, body)
    if body.standing:
        stun = f"End {name}'s stun" if body.turn.stunned else f"Stun {name}"
        offered |= {
            Fix(f"hurt/{body.id}", f"Take hit points from {name}", seat, "number"): partial(_hurt, game, body),
            Fix(f"stun/{body.id}", stun, seat): partial(_stun, body),
            Fix(f"limbs/{body.id}", f"Change {name}'s limbs", seat): partial(_errand, game, f"limbs/{body.id}", False),
            Fix(f"attack_back/{body.id}", f"Give {name} an attack back", seat): partial(_attack_back, game, body),
        }
    return offered


def rule(game: Game, fix: Fix, amount: int) -> bool:
    """Make a ruling. An abandoned action keeps what it has already cost and done."""
    if fix.takes == "number" and amount == 0:
        raise Refused("Give a number of hit points above 0.")
    game.announce("fix", f"The Clay Master rules: {fix.label}.", player=fix.seat)
    abandon = rulings(game)[fix](amount)
    if abandon:
        game.state.attack = game.state.draft = None
        for player in [player for player in game.state.players.values() if not player.ready]:
            remove_seat(game.state, player)
    return abandon


def _interrupts(game: Game, bodies: list[Body]) -> bool:
    """Only an attack between two other creatures can go on without these."""
    attack = game.state.attack
    return attack is None or attack.over or any(body.id in (attack.attacker, attack.target) for body in bodies)


def _hurt(game: Game, body: Body, amount: int) -> bool:
    game.hurt(body, amount)
    return not body.standing and _interrupts(game, [body])


def _heal(game: Game, body: Body, amount: int) -> bool:
    if body.fate == "dead":
        body.fate = "alive"
        if body.hurt_by is not None:
            game.state.players[body.hurt_by].kills -= 1
        if corpse(body) in game.state.scraps:
            game.state.scraps.remove(corpse(body))
    if body.hit_points > 0:
        game.heal(body, amount)
    else:
        # Told as the amount given: the amount gained would be its secret maximum.
        body.hit_points, body.former_dents = min(amount, body.form.max_hit_points), 0
        game.announce("heal", f"{body.name} heals {amount}.", body=body.id, amount=amount)
    return False


def _stun(body: Body, _: int) -> bool:
    body.turn.stunned = not body.turn.stunned
    body.turn.confused = False
    return False


def _attack_back(game: Game, body: Body, _: int) -> bool:
    turn = body.turn
    turn.attacks_left += 1
    turn.attacks_spent = max(turn.attacks_spent - 1, 0)
    turn.limbs_used = turn.limbs_used[:-1]
    return False


def _next(game: Game, player: Player, _: int) -> bool:
    order = game.state.order
    order.remove(player.id)
    order.insert(order.index(game.state.active or order[-1]) + 1, player.id)
    return False


def _reverse(game: Game, _: int) -> bool:
    game.state.order[1:] = game.state.order[:0:-1]
    return False


def _retire(game: Game, player: Player, _: int) -> bool:
    bodies = game.state.standing(player.id)
    for body in bodies:
        body.fate = "retired"
    return _interrupts(game, bodies) or len(game.state.players_left()) < 2


def _draw(game: Game, _: int) -> bool:
    finish(game, [])
    return True


def _errand(game: Game, errand: str, urgent: bool, _: int) -> bool:
    """A ruling that needs questions of its own waits for the next menu, unless it is `urgent`."""
    game.state.errands.append(errand)
    return urgent


async def change_limbs(game: Game, body: Body) -> None:
    """Missiles changed here leave hit points as they are."""
    draft = replace(body, form=deepcopy(body.form))
    await Sculptor(game, draft, None).sculpt()
    gained = attacks_per_turn(game.rules, draft.form) - attacks_per_turn(game.rules, body.form)
    body.form = draft.form
    body.turn.attacks_left = max(body.turn.attacks_left + gained, 0)
    game.announce("fix", f"{body.name} now has {describe(game, body.form)}.", player=body.owner)
