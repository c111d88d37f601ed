"""An entry of the roster, and merging two matches' changes to one."""

from dataclasses import dataclass
from typing import Any

from rules.plain import JsonObject


@dataclass(frozen=True)
class RosterEntry:
    """What outlives a match, such as a champion or a character sheet. With no `data` it has retired."""

    id: str
    name: str
    blurb: str
    data: JsonObject | None


def merged(current: Any, before: Any, after: Any) -> Any:
    """A three-way merge of plain data: `current`, with whatever changed from `before` to `after`."""
    if before == after:
        return current
    if current == before or not type(current) is type(before) is type(after):
        return after
    if isinstance(after, dict):
        values = {
            key: merged(*(each.get(key, _ABSENT) for each in (current, before, after))) for key in current | after
        }
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if isinstance(after, list):
        kept = [item for item in current if item in after or item not in before]
        return kept + [item for item in after if item not in before and item not in kept]
    return after


_ABSENT = object()
