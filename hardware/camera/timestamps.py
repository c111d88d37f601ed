"""Turns the times that a sender puts on its frames into times on our own clock, without synchronising the two."""

import math

DRIFT = 0.001  # Seconds a second by which the two clocks may part: ten times what cheap crystals do.


class SenderClock:
    """The frame that came quickest is taken to have come at once, so every slower one shows its delay."""

    def __init__(self) -> None:
        self._offset_s = math.inf
        self._last_s = -math.inf

    def local_time(self, timestamp_s: float, arrived: float) -> float:
        """When the frame with this timestamp was captured. It is never later than it `arrived`."""
        if not math.isfinite(timestamp_s):
            return arrived
        elapsed_s, self._last_s = timestamp_s - self._last_s, timestamp_s
        # A clock that stands still or goes back has been restarted, or tells no time at all.
        allowed_s = self._offset_s + DRIFT * elapsed_s if elapsed_s > 0 else math.inf
        self._offset_s = min(allowed_s, arrived - timestamp_s)
        return timestamp_s + self._offset_s
