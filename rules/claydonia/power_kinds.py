"""What several powers have in common: riding on a hit, or taking the place of attacks."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from rules.claydonia import limits
from rules.claydonia.attacks import (
    begin_counter,
    check,
    conclude,
    declare,
    limb_attack,
    play_claims,
    roll_to_hit,
    spend,
)
from rules.claydonia.claims import add_power_options, after_hit
from rules.claydonia.damage import assess, feed, land, riders
from rules.claydonia.game import Game
from rules.claydonia.movement import confirm_reach
from rules.claydonia.odds import add_limb_options, again
from rules.claydonia.power import Packet, Power, Strike, Use
from rules.claydonia.state import Attack, Body, CarriedPower, Limb
from rules.claydonia.tables import STANDARD_TARGET
from rules.claydonia.volleys import return_to_hit
from rules.menu import Action, Menu, at_once

T = TypeVar("T")


async def ask_owner(game: Game, body: Body, power: Power, menu: Menu[T | None], purpose: str, text: str) -> T | None:
    """A question about a power's use, which is private for as long as the power is. None backs out."""
    menu.add("back", "Never mind", None)
    private_to = body.owner if power.id in game.owner(body).powers and not game.knows(body, power) else None
    return await menu.pick(game.table, f"{purpose}/{body.id}", text, actor=body.owner, private_to=private_to)


async def pick_target(
    game: Game, body: Body, power: Power, barred: Callable[[Body], str | None], besides: Body | None = None
) -> Body | None:
    """An immune creature is offered like any other."""
    opponents = [other for other in game.opponents(body) if other is not besides]
    if len(opponents) == 1 and barred(opponents[0]) is None:
        return opponents[0]
    menu: Menu[Body | None] = Menu()
    for other in opponents:
        label = f"{power.name}: {other.name}"
        menu.add(f"target/{other.id}", label, other, barred=barred(other), target=other.id, short=other.name)
    return await ask_owner(game, body, power, menu, "target", f"{body.name}: {power.name} on whom?")


def announce_try(game: Game, body: Body, power: Power, target: Body | None = None) -> None:
    """Tell the table that a power is being tried, by name only if they know of it."""
    game.hold(body, power)
    known = game.knows(body, power)
    text = f"{body.name} tries {power.name if known else 'something'}{'' if target is None else f' on {target.name}'}."
    facts = {"power": power.id if known else None, "target": None if target is None else target.id}
    game.announce("tried", text, body=body.id, **facts)


def announce_aloud(game: Game, body: Body, power: Power, target: Body | None = None) -> None:
    """For a power that the rules want declared before the dice."""
    game.reveal(game.owner(body), power)
    announce_try(game, body, power, target)


def claim(game: Game, attack: Attack, claimant: Power, carried: CarriedPower) -> None:
    return_to_hit(game.state, attack)
    attack.claimed.append(claimant.id)
    attack.extras.append(carried)


async def attack_in_a_run(game: Game, body: Body, target: Body, power: Power, text: str, stop: str) -> Attack | None:
    """The next limb attack of a run that a power has bound to one target, or None if the run ends here."""
    chosen: list[Limb | None] = []
    while not chosen:
        able = body.standing and body.owner == game.state.active and not (limits.dazed(body) or limits.no_attacks(body))
        if not able or not target.standing or target.stuck:
            return None
        menu: Menu[Action] = Menu()
        add_limb_options(game, menu, "attack", body, [(target, None)], lambda limb, _: at_once(chosen.append, limb))
        menu.add("stop", stop, at_once(chosen.append, None), actor=body.owner, kind="decline", short=stop)
        add_power_options(game, menu, game.owner(body), after_hit)
        key = f"turn/{body.owner}/{power.id}"
        details = {"actor": body.owner, "on_throw": again(game, menu), "facts": {"bound": True}}
        await (await menu.pick(game.table, key, text, **details))()
        await play_claims(game)
    return None if chosen[0] is None else await limb_attack(game, body, chosen[0], target)


class Rider(Power):
    """Changes a hit's own damage, unasked. Gained after the dice were rolled, it catches up with them."""

    rides = critical = borrowable = counters = True
    aimed = False

    def works_on(self, game: Game, strike: Strike, victim: Body) -> bool:
        """Against a creature known to be immune it fails in silence, since nobody chose to give it away."""
        if strike.origin == "own" and any(power.immune for power in game.known_powers(victim)):
            return False
        if game.blocks(victim, strike):
            return False
        game.took_effect(strike.user, self, strike.origin)
        return True

    async def apply(self, game: Game, strike: Strike) -> None:
        attack = strike.attack
        attack.riders.append(CarriedPower(self.id, strike.origin))
        packet = Packet(strike.target, main=True, sharp=attack.sharp, sixes=attack.sixes)
        if strike.target.standing:
            later = [(power, rider) for power, rider in riders(game, strike) if power.order > self.order]
            for power, rider in [(self, strike), *later]:
                await power.add_to(game, rider, packet)
        if packet.amount:
            await land(game, strike, packet, feeds=bool(attack.faces))
        else:
            feed(game, strike)


