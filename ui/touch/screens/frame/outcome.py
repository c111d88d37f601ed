"""What just happened, and how the devices are doing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.log import Entry
from ui.touch import theme
from ui.touch.screens.frame.log import FixDie, dice_row
from ui.touch.theme import Colour
from ui.touch.widgets.basics import Art, Caption, Card, Words
from ui.touch.widgets.layout import Box, Column, Piece, Row

if TYPE_CHECKING:
    from ui.touch.screens.frame.match import MatchScreen

_STEPS_BACK = 30
_FRESH_ENTRIES = 3


@dataclass(frozen=True)
class Verdict:
    word: str
    art: Art
    colour: Colour


def recent(screen: "MatchScreen") -> list[Entry]:
    """The last steps that the table saw anything of, oldest first."""
    referee = screen.match.referee
    return [entry for entry in referee.log(None, referee.steps - _STEPS_BACK) if entry.faces or entry.events]


def last_roll(entries: Sequence[Entry]) -> list[Entry]:
    """The handfuls of the latest roll, unless play has moved on since."""
    rolls = [index for index, entry in enumerate(entries) if entry.faces]
    if not rolls or rolls[-1] < len(entries) - _FRESH_ENTRIES:
        return []
    first = last = rolls[-1]
    while first and entries[first - 1].key == entries[last].key and not entries[first - 1].events:
        first -= 1
    return list(entries[first : last + 1])


def outcome_card(screen: "MatchScreen") -> Piece:
    """A verdict, the last dice, each of which can be tapped to fix it, and the last sentences."""
    entries = recent(screen)
    roll = last_roll(entries)
    told = [entry for entry in entries if entry.events]
    events = told[-1].events if told else ()
    text = " ".join(event.text for event in events[-3:])
    if screen.corrected is not None and screen.corrected[0] == screen.subject():
        text, events = screen.corrected[1], told[-2].events if len(told) > 1 else ()
    verdict = next(filter(None, map(screen.verdict, reversed(events))), None)
    dice = dice_row(roll, lambda entry, place: screen.kiosk.open(FixDie(screen, entry, place))) if roll else None
    return Card(
        _Outcome(verdict, dice, text), theme.WHITE if verdict is None else theme.pale(verdict.colour), margin=12
    )


class _Outcome(Piece):
    """In a low place the verdict and the dice share a line."""

    def __init__(self, verdict: Verdict | None, dice: Piece | None, text: str) -> None:
        super().__init__()
        self._verdict, self._dice, self._text = verdict, dice, text

    def arrange(self, box: Box) -> None:
        verdict, dice = self._verdict, self._dice
        word = None if verdict is None else Caption(verdict.word, verdict.art, size=theme.HEADING)
        text = Words(self._text, 32 if verdict or dice else 40)
        if box.height >= 230 * box.unit:
            self.put(
                Column(None if word is None else word.fixed(58), None if dice is None else dice.fixed(84), text, gap=4),
                box,
            )
        else:
            top = Row(dice, word, gap=4)
            self.put(Column(top.fixed(76) if top.parts else None, text, gap=2), box)


def status_line(screen: "MatchScreen") -> Piece:
    """Trouble with the disk comes first, as it is the only kind that could lose anything."""
    if screen.match.shelf.trouble is not None:
        return Words("Not saved yet: see Home", theme.SMALL, colour=theme.ALARM)
    status = screen.match.sensors.status
    devices = [(name, word) for name, word in (("Camera", status.camera), ("Tower", status.tower)) if word != "none"]
    text = " · ".join(f"{name}: {word}" for name, word in devices)
    calm = all(word == "ready" for _, word in devices)
    return Words(text, theme.SMALL, colour=theme.SOFT_INK if calm else theme.ALARM, lines=1)
