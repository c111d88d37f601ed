"""Turns a stream of frames into throws: each one once, when it has come to rest."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.dice.reader import BOX_WIDTHS, read_dice
from vision.dice.reading import Die
from vision.pictures import Box, Picture, encode_jpeg, shrink
from vision.throws.activity import Activity, Moment
from vision.throws.lying import LyingDice
from vision.throws.stillness import REST_FRAMES, Cells, Motion, Stillness, bounds

CROP_PX = 240
WARM_UP_S = 1.0  # If the first picture never rests, what lies there after this long is taken as it is.
FRESH_S = 0.1  # A frame this recent shows the table as it was when a roll opened.
MAT_EVERY_S = 0.5


@dataclass(frozen=True)
class Throw:
    """The dice that were just thrown, and a small JPEG of them."""

    dice: tuple[Die, ...]
    picture: bytes


def throw_in(picture: Picture, sides: int = 6) -> Throw | None:
    """All the dice in one photograph, taken as a throw."""
    return _throw(picture, read_dice(picture, sides).dice)


def _throw(picture: Picture, dice: Sequence[Die]) -> Throw | None:
    if not dice:
        return None
    lefts, tops, rights, bottoms = zip(*(die.box for die in dice), strict=True)
    margin = (rights[0] - lefts[0]) // 2
    rows = slice(max(0, min(tops) - margin), max(bottoms) + margin)
    crop = picture[rows, max(0, min(lefts) - margin) : max(rights) + margin]
    return Throw(tuple(dice), encode_jpeg(shrink(crop, CROP_PX)))


class ThrowWatcher:
    """Feed it every frame, whether or not a roll is open, and leave a frame unchanged once it has been fed.

    With a `tray`, all else in the frame is ignored. `motion` is the verdict on the last frame, or on its tray.
    """

    def __init__(self, tray: Box | None = None) -> None:
        self.motion = Motion()
        self._tray = tray
        self._stillness = Stillness()
        self._frames: deque[Picture] = deque(maxlen=REST_FRAMES)
        self._table: tuple[Activity, LyingDice] | None = None
        self._sides = 6
        self._die_px: float | None = None
        self._opened_s = math.inf
        self._started_s = self._seen_s = self._learnt_s = -math.inf

    def open(self, sides: int, time_s: float) -> None:
        """Dice that come to rest after `time_s` are a throw, until `close`."""
        if sides != self._sides:
            self._sides, self._die_px = sides, None
            if self._table is not None:
                self._table = self._take_stock()
        self._opened_s = time_s

    def close(self) -> None:
        self._opened_s = math.inf

    def see(self, picture: Picture, time_s: float) -> Throw | None:
        """Take the frame captured at `time_s`, and return the throw that it completes, if any."""
        if not self._frames or picture.shape != self._frames[-1].shape:
            self._frames.clear()
            self._table, self._die_px, self._started_s = None, None, time_s
        self.motion = self._stillness.see(self._watched(picture), time_s)
        if self._stillness.stalled and self._frames:
            return None
        self._frames.append(picture)
        self._seen_s = time_s
        if self._table is not None:
            return self._follow(*self._table)
        if self.motion.still or time_s - self._started_s >= WARM_UP_S:
            self._table = self._take_stock()
        return None

    def _watched(self, picture: Picture) -> Picture:
        left, top, right, bottom = self._tray or (0, 0, None, None)
        return picture[top:bottom, left:right]

    def _take_stock(self) -> tuple[Activity, LyingDice]:
        height, width = self._watched(self._frames[-1]).shape[:2]
        activity = Activity(self._stillness.thumbnail, (height, width), self._seen_s)
        return activity, LyingDice(activity, self._read((0, 0, width, height), voters=()), self._seen_s)

    def _follow(self, activity: Activity, lying: LyingDice) -> Throw | None:
        activity.see(self._stillness.thumbnail, self._stillness.moving, self._seen_s)
        if self._seen_s - self._learnt_s >= MAT_EVERY_S:
            self._learnt_s = self._seen_s
            activity.learn_mat(lying.covered_cells())
        cells = activity.come_to_rest(lying.boxes)
        if cells is None:
            return None
        if activity.new_scene():
            self._die_px = None
        thrown = lying.update(self._dice_in(cells), cells, self._seen_s)
        fresh = [die for die, moment in thrown.items() if self._since_opening(moment)]
        return _throw(self._frames[-1], [_moved(die, *self._corner) for die in fresh])

    def _since_opening(self, moment: Moment) -> bool:
        """Whether what was first seen at this moment is known to have happened after the roll opened."""
        return moment.time_s > self._opened_s and moment.before_s >= self._opened_s - FRESH_S

    def _dice_in(self, cells: Cells) -> list[Die]:
        region = bounds(cells, self._watched(self._frames[-1]))
        dice = [] if region is None else self._read(region, list(self._frames)[:-1])
        if sure := [die.box[2] - die.box[0] for die in dice if die.doubt is None]:
            self._die_px = statistics.median(sure) / BOX_WIDTHS[self._sides]
        return dice

    def _read(self, region: Box, voters: Sequence[Picture]) -> list[Die]:
        """The dice in a region of the tray, looked for at the size of the last ones before any other."""
        picture, (across, down) = self._frames[-1], self._corner
        within = region[0] + across, region[1] + down, region[2] + across, region[3] + down
        dice = read_dice(picture, self._sides, within=within, size=self._die_px, voters=voters).dice
        if not dice and self._die_px:
            dice = read_dice(picture, self._sides, within=within, voters=voters).dice
        return [_moved(die, -across, -down) for die in dice]

    @property
    def _corner(self) -> tuple[int, int]:
        return self._tray[:2] if self._tray else (0, 0)


def _moved(die: Die, across: int, down: int) -> Die:
    left, top, right, bottom = die.box
    return replace(die, box=(left + across, top + down, right + across, bottom + down))
