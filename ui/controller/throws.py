"""Which of the dice that a sensor saw may count at once, and which need a person."""

from dataclasses import dataclass
from typing import Literal

from hardware.sensors.interface import Thrown
from rules.dice import Dice
from vision.dice.reading import Die


@dataclass(frozen=True)
class Doubt:
    """Dice to ring and ask about. At most `needed` of them can count; throwing again always works too.

    `unreadable`: there is nothing to offer. `unclear`: tap each face. `too_many`: tap those that count.
    `confirm`: all were read, and one tap takes them. `picture` is a crop around the `pictured` dice: the whole throw.
    """

    reason: Literal["unreadable", "unclear", "too_many", "confirm"]
    dice: tuple[Die, ...]
    needed: int
    picture: bytes = b""
    pictured: tuple[Die, ...] = ()

    @property
    def text(self) -> str:
        return {
            "unreadable": "That throw could not be read. Throw again.",
            "unclear": "Not sure of the ringed dice. Give their faces, or throw them again.",
            "too_many": f"{len(self.dice)} dice, but only {self.needed} can count. Pick them, or throw again.",
            "confirm": "Are these dice right?",
        }[self.reason]


def sort_out(thrown: Thrown, wanted: Dice) -> tuple[list[int], Doubt | None]:
    """The faces to count now, and what is left to ask about."""
    if not thrown.dice:
        return [], Doubt("unreadable", (), wanted.count)
    if len(thrown.dice) > wanted.count:
        return [], Doubt("too_many", thrown.dice, wanted.count, thrown.picture, thrown.dice)
    # Too few real d10 have been tried to show that under 1 in 100 is misread, so a person confirms them.
    if thrown.source == "camera" and wanted.sides != 6:
        return [], Doubt("confirm", thrown.dice, wanted.count, thrown.picture, thrown.dice)
    good = [die.value for die in thrown.dice if die.doubt is None]
    unclear = tuple(die for die in thrown.dice if die.doubt is not None)
    return good, Doubt("unclear", unclear, wanted.count - len(good), thrown.picture, thrown.dice) if unclear else None
