"""Secrets on a shared screen: a cover until their owner asks, then a panel that a cupped hand can hide."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.prompts import Act, Choice
from rules.views import Seat
from ui.art import theme
from ui.touch.screens.base import Sheet
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.panels import HEADING_HEIGHT, ActPanel, ChoicePanel, Panel
from ui.touch.widgets.basics import Button, Card, Label, Picture, Wash
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row
from ui.touch.widgets.portraits import Badge

IDLE_S = 5
READING_S = 45
"""Whole pages, such as the 30 powers, take longer to read than a small panel."""
SNUG_SIZE = (520, 480)


class SecretCard(Card):
    """Always the same size and colour, whatever is inside."""

    def __init__(self, body: Element) -> None:
        super().__init__(body, theme.pale(theme.PURPLE), margin=22, ringed=True)


def _menu(text: str, buttons: Sequence[Element], pager: Pager) -> Element:
    if len(buttons) <= 4:
        return Column(Label(text, 28), Grid(buttons, (300, 96)).fixed(96 if len(buttons) <= 2 else 200))
    return Column(Label(text, 28).fixed(66), Tiles(buttons, pager, (140, theme.TARGET), (300, 110)), gap=4)


def looking(seat: Seat | None, text: str = "is looking. No peeking!") -> Element:
    """Says whose secret is open, so that snooping is noticed."""
    words = Label(f"{'Somebody' if seat is None else seat.name} {text}", theme.HEADING)
    return Card(
        Row(None if seat is None else Badge(seat).fixed(74), words, Picture("lock").fixed(70)),
        theme.PURPLE,
        margin=10,
    )


class Cover(Panel[Act]):
    """Stands in for a private question, which the table is not given, until its player asks to see it."""

    def __init__(self, screen: MatchContext, player: str) -> None:
        super().__init__(screen, Act("cover", "", actor=player))
        self.seated = screen.view.phase != "set_up"

    def build(self) -> Element:
        seat = self.screen.seat(self.actor)
        name = "this player" if seat is None else self.screen.played_by(seat)
        show = Button("Show me", self.screen.uncover, art="eye", key="uncover", colour=theme.YELLOW, size=theme.PROMPT)
        body = Column(
            Row(
                None if seat is None else Picture(self.screen.portrait(seat)).fixed(230), Picture("lock").fixed(150)
            ).share(2),
            Label(f"For {name} only", theme.PROMPT, lines=2),
            Label("Everybody else, look away!", theme.BUTTON).share(0.6),
            Inset(show, most=(460, 130)).share(1.3),
        )
        return Card(body, theme.pale(theme.PURPLE), margin=40)


class PrivatePanel(Panel[Any]):
    """Wraps the panel of a private question that has been uncovered."""

    def __init__(self, screen: MatchContext, inner: Panel[Any]) -> None:
        super().__init__(screen, inner.prompt)
        self.inner = inner
        self.seated = screen.view.phase != "set_up" and inner.seated

    @property
    def actor(self) -> str | None:
        return str(self.prompt.private_to)

    def build(self) -> Element:
        seat = self.screen.seat(self.actor)
        if not (self.inner.snug and isinstance(self.inner, ChoicePanel | ActPanel)):
            return self.inner.build()
        refusal, buttons = self.match.refusal, self.inner.buttons()
        if refusal is not None:
            allow = Button("Allow anyway", self.match.allow_anyway, key="allow", colour=theme.ORANGE)
            buttons = [*([allow] if refusal.can_allow else []), Button("OK", self.match.dismiss, key="dismiss")]
        card = SecretCard(_menu(self.inner.title() if refusal is None else refusal.text, buttons, self.pager))
        return Column(looking(seat).fixed(HEADING_HEIGHT), Inset(card, most=SNUG_SIZE))

    def onward(self) -> Element | None:
        return self.inner.onward() if not self.inner.snug else None

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        self.inner.seat_tapped(seat, figure)

    def typed(self, text: str) -> None:
        self.inner.typed(text)

    def tick(self) -> None:
        in_play = self.inner.snug and self.screen.view.phase == "play"
        if self.kiosk.now() - self.kiosk.touched_s > (IDLE_S if in_play else READING_S):
            self.kiosk.surprise()
            if in_play and self._can_go_back():
                self.match.answer("back", joined=True)
            self.match.cover()

    def _can_go_back(self) -> bool:
        return isinstance(self.prompt, Choice) and any(option.id == "back" for option in self.prompt.offered)


class Peek(Sheet):
    """A player's own secrets. `helps` are further things to read, each a title, an icon and its text."""

    def __init__(self, screen: MatchContext, seat: Seat, helps: Sequence[tuple[str, str, str]] = ()) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._seat, self._helps = screen, seat, helps
        self._reading: str | None = None
        self._pager = Pager()
        screen.kiosk.sound("chime")

    def stamp(self) -> object:
        return self._screen.subject()

    def tick(self) -> None:
        if self.kiosk.now() - self.kiosk.touched_s > (IDLE_S if self._reading is None else READING_S):
            self.close()
            self.kiosk.surprise()

    def build(self) -> Element:
        close = Button("Close", self.close, art="yes", key="back", colour=theme.GREEN, size=30)
        text = self._reading or "\n".join(self._screen.match.peek(self._seat.id).secrets)
        helps = [
            Button("", partial(setattr, self, "_reading", f"{title}. {words}"), art=art, key=f"help/{index}")
            for index, (title, art, words) in enumerate(self._helps if self._reading is None else ())
        ]
        body = Column(Label(text, theme.BODY), Row(*helps, close.share(2)).fixed(theme.TARGET))
        panel = Column(looking(self._seat).fixed(HEADING_HEIGHT), Inset(SecretCard(body), most=SNUG_SIZE))
        return Element(Wash(theme.INK, 0.6), Inset(panel, 14, most=(860, 600)))
