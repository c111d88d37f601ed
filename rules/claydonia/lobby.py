"""Before play: who is in, and who goes first."""

from functools import partial

from rules.claydonia import champions
from rules.claydonia.attacks import TO_HIT
from rules.claydonia.creation import add_player, change, create, remove_seat
from rules.claydonia.game import Game
from rules.claydonia.seating import reseat
from rules.claydonia.state import Champion, Player, SecretDice
from rules.claydonia.tables import MOST_PLAYERS
from rules.claydonia.turns import end_turn
from rules.menu import Action, Menu
from rules.prompts import Roll

SECRET_DICE: dict[SecretDice, str] = {
    "app": "the app rolls them",
    "d30": "real dice, with a d30",
    "two_d6": "real dice, with two d6 for a d30",
}


async def gather(game: Game) -> None:
    state = game.state
    players = list(state.players.values())
    waiting = [player for player in players if not player.ready]
    returning, notes = champions.on_offer(state, game.table.roster)
    menu: Menu[Action] = Menu()
    if len(players) >= 2 and not waiting:
        menu.add("start", f"Start the match with these {len(players)}", partial(_start, game), short="Start")
    for player in waiting:
        label = f"Bring back the champion {player.label}" if player.wins else f"Create {player.label} anew"
        menu.add(f"build/{player.id}", label, partial(create, game, player), actor=player.id, player=player.id)
    if len(players) < MOST_PLAYERS:
        menu.add("add", "Add a creature", partial(add_player, game))
        _add_champions(game, menu, returning)
    if players:
        menu.add("remove", "Remove a player", partial(_remove, game))
    for player in (player for player in players if player.ready):
        menu.add(f"change/{player.id}", f"Change {player.label}", partial(change, game, player), player=player.id)
    if len(players) > 2:
        menu.add("reseat", "Change who sits where", partial(reseat, game), short="Seats")
    dice = SECRET_DICE[state.secret_dice]
    menu.add("secret_dice", f"Secret dice: {dice}", partial(_choose_dice, game), short="Secret dice")
    names = ", ".join(player.label for player in players) or "nobody yet"
    text = f"Who is playing? It takes 2 to {MOST_PLAYERS}. So far: {names}."
    text = " ".join([text, *notes])
    await (await menu.pick(game.table, "roster", text, facts={"notes": tuple(notes)}))()


def _add_champions(game: Game, menu: Menu[Action], returning: dict[str, Champion]) -> None:
    for entry_id, champion in returning.items():
        blurb = champions.blurb(champion)
        label, action = f"Bring back {champion.name}. {blurb}", partial(_bring_back, game, entry_id, champion)
        menu.add(f"champion/{entry_id}", label, action, name=champion.name, blurb=blurb, short=champion.name)


async def _bring_back(game: Game, entry_id: str, champion: Champion) -> None:
    await create(game, champions.bring_back(game.state, entry_id, champion))


async def _choose_dice(game: Game) -> None:
    menu: Menu[SecretDice] = Menu()
    for way, words in SECRET_DICE.items():
        menu.add(way, words.capitalize(), way, on=way == game.state.secret_dice)
    text = "Who rolls for random powers and Endurance? With real dice, the table can tell who is rolling."
    game.state.secret_dice = await menu.pick(game.table, "secret_dice", text)


async def _remove(game: Game) -> None:
    menu: Menu[Player | None] = Menu()
    menu.add("back", "Keep everybody", None)
    for player in game.state.players.values():
        menu.add(f"remove/{player.id}", f"Remove {player.label}", player, player=player.id, short=player.label)
    leaving = await menu.pick(game.table, "remove", "Who is not playing?")
    if leaving is not None:
        game.announce("note", f"{leaving.label} is not playing.")
        remove_seat(game.state, leaving)


async def _start(game: Game) -> None:
    """A returning champion goes first. Seats are numbered clockwise."""
    state = game.state
    players = list(state.players.values())
    first = await _first(game, [player for player in players if player.wins] or players)
    if len(players) > 2:
        menu: Menu[list[Player]] = Menu()
        for way, circle in (("clockwise", players), ("anticlockwise", players[::-1])):
            second = circle[(circle.index(first) + 1) % len(circle)]
            menu.add(
                way, f"{way.capitalize()}: {second.label} is second", circle, short=way.capitalize(), next=second.id
            )
        players = await menu.pick(game.table, "direction", "Which way does play go round?")
    place = players.index(first)
    state.order = [player.id for player in players[place:] + players[:place]]
    state.phase, state.champions = "play", {}
    await end_turn(game)


async def _first(game: Game, candidates: list[Player]) -> Player:
    if len(candidates) > 1:
        menu: Menu[list[Player]] = Menu()
        for player in candidates:
            menu.add(f"first/{player.id}", f"{player.label} goes first", [player], player=player.id, short=player.label)
        menu.add("roll", "Roll for it: the highest goes first", candidates, short="Roll for it")
        candidates = await menu.pick(game.table, "first", "Who goes first?")
    while len(candidates) > 1:
        totals = []
        for player in candidates:
            text, label = f"{player.label}: roll 2 dice to go first", f"{player.label}'s roll"
            totals.append(
                (await game.ask(Roll(f"order/{player.id}", text, TO_HIT, actor=player.id, label=label))).total
            )
        candidates = [player for player, total in zip(candidates, totals, strict=True) if total == max(totals)]
    return candidates[0]
