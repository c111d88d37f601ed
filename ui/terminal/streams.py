"""The standard streams, made to behave alike on every system, however they are redirected."""

import ctypes
import io
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import IO, TextIO

from ui.commands import CommandError

CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[2J\x1b[3J\x1b[H"
BLANK_LINES = 200
_VIRTUAL_TERMINAL_PROCESSING = 4
# Control characters and marks that reverse the text. A progress bar begins each of its writes with a return.
_CONTROLS = re.compile("[\0-\b\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|(?!^)\r(?!\n)")


class OutputLost(CommandError):
    """Standard output cannot be written. `reader_left` says that a pipe was closed, which needs no message."""

    def __init__(self, error: OSError | None) -> None:
        cause = "it is closed" if error is None else (error.strerror or "it failed").lower()
        super().__init__(f"standard output cannot be written ({cause}); send it somewhere else.")
        # Windows reports a pipe whose reader has gone as an invalid argument.
        self.reader_left = isinstance(error, BrokenPipeError) or (sys.platform == "win32" and "argument" in cause)


class _Output(io.TextIOBase):
    """Shows control characters rather than obeying them, so that a name cannot command the terminal."""

    def __init__(self, stream: TextIO | None, *, vital: bool) -> None:
        self.stream, self._vital = stream, vital
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its code page. A name that a terminal cannot show is no failure.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return getattr(self.stream, "encoding", None) or "utf-8"

    def isatty(self) -> bool:
        return self.stream is not None and not self.stream.closed and self.stream.isatty()

    def fileno(self) -> int:
        return super().fileno() if self.stream is None else self.stream.fileno()

    def write(self, text: str) -> int:
        self.write_raw(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text))
        return len(text)

    def write_raw(self, text: str) -> None:
        if self.stream is None and self._vital:
            raise OutputLost(None)
        with self._failures():
            if self.stream is not None:
                self.stream.write(text)

    def flush(self) -> None:
        with self._failures():
            if self.stream is not None and not self.stream.closed:
                self.stream.flush()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes once more on the way out, which would fail again.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self.fileno())
            if self._vital:
                raise OutputLost(error) from None


@contextmanager
def standard_output() -> Iterator[None]:
    """Inside, printing raises OutputLost if it fails."""
    output = _Output(sys.stdout, vital=True)
    with redirect_stdout(output):
        try:
            yield
        finally:
            output.flush()


@contextmanager
def standard_error() -> Iterator[None]:
    with redirect_stderr(_Output(sys.stderr, vital=False)):
        yield


def standard_input() -> IO[bytes]:
    """Unbuffered, and in UTF-8 from a Windows console. Raises CommandError if it is closed."""
    try:
        descriptor = sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        raise CommandError("standard input is closed; run this in a terminal, or pipe answers in.") from None
    if sys.platform == "win32" and not os.isatty(descriptor):
        # A library that loads while a thread waits on this pipe would wait too, as its C runtime inspects the handle.
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            piped, _ = os.dup(descriptor), os.dup2(nothing.fileno(), descriptor)
        descriptor = piped
    return open(descriptor, "rb", buffering=0, closefd=False)


def print_escapes(text: str) -> None:
    """Print text of our own, with its escape codes."""
    write = sys.stdout.write_raw if isinstance(sys.stdout, _Output) else sys.stdout.write
    write(text)
    sys.stdout.flush()


def clear_screen() -> None:
    """Wipe a secret from the terminal. One that obeys no codes can only be scrolled."""
    if obeys_escapes():
        print_escapes(CLEAR_SCREEN_AND_SCROLLBACK)
    elif sys.platform == "win32":
        sys.stdout.flush()
        subprocess.run("cls", shell=True, check=False)
    else:
        print("\n" * BLANK_LINES, end="", flush=True)


def obeys_escapes() -> bool:
    """Windows consoles do only once they are asked to, so this asks."""
    if sys.platform == "win32":
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_uint32()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        known = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING))
    return os.environ.get("TERM") != "dumb"
