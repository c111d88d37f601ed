"""A panel puts one question. These are the plain ones, which any game can use or build on."""

from functools import partial
from typing import Any, Generic, TypeVar

from rules.prompts import LARGEST_NUMBER, Act, Choice, Number, Option, Prompt, Text
from rules.views import Seat
from ui.art import theme
from ui.art.theme import Colour
from ui.controller.facts import Facts
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.outcome import outcome_card, status_line
from ui.touch.widgets.basics import Button, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.keyboards import DigitPad, Keyboard
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row
from ui.touch.widgets.portraits import Badge

P = TypeVar("P", bound=Prompt[Any])

HEADING_HEIGHT = 88
SIDE_WIDTH = 282
MOST_NUMBER_TILES = 24


class Panel(Generic[P]):
    """Made afresh for each question, so it may keep what has been tapped so far. Most override only `body`.

    A panel that is not `seated` has the whole width. When private, a `snug` one fits under a cupped hand,
    and stays open longer while it is for `reading`.
    One with a `wide_picture` shows `table.large()`, in which the demo's creatures can be moved.
    """

    seated = True
    snug = False
    reading = False
    wide_picture = False

    def __init__(self, screen: MatchContext, prompt: P) -> None:
        self.screen, self.prompt = screen, prompt
        self.kiosk, self.match = screen.kiosk, screen.match
        self.pager = Pager()
        self.whispered = ""

    @property
    def actor(self) -> str | None:
        return self.prompt.actor

    def build(self) -> Element:
        wordy = len(self.screen.shorten(self.title())) > (50 if self.kiosk.upright else 70)
        return Column(self.heading().fixed(HEADING_HEIGHT * (1.6 if wordy else 1)), self.body())

    def title(self) -> str:
        return self.prompt.text

    def hint(self) -> str:
        """What to do, for a newcomer. It is shown where there is no outcome to tell."""
        return ""

    def note(self) -> str:
        """A word or two at the end of the heading."""
        return ""

    def body(self) -> Element:
        raise NotImplementedError

    def onward(self) -> Element | None:
        """The button at the right end of the bottom bar."""
        return None

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        """`figure` is given where the seat's card shows one."""

    def is_marked(self, seat: Seat, figure: str | None = None) -> bool:
        """Whether a seat's card is shown as the target."""
        return False

    def typed(self, text: str) -> None:
        """From a real keyboard."""

    def whisper(self, text: str) -> None:
        """What the rules told this private question's player just before asking it."""
        self.whispered = text

    def tick(self) -> None:
        """Once a frame."""

    def stamp(self) -> object:
        """Whatever it shows that can change with no tap."""
        return None

    def heading(self) -> Element:
        """The question with the badge of whoever must answer it, or else why their last answer was refused."""
        if self.match.refusal is not None:
            return self.refusal()
        seat = self.screen.seat(self.actor)
        words = Label(f"{self.whispered} {self.title()}".strip(), theme.PROMPT)
        if seat is None:
            return Card(Inset(words, 16, 0), theme.WHITE, margin=10)
        note = Label(self.note(), theme.SMALL, colour=theme.SOFT_INK).fixed(80) if self.note() else None
        return Card(
            Row(Badge(seat).fixed(74), Inset(words, 12, 0), note),
            theme.pale(theme.seat_colour(seat)),
            margin=10,
        )

    def refusal(self) -> Element:
        refusal = self.match.refusal
        assert refusal is not None
        allow = Button("Allow anyway", self.match.allow_anyway, key="allow", colour=theme.ORANGE, size=30, margin=10)
        return Row(
            Card(Row(Picture("warning").fixed(56), Label(refusal.text), gap=6), theme.pale(theme.RED), margin=10),
            allow.fixed(150) if refusal.can_allow else None,
            Button("OK", self.match.dismiss, key="dismiss").fixed(100),
        )

    def beside(self, main: Element, *buttons: Element | None, room: float = SIDE_WIDTH) -> Element:
        """`main` with the table, what just happened and up to two `buttons` at its side."""
        screen, shown = self.screen, Row(*buttons)
        table = Column(screen.table.small(), status_line(screen), gap=2)
        if self.kiosk.upright:
            extras = Column(*buttons).fixed(150) if shown.parts else None
            return Column(Row(table, outcome_card(screen).share(1.2), extras).fixed(194), main)
        side = Column(
            table.fixed(room * 9 / 16 + 28), outcome_card(screen), shown.fixed(theme.TARGET) if shown.parts else None
        )
        return Row(side.fixed(room), main)


