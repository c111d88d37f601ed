"""What a recap tells. It is made from the public log and views alone, so it can hold no secret."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.events import Event
from rules.log import Entry
from rules.views import View
from ui.controller.facts import EventFacts
from ui.controller.match import Match
from ui.recap.prose import Narrator, Sentence

History = list[tuple[int, View]]


@dataclass(frozen=True)
class Chapter:
    """A round, or with number 0 the set-up. `paragraphs` tell it, and `entries` are its log, a roll to a row."""

    number: int
    paragraphs: list[list[Sentence]]
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Story:
    """`health` gives each seat's hit points at each change, by time in rounds: 2.5 is halfway through the second."""

    game: str
    health_name: str
    view: View
    chapters: tuple[Chapter, ...]
    health: dict[str, list[tuple[float, int]]]
    best_hit: Event | None


def story_of(match: Match) -> Story:
    entries, history = _whole_rolls(match.log(None)), list(match.history())
    rounds = _rounds(entries)
    hits = (
        event for entry in entries for event in entry.events if event.kind == "damage" and EventFacts.of(event).by_seat
    )
    return Story(
        match.title,
        match.health_name,
        match.view(None).game,
        tuple(_chapters(rounds, history)),
        _health(history, rounds),
        max(hits, key=lambda hit: EventFacts.of(hit).amount, default=None),
    )


def _whole_rolls(entries: list[Entry]) -> list[Entry]:
    """Dice that were entered a few at a time are one roll."""
    whole: list[Entry] = []
    for entry in entries:
        if whole and whole[-1].handful and whole[-1].key == entry.key:
            whole[-1] = replace(entry, faces=whole[-1].faces + entry.faces)
        else:
            whole.append(entry)
    return whole


def _chapters(rounds: list[list[Entry]], history: History) -> Iterator[Chapter]:
    narrator, names = Narrator(), _names(history)
    for number, steps in enumerate(rounds):
        if steps:
            at = ((entry, names[bisect_left(history, entry.index, key=lambda step: step[0])]) for entry in steps)
            events = ((event, named) for entry, named in at for event in entry.events)
            yield Chapter(number, narrator.paragraphs(events) if number else [], tuple(steps))


def _names(history: History) -> list[dict[str, str]]:
    """For each action, what the figures were called as it began. One that is off the mat keeps its last name."""
    names: list[dict[str, str]] = []
    before: dict[str, str] = {}
    for _, view in history:
        after = {figure.id: figure.name for figure in view.figures}
        names.append(after | before)
        before = before | after
    return [*names, before]


def _rounds(entries: list[Entry]) -> list[list[Entry]]:
    """The steps worth telling, by round. A step that ends one round and opens the next is cut in two."""
    rounds: list[list[Entry]] = [[]]
    for entry in entries:
        part = replace(entry, events=())
        for event in entry.events:
            if event.kind == "round":
                rounds[-1].append(part)
                rounds.append([])
                part = Entry(entry.index, ())
            part = replace(part, events=(*part.events, event))
        rounds[-1].append(part)
    return [[part for part in parts if part.events or part.faces] for parts in rounds]


def _health(history: History, rounds: list[list[Entry]]) -> dict[str, list[tuple[float, int]]]:
    # Time is counted in public steps: counting all of them would show how many secret ones there were.
    times = [
        (entry.index, number + place / len(steps))
        for number, steps in enumerate(rounds)
        for place, entry in enumerate(steps)
    ]
    lines: dict[str, list[tuple[float, int]]] = {}
    for index, view in history:
        told = bisect_right(times, index, key=lambda time: time[0])
        now = max(times[told - 1][1], 1.0) if told else 1.0
        for seat in view.seats if view.phase != "set_up" else ():
            if seat.health is not None and (seat.id not in lines or lines[seat.id][-1][1] != seat.health):
                lines.setdefault(seat.id, []).append((now, seat.health))
    return lines
