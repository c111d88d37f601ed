"""Advice on aiming a phone, from one of its frames. The page itself knows how far the phone is tilted."""

import statistics
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice.reader import BOX_WIDTHS, read_dice

SMALLEST_DIE_PX = 18
DIM_LEVEL = 70  # Of 255, for the brightest hundredth of the picture. A dark mat is no fault, so its middle is not used.


@dataclass(frozen=True)
class Advice:
    text: str
    good: bool = False


def advise(jpeg: bytes) -> Advice:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        return Advice("The picture arrived damaged.")
    if np.percentile(picture[::8, ::8].max(axis=2), 99) < DIM_LEVEL:
        return Advice("Too dark: turn on a light.")
    dice = read_dice(np.asarray(picture, np.uint8)).dice
    if not dice:
        return Advice("Put a die on the table. If one lies there already, it is too small: lower the phone.")
    width_px = statistics.median(die.box[2] - die.box[0] for die in dice) / BOX_WIDTHS[6]
    if width_px < SMALLEST_DIE_PX:
        return Advice(
            f"The dice are too small ({width_px:.0f} pixels, and {SMALLEST_DIE_PX} are needed): lower the phone."
        )
    return Advice(f"The dice are large enough. They read {', '.join(str(die.value) for die in dice[:8])}.", good=True)