class ChoicePanel(Panel[Choice]):
    """A tile for each option. Barred ones come last, in grey, and can still be allowed."""

    snug = True

    def option(self, option_id: str) -> Option | None:
        return next((option for option in self.prompt.options if option.id == option_id), None)

    def body(self) -> Element:
        tiles = Tiles(self.buttons(), self.pager, (170, 96), (480, 150 if len(self.prompt.options) > 4 else 220))
        return self.beside(tiles) if self.screen.view.phase == "play" else tiles

    def buttons(self) -> list[Element]:
        options = sorted(self.prompt.options, key=lambda option: (option.id == "back", option.barred is not None))
        return [
            self.button(option, self._short(option), self.colour_for(option, index))
            for index, option in enumerate(options)
        ]

    def colour_for(self, option: Option, index: int) -> Colour:
        """That of the seat it is aimed at, if any."""
        aimed = Facts.of(option).target or Facts.of(option).player
        seat = self.screen.seat(next((each.seat for each in self.screen.view.figures if each.id == aimed), aimed))
        return theme.playful(index) if seat is None else theme.pale(theme.seat_colour(seat))

    def _short(self, option: Option) -> str:
        """Under the question, the option need not repeat it; but where two would look alike, it must."""
        short = Facts.of(option).short or option.label
        alike = sum(Facts.of(other).short == short for other in self.prompt.options) > 1
        return option.label if alike or self.screen.view.phase != "play" else str(short)

    def button(self, option: Option, text: str | None = None, colour: Colour = theme.DOUGH, **look: Any) -> Button:
        """Its key is the option's id."""
        look = {"art": self.screen.art_for(option), "key": option.id, "ringed": Facts.of(option).on, **look}
        colour = theme.GREY if option.barred is not None else theme.DOUGH if option.id == "back" else colour
        return Button(text or option.label, partial(self.screen.choose, option), colour=colour, **look)

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        """Picks the one option that is aimed at this seat, if there is just one."""
        aimed = [each for each in self.prompt.options if Facts.of(each).target in (figure or seat.id, seat.id)]
        if len(aimed) == 1:
            self.screen.choose(aimed[0])


class NumberPanel(Panel[Number]):
    """One tap where there are few numbers to choose from, and a key pad otherwise."""

    def __init__(self, screen: MatchContext, prompt: Number) -> None:
        super().__init__(screen, prompt)
        digits = len(str(LARGEST_NUMBER if prompt.maximum is None else prompt.maximum))
        suggested = "" if prompt.suggested is None else str(prompt.suggested)
        self._pad = DigitPad(lambda text: self.match.answer(int(text)), digits, value=suggested)

    def typed(self, text: str) -> None:
        self._pad.typed(text)

    def body(self) -> Element:
        prompt = self.prompt
        if prompt.maximum is None or prompt.maximum - prompt.minimum >= MOST_NUMBER_TILES:
            return self.beside(self._pad.build())
        tiles = (
            Button(
                str(number),
                partial(self.match.answer, number),
                key=f"number/{number}",
                colour=theme.playful(number),
                size=theme.PROMPT,
                ringed=number == prompt.suggested,
            )
            for number in range(prompt.minimum, prompt.maximum + 1)
        )
        return self.beside(Grid(tiles, (150, 140)))


class TextPanel(Panel[Text]):
    seated = False

    def __init__(self, screen: MatchContext, prompt: Text) -> None:
        super().__init__(screen, prompt)
        self._keyboard = Keyboard(self.match.answer, hint=prompt.suggested)

    def typed(self, text: str) -> None:
        self._keyboard.typed(text)

    def body(self) -> Element:
        return self._keyboard.build(self.kiosk.upright)


class ActPanel(Panel[Act]):
    snug = True

    def buttons(self) -> list[Element]:
        done = partial(self.match.answer, True)
        return [Button("Done", done, art="yes", key="done", colour=theme.GREEN, size=theme.PROMPT)]

    def body(self) -> Element:
        return self.beside(Inset(self.buttons()[0], most=(440, 240)))
