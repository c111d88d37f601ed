"""The match so far in plain sentences, and putting a die right."""

import base64
import binascii
from collections.abc import Iterator, Sequence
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
from ui.touch.widgets.layout import Box, Column, Grid, Piece, Row
from ui.touch.widgets.portraits import photograph

if TYPE_CHECKING:
    from ui.touch.screens.frame.match import MatchScreen

SMALLEST_DIE = 70
_MOST_DICE_TO_PICK = 48
_STEPS_TO_AN_OUTCOME = 12


def recent(screen: "MatchScreen", stop: int | None = None) -> Iterator[Entry]:
    """The steps that the table saw anything of, newest first. Each is read from the disk only when it is reached."""
    referee = screen.match.referee
    for index in reversed(range(referee.steps if stop is None else min(stop, referee.steps))):
        yield from (entry for entry in referee.log(None, index, index + 1) if entry.faces or entry.events)


def is_earlier_handful(entry: Entry, later: Entry) -> bool:
    return bool(entry.faces and later.faces) and entry.key == later.key and not entry.events


def _dice_of(roll: Sequence[Entry]) -> list[tuple[Entry, int]]:
    return [(entry, place) for entry in roll for place in range(len(entry.faces))]


class DiceRow(Piece):
    """The dice of a roll's handfuls, each with the key `die/step/N`. Dice too small to tap are one target together."""

    def __init__(self, screen: "MatchScreen", roll: Sequence[Entry]) -> None:
        super().__init__()
        self.count = len(_dice_of(roll))
        self._screen, self._roll = screen, roll

    def arrange(self, box: Box) -> None:
        dice = _dice_of(self._roll)[:_MOST_DICE_TO_PICK]
        pictures = [Picture(die(entry.faces[place], entry.sides)) for entry, place in dice]
        if self.count * SMALLEST_DIE * box.unit > box.width + 1:
            self.put(self._spot(Grid(pictures, (60, 60), gap=2), 0), box)
        else:
            self.put(Grid(map(self._spot, pictures, range(self.count)), (92, 92), columns=self.count, gap=0), box)

    def _spot(self, picture: Piece, place: int) -> Piece:
        kiosk, key = self._screen.kiosk, f"die/{self._roll[-1].index}/{place}"
        return Spot(picture, lambda: kiosk.open(FixDie(self._screen, self._roll, place)), key)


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
        entries = self._groups(rows + 1)
        lines = [self._line(entry) for entry in entries[:rows]] or [Words("Nothing has happened yet.")]
        older = Button("Older", lambda: self._stops.append(entries[rows - 1][0].index), art="down", key="log/older")
        newer = Button("Newer", self._stops.pop, art="up", key="log/newer")
        body = Column(*lines, *(Piece() for _ in range(rows - len(lines))), gap=8)
        hint = Words("Tap a die to fix it", colour=theme.SOFT_INK)
        return self.page(
            "Log", "log", body, newer if self._stops else Piece(), hint, older if entries[rows:] else Piece()
        )

    def _groups(self, count: int) -> list[list[Entry]]:
        """Steps, newest first, with the handfuls of one roll together and in the order thrown."""
        groups: list[list[Entry]] = []
        for entry in recent(self._screen, *self._stops[-1:]):
            if groups and is_earlier_handful(entry, groups[-1][0]):
                groups[-1].insert(0, entry)
            elif len(groups) == count:
                break
            else:
                groups.append([entry])
        return groups

    def _line(self, group: list[Entry]) -> Piece:
        entry = group[-1]
        story = " ".join(event.text for event in entry.events)
        verdict = next(filter(None, map(self._screen.verdict, reversed(entry.events))), None)
        mark = Picture("dice" if entry.faces else "talk") if verdict is None else Picture(verdict.art)
        words: Piece = Words(story, align="left")
        dice = crop = None
        if entry.faces:
            source = Words(f"{entry.label}, {SOURCES[entry.source]}", theme.SMALL, colour=theme.SOFT_INK, align="left")
            words = Column(words.share(2), source, gap=0) if story else source
            dice = DiceRow(self._screen, group)
            dice.fixed(min(88 * dice.count, 284))
            crop = None if (picture := crop_of(entry)) is None else Picture(picture).fixed(120)
        colour = theme.WHITE if verdict is None else theme.pale(verdict.colour)
        return Card(Row(mark.fixed(64), words, crop, dice), colour, margin=12)


class FixDie(Sheet):
    """Tap the true face of one die. What followed is played again."""

    def __init__(self, screen: "MatchScreen", roll: Sequence[Entry], place: int) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._dice, self._place = screen, _dice_of(roll), place

    @property
    def _entry(self) -> Entry:
        return self._dice[self._place][0]

    def build(self) -> Piece:
        entry = self._entry
        dice = (
            Spot(
                Picture(die(each.faces[within], entry.sides, theme.YELLOW if place == self._place else theme.WHITE)),
                partial(setattr, self, "_place", place),
                f"pick/{place}",
            )
            for place, (each, within) in enumerate(self._dice[:_MOST_DICE_TO_PICK])
        )
        crop = crop_of(entry)
        title = Caption("What does the yellow die show?", note=f"{entry.label}, {SOURCES[entry.source]}")
        body = Column(
            Row(Button("Back", self.close, art="back", key="back").fixed(180), title).fixed(theme.TARGET),
            Row(Grid(dice, (110, 110), gap=6).share(2), None if crop is None else Picture(crop)),
            face_pad(entry.sides, self._correct).share(1 if entry.sides == 6 else 2),
        )
        return self.card(body, 960, 560 if entry.sides == 6 and len(self._dice) <= 6 else 760)

    def _correct(self, face: int) -> None:
        self.close()
        screen, entry = self._screen, self._entry
        faces = [face if place == self._dice[self._place][1] else old for place, old in enumerate(entry.faces)]
        if faces == list(entry.faces):
            return
        before = self._outcome()
        if screen.match.correct(entry.index, faces):
            screen.trusted = None
            after = self._outcome()
            note = screen.match.referee.log(None, screen.match.referee.steps - 1)[-1].events[-1]
            text = note.text if before == after else f"Was: {before} Now: {after}"
            if note.facts["dropped"] and before != after:
                text += " What followed no longer fits, so I ask again."
            screen.corrected = screen.subject(), text
            if note.facts["dropped"]:
                self.kiosk.return_to(screen)
        elif screen.match.refusal is not None:
            self.kiosk.tell(screen.match.refusal.text)
            screen.match.dismiss()

    def _outcome(self) -> str:
        """The first thing that came of this roll."""
        entries = self._screen.match.referee.log(None, self._entry.index, self._entry.index + _STEPS_TO_AN_OUTCOME)
        events = (event for entry in entries for event in entry.events if event.kind != "corrected")
        return next((event.text for event in events), "nothing yet.")
