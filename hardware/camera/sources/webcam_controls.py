"""How each system's driver is told to hold a webcam's focus, exposure and white balance."""

from dataclasses import dataclass
from typing import Any

import cv2

from hardware.camera.sources.controls import Control

_V4L2_MANUAL_EXPOSURE = 1
_DIRECTSHOW_AUTO_FLAG = 1
_AVFOUNDATION_LOCKED = 0


def webcam_controls(capture: cv2.VideoCapture, backend: int, unique_id: str) -> list[Control]:
    """The controls that are automatic now. One that the owner has set by hand is left as it is."""
    if backend == cv2.CAP_V4L2:
        return _v4l2(capture)
    if backend == cv2.CAP_DSHOW:
        return _directshow(capture)
    return _avfoundation(unique_id) if backend == cv2.CAP_AVFOUNDATION and unique_id else []


@dataclass(frozen=True)
class _Property:
    """`switch` is set to `manual` or `automatic`. With no `manual`, writing the value is what ends automation."""

    name: str
    capture: cv2.VideoCapture
    switch: int
    automatic: float
    manual: float | None
    value: int | None = None

    def lock(self) -> bool:
        present = None if self.value is None else self.capture.get(self.value)
        switched = self.manual is not None and self.capture.set(self.switch, self.manual)
        if self.value is None or present is None or present < 0 or (self.manual is not None and not switched):
            return switched
        return self.capture.set(self.value, present) or switched

    def release(self) -> None:
        self.capture.set(self.switch, self.automatic)


def _v4l2(capture: cv2.VideoCapture) -> list[Control]:
    """A control that the camera lacks reads as -1."""
    return [
        _Property(name, capture, switch, mode, manual, value)
        for name, switch, manual, value in (
            ("focus", cv2.CAP_PROP_AUTOFOCUS, 0, cv2.CAP_PROP_FOCUS),
            ("exposure", cv2.CAP_PROP_AUTO_EXPOSURE, _V4L2_MANUAL_EXPOSURE, cv2.CAP_PROP_EXPOSURE),
            ("white balance", cv2.CAP_PROP_AUTO_WB, 0, cv2.CAP_PROP_WB_TEMPERATURE),
        )
        if (mode := capture.get(switch)) >= 0 and mode != manual
    ]


def _directshow(capture: cv2.VideoCapture) -> list[Control]:
    """OpenCV keeps the present focus and exposure by itself, but resets white balance unless it is given a value.

    It cannot say whether exposure is automatic, so that is assumed.
    """
    controls: list[Control] = []
    if (flags := int(capture.get(cv2.CAP_PROP_AUTOFOCUS))) > 0 and flags & _DIRECTSHOW_AUTO_FLAG:
        controls.append(_Property("focus", capture, cv2.CAP_PROP_AUTOFOCUS, 1, 0))
    controls.append(_Property("exposure", capture, cv2.CAP_PROP_AUTO_EXPOSURE, 1, 0))
    if capture.get(cv2.CAP_PROP_AUTO_WB) != 0:
        temperature = cv2.CAP_PROP_WHITE_BALANCE_BLUE_U
        controls.append(_Property("white balance", capture, cv2.CAP_PROP_AUTO_WB, 1, None, temperature))
    return controls


@dataclass(frozen=True)
class _Mode:
    """A mode of an AVCaptureDevice, which OpenCV does not offer. `key` is its name in Objective-C."""

    name: str
    device: Any
    key: str
    automatic: int

    def lock(self) -> bool:
        return self._set(_AVFOUNDATION_LOCKED)

    def release(self) -> None:
        self._set(self.automatic)

    def _set(self, mode: int) -> bool:
        may, _error = self.device.lockForConfiguration_(None)
        if may:
            try:
                self.device.setValue_forKey_(mode, self.key)
            finally:
                self.device.unlockForConfiguration()
        return bool(may)


def _avfoundation(unique_id: str) -> list[Control]:
    import AVFoundation

    device = AVFoundation.AVCaptureDevice.deviceWithUniqueID_(unique_id)
    if device is None:
        return []
    return [
        _Mode(name, device, key, mode)
        for name, key, mode, supports in (
            ("focus", "focusMode", device.focusMode(), device.isFocusModeSupported_),
            ("exposure", "exposureMode", device.exposureMode(), device.isExposureModeSupported_),
            ("white balance", "whiteBalanceMode", device.whiteBalanceMode(), device.isWhiteBalanceModeSupported_),
        )
        if mode != _AVFOUNDATION_LOCKED and supports(_AVFOUNDATION_LOCKED)
    ]
