"""Dice on their way to rest."""

import math
from dataclasses import replace

from vision.synthetic.dice import DrawnDie

TUMBLE_S = 0.5
ROLL_IN_EDGES = 7


def tumbling(die: DrawnDie, progress: float, heading: float) -> DrawnDie:
    """The die at `progress`, from 0 as it is let go to 1 at rest, travelling towards `heading` in radians."""
    left = 1 - progress
    if left <= 0:
        return die
    behind = ROLL_IN_EDGES * die.size * left**1.5
    return replace(
        die,
        x=die.x - behind * math.cos(heading),
        y=die.y - behind * math.sin(heading),
        turn=die.turn + 200 * left,
        tip=10 + (300 + die.seed % 200) * left,
    )
