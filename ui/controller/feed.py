"""The latest events, for any number of readers."""

from collections import Counter, deque
from collections.abc import Iterable
from itertools import islice

from rules.events import Event

MOST_KEPT = 1000
"""A reader that falls further behind than this misses the oldest. The log still has them."""


class EventFeed:
    """A cursor counts only the events that its viewer may know of, so it tells nothing of anybody else's."""

    def __init__(self) -> None:
        self._events: deque[Event] = deque(maxlen=MOST_KEPT)
        self._counts: Counter[str | None] = Counter()

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self._events.append(event)
            self._counts[event.private_to] += 1

    def since(self, viewer: str | None, cursor: int | None) -> tuple[tuple[Event, ...], int]:
        """The viewer's events after `cursor`, and the cursor for next time. With no cursor, reading starts now."""
        total = sum(self._counts[audience] for audience in {None, viewer})
        newest_first = (event for event in reversed(self._events) if event.reaches(viewer))
        return tuple(islice(newest_first, 0 if cursor is None else max(total - cursor, 0)))[::-1], total
