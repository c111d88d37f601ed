"""Whether the table is at rest, and what has changed on it, cheaply enough to ask of every frame."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.pictures import Box, Picture
from vision.throws.jpeg import Jpeg, cheapest_crop

REST_S = 0.2
REST_FRAMES = 3
LONGEST_STALL_S = 0.5  # Repeats that go on for longer are a stream that sends nothing new for a still table.
NOISY_FRAMES = 3  # Fewer still frames in a row that differ may only be an encoder sharpening its picture.
CELLS_ACROSS = 240  # The smallest die, 18 pixels of 1920, covers two cells each way.
LEAST_CHANGE = 12  # Of 255, in a cell's mean colour.
DEEPEST_BAND = 1.18  # The most that flicker brightens or dims a row from one frame to another.
EDGE_NOISE = 0.06  # The share of its contrast by which a sharp edge shimmers in JPEG frames.
BURNT_OUT = 245
DIM = 30  # Darker cells are mostly noise, and say little about the light.

Cells = NDArray[np.bool_]


@dataclass(frozen=True)
class Motion:
    """The state of one frame. `settled` is true once each time that the picture comes to rest."""

    still: bool = False
    settled: bool = False
    still_for_s: float = 0.0


def thumbnail(image: Picture | Jpeg, region: Box | None = None) -> Picture:
    """The mean colour of each cell of the frame, or of a region of it, from a sample of its pixels."""
    left, top, right, bottom = region = region or (0, 0, image.shape[1], image.shape[0])
    picture, height, width = cheapest_crop(image, region), bottom - top, right - left
    cell = max(4, round(max(height, width) / CELLS_ACROSS))
    across, down = max(1, width // cell), max(1, height // cell)
    if picture.shape[1] > 2 * across:
        picture = np.asarray(cv2.resize(picture, (2 * across, 2 * down), interpolation=cv2.INTER_LINEAR), np.uint8)
    return np.asarray(cv2.resize(picture, (across, down), interpolation=cv2.INTER_AREA), np.uint8)


def exposed_like(now: Picture, before: Picture) -> Picture:
    """An earlier thumbnail as it would look with the exposure, white balance and bands of flicker of this one."""
    bands = _bands(now, before)
    sample_now, sample_before = (each[::7, ::7].astype(np.float32) + 1 for each in (now, before))
    gains = (sample_now / sample_before / bands[::7, None, None]).reshape(-1, 3)
    gains = gains[_telling(sample_before.max(axis=2)).ravel()]
    exposed = cv2.transform(before, np.diag(np.sort(gains, axis=0)[len(gains) // 2].clip(0.7, 1.4)))
    rows = np.rint(200 * bands).astype(np.uint8).repeat(now[0].size).reshape(now.shape)
    return np.asarray(cv2.multiply(exposed, rows, scale=1 / 200), np.uint8)


def _telling(brightness: NDArray[np.floating]) -> Cells:
    """The cells to judge the light by: on a black mat, those around it."""
    lit = brightness > DIM
    return lit if 0.08 < lit.mean() < 0.6 else np.ones_like(lit)


def _bands(now: Picture, before: Picture) -> NDArray[np.float32]:
    """The gain of each row against the others: mains light and a rolling shutter vary it. An arm has no say."""
    grey_now, grey_before = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY)[:, ::5] + np.float32(1) for each in (now, before))
    gains, telling = grey_now / grey_before, _telling(grey_before)
    typical = np.sort(gains[telling])
    gains = np.sort(gains * telling / typical[len(typical) // 2], axis=1)
    first, last = (gains < 1 / DEEPEST_BAND).sum(axis=1), (gains <= DEEPEST_BAND).sum(axis=1)
    middle = gains[np.arange(len(gains)), np.minimum((first + last) // 2, gains.shape[1] - 1)]
    return np.where(last > first, middle, np.float32(1))


def differing(now: Picture, before: Picture) -> Cells:
    """The cells in which two thumbnails differ by more than exposure, flicker, compression and noise explain."""
    now, before = _comparable(now, before)
    contrast = cv2.morphologyEx(cv2.extractChannel(before, 0), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return _above_noise(cv2.addWeighted(_largest(cv2.absdiff(now, before)), 1, contrast, -EDGE_NOISE, 0))


def differing_at_any_focus(now: Picture, before: Picture) -> Cells:
    """Like `differing`, though either thumbnail may be blurred. It overlooks a very small step."""
    now, before = _comparable(now, before)
    return _above_noise(cv2.min(_unlike_a_blur(now, before), _unlike_a_blur(before, now)))


def softened(small: Picture) -> Picture:
    return np.asarray(cv2.GaussianBlur(small, (5, 5), 0), np.uint8)


def _comparable(now: Picture, before: Picture) -> tuple[Picture, Picture]:
    # What was burnt out may stay white however far the exposure falls.
    burnt_out = cv2.threshold(before, BURNT_OUT, 255, cv2.THRESH_BINARY)[1]
    return _tones(now), _tones(cv2.max(exposed_like(now, before), cv2.min(now, burnt_out)))


def _tones(small: MatLike) -> Picture:
    """Brightness, and colour averaged with the neighbours': in JPEG frames it jumps about from cell to cell."""
    sharp = cv2.cvtColor(small, cv2.COLOR_BGR2YCrCb)
    return np.asarray(cv2.insertChannel(cv2.extractChannel(sharp, 0), cv2.blur(sharp, (3, 3)), 0), np.uint8)


