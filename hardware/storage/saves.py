"""The saved matches: a SQLite file each, one transaction a step. Steps and summaries are opaque JSON."""

import hashlib
import re
import sqlite3
import unicodedata
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hardware.storage.files import SaveError, cause_of
from hardware.storage.lock import InUse
from hardware.storage.match_store import MatchStore
from hardware.storage.records import Damaged, Head, JsonObject, RecordFile, log_of
from hardware.storage.salvage import Contents, salvage

__all__ = ["MAX_NAME_LENGTH", "MatchStore", "SaveError", "SavedMatch", "Saves", "checked_name", "file_stem"]

MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class SavedMatch:
    """`updated` is when its last step was saved, in seconds since the epoch."""

    name: str
    updated: float
    summary: JsonObject


class Saves:
    """Every match kept under `folder`. `notices` gathers sentences for the user; clear it once they are shown."""

    def __init__(self, folder: Path) -> None:
        self.notices: list[str] = []
        self._folder = folder / "matches"
        self._stores: dict[Path, MatchStore] = {}
        self._heads: dict[Path, tuple[object, Head]] = {}
        self._told: set[str] = set()

    def matches(self) -> list[SavedMatch]:
        """Newest first. A damaged file is mended on the way; one that cannot be used is left out, with a notice."""
        return sorted(self._listing().values(), key=lambda match: match.updated, reverse=True)

    def open(self, name: str) -> MatchStore:
        """The match called `name`, empty if there is none. No other copy of the app can open it until it is closed."""
        path = self._path_of(name)
        if path not in self._open_stores():
            self._stores[path] = MatchStore(path, checked_name(name), self.tell)
        return self._stores[path]

    def contents(self, name: str) -> Contents:
        """All that is on disk of a match, even one that another copy of the app is playing."""
        path = self._path_of(name)
        try:
            try:
                with closing(RecordFile(path)) as file:
                    head, contents = file.head(), Contents.of(file.everything())
                if contents.head is None or contents.head.count < head.count:
                    raise Damaged
                return replace(contents, head=replace(contents.head, name=name))
            except Damaged:
                self.tell(f'The save of "{name}" is damaged, so some of its steps may be missing.')
                return salvage(path)
        except (OSError, sqlite3.Error) as problem:
            raise SaveError(f"{path} cannot be read ({cause_of(problem)}); check the disk.") from problem

    def remove(self, name: str) -> None:
        """Delete a match for good."""
        path = self._path_of(name)
        with closing(self.open(name)) as store:
            try:
                store.erase()
            except OSError as problem:
                raise SaveError(f"{path} cannot be deleted ({cause_of(problem)}); check the disk.") from problem

    def tell(self, notice: str) -> None:
        """Add to `notices`, unless this was told before."""
        if notice not in self._told:
            self._told.add(notice)
            self.notices.append(notice)

    def unsaved(self) -> str | None:
        """After one more try, why some match's steps are still only in memory. `close` would lose them."""
        stores = self._open_stores().values()
        for store in stores:
            store.retry()
        return next((store.error for store in stores if store.error is not None), None)

    def close(self) -> None:
        for store in self._open_stores().values():
            store.close()

    def _open_stores(self) -> dict[Path, MatchStore]:
        self._stores = {path: store for path, store in self._stores.items() if not store.closed}
        return self._stores

    def _listing(self) -> dict[Path, SavedMatch]:
        stores = self._open_stores()
        found = {
            path: SavedMatch(store.name, store.updated, store.summary())
            for path, store in stores.items()
            if store.count()
        }
        with suppress(OSError):
            for path in sorted(self._folder.glob("[!.]*.sqlite")):
                match = None if path in stores else self._look_at(path)
                if match is not None:
                    found[path] = match
        return _told_apart(found)

    def _look_at(self, path: Path) -> SavedMatch | None:
        try:
            try:
                head = self._head_of(path)
            except Damaged:
                with closing(MatchStore(path, path.stem.rpartition("-")[0] or path.stem, self.tell)) as store:
                    return SavedMatch(store.name, store.updated, store.summary()) if store.count() else None
            return SavedMatch(head.name, head.updated, head.summary)
        except InUse:
            pass
        except SaveError as problem:
            self.tell(str(problem))
        except (OSError, sqlite3.Error) as problem:
            self.tell(f"{path} cannot be read ({cause_of(problem)}), so that match is left out.")
        return None

    def _head_of(self, path: Path) -> Head:
        """Remembered until the file changes, since the home screen lists every match ever played."""
        status = path.stat()
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns)
        if log_of(path).exists() or path not in self._heads or self._heads[path][0] != stamp:
            with closing(RecordFile(path)) as file:
                self._heads[path] = stamp, file.head()
        return self._heads[path][1]

    def _path_of(self, name: str) -> Path:
        name = checked_name(name)
        path = self._folder / f"{file_stem(name)}.sqlite"
        with suppress(OSError):
            if not path.exists():  # Someone may have renamed the file.
                return next((other for other, match in self._listing().items() if match.name == name), path)
        return path


def checked_name(name: str) -> str:
    """The name as it is stored, or SaveError."""
    if not name.strip():
        raise SaveError("A match needs a name; give it one.")
    if len(name) > MAX_NAME_LENGTH:
        raise SaveError(f"A match's name can be {MAX_NAME_LENGTH} characters at most; shorten it.")
    return unicodedata.normalize("NFC", name)


def file_stem(name: str) -> str:
    """Safe on every system, recognisable, and different for names that differ only in case or punctuation."""
    hint = "-".join(re.findall("[a-z0-9]+", name.lower()))[:40] or "match"
    return f"{hint}-{hashlib.sha256(name.encode(errors='surrogatepass')).hexdigest()[:12]}"


def _told_apart(found: dict[Path, SavedMatch]) -> dict[Path, SavedMatch]:
    """A file that was copied by hand holds its original's name, so it is listed under its file name instead."""
    owners = {match.name: path for path, match in found.items()}
    owners |= {match.name: path for path, match in found.items() if path.stem == file_stem(match.name)}
    return {
        path: match if owners[match.name] == path else SavedMatch(path.stem, match.updated, match.summary)
        for path, match in found.items()
    }
