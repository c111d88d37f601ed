"""What has been going on where on the table, remembered in thumbnails."""

from collections import deque
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.pictures import Box, Picture
from vision.stillness import REST_FRAMES, REST_S, Cells, differing, exposed_like

TRAIL_FRAMES = 150
APART_CELLS = 10  # Changes within twice this of each other are one event.
ARM_SHARE = 0.01  # Of the picture. Something this large that reaches in from the edge is not a rolling die.
PATIENCE_S = 1.5  # How long dice at rest wait for something small that keeps moving elsewhere.
PART_OF_THE_MAT_S = 3.0
NEW_SCENE_SHARE = 0.5
SUDDEN_NEW_SCENE_SHARE = 0.1


class Activity:
    """Says which parts of the picture have changed and come to rest, even while an arm moves somewhere else.

    `now` is the newest thumbnail, `rest` each cell as it was last dealt with, and `mat` the bare table.
    """

    def __init__(self, small: Picture, picture_shape: tuple[int, ...], time_s: float) -> None:
        self.now, self.rest, self.mat = small, small, small
        self._cell_px = picture_shape[1] / small.shape[1], picture_shape[0] / small.shape[0]
        self._moved_s = np.full(small.shape[:2], -np.inf)
        self._stirred = np.zeros(small.shape[:2], bool)
        self._trail = deque([(-np.inf, small)], maxlen=TRAIL_FRAMES)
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
            self._trail.append((time_s, small))

    def come_to_rest(self, dice: Iterable[Box]) -> Cells | None:
        """The cells to look at now, if any: those that changed, or that hold one of these dice, and are quiet again."""
        if not self._stirred.any():
            return None
        busy = self._moved_s > min(self._times[-1] - REST_S + 1e-6, self._times[0])
        changed = differing(self.now, self.rest)
        self._stirred &= busy | changed | self.cells(dice)
        if not (self._stirred & ~busy).any():
            return None
        if not busy.any():
            return self._stirred.copy()
        events = (self._stirred | changed).view(np.uint8)
        _, labels = cv2.connectedComponents(cv2.dilate(events, np.ones((2 * APART_CELLS + 1,) * 2, np.uint8)))
        restless = np.unique(labels[busy])
        quiet = self._stirred & ~np.isin(labels, restless)
        if not quiet.any():
            return None
        waited_s = self._times[-1] - self._moved_s[quiet].max()
        only_arms = all(_is_arm((labels == label) & (events > 0)) for label in restless)
        return quiet if only_arms or waited_s >= PATIENCE_S else None

    def new_scene(self) -> bool:
        """Whether most of the picture has changed, or a good part of it from one frame to the next and never again."""
        sudden = len(self._trail) > 1 and self._trail[-1][0] - self._trail[-2][0] > REST_S
        return bool(differing(self.now, self.rest).mean() > (SUDDEN_NEW_SCENE_SHARE if sudden else NEW_SCENE_SHARE))

    def trail(self) -> Iterator[tuple[float, Picture]]:
        """The time and thumbnail of the latest frames in which something moved, newest first."""
        return reversed(self._trail)

    def dealt_with(self, cells: Cells, withheld: Cells) -> None:
        """Take these cells as they are now, except that those `withheld` will seem new when they are next stirred."""
        busy = self._stirred & ~cells
        self.rest = np.where(busy[..., None], exposed_like(self.now, self.rest), self.now)
        self.rest[withheld] = self.mat[withheld]
        self._stirred = busy

    def learn_mat(self, spared: Cells) -> None:
        """Whatever has lain still for a while is part of the mat, outside the cells that are `spared`."""
        quiet = (self._moved_s < self._times[-1] - PART_OF_THE_MAT_S) & ~spared
        self.mat = np.where(quiet[..., None], self.now, exposed_like(self.now, self.mat))

    def guess_mat(self, dice: Iterable[Box]) -> None:
        """Start afresh from the picture as it is, painting out these dice."""
        hidden = self.cells(dice, 0.3).view(np.uint8)
        self.mat = np.asarray(cv2.inpaint(self.now, hidden, 2, cv2.INPAINT_TELEA), np.uint8)


def _is_arm(cells: Cells) -> bool:
    return bool(cells.mean() > ARM_SHARE and (cells[[0, -1]].any() or cells[:, [0, -1]].any()))
