"""The verbs that change a match, each telling the table what it did."""

from collections.abc import Mapping
from typing import Any, Literal

from rules.claydonia.anatomy import missile_cost
from rules.claydonia.power import Power, Strike
from rules.claydonia.state import Body, Form, Match, Origin, Player
from rules.claydonia.volleys import note_moving
from rules.dice import Dice, Rolled
from rules.plurals import counted, noun_for
from rules.prompts import Distance, Roll
from rules.table import Table


def dice_phrase(dice: Dice) -> str:
    return f"{counted(dice.count, 'die')}{', each counting half' if dice.halved else ''}"


def handspans(length: float) -> str:
    return f"{length:g} {noun_for(length, 'handspan')}"


class Game:
    """A match, the table it is played at, and the powers there are."""

    def __init__(self, table: Table, state: Match, powers: Mapping[str, Power]) -> None:
        self.table = table
        self.state = state
        self.rules = state.rules
        self.powers = powers
        self.ask = table.ask
        self.announce = table.announce

    def owner(self, body: Body) -> Player:
        return self.state.players[body.owner]

    def opponents(self, body: Body) -> list[Body]:
        return [other for other in self.state.standing() if other.owner != body.owner]

    def powers_held(self, player: Player) -> list[Power]:
        """A champion's banned powers lie idle."""
        return [self.powers[held] for held in player.powers if held not in self.rules.banned_powers]

    def powers_of(self, body: Body) -> list[Power]:
        """The powers that work for a body now, secret or not."""
        player = self.owner(body)
        held = self.powers_held(player)
        return held if player.holder in (None, body.id) else [power for power in held if power.id != player.shared]

    def starting_hit_points(self, player: Player, form: Form) -> int:
        return max(self._mutated(player) - missile_cost(self.rules, form), 1) + player.extra_hit_points

    def _mutated(self, player: Player) -> int:
        change = sum(power.hit_points for power in self.powers_held(player))
        return self.rules.starting_hit_points + self.rules.scaled(change)

    def most_hit_points(self, player: Player) -> int | None:
        """The limit, if any, that a player's powers set on whichever body they are in."""
        powers = self.powers_held(player)
        if not any(power.caps_hit_points for power in powers) or any(power.lifts_cap for power in powers):
            return None
        return max(self._mutated(player), 1)

    def known_powers(self, body: Body) -> list[Power]:
        """Those of them that the table has seen. Nothing public may depend on the others."""
        revealed = self.owner(body).revealed
        return [power for power in self.powers_of(body) if power.id in revealed] if revealed else []

    def summary(self, power: Power) -> str:
        return power.plain if self.rules.plain_words else power.summary

    def help(self, power: Power) -> str:
        return power.plain_help if self.rules.plain_words else power.help

    def dice_words(self, dice: Dice) -> str:
        """`2d6`, or in plain words `2 dice`."""
        if not self.rules.plain_words:
            return str(dice)
        return "half a die" if dice.halved and dice.count == 1 else dice_phrase(dice)

    def knows(self, body: Body, power: Power) -> bool:
        return power.id in self.owner(body).revealed

    def uses_left(self, player: Player, power: Power) -> int | None:
        return None if power.limit is None else max(power.limit - player.effects.get(power.id, 0), 0)

    def reveal(self, player: Player, power: Power) -> None:
        """Name a power to the table. One that brought two others is named once they both are."""
        if power.id in player.revealed:
            return
        player.revealed.append(power.id)
        self.announce("reveal", f"{player.label} has {power.name}!", player=player.id, power=power.id)
        if player.twisted and all(held in player.revealed for held in player.twisted[1:]):
            self.reveal(player, self.powers[player.twisted[0]])

    def reveal_if_open(self, player: Player) -> None:
        for held in player.powers if self.rules.open_information else ():
            self.reveal(player, self.powers[held])

    def hold(self, body: Body, power: Power) -> None:
        """The first half to use the power of a divided pair has it for the turn."""
        player = self.owner(body)
        if power.id == player.shared:
            player.holder = body.id

    def count_effect(self, player: Player, power: Power) -> None:
        player.effects[power.id] = player.effects.get(power.id, 0) + 1

    def took_effect(self, body: Body, power: Power, origin: Origin = "own") -> None:
        """A power worked, which ends its secrecy. A critical hit's power counts for nothing and reveals nothing."""
        if origin != "critical":
            self.count_effect(self.owner(body), power)
        if origin == "own":
            self.hold(body, power)
            self.reveal(self.owner(body), power)

    def immunity(self, body: Body) -> Power | None:
        return next((power for power in self.powers_of(body) if power.immune), None)

    def blocks(self, victim: Body, strike: Strike) -> bool:
        """Whether a creature is immune to this use of a power, which the table is then told."""
        if strike.origin == "critical" or victim.owner == strike.user.owner:
            return False
        immunity = self.immunity(victim)
        if immunity is not None:
            self.announce("blocked", f"It doesn't work on {victim.name}!", body=victim.id, by=strike.user.id)
            self.took_effect(victim, immunity)
        return immunity is not None

    def hurt(
        self, victim: Body, amount: int, by: Body | None = None, credit: str | None = None, total_of: str = ""
    ) -> int:
        """Take hit points, and return how many were there to take. The kill would go to `by`'s player or `credit`.

        `total_of` is the sum in words, where the amount is more than the dice showed.
        """
        if total_of:
            self.announce("sum", f"Damage to {victim.name}: {total_of} = {amount}.", body=victim.id)
        taken = min(amount, victim.hit_points)
        if 0 < victim.hit_points <= amount:
            victim.former_dents = victim.seen_dents + amount
        victim.hit_points -= taken
        credit = credit if by is None else by.owner
        if taken:
            victim.hurt_by = None if credit == victim.owner else credit
        facts = {"body": victim.id, "seat": victim.owner, "amount": amount, "sum": total_of}
        if by is None or by.owner == victim.owner:
            self.announce("damage", f"{victim.name} takes {amount}.", by=None, by_seat=None, **facts)
        else:
            self.owner(by).best_hit = max(self.owner(by).best_hit, amount)
            self.announce("damage", f"{by.name} hits {victim.name} for {amount}.", by=by.id, by_seat=by.owner, **facts)
        return taken

    def heal(self, body: Body, amount: int, *, past_maximum: bool = False) -> None:
        gained = amount if past_maximum else min(amount, max(body.form.max_hit_points - body.hit_points, 0))
        body.hit_points += gained
        self.announce("heal", f"{body.name} heals {gained}.", body=body.id, amount=gained)

    def forget_reach(self, body: Body) -> None:
        note_moving(self.state, body)
        self.state.reach = {key: near for key, near in self.state.reach.items() if body.id not in key.split("/")}

    def displace(self, body: Body, kind: str, text: str, **facts: Any) -> None:
        """Tell of a creature that was thrown or placed, and so stands somewhere new without having walked."""
        self.forget_reach(body)
        self.announce(kind, text, body=body.id, displaced=[body.id], **facts)

    async def roll(self, purpose: str, about: Body, roller: Body, dice: Dice, why: str) -> Rolled:
        """Ask `roller`'s player for dice. `why` ends the sentence "Crab: roll 2 dice ..."."""
        text = f"{roller.name}: roll {dice_phrase(dice)} {why}"
        facts = {"body": roller.id, "target": about.id}
        label = f"{roller.name}'s {purpose} roll"
        return await self.ask(Roll(f"{purpose}/{about.id}", text, dice, actor=roller.owner, label=label, facts=facts))

    async def distance(
        self,
        key: str,
        text: str,
        body: Body,
        unit: Literal["handspans", "fingers"],
        maximum: float | None = None,
        **details: Any,
    ) -> float:
        """Ask for a length, by the hand of `body`'s player where each has their own."""
        player = self.owner(body)
        unit_mm = player.handspan_mm if unit == "handspans" else player.finger_mm
        return await self.ask(Distance(key, text, unit, maximum, actor=player.id, unit_mm=unit_mm, **details))
