"""Opens a real window, and checks where things are drawn and touched. Run by test_window.py and .ci/check-windows."""

import ctypes
import os
import sys

from ui.touch import sdl
from ui.touch.launch import open_window

open_window(rotation=90)

from kivy.base import EventLoop  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.graphics import Color, Rectangle  # noqa: E402
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels  # noqa: E402

SCREEN, TOUCHPAD = 1, 2


def fits_the_display():
    room, (width, height) = sdl.room_for_window(), Window.system_size
    assert width <= room.width
    assert height <= room.height


def draws_every_corner_when_turned():
    """The corners go anticlockwise from the bottom left."""
    width, height = Window.size
    with Window.canvas:
        for number, (x, y) in enumerate([(0, 0), (width - 9, 0), (width - 9, height - 9), (0, height - 9)], 1):
            Color(number * 50 / 255, 0, 0)
            Rectangle(pos=(x, y), size=(9, 9))
    Window.dispatch("on_draw")
    corners = [(4, 4), (height - 4, 4), (height - 4, width - 4), (4, width - 4)]
    assert [round(glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE)[0] / 50) for x, y in corners] == [4, 1, 2, 3]


def touches_land_once_where_things_are_drawn():
    touched = []
    Window.bind(on_touch_down=lambda _, touch: touched.append([round(each) for each in touch.pos]))
    Window.dispatch("on_mouse_down", 0, 0, "left", [])
    if sys.platform == "linux":
        sdl.is_screen = lambda device: device == SCREEN
        for device in (SCREEN, TOUCHPAD):
            event = ctypes.create_string_buffer(bytes(sdl.FingerEvent(0x700, 0, device, 7, 0, 0)), 56)
            sdl.library().SDL_PushEvent(event)
    EventLoop.idle()
    EventLoop.idle()
    assert touched == [[Window.width - 1, Window.height - 1]] * (2 if sys.platform == "linux" else 1), touched


if __name__ == "__main__":
    from kivy.base import runTouchApp

    runTouchApp(embedded=True)
    if os.environ.get("SDL_VIDEODRIVER") == "offscreen":
        Window._density = 2  # As on a Retina display.
        Window.update_viewport()
    else:
        fits_the_display()
    draws_every_corner_when_turned()
    touches_land_once_where_things_are_drawn()
    print(f"At {Window.dpi:.0f} dpi, a turned window of {Window.size} fits, is drawn whole and is touched truly.")
