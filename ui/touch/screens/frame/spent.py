"""Which dice have been counted and still lie where they fell."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from vision.dice.reading import Die

if TYPE_CHECKING:
    from vision.pictures import Picture

Box = tuple[int, int, int, int]

LIFTED = 25
"""By how much of 255 a die's pixels must differ, on average, for it to have gone."""


class SpentDice:
    """Only for dimming them in the live picture; the camera has its own way of counting a throw once."""

    def __init__(self) -> None:
        self._counted: tuple[Die, ...] = ()
        self._looks: dict[Box, np.ndarray] = {}

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(self._looks)

    def see(self, counted: tuple[Die, ...], newest: Callable[[], "Picture | None"]) -> None:
        if (counted is self._counted and not self._looks) or (picture := newest()) is None:
            return
        if counted is not self._counted:
            self._counted = counted
            self._looks = {die.box: look for die in counted if (look := _look(picture, die.box)).size}
        for box, then in list(self._looks.items()):
            now = _look(picture, box)
            if now.shape != then.shape or np.abs(now - then).mean() > LIFTED:
                del self._looks[box]


def _look(picture: "Picture", box: Box) -> np.ndarray:
    left, top, right, bottom = (max(edge, 0) for edge in box)
    step = max(1, (right - left) // 12)
    return picture[top:bottom:step, left:right:step].astype(np.int16)
