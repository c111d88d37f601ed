"""Whose turn it is."""

from rules.claydonia.anatomy import attacks_per_turn
from rules.claydonia.game import Game
from rules.claydonia.state import Body, Player, Turn
from rules.claydonia.volleys import clear_volleys


def refresh(game: Game, body: Body) -> None:
    body.turn = Turn(attacks_left=attacks_per_turn(game.rules, body.form))


def next_player(game: Game) -> Player:
    state = game.state
    place = state.order.index(state.active) + 1 if state.active in state.order else 0
    return next(state.players[player] for player in state.order[place:] + state.order[:place] if state.standing(player))


async def end_turn(game: Game) -> None:
    state, player = game.state, next_player(game)
    if state.active is None or state.order.index(player.id) <= state.order.index(state.active):
        state.round += 1
        walls = game.rules.escape_variant and state.round == game.rules.escape_round + 1
        game.announce("round", f"Round {state.round}.{' The walls drop!' if walls else ''}", round=state.round)
    await open_turn(game, player)


async def open_turn(game: Game, player: Player) -> None:
    """Stun and locks end, attacks and movement refresh, and then powers have their say."""
    state = game.state
    state.active, state.reach = player.id, {}
    clear_volleys(state)
    player.turns += 1
    player.holder = None
    for body in state.standing(player.id):
        refresh(game, body)
    game.announce("turn", f"{player.label}'s turn.", player=player.id)
    for body in state.standing(player.id):
        for power in game.powers_of(body):
            await power.open_turn(game, body)
