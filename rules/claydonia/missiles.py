"""Throwing a missile. It is really thrown, so there is no roll to hit."""

from collections.abc import Iterable

from rules.claydonia.attacks import conclude, declare, spend
from rules.claydonia.claims import add_power_options
from rules.claydonia.damage import assess, land
from rules.claydonia.game import Game, dice_phrase
from rules.claydonia.looks import off_table
from rules.claydonia.power import Power, Shot, Strike, Use
from rules.claydonia.state import Body, Scrap
from rules.claydonia.volleys import move_on
from rules.menu import Action, Menu
from rules.prompts import JustRoll


async def first_struck(game: Game, thrower: Body, flying: Body, deed: str) -> tuple[Body | None, bool]:
    """Who was struck first, if anybody, and whether that knocked them off the table."""
    others = [other for other in game.state.standing() if other is not flying and other is not thrower]
    others.sort(key=lambda other: other.owner == thrower.owner)
    menu: Menu[tuple[Body | None, bool]] = Menu()
    for other in others:
        menu.add(f"struck/{other.id}", f"It struck {other.name}", (other, False), target=other.id, short=other.name)
    menu.add("missed", "It missed", (None, False), short="Missed")
    for other in others:
        menu.add(f"off/{other.id}", f"It knocked {other.name} off the table", (other, True), off=other.id)
    text = f"{deed} Who was struck first?"
    return await menu.pick(game.table, f"struck/{thrower.id}", text, actor=thrower.owner, facts={"body": thrower.id})


def miss(game: Game, body: Body) -> None:
    """A throw that struck nobody was aimed at nobody we know of, so it opens no window."""
    body.turn.armed = []
    game.announce("miss", f"{body.name} misses.", body=body.id)


def discard(game: Game, size: str) -> None:
    row = game.rules.missiles[size]
    game.state.scraps.append(Scrap(f"a spent {row.name.lower()}", row.dice, missile=size))


async def let_fly(game: Game, body: Body, size: str) -> tuple[Body | None, bool]:
    """Throw a missile, and return who it struck and whether they left the table."""
    name = game.rules.missiles[size].name.lower()
    struck = await first_struck(game, body, body, f"{body.name}: throw the {name}, elbow behind your creature.")
    if size in body.form.missiles:
        body.form.missiles.remove(size)
    game.announce("throw", f"{body.name} throws its {name}.", body=body.id, size=size)
    return struck


async def launch(game: Game, body: Body, size: str) -> Strike | None:
    """A throw as an attack, as far as its damage. None if it struck nobody."""
    victim, off = await let_fly(game, body, size)
    spend(body)
    if victim is None:
        move_on(game.state, body)
        miss(game, body)
        discard(game, size)
        return None
    strike = declare(game, body, victim)
    strike.attack.hit = await impact(game, strike, size, off)
    return strike


async def throw_missile(game: Game, body: Body, size: str) -> None:
    if (strike := await launch(game, body, size)) is not None:
        await conclude(game, strike.attack)


async def impact(game: Game, strike: Strike, size: str, off: bool) -> bool:
    """Settle a missile that struck, and return whether it did its damage.

    Every victim gets the same moment to use a power, so that the moment tells nothing. Just rolling passes it up.
    """
    victim, dice, shot = strike.target, game.rules.missiles[size].dice, Shot(strike, size)
    if off:
        off_table(game, victim)
        discard(game, size)
        return False
    settled = False

    async def roll() -> None:
        nonlocal settled
        settled = True

    def reactions(game: Game, power: Power, body: Body) -> Iterable[Use]:
        return power.reactions(game, shot) if body is victim else ()

    while not (settled or shot.tried):
        menu: Menu[Action] = Menu()
        menu.add("roll", f"Roll the damage on {victim.name}", roll, actor=strike.user.owner)
        add_power_options(game, menu, game.owner(victim), reactions)
        text = f"{strike.user.name}: roll {dice_phrase(dice)} for damage on {victim.name}"
        details = {"actor": strike.user.owner, "facts": {"body": strike.user.id, "target": victim.id}}
        just_roll = JustRoll("roll", dice, asks=True)
        await (await menu.pick(game.table, f"impact/{victim.id}", text, on_throw=just_roll, **details))()
    if not shot.stopped:
        packet = await assess(game, strike, victim, dice)
        discard(game, size)
        await land(game, strike, packet, feeds=False)
    return not shot.stopped
