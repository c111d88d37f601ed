"""Powers of throwing, and of being thrown."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import ceil

from rules.claydonia import limits
from rules.claydonia.anatomy import missile_counts
from rules.claydonia.attacks import check, conclude, declare, spend
from rules.claydonia.damage import assess, land
from rules.claydonia.game import Game
from rules.claydonia.looks import MIND_THE_CAMERA, appearance, come_to_rest, landing, off_table
from rules.claydonia.missiles import discard, first_struck, impact, launch, let_fly, miss
from rules.claydonia.movement import confirm_reach, still_in_reach
from rules.claydonia.power import Packet, Power, Shot, Strike, Use
from rules.claydonia.power_kinds import (
    Attacking,
    announce_aloud,
    announce_try,
    ask_owner,
    attack_in_a_run,
    pick_target,
)
from rules.claydonia.state import Attack, Body, CarriedPower, Form, pair
from rules.claydonia.volleys import end_attack, move_on
from rules.dice import Dice
from rules.menu import Menu


async def _pick_size(game: Game, body: Body, power: Power, sizes: Iterable[str], text: str) -> str | None:
    menu: Menu[str | None] = Menu()
    for size in sizes:
        row = game.rules.missiles[size]
        menu.add(
            f"size/{size}",
            f"{row.name} ({game.dice_words(row.dice)})",
            size,
            size=size,
            short=row.name,
            dice=row.damage,
        )
    return await ask_owner(game, body, power, menu, "size", text)


async def _struck_by_a_creature(
    game: Game, strike: Strike, power: Power, victim: Body | None, off: bool, dice: Dice
) -> list[Packet]:
    """Immunity is no help against flying clay."""
    if victim is None:
        return []
    if off:
        off_table(game, victim)
        return []
    return [await assess(game, strike, victim, dice, await appearance(game, victim, power))]


class BlobsOfDeath(Attacking):
    """House default: announcing spends a use, and the two missiles it needs are counted at creation."""

    limit = 2

    def unfit(self, form: Form) -> str | None:
        return None if len(form.bought) >= 2 else "It needs two missiles."

    def unavailable(self, game: Game, body: Body) -> str | None:
        return super().unavailable(game, body) or (None if body.form.missiles else "It has no missile left.")

    async def _call(self, game: Game, body: Body) -> tuple[Body, str] | None:
        target = await pick_target(game, body, self, lambda _: None)
        if target is None:
            return None
        sizes = list(missile_counts(game.rules, body.form) or game.rules.missiles)
        size = sizes[0] if len(sizes) == 1 else await _pick_size(game, body, self, sizes, "Which missile?")
        return None if size is None else (target, size)

    async def attempt(self, game: Game, body: Body, target: Body | None) -> None:
        if (called := await self._call(game, body)) is None:
            return
        target, size = called
        game.took_effect(body, self)
        announce_aloud(game, body, self, target)
        if (strike := await launch(game, body, size)) is not None:
            if strike.attack.hit and strike.target is target:
                await self.effect(game, replace(strike, main=False))
            await conclude(game, strike.attack)

    async def borrow(self, game: Game, strike: Strike) -> None:
        if (called := await self._call(game, strike.user)) is None:
            return
        target, size = called
        game.took_effect(strike.user, self, strike.origin)
        victim, off = await let_fly(game, strike.user, size)
        if victim is None:
            miss(game, strike.user)
            discard(game, size)
        elif await impact(game, replace(strike, target=victim), size, off) and victim is target:
            await self.effect(game, replace(strike, target=victim))

    async def effect(self, game: Game, strike: Strike) -> None:
        victim = strike.target
        if victim.standing and not game.blocks(victim, strike):
            looks = await appearance(game, victim, self, f"Give {victim.name} one clean punch.")
            await land(game, strike, await assess(game, strike, victim, looks=looks), feeds=False)


class MissileMastery(Power):
    """House default: only a twisted creature stops absorbing at its maximum."""

    def reactions(self, game: Game, shot: Shot) -> Iterable[Use]:
        barred = limits.confused(shot.strike.target)
        yield Use("absorb", "Absorb the missile (7+)", partial(self._stop, game, shot, absorb=True), barred)
        yield Use("catch", "Catch the missile (7+)", partial(self._stop, game, shot, absorb=False), barred)

    async def _stop(self, game: Game, shot: Shot, *, absorb: bool) -> None:
        body, row = shot.strike.target, game.rules.missiles[shot.size]
        announce_try(game, body, self)
        shot.tried, shot.stopped = True, await check(game, body)
        if not shot.stopped:
            return
        game.took_effect(body, self)
        text = f"{body.name} {'absorbs' if absorb else 'catches'} the {row.name.lower()}."
        game.announce("power", text, body=body.id, power=self.id)
        if absorb:
            packet = await assess(game, shot.strike, body, row.dice)
            game.heal(body, packet.amount, past_maximum=not game.owner(body).twisted)
        else:
            body.form.missiles.append(shot.size)

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        if body.owner == game.state.active and any(scrap.missile for scrap in game.state.scraps):
            barred = limits.not_its_turn(game, body) or limits.on_ceiling(body) or limits.confused(body)
            yield Use("pick_up", "Pick up a spent missile", partial(self._pick_up, game, body), barred)
        yield Use("make", "Make a missile", partial(self._make, game, body), limits.confused(body))

    async def _pick_up(self, game: Game, body: Body) -> None:
        loose = {scrap.missile: scrap for scrap in game.state.scraps if scrap.missile is not None}
        size = await _pick_size(game, body, self, loose, f"What does {body.name} pick up? It must be in reach.")
        if size is not None:
            game.state.scraps.remove(loose[size])
            self._gain(game, body, size, "picks up")

    async def _make(self, game: Game, body: Body) -> None:
        each, price = ("die", "1 to 3") if game.rules.plain_words else ("d6", "1d3")
        text = f"What does {body.name} make? Each {each} of missile costs it {price} hit points."
        size = await _pick_size(game, body, self, game.rules.missiles, text)
        if size is None:
            return
        self._gain(game, body, size, "pinches off")
        dice = game.rules.missiles[size].dice
        cost = dice.count
        if not dice.halved:
            cost = (await game.roll("damage", body, body, replace(dice, halved=True), "for the clay it gives up")).total
        game.hurt(body, cost)

    def _gain(self, game: Game, body: Body, size: str, verb: str) -> None:
        game.took_effect(body, self)
        body.form.missiles.append(size)
        text = f"{body.name} {verb} a missile: {game.rules.missiles[size].name}."
        game.announce("power", text, body=body.id, power=self.id)


class UseOpponentAsMissile(Attacking):
    """House default: every attack must be a limb's, and each does its damage."""

    all_attacks = critical = True

    def unavailable(self, game: Game, body: Body) -> str | None:
        limbs = len(body.form.weapons)
        enough = limbs > 0 if game.rules.reuse_limbs else limbs >= body.turn.attacks_left
        return None if enough else "It has too few limbs to make every attack."

    def misfits(self, game: Game, hit: Strike) -> str | None:
        return None

    async def attempt(self, game: Game, body: Body, target: Body | None) -> None:
        if (target := await self.aim(game, body)) is None:
            return
        announce_aloud(game, body, self, target)
        attack = None
        for left in range(body.turn.attacks_left, 0, -1):
            text = f"{body.name} must hit {target.name} every time: {left} to go"
            attack = await attack_in_a_run(game, body, target, self, text, "Give up the throw")
            if attack is None or not attack.hit:
                return
        if attack is None or attack is not game.state.attack or not (body.standing and target.standing) or target.stuck:
            return
        near = game.state.reach.get(pair(body, target))
        if near or (near is None and await still_in_reach(game, body, target)):
            attack.extras.append(CarriedPower(self.id, "own"))
            await conclude(game, attack)

    async def borrow(self, game: Game, strike: Strike) -> None:
        if (target := await self.aim(game, strike.user)) is not None:
            spend(strike.user, strike.user.turn.attacks_left)
            await self.apply(game, replace(strike, target=target))

    async def effect(self, game: Game, strike: Strike) -> None:
        thrown = strike.target
        deed, victim, off = f"{MIND_THE_CAMERA} Throw {thrown.name}.", None, False
        if len(game.state.standing()) > 2:
            victim, off = await first_struck(game, strike.user, thrown, deed)
            deed = ""
        packets = []
        if (looks := await landing(game, thrown, self, deed)) is not None:
            come_to_rest(game, thrown)
            packets.append(await assess(game, strike, thrown, Dice(2), looks, fall=True))
        packets += await _struck_by_a_creature(game, strike, self, victim, off, Dice(4))
        await land(game, strike, *packets, feeds=False)


