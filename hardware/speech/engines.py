"""Each system's own speech synthesiser.

pyttsx3 wraps the same three, but is reported to hang on macOS and off the main thread, and cannot be stopped reliably.
"""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

# Text goes in on standard input, so that no name can pass for an option.
_PROGRAMS = (("say", "-f", "-"),) if sys.platform == "darwin" else (("espeak-ng", "--stdin"), ("espeak", "--stdin"))
_ASYNC, _PURGE_BEFORE_SPEAK, _IS_NOT_XML = 1, 2, 16

HOW_TO_GET_A_VOICE = {
    "win32": "Add a voice in Windows Settings, under Time & language, Speech.",
    "darwin": "Choose a voice in System Settings, under Accessibility, Spoken Content.",
}.get(sys.platform, "Install eSpeak NG: `sudo apt install espeak-ng` on Debian, Ubuntu or a Raspberry Pi.")


class Engine(Protocol):
    """Made and used on one thread."""

    def speak(self, text: str) -> None:
        """Cut off whatever is being said, start on `text` unless it is empty, and return."""


class ProgramEngine:
    """A program that reads its standard input aloud, started anew for each sentence."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None

    def speak(self, text: str) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None
        if text:
            quiet = subprocess.DEVNULL
            self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
            assert self._process.stdin is not None
            with suppress(BrokenPipeError), self._process.stdin as pipe:
                # Both programs take what stands in double square brackets for commands.
                pipe.write(text.replace("[", " ").encode(errors="replace"))


class WindowsEngine:
    """The Speech API, version 5."""

    def __init__(self) -> None:
        import comtypes
        import comtypes.client

        comtypes.CoInitialize()
        self._voice = comtypes.client.CreateObject("SAPI.SpVoice", dynamic=True)

    def speak(self, text: str) -> None:
        self._voice.Speak(text, _ASYNC | _PURGE_BEFORE_SPEAK | _IS_NOT_XML)


def is_installed() -> bool:
    return sys.platform == "win32" or any(shutil.which(name) for name, *_ in _PROGRAMS)


def system_engine() -> Engine:
    if sys.platform == "win32":
        return WindowsEngine()
    return ProgramEngine(next((command for command in _PROGRAMS if shutil.which(command[0])), _PROGRAMS[0]))
