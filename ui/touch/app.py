"""The Kivy application around the kiosk: its window, its clock and its ways out."""

import gc
import logging
import signal
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window

from ui.controller.app import Controller
from ui.touch.kiosk import Kiosk
from ui.touch.mirror import Mirror
from ui.web.sharing import Sharing


class KioskApp(App):
    title = "Clay Master"

    def __init__(self, controller: Controller, sharing: Sharing, *, windowed: bool = True) -> None:
        super().__init__()
        self.kiosk = Kiosk(controller, sharing, on_quit=self.stop)
        self._mirror = Mirror(self.kiosk, windowed=windowed)

    def build(self) -> Mirror:
        controller, sharing = self.kiosk.controller, self.kiosk.sharing
        # Phones were at this match when the app stopped, and nobody may be near this computer to tap Resume.
        if sharing.on and (last := sharing.last_match) is not None:
            self.kiosk.safely(lambda: self.kiosk.play(lambda: controller.resume(last)))
        Clock.schedule_interval(lambda _: self._mirror.tick(), 0)
        Window.bind(on_request_close=self.close_requested, on_textinput=self._typed, on_key_down=self._key_down)
        # SDL would turn this signal into a request to close, and a service manager cannot answer "Quit?".
        signal.signal(signal.SIGTERM, lambda *_: Clock.schedule_once(lambda _: self.stop()))
        return self._mirror

    def on_start(self) -> None:
        """Every full collection would otherwise walk all that was imported, and hold up a tap."""
        gc.freeze()
        logging.getLogger(__name__).info("The kiosk is open")

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *arguments: object) -> bool:
        """F1 would open Kivy's own settings."""
        return False

    def close_requested(self, *_: object, **__: object) -> bool:
        if (
            self.kiosk.controller.match is None
            and not Window.fullscreen
            and not self.kiosk.controller.settings.host_code
        ):
            return False
        self.kiosk.tick(self.kiosk.ask_to_quit)
        return True

    def _typed(self, _window: Any, text: str) -> None:
        self.kiosk.tick(lambda: self.kiosk.top.typed(text))

    def _key_down(self, _window: Any, key: int, *_: object) -> None:
        if key in (8, 13, 271):
            self._typed(_window, "\b" if key == 8 else "\n")
