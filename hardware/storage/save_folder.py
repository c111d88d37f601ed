"""Where saves and settings live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def save_folder() -> Path:
    """`CLAYMASTER_HOME`, or else this user's data folder. It is made when something is first saved."""
    chosen = os.environ.get("CLAYMASTER_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("claymaster", appauthor=False)
