"""Powers with which a player really bites, rolls, drops, hurls or stamps on the target."""

from rules.claydonia.damage import assess, land
from rules.claydonia.game import Game
from rules.claydonia.looks import MIND_THE_CAMERA, OFF_TABLE, appearance, come_to_rest, judge, landing, off_table
from rules.claydonia.movement import still_in_reach
from rules.claydonia.power import Strike
from rules.claydonia.power_kinds import Assault
from rules.claydonia.state import Body, pair
from rules.dice import Dice
from rules.menu import Menu
from rules.plurals import counted
from rules.prompts import Number, Travel


class Bite(Assault):
    all_attacks = sharp = True

    async def effect(self, game: Game, strike: Strike) -> None:
        name = strike.target.name
        deed = f"Bite a piece off {name}, with no hands. This is shared clay with wheat in it: spit it out."
        if game.rules.pinch_for_bite:
            deed = f"Pinch a mouthful off {name} with a finger and thumb."
        looks = await appearance(game, strike.target, self, f"{deed} Put everything back where it stood.")
        await land(game, strike, await assess(game, strike, strike.target, looks=looks, sharp=True))


class Slam(Assault):
    all_attacks = True

    async def effect(self, game: Game, strike: Strike) -> None:
        victim = strike.target
        looks = await landing(game, victim, self, f"{MIND_THE_CAMERA} Hurl {victim.name} straight down at the table.")
        if looks is not None:
            come_to_rest(game, victim)
            await land(game, strike, await assess(game, strike, victim, looks=looks, fall=True))


class Bowl(Assault):
    """Appearance, and 1d6 for every two whole handspans from release to rest."""

    counters = True

    async def effect(self, game: Game, strike: Strike) -> None:
        victim = strike.target
        looks = await landing(game, victim, self, f"Roll {victim.name} along the table.")
        if looks is None:
            return
        text = f"How many handspans did {victim.name} roll, straight from release to rest?"
        measure = Travel(victim.id, confirm=True)
        length = await game.distance(
            f"bowl/{victim.id}", text, strike.user, "handspans", measure=measure, label="the bowl's length"
        )
        victim.form.stuck_by = None
        game.forget_reach(victim)
        if length >= 1:
            game.state.reach[pair(strike.user, victim)] = False
        dice = Dice(int(length) // 2) if length >= 2 else None
        await land(game, strike, await assess(game, strike, victim, dice, looks, fall=True))


class Drop(Assault):
    """Appearance and 2d6. House default: its limit of once on each opponent in a turn counts tries."""

    counters = True

    def bars_target(self, body: Body, target: Body) -> str | None:
        tried = f"{self.id}/{target.id}" in body.turn.locks
        return f"It has tried that on {target.name} this turn." if tried else super().bars_target(body, target)

    def note_try(self, body: Body, target: Body) -> None:
        body.turn.locks.append(f"{self.id}/{target.id}")

    async def effect(self, game: Game, strike: Strike) -> None:
        victim = strike.target
        looks = await landing(game, victim, self, f"{MIND_THE_CAMERA} Drop {victim.name} from 3 feet (90 cm).")
        if looks is None:
            return
        come_to_rest(game, victim)
        await land(game, strike, await assess(game, strike, victim, Dice(2), looks, fall=True))
        if victim.standing:
            await still_in_reach(game, strike.user, victim)


class Toss(Assault):
    all_attacks = True

    async def effect(self, game: Game, strike: Strike) -> None:
        victim = strike.target
        outcomes = {**OFF_TABLE, "stuck": "It stuck to the ceiling", "lodged": "It lodged on a lamp or pipe"}
        deed = f"{MIND_THE_CAMERA} Toss {victim.name} into the air, and listen."
        verdict = await judge(game, victim, self.id, deed, outcomes)
        if verdict == "lodged":
            deed = f"Fetch {victim.name} and drop it from where it lodged."
            verdict = await judge(game, victim, self.id, deed, OFF_TABLE)
        if verdict == "off":
            off_table(game, victim)
            return
        if verdict == "stuck":
            victim.form.stuck_by = strike.user.owner
            game.displace(victim, "stuck", f"{victim.name} is stuck to the ceiling!")
            verdict = await appearance(game, victim, self)
        else:
            come_to_rest(game, victim)
        await land(game, strike, await assess(game, strike, victim, looks=int(verdict), fall=True))


class Stomp(Assault):
    """12d6, shared out before they are rolled. Dice given to an immune bystander are lost."""

    all_attacks = aloud = True
    limit = 2
    dice = 12

    async def effect(self, game: Game, strike: Strike) -> None:
        shares = await self._share(game, strike)
        victims = [game.state.bodies[body] for body, count in shares.items() if count]
        victims = [victim for victim in victims if victim.standing and not game.blocks(victim, strike)]
        await land(game, strike, *[await assess(game, strike, victim, Dice(shares[victim.id])) for victim in victims])

    async def _share(self, game: Game, strike: Strike) -> dict[str, int]:
        """The target has whatever dice the bystanders were not given."""
        target, bodies = strike.target, game.state.bodies
        shares = {target.id: self.dice}
        text = f"{MIND_THE_CAMERA} Stomp on {target.name} once, with a shoe. Was anybody else under it?"
        while True:
            menu: Menu[Body | None] = Menu()
            split = ", ".join(f"{count} on {bodies[body].name}" for body, count in shares.items() if count)
            menu.add("done", f"Roll the dice: {split}", None)
            for other in game.state.standing():
                if other is not target and not other.stuck:
                    facts = {"target": other.id, "short": other.name, "dice": shares.get(other.id, 0)}
                    menu.add(
                        f"share/{other.id}", f"Give {other.name} some dice", other, actor=None, barred=None, **facts
                    )
            bystander = await menu.pick(game.table, f"share/{strike.user.id}", text)
            if bystander is None:
                return shares
            most = shares[target.id] + shares.get(bystander.id, 0)
            question = f"How many of the {counted(most, 'die')} go to {bystander.name}?"
            label = f"{bystander.name}'s share"
            shares[bystander.id] = await game.ask(Number(f"dice/{bystander.id}", question, 0, most, label=label))
            shares[target.id] = most - shares[bystander.id]
