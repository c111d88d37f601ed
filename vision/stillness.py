"""Whether the table is at rest, and what has changed on it, cheaply enough to ask of every frame."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Box, Picture

REST_S = 0.2
REST_FRAMES = 3
CELLS_ACROSS = 240  # The smallest die, 18 pixels of 1920, covers two cells each way.
LEAST_CHANGE = 12  # Of 255, in a cell's mean colour.

Cells = NDArray[np.bool_]


@dataclass(frozen=True)
class Motion:
    """The verdict on one frame.

    `settled` is true once each time the picture comes to rest. `changed` then bounds all that differs from the rest
    before, and is None if nothing does, as when a hand came and went. The first rest changes the whole picture.
    """

    still: bool = False
    settled: bool = False
    changed: Box | None = None
    still_for_s: float = 0.0


def thumbnail(picture: Picture) -> Picture:
    """The mean colour of each cell, from a sample of its pixels."""
    height, width = picture.shape[:2]
    cell = max(4, round(max(height, width) / CELLS_ACROSS))
    across, down = max(1, width // cell), max(1, height // cell)
    sampled = cv2.resize(picture, (2 * across, 2 * down), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(sampled, (across, down), interpolation=cv2.INTER_AREA), np.uint8)


def exposed_like(now: Picture, before: Picture) -> Picture:
    """An earlier thumbnail as it would look with the exposure and white balance of this one."""
    sample_now, sample_before = (each[::7, ::7].reshape(-1, 3).astype(np.float32) + 1 for each in (now, before))
    gain = np.sort(sample_now / sample_before, axis=0)[len(sample_now) // 2].clip(0.7, 1.4)
    return np.asarray(cv2.transform(before, np.diag(gain)), np.uint8)


def differing(now: Picture, before: Picture) -> Cells:
    """The cells in which two thumbnails differ by more than exposure and sensor noise explain."""
    blue, green, red = cv2.split(cv2.absdiff(now, exposed_like(now, before)))
    change = cv2.max(cv2.max(blue, green), red)
    sample = np.sort(change[::7, ::7], axis=None)
    return np.asarray(change > min(max(LEAST_CHANGE, 5 * int(sample[len(sample) // 2]) + 2), 3 * LEAST_CHANGE))


def bounds(cells: Cells, picture: Picture) -> Box | None:
    """The box in the picture around these cells, if there are any."""
    left, top, across, down = cv2.boundingRect(cells.view(np.uint8))
    if not across:
        return None
    wide, tall = picture.shape[1] / cells.shape[1], picture.shape[0] / cells.shape[0]
    return int(left * wide), int(top * tall), round((left + across) * wide), round((top + down) * tall)


class Stillness:
    """Feed it each frame in turn.

    A cell is compared with how it looked when it last moved, so a slow creep adds up and is seen too.
    `thumbnail` is that of the last frame, and `moving` holds the cells that moved in it.
    """

    def __init__(self, rest_s: float = REST_S) -> None:
        self.thumbnail: Picture = np.zeros((0, 0, 3), np.uint8)
        self.moving: Cells = np.zeros((0, 0), bool)
        self._rest_s = rest_s
        self._shape: tuple[int, ...] = ()
        self._at_rest: Picture | None = None
        self._anchor = self.thumbnail
        self._moved_s = 0.0
        self._quiet_frames = 0
        self._still = False

    def see(self, picture: Picture, time_s: float) -> Motion:
        small = self.thumbnail = thumbnail(picture)
        if picture.shape != self._shape:
            self._shape, self._at_rest, self.moving = picture.shape, None, np.ones(small.shape[:2], bool)
        else:
            self.moving = differing(small, self._anchor)
        if not self.moving.any():
            return self._rest(small, picture, time_s)
        self._anchor, self._moved_s, self._quiet_frames, self._still = small, time_s, 1, False
        return Motion()

    def _rest(self, small: Picture, picture: Picture, time_s: float) -> Motion:
        self._quiet_frames += 1
        still_for_s = time_s - self._moved_s
        if self._still or self._quiet_frames < REST_FRAMES or still_for_s < self._rest_s - 1e-6:
            return Motion(self._still, still_for_s=still_for_s)
        changed = np.ones(small.shape[:2], bool) if self._at_rest is None else differing(small, self._at_rest)
        self._still, self._at_rest, self._anchor = True, small, small
        return Motion(True, True, bounds(changed, picture), still_for_s)
