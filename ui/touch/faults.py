"""The record of unexpected errors."""

import logging
import traceback
from datetime import datetime
from pathlib import Path

FILE_NAME = "errors.log"
LARGEST_BYTES = 1_000_000

log = logging.getLogger(__name__)


def record_fault(folder: Path, fault: Exception) -> str:
    """Write the traceback down, and say where. It is never shown, since it could name a secret."""
    log.error("Unexpected error in the kiosk", exc_info=fault)
    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LARGEST_BYTES:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(fault))}\n")
    except OSError:
        return "The details could not be written down."
    return f"The details are in {path}."
