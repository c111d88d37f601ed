"""Powers that give a player another body."""

from collections.abc import Iterable
from copy import deepcopy
from functools import partial

from rules.claydonia import limits
from rules.claydonia.anatomy import attacks_per_turn, limb_labels, missile_counts
from rules.claydonia.attacks import check
from rules.claydonia.game import Game
from rules.claydonia.looks import appearance
from rules.claydonia.names import relabel
from rules.claydonia.power import Power, Strike, Use
from rules.claydonia.power_kinds import Assault, announce_try
from rules.claydonia.random_powers import draw_power
from rules.claydonia.sculpting import Sculptor, describe, standard_form
from rules.claydonia.state import Body, CarriedPower, Form, Limb, Origin
from rules.claydonia.volleys import all_volleys
from rules.menu import Action, Menu, at_once


def _recount_attacks(game: Game, body: Body) -> None:
    """Attacks already spent count against a new shape."""
    body.turn.attacks_left = max(attacks_per_turn(game.rules, body.form) - body.turn.attacks_spent, 0)


class DivideSelf(Power):
    """House default: once a match. Half A rounds its hit points and their maximum up, and half B down."""

    judged = whole_only = True
    limit = 1

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        if game.uses_left(game.owner(body), self):
            small = "It has too few hit points to share." if body.hit_points < 2 else None
            barred = limits.confused(body) or small
            yield Use("split", self.name, partial(self._split, game, body), barred)

    async def _split(self, game: Game, body: Body) -> None:
        player = game.owner(body)
        game.took_effect(body, self)
        if looks := await appearance(game, body, self, f"Pull {body.name} in two."):
            game.hurt(body, looks)
        if body.hit_points < 2:
            game.announce("note", f"There is too little of {body.name} left for two halves.", body=body.id)
            return
        shared = await draw_power(game, player, body.form, mid_match=True)
        twin = self._halve(game, body)
        if shared is not None:
            player.shared = shared.id
            game.table.whisper(player.id, "secret", f"The halves share {shared.name}: {game.summary(shared)}")
            game.reveal_if_open(player)
        await self._deal(game, body, twin)
        text = " ".join(f"{half.name} has {describe(game, half.form)}." for half in (body, twin))
        game.announce("power", f"{player.label} divides! {text}", body=body.id, power=self.id)

    def _halve(self, game: Game, body: Body) -> Body:
        """The halves start from an even deal of limbs and missiles."""
        form = body.form
        half = Form([], bought=list(form.bought), stuck_by=form.stuck_by)
        twin = Body(game.state.new_id("b"), body.owner, half, turn=deepcopy(body.turn))
        body.former_dents = twin.former_dents = body.former_dents // 2
        limbs = sorted(form.limbs, key=lambda limb: (limb.size is None, limb.size is None and "wing" in limb.traits))
        form.limbs, twin.form.limbs = limbs[::2], limbs[1::2]
        form.missiles, twin.form.missiles = form.missiles[::2], form.missiles[1::2]
        twin.hit_points, twin.form.max_hit_points = body.hit_points // 2, max(form.max_hit_points // 2, 1)
        body.hit_points -= twin.hit_points
        form.max_hit_points, form.attacks = (form.max_hit_points + 1) // 2, None
        body.twin, twin.twin = twin.id, body.id
        game.state.bodies[twin.id] = twin
        game.forget_reach(body)
        relabel(game.state)
        return twin

    async def _deal(self, game: Game, first: Body, second: Body) -> None:
        labels = limb_labels(game.rules.attacks, first.form.limbs + second.form.limbs)
        while True:
            menu: Menu[Action | None] = Menu()
            menu.add("done", "That is how it split", None, short="Done")
            for giver, taker in ((first, second), (second, first)):
                _recount_attacks(game, giver)
                for limb in giver.form.limbs:
                    label, give = labels[limb.id], at_once(_pass_limb, limb, giver, taker)
                    words = f"Pass the {label} to {taker.name}"
                    menu.add(f"pass/{limb.id}", words, give, body=giver.id, shape=limb.shape, short=label)
                for size in missile_counts(game.rules, giver.form):
                    name, give = game.rules.missiles[size].name, at_once(_pass_missile, size, giver, taker)
                    label = f"Pass a missile to {taker.name}: {name}"
                    menu.add(f"pass/{giver.id}/{size}", label, give, body=giver.id, short=name)
            text = " ".join(f"{half.name}: {describe(game, half.form)}." for half in (first, second))
            action = await menu.pick(game.table, f"deal/{first.id}", text, actor=first.owner)
            if action is None:
                return
            await action()


def _pass_limb(limb: Limb, giver: Body, taker: Body) -> None:
    giver.form.limbs.remove(limb)
    taker.form.limbs.append(limb)


def _pass_missile(size: str, giver: Body, taker: Body) -> None:
    giver.form.missiles.remove(size)
    taker.form.missiles.append(size)