class Extra(Power):
    """Is claimed on a hit that suits it, and has an effect of its own, which a borrower may turn on another."""

    critical = borrowable = counters = redirects = True

    async def borrow_for_another(self, game: Game, strike: Strike) -> None:
        body = strike.user
        target = await pick_target(game, body, self, partial(limits.cannot_reach, body), besides=strike.target)
        if target is not None:
            await confirm_reach(game, body, target)
            await self.apply(game, replace(strike, target=target))


class Attacking(Power):
    """Takes the place of one attack, or of `all_attacks`."""

    borrowable = True
    all_attacks: ClassVar[bool] = False

    def unavailable(self, game: Game, body: Body) -> str | None:
        """Why not, apart from its cost."""
        spent = f"{self.name} has no uses left." if game.uses_left(game.owner(body), self) == 0 else None
        return self.unfit(body.form) or spent

    def bars_target(self, body: Body, target: Body) -> str | None:
        """Why not on this target."""
        return limits.cannot_reach(body, target)

    def misfits(self, game: Game, hit: Strike) -> str | None:
        return self.unavailable(game, hit.user)

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        if body.owner == game.state.active:
            cost = limits.cannot_spend_all(game, body) if self.all_attacks else limits.cannot_attack(game, body)
            yield Use(
                "attack", self.name, partial(self.attempt, game, body, None), cost or self.unavailable(game, body)
            )
        elif self.counters:
            targets = limits.counter_targets(game, body)
            for target in targets:
                barred = limits.cannot_counter(game, body, target) or self.unavailable(game, body)
                how = "counter" if target is targets[0] else f"counter/{target.id}"
                label = f"Counter {f'{target.name} ' if len(targets) > 1 else ''}with {self.name}"
                yield Use(
                    how, label, partial(self._counter, game, body, target), barred or self.bars_target(body, target)
                )

    async def _counter(self, game: Game, body: Body, target: Body) -> None:
        if await begin_counter(game, body, target):
            await self.attempt(game, body, target)

    async def aim(self, game: Game, body: Body, target: Body | None = None) -> Body | None:
        """A target within reach."""
        if target is None:
            target = await pick_target(game, body, self, partial(self.bars_target, body))
        if target is not None:
            await confirm_reach(game, body, target)
        return target

    async def attempt(self, game: Game, body: Body, target: Body | None) -> None:
        """Pay for it and try it. Only a counterattack comes with its `target`."""
        raise NotImplementedError


class Assault(Attacking):
    """Takes a standard attack roll against a creature in reach."""

    critical = needs_roll = True
    aloud: ClassVar[bool] = False
    sharp: ClassVar[bool] = False

    def note_try(self, body: Body, target: Body) -> None:
        """Remember a try, whether or not it works."""

    async def attempt(self, game: Game, body: Body, target: Body | None) -> None:
        if (target := await self.aim(game, body, target)) is None:
            return
        spend(body, max(body.turn.attacks_left, 1) if self.all_attacks else 1)
        self.note_try(body, target)
        strike = declare(game, body, target, power=self)
        (announce_aloud if self.aloud else announce_try)(game, body, self, target)
        if await roll_to_hit(game, strike, STANDARD_TARGET):
            await self.succeed(game, strike)
        await conclude(game, strike.attack)

    async def succeed(self, game: Game, strike: Strike) -> None:
        if game.blocks(strike.target, strike):
            await self.riders_alone(game, strike)
        else:
            strike.attack.sharp = self.sharp
            game.took_effect(strike.user, self)
            await self.effect(game, strike)

    async def riders_alone(self, game: Game, strike: Strike) -> None:
        """A critical hit's dice still land when the main effect does no damage."""
        packet = await assess(game, strike, strike.target)
        if packet.amount:
            await land(game, strike, packet)

    async def borrow(self, game: Game, strike: Strike) -> None:
        body = strike.user
        if (target := await self.aim(game, body)) is None:
            return
        spend(body, body.turn.attacks_left if self.all_attacks else 0)
        self.note_try(body, target)
        if await check(game, body):
            await self.apply(game, replace(strike, target=target))
