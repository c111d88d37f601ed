"""Holding a camera's focus, exposure and white balance still, without being stuck with a bad choice.

Refocusing changes the scale of the picture, and a hand in view changes its colours. So the automatic controls are
left to settle on a still, lit scene and are then locked. They are let go again if the camera or the light is moved.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture

LOOK_S = 0.5
SETTLE_S = 2.0
CHECK_S = 1.0  # A change of control takes several frames to show.
GRID = (16, 9)
LIT_LEVEL = 25  # Of 255, for the brightest cell of the grid.
STILL_LEVELS = 6  # The most that a cell of a still scene varies.
CHANGED_LEVELS = 20
CHANGED_SHARE = 0.6  # Of the cells. Hands, dice and the calibration board cover less.
SPOILT_SHARPNESS = 0.6  # Of the sharpness before locking.
SPOILT_LEVELS = 12

log = logging.getLogger(__name__)


class Control(Protocol):
    """One of a camera's automatic controls."""

    @property
    def name(self) -> str: ...

    def lock(self) -> bool:
        """Hold the present value. False if the camera cannot."""

    def release(self) -> None:
        """Make it automatic again."""


@dataclass(frozen=True)
class _Look:
    cells: NDArray[np.float32]
    sharpness: float

    @classmethod
    def at(cls, picture: Picture) -> "_Look":
        height, width = picture.shape[:2]
        step = max(1, width // 320)
        cells = cv2.resize(np.ascontiguousarray(picture[::step, ::step]), GRID, interpolation=cv2.INTER_AREA)
        middle = np.ascontiguousarray(picture[height // 4 : -height // 4, width // 4 : -width // 4, 1])
        # Edges count and sensor noise does not, which a blurred picture has just as much of.
        edges = cv2.Laplacian(cv2.blur(middle, (3, 3)), cv2.CV_16S)
        return cls(cells.astype(np.float32), float(cv2.norm(edges, cv2.NORM_L2)))

    def differences(self, other: "_Look") -> NDArray[np.float32]:
        return np.asarray(np.abs(self.cells - other.cells).max(axis=2), np.float32)

    def is_worse_than(self, before: "_Look") -> bool:
        shifted = float(np.median(self.differences(before))) > SPOILT_LEVELS
        return shifted or self.sharpness < SPOILT_SHARPNESS * before.sharpness


class ControlLock:
    """Locks one control at a time, and looks at the result: some drivers jump to a stale manual value.

    `locked` are the controls that are being held.
    """

    def __init__(self, controls: Sequence[Control]) -> None:
        self.locked: list[Control] = []
        self._controls, self._waiting = list(controls), list(controls)
        self._on_trial: Control | None = None
        self._scene: _Look | None = None  # As it was when the last control was locked.
        self._still: _Look | None = None
        self._still_since = self._due = 0.0

    def see(self, picture: Picture, now: float) -> None:
        if now < self._due or not self._controls:
            return
        look, self._due = _Look.at(picture), now + LOOK_S
        if self._still is None or look.differences(self._still).max() > STILL_LEVELS:
            self._still, self._still_since = look, now
        if self._on_trial is not None:
            self._judge(look, now)
        if now - self._still_since < SETTLE_S:
            return
        if self._scene is not None and (look.differences(self._scene) > CHANGED_LEVELS).mean() > CHANGED_SHARE:
            self.release()
        elif self._waiting and look.cells.max() > LIT_LEVEL and (control := self._waiting.pop(0)).lock():
            self.locked.append(control)
            self._on_trial, self._scene, self._due = control, look, now + CHECK_S

    def release(self) -> None:
        """Also to be called before closing the camera, which would keep the settings for the next video call."""
        for control in self.locked:
            control.release()
        self.locked, self._waiting = [], list(self._controls)
        self._on_trial = self._scene = self._still = None

    def _judge(self, look: _Look, now: float) -> None:
        control, self._on_trial = self._on_trial, None
        assert control is not None
        assert self._scene is not None
        if look.is_worse_than(self._scene):
            log.info("Locking the camera's %s spoilt the picture, so it stays automatic", control.name)
            self.locked.remove(control)
            control.release()
            self._still_since = now
