"""The match so far in plain sentences, and putting a die right."""

import base64
import binascii
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PIL import Image

from rules.log import Entry
from ui.narration import SOURCES
from ui.touch import theme
from ui.touch.art.dice import die
from ui.touch.screens.base import Screen, Sheet
from ui.touch.widgets.basics import Button, Caption, Card, Picture, Spot, Words
from ui.touch.widgets.dice import face_pad
from ui.touch.widgets.layout import Column, Grid, Piece, Row
from ui.touch.widgets.portraits import photograph

if TYPE_CHECKING:
    from ui.touch.screens.frame.match import MatchScreen

MOST_DICE_SHOWN = 4
_CHUNK = 40


def dice_row(roll: Sequence[Entry], tapped: Callable[[Entry, int], object]) -> Piece:
    """A roll's dice, each with the key `die/step/place`. Many dice are one target, which opens the last handful."""
    dice = [(entry, place, face) for entry in roll for place, face in enumerate(entry.faces)]
    if len(dice) > MOST_DICE_SHOWN:
        pictures = Grid((Picture(die(face, entry.sides)) for entry, _, face in dice[:40]), (60, 60), gap=2)
        return Spot(pictures, partial(tapped, roll[-1], 0), f"die/{roll[-1].index}/0")
    spots = (
        Spot(Picture(die(face, entry.sides)), partial(tapped, entry, place), f"die/{entry.index}/{place}")
        for entry, place, face in dice
    )
    return Grid(spots, (88, 88), columns=len(dice), gap=4)


def crop_of(entry: Entry) -> Image.Image | None:
    """What the camera saw of a roll."""
    try:
        return photograph(base64.b64decode(entry.picture)) if entry.picture else None
    except binascii.Error:
        return None


class LogScreen(Screen):
    """Newest first. Only the page on show is read, so a long match costs no more than a short one."""

    def __init__(self, screen: "MatchScreen") -> None:
        super().__init__(screen.kiosk)
        self._screen = screen
        self._stops: list[int] = []

    def stamp(self) -> object:
        return self._screen.subject()

    def subject(self) -> object:
        return self._screen.subject()

    def build(self) -> Piece:
        rows = 9 if self.kiosk.upright else 5
        entries = self._entries(rows + 1)
        lines = [self._line(entry) for entry in entries[:rows]] or [Words("Nothing has happened yet.")]
        older = Button("Older", lambda: self._stops.append(entries[rows - 1].index), art="down", key="log/older")
        newer = Button("Newer", self._stops.pop, art="up", key="log/newer")
        body = Column(*lines, *(Piece() for _ in range(rows - len(lines))), gap=8)
        hint = Words("Tap a die to fix it", colour=theme.SOFT_INK)
        return self.page(
            "Log", "log", body, newer if self._stops else Piece(), hint, older if entries[rows:] else Piece()
        )

    def _entries(self, count: int) -> list[Entry]:
        referee = self._screen.match.referee
        stop, found = min([referee.steps, *self._stops]), list[Entry]()
        while stop > 0 and len(found) < count:
            found += (
                entry for entry in reversed(referee.log(None, stop - _CHUNK, stop)) if entry.faces or entry.events
            )
            stop -= _CHUNK
        return found[:count]

    def _line(self, entry: Entry) -> Piece:
        story = " ".join(event.text for event in entry.events)
        verdict = next(filter(None, map(self._screen.verdict, reversed(entry.events))), None)
        mark = Picture("dice" if entry.faces else "talk") if verdict is None else Picture(verdict.art)
        words: Piece = Words(story, align="left")
        dice = crop = None
        if entry.faces:
            source = Words(f"{entry.label}, {SOURCES[entry.source]}", theme.SMALL, colour=theme.SOFT_INK, align="left")
            words = Column(words.share(2), source, gap=0) if story else source
            dice = dice_row([entry], lambda entry, place: self.kiosk.open(FixDie(self._screen, entry, place)))
            dice.fixed(min(88 * len(entry.faces), 260))
            crop = None if (picture := crop_of(entry)) is None else Picture(picture).fixed(120)
        colour = theme.WHITE if verdict is None else theme.pale(verdict.colour)
        return Card(Row(mark.fixed(64), words, crop, dice), colour, margin=12)


class FixDie(Sheet):
    """Tap the true face of one die. What followed is played again."""

    def __init__(self, screen: "MatchScreen", entry: Entry, place: int) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._entry, self._place = screen, entry, place

    def build(self) -> Piece:
        entry = self._entry
        dice = (
            Spot(
                Picture(die(face, entry.sides, theme.YELLOW if place == self._place else theme.WHITE)),
                partial(setattr, self, "_place", place),
                f"pick/{place}",
            )
            for place, face in enumerate(entry.faces[:60])
        )
        crop = crop_of(entry)
        title = Caption("What does the yellow die show?", note=f"{entry.label}, {SOURCES[entry.source]}")
        body = Column(
            Row(Button("Back", self.close, art="back", key="back").fixed(180), title).fixed(theme.TARGET),
            Row(Grid(dice, (110, 110), gap=6).share(2), None if crop is None else Picture(crop)),
            face_pad(entry.sides, self._correct).share(1 if entry.sides == 6 else 2),
        )
        return self.card(body, 960, 560 if entry.sides == 6 else 760)

    def _correct(self, face: int) -> None:
        self.close()
        screen, entry = self._screen, self._entry
        faces = [face if place == self._place else old for place, old in enumerate(entry.faces)]
        if faces == list(entry.faces):
            return
        before = self._outcome()
        if screen.match.correct(entry.index, faces):
            screen.trusted = None
            change = f"Was: {before} Now: {self._outcome()} " if before != self._outcome() else ""
            note = screen.match.referee.log(None, screen.match.referee.steps - 1)[-1].events[-1]
            screen.corrected = screen.subject(), change if change and not note.facts["dropped"] else change + note.text
            if note.facts["dropped"]:
                self.kiosk.return_to(screen)
        elif screen.match.refusal is not None:
            self.kiosk.tell(screen.match.refusal.text)
            screen.match.dismiss()

    def _outcome(self) -> str:
        """The first thing that came of this roll."""
        entries = self._screen.match.referee.log(None, self._entry.index, self._entry.index + _CHUNK)
        events = (event for entry in entries for event in entry.events if event.kind != "corrected")
        return next((event.text for event in events), "nothing yet.")