def _unlike_a_blur(tones: Picture, sharp: Picture) -> MatLike:
    """How far each cell is from anything between `sharp` and a blur of it."""
    soft = softened(sharp)
    return _largest(cv2.max(cv2.subtract(cv2.min(sharp, soft), tones), cv2.subtract(tones, cv2.max(sharp, soft))))


def _largest(changes: MatLike) -> MatLike:
    first, second, third = cv2.split(changes)
    return cv2.max(cv2.max(first, second), third)


def _above_noise(change: MatLike) -> Cells:
    sample = np.sort(change[::7, ::7], axis=None)
    return np.asarray(change > min(max(LEAST_CHANGE, 5 * int(sample[len(sample) // 2]) + 2), 3 * LEAST_CHANGE))


class Stillness:
    """Feed it each frame in turn.

    A cell is compared with how it looked when it last moved, so a slow creep adds up and is seen too.
    `thumbnail` is that of the last frame, and `moving` holds the cells that moved in it. `stalled` means
    that it was an exact repeat from a camera whose frames otherwise differ by noise, and so no sign of rest.
    """

    def __init__(self, region: Box | None = None) -> None:
        self.thumbnail: Picture = np.zeros((0, 0, 3), np.uint8)
        self.moving: Cells = np.zeros((0, 0), bool)
        self.stalled = False
        self._noisy_frames = 0
        self._region = region
        self._shape: tuple[int, ...] = ()
        self._anchor = self.thumbnail
        self._moved_s = self._fresh_s = 0.0
        self._quiet_frames = 0
        self._still = False

    def see(self, picture: Picture | Jpeg, time_s: float) -> Motion:
        small = thumbnail(picture, self._region)
        repeat, self.thumbnail = np.array_equal(small, self.thumbnail), small
        self.stalled = repeat and self._noisy_frames >= NOISY_FRAMES and time_s - self._fresh_s < LONGEST_STALL_S
        if self.stalled:
            self.moving = np.zeros(small.shape[:2], bool)
            return Motion(self._still, still_for_s=self._fresh_s - self._moved_s)
        self._fresh_s = time_s
        if picture.shape != self._shape:
            self._shape, self.moving = picture.shape, np.ones(small.shape[:2], bool)
        else:
            self.moving = differing(small, self._anchor)
        if not self.moving.any():
            self._noisy_frames = 0 if repeat else self._noisy_frames + 1
            return self._rest(small, time_s)
        self._anchor, self._moved_s, self._quiet_frames, self._still = small, time_s, 1, False
        return Motion()

    def _rest(self, small: Picture, time_s: float) -> Motion:
        self._quiet_frames += 1
        still_for_s = time_s - self._moved_s
        if self._still or self._quiet_frames < REST_FRAMES or still_for_s < REST_S - 1e-6:
            return Motion(self._still, still_for_s=still_for_s)
        self._still, self._anchor = True, small
        return Motion(True, True, still_for_s)
