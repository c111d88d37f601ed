"""One match's SQLite file: a single table of records, each with its own checksum."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from hardware.storage.files import NewerFile, sqlite_code, sync_folder

VERSION = 1
APPLICATION_ID = 0x436C6179  # "Clay"
PAGE_BYTES = 4096

STEP, HEAD, ATTACHMENT = "step", "head", "attachment"
ORDER = "order"
LATEST_DATE = 32e9  # In seconds since 1970. Windows cannot show a date after the year 3000.

JsonObject = dict[str, Any]

_SCHEMA = "CREATE TABLE records (kind TEXT, key, body BLOB, checksum INTEGER, PRIMARY KEY (kind, key))"
_DURABLE = ("synchronous=FULL", "fullfsync=ON")  # Without the second, macOS stops at the drive's cache.
_DAMAGE_CODES = (0, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class Damaged(Exception):
    """The file does not hold what was written to it."""


class Record(NamedTuple):
    """A step by its position, an attachment by its name, or a head by the number of steps it sums up."""

    kind: str
    key: int | str
    body: bytes

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.body, zlib.crc32(f"{self.kind} {self.key}".encode()))

    @classmethod
    def checked(cls, kind: object, key: object, body: object, checksum: object) -> "Record":
        if isinstance(kind, str) and isinstance(key, int | str) and isinstance(body, bytes):
            record = cls(kind, key, body)
            if record.checksum == checksum:
                return record
        raise Damaged


@dataclass(frozen=True)
class Head:
    """A match as it stood at `count` steps. One is kept for every save, so that any surviving part has a summary."""

    name: str
    count: int
    updated: float
    summary: JsonObject
    version: int = VERSION

    def record(self) -> Record:
        return Record(HEAD, self.count, encode(asdict(self)))


def order_of(head: Head, attachment: bytes) -> float:
    """A match's place among the others: its date, unless its attachment ORDER holds a later one.

    This is a hybrid logical clock. Whatever is saved later comes later, even if the computer's clock was set back.
    """
    with suppress(ValueError):
        if head.updated < float(attachment) < LATEST_DATE:
            return float(attachment)
    return head.updated


def encode(value: JsonObject) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a UNC path has to stay in the path: `file:////server/share`."""
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest steps while the match is open or after a crash."""
    return path.with_name(f"{path.name}-wal")


@contextmanager
def _spotting_damage() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as problem:
        raise Damaged from problem
    except sqlite3.DatabaseError as problem:
        if sqlite_code(problem) in _DAMAGE_CODES and not isinstance(problem, sqlite3.ProgrammingError):
            raise Damaged from problem
        raise


class RecordFile:
    """An existing match file. Methods raise Damaged, or else sqlite3.Error or OSError when the disk is at fault."""

    def __init__(self, path: Path, *, writable: bool = False) -> None:
        self.writable = writable
        status = path.stat()
        self._path, self._inode = path, status.st_ino
        if status.st_size == 0:
            raise Damaged  # SQLite would take this for a new database and delete its log.
        logged = log_of(path).exists() and log_of(path).stat().st_size > 0
        # With no log to apply, `immutable` reads without making side files, as a full or read-only disk requires.
        mode = "mode=rw" if writable else "mode=ro" if logged else "immutable=1"
        self._database = sqlite3.connect(
            f"{sqlite_uri(path.absolute())}?{mode}",
            uri=True,
            timeout=0.5,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @_spotting_damage()
    def _prepare(self) -> None:
        owner, version = (self._pragma(name) for name in ("application_id", "user_version"))
        if owner == APPLICATION_ID and version > VERSION:
            raise NewerFile(self._path)
        if (owner, version) != (APPLICATION_ID, VERSION):
            raise Damaged
        if self.writable:
            # Salvage reads raw pages, so undone steps must be wiped rather than merely unlinked.
            for setting in (*_DURABLE, "journal_mode=WAL", "secure_delete=ON", "wal_autocheckpoint=100"):
                self._pragma(setting)

    def _pragma(self, text: str) -> Any:
        rows = self._database.execute(f"PRAGMA {text}").fetchall()
        return rows[0][0] if rows else None

    @property
    def displaced(self) -> bool:
        """Whether the file was deleted or swapped while open. SQLite would go on writing to it unawares."""
        try:
            return self._path.stat().st_ino != self._inode
        except OSError:
            return True

    @_spotting_damage()
    def _select(self, where: str, *values: int | str) -> list[Record]:
        rows = self._database.execute(f"SELECT kind, key, body, checksum FROM records WHERE {where}", values)
        return [Record.checked(*row) for row in rows.fetchall()]

    def head(self) -> Head:
        found = self._select("kind = ? ORDER BY key DESC LIMIT 1", HEAD)
        if not found or found[0].kind != HEAD:
            raise Damaged
        head = Head(**json.loads(found[0].body))
        if self._select("kind = ? AND key >= ? LIMIT 1", STEP, head.count):
            raise Damaged
        return head

    def steps(self, start: int, stop: int) -> list[bytes]:
        found = self._select("kind = ? AND key >= ? AND key < ? ORDER BY key", STEP, start, stop)
        if [record[:2] for record in found] != [(STEP, position) for position in range(start, stop)]:
            raise Damaged
        return [record.body for record in found]

    def attachment(self, name: str) -> bytes:
        found = self._select("kind = ? AND key = ?", ATTACHMENT, name)
        if found and found[0][:2] != (ATTACHMENT, name):
            raise Damaged
        return found[0].body if found else b""

    def everything(self) -> list[Record]:
        return self._select("1")

    @_spotting_damage()
    def save(self, kept: int, records: Iterable[Record]) -> None:
        """In one transaction, drop all that follows the first `kept` steps and add `records`."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._database.execute("DELETE FROM records WHERE kind = ? AND key >= ?", (STEP, kept))
            self._database.execute("DELETE FROM records WHERE kind = ? AND key > ?", (HEAD, kept))
            _insert(self._database, records)

    def close(self) -> None:
        self._database.close()


def _insert(database: sqlite3.Connection, records: Iterable[Record]) -> None:
    rows = ((*record, record.checksum) for record in records)
    database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", rows)


def create(path: Path, records: Iterable[Record]) -> None:
    """Put a new file holding `records` at `path`, all at once. The caller holds the match's lock."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as database, database:
            for setting in _DURABLE:
                database.execute(f"PRAGMA {setting}")
            database.executescript(
                f"PRAGMA page_size={PAGE_BYTES}; PRAGMA journal_mode=OFF; PRAGMA secure_delete=ON; BEGIN;"
                f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={VERSION}; {_SCHEMA};"
            )
            _insert(database, records)
        remove_side_files(path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def remove_side_files(path: Path) -> None:
    """SQLite would apply a leftover log to whatever file next takes this name."""
    for ending in ("-wal", "-shm", "-journal"):
        path.with_name(path.name + ending).unlink(missing_ok=True)
