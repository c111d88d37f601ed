"""Whether a stream carries its sensor's noise. Some apps and encoders smooth it away, and repeat a still picture."""

import math

import numpy as np

from vision.pictures import Picture
from vision.throws.stillness import Stillness

NOISY_S = 1.0
REPEAT_S = 0.3  # Phones repeat the odd frame to keep up their rate.


class NoiseDetector:
    """Noise is change without end that no movement explains: the table is at rest, or all parts of it change."""

    def __init__(self) -> None:
        self._stillness = Stillness()
        self._last: Picture | None = None
        self._since = self._changed = math.inf

    def repeated(self, now: float) -> None:
        """The last picture has come again."""
        if now - self._changed > REPEAT_S:
            self._since = math.inf

    def see(self, picture: Picture, now: float) -> bool:
        """Take a picture that differs from the one before. True once noise has shown for long enough."""
        last, self._last = self._last, picture
        at_rest = self._stillness.see(picture, now).still_for_s > 0
        noisy = last is not None and (at_rest or _differ_everywhere(last, picture))
        self._since, self._changed = min(self._since, now) if noisy else math.inf, now
        return now - self._since >= NOISY_S


def _differ_everywhere(a: Picture, b: Picture) -> bool:
    if a.shape != b.shape:
        return False
    bands = np.array_split(a[::4, ::4] != b[::4, ::4], 4)
    return all(tile.any() for band in bands for tile in np.array_split(band, 4, axis=1))
