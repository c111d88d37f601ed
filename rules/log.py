"""The journal as one viewer may read it."""

from dataclasses import dataclass

from rules.events import Event
from rules.journal import Source, Step


@dataclass(frozen=True)
class Entry:
    """A step in the log. `index` is what `Referee.correct` takes; `faces` is empty unless the step was a roll.

    A `handful` is only some of a roll's dice, and the rest follow.
    """

    index: int
    events: tuple[Event, ...]
    label: str = ""
    key: str = ""
    source: Source = "hand"
    faces: tuple[int, ...] = ()
    sides: int = 6
    picture: str = ""
    handful: bool = False


def entry_for(viewer: str | None, index: int, step: Step) -> Entry | None:
    """Of another player's secret step only its public events show, and nothing at all if it had none."""
    events = tuple(event for event in step.events if event.reaches(viewer))
    if step.private_to not in (None, viewer):
        return Entry(index, events) if events else None
    faces = () if step.sides is None else tuple(step.value)
    return Entry(
        index, events, step.label, step.key, step.source, faces, step.sides or 6, step.picture, step.kind == "handful"
    )
