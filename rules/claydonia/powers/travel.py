"""Powers that change where creatures stand."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from rules.claydonia import limits
from rules.claydonia.attacks import check, conclude, declare, decline, open_volley, roll_check, roll_to_hit, spend
from rules.claydonia.damage import assess, land
from rules.claydonia.game import Game, handspans
from rules.claydonia.movement import confirm_reach, leave, show_nimbleness, show_powers, still_in_reach, walk
from rules.claydonia.power import Packet, Power, Strike, Use
from rules.claydonia.power_kinds import Attacking, announce_aloud, announce_try, attack_in_a_run, pick_target
from rules.claydonia.state import Attack, Body, Form, Limb, Origin, pair
from rules.claydonia.tables import STANDARD_TARGET
from rules.claydonia.volleys import all_volleys, end_attack, move_on, note_moving
from rules.dice import Dice
from rules.menu import Menu, at_once
from rules.prompts import Travel


class Charge(Attacking):
    """House default: it costs one attack, its dice replace the limb's, and it ends the walk. Immunity is no help."""

    need = 8
    run_up = 2

    def unfit(self, form: Form) -> str | None:
        return None if form.count("rams") else "It needs a limb that can ram."

    def _unready(self, game: Game, body: Body) -> str | None:
        player = game.owner(body)
        rested = player.turns - player.last_used.get(self.id, -2) >= 2
        return self.unfit(body.form) or (None if rested else "It must rest a turn between charges.")

    def unavailable(self, game: Game, body: Body) -> str | None:
        turn = body.turn
        late = "A charge must open the turn." if turn.walked or turn.flown or turn.attacks_spent else None
        return self._unready(game, body) or limits.on_ceiling(body) or late

    def misfits(self, game: Game, hit: Strike) -> str | None:
        return self._unready(game, hit.user)

    def _longest(self, game: Game, body: Body, powers: list[Power]) -> float:
        return max(limits.allowance(game, body, powers), limits.flight_left(game, body, powers)) + self.run_up

    def _ram(self, body: Body) -> Limb | None:
        """A sharp one if there is one, which can only help."""
        rams = [limb for limb in body.form.weapons if "rams" in limb.traits]
        return max(rams, key=lambda limb: ("sharp" in limb.traits, len(limb.traits)), default=None)

    async def attempt(self, game: Game, body: Body, target: Body | None) -> None:
        if (target := await pick_target(game, body, self, partial(self.bars_target, body))) is None:
            return
        game.owner(body).last_used[self.id] = game.owner(body).turns
        game.took_effect(body, self)
        announce_aloud(game, body, self, target)
        run = await game.distance(
            f"charge/{body.id}",
            f"Run {body.name} straight at {target.name}. How many handspans?",
            body,
            "handspans",
            self._longest(game, body, game.known_powers(body)),
            secret_maximum=self._longest(game, body, game.powers_of(body)),
            measure=Travel(body.id),
            label=f"{body.name}'s run",
        )
        if show_powers(game, body, max(run - self.run_up, 0)):
            body.turn.flown += run
        else:
            body.turn.walked += run
        body.turn.halted = True
        leave(game, body)
        await confirm_reach(game, body, target)
        spend(body)
        strike = declare(game, body, target, self._ram(body), self)
        if await roll_to_hit(game, strike, self.need):
            await land(game, strike, await assess(game, strike, target, Dice(2 + int(run))))
        else:
            body.turn.confused = True
            game.announce("confused", f"{body.name} is confused: it can only counterattack.", body=body.id)
        await conclude(game, strike.attack)

    async def borrow(self, game: Game, strike: Strike) -> None:
        """With no run-up, and so no confusion."""
        body, ram = strike.user, self._ram(strike.user)
        if (target := await self.aim(game, body)) is None:
            return
        game.owner(body).last_used[self.id] = game.owner(body).turns
        if await check(game, body, self.need):
            game.took_effect(body, self, strike.origin)
            strike, sharp = replace(strike, target=target), ram is not None and "sharp" in ram.traits
            await land(game, strike, await assess(game, strike, target, Dice(2), sharp=sharp))


