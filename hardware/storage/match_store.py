"""One open match: what is on disk, overlaid with what is not there yet."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from hardware.storage import records
from hardware.storage.files import SaveError, cause_of, set_aside
from hardware.storage.lock import MatchLock
from hardware.storage.records import ATTACHMENT, ORDER, STEP, Damaged, Head, JsonObject, Record, RecordFile, order_of
from hardware.storage.salvage import LOST_STEP, Contents, log_is_ahead, salvage

T = TypeVar("T")

# The latest steps stay in memory, so that play and undo go on even if the disk cannot be read.
RECENT_STEPS = 64


class MatchStore:
    """Where one match is kept; `Saves.open` makes these. Use it from one thread at a time.

    A write is on disk when it returns, unless `error` is set: then it waits in memory, and goes to disk with the
    next write or `retry` that works. A step lost to damage reads as an empty object. `order` is as `records.order_of`
    describes it, and `order_at` gives that of a write made at a given time.
    """

    def __init__(
        self, path: Path, name: str, notify: Callable[[str], None], order_at: Callable[[float], float]
    ) -> None:
        self.error: str | None = None
        self.closed = False
        self._path, self._notify, self._order_at = path, notify, order_at
        self._lock = MatchLock(path)
        self._file: RecordFile | None = None
        self._head = Head(name, 0, 0.0, {})
        self._head_on_disk: Head | None = None
        self._saved = 0  # How many of the steps are on disk as they now stand.
        self._recent: list[bytes] = []  # The last steps, including every unsaved one.
        self._attachments: dict[str, bytes] = {}  # Unsaved ones only.
        self._unsaved = self._damaged = False
        with suppress(OSError, sqlite3.Error):
            self._lock.take()
        try:
            self._load()
            self.order = order_of(self._head, self.attachment(ORDER))
        except BaseException:
            self._let_go()
            raise

    @property
    def name(self) -> str:
        return self._head.name

    @property
    def updated(self) -> float:
        return self._head.updated

    def count(self) -> int:
        return self._head.count

    def summary(self) -> JsonObject:
        return dict(json.loads(records.encode(self._head.summary)))

    def read(self, start: int, stop: int) -> list[JsonObject]:
        return [json.loads(step) for step in self._mending(lambda: self._steps(start, min(stop, self.count())))]

    def write(self, start: int, steps: Sequence[JsonObject], summary: JsonObject) -> None:
        """Replace the summary and every step from `start` on, all at once."""
        self._must_be_open()
        if not 0 <= start <= self.count():
            raise IndexError(f"step {start} does not follow on from the {self.count()} steps saved")
        encoded, summary = [records.encode(step) for step in steps], json.loads(records.encode(summary))
        now = time.time()
        self.order = self._order_at(now)
        if self.order > now:
            self._attachments[ORDER] = repr(self.order).encode()
        self._recent[max(start - self._first_recent, 0) :] = encoded
        self._head = Head(self.name, start + len(encoded), now, summary)
        self._saved, self._unsaved = min(self._saved, start), True
        self.retry()

    def attach(self, name: str, data: bytes) -> None:
        """Keep bytes with the match, outside its steps: undo does not touch them."""
        self._must_be_open()
        self._attachments[name], self._unsaved = data, True
        self.retry()

    def attachment(self, name: str) -> bytes:
        """What was last attached under `name`; empty if nothing was."""

        def fetch() -> bytes:
            if name in self._attachments or self._head_on_disk is None:
                return self._attachments.get(name, b"")
            return self._opened().attachment(name)

        return self._mending(fetch)

    def fill(self, contents: Contents) -> None:
        """Put a whole match on this empty store and on disk, or raise SaveError and leave both empty."""
        assert contents.head is not None
        if self.count():
            raise SaveError(f'There is already a match called "{self.name}"; try again.')
        self._head = replace(contents.head, name=self.name)
        self.order = contents.order
        self._recent, self._attachments, self._unsaved = list(contents.steps), dict(contents.attachments), True
        try:
            self._flush()
        except (OSError, sqlite3.Error) as problem:
            raise SaveError(f"Nothing was saved, as {cause_of(problem)}; mend {self._path.parent}.") from problem
        finally:
            self._unsaved = False

    def erase(self) -> None:
        """Delete the match from disk, and close the store."""
        self._close_file()
        self._unsaved = False
        self._path.unlink(missing_ok=True)
        records.remove_side_files(self._path)
        self._let_go()

    def retry(self) -> None:
        """Try to save whatever is waiting, and set or clear `error`."""
        if not self._unsaved or self.closed:
            return
        try:
            try:
                self._flush()
            except Damaged:
                self._take_over(salvage(self._path), damaged=True)
                self._flush()
        except (OSError, sqlite3.Error) as problem:
            self.error = f"Not saving, as {cause_of(problem)}: play on, and mend {self._path.parent} before you quit."
            if isinstance(problem, sqlite3.Error):
                self._close_file()  # A connection made while the disk was read-only stays read-only.
        except SaveError as problem:
            self.error = f"Not saving. {problem}"
        except Damaged:
            self.error = f"Not saving, as the disk is failing: play on, and check {self._path.parent}."
        else:
            self.error = None

    def close(self) -> None:
        """Let go of the match after a last try at saving. If `error` is still set, the waiting steps are lost."""
        self.retry()
        self._let_go()

    def _let_go(self) -> None:
        self._close_file()
        self._lock.release()
        self.closed = True

    def _must_be_open(self) -> None:
        if self.closed:
            raise SaveError("This match has been closed; open it again to go on.")

    @property
    def _first_recent(self) -> int:
        return self.count() - len(self._recent)

    def _load(self) -> None:
        with self._reading():
            if not self._path.exists():
                return
            try:
                head = self._opened().head()
                if log_is_ahead(self._path, head):
                    raise Damaged
                self._recent = self._opened().steps(max(head.count - RECENT_STEPS, 0), head.count)
                self._head = self._head_on_disk = head
                self._saved = head.count
            except Damaged:
                contents = salvage(self._path)
                self._head, self._recent = contents.head or self._head, contents.steps
                self._take_over(contents, damaged=True)
                self.retry()

    def _steps(self, start: int, stop: int) -> list[bytes]:
        first = self._first_recent
        older = self._opened().steps(start, min(stop, first)) if start < min(stop, first) else []
        return older + self._recent[max(start - first, 0) : max(stop - first, 0)]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as problem:
            raise SaveError(f"{self._path} cannot be read ({cause_of(problem)}); check the disk.") from problem

    def _mending(self, fetch: Callable[[], T]) -> T:
        """Read from disk. Opening looks only at the end of a match, so damage further back first shows here."""
        self._must_be_open()
        with self._reading():
            try:
                return fetch()
            except Damaged:
                self._take_over(salvage(self._path), damaged=True)
                found = fetch()
                self.retry()
                return found

    def _take_over(self, contents: Contents, *, damaged: bool) -> None:
        """Hold the whole match in memory, to be written to a new file."""
        older = contents.steps[: self._first_recent]
        self._recent = older + [LOST_STEP] * (self._first_recent - len(older)) + self._recent
        self._attachments = contents.attachments | self._attachments
        self._saved, self._head_on_disk, self._unsaved, self._damaged = 0, None, True, damaged
        if damaged:
            self._notify(_damage_notice(self.name, self._recent, self._path.parent.parent))
        else:
            self._close_file()

    def _flush(self) -> None:
        if self._file is not None and self._file.displaced and not self._damaged:
            self._take_over(Contents.of(self._file.everything()), damaged=False)
            self._lock.release()
        if not self._lock.held:
            self._lock_late()
        if self._damaged:
            set_aside(self._path.parent.parent, [self._path, records.log_of(self._path)])
            self._close_file()
            self._damaged = False  # One copy is enough, however many tries the new file takes.
        if self._head_on_disk is not None:
            self._opened(writable=True).save(self._saved, self._waiting())
        elif self.count():
            records.create(self._path, self._waiting())
        else:
            records.remove_side_files(self._path)
            self._path.unlink(missing_ok=True)
            self._unsaved = False
            return
        self._saved, self._head_on_disk, self._unsaved = self.count(), self._head, False
        self._recent, self._attachments = self._recent[-RECENT_STEPS:], {}
        with suppress(OSError, sqlite3.Error):
            self._opened()  # Held open, the file can still be read if someone deletes it.

    def _lock_late(self) -> None:
        """The disk refused a lock when the match was opened, so another copy may have played it since."""
        self._lock.take()
        try:
            if self._path.exists() and not self._damaged:
                with closing(RecordFile(self._path)) as file:
                    if file.head() != self._head_on_disk:
                        raise SaveError("Another Clay Master has changed this match; open it again to go on.")
        except BaseException:
            self._lock.release()
            raise

    def _waiting(self) -> Iterator[Record]:
        for position in range(self._saved, self.count()):
            yield Record(STEP, position, self._recent[position - self._first_recent])
            if position == 0 and self.count() > 1:
                yield replace(self._head, count=1).record()  # A spare, in case the end of the file is lost.
        yield self._head.record()
        for name, data in self._attachments.items():
            yield Record(ATTACHMENT, name, data)

    def _opened(self, *, writable: bool = False) -> RecordFile:
        if self._file is None or (writable and not self._file.writable):
            self._close_file()
            self._file = RecordFile(self._path, writable=writable)
        return self._file

    def _close_file(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None


def _damage_notice(name: str, steps: list[bytes], home: Path) -> str:
    readable = len(steps) - steps.count(LOST_STEP)
    outcome = f"{readable} of its steps were recovered, so check the latest" if readable else "none of it could be read"
    return f'The save of "{name}" was damaged and {outcome}; the damaged file is kept under {home}.'
