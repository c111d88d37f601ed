"""Dice to roll, and what they showed."""

import hashlib
import re
from dataclasses import dataclass

MOST_DICE = 1000


@dataclass(frozen=True)
class Dice:
    """`count` dice of `sides` faces. A d3 is thrown as a d6 and `halved` upward, and its raw face is kept."""

    count: int
    sides: int = 6
    halved: bool = False

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read `2d6`, `d10` or `1d3`."""
        found = re.fullmatch(r"\s*([0-9]{1,3})?\s*d\s*([0-9]{1,3})\s*", text, re.IGNORECASE)
        if found is None or int(found[1] or 1) < 1 or int(found[2]) < 2:
            raise ValueError(f"{text!r} is not dice such as 2d6 or 1d3")
        count, sides = int(found[1] or 1), int(found[2])
        return cls(count, 6, halved=True) if sides == 3 else cls(count, sides)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides // 2 if self.halved else self.sides}"

    def worth(self, face: int) -> int:
        """What one face counts for."""
        return (face + 1) // 2 if self.halved else face

    @property
    def mean(self) -> float:
        return self.count * sum(map(self.worth, range(1, self.sides + 1))) / self.sides

    def faces_for(self, total: int, highest: int = 0) -> list[int]:
        """Faces that add up to `total`, exactly `highest` of them on the top face, for a roll entered as a sum.

        Rules may care about sixes, so their number is given rather than guessed.
        """
        others, rest = self.count - highest, total - highest * self.sides
        if highest < 0 or others < 0 or not others <= rest <= others * (self.sides - 1):
            raise ValueError(f"{self.count} dice with {highest} showing {self.sides} cannot add up to {total}")
        return [self.sides] * highest + [(rest + index) // others for index in range(others)]


@dataclass(frozen=True)
class Rolled:
    """The raw faces that answered a roll."""

    dice: Dice
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(map(self.dice.worth, self.faces))


def sealed_faces(seed: str, key: str, dice: Dice) -> tuple[int, ...]:
    """The faces that a match's seed has fixed for a secret roll, so that undo never rolls them again."""
    digests = (hashlib.sha256(f"{seed}/{key}/{index}".encode()).digest() for index in range(dice.count))
    return tuple(int.from_bytes(digest) % dice.sides + 1 for digest in digests)
