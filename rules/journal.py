"""The record of a match: every step in order, kept on a store that sees only JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

from rules.events import Event
from rules.plain import JsonObject, ShapeError, from_plain, to_plain
from rules.roster import RosterEntry
from rules.ruleset import NewerFormat

JOURNAL_VERSION = 1

Source = Literal["hand", "total", "tally", "app", "camera", "tower", "assumed"]
STAND_INS: tuple[Source, ...] = ("total", "tally")  # Their faces come to what was entered, but were never rolled.


@dataclass(frozen=True)
class Step:
    """One answer or ruling, with all that came of it.

    `snapshot` is present where an action began after this step. A `joined` step came of the same gesture as the one
    before it, and is undone with it. `picture` is a base64 JPEG of the dice. The value of a `start` is the match's
    seed; that of a `correction` holds the steps it replaced, so that it can be undone too.
    """

    kind: Literal["start", "answer", "handful", "fix", "correction"]
    key: str = ""
    value: Any = None
    source: Source = "hand"
    joined: bool = False
    overrule: bool = False
    picture: str = ""
    label: str = ""
    private_to: str | None = None
    sides: int | None = None
    events: tuple[Event, ...] = ()
    snapshot: JsonObject | None = None


# Stands in for a step that a damaged disk lost. Its key fits no question, so a replay stops there.
_LOST = Step("answer", key="lost", label="a lost step")


@dataclass(frozen=True)
class Summary:
    """What a list of matches needs to know without opening one. `serial` is that of the open question.

    `keepsakes` are the roster entries that a finished match left.
    """

    game: str
    title: str
    serial: int
    over: bool
    keepsakes: tuple[RosterEntry, ...] = ()
    version: int = JOURNAL_VERSION

    @classmethod
    def read(cls, data: JsonObject) -> "Summary":
        if from_plain(int, data.get("version")) > JOURNAL_VERSION:
            raise NewerFormat("This match was saved by a newer Clay Master; update to open it.")
        return from_plain(cls, data)


class StepStore(Protocol):
    """Where one match is kept."""

    def count(self) -> int:
        """How many steps there are."""

    def read(self, start: int, stop: int) -> list[JsonObject]:
        """The steps from `start` up to but not including `stop`. One that cannot be read is empty."""

    def summary(self) -> JsonObject:
        """The summary last written."""

    def write(self, start: int, steps: Sequence[JsonObject], summary: JsonObject) -> None:
        """Replace the summary and every step from `start` on, all at once or not at all."""


@dataclass
class MemoryStore:
    """A store that lasts as long as the process."""

    _steps: list[str] = field(default_factory=list)
    _summary: str = "{}"

    def count(self) -> int:
        return len(self._steps)

    def read(self, start: int, stop: int) -> list[JsonObject]:
        return [json.loads(step) for step in self._steps[start:stop]]

    def summary(self) -> JsonObject:
        return dict(json.loads(self._summary))

    def write(self, start: int, steps: Sequence[JsonObject], summary: JsonObject) -> None:
        self._steps[start:], self._summary = [json.dumps(step) for step in steps], json.dumps(summary)


class Journal:
    """A store's steps as objects. Nothing here reads more than it is asked for, so long matches stay quick."""

    def __init__(self, store: StepStore) -> None:
        self._store = store
        self.length = store.count()

    def read(self, start: int, stop: int) -> list[Step]:
        return [_read_step(step) if step else _LOST for step in self._store.read(start, min(stop, self.length))]

    def backwards(self, stop: int) -> Iterator[tuple[int, Step]]:
        """The steps before `stop` with their places, newest first."""
        for index in reversed(range(stop)):
            yield index, self.read(index, index + 1)[0]

    def since_snapshot(self, stop: int) -> tuple[JsonObject, list[Step]]:
        """The last snapshot before `stop`, and the steps from there to `stop`."""
        later: list[Step] = []
        for _, step in self.backwards(stop):
            if step.snapshot is not None:
                return step.snapshot, later[::-1]
            later.append(step)
        raise ShapeError("the match has no snapshot to start from")

    def summary(self) -> Summary:
        return Summary.read(self._store.summary())

    def write(self, start: int, steps: Sequence[Step], summary: Summary) -> None:
        self._store.write(start, [_plain_step(step) for step in steps], to_plain(summary))
        self.length = start + len(steps)


# A snapshot is plain data already, and nearly all of a step. So it is passed on as it is, and not copied.


def _read_step(data: JsonObject) -> Step:
    if not isinstance(data, dict) or not isinstance(snapshot := data.get("snapshot"), dict):
        return from_plain(Step, data)
    return replace(from_plain(Step, data | {"snapshot": None}), snapshot=snapshot)


def _plain_step(step: Step) -> JsonObject:
    return {**to_plain(replace(step, snapshot=None)), "snapshot": step.snapshot}
