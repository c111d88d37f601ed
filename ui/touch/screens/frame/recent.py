"""The last steps of the match that the table saw anything of."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.events import Event
from rules.log import Entry
from ui.controller.client import TableClient

_FRESH_ENTRIES = 1
_FRESH_STARTS = ("turn", "attack", "throw")


def recent(match: TableClient, stop: int | None = None) -> Iterator[Entry]:
    """Newest first. Each is read from the disk only when it is reached."""
    for index in reversed(range(match.view.steps if stop is None else min(stop, match.view.steps))):
        yield from (entry for entry in match.log(index, index + 1) if entry.faces or entry.events)


def is_earlier_handful(entry: Entry, later: Entry) -> bool:
    return bool(entry.faces and later.faces) and entry.key == later.key and not entry.events


@dataclass(frozen=True)
class Latest:
    """The handfuls of the last roll, unless play has moved on since, and what was last told.

    A roll is `untold` if nothing has been told since it was made, so that `events` are about something earlier.
    """

    roll: tuple[Entry, ...]
    events: tuple[Event, ...]
    untold: bool


def latest(match: TableClient) -> Latest:
    roll: list[Entry] = []
    events: tuple[Event, ...] = ()
    untold = False
    for age, entry in enumerate(recent(match)):
        told = tuple(event for event in entry.events if event.kind != "corrected")
        events = events or told
        if entry.faces and (not roll or is_earlier_handful(entry, roll[0])):
            roll.insert(0, entry)
            untold |= not events
        elif events and (roll or age >= _FRESH_ENTRIES or any(event.kind in _FRESH_STARTS for event in told)):
            break
    return Latest(tuple(roll), events, untold)
