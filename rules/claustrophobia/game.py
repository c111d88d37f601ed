"""A match at its table, and the verbs that every step shares."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.claustrophobia.state import SPHERES, Character, Match, Sphere
from rules.dice import Dice
from rules.plurals import counted
from rules.prompts import Number, Roll
from rules.table import Table


def by_sphere(spheres: Sequence[Sphere]) -> str:
    """`1 Physical, 2 Social`"""
    tally = Counter(spheres)
    return ", ".join(f"{tally[sphere]} {sphere.title()}" for sphere in SPHERES if tally[sphere])


class Game:
    def __init__(self, table: Table, state: Match) -> None:
        self.table = table
        self.state = state
        self.ask = table.ask
        self.announce = table.announce

    async def roll(self, purpose: str, who: Character, count: int, why: str, **facts: Any) -> tuple[int, ...]:
        text, label = f"{who.label}: roll {counted(count, 'die')} {why}", f"{who.label}'s roll"
        rolled = await self.ask(Roll(f"{purpose}/{who.id}", text, Dice(count), actor=who.id, label=label, facts=facts))
        return rolled.faces

    async def how_many(self, purpose: str, who: Character, sphere: Sphere, why: str) -> int:
        """From 1 die up to all that are now in the sphere; exactly 1 if it is empty (G11, G12, GR4)."""
        most = who.dice[sphere]
        if most <= 1:
            return 1
        text, label = f"{who.label}: how many {sphere.title()} dice {why}?", f"{who.label}'s number of dice"
        facts = {"sphere": sphere}
        return await self.ask(
            Number(f"{purpose}/{who.id}", text, 1, most, actor=who.id, label=label, suggested=most, facts=facts)
        )

    def tell_loss(self, victim: Character, lost: Sequence[Sphere], by: str | None = None) -> None:
        """Report dice that have already left their spheres, and credit them to an attacker."""
        if not lost:
            return
        text = f"{victim.label} loses {by_sphere(lost)}"
        if by is not None:
            self.state.characters[by].dealt += len(lost)
            text += f" to {self.state.characters[by].label}"
        text += f", leaving {victim.summary if victim.life else 'no dice'}."
        self.announce("damage", text, seat=victim.id, by_seat=by, amount=len(lost), spheres=list(lost))

    def take(self, victim: Character, sphere: Sphere, count: int) -> None:
        victim.dice[sphere] -= count
        self.tell_loss(victim, [sphere] * count)

    def give(self, who: Character, gained: Sequence[Sphere]) -> None:
        """Dice bring the defeated back, and enlarge a sheet that they overfill (G19)."""
        if not gained:
            return
        if not who.life:
            who.fate = None
        clash = self.state.clash
        defending = clash is not None and clash.defence.owner == who.id and not clash.defence.faces
        if clash is not None and defending and clash.sphere in gained and who.dice[clash.sphere] <= 1:
            clash.defence.count = None  # The one die was no choice, so the defender now gets to make one.
        for sphere in gained:
            who.dice[sphere] += 1
            who.sheet[sphere] = max(who.sheet[sphere], who.dice[sphere])
        text = f"{who.label} gains {by_sphere(gained)}, making {who.summary}."
        self.announce("heal", text, seat=who.id, amount=len(gained))

    def restore(self, who: Character) -> None:
        self.give(who, [sphere for sphere in SPHERES for _ in range(who.sheet[sphere] - who.dice[sphere])])
