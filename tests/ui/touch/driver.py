"""Taps the real window, as a player would, and reads what it shows."""

import gc
import itertools
import sys
import time
import webbrowser
from contextlib import ExitStack, contextmanager

from PIL import Image

from hardware.storage.log_file import logging_to
from tests.ui.inside import coordinator_of
from ui.controller.demo import Demo
from ui.touch.launch import open_window

SIZES = [(1280, 800), (1024, 600), (800, 480), (800, 1280)]
DEADLINE_S = 60
IN_THE_MENU = ("home", "log", "fix", "wipe", "measure")

# Off screen, a window paints nothing beyond its first size, so it starts large enough for all of them.
open_window((1280, 1280), hidden=sys.platform != "linux")

from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.graphics import opengl  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402

from hardware.sensors.interface import Sensors  # noqa: E402
from ui.controller.app import Controller  # noqa: E402
from ui.touch.kiosk import Kiosk  # noqa: E402
from ui.touch.widgets.basics import Label  # noqa: E402
from ui.touch.widgets.live import LivePicture  # noqa: E402
from ui.web.addresses import Listen  # noqa: E402
from ui.web.sharing import Sharing  # noqa: E402

Clock._max_fps = 0  # Kivy would sleep out each frame.
webbrowser.open = lambda _url: False  # A random tap on "Open" must start no browser.
gc.freeze()  # As the app does.
_touch_ids = itertools.count()


class Touch(MotionEvent):
    """A contact that goes through Kivy's own dispatch, from the window down."""

    def __init__(self, x, y, device="finger"):
        place = (x / (Window.width - 1), y / (Window.height - 1))
        super().__init__(device, next(_touch_ids), place, is_touch=True, type_id="touch")
        self.profile = ["pos"]

    def depack(self, args):
        self.sx, self.sy = args
        super().depack(args)

    def down(self):
        EventLoop.post_dispatch_input("begin", self)
        return self

    def up(self):
        EventLoop.post_dispatch_input("end", self)


class Driver:
    """A kiosk on the window. Its clock moves only when told to, and by 0.4 s before each tap."""

    def __init__(self, folder, sensors=None, demo=None, size=SIZES[0], guided=False):
        self.taps, self.quit, self.sounds, self.time_s = 0, False, [], 0.0
        self.sensors, self.demo = sensors or Sensors(), demo
        self._exit = ExitStack()
        self._exit.enter_context(logging_to(folder))
        self.controller = Controller(
            folder, self.sensors, demo=demo and Demo(demo, guided=guided), clock=lambda: self.time_s
        )
        self.sharing = Sharing(self.controller, Listen("127.0.0.1", 0))
        self.kiosk = Kiosk(self.controller, self.sharing, on_quit=lambda: setattr(self, "quit", True))
        self.speech = []
        self.kiosk.speaker.play = self.sounds.append
        self.kiosk.speaker.say, self.kiosk.speaker.hush = self.speech.append, lambda: self.speech.append("")
        EventLoop.ensure_window()
        Window.add_widget(self.kiosk)
        self.resize(size)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        Window.remove_widget(self.kiosk)
        self.sharing.close()
        self.controller.close()
        self._exit.close()

    def resize(self, size):
        if tuple(Window.size) != size:
            Window.size = size
        self.kiosk.size = size
        self.frame()

    def frame(self):
        faults = self.kiosk.faults
        self.kiosk.tick()
        self._end_frame(faults)

    def wait(self, seconds):
        self.time_s += seconds
        self.frame()

    def until(self, condition):
        """Run frames until the devices' threads have brought something about."""
        deadline = time.monotonic() + DEADLINE_S
        while self.frame() or not condition():
            assert time.monotonic() < deadline, f"still waiting at: {self.text}"
            time.sleep(0.02)

    @property
    def match(self):
        """The open match with nothing hidden."""
        return self.controller.match and coordinator_of(self.controller.match)

    @property
    def purpose(self):
        return None if self.match.prompt is None else self.match.prompt.purpose

    @property
    def keys(self):
        return [target.key for target in self.kiosk.targets()]

    @property
    def elements(self):
        return self.kiosk.elements()

    @property
    def text(self):
        return " | ".join(element.text for element in self.elements if isinstance(element, Label) and element.text)

    def target(self, name):
        """By its key, or failing that its text, or a key that starts so if `name` ends in a slash."""
        targets = self.kiosk.targets()[::-1]
        found = [target for target in targets if target.key == name]
        found += [target for target in targets if getattr(target, "text", None) == name]
        found += [target for target in targets if name.endswith("/") and target.key.startswith(name)]
        assert found, f"no {name!r} among {self.keys} at: {self.text}"
        return found[0]

    def tap(self, *names):
        """What is in the Menu is reached through it. A moment is waited out, as players would."""
        for name in names:
            while "moment" in self.keys and name != "moment":
                self.wait(self.kiosk.top.seconds)
            if name in IN_THE_MENU and name not in self.keys and "menu" in self.keys:
                self.tap("menu")
            self.tap_at(*self.target(name).box.centre)

    @contextmanager
    def holding(self, name, seconds=1.0):
        """One press, with the finger still down."""
        while "moment" in self.keys:
            self.wait(self.kiosk.top.seconds)
        self.time_s += 0.4
        self.taps += 1
        touch = Touch(*self.target(name).box.centre).down()
        self.wait(seconds)
        yield
        touch.up()
        self.frame()

    def hold(self, name):
        with self.holding(name):
            pass

    def new_match(self, game="claydonia"):
        self.tap("new", f"game/{game}")

    def seek(self, name):
        """Turn pages until a target is up, and tap it."""
        for _ in range(12):
            if name in self.keys:
                break
            turners = [key for key in self.keys if key == "page/next" or key.startswith("after/")]
            self.tap(*turners)
        self.tap(name)

    def tap_at(self, x, y, after_s=0.4):
        self.time_s += after_s
        self.taps += 1
        faults = self.kiosk.faults
        Touch(x, y).down().up()
        self._end_frame(faults)

    def tap_picture(self, pixel):
        self.until(lambda: "picture" in self.keys)
        picture = next(element for element in self.elements if isinstance(element, LivePicture))
        self.tap_at(*picture.on_screen(pixel))

    def type(self, text):
        """On a real keyboard."""
        for letter in text:
            self.kiosk.tick(lambda letter=letter: self.kiosk.top.typed(letter))

    def paint(self):
        Window.dispatch("on_draw")
        opengl.glFinish()

    def screenshot(self):
        self.paint()
        width, height = self.kiosk.size
        pixels = opengl.glReadPixels(0, 0, width, height, opengl.GL_RGBA, opengl.GL_UNSIGNED_BYTE)
        return Image.frombytes("RGBA", (width, height), pixels, "raw", "RGBA", 0, -1).convert("RGB")

    def _end_frame(self, faults):
        Clock.tick()
        assert self.kiosk.faults == faults, (self.controller.folder / "errors.log").read_text()
