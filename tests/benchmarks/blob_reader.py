"""The baseline that dice readers usually start from: round dark blobs, grouped by distance."""

import math

import cv2
import numpy as np

from vision.dice.reading import DiceReading, Die

NEIGHBOUR_PIPS = 4.0  # The two pips of a 2 lie up to about this many pip widths apart.


def find_pips(picture):
    settings = cv2.SimpleBlobDetector.Params()
    settings.minArea = 10
    settings.minDistBetweenBlobs = 3
    settings.minInertiaRatio = 0.6
    return cv2.SimpleBlobDetector.create(settings).detect(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))


def dice_from(pips):
    groups = []
    for pip in pips:
        near = [group for group in groups if any(_neighbours(pip, other) for other in group)]
        groups = [group for group in groups if group not in near]
        groups.append([pip, *(other for group in near for other in group)])
    dice = tuple(_die(group) for group in groups)
    return DiceReading(dice, all(die.doubt is None for die in dice))


def _neighbours(a, b):
    return math.dist(a.pt, b.pt) < NEIGHBOUR_PIPS * max(a.size, b.size)


def _die(pips):
    x, y = np.mean([pip.pt for pip in pips], axis=0)
    half = 3 * np.median([pip.size for pip in pips])
    box = round(x - half), round(y - half), round(x + half), round(y + half)
    return Die(min(len(pips), 6), float(len(pips) <= 6), box, None if len(pips) <= 6 else "unclear")
