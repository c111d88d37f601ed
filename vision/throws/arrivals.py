"""Looks back through the latest frames for how a die came to its place. A thrown die gets there by itself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.reading import Die
from vision.pictures import Picture
from vision.throws.activity import Activity, Moment
from vision.throws.stillness import Cells, differing, differing_at_any_focus, exposed_like, softened

SAME_PLACE_BOXES = 0.5
ALIKE = 0.7  # The correlation from which a place is taken to show the same die.
STANDS_OUT = 0.1  # With less of its place unlike the mat, a die is part of the mat's pattern.
TRACE = 0.25  # Less than this share of a die's cells is noise.
ROLLING_S = 0.8  # How long before a die stops, and how near, it is looked for on its way.
ROLLING_BOXES = 4.0
HAND_BOXES = 4.0  # In the area of a die's box. A quarter is enough for fingers that reach in from the edge.
HAND_SPEED = 30.0  # In boxes a second: about 0.7 metres.
USUAL_GAP_S = 0.1  # The longest time between frames, if none is lost.
DARKEST_SHADOW = 0.5  # The share of the light that is left in it.
SHADOW_TINT = 9  # Of 255: how far a shadow may stray from the mat's own hue.


class Way(Enum):
    ROLLED = auto()
    APPEARED = auto()  # From one frame to the next, on a still table.
    SHADED = auto()  # Under a shadow, or what may be a hand of the mat's own hue.
    HANDLED = auto()


@dataclass(frozen=True)
class Arrival:
    way: Way
    moment: Moment

    @property
    def alone(self) -> bool:
        return self.way in (Way.ROLLED, Way.APPEARED)


@dataclass(frozen=True, eq=False)
class Sighting:
    """A die at rest, with the thumbnail that shows it."""

    die: Die
    small: Picture
    time_s: float


@dataclass(frozen=True)
class Passage:
    """From where a die last showed to where one that may be the same arrived."""

    boxes: float
    took_s: float  # At the most.
    unmoved: bool  # It lies exactly as the other did.
    watched: bool  # Some frame fell in between.
    lifted: bool  # Both places and the way between were bare at once. A die that is pushed is always on the way.


class Hindsight:
    """The past of the `dice` that have just come to rest, on a table where others lay `before`."""

    def __init__(self, activity: Activity, dice: Sequence[Die], before: Sequence[Die]) -> None:
        self._activity = activity
        self._old_places = activity.cells((die.box for die in before), 0.1)
        self._dice = activity.cells((die.box for die in dice), 0.1)  # A heap of dice is no hand,
        self.odd = differing_at_any_focus(activity.now, activity.mat)
        self._changed = differing(activity.now, activity.rest)
        self._standing = self.odd & ~self._changed  # nor is clay that was moved lately.
        self._unlike_mat = differing(activity.now, activity.mat)
        self._passed: dict[Moment, Cells] = {}

    def arrival(self, die: Die, since_s: float) -> Arrival | None:
        """How the die came, or None if it has lain there since then. A hand may have passed over it afterwards."""
        if self._unlike_mat[self._activity.cells([die.box], -0.1)].mean() < STANDS_OUT:
            return None
        moments = self._since(since_s)
        there = self._showing(die, self._activity.now, moments)
        arrivals = [
            Arrival(self._way(die, moments[: at + 1]), moments[at])
            for at in range(1, len(moments))
            if there[at] and not there[at - 1]
        ]
        alone = [arrival for arrival in arrivals if arrival.alone]
        if alone:
            return alone[-1]
        return arrivals[0] if arrivals and not there[0] else None

    def passage(self, old: Sighting, die: Die, arrival: Arrival) -> Passage | None:
        """What was seen from an `old` die's last showing to this arrival, or None if the two lay there at once."""
        moments = [moment for moment in self._since(old.time_s) if moment.time_s <= arrival.moment.time_s]
        apart = boxes_apart(die, old.die) > SAME_PLACE_BOXES
        if len(moments) < 2 or (apart and self._showing(old.die, old.small, moments[-1:])[0]):
            return None
        cleared = self._first_clear(old.die, die, moments)
        earlier = moments[: cleared or -1]
        there = np.flatnonzero(self._showing(old.die, old.small, earlier))
        left = moments[there[-1] + 1] if len(there) else moments[0]
        return Passage(
            boxes=boxes_apart(die, old.die),
            took_s=arrival.moment.time_s - left.before_s if len(there) else math.inf,
            unmoved=not apart and self._lies_as(old),
            watched=left is not arrival.moment,
            lifted=cleared is not None,
        )

    def still_shows(self, old: Sighting) -> bool:
        """Whether a die from before can be made out in its place, though it may not have been read."""
        return bool(self._showing(old.die, old.small, [self._activity.trail[-1]])[0])

    def _lies_as(self, old: Sighting) -> bool:
        place = self._activity.cells([old.die.box])
        changed = differing(self._activity.now, old.small)
        return bool(changed[place].sum() < TRACE / 2 * self._unlike_mat[place].sum())

    def _first_clear(self, old: Die, die: Die, moments: Sequence[Moment]) -> int | None:
        """The first of the moments at which both places and the way between them were bare."""
        both = self._activity.cells([old.box, die.box], -0.1)
        way = np.zeros(both.shape, np.uint8)
        cv2.fillConvexPoly(way, cv2.convexHull(cv2.findNonZero(both.view(np.uint8))), 1)
        watched = both | (way.view(bool) & ~self._standing)
        trace = TRACE * self.odd[self._activity.cells([die.box], -0.1)].sum()
        return next((at for at in range(1, len(moments)) if np.count_nonzero(moments[at].odd & watched) < trace), None)

    def _since(self, time_s: float) -> list[Moment]:
        """The moments after this time, led by the one that shows the table as it was then."""
        moments = list(self._activity.trail)
        return moments[max(0, sum(moment.time_s <= time_s for moment in moments) - 1) :]

    def _showing(self, die: Die, small: Picture, moments: Sequence[Moment]) -> NDArray[np.bool_]:
        """In which moments the die's place looks as it does in `small`, in any light."""
        place = np.nonzero(self._activity.cells([die.box]))
        looks = [small, self._activity.mat, *(moment.small for moment in moments)]
        patches = np.stack([each[place] for each in looks]).astype(np.float32)
        patterns = (patches - patches.mean(axis=1, keepdims=True)).reshape(len(looks), -1)
        patterns /= np.linalg.norm(patterns, axis=1, keepdims=True) + 1e-3
        likeness = patterns @ patterns[0]
        # A faint die on a bold mat leaves its place looking much as it did.
        return np.asarray(likeness[2:] > np.clip((1 + likeness[1]) / 2, ALIKE, 0.9))

    def _way(self, die: Die, moments: Sequence[Moment]) -> Way:
        """How a die came that first showed at the last of these moments."""
        gap_s = moments[-1].time_s - moments[-1].before_s
        reach = 0.1 + HAND_SPEED * max(0.0, gap_s - USUAL_GAP_S)  # A hand may come and go while frames are lost.
        shaded = [moment for moment in moments[-2:] if self._hand_at(die, self._passing(moment), reach)]
        if any(self._hand_at(die, self._solid(moment), reach) for moment in shaded):
            return Way.HANDLED
        if shaded:
            return Way.SHADED
        if moments[-1].before_s - moments[-2].time_s > USUAL_GAP_S:
            return Way.APPEARED
        lately = [moment for moment in moments[:-1] if moment.time_s > moments[-1].time_s - ROLLING_S]
        return Way.ROLLED if self._rolled_up(die, lately) else Way.SHADED

    def _rolled_up(self, die: Die, moments: Sequence[Moment]) -> bool:
        """Whether something of the die's colour moved near its place.

        A hand that matches the mat shows only in scraps, and the die that it uncovers was never seen on its way.
        """
        activity = self._activity
        body = activity.cells([die.box], -0.1) & self._unlike_mat
        near = np.nonzero(activity.cells([die.box], ROLLING_BOXES) & ~(self._dice | self._old_places))
        colour = activity.now[body].mean(axis=0)
        contrast = float(np.linalg.norm(activity.now[body] - activity.mat[body].astype(float), axis=1).mean())
        # The remembered mat may be out of date, where clay was moved a moment ago.
        unlike = [np.linalg.norm(ground[near] - colour, axis=1) for ground in (activity.mat, activity.now)]
        within = np.minimum(np.minimum(*unlike), contrast) / 2
        alike = (
            moment.odd[near] & (np.linalg.norm(moment.small[near] - colour, axis=1) < within) for moment in moments
        )
        return any(cells.sum() >= TRACE * body.sum() for cells in alike)

    def _hand_at(self, die: Die, passing: Cells, reach: float) -> bool:
        """Whether something far larger than a die is within `reach` boxes of it."""
        near = self._activity.cells([die.box], reach)
        # On a patterned mat a hand has gaps, wherever it happens to match.
        _, labels = cv2.connectedComponents(cv2.morphologyEx(passing.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3))))
        touching = np.isin(labels, np.unique(labels[near & passing])) & passing & ~self._dice
        reaching_in = touching[[0, -1]].any() or touching[:, [0, -1]].any()
        return bool(touching.sum() > HAND_BOXES * self._activity.cells([die.box]).sum() / (4 if reaching_in else 1))

    def _passing(self, moment: Moment) -> Cells:
        """What was neither mat nor there all along. The mat may have been learnt anew since that moment."""
        if moment not in self._passed:
            self._passed[moment] = moment.odd & (self._changed | differing(moment.small, self._activity.now))
        return self._passed[moment]

    def _solid(self, moment: Moment) -> Cells:
        """What was passing, less shadows: they dim the mat and keep its hue."""
        solid = self._passing(moment).copy()
        seen = softened(moment.small)[solid].astype(np.float32)
        mat = softened(exposed_like(moment.small, self._activity.mat))[solid].astype(np.float32)
        light = ((seen.sum(axis=1) + 1) / (mat.sum(axis=1) + 1)).clip(DARKEST_SHADOW, 1)
        solid[self._passing(moment)] = np.abs(seen - light[:, None] * mat).max(axis=1) > SHADOW_TINT
        return solid


def middle(die: Die) -> tuple[float, float]:
    return (die.box[0] + die.box[2]) / 2, (die.box[1] + die.box[3]) / 2


def boxes_apart(a: Die, b: Die) -> float:
    return math.dist(middle(a), middle(b)) / (a.box[2] - a.box[0])
