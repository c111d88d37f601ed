"""Whether the system lets this program use a camera. OpenCV says only that the camera did not open."""

import os
import sys
import threading
from contextlib import suppress
from itertools import product

NOT_DETERMINED, RESTRICTED, DENIED = 0, 1, 2  # AVAuthorizationStatus
_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
WINDOWS_CONSENTS = (_CONSENT, _CONSENT + r"\NonPackaged")
WINDOWS_ADVICE = (
    "Windows denies permission to use the camera; in Settings, under Privacy & security, Camera, "
    "let desktop apps access it."
)

_asked = threading.Event()


def ask_for_permission() -> None:
    """Have macOS put its question to the user, once. Call it from the main thread."""
    if sys.platform == "darwin" and not _asked.is_set():
        import AVFoundation

        _asked.set()
        if _mac_status() == NOT_DETERMINED:
            AVFoundation.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
                AVFoundation.AVMediaTypeVideo, lambda _granted: None
            )


def missing_permission(device: str = "") -> str | None:
    """A sentence on how to get permission, or None if nothing is known to be missing. `device` is a path on Linux."""
    if sys.platform == "darwin":
        return _mac_advice(_mac_status())
    if sys.platform == "win32":
        import winreg

        for root, path in product((winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER), WINDOWS_CONSENTS):
            with suppress(OSError), winreg.OpenKey(root, path) as key:
                if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                    return WINDOWS_ADVICE
    if device.startswith("/dev/") and os.path.exists(device) and not os.access(device, os.R_OK | os.W_OK):  # noqa: PTH110
        return f"You may not use {device}; join its group, often video, then log in again."
    return None


def _mac_status() -> int:
    import AVFoundation

    return int(AVFoundation.AVCaptureDevice.authorizationStatusForMediaType_(AVFoundation.AVMediaTypeVideo))


def _mac_advice(status: int) -> str | None:
    app = "Clay Master" if getattr(sys, "frozen", False) else "your terminal app"
    return {
        NOT_DETERMINED: "macOS is asking for permission to use the camera; choose Allow.",
        RESTRICTED: "Screen Time or this Mac's administrator withholds permission to use cameras; ask for it.",
        DENIED: f"macOS denies permission to use the camera; in System Settings, under Privacy & Security, Camera, "
        f"turn on {app}, then start again.",
    }.get(status)
