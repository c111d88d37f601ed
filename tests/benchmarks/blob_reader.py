"""The baseline that dice readers usually start from: round dark blobs, grouped by distance."""

import cv2
import numpy as np

from vision.dice.reading import DiceReading, Die
from vision.pictures import Picture

NEIGHBOUR_PIPS = 4.0  # The two pips of a 2 lie up to about this many pip widths apart.


def find_pips(picture: Picture) -> list[cv2.KeyPoint]:
    settings = cv2.SimpleBlobDetector.Params()
    settings.minArea = 10
    settings.minDistBetweenBlobs = 3
    settings.minInertiaRatio = 0.6
    return list(cv2.SimpleBlobDetector.create(settings).detect(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)))


def read_dice(picture: Picture, sides: int = 6) -> DiceReading:
    """Count dark pips on light dice that lie apart."""
    groups: list[list[cv2.KeyPoint]] = []
    for pip in find_pips(picture):
        near = [group for group in groups if any(_neighbours(pip, other) for other in group)]
        groups = [group for group in groups if group not in near]
        groups.append([pip, *(other for group in near for other in group)])
    dice = tuple(_die(group, sides) for group in groups)
    return DiceReading(dice, all(die.doubt is None for die in dice))


def _neighbours(a: cv2.KeyPoint, b: cv2.KeyPoint) -> bool:
    return bool(np.hypot(a.pt[0] - b.pt[0], a.pt[1] - b.pt[1]) < NEIGHBOUR_PIPS * max(a.size, b.size))


def _die(pips: list[cv2.KeyPoint], sides: int) -> Die:
    x, y = np.mean([pip.pt for pip in pips], axis=0)
    half = 3 * float(np.median([pip.size for pip in pips]))
    box = round(x - half), round(y - half), round(x + half), round(y + half)
    value = min(len(pips), 6)
    others = tuple(face for face in range(1, sides + 1) if face != value)
    clear = len(pips) <= 6 and sides == 6
    return Die(value, float(clear), box, None if clear else "unclear", others)
