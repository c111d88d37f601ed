"""Powers that are simply what a creature is."""

from collections.abc import Iterable
from functools import partial

from rules.claydonia import limits
from rules.claydonia.game import Game, dice_phrase
from rules.claydonia.movement import walk
from rules.claydonia.power import Power, Use
from rules.claydonia.power_kinds import ask_owner
from rules.claydonia.random_powers import draw_power, secret_roll
from rules.claydonia.state import Body, Form, Player, Scrap
from rules.dice import Dice
from rules.menu import Menu, at_once
from rules.prompts import Number


class AntiMutant(Power):
    immune = True


class Endurance(Power):
    whole_only = counters_stunned = lifts_cap = True

    async def prepare(self, game: Game, player: Player, form: Form) -> None:
        dice = Dice(max(game.rules.scaled(8), 1))
        rolled = await secret_roll(game, player, "endurance", dice, f"Roll {dice_phrase(dice)} for Endurance")
        player.extra_hit_points = rolled.total
        game.count_effect(player, self)


class TwistedMutant(Power):
    """A champion keeps the two powers it drew before."""

    whole_only = caps_hit_points = True
    hit_points = -15

    async def prepare(self, game: Game, player: Player, form: Form) -> None:
        game.count_effect(player, self)
        if player.twisted:
            return
        player.twisted.append(self.id)
        for _ in range(2):
            if (drawn := await draw_power(game, player, form)) is not None:
                player.twisted.append(drawn.id)


class Regeneration(Power):
    async def open_turn(self, game: Game, body: Body) -> None:
        if body.dents > 0:
            game.took_effect(body, self)
            rolled = await game.roll("heal", body, body, Dice(3, halved=True), "to regenerate")
            game.heal(body, rolled.total)


class Speed(Power):
    """Once the table knows of it, the ordinary move is simply longer."""

    pace = 2
    moves_stunned = True

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        if game.knows(body, self):
            return
        turn = body.turn
        if body.owner == game.state.active:
            spent = turn.halted or (turn.flown and not turn.stunned)
            barred = limits.cannot_move(game, body, [self]) or (
                f"{body.name} cannot walk this turn." if spent else None
            )
            yield Use("run", "Show your Speed, and run", partial(self._run, game, body), barred)
        if any(limits.needs_secret(game, body, limb, self) for limb in body.form.weapons):
            yield Use("kick", "Show your Speed, to kick after that walk", at_once(game.took_effect, body, self))

    async def _run(self, game: Game, body: Body) -> None:
        game.hold(body, self)
        game.reveal(game.owner(body), self)
        await walk(game, body)


class Scavenger(Power):
    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        if body.owner == game.state.active and game.state.scraps:
            barred = limits.not_its_turn(game, body) or limits.on_ceiling(body) or limits.confused(body)
            yield Use("eat", "Eat discarded clay", partial(self._eat, game, body), barred)

    async def _eat(self, game: Game, body: Body) -> None:
        menu: Menu[Scrap | None] = Menu()
        for place, scrap in enumerate(dict.fromkeys(game.state.scraps)):
            menu.add(f"eat/{place}", f"Eat {scrap.label}", scrap)
        meal = await ask_owner(game, body, self, menu, "scrap", f"What does {body.name} eat? It must be in reach.")
        if meal is None:
            return
        game.state.scraps.remove(meal)
        game.took_effect(body, self)
        game.announce("power", f"{body.name} eats {meal.label}. Take it off the table.", body=body.id, power=self.id)
        dice = meal.dice
        if dice is None:
            question = Number(f"meal/{body.id}", f"How many dice is {meal.label} worth?", 0, 10, suggested=1)
            dice = Dice(await game.ask(question))
        game.heal(body, (await game.roll("heal", body, body, dice, "to heal")).total)
