"""Fits Kivy's open window to the display, and mends how it is turned and touched."""

import logging
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from ui.touch import sdl
from ui.touch.sdl import Area

log = logging.getLogger(__name__)


def fitted(size: tuple[int, int], room: Area) -> Area:
    """Where a window that would like this size goes: in the middle, and upright if the display is."""
    wanted = sorted(size, reverse=room.width >= room.height)
    width, height = min(wanted[0], room.width), min(wanted[1], room.height)
    return Area(room.left + (room.width - width) // 2, room.top + (room.height - height) // 2, width, height)


def fit_to_display(window: Any, size: tuple[int, int]) -> None:
    try:
        room = sdl.room_for_window()
    except OSError:
        log.exception("The display could not be measured")
        return
    if room is not None and ((place := fitted(size, room)).width, place.height) != size:
        window.system_size = place.width, place.height
        window.create_window()  # On an open window, this applies the size at once.
        sdl.move_window(place.left, place.top)


def set_icon(window: Any) -> None:
    """In place of Kivy's own, in the task bar or the Dock. Kivy reads one only from a file."""
    from ui.art.creatures import Looks, creature

    with suppress(OSError), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        creature(Looks(seat=1)).save(path := Path(folder) / "icon.png", compress_level=0)
        window.set_icon(path)


def mend_rotation(window: Any) -> None:
    """On Windows and at any density but 1, Kivy takes the turned size for the glass's, and draws half off it."""

    def glass_px() -> tuple[int, int]:
        width, height = window.size
        return (height, width) if window.rotation in (90, 270) else (width, height)

    window._get_effective_size = glass_px  # noqa: SLF001 (both drawing and touches ask this)
    window.update_viewport()


def take_touches_from_desktop() -> None:
    """On Linux, Kivy reads touch devices raw: it misses the desktop's rotation, and takes a touchpad for a screen."""
    from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

    if sys.platform == "linux":
        try:
            sdl.watch_fingers(lambda *event: SDL2MotionEventProvider.q.appendleft(event))
        except OSError:
            log.exception("Touches will come one at a time, as the mouse")
