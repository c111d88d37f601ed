"""Leaving the table, and who has won."""

from rules.claydonia.game import Game
from rules.claydonia.limits import cannot_counter
from rules.claydonia.looks import judge
from rules.claydonia.state import Body, Player
from rules.claydonia.volleys import clear_volleys, move_on, window
from rules.menu import Menu


def _forfeiting(game: Game) -> list[Body]:
    """A creature on the ceiling forfeits once a single opposing player is left, or nobody is on the table."""
    standing = game.state.standing()
    stuck = [body for body in standing if body.stuck]
    return stuck if stuck and (len(stuck) == len(standing) or len(game.state.players_left()) == 2) else []


def is_decided(game: Game) -> bool:
    return len(game.state.players_left()) <= 1 or bool(_forfeiting(game))


def decide(game: Game) -> None:
    for body in _forfeiting(game):
        body.fate = "forfeited"
        game.announce("forfeit", f"{body.name} is still on the ceiling, and forfeits.", body=body.id)
    left = game.state.players_left()
    if len(left) <= 1:
        finish(game, _most_kills(game) if game.rules.escape_variant else left)


def _most_kills(game: Game) -> list[Player]:
    """House default: a tie goes to the living, then to more hit points, and is otherwise shared."""
    scores = {}
    for player in game.state.players.values():
        bodies = [body for body in game.state.bodies.values() if body.owner == player.id and body.fate != "retired"]
        if bodies:
            scores[player.id] = (player.kills, sum(b.hit_points for b in bodies if b.fate in ("alive", "escaped")))
    return [game.state.players[player] for player, score in scores.items() if score == max(scores.values())]


def finish(game: Game, winners: list[Player]) -> None:
    state = game.state
    state.phase, state.winners = "over", [player.id for player in winners]
    state.active = None
    clear_volleys(state)
    game.announce("victory" if winners else "draw", verdict(game), winners=list(state.winners))


def verdict(game: Game) -> str:
    names = [game.state.players[winner].label for winner in game.state.winners]
    if not names:
        return "The match is a draw."
    return f"{names[0]} wins!" if len(names) == 1 else f"{' and '.join(names)} share the win!"


async def call_draw(game: Game) -> None:
    finish(game, [])


async def escape(game: Game, body: Body) -> None:
    """Leaving would take a counterattack away for good, so whoever could make one is asked first."""
    for defender in game.opponents(body):
        may_counter = window(game.state, defender, body) is not None and not cannot_counter(game, defender, body)
        if may_counter and not await _lets_go(game, defender, body):
            return
    body.fate = "escaped"
    move_on(game.state, body)
    game.announce("escape", f"{body.name} escapes over the edge.", body=body.id)


async def _lets_go(game: Game, defender: Body, body: Body) -> bool:
    menu: Menu[bool] = Menu()
    menu.add("let_go", f"{defender.name} lets {body.name} go", True)
    menu.add("back", f"{defender.name} will counterattack first", False)
    text = f"{body.name} is escaping. Does {defender.name} want to counterattack first?"
    return await menu.pick(game.table, f"let_go/{defender.id}/{body.id}", text, actor=defender.owner)


async def fall(game: Game, body: Body) -> None:
    """House default: the fall from the ceiling is judged by itself, and credited to whoever put the creature there."""
    looks = await judge(game, body, None, f"{body.name} has fallen.", {"off": "It missed the table"})
    credit, body.form.stuck_by = body.form.stuck_by, None
    if isinstance(looks, int):
        game.displace(body, "note", f"{body.name} falls from the ceiling.")
        game.hurt(body, looks, credit=credit)
    else:
        game.displace(body, "off_table", f"{body.name} falls past the table, unhurt. Put it back at the edge.")
