"""Whether a die's place looks the same in two frames, in any light."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.pictures import Box, Picture

PATCH_PX = 14
PATCH_SHARE = 0.8  # Of the box. The rest is mostly mat, which would look alike whatever lay on it.
MOST_SAMPLES = 4  # Each way, to a pixel of the patch. A hand's box would otherwise cost a hundred times a die's.
SHAKE_PX = 1  # Of the patch: how far a camera on a stand may tremble.


def patch(picture: Picture, box: Box) -> Picture:
    """A small copy of the place, with a margin for `similarity` to search."""
    size = PATCH_PX + 2 * SHAKE_PX
    step = (box[2] - box[0]) * PATCH_SHARE / PATCH_PX
    samples = min(max(round(step), 1), MOST_SAMPLES)
    side, step = size * samples, step / samples
    to_picture = np.column_stack([step * np.eye(2), np.subtract(centre(box), step * (side - 1) / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, to_picture, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(crop, (size, size), interpolation=cv2.INTER_AREA), np.uint8)


def similarity(a: Picture, b: Picture) -> float:
    """The correlation of two patches, from -1 to 1."""
    inner = a[SHAKE_PX:-SHAKE_PX, SHAKE_PX:-SHAKE_PX]
    return float(cv2.matchTemplate(b, inner, cv2.TM_CCOEFF_NORMED).max())


def centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def boxes_apart(a: Box, b: Box) -> float:
    """The distance between two places, in widths of the first."""
    return math.dist(centre(a), centre(b)) / (a[2] - a[0])


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
