"""What the self-contained build runs. Started by a double click, it has no terminal, so a failure gets a box."""

import io
import os
import sys
import traceback
from contextlib import redirect_stderr
from pathlib import Path

from main import main
from ui.touch.sdl import show_error

WINDOWED_NAME = "Clay Master"


def start_windowed() -> int:
    errors = io.StringIO()
    with redirect_stderr(errors):
        try:
            status = main()
        except Exception as error:
            status = 1
            print("".join(traceback.format_exception(error, limit=-3)), file=errors)
    if status and (text := errors.getvalue().strip().removeprefix("claymaster: ")):
        show_error(WINDOWED_NAME, text[0].upper() + text[1:])
    return status


def restore_library_path() -> None:
    """The system's programs, such as its voice, must not be started with this build's libraries."""
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # So that a second copy of this program sets it afresh.


if __name__ == "__main__":
    restore_library_path()
    sys.exit(start_windowed() if Path(sys.executable).stem == WINDOWED_NAME else main())
