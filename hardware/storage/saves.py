"""The saved matches: a SQLite file each, one transaction a step. Steps and summaries are opaque JSON."""

import hashlib
import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from hardware.storage.files import SaveError, cause_of
from hardware.storage.lock import InUse
from hardware.storage.match_store import MatchStore
from hardware.storage.records import ORDER, Damaged, JsonObject, RecordFile, log_of, order_of
from hardware.storage.salvage import Contents, salvage

__all__ = ["MAX_NAME_LENGTH", "MatchStore", "SaveError", "SavedMatch", "Saves", "checked_name", "file_stem"]

MAX_NAME_LENGTH = 200
_ORDER_STEP = 0.001


@dataclass(frozen=True)
class SavedMatch:
    """`updated` is when its last step was saved, in seconds since the epoch. A higher `order` was saved later."""

    name: str
    updated: float
    summary: JsonObject
    order: float


class Saves:
    """Every match kept under `folder`. `notices` gathers sentences for the user; clear it once they are shown."""

    def __init__(self, folder: Path) -> None:
        self.notices: list[str] = []
        self._folder = folder / "matches"
        self._stores: dict[Path, MatchStore] = {}
        self._heads: dict[Path, tuple[object, SavedMatch]] = {}
        self._highest_order: float | None = None
        self._told: set[str] = set()

    def matches(self) -> list[SavedMatch]:
        """Newest first. A damaged file is mended on the way; one that cannot be used is left out, with a notice."""
        return sorted(self._listing().values(), key=lambda match: match.order, reverse=True)

    def open(self, name: str) -> MatchStore:
        """The match called `name`, empty if there is none. No other copy of the app can open it until it is closed."""
        return self._open(self._path_of(name), name)

    def create(self, name: str) -> MatchStore:
        """An empty match, numbered if the name is taken. Copies of the app that ask together get different ones."""
        for candidate in numbered_names(name):
            if (path := self._path_of(candidate)) not in self._open_stores():
                with suppress(InUse):
                    store = self._open(path, candidate)
                    if not store.count():
                        return store
                    store.close()
        raise AssertionError("the names have no end")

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

    def _open(self, path: Path, name: str) -> MatchStore:
        if path not in self._open_stores():
            self._stores[path] = MatchStore(path, checked_name(name), self.tell, self._order_at)
        return self._stores[path]

    def _open_stores(self) -> dict[Path, MatchStore]:
        self._stores = {path: store for path, store in self._stores.items() if not store.closed}
        return self._stores

    def _listing(self) -> dict[Path, SavedMatch]:
        stores = self._open_stores()
        found = {path: _listed(store) for path, store in stores.items() if store.count()}
        with suppress(OSError):
            for path in sorted(self._folder.glob("[!.]*.sqlite")):
                match = None if path in stores else self._look_at(path)
                if match is not None:
                    found[path] = match
        self._highest_order = max([self._highest_order or 0.0, *(match.order for match in found.values())])
        return _told_apart(found)

    def _order_at(self, now: float) -> float:
        if self._highest_order is None:
            self._listing()
        self._highest_order = max(now, (self._highest_order or 0.0) + _ORDER_STEP)
        return self._highest_order

    def _look_at(self, path: Path) -> SavedMatch | None:
        try:
            try:
                return self._head_of(path)
            except Damaged:
                name = path.stem.rpartition("-")[0] or path.stem
                with closing(MatchStore(path, name, self.tell, self._order_at)) as store:
                    return _listed(store) if store.count() else None
        except InUse:
            pass
        except SaveError as problem:
            self.tell(str(problem))
        except (OSError, sqlite3.Error) as problem:
            self.tell(f"{path} cannot be read ({cause_of(problem)}), so that match is left out.")
        return None

    def _head_of(self, path: Path) -> SavedMatch:
        """Remembered until the file changes, since the home screen lists every match ever played."""
        status = path.stat()
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns)
        if log_of(path).exists() or path not in self._heads or self._heads[path][0] != stamp:
            with closing(RecordFile(path)) as file:
                head = file.head()
                order = order_of(head, file.attachment(ORDER))
            self._heads[path] = stamp, SavedMatch(head.name, head.updated, head.summary, order)
        return self._heads[path][1]

    def _path_of(self, name: str) -> Path:
        name = checked_name(name)
        path = self._folder / f"{file_stem(name)}.sqlite"
        with suppress(OSError):
            if path not in self._open_stores() and not path.exists():  # Someone may have renamed the file.
                return next((other for other, match in self._listing().items() if match.name == name), path)
        return path


def _listed(store: MatchStore) -> SavedMatch:
    return SavedMatch(store.name, store.updated, store.summary(), store.order)


def numbered_names(name: str) -> Iterator[str]:
    """`NAME`, `NAME (2)` and so on without end."""
    for number in count(1):
        suffix = "" if number == 1 else f" ({number})"
        yield name[: MAX_NAME_LENGTH - len(suffix)] + suffix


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
        path: match if owners[match.name] == path else replace(match, name=path.stem) for path, match in found.items()
    }
