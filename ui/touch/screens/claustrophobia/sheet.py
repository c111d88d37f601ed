"""A character's sheet."""

from functools import partial

from rules.claustrophobia.state import SIDES, SPHERES, Sphere
from rules.claustrophobia.view import CharacterSeat
from rules.plurals import counted
from ui.art import theme
from ui.art.dice import die
from ui.controller.facts import ClaustrophobiaFacts as Facts
from ui.touch.screens.base import Sheet
from ui.touch.screens.claustrophobia.art import SPHERE_COLOURS, SPHERE_ICONS
from ui.touch.screens.claustrophobia.cards import name_tag
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.widgets.basics import Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import stepper
from ui.touch.widgets.layout import Column, Element, Grid, Row


class SheetPanel(ChoicePanel):
    screen: ClaustrophobiaContext
    seated = snug = False

    def build(self) -> Element:
        seat = self.screen.character(self.prompt.actor)
        top = self._total(seat) if self.match.refusal is None else self.refusal()
        modifier = self._stepper("modifier", seat.modifier, f"+{seat.modifier}", "from gear")
        rows = Column(top.fixed(theme.TARGET), *(self._sphere(seat, sphere) for sphere in SPHERES))
        side = self.button(self.prompt.option("side"), "Fights", theme.TEAL, art="flag", note=SIDES[seat.side], size=30)
        note = self._tool("note", "Note", "log", theme.DOUGH)
        remove = self._tool("remove", "Remove", "no", theme.DOUGH)
        if self.option("delete") is not None:
            leaving = partial(self.kiosk.open, _Leaving(self.screen, seat))
            remove = Button("Remove", leaving, art="no", key="remove", size=28, margin=10)
        if self.kiosk.upright:
            return Column(Row(self._portrait(seat), Column(modifier, side, Row(note, remove))).fixed(420), rows)
        extras = Row(modifier.fixed(320), side, note.fixed(130), remove.fixed(130))
        return Row(self._portrait(seat).fixed(330), Column(rows, extras.fixed(96)))

    def onward(self) -> Element:
        return self.button(self.prompt.option("done"), "Done", theme.GREEN, art="yes")

    def _tool(self, option_id: str, text: str, art: str, colour: theme.Colour) -> Element:
        return self.button(self.prompt.option(option_id), text, colour, art=art, size=28, margin=10)

    def _portrait(self, seat: CharacterSeat) -> Element:
        face = Column(
            name_tag(seat, theme.HEADING).fixed(70),
            Picture(self.screen.portrait(seat)),
            Label(seat.note, theme.SMALL).fixed(84) if seat.note else None,
            gap=0,
        )
        naming = Row(
            self._tool("name", "Name", "pencil", theme.PINK), self._tool("other", "Other", "again", theme.PURPLE)
        )
        return Column(Card(face, theme.pale(theme.seat_colour(seat.number)), margin=22), naming.fixed(96))

    def _total(self, seat: CharacterSeat) -> Element:
        total = sum(seat.sheet.values())
        spare = Facts.of(self.prompt).due - total
        if (fit := self.option("fit")) is None:
            return Card(Label(f"{counted(total, 'die')} in all", theme.HEADING), margin=10)
        text = f"{counted(abs(spare), 'die')} {'still to place' if spare > 0 else 'too many'}"
        even = self.button(fit, f"Make it {total + spare}", theme.ORANGE, note="and finish", size=30).fixed(220)
        return Row(Card(Label(text, theme.HEADING), theme.pale(theme.ORANGE), margin=10), even)

    def _sphere(self, seat: CharacterSeat, sphere: Sphere) -> Element:
        """Lost dice are faint."""
        count, colour = seat.sheet[sphere], SPHERE_COLOURS[sphere]
        dice = (
            Picture(die(index % 6 + 1, colour=colour), opacity=1 if index < seat.dice[sphere] else 0.3)
            for index in range(count)
        )
        columns = 5 if self.kiosk.upright else 10
        tray = Grid([*dice, *(Element() for _ in range(-count % columns))], (52, 52), columns=columns, gap=2)
        title = Caption(sphere.title(), SPHERE_ICONS[sphere], size=30)
        row = Row(title.fixed(140), tray, self._stepper(sphere, count, str(count)).fixed(290))
        return Card(row, theme.pale(colour), margin=22)

    def _stepper(self, name: str, now: int, shown: str, note: str = "") -> Element:
        less, more = (partial(self._set, name, now + change) for change in (-1, 1))
        return Column(stepper(name, shown, less, more, note=note).fixed(96))

    def _set(self, name: str, value: int) -> None:
        option = self.prompt.option(f"set/{name}")
        if Facts.of(option).least <= value <= Facts.of(option).most:
            self.screen.follow(option.id, value)


class _Leaving(Sheet):
    """Somebody who is in the roster may leave this match only, or for good."""

    def __init__(self, screen: ClaustrophobiaContext, seat: CharacterSeat) -> None:
        super().__init__(screen.kiosk)
        self._match, self._name = screen.match, seat.name

    def build(self) -> Element:
        buttons = Row(
            Button("Back", self.close, key="back", size=32).share(0.6),
            Button(
                "Sit out", partial(self._answer, "remove"), note="The sheet is kept", key="sit_out", colour=theme.BLUE
            ),
            Button("Delete", partial(self._answer, "delete"), note="the sheet", key="delete", colour=theme.RED),
        )
        return self.card(Column(Label(f"Remove {self._name}?", theme.PROMPT), buttons.fixed(120)), 860, 380)

    def _answer(self, option: str) -> None:
        self.close()
        self._match.answer(option)
