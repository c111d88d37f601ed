"""Files that a front end makes for people to take away, such as a recap or sheets to print."""

from pathlib import Path

from hardware.storage.files import SaveError, cause_of, write_whole
from hardware.storage.save_folder import save_folder
from hardware.storage.saves import file_stem

__all__ = ["file_stem", "recap_folder", "save_file"]


def recap_folder() -> Path:
    """In the real save folder, also for the demo, whose own folder goes with its window."""
    return save_folder() / "recaps"


def save_file(path: Path, data: bytes) -> Path:
    """Write it whole, making its folder if need be, or raise SaveError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as problem:
        raise SaveError(f"{path} cannot be saved, as {cause_of(problem)}; mend that and try again.") from problem
    return path
