"""The log, where unexpected errors are written down. It is never shown, since a traceback could name a secret."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE_NAME = "errors.log"
LARGEST_BYTES = 1_000_000
OLDER_FILES = 2
_FORMAT = "%(asctime)s %(levelname)s %(threadName)s %(name)s: %(message)s"
_PACKAGES = ("calibration", "hardware", "rules", "ui", "vision")


class _LogFile(RotatingFileHandler):
    """Makes its folder with the first record. A disk that refuses the log must not add to the trouble."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        pass


@contextmanager
def logging_to(folder: Path, *, verbose: bool = False) -> Iterator[None]:
    """Log warnings and errors in `folder`. With `verbose`, log all that the app does, on standard error too."""
    handlers: list[logging.Handler] = [
        _LogFile(folder / FILE_NAME, "a", LARGEST_BYTES, OLDER_FILES, "utf-8", delay=True, errors="backslashreplace")
    ]
    if verbose:
        handlers.append(logging.StreamHandler(sys.stderr))
    for handler in handlers:
        handler.setFormatter(logging.Formatter(_FORMAT))
        handler.addFilter(lambda record: record.levelno >= logging.WARNING or record.name.startswith(_PACKAGES))
        logging.root.addHandler(handler)
    _set_level(logging.DEBUG if verbose else logging.NOTSET)
    hook, threading.excepthook = threading.excepthook, _thread_failed
    try:
        yield
    finally:
        threading.excepthook = hook
        _set_level(logging.NOTSET)
        for handler in handlers:
            logging.root.removeHandler(handler)
            with suppress(OSError):
                handler.close()


def where_logged() -> str:
    """A sentence that says where to find what was just logged."""
    paths = (Path(handler.baseFilename) for handler in logging.root.handlers if isinstance(handler, _LogFile))
    path = next((path for path in paths if path.is_file()), None)
    return "The details could not be written down." if path is None else f"The details are in {path}."


def _set_level(level: int) -> None:
    for package in _PACKAGES:
        logging.getLogger(package).setLevel(level)


def _thread_failed(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger(__name__).error("A thread failed", exc_info=failure.exc_value)
