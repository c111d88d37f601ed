"""A new creature's two private steps, the same whatever its power: pick one, and then see what came of it."""

from copy import deepcopy
from typing import Literal, TypeVar

from rules.claydonia.anatomy import limb_labels
from rules.claydonia.claims import power_lines
from rules.claydonia.game import Game
from rules.claydonia.power import Power
from rules.claydonia.random_powers import cannot_have, draw_power
from rules.claydonia.state import Form, Limb, Player
from rules.dice import Dice
from rules.menu import Menu
from rules.prompts import Roll

T = TypeVar("T")


async def mutate(game: Game, player: Player, form: Form) -> None:
    """A champion does not pick: it adds a random power to those it has."""
    menu: Menu[Power | None] = Menu()
    await _gain(game, player, form, None if player.wins else await _pick(game, player, form, menu))


async def mutate_again(game: Game, player: Player, form: Form) -> None:
    """The powers that a changed creature had may be kept if they still fit. Secret dice fall as they did before."""
    held, had = game.powers_held(player), deepcopy(player)
    player.powers, player.revealed, player.twisted, player.effects = [], [], [], {}
    player.extra_hit_points, player.secret_rolls, player.chosen_limb = 0, 0, None
    misfit = next(filter(None, (cannot_have(game, player, form, power) for power in held)), None)
    menu: Menu[Power | Literal["keep"] | None] = Menu()
    menu.add("keep", "Keep my power", "keep", barred=misfit)
    picked = await _pick(game, player, form, menu)
    if isinstance(picked, str):
        vars(player).update(vars(had))
        await _review(game, player, form, player.powers)
    else:
        await _gain(game, player, form, picked)


async def _gain(game: Game, player: Player, form: Form, picked: Power | None) -> None:
    """With none picked, one is drawn."""
    if picked is not None:
        player.powers.append(picked.id)
    settled = list(player.powers)
    if picked is None:
        await draw_power(game, player, form)
    prepared: list[str] = []
    declined: list[str] = []
    while True:
        while waiting := [power for power in game.powers_held(player) if power.id not in prepared]:
            prepared.append(waiting[0].id)
            await waiting[0].prepare(game, player, form)
        unwanted = await _review(game, player, form, settled)
        if unwanted is None:
            return
        declined.append(unwanted.id)
        player.powers.remove(unwanted.id)
        drawn = await draw_power(game, player, form, declined=declined)
        if unwanted.id in player.twisted:
            player.twisted.remove(unwanted.id)
            player.twisted += [] if drawn is None else [drawn.id]


async def _pick(game: Game, player: Player, form: Form, menu: Menu[Power | T | None]) -> Power | T | None:
    """The tiles are shuffled for each player, so that where a finger lands tells nothing."""
    powers = [power for power in game.powers.values() if power.id not in game.rules.unlisted_powers]
    places = await game.ask(Roll(f"tiles/{player.id}", "", Dice(len(powers), 1000), sealed=True))
    menu.add("surprise", "Surprise me", None)
    for _, power in sorted(zip(places.faces, powers, strict=True), key=lambda tile: tile[0]):
        menu.add(
            power.id,
            f"{power.name}: {game.summary(power)}",
            power,
            barred=cannot_have(game, player, form, power),
            power=power.id,
            short=power.name,
            summary=game.summary(power),
            help=game.help(power),
        )
    text = f"Pick {player.label}'s power."
    return await menu.pick(game.table, f"pick_power/{player.id}", text, actor=player.id, private_to=player.id)


async def _review(game: Game, player: Player, form: Form, settled: list[str]) -> Power | None:
    """Returns a random power that the player says does not fit the body."""
    powers = game.powers_held(player)
    menu: Menu[Power | Limb | None] = Menu()
    bound = next((power for power in powers if power.needs_limb), None)
    if bound is None or not form.weapons:
        menu.add("keep", "Got it", None)
    else:
        for limb, label in zip(form.weapons, limb_labels(game.rules.attacks, form.weapons).values(), strict=True):
            words = f"{bound.name} goes to the {label}"
            menu.add(f"keep/{limb.id}", words, limb, limb=limb.id, shape=limb.shape, short=label)
    for power in powers:
        if power.judged and power.id not in settled:
            menu.add(f"reroll/{power.id}", f"{power.name} doesn't fit my body: roll again", power, power=power.id)
    points = f"{player.label} starts with {game.starting_hit_points(player, form)} hit points."
    text = " ".join([points, *power_lines(game, player)])
    answer = await menu.pick(game.table, f"keep_power/{player.id}", text, actor=player.id, private_to=player.id)
    if isinstance(answer, Limb):
        player.chosen_limb = answer.id
        return None
    return answer
