"""Finds the dice that have just come to rest. Each is judged by its own pixels, whatever moves elsewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.dice.finder import LIKELY_SCORE, SIZES, SMALL_PX, Spot, find_spots
from vision.dice.network import shipped
from vision.dice.reader import BOX_WIDTHS, read_dice
from vision.dice.reading import Die
from vision.pictures import Box, Picture
from vision.throws.evidence import stands_out
from vision.throws.history import History, components
from vision.throws.patches import around, boxes_apart, patch, similarity
from vision.throws.stillness import Cells

REST_S = 0.15  # For this long a die's own pixels must stay the same: three frames at ten a second.
AT_REST = 0.9  # The similarity of those frames.
QUIET_S = 0.28  # A die too noisy for that is at rest once nothing at its place has moved for this long.
SAME_PLACE_BOXES = 0.5
LARGEST_DIE = 0.6  # Of the frame's shorter side.
MOST_BLOBS = 4
LONGEST_BLOB = 2.2  # In its own widths: a die with its shadow.


@dataclass(frozen=True)
class Found:
    """The new dice that lie still, and the places of what looks like a die but does not."""

    dice: tuple[Die, ...] = ()
    unsettled: tuple[Box, ...] = ()


@dataclass(frozen=True)
class Search:
    """One frame's search. `pictures` span at least REST_S, from `since_s` up to the newest.

    `tiny_px` is the width of dice that are known to be too small to find at half size, which is four times as quick.
    """

    history: History
    pictures: Sequence[Picture]
    since_s: float
    sides: int
    tiny_px: float | None

    def run(self, cells: Cells, is_new: Callable[[Box], bool]) -> Found:
        """Look in these cells, for dice in places that are new."""
        spots = find_spots(self.pictures[-1], shipped("finder"), self.history.bounds(cells), self.tiny_px)
        # A whole mat can pass for a die, and reading that would search the picture all over again.
        boxes = {self._box(spot): spot for spot in spots if spot.size < LARGEST_DIE * min(self.pictures[-1].shape[:2])}
        scores = {box: spot.score for box, spot in boxes.items() if is_new(box) and stands_out(self.history, box)}
        resting = [box for box in scores if self._at_rest(box)]
        dice: list[Die] = []

        def unread(box: Box) -> bool:
            return all(boxes_apart(die.box, box) > SAME_PLACE_BOXES for die in dice)

        def read(within: Box, size: float | None) -> None:
            reading = read_dice(self.pictures[-1], self.sides, within=within, size=size, voters=self.pictures[:-1])
            dice.extend([die for die in reading.dice if is_new(die.box) and unread(die.box) and self._at_rest(die.box)])

        if resting:
            read(around(resting), self.tiny_px)
        # The finder may overlook at one scale what it sees at another, so what has just stopped gets a second look.
        for box in self._still_blobs(cells & ~self.history.cells((die.box for die in dice), 0.3)):
            size = min(box[2] - box[0], box[3] - box[1]) / BOX_WIDTHS[self.sides]
            read(box, min(size, SMALL_PX - 1) if size < SIZES[1] else size)
        unsettled = [box for box, score in scores.items() if score >= LIKELY_SCORE and box not in resting]
        return Found(tuple(dice), tuple(filter(unread, unsettled)))

    def read_again(self, dice: Sequence[Die]) -> list[Die]:
        """The same dice after another look at them all together, in which a cocked one shows against the others.

        A doubt is lifted only when two readings in a row agree.
        """
        within = around(die.box for die in dice)
        fresh = read_dice(self.pictures[-1], self.sides, within=within, size=self.tiny_px, voters=self.pictures[:-1])
        return [
            _combined(die, next((new for new in fresh.dice if boxes_apart(die.box, new.box) < SAME_PLACE_BOXES), die))
            for die in dice
        ]

    def _box(self, spot: Spot) -> Box:
        half = spot.size * BOX_WIDTHS[self.sides] / 2
        return round(spot.x - half), round(spot.y - half), round(spot.x + half), round(spot.y + half)

    def _at_rest(self, box: Box) -> bool:
        moved = self.history.moved_after(min(self.history.now.time_s - QUIET_S, self.since_s))
        if not moved[self.history.cells([box], -0.1)].any():
            return True
        look = patch(self.pictures[-1], box)
        return all(similarity(look, patch(earlier, box)) >= AT_REST for earlier in self.pictures[:-1])

    def _still_blobs(self, cells: Cells) -> Iterator[Box]:
        """The largest few compact things among these cells that have stopped moving, and are no part of an arm."""
        labels = components(cells) * cells
        busy = self.history.moved_after(self.since_s) | self.history.now.arms
        areas = np.bincount(labels.ravel())
        areas[[0, *np.unique(labels[busy])]] = 0
        for label in np.argsort(-areas)[:MOST_BLOBS]:
            left, top, right, bottom = box = self.history.bounds(labels == label)
            narrow, long = sorted((right - left, bottom - top))
            if areas[label] and narrow >= 2 * SIZES[0] and long <= LONGEST_BLOB * narrow:
                yield box


def _combined(old: Die, new: Die) -> Die:
    if old.doubt == "cocked" or (old.doubt is None and new.doubt not in (None, "cocked")):
        return old  # A shadow or a finger has come since.
    return replace(new, box=old.box, doubt=new.doubt or (None if new.value == old.value else "unclear"))
