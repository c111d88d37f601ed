"""The last few seconds of the table in thumbnails, and the bare mat that they are compared with."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Box, Picture
from vision.throws.stillness import Cells, differing, differing_at_any_focus, exposed_like, softened

T = TypeVar("T", bound=np.generic)

HISTORY_FRAMES = 40
LEARN_EVERY_S = 0.5
BACKGROUND_AFTER_S = 2.5  # What has been still for this long is part of the mat.
ARM_BACKGROUND_AFTER_S = 20.0  # What reaches in from the edge may be a hand that rests on the dice, or holds them.
ARM_SHARES = (0.01, 0.6)  # Of the picture. Anything larger is a change of light or of view.
GHOST_EDGES = 0.75  # Where something has been taken away, its outline is fainter now than in the background.
SOLID_SHARE = 0.2  # Of an arm together with its shadow.
SHADOW_LIGHT = (0.4, 1.6)  # How far the light changes where a shadow comes or goes.
SHADOW_TINT = 9  # Of 255: how far a shadow may stray from the mat's own hue.


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One frame's thumbnail, the cells that moved since the frame before, and the mat as it was known then."""

    time_s: float
    thumbnail: Picture
    moving: Cells
    background: Picture

    @cached_property
    def foreground(self) -> Cells:
        """All that is not bare mat."""
        return differing_at_any_focus(self.thumbnail, self.background)

    @cached_property
    def solid(self) -> Cells:
        """The foreground without shadows, which dim the mat and keep its hue."""
        seen = softened(self.thumbnail)[self.foreground].astype(np.float32)
        mat = softened(exposed_like(self.thumbnail, self.background))[self.foreground].astype(np.float32)
        light = ((seen.sum(axis=1) + 1) / (mat.sum(axis=1) + 1)).clip(*SHADOW_LIGHT)
        solid = self.foreground.copy()
        solid[self.foreground] = np.abs(seen - light[:, None] * mat).max(axis=1, initial=0) > SHADOW_TINT
        return solid

    @cached_property
    def arms(self) -> Cells:
        """Whatever is large and solid and reaches in from the edge, unless it is only the ghost of what has left."""
        arms = np.zeros_like(self.foreground)
        if self.foreground.mean() < ARM_SHARES[0]:
            return arms
        labels = components(self.foreground)
        for label in np.unique(border(labels)[border(self.foreground)]):
            blob = labels == label
            if ARM_SHARES[0] < blob.mean() < ARM_SHARES[1] and self.solid[blob].mean() > SOLID_SHARE:
                outline = _gradient(blob.view(np.uint8)) > 0
                edges, before = (_gradient(each)[outline].mean() for each in (self.thumbnail, self.background))
                arms |= blob & (edges > GHOST_EDGES * before)
        return arms


class History:
    """`snapshots` are oldest first. Boxes are in the frame's pixels, and `region` is the part of it that is watched."""

    def __init__(self, region: Box, thumbnail: Picture, time_s: float, dice: Iterable[Box]) -> None:
        self._corner = region[:2]
        self._cell_px = (region[2] - region[0]) / thumbnail.shape[1], (region[3] - region[1]) / thumbnail.shape[0]
        self._moved_s = np.full(thumbnail.shape[:2], -np.inf)
        self._changed_s = np.full(thumbnail.shape[:2], time_s)
        painted_out = cv2.inpaint(thumbnail, self.cells(dice, 0.3).view(np.uint8), 2, cv2.INPAINT_TELEA)
        self._background = np.asarray(painted_out, np.uint8)
        self.snapshots = deque([Snapshot(time_s, thumbnail, self.cells([]), self._background)], HISTORY_FRAMES)
        self._learnt = self.now

    @property
    def now(self) -> Snapshot:
        return self.snapshots[-1]

    def add(self, thumbnail: Picture, moving: Cells, time_s: float) -> None:
        self._moved_s[moving] = time_s
        self.snapshots.append(Snapshot(time_s, thumbnail, moving, self._background))

    def moved_after(self, time_s: float) -> Cells:
        return self._moved_s > time_s

    def cells(self, boxes: Iterable[Box], margin: float = 0.0) -> Cells:
        """The cells under these boxes, each widened all round by `margin` of its width."""
        cells = np.zeros(self._moved_s.shape, bool)
        for box in boxes:
            more = margin * (box[2] - box[0])
            corners = (np.reshape(box, (2, 2)) - self._corner + [[-more], [more]]) / self._cell_px
            (left, top), (right, bottom) = corners.round().clip(0).astype(int)
            cells[top:bottom, left:right] = True
        return cells

    def bounds(self, cells: Cells) -> Box:
        left, top, across, down = cv2.boundingRect(cells.view(np.uint8))
        corners = np.multiply([[left, top], [left + across, top + down]], self._cell_px) + self._corner
        left, top, right, bottom = corners.round().astype(int).ravel().tolist()
        return left, top, right, bottom

    def unexplained(self, dice: Iterable[Box]) -> Cells:
        """What lies on the mat, is not one of these dice, and is not yet part of the background."""
        return self.now.foreground & ~self.now.arms & ~self.cells(dice, 0.3)

    def learn_background(self, dice: Iterable[Box]) -> None:
        """Now and then, take whatever has lain still into the background, except for these dice."""
        now = self.now
        if now.time_s - self._learnt.time_s < LEARN_EVERY_S:
            return
        # A soft edge, such as a shadow's, creeps in without ever seeming to move.
        self._changed_s[differing(now.thumbnail, self._learnt.thumbnail)] = now.time_s - LEARN_EVERY_S / 2
        self._learnt = now
        wait_s = np.where(now.arms, ARM_BACKGROUND_AFTER_S, BACKGROUND_AFTER_S)
        still = (np.maximum(self._moved_s, self._changed_s) < now.time_s - wait_s) & ~self.cells(dice, 0.3)
        self._background = np.where(still[..., None], now.thumbnail, exposed_like(now.thumbnail, self._background))


def components(cells: Cells) -> NDArray[np.int32]:
    """A label for each blob. Small gaps are closed first: on a patterned mat a hand has them wherever it matches."""
    closed = cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return np.asarray(cv2.connectedComponents(closed)[1], np.int32)


def border(cells: NDArray[T]) -> NDArray[T]:
    return np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])


def _gradient(image: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), np.uint8)
