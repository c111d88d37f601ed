"""What a finger on the glass is pressing, and the last tap, which a hasty second one must not build on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ui.touch.screens.base import Screen
from ui.touch.widgets.layout import Element

DOUBLE_TAP_S = 0.35
DOUBLE_TAP_DISTANCE = 90
"""In the theme's units: 15 mm, as far as a child's second tap strays."""


@dataclass
class Press:
    """A press that has been `held` long enough to act is no tap when it lifts."""

    screen: Screen
    target: Element
    subject: object
    down_s: float
    held: bool = False

    def is_due(self, now_s: float) -> bool:
        return not self.held and self.target.hold_s is not None and now_s - self.down_s >= self.target.hold_s

    def is_current(self, screen: Screen) -> bool:
        return screen is self.screen and self.subject == screen.subject()


@dataclass(frozen=True)
class LastTap:
    """`targets` are what could be tapped before it, from front to back, and `time_s` is when it had been answered."""

    press: Press
    x: float
    y: float
    time_s: float
    targets: Sequence[Element]

    def swallows(self, press: Press, x: float, y: float) -> bool:
        """Whether a press is the second half of a double tap, and has landed on something that the first brought up."""
        near = math.hypot(x - self.x, y - self.y) < DOUBLE_TAP_DISTANCE * press.target.box.unit
        if not near or press.down_s - self.time_s >= DOUBLE_TAP_S:
            return False
        aimed = next((target.key for target in self.targets if target.box.holds(x, y)), None)
        same_question = press.target.repeats or press.subject == self.press.subject
        return not (press.screen is self.press.screen and aimed == press.target.key and same_question)
