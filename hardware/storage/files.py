"""Writing a file all at once, keeping a damaged one, and saying why a disk refuses."""

import errno
import itertools
import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

DAMAGED_FOLDER = "damaged"


class SaveError(Exception):
    """Something could not be loaded or saved. The message is one sentence for the user."""


class NewerFile(SaveError):
    """A later Clay Master wrote this file, so it is neither read nor changed."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was written by a newer Clay Master and is left untouched; update to use it.")


def cause_of(problem: OSError | sqlite3.Error) -> str:
    """Why the disk refused, as a clause."""
    if isinstance(problem, sqlite3.Error):
        return {
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_READONLY: "the folder is read-only",
            sqlite3.SQLITE_CANTOPEN: "the folder is read-only or out of reach",
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_BUSY: "another program holds the file",
        }.get(sqlite_code(problem), str(problem))
    if problem.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "the disk is full"
    if problem.errno == errno.EROFS:
        return "the disk is read-only"
    if problem.errno in (errno.EEXIST, errno.ENOTDIR):
        return "a file stands where a folder should be"
    return (problem.strerror or str(problem)).lower()


def sqlite_code(problem: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 for an error raised by Python's wrapper."""
    return int(getattr(problem, "sqlite_errorcode", 0)) & 0xFF


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace a file so that a power cut leaves either the old contents or the new."""
    draft = path.parent / f".{os.urandom(8).hex()}.draft"
    handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def _sync(handle: int) -> None:
    """On macOS `fsync` stops at the drive's cache. Some file systems there refuse the full kind."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows cannot open a folder, and some file systems cannot sync one."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def set_aside(home: Path, paths: Iterable[Path]) -> Path:
    """Copy damaged files into a new folder of their own, and return it. The caller may then replace them."""
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    candidates = (home / DAMAGED_FOLDER / f"{stamp}-{number}" for number in itertools.count(1))
    folder = next(candidate for candidate in candidates if not candidate.exists())
    folder.mkdir(parents=True)
    try:
        for path in paths:
            if path.exists():
                write_whole(folder / path.name, path.read_bytes(), path.stat().st_mode & 0o777)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