class UseSelfAsMissile(Attacking):
    """House default: the dice go by the thrower's hit points before the crash, and both are hurt at once."""

    critical = counters = judged = True

    def unavailable(self, game: Game, body: Body) -> str | None:
        again = game.rules.self_missile_once_per_turn and self.id in body.turn.locks
        return limits.on_ceiling(body) or ("A house rule allows that once a turn." if again else None)

    async def attempt(self, game: Game, body: Body, target: Body | None) -> None:
        if target is None:
            move_on(game.state, body)
        else:
            await confirm_reach(game, body, target)
        spend(body)
        body.turn.locks.append(self.id)
        game.took_effect(body, self)
        victim, off = await self._fly(game, body)
        if victim is None:
            miss(game, body)
            end_attack(game.state, body)
            strike = Strike(Attack(body.id, body.id), body, body)
        else:
            strike = declare(game, body, victim, power=self)
            strike.attack.hit = not off
        await self._crash(game, strike, victim, off)
        await conclude(game, strike.attack)

    async def borrow(self, game: Game, strike: Strike) -> None:
        strike.user.turn.locks.append(self.id)
        game.took_effect(strike.user, self, strike.origin)
        await self.effect(game, strike)

    async def effect(self, game: Game, strike: Strike) -> None:
        await self._crash(game, strike, *await self._fly(game, strike.user))

    async def _fly(self, game: Game, body: Body) -> tuple[Body | None, bool]:
        game.displace(body, "power", f"{body.name} throws itself!", power=self.id)
        return await first_struck(game, body, body, f"{MIND_THE_CAMERA} Throw {body.name}.")

    async def _crash(self, game: Game, strike: Strike, victim: Body | None, off: bool) -> None:
        body = strike.user
        packets = await _struck_by_a_creature(game, strike, self, victim, off, Dice(ceil(body.hit_points / 10) + 2))
        looks = await appearance(game, body, self, "It is hurt even if it left the table.")
        packets.append(await assess(game, strike, body, Dice(1), looks))
        await land(game, strike, *packets, feeds=False)
