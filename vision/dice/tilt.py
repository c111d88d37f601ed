"""Second looks at d6 that show much of a side, which may be cocked or only seen from a low camera."""

import math
from dataclasses import replace

import numpy as np

from vision.dice.closeups import Kind, Look
from vision.dice.doubts import SURE, askew
from vision.dice.study import centred, distinct
from vision.pictures import Picture

LEANING = 0.22  # In die widths: how far a top face is from the die's middle in a view 26 degrees off vertical.
OUT_OF_LINE = 0.14  # A top face that is this far from where its neighbours have theirs gets another look.
MAY_BE_COCKED = 0.3


def allowing_for_tilt(picture: Picture, looks: list[Look]) -> list[Look]:
    """Under a tilted camera the top faces all lean one way: as most of them seem to, or else up the picture."""
    dice = [look for look in looks if look.presence >= 0.5]
    common = np.median([look.top for look in dice], axis=0) if len(dice) > 1 else np.zeros(2)
    heading = math.atan2(common[1], common[0]) if math.hypot(*common) > LEANING else -math.pi / 2

    def better(look: Look) -> Look:
        plain = look.kinds[Kind.FLAT] * look.confidence >= SURE
        if plain and len(dice) > 2 and askew(look, dice, picture) > OUT_OF_LINE:
            # It may seem flat only because its close-up happened to be turned the way that it leans.
            across, down = common - look.top
            return centred(picture, look.spot, math.atan2(down, across))
        if plain or (math.hypot(*look.top) < LEANING and look.kinds[Kind.COCKED] < MAY_BE_COCKED):
            return look
        new = centred(picture, look.spot, heading)
        if new.top @ (math.cos(heading), math.sin(heading)) < LEANING or new.kinds[Kind.FLAT] < look.kinds[Kind.FLAT]:
            return look
        return new if len(dice) > 1 else replace(new, kinds=look.kinds)  # Alone, it may as well be cocked.

    return distinct([better(look) if look.presence >= 0.5 else look for look in looks])
