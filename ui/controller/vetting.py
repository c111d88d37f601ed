"""Whether a match or a roster entry from another kiosk can be played here."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hardware.storage.files import SaveError
from hardware.storage.roster_store import VERSION, MatchChanges
from hardware.storage.salvage import Contents
from rules.events import Event
from rules.journal import Journal, MemoryStore, Step, Summary
from rules.plain import ShapeError, from_plain, require
from rules.referee import Referee
from rules.roster import RosterEntry
from rules.ruleset import NewerFormat, Ruleset
from ui.controller.games import GAMES


class Unplayable(SaveError):
    """A match or an entry is damaged."""


def vet_match(match: Contents) -> None:
    """Raise SaveError unless the referee can resume this match, undo any of it, and tell its story."""
    assert match.head is not None
    store = MemoryStore()
    store.write(0, [json.loads(step) for step in match.steps], match.head.summary)
    with _blaming(f'"{match.head.name}"'):
        summary = Summary.read(match.head.summary)
        _replay(_ruleset(summary.game), store, summary)


def vet_changes(match: MatchChanges) -> None:
    """Raises SaveError."""
    with _blaming("The roster in that file"):
        if match.version > VERSION:
            raise NewerFormat
        _check_entries(_ruleset(match.game), [from_plain(RosterEntry, change.entry) for change in match.changes])


@contextmanager
def _blaming(subject: str) -> Iterator[None]:
    try:
        yield
    except NewerFormat as problem:
        raise SaveError(f"{subject} needs a newer Clay Master; update this one to import it.") from problem
    except Exception as problem:  # The rules trust their own state, so a garbled one can fail in any way.
        cause = f"{problem}"[:100] if isinstance(problem, ShapeError) else "its state makes no sense"
        raise Unplayable(f"{subject} is damaged ({cause}), so nothing was imported; export it again.") from None


def _ruleset(game: str) -> Ruleset[Any]:
    if game not in GAMES:
        raise NewerFormat
    return GAMES[game]


def _replay(ruleset: Ruleset[Any], store: MemoryStore, summary: Summary) -> None:
    steps = Journal(store).read(0, store.count())
    require(not steps[0].joined and (steps[0].kind == "start" or store.read(0, 1) == [{}]), "it has no beginning")
    for step in _with_replaced(steps):
        if step.sides is not None:
            require(
                all(1 <= face <= step.sides for face in from_plain(list[int], step.value)), "a die has no such face"
            )
        for event in step.events:
            _check_event(event)
        if step.snapshot is not None:
            ruleset.check(state := ruleset.load(step.snapshot))
            ruleset.view(state, None)
    referee = Referee(ruleset, store)
    for viewer in (None, *(seat.id for seat in referee.view().seats)):
        referee.view(viewer)
    referee.fixes()
    _check_entries(ruleset, [*summary.keepsakes, *referee.roster_entries()])


def _with_replaced(steps: list[Step]) -> Iterator[Step]:
    """With those that a correction keeps for its undoing."""
    for place, step in enumerate(steps):
        yield step
        if step.kind == "correction":
            require(from_plain(int, step.value["index"]) > 0, f"step {place} corrects the beginning")
            yield from _with_replaced(from_plain(list[Step], step.value["replaced"]))


def _check_event(event: Event) -> None:
    """The facts that mean the same in every game."""
    from_plain(list[str], list(event.placed))
    from_plain(list[str], event.facts.get("replaced", []))
    if event.kind == "damage":
        from_plain(int, event.facts.get("amount"))


def _check_entries(ruleset: Ruleset[Any], entries: list[RosterEntry]) -> None:
    for entry in entries:
        if entry.data is not None:
            ruleset.check_entry(entry)
