"""Drawn dice on a green table."""

import numpy as np

from vision.synthetic.dice import paint_dice, scatter

FACES = [1, 2, 3, 4, 5, 6]


def table(dice, width=480, height=360):
    picture = np.full((height, width, 3), (95, 135, 110), np.uint8)
    paint_dice(picture, dice)
    return picture


def spread(values, size=30, width=480, height=360, **more):
    return scatter(values, (0, 0, width, height), size, np.random.default_rng(0), **more)


def sure_faces(reading):
    assert reading.sure, reading
    return sorted(die.value for die in reading.dice)
