"""The first stage: a quick look over the whole picture for anything that may be a die."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.network import Network
from vision.pictures import Box, Picture

STRIDE = 4  # Pixels to one cell of the network's answer: a score, two offsets and a size.
SIZES = (7.5, 32.0)  # The widths of die that the network finds. Larger ones are found in smaller copies.
USUAL_SIZE = 14.0
SMALL_PX = 20.0  # Smaller dice are sometimes missed at half size, which is four times as quick to search.
LEVEL_STEP = 3
LONGEST_LEVEL_PX = 2048
LIKELY_SCORE, LEAST_SCORE = 0.45, 0.2
FAINT_SCORE = 0.1  # Enough for something as large as a likely die: it may be another, in a heap or in poor light.
MOST_SPOTS, MOST_FAINT_SPOTS = 100, 8

Peaks = NDArray[np.float64]  # A row of each has the fields of a `Spot`.


@dataclass(frozen=True)
class Spot:
    """The middle of a possible die and its width from face to face, in pixels."""

    x: float
    y: float
    size: float
    score: float = 1.0

    def distance(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def find_spots(
    picture: Picture, network: Network, within: Box | None = None, size: float | None = None, least: float = LEAST_SCORE
) -> list[Spot]:
    """Possible dice in or near a box, likeliest first. Knowing roughly their `size` saves looking at other scales."""
    left, top, right, bottom = within or (0, 0, picture.shape[1], picture.shape[0])
    margin = round(1.5 * size) if size else 32 + min(right - left, bottom - top) // 2
    left, top = max(0, left - margin), max(0, top - margin)
    levels = _levels(picture[top : bottom + margin, left : right + margin], size)
    peaks = np.vstack([np.zeros((0, 4)), *(_peaks(level, factor, network) for level, factor in levels)])
    peaks = peaks[np.argsort(-peaks[:, 3], kind="stable")] + (left, top, 0, 0)
    sizes, scores = peaks[:, 2:].T
    likely = sizes[scores >= LIKELY_SCORE]
    in_scale = (sizes > likely.min(initial=np.inf) / 1.2) & (sizes < likely.max(initial=0) * 1.2)
    plain, faint = peaks[scores >= least], peaks[(scores < least) & in_scale]
    return [Spot(*row) for row in _without_twins(np.vstack([plain[:MOST_SPOTS], faint[:MOST_FAINT_SPOTS]])).tolist()]


def _without_twins(peaks: Peaks) -> Peaks:
    """Of two peaks that are one die, found at two scales, only the earlier stays."""
    xs, ys, sizes, _ = peaks.T
    ratios = sizes[:, None] / sizes
    twins = (np.hypot(xs[:, None] - xs, ys[:, None] - ys) < 0.3 * sizes[:, None]) & (ratios > 0.7) & (ratios < 1.4)
    twins, kept = np.tril(twins, -1), np.ones(len(peaks), bool)
    for at in np.flatnonzero(twins.any(axis=1)):
        kept[at] = not (twins[at] & kept).any()
    return peaks[kept]


def reduced(picture: Picture, factor: int) -> Picture:
    """The mean of each square of `factor` pixels. A remainder at the right or bottom is dropped."""
    if factor % 2 == 0 and factor > 2:
        return reduced(reduced(picture, 2), factor // 2)  # OpenCV halves five times as fast as it divides otherwise.
    down, across = picture.shape[0] // factor, picture.shape[1] // factor
    whole = picture[: down * factor, : across * factor]
    if factor % 2 == 0:
        return np.asarray(cv2.resize(whole, (across, down), interpolation=cv2.INTER_AREA), np.uint8)
    means = cv2.blur(whole, (factor, factor))
    return np.asarray(cv2.resize(means, (across, down), interpolation=cv2.INTER_NEAREST_EXACT), np.uint8)


def _levels(picture: Picture, size: float | None) -> Iterator[tuple[Picture, int]]:
    if size and size < SMALL_PX:
        yield picture, 1
        return
    step = max(2, int(size / 16)) if size else max(2, math.ceil(max(picture.shape) / LONGEST_LEVEL_PX))
    factor = 1
    while min(picture.shape[:2]) // step >= SIZES[0]:
        picture, factor = reduced(picture, step), factor * step
        yield picture, factor
        if size or min(picture.shape[:2]) < 1.25 * SIZES[1]:
            return
        if factor > LEVEL_STEP:  # Small copies cost next to nothing, so a large die is given a second chance.
            yield reduced(picture, 2), factor * 2
        step = LEVEL_STEP


def _brightened(level: Picture) -> Picture:
    """A dim picture as if exposed for longer. Nothing is clipped."""
    brightest = max(int(level.max()), 40)
    return np.asarray(cv2.convertScaleAbs(level, alpha=220 / brightest), np.uint8) if brightest < 160 else level


def _peaks(level: Picture, factor: int, network: Network) -> Peaks:
    below, beside = (-length % (2 * STRIDE) for length in level.shape[:2])
    padded = np.asarray(cv2.copyMakeBorder(level, 0, below, 0, beside, cv2.BORDER_REPLICATE), np.uint8)
    answer = network(_brightened(padded)[None])[0]
    beside_it = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    peaks = (answer[0] >= cv2.dilate(answer[0], beside_it)) & (answer[0] > math.log(FAINT_SCORE / (1 - FAINT_SCORE)))
    rows, columns = np.nonzero(peaks)
    logits, across, down, sizes = answer[:, rows, columns]
    xs, ys = ((cells + 0.5 + offsets) * STRIDE * factor - 0.5 for cells, offsets in ((columns, across), (rows, down)))
    return np.column_stack([xs, ys, USUAL_SIZE * factor * np.exp(sizes), 1 / (1 + np.exp(-logits))])
