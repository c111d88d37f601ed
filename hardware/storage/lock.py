"""One match, one writer."""

import sqlite3
from pathlib import Path

from hardware.storage.files import SaveError, sqlite_code


class InUse(SaveError):
    """Another copy of the app has this match open."""


class MatchLock:
    """An endless transaction on an empty SQLite file: it works on every system, and dies with its process."""

    def __init__(self, match_file: Path) -> None:
        self._path = match_file.parent / ".locks" / match_file.stem
        self._holder: sqlite3.Connection | None = None

    @property
    def held(self) -> bool:
        return self._holder is not None

    def take(self) -> None:
        """Raises InUse, or else sqlite3.Error or OSError when the disk is at fault."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if self._path.exists() and self._path.stat().st_size:
            self._path.write_bytes(b"")
        holder = sqlite3.connect(self._path, timeout=0.1, isolation_level=None, check_same_thread=False)
        try:
            holder.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as problem:
            holder.close()
            if sqlite_code(problem) == sqlite3.SQLITE_BUSY:
                raise InUse("This match is open in another Clay Master; close it there or pick another.") from None
            raise
        self._holder = holder

    def release(self) -> None:
        if self._holder is not None:
            self._holder.close()
            self._holder = None
