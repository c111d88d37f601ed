"""Tells dice that were just thrown from dice that were left lying, nudged, pushed aside or held in a hand."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np

from vision.activity import Activity
from vision.dice.reading import Die
from vision.pictures import Box, Picture
from vision.stillness import Cells, differing

NUDGE_BOXES = 1.8  # A die that shows the same face this close to where one lay may be that very die.
JOLT_CHANGES = 5  # So many separate changes besides the dice mean that the camera or the mat has moved.
HIDDEN_FOR_S = 120.0
CARRIED_FOR_S = 3.0  # A die that has left its place may still be on its way to another.


class _Whereabouts(Enum):
    SEEN = auto()
    HIDDEN = auto()
    GONE = auto()


@dataclass(frozen=True)
class _Known:
    die: Die
    seen_s: float
    whereabouts: _Whereabouts = _Whereabouts.SEEN
    until_s: float = math.inf


class _Arrival(Enum):
    THROWN = auto()
    MOVED = auto()
    UNSEEN = auto()  # A hand hid it, and it shows the same face in much the same place.


class LyingDice:
    """The dice on the table, brought up to date whenever a part of it comes to rest."""

    def __init__(self, activity: Activity, dice: Sequence[Die], time_s: float) -> None:
        self._activity = activity
        self._known = [_Known(die, time_s) for die in dice]
        activity.guess_mat(self.boxes)

    @property
    def boxes(self) -> list[Box]:
        return [known.die.box for known in self._known if known.whereabouts is not _Whereabouts.GONE]

    def covered_cells(self) -> Cells:
        """Where the bare mat cannot be seen: under the dice, and under whatever hides some of them."""
        hidden = [known.die.box for known in self._known if known.whereabouts is _Whereabouts.HIDDEN]
        return self._activity.cells(self.boxes, 0.3) | self._activity.cells(hidden, 1)

    def update(self, seen: Sequence[Die], cells: Cells, time_s: float) -> list[Die]:
        """Take the dice `seen` around the cells that came to rest, and return those that were thrown."""
        activity = self._activity
        changed, strange = differing(activity.now, activity.rest), differing(activity.now, activity.mat)
        new_scene = activity.new_scene()
        here = [die for die in seen if (cells & self._under(die)).any()]
        held = [] if new_scene else [die for die in here if self._in_a_hand(die, strange)]
        landed = [die for die in here if die not in held]
        self._known = [known for known in self._known if time_s < known.until_s]
        if new_scene:
            self._known = [known for known in self._known if known.whereabouts is not _Whereabouts.GONE]
        before = [
            known
            for known in self._known
            if known.whereabouts is not _Whereabouts.SEEN or (cells & self._under(known.die)).any()
        ]
        pairs = _pair_up(landed, [known.die for known in before])

        thrown = self._thrown(landed, pairs, {known.die: known for known in before}, changed)
        missing = [known for known in before if known.die not in pairs.values()]
        self._known = [known for known in self._known if known not in before]
        self._known += [_Known(die, time_s) for die in landed]
        if new_scene and landed:
            activity.guess_mat(self.boxes)
        else:  # In the dark, or behind a sleeve that fills the view, the dice are still there.
            self._known += [self._missed(known, changed, strange, time_s) for known in missing]
        activity.dealt_with(cells, activity.cells(die.box for die in held))
        return thrown

    def lay_already(self, die: Die, small: Picture, time_s: float) -> bool:
        """Whether the die has not left its place since `time_s`, when the table looked like `small`."""
        under = self._under(die)
        if differing(self._activity.now, small)[under].mean() > 0.15:
            return False
        return not (self._stands_out(die) and any(odd[under].mean() < 0.1 for odd in self._oddities(time_s)))

    def _thrown(self, dice: list[Die], pairs: dict[Die, Die], before: dict[Die, _Known], changed: Cells) -> list[Die]:
        carried, new_scene = _carried_along(dice, list(before)), self._activity.new_scene()
        dice_cells = self._activity.cells((die.box for die in dice), 0.1)  # A heap of dice is no hand.
        arrivals = {}
        for die in (die for die in dice if die not in carried):
            if die in pairs and new_scene:
                arrivals[die] = _Arrival.MOVED if _boxes_apart(die, pairs[die]) < 0.3 else _Arrival.THROWN
            elif die in pairs:
                arrivals[die] = self._arrival(die, before[pairs[die]], dice_cells)
            elif changed[self._under(die)].any():
                arrivals[die] = _Arrival.THROWN
        if _Arrival.THROWN not in arrivals.values():
            return []
        upset = len(pairs) > 0.6 * len(before) if new_scene else self._jolted(changed, [*dice, *before])
        if upset and all(die in pairs for die in arrivals):
            return []
        return [
            die if arrival is _Arrival.THROWN else replace(die, doubt=die.doubt or "nudged")
            for die, arrival in arrivals.items()
            if arrival is not _Arrival.MOVED
        ]

    def _jolted(self, changed: Cells, dice: list[Die]) -> bool:
        others = changed & ~self._activity.cells((die.box for die in dice), 1)
        return cv2.connectedComponents(cv2.dilate(others.view(np.uint8), np.ones((5, 5))))[0] > JOLT_CHANGES

    def _arrival(self, die: Die, known: _Known, dice: Cells) -> _Arrival:
        """How a die got here, given that one with its face lay here or elsewhere before."""
        activity, old, since_s = self._activity, known.die, known.seen_s
        neighbours = activity.cells((box for box in self.boxes if box != old.box), 0.3)
        under, around = self._under(die), activity.cells([die.box], 0.7) & ~activity.cells(self.boxes, 0.3)
        if _boxes_apart(die, old) > NUDGE_BOXES or known.whereabouts is _Whereabouts.GONE:
            return _Arrival.MOVED if self._left_by_a_hand(under, around, dice, since_s) else _Arrival.THROWN
        lefts, tops, rights, bottoms = zip(die.box, old.box, strict=True)
        both = activity.cells([(min(lefts), min(tops), max(rights), max(bottoms))]) & (under | ~neighbours)
        handled, stands_out = False, self._stands_out(die)
        trace = 0.15 * differing(activity.now, activity.mat)[under].sum()
        for odd in self._oddities(since_s):
            if stands_out and odd[both].sum() <= trace and not _hand_at(around, odd & ~dice):
                return _Arrival.THROWN
            handled = handled or (odd[both].mean() > 0.9 and _hand_at(around, odd & ~dice))
        return _Arrival.UNSEEN if handled and _boxes_apart(die, old) > 0.15 else _Arrival.MOVED

    def _left_by_a_hand(self, under: Cells, around: Cells, dice: Cells, since_s: float) -> bool:
        """Whether a hand was there when a die's place last looked different. A thrown die arrives by itself."""
        activity = self._activity
        later = earlier = activity.now
        for time_s, small in activity.trail():
            if time_s <= since_s:
                break
            later, earlier = earlier, small
            if differing(small, activity.now)[under].mean() > 0.25:
                break
        return any(_hand_at(around, self._passing(small) & ~dice) for small in (earlier, later))

    def _passing(self, small: Picture) -> Cells:
        """What was neither mat nor standing there all along. Clay that was moved lately is no hand."""
        activity = self._activity
        return differing(small, activity.mat) & (differing(small, activity.now) | differing(small, activity.rest))

    def _oddities(self, since_s: float) -> Iterator[Cells]:
        """What was not bare mat in each frame after `since_s`, newest first."""
        for time_s, small in self._activity.trail():
            if time_s <= since_s:
                return
            yield differing(small, self._activity.mat)

    def _under(self, die: Die) -> Cells:
        return self._activity.cells([die.box], -0.1)

    def _ring(self, die: Die) -> Cells:
        return self._activity.cells([die.box], 0.8) & ~self._activity.cells([die.box, *self.boxes], 0.3)

    def _stands_out(self, die: Die) -> bool:
        return _share(differing(self._activity.now, self._activity.mat), self._under(die)) > 0.3

    def _missed(self, known: _Known, changed: Cells, strange: Cells, time_s: float) -> _Known:
        """A die that was not seen may be there all the same, if nothing changed or something lies over it."""
        if known.whereabouts is _Whereabouts.GONE:
            return known
        under, ring = self._under(known.die), self._ring(known.die)
        if _share(strange, under) > 0.3 and (not changed[under].any() or _share(strange, ring) > 0.15):
            return replace(known, whereabouts=_Whereabouts.HIDDEN, until_s=min(known.until_s, time_s + HIDDEN_FOR_S))
        return replace(known, whereabouts=_Whereabouts.GONE, until_s=time_s + CARRIED_FOR_S)

    def _in_a_hand(self, die: Die, strange: Cells) -> bool:
        """Whether it is ringed by the colour of skin, where the mat has another. A shadow keeps the mat's hue."""
        ring = self._ring(die)
        if _share(strange, ring) < 0.7:
            return False
        now, mat = (np.median(each[ring], axis=0) + 1 for each in (self._activity.now, self._activity.mat))
        blue, green, red = now / now.sum()
        return bool(
            red > green + 0.02 and 0.12 < blue < green + 0.02 and math.dist(now / now.sum(), mat / mat.sum()) > 0.04
        )


