"""The roster's folder: a small file for each match, with the changes that it made. Entries are opaque JSON here."""

import hashlib
import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from hardware.storage.files import NewerFile, SaveError, cause_of, set_aside, write_whole
from hardware.storage.records import JsonObject, encode

VERSION = 1

_Count = Annotated[int, Meta(ge=0, le=2**53)]


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entry as one match had it at one moment.

    `sequence` is one more than any before it in this save folder. It is 0 for a match that was found already
    finished; such changes come first, by `generation` and then by the match's `order` among the saves.
    """

    entry: JsonObject
    sequence: _Count = 0
    generation: _Count = 0
    order: float = 0.0

    @property
    def place(self) -> tuple[int, int, float]:
        return self.sequence, self.generation, self.order


class MatchChanges(msgspec.Struct, frozen=True):
    """All that one match has done to the roster, as of its question `serial`. `name` is empty if it is not here."""

    id: str
    game: str
    name: str
    serial: _Count
    over: bool
    changes: tuple[Change, ...]
    version: int = VERSION


class _Versioned(msgspec.Struct):
    version: int


class RosterStore:
    """`roster/` under `folder`. Only the copy of the app that plays a match writes its file, so there is no lock.

    What the disk refuses waits in memory, and is tried again at each later call.
    """

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._folder, self._notify = folder / "roster", notify
        self._read: dict[Path, tuple[object, MatchChanges | None]] = {}
        self._waiting: dict[str, MatchChanges] = {}
        self._newer: set[Path] = set()

    def load(self) -> dict[str, MatchChanges]:
        """By match id. A file that cannot be used is left out, with a notice."""
        self.retry()
        found = []
        with suppress(OSError):
            found = [self._load(path) for path in sorted(self._folder.glob("[!.]*.roster"))]
        return {each.id: each for each in found if each is not None} | self._waiting

    def save(self, match: MatchChanges) -> None:
        self._waiting[match.id] = match
        self.retry()

    def retry(self) -> None:
        with suppress(SaveError):
            for match in list(self._waiting.values()):
                self._write(match)
                del self._waiting[match.id]

    def save_all(self, matches: Sequence[MatchChanges]) -> None:
        """Put these on disk, or raise SaveError and put back what was there."""
        old = self.load()
        for done, match in enumerate(matches):
            try:
                self._write(match)
            except SaveError:
                for written in matches[:done]:
                    if written.id in old:
                        self.save(old[written.id])
                    else:
                        self._path_of(written.id).unlink(missing_ok=True)
                raise

    def _path_of(self, match_id: str) -> Path:
        return self._folder / f"{hashlib.sha256(match_id.encode(errors='replace')).hexdigest()[:20]}.roster"

    def _write(self, match: MatchChanges) -> None:
        """Two equal lines, each with its checksum, so that damage to one costs nothing."""
        path, body = self._path_of(match.id), encode(msgspec.to_builtins(match))
        if path in self._newer:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, b"%08x %s\n" % (zlib.crc32(body), body) * 2)
        except OSError as problem:
            raise SaveError(f"Nothing was saved, as {cause_of(problem)}; mend {self._folder}.") from problem
        self._read.pop(path, None)

    def _load(self, path: Path) -> MatchChanges | None:
        try:
            status = path.stat()
            stamp = (status.st_ino, status.st_size, status.st_mtime_ns)
            if path not in self._read or self._read[path][0] != stamp:
                self._read[path] = stamp, self._parsed(path)
        except NewerFile as problem:
            self._newer.add(path)
            self._notify(str(problem))
            return None
        except OSError as problem:
            self._notify(f"{path} cannot be read ({cause_of(problem)}), so the roster may lack a result.")
            return None
        return self._read[path][1]

    def _parsed(self, path: Path) -> MatchChanges | None:
        data = path.read_bytes()
        # The halves serve where the damage is to the line end between them.
        for line in (*data.splitlines(), data[len(data) // 2 :].rstrip()):
            checksum, _, body = line.partition(b" ")
            if checksum == b"%08x" % zlib.crc32(body):
                with suppress(ValueError):
                    stored = json.loads(body)
                    if msgspec.convert(stored, _Versioned).version > VERSION:
                        raise NewerFile(path)
                    return msgspec.convert(stored, MatchChanges)
        kept = set_aside(self._folder.parent, [path])
        path.unlink()
        self._notify(f"A file of the roster was damaged, so check the latest results; it is kept in {kept}.")
        return None
