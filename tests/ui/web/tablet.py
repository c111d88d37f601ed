"""The kiosk's test driver with sharing on, whose taps can go by way of a tablet's page."""

import io

from PIL import Image

from tests.ui.touch.driver import Driver, Window
from ui.touch.mirror import Mirror


def shared(browser, device=None, *, kind=None, windowed=False):
    """A driver class, or that `kind` of one, as under `claymaster serve`. With a `device`, a tablet is connected."""
    bases = (Shared,) if kind is None else (kind, Shared)
    return type("Shared", bases, {"browser": browser, "device": device, "windowed": windowed})


class Shared(Driver):
    browser = device = page = mirror = None
    windowed = False
    _lifted = 0

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        Window.remove_widget(self.kiosk)
        self.mirror = Mirror(self.kiosk, windowed=self.windowed)
        Window.add_widget(self.mirror)
        self.controller.change_settings(reduced_motion=True)  # Each frame of a bounce would be drawn and sent.
        self.sharing.start()
        self.links = self.sharing.links()
        self.browser.step = self.frame
        hear = self.mirror._hear

        def counting(tablet, message):
            hear(tablet, message)
            self._lifted += getattr(message, "phase", "up") == "up"

        self.mirror._hear = counting
        cue = self.sharing.screen.cue
        self.sharing.screen.cue = lambda message: (self.sounds.append(getattr(message, "name", None)), cue(message))
        self.frame()
        if self.device is not None:
            self.connect(self.device)

    def close(self):
        self.browser.step = lambda: None
        Window.remove_widget(self.mirror)
        super().close()

    def frame(self):
        faults = self.kiosk.faults
        (self.mirror or self.kiosk).tick()
        self._end_frame(faults)

    def until(self, condition):
        self.frame()
        self.browser.until(condition, lambda: self.text)

    def connect(self, device):
        self.page = self.browser.open(self.links["screen"], device)
        self.turn(device)

    def turn(self, device):
        self.page.set_viewport_size(device["viewport"])
        self.until(lambda: (self.kiosk.width > self.kiosk.height) == self._is_wide and self.mirror._buffer is not None)
        self.catch_up()

    def catch_up(self):
        """Wait until the tablet shows what the kiosk now asks."""
        scenes = self.mirror._scenes
        self.until(lambda: scenes._seen.get(scenes.number) == self.mirror._scene() and self._shows(scenes.number))

    def tap_at(self, x, y, after_s=0.4):
        if self.page is None:
            return super().tap_at(x, y, after_s)
        self.catch_up()
        self.time_s += after_s
        self.taps += 1
        lifted = self._lifted
        self.page.touchscreen.tap(*self.on_page(x, y))
        return self.until(lambda: self._lifted > lifted)

    def type(self, text):
        for letter in text:
            self.catch_up()
            lifted = self._lifted
            self.page.keyboard.press("Enter" if letter == "\n" else letter)
            self.until(lambda lifted=lifted: self._lifted > lifted)

    def on_page(self, x, y):
        size = self.page.viewport_size
        return x / self.kiosk.width * size["width"], (1 - y / self.kiosk.height) * size["height"]

    def drawn(self):
        """The kiosk's own pixels."""
        buffer = self.mirror._buffer
        return Image.frombytes("RGBA", buffer.size, buffer.pixels, "raw", "RGBA", 0, -1).convert("RGB")

    def on_glass(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    @property
    def _is_wide(self):
        return self.page.viewport_size["width"] > self.page.viewport_size["height"]

    def _shows(self, scene):
        return self.page.evaluate("document.getElementById('kiosk').dataset.scene") == str(scene)
