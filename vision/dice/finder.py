"""The first stage: a quick look over the whole picture for anything that may be a die."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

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
    spots = [
        Spot(spot.x + left, spot.y + top, spot.size, spot.score)
        for level, factor in _levels(picture[top : bottom + margin, left : right + margin], size)
        for spot in _peaks(level, factor, network)
    ]
    likely = [spot.size for spot in spots if spot.score >= LIKELY_SCORE]
    smallest, largest = min(likely, default=0) / 1.2, max(likely, default=0) * 1.2
    spots.sort(key=lambda spot: -spot.score)
    plain = [spot for spot in spots if spot.score >= least]
    faint = [spot for spot in spots[len(plain) :] if smallest < spot.size < largest]
    return _without_twins(plain[:MOST_SPOTS] + faint[:MOST_FAINT_SPOTS])


def _without_twins(spots: list[Spot]) -> list[Spot]:
    """Of two spots that are one die, found at two scales, only the earlier stays."""
    xs, ys, sizes = np.array([(spot.x, spot.y, spot.size) for spot in spots]).reshape(-1, 3).T
    ratios = sizes[:, None] / sizes
    twins = (np.hypot(xs[:, None] - xs, ys[:, None] - ys) < 0.3 * sizes[:, None]) & (ratios > 0.7) & (ratios < 1.4)
    twins, kept = np.tril(twins, -1), np.ones(len(spots), bool)
    for at in np.flatnonzero(twins.any(axis=1)):
        kept[at] = not (twins[at] & kept).any()
    return list(itertools.compress(spots, kept))


def reduced(picture: Picture, factor: int) -> Picture:
    """The mean of each square of `factor` pixels. A remainder at the right or bottom is dropped."""
    down, across = picture.shape[0] // factor, picture.shape[1] // factor
    whole = picture[: down * factor, : across * factor]
    return np.asarray(cv2.resize(whole, (across, down), interpolation=cv2.INTER_AREA), np.uint8)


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


def _peaks(level: Picture, factor: int, network: Network) -> list[Spot]:
    below, beside = (-length % (2 * STRIDE) for length in level.shape[:2])
    padded = np.asarray(cv2.copyMakeBorder(level, 0, below, 0, beside, cv2.BORDER_REPLICATE), np.uint8)
    answer = network(_brightened(padded)[None])[0]
    beside_it = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    peaks = (answer[0] >= cv2.dilate(answer[0], beside_it)) & (answer[0] > math.log(FAINT_SCORE / (1 - FAINT_SCORE)))
    rows, columns = np.nonzero(peaks)
    logits, across, down, sizes = answer[:, rows, columns]
    xs, ys = ((cells + 0.5 + offsets) * STRIDE * factor - 0.5 for cells, offsets in ((columns, across), (rows, down)))
    found = np.column_stack([xs, ys, USUAL_SIZE * factor * np.exp(sizes), 1 / (1 + np.exp(-logits))])
    return [Spot(*numbers) for numbers in found.tolist()]