class ShapeShift(Power):
    """Hit points lost carry over, and a form that they would kill is refused before any roll.

    Creation must give nothing away, so the second form is entered later: in private whenever its owner likes, or else
    at the first change. That change asks for it before the roll once half of the hit points are gone. Before then
    only a form that is mostly missiles can be too small, and the roll of such a one does not count.
    """

    whole_only = True

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        failed = "It must wait for its next turn." if self.id in body.turn.locks else None
        barred = limits.confused(body) or failed or self._too_small(game, body)
        yield Use("shift", self.name, partial(self._shift, game, body), barred)
        if game.owner(body).spare is None:
            yield Use("form", "Enter the second form", partial(self._enter_form, game, body))

    def _too_small(self, game: Game, body: Body) -> str | None:
        player = game.owner(body)
        room = game.starting_hit_points(player, Form([])) if player.spare is None else player.spare.max_hit_points
        return "Its other form would not survive the damage it has taken." if room <= body.dents else None

    async def _shift(self, game: Game, body: Body) -> None:
        player = game.owner(body)
        if player.spare is None and body.dents >= body.hit_points and not await self._fits(game, body):
            return
        announce_try(game, body, self)
        if not await check(game, body):
            body.turn.locks.append(self.id)
            return
        game.took_effect(body, self)
        if player.spare is None and not await self._fits(game, body):
            return
        form = player.spare
        assert form is not None
        body.hit_points = max(form.max_hit_points - body.dents, 0)
        body.form, player.spare, body.hurt_by = form, body.form, None
        body.turn.resting = body.turn.attacks_spent > 0 and not body.turn.resting
        _recount_attacks(game, body)
        text = f"{body.name} changes shape: {describe(game, form)}. Exchange the models."
        game.displace(body, "power", text, power=self.id, replaced=[body.id])

    async def _fits(self, game: Game, body: Body) -> bool:
        """Have the second form entered, and say so if the change must be refused."""
        await self._enter_form(game, body)
        if (reason := self._too_small(game, body)) is None:
            return True
        text = f"{body.name} cannot change shape. {reason}"
        if game.knows(body, self):
            game.announce("note", text, body=body.id)
            return False
        menu: Menu[bool] = Menu()
        menu.add("back", "Stay as it is", False)
        menu.add("shift", "Change all the same", True, barred=reason)
        return await menu.pick(game.table, f"too_small/{body.id}", text, actor=body.owner, private_to=body.owner)

    async def _enter_form(self, game: Game, body: Body) -> None:
        player, draft = game.owner(body), Body(body.id, body.owner, standard_form(game.state), body.name)
        await Sculptor(game, draft, game.rules.starting_hit_points - 1, private=not game.knows(body, self)).sculpt()
        draft.form.max_hit_points = game.starting_hit_points(player, draft.form)
        player.spare = draft.form


class TradeBodies(Assault):
    """However it was come by, the trade is the last thing that an attack does."""

    all_attacks = True

    def rank(self, origin: Origin) -> int:
        return 4

    async def succeed(self, game: Game, strike: Strike) -> None:
        await self.riders_alone(game, strike)
        strike.attack.extras.append(CarriedPower(self.id, "own"))

    async def effect(self, game: Game, strike: Strike) -> None:
        state, given, taken = game.state, strike.user, strike.target
        trader, victim = game.owner(given), game.owner(taken)
        game.announce("power", f"{given.name} and {taken.name} trade bodies!", body=given.id, power=self.id)
        given.owner, taken.owner, given.turn, taken.turn = victim.id, trader.id, taken.turn, given.turn
        taken.turn.attacks_spent += taken.turn.attacks_left
        taken.turn.attacks_left, taken.turn.halted = 0, True
        given.turn.attacks_left = min(given.turn.attacks_left, attacks_per_turn(game.rules, given.form))
        other = {given.id: taken.id, taken.id: given.id}
        for player in (trader, victim):
            player.holder = other.get(player.holder or "", player.holder)
        for volley in all_volleys(state):
            volley.attacker, volley.target, volley.counter_at, *volley.provoked = (
                other.get(body, body) for body in (volley.attacker, volley.target, volley.counter_at, *volley.provoked)
            )
        strike.attack.extras, state.attack = [], None
        state.earlier_hits = [hit for hit in state.earlier_hits if not {hit.attacker, hit.target} & set(other)]
        relabel(state)
        for body in (given, taken):
            body.turn.limbs_used, body.turn.resting, body.report = [], False, ""
            _cut_to_limit(game, body)
            text = f"Your new body has {body.hit_points} of {body.form.max_hit_points} hit points."
            game.table.whisper(body.owner, "secret", text)


def _cut_to_limit(game: Game, body: Body) -> None:
    """A player's limit on hit points follows them. It may be a secret, so the damage that shows stays as it was."""
    most = game.most_hit_points(game.owner(body))
    if most is not None:
        dents = body.dents
        body.hit_points, body.form.max_hit_points = min(body.hit_points, most), min(body.form.max_hit_points, most)
        body.former_dents += dents - body.dents