def _share(cells: Cells, among: Cells) -> float:
    return float(cells[among].mean()) if among.any() else 0.0


def _hand_at(around: Cells, odd: Cells) -> bool:
    """Whether something far larger than a die, or a fair part of something that reaches in, touches these cells."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(odd.view(np.uint8))
    touching = np.unique(labels[around & odd]).astype(np.intp)
    reaching_in = np.isin(touching, np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
    return bool((stats[touching, cv2.CC_STAT_AREA] > np.where(reaching_in, 0.5, 1.2) * max(around.sum(), 16)).any())


def _middle(die: Die) -> tuple[float, float]:
    return (die.box[0] + die.box[2]) / 2, (die.box[1] + die.box[3]) / 2


def _boxes_apart(a: Die, b: Die) -> float:
    return math.dist(_middle(a), _middle(b)) / (a.box[2] - a.box[0])


def _pair_up(dice: Sequence[Die], old_dice: Sequence[Die]) -> dict[Die, Die]:
    """For each die, an old one that it could be, nearest first. A doubtful face matches any that is close by."""
    pairs: dict[Die, Die] = {}
    for die, old in sorted(((die, old) for die in dice for old in old_dice), key=lambda pair: _boxes_apart(*pair)):
        alike = die.value == old.value or (bool(die.doubt or old.doubt) and _boxes_apart(die, old) < NUDGE_BOXES)
        if alike and die not in pairs and old not in pairs.values():
            pairs[die] = old
    return pairs


def _carried_along(dice: Sequence[Die], old_dice: Sequence[Die]) -> set[Die]:
    """Dice that all moved by the same step, as when their tray is slid or the camera is bumped."""
    steps = [
        (die, np.subtract(_middle(die), _middle(old)) / (die.box[2] - die.box[0]))
        for die in dice
        for old in old_dice
        if die.value == old.value
    ]
    groups = (
        {die for die, other in steps if math.dist(step, other) < 0.3} for _, step in steps if math.hypot(*step) > 0.3
    )
    largest = max(groups, key=len, default=set())
    return largest if len(largest) >= max(2, min(len(dice), len(old_dice)) * 0.6) else set()
