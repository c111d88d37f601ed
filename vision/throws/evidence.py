"""Questions about a die that the last few seconds can answer: when it stopped, and whether a hand had a part in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pictures import Box
from vision.throws.history import History, Snapshot, border, components
from vision.throws.stillness import Cells, differing

ALIKE = (0.7, 0.9)  # The correlation from which thumbnails show the same die: more for a faint die on a bold mat.
STANDS_OUT = 0.1  # With less of its place unlike the mat, a die is part of the mat's pattern.
TRACE = 0.25  # Less than this share of a die's cells is noise.
HAND_BOXES = 4.0  # The least area of a hand, in dice boxes.
FINGERS_BOXES = 1.5  # The same for what reaches in from the picture's edge.
TOUCH_BOXES = 0.15
HELD_SHARE = 0.4  # Of the ring around a die. One that has rolled up against a hand has less.
HAND_SPEED = 30.0  # In boxes a second: about 0.7 metres.
DIE_SPEED = 45.0  # The same for a die that is flicked or knocked.
USUAL_GAP_S = 0.15  # The longest time between examined frames, if none is lost.
PATH_BOXES = 0.6  # How far a sliding die may stray from the straight line.


@dataclass(frozen=True)
class Arrival:
    """A die came to its place between the frames at `before_s` and `time_s`.

    `by_hand`: it lay in a hand, or something large moved against it. `sudden`: nothing moved in the frames on
    either side, as when one photograph follows another.
    """

    before_s: float
    time_s: float
    by_hand: bool
    sudden: bool


def stands_out(history: History, box: Box) -> bool:
    inside = history.cells([box], -0.1)
    return bool(inside.any() and history.now.foreground[inside].mean() >= STANDS_OUT)


def arrival(history: History, box: Box, since_s: float, dice: Sequence[Box]) -> Arrival | None:
    """How the die in `box` came, or None if it has lain there all along. A hand may have passed over it afterwards.

    `since_s` is when another die last lay in that place, and `dice` are all that lie on the table.
    """
    snapshots = list(history.snapshots)
    there = _showing(history, box, snapshots)
    there[[each.time_s <= since_s for each in snapshots]] = False
    arrivals = []
    for at in np.flatnonzero(there[1:] & ~there[:-1]) + 1:
        before, first = snapshots[at - 1], snapshots[at]
        around = snapshots[at - 1 : at + 3]
        moved = np.any([each.moving for each in around], axis=0)
        # A hand may come and go while frames are lost.
        reach = TOUCH_BOXES + HAND_SPEED * max(0.0, first.time_s - before.time_s - USUAL_GAP_S)
        if sudden := sum(each.moving.any() for each in around) == 1:
            by_hand = hand_at(history, before.solid & before.arms & ~first.foreground, box, dice)
        else:
            touched = (hand_at(history, each.solid, box, dice, reach, moved) for each in (before, first))
            by_hand = in_a_hand(history, first, box, dice) or any(touched)
        arrivals.append(Arrival(before.time_s, first.time_s, by_hand, sudden and not by_hand))
    alone = [each for each in arrivals if not each.by_hand]
    return alone[-1] if alone else arrivals[0] if arrivals and not there[0] else None


def hand_at(
    history: History, mask: Cells, box: Box, dice: Sequence[Box], reach: float = TOUCH_BOXES, moved: Cells | None = None
) -> bool:
    """Whether the mask has something far larger than a die within `reach` boxes. Only what `moved` counts, if given."""
    labels = components(mask)
    blob = np.isin(labels, np.unique(labels[history.cells([box], reach) & mask])) & mask
    counted = blob & ~history.cells(dice, 0.1) & (True if moved is None else moved)
    least = FINGERS_BOXES if border(blob).any() else HAND_BOXES
    return bool(counted.sum() > least * history.cells([box]).sum())


def in_a_hand(history: History, snapshot: Snapshot, box: Box, dice: Sequence[Box]) -> bool:
    """Whether much of what is around the die is an arm and not the mat."""
    ring = history.cells([box], 0.6) & ~history.cells(dice, 0.2)
    return bool(ring.any() and (snapshot.solid & snapshot.arms)[ring].mean() > HELD_SHARE)


def path_never_clear(history: History, start: Box, end: Box, left_s: float, stopped_s: float) -> bool:
    """Whether something was on the way between two places in every frame. A die that is pushed or knocked always is."""
    ends = history.cells([start, end], PATH_BOXES).view(np.uint8)
    path = cv2.fillConvexPoly(ends, cv2.convexHull(cv2.findNonZero(ends)), 1).view(bool)
    now, place = history.now, history.cells([end], -0.1)
    trace = TRACE * now.foreground[place].sum()
    for each in history.snapshots:
        if left_s < each.time_s < stopped_s:
            within_reach = path & history.cells([start], DIE_SPEED * (each.time_s - left_s))
            if (each.foreground & within_reach & (place | differing(each.thumbnail, now.thumbnail))).sum() < trace:
                return False
    return True


def something_rolls(history: History, like: Box, dice: Sequence[Box], since_s: float) -> bool:
    """Whether anything of about a die's size, apart from these dice and from any arm, has moved since then."""
    now, area = history.now, history.cells([like]).sum()
    labels = components(now.foreground)
    fresh = now.foreground & history.moved_after(since_s) & ~history.cells(dice, 0.3)
    sizes = np.bincount(labels.ravel())
    moved = np.bincount(labels[fresh], minlength=len(sizes))
    trace = TRACE * now.foreground[history.cells([like], -0.1)].sum()
    return bool(((moved > trace) & (sizes < HAND_BOXES * area)).any())


def _showing(history: History, box: Box, snapshots: Sequence[Snapshot]) -> Cells:
    """In which snapshots the place looks as it does now, in any light."""
    place = np.nonzero(history.cells([box]))
    looks = [history.now.thumbnail, history.now.background, *(each.thumbnail for each in snapshots)]
    patches = np.stack([each[place] for each in looks]).astype(np.float32)
    patterns = (patches - patches.mean(axis=1, keepdims=True)).reshape(len(looks), -1)
    patterns /= np.linalg.norm(patterns, axis=1, keepdims=True) + 1e-3
    likeness = patterns @ patterns[0]
    return np.asarray(likeness[2:] > np.clip((1 + likeness[1]) / 2, *ALIKE))