class Flight(Power):
    """Once the table knows of it, the ordinary move is a flight wherever that goes as far as walking."""

    def unfit(self, form: Form) -> str | None:
        return None if form.count("wing") else "It needs a wing."

    def flight(self, form: Form) -> float:
        return min(3 * form.count("wing"), 9)

    async def soften(self, game: Game, packet: Packet) -> None:
        """House default: 2d6 are rolled and taken off, and it does this even with no wings left."""
        if packet.amount:
            game.took_effect(packet.victim, self)
            rolled = await game.roll("soften", packet.victim, packet.victim, Dice(2), "to soften the fall")
            packet.add(-rolled.total, "for flying")

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        if body.owner != game.state.active:
            return
        grounded = "It has no flight left this turn." if limits.flight_left(game, body, [self]) <= 0 else None
        grounded = self.unfit(body.form) or grounded
        barred = limits.cannot_move(game, body) or grounded
        once = "It has swooped this turn." if self.id in body.turn.locks else None
        yield Use(
            "swoop", "Swoop", partial(self._swoop, game, body), barred or once or limits.cannot_attack(game, body)
        )
        if not limits.flies(game, body):
            allowed = not (limits.cannot_move(game, body, game.powers_of(body)) or grounded)
            yield Use("fly", "Fly", partial(self._fly, game, body), barred, allowed)

    async def _fly(self, game: Game, body: Body) -> None:
        game.hold(body, self)
        game.reveal(game.owner(body), self)
        show_nimbleness(game, body)
        await walk(game, body, flying=True)

    async def _travel(self, game: Game, body: Body, text: str, most: float | None) -> None:
        details = {"measure": Travel(body.id), "label": f"{body.name}'s flight"}
        length = await game.distance(f"fly/{body.id}", text, body, "handspans", most, **details)
        body.turn.flown = round(body.turn.flown + length, 2)
        game.forget_reach(body)

    async def _swoop(self, game: Game, body: Body) -> None:
        if (target := await pick_target(game, body, self, partial(limits.cannot_reach, body))) is None:
            return
        body.turn.locks.append(self.id)
        game.took_effect(body, self)
        game.announce("power", f"{body.name} swoops at {target.name}.", body=body.id, power=self.id, target=target.id)
        text = f"Fly {body.name} to {target.name}. How many handspans?"
        move_on(game.state, body)
        await self._travel(game, body, text, limits.flight_left(game, body) or None)
        game.state.reach[pair(body, target)] = True
        if not await check(game, body):
            open_volley(game, body, target)
            return
        rolled = await game.roll("swoop", body, body, Dice(1), "for the number of attacks")
        for left in range(min(rolled.total, body.turn.attacks_left), 0, -1):
            text = f"{body.name} swoops on {target.name}: up to {left} more"
            if await attack_in_a_run(game, body, target, self, text, "Fly on") is None:
                break
        await decline(game)
        if body.standing and body.owner == game.state.active:
            await self._fly_on(game, body, target)

    async def _fly_on(self, game: Game, body: Body, target: Body) -> None:
        """It must end out of reach, even if it is stunned or has no flight left."""
        body.turn.spared.append(target.id)
        text = f"Fly {body.name} on, out of {target.name}'s reach. How many handspans?"
        await self._travel(game, body, text, max(limits.flight_left(game, body), 1))
        if target.standing and not target.stuck and await still_in_reach(game, body, target, assumed=2):
            game.displace(body, "note", f"Move {body.name} a little further: it may not stop beside {target.name}.")


