"""Who is playing, and who starts."""

from functools import partial

from rules.claydonia.view import ClaydoniaSeat
from ui.art import theme
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.guide import PowerBrowser
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.screens.sharing import phones_button, phones_note
from ui.touch.widgets.basics import Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Row
from ui.touch.widgets.portraits import Badge

_STEPS = (
    ("Sculpt a creature from one can of clay", "hand"),
    ("Agree what its legs and limbs can do", "claw"),
    ("Pick a secret power, and fight!", "power"),
)
_EXTRAS = {"remove": ("Remove", "no"), "reseat": ("Seats", "swap"), "secret_dice": ("Secret dice", "dice")}


class RosterPanel(ChoicePanel):
    screen: ClaydoniaContext
    seated = False

    def title(self) -> str:
        return "Who is playing?"

    def stamp(self) -> str:
        return phones_note(self.kiosk)

    def body(self) -> Element:
        tiles = [self._seat(seat) for seat in self.screen.view.seats]
        if (add := self.option("add")) is not None:
            tiles.append(self.button(add, colour=theme.YELLOW, art="new_creature"))
        tiles += [
            self.button(option, Facts.of(option).name, theme.ORANGE, art="crown", note="Champion: tap to enter")
            for option in self.prompt.options
            if option.purpose == "champion"
        ]
        extras = [
            self.button(option, text, art=art, size=28, margin=10)
            for option_id, (text, art) in _EXTRAS.items()
            if (option := self.option(option_id)) is not None
        ]
        browse = partial(self.kiosk.open, PowerBrowser(self.kiosk))
        extras.insert(0, Button("Powers", browse, art="power", key="powers", colour=theme.PURPLE, size=28, margin=10))
        extras.append(phones_button(self.kiosk))
        if unenrolled := self.match.camera.unenrolled:
            find = partial(self.screen.find, unenrolled)
            extras.append(
                Button("Who is who?", find, art="camera", key="photos", colour=theme.BLUE, size=28, margin=10)
            )
        grid: Element = Tiles(tiles, self.pager, (180, 190), (300, 330))
        if not self.screen.view.seats:
            steps = (Card(Caption(text, art, size=30), theme.WHITE) for text, art in _STEPS)
            grid = Column(grid, Grid(steps, (400, 116)).fixed(380 if self.kiosk.upright else 116))
        notes = " ".join(Facts.of(self.prompt).notes)
        return Column(
            grid,
            Label(notes, theme.SMALL, colour=theme.ALARM).fixed(56) if notes else None,
            Grid(extras, (240, theme.TARGET), columns=len(extras)).fixed(theme.TARGET),
        )

    def onward(self) -> Element | None:
        start = self.option("start")
        if start is None:
            waiting = any(not seat.ready for seat in self.screen.view.seats)
            return Label("Create each creature first" if waiting else "Add 2 to 10 creatures", colour=theme.SOFT_INK)
        return self.button(start, "Start!", theme.GREEN, art="play")

    def _seat(self, seat: ClaydoniaSeat) -> Element:
        colour, build = theme.pale(theme.seat_colour(seat)), self.option(f"build/{seat.id}")
        change = self.option(f"change/{seat.id}")
        note = (
            ("Tap for a new power" if seat.wins else "Tap to create")
            if build
            else "Champion: tap to change"
            if seat.wins
            else "Tap to change"
        )
        face = Column(
            Picture(self.screen.portrait(seat), opacity=0.35 if build and not seat.wins else 1),
            Row(Badge(seat).fixed(46), Label(seat.name, theme.BUTTON, lines=2), gap=4).fixed(50),
            Label(f"by {seat.player}", theme.SMALL, lines=1).fixed(28) if seat.player else None,
            Label(note, theme.SMALL, colour=theme.SOFT_INK).fixed(28),
            gap=0,
        )
        if build is not None:
            return self.button(build, colour=theme.ORANGE if seat.wins else theme.DOUGH, face=face)
        return Card(face, colour) if change is None else self.button(change, colour=colour, face=face)


class FirstPanel(ChoicePanel):
    seated = False

    def body(self) -> Element:
        tiles = []
        for option in (option for option in self.prompt.options if option.id != "done"):
            seat = self.screen.seat(Facts.of(option).player)
            colour = theme.YELLOW if seat is None else theme.pale(theme.seat_colour(seat))
            tiles.append(self.button(option, Facts.of(option).short, colour))
        return Grid(tiles, (300, 320))


class ReseatPanel(FirstPanel):
    """Players are tapped in their order round the table, and each leaves the choice as it is placed."""

    def onward(self) -> Element:
        return self.button(self.prompt.option("done"), "Done", theme.GREEN, note="The rest stay in order")
