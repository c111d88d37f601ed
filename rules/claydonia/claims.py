"""How powers reach a menu: one private panel that looks alike for everybody, and a button for each one revealed."""

from collections.abc import Callable, Iterable
from functools import partial

from rules.claydonia.game import Game
from rules.claydonia.power import Power, Strike, Use
from rules.claydonia.state import Body, Player
from rules.claydonia.volleys import claimable_hits
from rules.menu import Action, Menu, nothing

Offers = Callable[[Game, Power, Body], Iterable[Use]]


def last_hit(game: Game, body: Body) -> Strike | None:
    """The last hit that `body` made, while powers may still be claimed on it."""
    attack = next((attack for attack in claimable_hits(game.state) if attack.attacker == body.id), None)
    return None if attack is None else Strike(attack, body, game.state.bodies[attack.target])


def after_hit(game: Game, power: Power, body: Body) -> Iterable[Use]:
    hit = last_hit(game, body)
    return () if hit is None or power.id in hit.attack.claimed else power.claims(game, hit)


def between_attacks(game: Game, power: Power, body: Body) -> Iterable[Use]:
    return (*after_hit(game, power, body), *power.uses(game, body))


def add_power_options(game: Game, menu: Menu[Action], player: Player, offers: Offers) -> None:
    for body in game.state.standing(player.id) if player.revealed else ():
        _add_uses(game, menu, body, [power for power in game.known_powers(body) if not power.discreet], offers)
    panel = partial(_panel, game, player, offers)
    label = f"{player.label}: power (private)"
    menu.add(f"power/{player.id}", label, panel, actor=player.id, kind="power", player=player.id)


def _add_uses(
    game: Game, menu: Menu[Action], body: Body, powers: list[Power], offers: Offers, *, private: bool = False
) -> None:
    for power in powers:
        for use in offers(game, power, body):
            menu.add(
                f"use/{body.id}/{power.id}/{use.how}",
                f"{body.name}: {use.label}",
                use.run,
                actor=body.owner,
                barred=None if private and use.secretly_allowed else use.barred,
                kind="use",
                body=body.id,
                power=power.id,
                short=use.label,
                help=game.help(power),
            )


def secrets_of(game: Game, player: Player) -> list[str]:
    """What only this player may read."""
    health = [
        f"{body.name} has {body.hit_points} of {body.form.max_hit_points} hit points."
        for body in game.state.standing(player.id)
    ]
    return health + power_lines(game, player)


def power_lines(game: Game, player: Player) -> list[str]:
    lines = []
    for power in (game.powers[held] for held in player.powers):
        left = game.uses_left(player, power)
        notes = [] if power.id in player.revealed else ["secret"]
        notes += [] if left is None else [f"{left} left"]
        notes += ["banned in this match"] if power.id in game.rules.banned_powers else []
        aside = f" ({', '.join(notes)})" if notes else ""
        lines.append(f"{power.name}{aside}: {game.summary(power)}")
    return lines


async def _panel(game: Game, player: Player, offers: Offers) -> None:
    menu: Menu[Action] = Menu()
    for body in game.state.standing(player.id):
        _add_uses(game, menu, body, game.powers_of(body), offers, private=True)
    menu.add("back", "Close", nothing)
    text = " ".join(secrets_of(game, player))
    action = await menu.pick(game.table, f"power/{player.id}", text, actor=player.id, private_to=player.id)
    await action()
