"""Rolls that were made, as dice to tap, and putting one right."""

import base64
import binascii
from collections.abc import Sequence
from functools import partial

from PIL import Image

from rules.journal import STAND_INS
from rules.log import Entry
from rules.plurals import counted
from ui.art import theme
from ui.art.dice import die
from ui.controller.facts import EventFacts
from ui.controller.narration import SOURCES
from ui.touch.screens.base import Sheet
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.totals import TotalEntry
from ui.touch.widgets.basics import Caption, Card, Picture, Spot
from ui.touch.widgets.dice import face_pad
from ui.touch.widgets.layout import Box, Column, Element, Grid, Inset, Row
from ui.touch.widgets.portraits import photograph

_MOST_DICE_TO_PICK = 48
_STEPS_TO_AN_OUTCOME = 12


def _dice_of(roll: Sequence[Entry]) -> list[tuple[Entry, int]]:
    return [(entry, place) for entry in roll for place in range(len(entry.faces))]


def _stands_in(entry: Entry) -> bool:
    return entry.source in STAND_INS


def crop_of(entry: Entry) -> Image.Image | None:
    """What the camera saw of a roll."""
    try:
        return photograph(base64.b64decode(entry.picture)) if entry.picture else None
    except binascii.Error:
        return None


class DiceRow(Element):
    """The dice of a roll's handfuls, each with the key `die/step/N`. Dice too small to tap are one target together.

    Faces that only stand in for a sum or for counts were never on the table, so one chip is drawn in their place.
    """

    def __init__(self, screen: MatchContext, roll: Sequence[Entry]) -> None:
        super().__init__()
        self._screen, self._roll, self._dice = screen, roll, _dice_of(roll)
        self._summed_up = any(map(_stands_in, roll))
        self.width = theme.TARGET * (2 if self._summed_up else min(len(self._dice), 4))

    def arrange(self, box: Box) -> None:
        count = len(self._dice)
        if self._summed_up:
            self.put(self._spot(Inset(self._chip(), most=(200, 76)), count - 1), box)
            return
        pictures = [Picture(die(entry.faces[place], entry.sides)) for entry, place in self._dice[:_MOST_DICE_TO_PICK]]
        if count * theme.TARGET * box.unit > box.width + 1:
            self.put(self._spot(Grid(pictures, (72, 72), gap=2), 0), box)
        else:
            self.put(Grid(map(self._spot, pictures, range(count)), (92, 92), columns=count, gap=0), box)

    def _chip(self) -> Element:
        faces = [entry.faces[place] for entry, place in self._dice]
        if self._roll[-1].source == "total":
            words = Caption(f"{sum(faces)} in all", note=f"sixes: {faces.count(6)}", size=28)
        else:
            words = Caption(counted(len(faces), "die"), note="counted", size=28)
        return Card(words, theme.DOUGH, margin=8)

    def _spot(self, picture: Element, place: int) -> Element:
        return Spot(picture, partial(self._open, place), f"die/{self._roll[-1].index}/{place}")

    def _open(self, place: int) -> None:
        entry, screen = self._dice[place][0], self._screen
        screen.kiosk.open(FixTotal(screen, entry) if entry.source == "total" else FixDie(screen, self._roll, place))


class _Correction(Sheet):
    """What followed a corrected roll is played again."""

    def __init__(self, screen: MatchContext) -> None:
        super().__init__(screen.kiosk)
        self._screen = screen

    def _heading(self, title: str, entry: Entry) -> Element:
        return self.heading(Caption(title, note=f"{entry.label}, {SOURCES[entry.source]}"))

    def _correct(self, entry: Entry, faces: list[int]) -> None:
        self.close()
        screen = self._screen
        if faces == list(entry.faces):
            return
        before = self._outcome(entry)
        if screen.match.correct(entry.index, faces, entry.source if _stands_in(entry) else "hand"):
            after = self._outcome(entry)
            note = screen.match.log(screen.match.view.steps - 1)[-1].events[-1]
            text = note.text if before == after else f"Was: {before} Now: {after}"
            if EventFacts.of(note).dropped and before != after:
                text += " What followed no longer fits, so I ask again."
            screen.note_correction(text)
            if EventFacts.of(note).dropped:
                self.kiosk.return_to(screen)
        else:
            screen.tell_refusal()

    def _outcome(self, roll: Entry) -> str:
        """The first thing that came of this roll."""
        entries = self._screen.match.log(roll.index, roll.index + _STEPS_TO_AN_OUTCOME)
        events = (event for entry in entries for event in entry.events if event.kind != "corrected")
        return next((event.text for event in events), "nothing yet.")


class FixTotal(_Correction):
    def __init__(self, screen: MatchContext, entry: Entry) -> None:
        super().__init__(screen)
        self._entry, self._total = entry, TotalEntry(len(entry.faces), partial(self._correct, entry))

    def typed(self, text: str) -> None:
        self._total.typed(text)

    def build(self) -> Element:
        return self.card(Column(self._heading("What was the total?", self._entry), self._total.build()), 760, 772)


class FixDie(_Correction):
    """Tap the true face of one die. A count is put right the same way, on the dice that stand in for it."""

    def __init__(self, screen: MatchContext, roll: Sequence[Entry], place: int) -> None:
        super().__init__(screen)
        self._dice, self._place = _dice_of(roll)[:_MOST_DICE_TO_PICK], min(place, _MOST_DICE_TO_PICK - 1)

    def build(self) -> Element:
        entry = self._dice[self._place][0]
        dice = (
            Spot(
                Picture(
                    die(each.faces[within], entry.sides, theme.YELLOW if place == self._place else theme.WHITE),
                    opacity=0.55 if _stands_in(each) else 1,
                ),
                partial(setattr, self, "_place", place),
                f"pick/{place}",
            )
            for place, (each, within) in enumerate(self._dice)
        )
        crop = crop_of(entry)
        title = "Change a die to change the count" if _stands_in(entry) else "What does the marked die really show?"
        body = Column(
            self._heading(title, entry),
            Row(Grid(dice, (110, 110)).share(2), None if crop is None else Picture(crop)),
            face_pad(entry.sides, self._face_tapped).share(1 if entry.sides == 6 else 1.4),
        )
        return self.card(body, 960, 560 if entry.sides == 6 and len(self._dice) <= 6 else 760)

    def _face_tapped(self, face: int) -> None:
        entry, within = self._dice[self._place]
        self._correct(entry, [face if place == within else old for place, old in enumerate(entry.faces)])
