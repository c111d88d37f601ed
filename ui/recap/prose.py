"""A match's public events, told as a story: a paragraph for each turn in which something happened."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Literal

from rules.events import Event
from rules.views import Seat
from ui.controller.facts import EventFacts

Tone = Literal["plain", "damage", "heal", "power", "death"]

# Events whose own sentence belongs in a story. Rolls, moves, cards and book-keeping are left to the log.
_TONES: dict[str, Tone] = {
    "damage": "damage",
    "heal": "heal",
    "critical": "power",
    "blocked": "power",
    **dict.fromkeys(("stun", "confused", "stuck", "report", "escape", "dizzy", "knockdown", "held"), "plain"),
    **dict.fromkeys(("dodged", "countered", "double_hit", "time"), "plain"),
    **dict.fromkeys(("forfeit", "knockout", "defeat", "victory", "draw"), "death"),
}
_OPENINGS = ("goes for", "turns on", "sets about", "swings at", "lunges at")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Sentence:
    text: str
    tone: Tone = "plain"


@dataclass
class _Run:
    """Swings by one creature at another. Its `asides` are told after it."""

    attacker: str
    target: str
    counter: bool
    swings: int = 0
    hits: int = 0
    damage: int = 0
    asides: list[Sentence] = field(default_factory=list)


def cast(seats: Sequence[Seat]) -> str:
    """Who takes part."""
    names = [f"{seat.player}'s {seat.name}" if seat.player else seat.name for seat in seats]
    return f"{', '.join(names[:-1])} and {names[-1]} face each other." if len(names) > 1 else ""


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _first_sentence(text: str, names: Iterable[str]) -> str:
    """A full stop inside a name, as in "Dr. Blob", ends nothing."""
    pattern = "|".join([*map(re.escape, sorted(names, key=len, reverse=True)), "([.!:]) "])
    end = next((found for found in re.finditer(pattern, text) if found[1]), None)
    return text if end is None else text[: end.start()] + end[1].replace(":", ".")


class Narrator:
    """Tells one match, round by round. Its choice of words varies, but depends on nothing except the events."""

    def __init__(self) -> None:
        self._openings = cycle(_OPENINGS)
        self._run: _Run | None = None

    def paragraphs(self, events: Iterable[tuple[Event, Mapping[str, str]]]) -> list[list[Sentence]]:
        """Each event comes with the names that figures and seats had at the time."""
        paragraphs: list[list[Sentence]] = [[]]
        for event, names in events:
            paragraphs[-1] += self._hear(event, names)
            if event.kind == "turn":
                paragraphs.append([])
        paragraphs[-1] += self._end_run()
        return [paragraph for paragraph in paragraphs if paragraph]

    def _hear(self, event: Event, names: Mapping[str, str]) -> Iterator[Sentence]:
        facts, run = EventFacts.of(event), self._run
        who, whom, by = (names.get(each or "", "") for each in (facts.body, facts.target, facts.by))
        if event.kind == "attack" and facts.limb is not None:
            if run is None or (run.attacker, run.target) != (who, whom):
                yield from self._end_run()
                run = self._run = _Run(who, whom, facts.counter)
            run.swings += 1
        elif event.kind == "damage" and run is not None and (run.attacker, run.target) == (by, who):
            run.hits, run.damage = min(run.hits + 1, run.swings), run.damage + facts.amount
        elif (sentence := self._retold(event, names)) is not None:
            # What a blow brings with it is announced before its damage, and must not part the two.
            if run is not None and event.kind in ("critical", "reveal", "blocked"):
                run.asides.append(sentence)
            else:
                yield from self._end_run()
                yield sentence
        elif event.kind == "turn":
            yield from self._end_run()

    def _retold(self, event: Event, names: Mapping[str, str]) -> Sentence | None:
        """Sentences that tell the players what to do are put another way."""
        facts = EventFacts.of(event)
        who, by = (names.get(each or "", "") for each in (facts.body, facts.by))
        match event.kind:
            case "death":
                return Sentence(f"That is the end of {who}{f', smashed flat by {by}' if by else ''}.", "death")
            case "off_table":
                return Sentence(f"{who} goes clean off the table.")
            case "critical" if facts.power is not None:
                return Sentence(f"{who} rolls a {event.text[0].lower()}{event.text[1:]}", "power")
            case "reveal" if facts.power is not None:
                return Sentence(f"The secret is out: {event.text}", "power")
            case "tried" | "throw" if who:
                return Sentence(event.text)
            case "miss" if self._run is None and who:
                return Sentence("It comes to nothing.")
            case "power" if facts.power != "teleport" or event.placed:
                return Sentence(_first_sentence(event.text, names.values()), "power")
        return Sentence(event.text, _TONES[event.kind]) if event.kind in _TONES else None

    def _end_run(self) -> Iterator[Sentence]:
        run, self._run = self._run, None
        if run is None:
            return
        start = f"{run.attacker} {'strikes back at' if run.counter else next(self._openings)} {run.target}"
        if not run.hits:
            times = {1: "", 2: " twice"}.get(run.swings, f" {_number(run.swings)} times")
            yield Sentence(f"{start}, and misses{times}.")
        elif run.swings == 1:
            yield Sentence(f"{start}, and hits for {run.damage}.", "damage")
        else:
            every = "both" if run.swings == 2 else f"all {_number(run.swings)}"
            landed = every if run.hits == run.swings else f"{_number(run.hits)} of {_number(run.swings)}"
            yield Sentence(f"{start}, and lands {landed} blows for {run.damage}.", "damage")
        yield from run.asides
