"""What a cheap webcam does to a picture: it lags in exposure, hunts for focus, flickers, compresses and stutters."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

EXPOSURE_LAG = 0.12  # The share of its error that auto-exposure mends in a frame.


@dataclass
class Webcam:
    """With no arguments, a camera whose only fault is a little noise."""

    shutter: float = 0.0  # The share of a frame's time for which it is open.
    auto_exposure: bool = False
    flicker: float = 0.0  # The depth of the bands that mains lighting rolls down the picture.
    hunts: float = 0.0  # The odds that it loses focus when a hand goes away.
    quality: int | None = None  # Of its JPEG frames.
    stutter: float = 0.0  # The odds, each frame, of dropping or repeating a few.
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def __post_init__(self):
        self._gain, self._usual, self._phase = 1.0, None, 0.0
        self._drift = self.rng.uniform(0.1, 1.2)
        self._blurs, self._stuck, self._last, self._grain = [], [], None, None

    @classmethod
    def random(cls, rng):
        return cls(
            shutter=rng.uniform(0.25, 1),
            auto_exposure=True,
            flicker=rng.choice([0, rng.uniform(0.02, 0.07)]),
            hunts=rng.choice([0, 0.3]),
            quality=int(rng.integers(60, 91)),
            stutter=rng.choice([0, 0.04]),
            rng=rng,
        )

    @property
    def focused(self):
        return not self._blurs

    @property
    def steady(self):
        return not (self._blurs or self._stuck)

    def hand_left(self):
        if self.rng.random() < self.hunts and self.focused:
            self.hunt(int(self.rng.integers(15, 33)), self.rng.uniform(1.2, 3))

    def hunt(self, frames, blur_px):
        """Drift out of focus and back."""
        self._blurs = (blur_px * np.sin(np.linspace(0, math.pi, frames + 2)[1:-1])).tolist()

    def stall(self, frames):
        """Send the last frame again so many times."""
        self._stuck = [self._last] * frames

    def take(self, scene, light=1.0):
        """The frame that the camera sends, or None if it drops this one."""
        blur_px = self._blurs.pop() if self._blurs else 0
        self._phase += self._drift
        if self.auto_exposure:
            brightness = light * sum(cv2.mean(scene[::8, ::8])) + 30
            self._usual = self._usual or brightness
            self._gain += EXPOSURE_LAG * (self._usual / brightness - self._gain)
        if not self._stuck and self.rng.random() < self.stutter:
            self._stuck = [self._last if self.rng.random() < 0.5 else None] * int(self.rng.choice([1, 1, 1, 2, 3, 7]))
        if self._stuck:
            return self._stuck.pop()
        if blur_px:
            scene = cv2.GaussianBlur(scene, (0, 0), blur_px)
        self._last = self._compressed(self._noisy(self._banded(scene), light * self._gain))
        return self._last

    def _banded(self, scene):
        if not self.flicker:
            return scene
        bands = 1 + self.flicker * np.sin(np.linspace(0, 6 * math.pi, len(scene)) + self._phase)
        gains = np.uint8(200 * bands + 0.5).repeat(scene[0].size).reshape(scene.shape)
        return cv2.multiply(scene, gains, scale=1 / 200)

    def _noisy(self, scene, gain):
        if self._grain is None:
            self._grain = self.rng.integers(0, 9, (len(scene) + 64, *scene.shape[1:]), np.uint8)
            self._row = 0
        self._row = (self._row + self.rng.integers(1, 64)) % 64
        return cv2.addWeighted(scene, gain, self._grain[self._row :][: len(scene)], 1, -4)

    def _compressed(self, picture):
        if self.quality is None:
            return picture
        return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1], 1)


def smeared(layer, across, down):
    """A picture or mask as it is recorded while it moves so many pixels."""
    reach = min(math.ceil(max(abs(across), abs(down)) / 2), 24)
    if math.hypot(across, down) < 1:
        return layer
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    ends = [(round(reach + side * across / 2), round(reach + side * down / 2)) for side in (-1, 1)]
    cv2.line(kernel, *ends, 1)
    return cv2.filter2D(layer, -1, kernel / kernel.sum())
