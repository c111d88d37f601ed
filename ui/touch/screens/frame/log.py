"""The match so far in plain sentences."""

from rules.log import Entry
from ui.art import theme
from ui.controller.narration import SOURCES
from ui.touch.screens.base import Screen
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.corrections import DiceRow, crop_of
from ui.touch.screens.frame.recent import is_earlier_handful, recent
from ui.touch.widgets.basics import Button, Card, Label, Picture
from ui.touch.widgets.layout import Column, Element, Row


class LogScreen(Screen):
    """Newest first. Only the page on show is read, so a long match costs no more than a short one."""

    def __init__(self, screen: MatchContext) -> None:
        super().__init__(screen.kiosk)
        self._screen = screen
        self._stops: list[int] = []

    def stamp(self) -> object:
        return self._screen.subject()

    def subject(self) -> object:
        return self._screen.subject()

    def build(self) -> Element:
        rows = 9 if self.kiosk.upright else 5
        entries = self._groups(rows + 1)
        lines = [self._line(entry) for entry in entries[:rows]] or [Label("Nothing has happened yet.")]
        older = Button("Older", lambda: self._stops.append(entries[rows - 1][0].index), art="down", key="log/older")
        newer = Button("Newer", self._stops.pop, art="up", key="log/newer")
        body = Column(*lines, *(Element() for _ in range(rows - len(lines))), gap=8)
        hint = Label("Tap a die to fix it", colour=theme.SOFT_INK)
        return self.page(
            "Log", "log", body, newer if self._stops else Element(), hint, older if entries[rows:] else Element()
        )

    def _groups(self, count: int) -> list[list[Entry]]:
        """Steps, newest first, with the handfuls of one roll together and in the order thrown."""
        groups: list[list[Entry]] = []
        for entry in recent(self._screen.match, *self._stops[-1:]):
            if groups and is_earlier_handful(entry, groups[-1][0]):
                groups[-1].insert(0, entry)
            elif len(groups) == count:
                break
            else:
                groups.append([entry])
        return groups

    def _line(self, group: list[Entry]) -> Element:
        entry = group[-1]
        story = " ".join(event.text for event in entry.events)
        verdict = next(filter(None, map(self._screen.verdict, reversed(entry.events))), None)
        mark = Picture("dice" if entry.faces else "talk") if verdict is None else Picture(verdict.art)
        words: Element = Label(story, align="left")
        dice = crop = None
        if entry.faces:
            source = Label(f"{entry.label}, {SOURCES[entry.source]}", theme.SMALL, colour=theme.SOFT_INK, align="left")
            words = Column(words.share(2), source, gap=0) if story else source
            dice = DiceRow(self._screen, group)
            dice.fixed(min(dice.width, 284))
            crop = None if (picture := crop_of(entry)) is None else Picture(picture).fixed(120)
        colour = theme.WHITE if verdict is None else theme.pale(verdict.colour)
        return Card(Row(mark.fixed(64), words, crop, dice), colour, margin=10)
