"""Plays the sounds and speaks the calls, where there is a sound card."""

import tempfile
from pathlib import Path
from typing import Any

from ui.art.sounds import wav
from ui.controller.app import Controller


class Speaker:
    def __init__(self, controller: Controller) -> None:
        self._voice = controller.voice
        self._loaded: dict[str, Any] = {}

    def say(self, text: str) -> None:
        """In place of whatever is being said."""
        self._voice.say(text)

    def hush(self) -> None:
        self._voice.hush()

    def play(self, name: str) -> None:
        if (sound := self.load(name)) is not None:
            sound.stop()
            sound.play()

    def load(self, name: str) -> Any:
        """Kivy reads sounds only from files. With nowhere to write one, the kiosk is silent."""
        if name not in self._loaded:
            from kivy.core.audio import SoundLoader  # Importing it opens the sound card, which a muted kiosk skips.

            self._loaded[name] = None
            try:
                with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                    path = Path(folder) / f"{name}.wav"
                    path.write_bytes(wav(name))
                    self._loaded[name] = SoundLoader.load(str(path))
            except OSError:
                pass
        return self._loaded[name]
