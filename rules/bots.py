"""A bot that can answer any question of any game, blindly."""

from typing import Any, Protocol

from rules.dice import Dice
from rules.prompts import Choice, Distance, Number, Prompt, Roll, Text


class Chance(Protocol):
    """Where a bot's luck comes from; a seeded `random.Random` will do."""

    def randint(self, a: int, b: int, /) -> int: ...

    def random(self) -> float: ...


def throw(dice: Dice, chance: Chance) -> list[int]:
    return [chance.randint(1, dice.sides) for _ in range(dice.count)]


def any_answer(prompt: Prompt[Any], chance: Chance) -> object:
    """A legal answer picked at random. Open-ended numbers stay within ten of their least, distances within four."""
    match prompt:
        case Choice(offered=offered):
            return offered[chance.randint(0, len(offered) - 1)].id
        case Roll(dice=dice):
            return throw(dice, chance)
        case Number(minimum=least, maximum=most):
            return chance.randint(least, least + 10 if most is None else most)
        case Distance(maximum=farthest):
            return int(chance.random() * 10 * (4 if farthest is None else farthest)) / 10
        case Text():
            return ""
    return True
