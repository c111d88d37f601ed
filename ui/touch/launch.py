"""Opens the kiosk's window. Kivy acts on its settings as it is imported, so nothing here imports it before that."""

import logging
import os
import sys
from contextlib import closing

from ui.commands import CommandError
from ui.controller.app import Controller
from ui.touch.window import fit_to_display, mend_rotation, set_icon, take_touches_from_desktop
from ui.web.addresses import Listen
from ui.web.sharing import Sharing

WINDOW_PX = (1280, 800)
SMALLEST_PX = 320
NO_DISPLAY = "there is no display to open the kiosk on; start it from a desktop, or use `claymaster serve` here."
NO_OPENGL = "the kiosk cannot be drawn without OpenGL; on Debian or Ubuntu, run `apt install libgl1 libegl1`."

# Left alone, Kivy takes over the arguments, standard error and logging, and writes to ~/.kivy.
QUIET_KIVY = {"KIVY_NO_ARGS": "1", "KIVY_LOG_MODE": "PYTHON", "KIVY_NO_CONFIG": "1", "KIVY_NO_FILELOG": "1"}
_INVISIBLE_DRIVERS = ("dummy", "evdev")


def launch(controller: Controller, listen: Listen, fullscreen: bool = False) -> None:
    """Run the kiosk until somebody quits. Raises CommandError if it could not be seen."""
    if not has_display():
        raise CommandError(NO_DISPLAY)
    open_window(fullscreen=fullscreen, rotation=controller.settings.rotation)
    from ui.touch.app import KioskApp

    with closing(Sharing(controller, listen)) as sharing:
        sharing.resume()
        KioskApp(controller, sharing).run()


def open_hidden_window() -> None:
    """For a kiosk that only tablets show: Kivy draws nothing without a window, but it needs no display on Linux."""
    if sys.platform == "linux":
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    try:
        open_window((SMALLEST_PX, SMALLEST_PX), hidden=True)
    except CommandError:
        raise CommandError(NO_OPENGL) from None


def has_display() -> bool:
    """With none, SDL would quietly draw off screen. Asking for that by name is taken as meant."""
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver not in _INVISIBLE_DRIVERS
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


def open_window(
    size_px: tuple[int, int] = WINDOW_PX, *, fullscreen: bool = False, rotation: int = 0, hidden: bool = False
) -> None:
    """Configure Kivy and open its one window, no larger than the display."""
    os.environ.update(QUIET_KIVY)
    logging.getLogger("kivy").addFilter(_worth_logging)
    from kivy.config import Config

    Config.setall("graphics", {"width": size_px[0], "height": size_px[1], "rotation": rotation, "multisamples": 0})
    Config.setall("graphics", {"fullscreen": "auto" if fullscreen else 0, "minimum_width": SMALLEST_PX})
    Config.setall("graphics", {"minimum_height": SMALLEST_PX, "window_state": "hidden" if hidden else "visible"})
    Config.setall("kivy", {"exit_on_escape": 0, "keyboard_mode": "system"})
    Config.set("input", "mouse", "mouse,disable_multitouch")
    Config.remove_option("input", "%(name)s")
    try:
        from kivy.core.window import Window
    except SystemExit:
        Window = None
    if Window is None or _drew_off_screen():
        raise CommandError("the kiosk's window cannot be opened; check the display, and run `claymaster doctor`.")
    mend_rotation(Window)
    take_touches_from_desktop()
    if not hidden and os.environ.get("SDL_VIDEODRIVER") != "offscreen":
        if not fullscreen:
            fit_to_display(Window, size_px)
        set_icon(Window)


def _drew_off_screen() -> bool:
    """When DISPLAY names a server that is not there, SDL falls back on a window that no system owns."""
    from kivy.core.window import Window

    unasked = sys.platform == "linux" and not any(map(os.environ.get, ("SDL_VIDEODRIVER", "WAYLAND_DISPLAY")))
    return unasked and Window.get_window_info() is None


def _worth_logging(record: logging.LogRecord) -> bool:
    """Kivy reports a missing sound card or optional library as if it were a failure."""
    return not record.getMessage().startswith(("Input: MTDev", "MTDev:", "Cutbuffer:", "Clipboard:", "AudioSDL2:"))
