"""What has been going on where on the table, remembered in thumbnails."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Box, Picture
from vision.throws.stillness import REST_FRAMES, REST_S, Cells, differing, differing_at_any_focus, exposed_like

TRAIL_FRAMES = 150
BESIDE_CELLS = 1  # Nothing is at rest while something moves within twice this of it.
APART_CELLS = 10  # Changes within twice this of each other may be parts of one arm.
ARM_SHARE = 0.01  # Of the picture. Something this large that reaches in from the edge is not a rolling die.
ARM_PATIENCE_S = 0.3  # How long dice at rest wait for an arm, which may hide more of their throw.
PATIENCE_S = 1.5  # How long dice at rest wait for something small that keeps moving elsewhere.
PART_OF_THE_MAT_S = 3.0
ARM_PART_OF_THE_MAT_S = 20.0  # What reaches in from the edge may be a hand that rests on the dice.
NEW_SCENE_SHARE = 0.5
SUDDEN_NEW_SCENE_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Moment:
    """A frame in which something moved, some time after the frame before it. `odd` is all that was not bare mat."""

    before_s: float
    time_s: float
    small: Picture
    odd: Cells


class Activity:
    """Says which parts of the picture have changed and come to rest, even while an arm moves somewhere else.

    `now` is the newest thumbnail, `rest` each cell as it was last dealt with, and `mat` the bare table.
    `trail` holds the latest moments, oldest first.
    """

    def __init__(self, small: Picture, picture_shape: tuple[int, ...], time_s: float) -> None:
        self.now, self.rest, self.mat = small, small, small
        self._cell_px = picture_shape[1] / small.shape[1], picture_shape[0] / small.shape[0]
        self._moved_s = np.full(small.shape[:2], -np.inf)
        self._changed_s, self._last_learnt = self._moved_s.copy(), small
        self._stirred = np.zeros(small.shape[:2], bool)
        self.trail = deque([Moment(-np.inf, -np.inf, small, self._stirred.copy())], maxlen=TRAIL_FRAMES)
        self._times = deque([time_s], maxlen=REST_FRAMES)

    def cells(self, boxes: Iterable[Box], margin: float = 0.0) -> Cells:
        """The cells under these boxes, each widened all round by `margin` of its shorter side."""
        cells = np.zeros(self._stirred.shape, bool)
        wide, tall = self._cell_px
        for left, top, right, bottom in boxes:
            more = margin * min(right - left, bottom - top)
            rows = slice(max(0, round((top - more) / tall)), max(0, round((bottom + more) / tall)))
            cells[rows, max(0, round((left - more) / wide)) : max(0, round((right + more) / wide))] = True
        return cells

    def see(self, small: Picture, moving: Cells, time_s: float) -> None:
        self.now = small
        self._times.append(time_s)
        if moving.any():
            self._moved_s[moving] = time_s
            self._stirred |= moving
            self.trail.append(Moment(self._times[-2], time_s, small, differing_at_any_focus(small, self.mat)))

    def come_to_rest(self, dice: Iterable[Box]) -> Cells | None:
        """The cells to look at now, if any: those that changed, or that hold one of these dice, and are quiet again."""
        busy = self._moved_s > min(self._times[-1] - REST_S + 1e-6, self._times[0])
        if not (self._stirred & ~busy).any():
            return None
        changed = differing(self.now, self.rest)
        self._stirred &= busy | changed | self.cells(dice)
        if not (self._stirred & ~busy).any():
            return None
        if not busy.any():
            return self._stirred.copy()
        events = self._stirred | changed
        things = _grouped(events, BESIDE_CELLS)
        quiet = self._stirred & ~np.isin(things, np.unique(things[busy]))
        if not quiet.any():
            return None
        waited_s = self._times[-1] - self._moved_s[quiet].max() + 1e-6
        if waited_s < ARM_PATIENCE_S:
            return None
        groups = _grouped(events, APART_CELLS)
        only_arms = all(_is_arm((groups == group) & events) for group in np.unique(groups[busy]))
        return quiet if only_arms or waited_s >= PATIENCE_S else None

    def new_scene(self) -> bool:
        """Whether most of the picture has changed, or a good part of it from one frame to the next and never again.

        A hand that goes away leaves the mat as it was, and is no new scene however quick it is.
        """
        last = self.trail[-1]
        sudden = len(self.trail) > 1 and last.time_s - last.before_s < REST_S < last.time_s - self.trail[-2].time_s
        changed = (differing_at_any_focus(self.now, self.rest) & last.odd).mean()
        return bool(changed > (SUDDEN_NEW_SCENE_SHARE if sudden else NEW_SCENE_SHARE))

    def dealt_with(self, cells: Cells, withheld: Cells) -> None:
        """Take these cells as they are now, except that those `withheld` will seem new when they are next stirred."""
        busy = self._stirred & ~cells
        self.rest = np.where(busy[..., None], exposed_like(self.now, self.rest), self.now)
        self.rest[withheld] = self.mat[withheld]
        self._stirred = busy

    def learn_mat(self, spared: Cells) -> None:
        """Whatever has lain still for a while is part of the mat, outside the cells that are `spared`.

        A soft edge, such as a shadow's, creeps in without seeming to move, so this compares with its last call.
        """
        now_s = self._times[-1]
        self._changed_s[differing(self.now, self._last_learnt)] = now_s
        self._last_learnt = self.now
        odd = differing_at_any_focus(self.now, self.mat)
        groups = _grouped(odd, BESIDE_CELLS)
        at_the_edge = np.unique(np.concatenate([groups[0], groups[-1], groups[:, 0], groups[:, -1]]))
        arms = np.isin(groups, [group for group in at_the_edge if _is_arm(odd & (groups == group))])
        wait_s = np.where(arms, ARM_PART_OF_THE_MAT_S, PART_OF_THE_MAT_S)
        quiet = (np.maximum(self._moved_s, self._changed_s) < now_s - wait_s) & ~spared
        self.mat = np.where(quiet[..., None], self.now, exposed_like(self.now, self.mat))

    def guess_mat(self, dice: Iterable[Box]) -> None:
        """Start afresh from the picture as it is, painting out these dice."""
        hidden = self.cells(dice, 0.3).view(np.uint8)
        self.mat = np.asarray(cv2.inpaint(self.now, hidden, 2, cv2.INPAINT_TELEA), np.uint8)


def _grouped(cells: Cells, reach: int) -> NDArray[np.int32]:
    """A label for each cell, shared by those that are within twice this reach of each other."""
    spread = cv2.dilate(cells.view(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))
    return np.asarray(cv2.connectedComponents(spread)[1], np.int32)


def _is_arm(cells: Cells) -> bool:
    return bool(cells.mean() > ARM_SHARE and (cells[[0, -1]].any() or cells[:, [0, -1]].any()))