class Teleport(Power):
    """House default: it is free, and may be repeated until it fails. Being attacked earns a try, in any turn."""

    critical = borrowable = needs_roll = True
    aimed = False

    def attacked(self, game: Game, body: Body) -> None:
        body.turn.locks = [lock for lock in body.turn.locks if lock != self.id]

    def misfits(self, game: Game, hit: Strike) -> str | None:
        return limits.on_ceiling(hit.user)

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        volley = game.state.volley
        locked = "It must wait for its next turn, or to be attacked." if self.id in body.turn.locks else None
        barred = limits.dazed(body) or limits.on_ceiling(body) or locked
        if volley is not None and volley.attacker == body.id and not volley.closed:
            yield Use("away", "Teleport away before any counterattack", partial(self._away, game, body), barred)
        elif body.owner == game.state.active:
            yield Use("go", "Teleport", partial(self._go, game, body), barred or limits.not_its_turn(game, body))
        elif any(body.id in each.provoked for each in all_volleys(game.state)):
            yield Use("go", "Teleport", partial(self._go, game, body), barred)

    async def _away(self, game: Game, body: Body) -> None:
        announce_try(game, body, self)
        if await check(game, body):
            game.took_effect(body, self)
            end_attack(game.state, body)
            self._vanish(game, body)
        else:
            self._fail(game, body)

    async def _go(self, game: Game, body: Body) -> None:
        """Either result moves it, so either gives the power away."""
        game.took_effect(body, self)
        game.announce("power", f"Point to where {body.name} is going.", body=body.id, power=self.id)
        total = await roll_check(game, body)
        answered = game.state.volley
        leave(game, body)
        self._break_off(game, body)
        if total >= STANDARD_TARGET:
            if answered is not None and answered.attacker == body.id:
                answered.window = False
            self._vanish(game, body)
            return
        self._fail(game, body)
        text = f"Move {body.name} {handspans(total)} the opposite way, stopping at the edge. How far did it go?"
        details = {"measure": Travel(body.id), "label": f"{body.name}'s teleport"}
        length = await game.distance(f"teleport/{body.id}", text, body, "handspans", total, **details)
        game.announce("power", f"{body.name} lands {handspans(length)} the wrong way.", body=body.id, power=self.id)

    def _fail(self, game: Game, body: Body) -> None:
        body.turn.locks.append(self.id)
        if game.state.volley is not None:
            game.state.volley.closed = True

    def _break_off(self, game: Game, body: Body) -> None:
        """A creature that goes has had its try, and gives up its own counterattacks."""
        for volley in all_volleys(game.state):
            volley.provoked = [other for other in volley.provoked if other != body.id]
            volley.window = volley.window and volley.target != body.id

    def _vanish(self, game: Game, body: Body) -> None:
        """This is the one way to escape a counterattack, and only that of the volley under way."""
        self._break_off(game, body)
        game.state.volley = None
        game.displace(body, "power", f"{body.name} teleports. Put it wherever you like.", power=self.id)

    async def borrow(self, game: Game, strike: Strike) -> None:
        if await check(game, strike.user):
            await self.apply(game, strike)

    async def effect(self, game: Game, strike: Strike) -> None:
        self._vanish(game, strike.user)


class ChangePlaces(Power):
    """Picking an immune creature wastes the swap."""

    critical = borrowable = counters = True
    aimed = False

    def rank(self, origin: Origin) -> int:
        return 3 if origin == "own" else super().rank(origin)

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        reasons = [limits.cannot_counter(game, body, target) for target in limits.counter_targets(game, body)]
        if body.owner != game.state.active and not reasons:
            return
        barred = min(reasons, key=bool) if reasons else limits.cannot_attack(game, body)
        if self.id not in body.turn.armed:
            yield Use("announce", "Change Places if the next attack hits", at_once(self._arm, game, body), barred)
        if not reasons:
            near = any(game.state.reach.get(pair(body, other)) for other in game.state.standing())
            barred = barred or ("Somebody is in reach, so it takes a hit." if near else None)
            yield Use("alone", "Change Places with nobody in reach", partial(self._alone, game, body), barred)

    def _arm(self, game: Game, body: Body) -> None:
        body.turn.armed.append(self.id)
        announce_aloud(game, body, self)

    async def _alone(self, game: Game, body: Body) -> None:
        spend(body)
        move_on(game.state, body)
        announce_aloud(game, body, self)
        if await check(game, body):
            await self.apply(game, Strike(Attack(body.id, body.id), body, body))

    async def effect(self, game: Game, strike: Strike) -> None:
        chosen = game.state.standing()
        if len(chosen) > 2:
            first = await self._pick(game, strike.user, chosen, "Which creature changes places?")
            others = [other for other in chosen if other is not first]
            chosen = [first, await self._pick(game, strike.user, others, f"{first.name} changes places with whom?")]
        if len(chosen) == 2 and not any(game.blocks(body, strike) for body in chosen):
            self._swap(game, strike.user, *chosen)

    async def _pick(self, game: Game, body: Body, among: list[Body], text: str) -> Body:
        menu: Menu[Body] = Menu()
        for other in among:
            menu.add(f"swap/{other.id}", f"Swap {other.name}", other, target=other.id, short=other.name)
        return await menu.pick(game.table, f"swap/{body.id}/{len(among)}", text, actor=body.owner)

    def _swap(self, game: Game, user: Body, a: Body, b: Body) -> None:
        """Reach, the counterattack and a place on the ceiling all belong to the spot."""
        state, other = game.state, {a.id: b.id, b.id: a.id}
        for body in (a, b):
            note_moving(state, body)
        state.reach = {
            "/".join(sorted(other.get(body, body) for body in key.split("/"))): near
            for key, near in state.reach.items()
        }
        if state.volley is not None and state.volley.target not in other:
            state.volley.counter_at = other.get(state.volley.counter_at, state.volley.counter_at)
        a.form.stuck_by, b.form.stuck_by = (user.owner if body.stuck else None for body in (b, a))
        game.announce("power", f"{a.name} and {b.name} change places.", power=self.id, swapped=[a.id, b.id])
