"""Reading the character sheets of a roster, some of which may be damaged or too new."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.plain import ShapeError
from rules.roster import RosterEntry
from rules.ruleset import NewerFormat

T = TypeVar("T")


def read_sheets(entries: Iterable[RosterEntry], read: Callable[[RosterEntry], T]) -> tuple[dict[str, T], list[str]]:
    """The sheets by id, and a sentence on each that is left out. Those are never written to, so nothing is lost."""
    sheets, notes = {}, []
    for entry in entries:
        try:
            if entry.data is not None:
                sheets[entry.id] = read(entry)
        except NewerFormat:
            notes.append(f"{entry.name} was saved by a newer Clay Master; update to use that sheet.")
        except ShapeError:
            notes.append(f"{entry.name}'s saved sheet is damaged; type it in again.")
    return sheets, notes
