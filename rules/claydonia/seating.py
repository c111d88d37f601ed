"""Who a seat belongs to, its colour, and its place round the table."""

from functools import partial

from rules.claydonia.game import Game
from rules.claydonia.names import offer_name, relabel
from rules.claydonia.state import Body, Match, Player
from rules.menu import Action, Menu, at_once
from rules.prompts import Text
from rules.views import COLOURS


def colour_of(player: Player) -> str:
    """A match from before colours could be picked goes by seat number."""
    return player.colour or COLOURS[(player.number - 1) % len(COLOURS)]


def free_colour(state: Match, number: int) -> str:
    taken = [colour_of(player) for player in state.players.values()]
    return next(colour for colour in (COLOURS[number - 1], *COLOURS) if colour not in taken)


def give_colour(state: Match, player: Player, colour: str) -> None:
    """Whoever had that colour gets this player's old one."""
    for other in state.players.values():
        if other is not player and colour_of(other) == colour:
            other.colour, other.picked_colour = colour_of(player), False
    player.colour, player.picked_colour = colour, True


def add_naming_options(game: Game, player: Player, draft: Body, menu: Menu[Action]) -> None:
    """A champion keeps its own name."""
    if not player.wins:
        menu.add("name", "Type a name", partial(_name_creature, game, draft))
        menu.add("next_name", "Offer another name", at_once(_next_name, game, draft))
    menu.add("player_name", "Type the player's name", partial(_name_player, game, player, draft))
    menu.add("colour", "Change the colour", partial(_pick_colour, game, player), colour=colour_of(player))


async def _name_creature(game: Game, draft: Body) -> None:
    prompt = Text(f"name/{draft.id}", "What is it called?", suggested=draft.name, actor=draft.owner, label="the name")
    draft.name = await game.ask(prompt)


def _next_name(game: Game, draft: Body) -> None:
    draft.name = offer_name(game.state, after=draft.name)


async def _name_player(game: Game, player: Player, draft: Body) -> None:
    text, label = f"Who made {draft.name}?", "the player's name"
    player.person = await game.ask(
        Text(f"player_name/{player.id}", text, suggested=player.person, actor=player.id, label=label)
    )


async def _pick_colour(game: Game, player: Player) -> None:
    menu: Menu[str | None] = Menu()
    menu.add("back", f"Stay {colour_of(player)}", None, short="Back")
    picked = {each.colour: each for each in game.state.players.values() if each.picked_colour and each is not player}
    for colour in COLOURS:
        barred = f"{picked[colour].label} has picked {colour}." if colour in picked else None
        on = colour == colour_of(player)
        menu.add(f"colour/{colour}", colour.capitalize(), colour, barred=barred, colour=colour, on=on)
    chosen = await menu.pick(game.table, f"colour/{player.id}", "Pick a colour.", actor=player.id)
    if chosen is not None:
        give_colour(game.state, player, chosen)


async def reseat(game: Game) -> None:
    """Players are named in their new order, clockwise. Those not named follow in the order that they had."""
    state = game.state
    order: list[Player] = []
    while len(rest := [player for player in state.players.values() if player not in order]) > 1:
        menu: Menu[Player | None] = Menu()
        menu.add("done", f"Keep the order of {', '.join(player.label for player in rest)}", None, short="Done")
        for player in rest:
            label = f"{player.label} takes seat {len(order) + 1}"
            menu.add(f"seat/{player.id}", label, player, player=player.id, short=player.label)
        text = f"Who sits on {order[-1].label}'s left?" if order else "Who takes seat 1?"
        if (chosen := await menu.pick(game.table, f"reseat/{len(order) + 1}", text)) is None:
            break
        order.append(chosen)
    for number, player in enumerate(order + rest, 1):
        player.colour, player.number = colour_of(player), number
    state.players = {player.id: player for player in order + rest}
    relabel(state)
    game.announce("note", f"Round the table: {', '.join(player.label for player in state.players.values())}.")
