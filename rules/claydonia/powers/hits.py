"""Powers that add to a hit."""

from collections.abc import Iterable

from rules.claydonia.anatomy import attacks_per_turn, limb_labels
from rules.claydonia.attacks import roll_critical
from rules.claydonia.damage import assess, land, roll_into
from rules.claydonia.game import Game
from rules.claydonia.looks import appearance
from rules.claydonia.power import Packet, Power, Strike, Use
from rules.claydonia.power_kinds import Extra, Rider, claim
from rules.claydonia.state import Body, CarriedPower, Form, Limb, Scrap
from rules.dice import Dice
from rules.menu import Menu, at_once


class Poison(Rider):
    """A sharp attack that hits does 1d6 more. As a critical hit, any attack does."""

    def unfit(self, form: Form) -> str | None:
        return None if form.count("sharp") else "It needs a sharp limb."

    def misfits(self, game: Game, hit: Strike) -> str | None:
        return None if hit.attack.sharp else "That hit was not a sharp one."

    async def add_to(self, game: Game, strike: Strike, packet: Packet) -> None:
        stings = packet.main if strike.origin == "critical" else packet.sharp
        if stings and self.works_on(game, strike, packet.victim):
            await roll_into(game, strike, packet, Dice(1), "poison")

    def mean_damage(self, limb: Limb, mean: float) -> float:
        return mean + Dice(1).mean if "sharp" in limb.traits else mean


class Berserk(Rider):
    """Every six on its damage dice, poison's included, is rolled again and added."""

    order = 1

    async def add_to(self, game: Game, strike: Strike, packet: Packet) -> None:
        if packet.sixes and self.works_on(game, strike, packet.victim):
            while packet.sixes:
                await roll_into(game, strike, packet, packet.sixes.pop(0), "berserk")

    def mean_damage(self, limb: Limb, mean: float) -> float:
        # One die in six earns another, so each is rolled 6/5 times on average.
        return mean * 6 / 5


class VampiricRegeneration(Rider):
    """Heals by the hit points it takes."""

    def after_damage(self, game: Game, strike: Strike) -> None:
        amount, strike.attack.unfed = strike.attack.unfed, 0
        if amount and strike.user.dents > 0:
            game.took_effect(strike.user, self, strike.origin)
            game.heal(strike.user, amount)


class Frenzy(Power):
    """A double that hits is a critical hit, on top of the one that boxcars earn."""

    borrowable = counters = True
    aimed = False

    def misfits(self, game: Game, hit: Strike) -> str | None:
        faces = hit.attack.faces
        return None if faces and faces[0] == faces[1] else "That hit was not a double."

    def extra_criticals(self, game: Game, strike: Strike) -> int:
        if self.misfits(game, strike):
            return 0
        game.took_effect(strike.user, self)
        return 1

    async def effect(self, game: Game, strike: Strike) -> None:
        await roll_critical(game, strike)


class Poke(Extra):
    """After a hit with a limb that can poke, a jab of the finger."""

    def unfit(self, form: Form) -> str | None:
        return None if form.count("pokes") else "It needs a limb that can poke."

    def misfits(self, game: Game, hit: Strike) -> str | None:
        limb = hit.attack.limb
        return None if limb is not None and "pokes" in limb.traits else "That hit was not with a limb that can poke."

    def claims(self, game: Game, hit: Strike) -> Iterable[Use]:
        if hit.target.standing:
            run = at_once(claim, game, hit.attack, self, CarriedPower(self.id, "own"))
            yield Use("claim", f"Poke {hit.target.name}", run, self.misfits(game, hit))

    async def effect(self, game: Game, strike: Strike) -> None:
        looks = await appearance(game, strike.target, self, f"Give {strike.target.name} one straight jab of a finger.")
        await land(game, strike, await assess(game, strike, strike.target, looks=looks))


class RipOffLimb(Extra):
    """One limb, hitting on 10 or more, tears a part off for good.

    House default: in a body that lacks the chosen limb, such as a traded one, the first limb to rip becomes it.
    """

    needs_limb = True

    def unfit(self, form: Form) -> str | None:
        return None if form.weapons else "It needs an attack limb."

    def misfits(self, game: Game, hit: Strike) -> str | None:
        qualifies = hit.attack.limb is not None and sum(hit.attack.faces) >= 10
        return None if qualifies else "It takes a limb that rolled 10 or more."

    def claims(self, game: Game, hit: Strike) -> Iterable[Use]:
        if hit.target.standing:
            run = at_once(claim, game, hit.attack, self, CarriedPower(self.id, "own"))
            barred = self.misfits(game, hit) or self._wrong_limb(game, hit)
            yield Use("claim", f"Rip a limb off {hit.target.name}", run, barred)

    def _wrong_limb(self, game: Game, hit: Strike) -> str | None:
        player = game.owner(hit.user)
        forms = [body.form for body in game.state.bodies.values() if body.owner == player.id]
        forms += [] if player.spare is None else [player.spare]
        chosen = [limb for form in forms for limb in form.limbs + form.ripped if limb.id == player.chosen_limb]
        return "That is not the limb with the power." if chosen and hit.attack.limb not in chosen else None

    async def effect(self, game: Game, strike: Strike) -> None:
        victim, used = strike.target, strike.attack.limb
        if strike.origin == "own" and used is not None and not self._wrong_limb(game, strike):
            game.owner(strike.user).chosen_limb = used.id
        labels = limb_labels(game.rules.attacks, victim.form.limbs)
        menu: Menu[tuple[Limb | None, str]] = Menu()
        for limb in victim.form.limbs:
            label = labels[limb.id]
            words = f"Tear off {victim.name}'s {label}"
            menu.add(f"rip/{limb.id}", words, (limb, label), limb=limb.id, shape=limb.shape, short=label)
        menu.add("other", "Tear off a part that neither moves nor attacks", (None, "ornament"), short="Other part")
        text = f"Which part of {victim.name} comes off?"
        part, name = await menu.pick(game.table, f"rip/{victim.id}", text, actor=strike.user.owner)
        if part is not None:
            self._lose(game, victim, part)
        game.state.scraps.append(Scrap(f"{victim.name}'s {name}", None))
        game.announce("power", f"{victim.name} loses its {name} for good.", body=victim.id, power=self.id)
        looks = await appearance(game, victim, self, "Tear it off.")
        await land(game, strike, await assess(game, strike, victim, looks=looks))

    def _lose(self, game: Game, victim: Body, limb: Limb) -> None:
        form = victim.form
        form.limbs.remove(limb)
        form.ripped.append(limb)
        if limb.size is not None and form.attacks is not None and not game.rules.reuse_limbs:
            form.attacks = min(form.attacks, max(len(form.weapons), 1))
        victim.turn.attacks_left = min(victim.turn.attacks_left, attacks_per_turn(game.rules, form))
