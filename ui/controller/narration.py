"""The log in words, for whatever shows it."""

from collections.abc import Iterable
from typing import Any

from rules.journal import STAND_INS, Source
from rules.log import Entry
from rules.prompts import Distance, Gap, Prompt
from rules.views import View

SOURCES: dict[Source, str] = {
    "hand": "by hand",
    "total": "entered as a total",
    "tally": "entered as counts, so the faces stand in",
    "app": "rolled by the app",
    "camera": "read by the camera",
    "tower": "from the tower",
    "assumed": "judged by eye",
}


def shown_faces(entry: Entry) -> list[str]:
    """Faces that only stand in for a sum or for counts were never on the table, so they are not shown."""
    if entry.faces and entry.source in STAND_INS:
        return [f"{len(entry.faces)}d{entry.sides}" + (f" = {sum(entry.faces)}" if entry.source == "total" else "")]
    return [str(face) for face in entry.faces]


def roll_line(entry: Entry) -> str:
    """`Crab's roll: 5 3, read by the camera`"""
    return f"{entry.label}: {' '.join(shown_faces(entry))}, {SOURCES[entry.source]}"


def log_lines(entries: Iterable[Entry]) -> list[str]:
    """Each roll under the number that corrects it, and each event."""
    lines = []
    for entry in entries:
        if entry.faces:
            lines.append(f"{entry.index:5}  {roll_line(entry)}")
        lines += (f"       {event.text}" for event in entry.events)
    return lines


def asked_as(prompt: Prompt[Any], view: View) -> str:
    """A question as a screen puts it. Reach is answered with yes or no there, so it is asked that way."""
    if isinstance(prompt, Distance) and prompt.unit == "fingers" and isinstance(gap := prompt.measure, Gap):
        names = {figure.id: figure.name for figure in view.figures}
        if {gap.a, gap.b} <= names.keys():
            return f"Is {names[gap.a]} within a finger of {names[gap.b]}?"
    return prompt.text
