"""The thread that speaks. It keeps no queue, so that speech never lags behind play."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property

from hardware.speech.engines import HOW_TO_GET_A_VOICE, Engine, is_installed, system_engine

CLOSE_S = 1.0
NO_VOICE = f"This computer has no voice to call the game with. {HOW_TO_GET_A_VOICE} A tablet speaks in its own."

log = logging.getLogger(__name__)


class Voice:
    """Every method returns at once. The thread starts with the first sentence."""

    def __init__(self, engine: Callable[[], Engine] | None = None) -> None:
        self._engine = engine
        self._changed = threading.Condition()
        self._next: str | None = None
        self._failed = self._closing = False
        self._thread: threading.Thread | None = None

    @property
    def error(self) -> str | None:
        """How to get a voice, if there is none."""
        return NO_VOICE if self._failed or not self._installed else None

    def say(self, text: str) -> None:
        """In place of whatever is being said."""
        if self._thread is None and text and self.error is None:
            self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
            self._thread.start()
        with self._changed:
            self._next = text
            self._changed.notify()

    def hush(self) -> None:
        self.say("")

    def close(self) -> None:
        self._closing = True
        self.hush()
        if self._thread is not None:
            self._thread.join(CLOSE_S)

    @cached_property
    def _installed(self) -> bool:
        return self._engine is not None or is_installed()

    def _run(self) -> None:
        try:
            engine = (self._engine or system_engine)()
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._next is not None)
                    text, self._next = self._next, None
                engine.speak(text or "")
                if self._closing and not text:
                    return
        except Exception:
            log.exception("The voice failed")
            self._failed = True
