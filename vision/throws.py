"""Turns a stream of frames into throws: each one once, when it has come to rest."""

import math
from dataclasses import dataclass

from vision.dice.reader import read_dice
from vision.dice.reading import Die
from vision.pictures import Picture, encode_jpeg, shrink
from vision.stillness import Motion, Stillness

CROP_PX = 240


@dataclass(frozen=True)
class Throw:
    """The dice that were just thrown, and a small JPEG of them."""

    dice: tuple[Die, ...]
    picture: bytes


def throw_in(picture: Picture, sides: int = 6) -> Throw | None:
    """All the dice in one photograph, taken as a throw."""
    return _throw(picture, read_dice(picture, sides).dice)


def _throw(picture: Picture, dice: tuple[Die, ...]) -> Throw | None:
    if not dice:
        return None
    lefts, tops, rights, bottoms = zip(*(die.box for die in dice), strict=True)
    margin = (rights[0] - lefts[0]) // 2
    crop = picture[
        max(0, min(tops) - margin) : max(bottoms) + margin, max(0, min(lefts) - margin) : max(rights) + margin
    ]
    return Throw(dice, encode_jpeg(shrink(crop, CROP_PX)))


class ThrowWatcher:
    """Feed it every frame, whether or not a roll is open. `motion` is the verdict on the last one."""

    def __init__(self) -> None:
        self.motion = Motion()
        self._stillness = Stillness()
        self._sides = 6
        self._opened_s = math.inf
        self._lying: tuple[Die, ...] = ()
        self._first = True

    def open(self, sides: int, time_s: float) -> None:
        """From now on, dice that come to rest are a throw."""
        self._sides, self._opened_s = sides, time_s

    def close(self) -> None:
        self._opened_s = math.inf

    def see(self, picture: Picture, time_s: float) -> Throw | None:
        """Take the frame captured at `time_s`, and return the throw that it completes, if any."""
        self.motion = self._stillness.see(picture, time_s)
        if self.motion.changed is None:
            return None
        before, self._lying = self._lying, read_dice(picture, self._sides).dice
        first, self._first = self._first, False
        if first or time_s - self.motion.still_for_s < self._opened_s:
            return None
        return _throw(picture, tuple(die for die in self._lying if not any(_same(die, old) for old in before)))


def _same(die: Die, old: Die) -> bool:
    return die.value == old.value and math.dist(die.box[:2], old.box[:2]) < old.box[2] - old.box[0]
