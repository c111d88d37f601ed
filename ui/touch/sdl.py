"""The few calls to SDL, the library behind Kivy's window, that Kivy does not pass on."""

import atexit
import ctypes
import importlib.util
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FINGER_EVENTS = {0x700: "fingerdown", 0x701: "fingerup", 0x702: "fingermotion"}
DIRECT_TOUCH = 0  # SDL_TOUCH_DEVICE_DIRECT: a screen, where a touchpad is indirect.
ERROR_BOX = 0x10
MAC_TITLE_BAR = 28


@dataclass(frozen=True)
class Area:
    """In the desktop's own units, which are larger than pixels on a scaled display."""

    left: int
    top: int
    width: int
    height: int


class FingerEvent(ctypes.Structure):
    """SDL_TouchFingerEvent. `x` and `y` run from 0 to 1 across the window, from its top left."""

    _fields_ = (
        ("type", ctypes.c_uint32),
        ("timestamp", ctypes.c_uint32),
        ("device", ctypes.c_int64),
        ("finger", ctypes.c_int64),
        *((name, ctypes.c_float) for name in ("x", "y", "dx", "dy", "pressure")),
    )


@cache
def library() -> ctypes.CDLL:
    """Kivy's own copy. Raises OSError. On Windows, Kivy must have been imported."""
    if sys.platform == "win32":
        return ctypes.CDLL("SDL2.dll", winmode=0x1000)  # Search the folders that Kivy has added.
    kivy = importlib.util.find_spec("kivy")
    folder = Path(kivy.origin if kivy and kivy.origin else "").parent / "core" / "window"
    # The library's name is scrambled in each wheel, but a module that links to it finds its functions.
    return ctypes.CDLL(str(next(folder.glob("_window_sdl2*.so"), "SDL2")))


def room_for_window() -> Area | None:
    """What the open window's contents may cover: its display, less task bars and the window's own frame."""
    sdl, window, bounds = library(), _window(), (ctypes.c_int * 4)()
    if sdl.SDL_GetDisplayUsableBounds(sdl.SDL_GetWindowDisplayIndex(window), bounds) != 0:
        return None
    frame = [ctypes.c_int() for _ in range(4)]
    sdl.SDL_GetWindowBordersSize(window, *map(ctypes.byref, frame))
    top, left, bottom, right = (MAC_TITLE_BAR, 0, 0, 0) if sys.platform == "darwin" else (each.value for each in frame)
    return Area(bounds[0] + left, bounds[1] + top, bounds[2] - left - right, bounds[3] - top - bottom)


def move_window(left: int, top: int) -> None:
    library().SDL_SetWindowPosition(_window(), left, top)


def _window() -> ctypes.c_void_p:
    library().SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    return ctypes.c_void_p(library().SDL_GL_GetCurrentWindow())


def watch_fingers(touched: Callable[[str, int, float, float, float], None]) -> None:
    """Report each finger on a touchscreen, in place of the one mouse pointer that SDL would make of them."""
    sdl = library()

    def watch(_: int | None, events: "ctypes._Pointer[FingerEvent]") -> int:
        event = events[0]
        if event.type in FINGER_EVENTS and is_screen(event.device):
            finger = hash((event.device, event.finger))
            touched(FINGER_EVENTS[event.type], finger, event.x, event.y, event.pressure)
        return 0

    watcher = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(FingerEvent))(watch)
    sdl.SDL_AddEventWatch(watcher, None)
    atexit.register(sdl.SDL_DelEventWatch, watcher, None)  # This also keeps the watcher from being collected.
    sdl.SDL_SetHint(b"SDL_TOUCH_MOUSE_EVENTS", b"0")


def is_screen(device: int) -> bool:
    return bool(library().SDL_GetTouchDeviceType(ctypes.c_int64(device)) == DIRECT_TOUCH)


def show_error(title: str, text: str) -> None:
    """A message box, which needs neither Kivy's window nor OpenGL."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, title, ERROR_BOX)
    else:
        library().SDL_ShowSimpleMessageBox(ERROR_BOX, title.encode(), text.encode(errors="replace"), None)
