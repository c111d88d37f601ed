"""Limb options, each with its exact odds from public facts only."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product

from rules.claydonia.anatomy import limb_labels
from rules.claydonia.attacks import SNAKE_EYES, TO_HIT
from rules.claydonia.game import Game
from rules.claydonia.limits import cannot_use
from rules.claydonia.state import Body, Limb
from rules.claydonia.volleys import known_reach
from rules.dice import Dice
from rules.menu import Action, Menu
from rules.prompts import JustRoll, Option


@cache
def hit_chance(need: int) -> float:
    return sum(a + b >= need and a + b != SNAKE_EYES for a, b in product(range(1, 7), repeat=2)) / 36


@cache
def _mean(dice: str) -> float:
    return Dice.parse(dice).mean


def add_limb_options(
    game: Game,
    menu: Menu[Action],
    kind: str,
    body: Body,
    targets: list[tuple[Body, str | None]],
    action: Callable[[Limb, Body], Action],
) -> None:
    """An option for each limb against each target, which comes with the reason, if any, that it is barred."""
    weapons = body.form.weapons
    labels = limb_labels(game.rules.attacks, weapons)
    boosts = sorted((power for power in game.known_powers(body) if power.rides), key=lambda power: power.order)
    swings = [(limb, game.rules.attacks[limb.size or ""], cannot_use(game, body, limb)) for limb in weapons]
    for target, barred in targets:
        working = [] if boosts and any(power.immune for power in game.known_powers(target)) else boosts
        who = (kind, body.owner, body.id, body.name, target.id, target.name)
        for limb, row, spent in swings:
            mean = _mean(row.damage)
            for power in working:
                mean = power.mean_damage(limb, mean)
            swing = (limb.id, limb.shape, limb.size, labels[limb.id], row.damage, row.target, mean)
            option = _option(*who, *swing, barred or spent, game.dice_words(row.dice) if game.rules.plain_words else "")
            menu.put(option, action(limb, target))


@lru_cache(maxsize=4096)
def _option(
    kind: str,
    actor: str,
    body: str,
    name: str,
    target: str,
    target_name: str,
    limb: str,
    shape: str,
    size: str | None,
    short: str,
    dice: str,
    need: int,
    mean_hit: float,
    barred: str | None,
    plain_dice: str,
) -> Option:
    """Cached, as most of a menu is the same from one action to the next.

    `mean` is the damage of one swing, misses included. Critical hits are left out, since people judge most of them.
    """
    chance = hit_chance(need)
    terms = f"{dice}, {chance:.0%} to hit, mean {chance * mean_hit:.1f}"
    if plain_dice:
        terms = f"{need} or more hits, for {plain_dice}"
    label = f"{name} {kind}s {target_name} with {short} ({terms})"
    facts = {"kind": kind, "body": body, "limb": limb, "target": target, "short": short, "shape": shape, "size": size}
    odds = {"dice": dice, "need": need, "chance": chance, "mean": chance * mean_hit}
    return Option(f"{kind}/{body}/{limb}/{target}", label, actor=actor, barred=barred, facts={**facts, **odds})


def again(game: Game, menu: Menu[Action]) -> JustRoll | None:
    """The last limb attack once more, with a limb of the same size, if no other question would come first."""
    attack = game.state.attack
    if attack is None or attack.limb is None or attack.power is not None:
        return None
    body, target, last = game.state.bodies[attack.attacker], game.state.bodies[attack.target], attack.limb
    steady = not body.turn.stunned or any(power.counters_stunned for power in game.known_powers(body))
    if not steady or not known_reach(game.state, body, target):
        return None
    alike = [limb for limb in body.form.limbs if limb.size == last.size]
    for limb in sorted(alike, key=lambda limb: ("leg" in limb.traits, limb.traits != last.traits)):
        option = menu.options.get(f"{'counter' if attack.counter else 'attack'}/{body.id}/{limb.id}/{target.id}")
        if option is not None and option.barred is None:
            return JustRoll(option.id, TO_HIT)
    return None
