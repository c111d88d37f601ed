"""Making a creature and seating it."""

from copy import deepcopy
from dataclasses import replace
from functools import partial

from rules.claydonia.game import Game
from rules.claydonia.mutation import mutate, mutate_again
from rules.claydonia.names import offer_name, relabel
from rules.claydonia.sculpting import Sculptor, describe, standard_form
from rules.claydonia.seating import add_naming_options, free_colour
from rules.claydonia.state import Body, Match, Player
from rules.claydonia.tables import MOST_PLAYERS
from rules.claydonia.turns import refresh
from rules.menu import Action, Menu, at_once
from rules.prompts import Number


def add_seat(state: Match, name: str, number: int | None = None) -> Player:
    taken = [player.number for player in state.players.values()]
    number = number or next(free for free in range(1, MOST_PLAYERS + 1) if free not in taken)
    player = Player(state.new_id("p"), number, name, colour=free_colour(state, number))
    seated = sorted([*state.players.values(), player], key=lambda other: other.number)
    state.players = {other.id: other for other in seated}
    relabel(state)
    return player


def remove_seat(state: Match, player: Player) -> None:
    del state.players[player.id]
    state.bodies = {body.id: body for body in state.bodies.values() if body.owner != player.id}
    relabel(state)


async def add_player(game: Game) -> None:
    await create(game, add_seat(game.state, offer_name(game.state)))


async def create(game: Game, player: Player) -> None:
    """Build in public, then mutate in private. A champion keeps the body it won in."""
    state = game.state
    body = Body(state.new_id("b"), player.id, player.sketch or standard_form(state), player.name)
    if not player.wins:
        naming = partial(add_naming_options, game, player, body)
        await Sculptor(game, body, game.rules.starting_hit_points - 1, more=naming).sculpt()
        player.name = body.name
        relabel(state)
    if game.rules.hand_per_player and player.finger_mm is None:
        await _register_hand(game, player)
    await mutate(game, player, body.form)
    _make_whole(game, player, body)
    _seat(game, player, body)


async def change(game: Game, player: Player) -> None:
    """Reopen a finished creature before play. A new shape goes through the private steps again, whatever its power."""
    (body,) = game.state.standing(player.id)
    draft, wants_power = replace(body, form=deepcopy(body.form), name=player.name), False

    def change_power() -> None:
        nonlocal wants_power
        wants_power = True
        sculptor.finish()

    def more(menu: Menu[Action]) -> None:
        add_naming_options(game, player, draft, menu)
        if not player.wins:
            menu.add("power", f"{draft.name} is ready, but wants another power", at_once(change_power))

    sculptor = Sculptor(game, draft, game.rules.starting_hit_points - 1, more=more, fixed=bool(player.wins))
    await sculptor.sculpt()
    reshaped, body.form, player.name = draft.form != body.form, draft.form, draft.name
    relabel(game.state)
    if reshaped or wants_power:
        await mutate_again(game, player, body.form)
        _make_whole(game, player, body)
        refresh(game, body)
        game.reveal_if_open(player)
    if reshaped:
        game.announce("note", f"{body.name} now has {describe(game, body.form)}.", body=body.id)


def _make_whole(game: Game, player: Player, body: Body) -> None:
    for form in (body.form, player.spare):
        if form is not None:
            form.max_hit_points = game.starting_hit_points(player, form)
    body.hit_points = body.form.max_hit_points


async def _register_hand(game: Game, player: Player) -> None:
    async def width(part: str, least: int, most: int, usual: int) -> int:
        text = f"How many millimetres wide is the {part} of {player.label}'s player?"
        return await game.ask(Number(f"{part}/{player.id}", text, least, most, suggested=usual, actor=player.id))

    player.handspan_mm = await width("handspan", 80, 350, 200)
    player.finger_mm = await width("finger", 5, 40, 20)


def _seat(game: Game, player: Player, body: Body) -> None:
    state = game.state
    state.bodies[body.id] = body
    player.ready, player.sketch = True, None
    refresh(game, body)
    relabel(state)
    if state.phase == "play":
        state.order.append(player.id)
    text = f"{body.name} joins: {describe(game, body.form)}."
    if player.wins:
        seen = ", ".join(game.powers[power].name for power in player.revealed) or "no power"
        text += f" It is a champion, and has shown {seen}."
    game.announce("joined", text, body=body.id, player=player.id)
    game.reveal_if_open(player)
