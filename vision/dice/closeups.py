"""The second stage: a close look at one spot, to say what it is and which face is up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.finder import Spot, reduced
from vision.dice.network import Network
from vision.pictures import Picture

CLOSEUP_PX = 64
CLOSEUP_WIDTHS = {6: 2.1, 10: 1.75}  # How much a close-up takes in, in die widths.
FINDERS_SAY = 1.5  # The weight of the finder's log odds in whether a die is there.
BEYOND = (96, 96, 96)  # The colour outside the picture.

Numbers = NDArray[np.float64]


class Kind(IntEnum):
    NO_DIE = 0
    FLAT = 1
    COCKED = 2
    COVERED = 3


# The network's outputs. Lengths are in die widths along the close-up's own axes.
KINDS = slice(0, 4)
SHIFT = slice(4, 6)  # From the middle of the close-up to the middle of the die.
GROWTH = 6  # The logarithm of the true size over the assumed one.
TOP = slice(7, 9)  # From the middle of the die to the middle of its top face.
FACES = slice(9, -2)  # A d6 has a seventh, `NO_PIPS`.
NUMERAL = slice(-2, None)  # From the middle of the close-up to the middle of the top face's numeral.

NO_PIPS = 6  # The top face bears a numeral or a logo.
FACE_COUNTS = {6: 7, 10: 10}


@dataclass(frozen=True)
class Look:
    """What a close-up showed: where the die really is, the odds of each `Kind` and face, and which way its top lies.

    `numeral` is the pixel on which the top face's numeral would be centred.
    """

    spot: Spot
    kinds: Numbers
    faces: Numbers
    top: Numbers
    numeral: Numbers

    @cached_property
    def presence(self) -> float:
        """The odds that there is a die at all."""
        return 1 - float(self.kinds[Kind.NO_DIE])

    @cached_property
    def confidence(self) -> float:
        """The odds that there is a die, and that it shows the likeliest face."""
        return self.presence * float(self.faces.max())


def pooled(looks: Sequence[Look]) -> Look:
    """The mean of several looks at one die."""
    if len(looks) == 1:
        return looks[0]
    x, y, size = np.mean([(look.spot.x, look.spot.y, look.spot.size) for look in looks], axis=0).tolist()
    return Look(
        Spot(x, y, size, looks[0].spot.score),
        np.mean([look.kinds for look in looks], axis=0),
        np.mean([look.faces for look in looks], axis=0),
        np.mean([look.top for look in looks], axis=0),
        np.mean([look.numeral for look in looks], axis=0),
    )


def axes_facing(x: float, y: float) -> Numbers:
    """The rotation from a close-up's axes to the picture's that puts the direction `x`, `y` at its top."""
    length = math.hypot(x, y)
    return np.array([[-y, -x], [x, -y]]) / length if length else np.eye(2)


def closeup(picture: Picture, spot: Spot, axes: Numbers, widths: float, side_px: int = CLOSEUP_PX) -> Picture:
    """The square around a spot that takes in so many of its widths."""
    step, x, y = spot.size * widths / side_px, spot.x, spot.y
    if step >= 2:
        # Sampling a large die directly would skip pixels, and keep all their noise.
        factor, reach = 2 ** int(math.log2(step)), step * side_px * 0.75
        left, top = max(0, int(x - reach)), max(0, int(y - reach))
        around = picture[top : max(0, int(y + reach)), left : max(0, int(x + reach))]
        if min(around.shape[:2]) >= factor:
            picture, step = reduced(around, factor), step / factor
            x, y = (x - left + 0.5) / factor - 0.5, (y - top + 0.5) / factor - 0.5
    (a, b), (c, d) = (axes * step).tolist()
    middle = (side_px - 1) / 2
    to_picture = np.array([[a, b, x - (a + b) * middle], [c, d, y - (c + d) * middle]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(picture, to_picture, (side_px,) * 2, flags=flags, borderValue=BEYOND), np.uint8)


def look_at(picture: Picture, views: Sequence[tuple[Spot, Numbers]], sides: int, network: Network) -> list[Look]:
    """Look at each spot along its own axes."""
    if not views:
        return []
    closeups = [closeup(picture, spot, axes, CLOSEUP_WIDTHS[sides]) for spot, axes in views]
    outputs = network(np.stack(closeups)).astype(float)
    scores = np.clip([spot.score for spot, _ in views], 0.01, 0.9)
    outputs[:, Kind.NO_DIE] -= FINDERS_SAY * np.log(scores / (1 - scores))
    places = np.array([(spot.x, spot.y, spot.size) for spot, _ in views])
    turned = np.array([axes for _, axes in views])
    shifts, tops, numerals = ((turned @ outputs[:, part, None])[..., 0] for part in (SHIFT, TOP, NUMERAL))
    middles, sizes = places[:, :2], places[:, 2:]
    found = np.hstack([middles + shifts * sizes, sizes * np.exp(outputs[:, GROWTH, None])]).tolist()
    return list(
        map(
            Look,
            [Spot(x, y, size, spot.score) for (x, y, size), (spot, _) in zip(found, views, strict=True)],
            softmax(outputs[:, KINDS]),
            softmax(outputs[:, FACES]),
            tops,
            middles + numerals * sizes,
        )
    )


def softmax(logits: Numbers) -> Numbers:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
