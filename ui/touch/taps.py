"""Tells taps from everything else that touches the glass: echoes, clay, palms and sleeves."""

import math
import statistics
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass

ECHO_S = 0.25
LONGEST_TAP_S = 2.0
PALM_S = 0.08
PALM_TOUCHES = 3
PALM_WIDTHS = 3.0
# In the theme's units.
ECHO_DISTANCE = 40
LONGEST_SLIDE = 70


@dataclass
class Contact:
    """Something on the glass. `device` names the input that reported it; `width` is in that device's own units."""

    device: str
    x: float
    y: float
    time_s: float
    width: float | None = None
    spoiled: bool = False


class Taps:
    """A tap counts when it lifts. Every contact is judged alone, so one that never lifts blocks nothing."""

    def __init__(self) -> None:
        self._down: dict[Hashable, Contact] = {}
        self._recent: deque[Contact] = deque(maxlen=16)
        self._widths: deque[float] = deque(maxlen=25)

    def press(self, touch: Hashable, contact: Contact) -> bool:
        """Whether this may become a tap."""
        if any(_is_echo(contact, earlier) for earlier in self._recent):
            return False
        together = [other for other in self._down.values() if contact.time_s - other.time_s < PALM_S]
        if len(together) + 1 >= PALM_TOUCHES:
            for other in (*together, contact):
                other.spoiled = True
        contact.spoiled |= self._is_broad(contact)
        self._down[touch] = contact
        self._recent.append(contact)
        return not contact.spoiled

    def is_sound(self, touch: Hashable) -> bool:
        """Whether a contact is still down, and has not turned out to be a palm."""
        return touch in self._down and not self._down[touch].spoiled

    def release(self, touch: Hashable, x: float, y: float, time_s: float) -> bool:
        """Whether this was a tap."""
        contact = self._down.pop(touch, None)
        if contact is None or contact.spoiled or time_s - contact.time_s > LONGEST_TAP_S:
            return False
        if contact.width:
            self._widths.append(contact.width)
        return math.hypot(x - contact.x, y - contact.y) <= LONGEST_SLIDE

    def _is_broad(self, contact: Contact) -> bool:
        """Screens report widths in units of their own, so broad means far wider than this screen's taps."""
        if contact.width is None or len(self._widths) < 5:
            return False
        return contact.width > PALM_WIDTHS * statistics.median(self._widths)


def _is_echo(contact: Contact, earlier: Contact) -> bool:
    """A desktop reports one press both as a touch and as a mouse click."""
    near = math.hypot(contact.x - earlier.x, contact.y - earlier.y) < ECHO_DISTANCE
    return near and contact.device != earlier.device and contact.time_s - earlier.time_s < ECHO_S
