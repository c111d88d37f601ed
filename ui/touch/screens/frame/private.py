"""Secrets on a shared screen: a cover until their owner asks, then a panel that a cupped hand can hide."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.prompts import Act, Choice
from rules.views import Seat
from ui.art import theme
from ui.touch.screens.base import Sheet
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.moments import Moment
from ui.touch.screens.frame.panels import HEADING_HEIGHT, ActPanel, ChoicePanel, Panel
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Button, Card, HoldButton, Label, Picture, Wash
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Box, Column, Element, Grid, Inset, Row
from ui.touch.widgets.portraits import Badge

IDLE_S = 10
READING_S = 45
"""Whole pages, such as the 30 powers, take longer to read than a small panel."""
GLANCE_AFTER_S = 0.3
LONGEST_GLANCE_S = 20
"""Clay that is stuck to the glass must not hold a secret open."""
SNUG_SIZE = (520, 480)
_LOOK_AWAY = "Everybody else, look away!"


class SecretCard(Card):
    """Always the same size and colour, whatever is inside."""

    def __init__(self, body: Element) -> None:
        super().__init__(body, theme.pale(theme.PURPLE), margin=22, ringed=True)


class Countdown(Element):
    """A bar that shortens as time runs out, and turns red for the last few seconds."""

    def __init__(self, left_s: int, whole_s: int) -> None:
        super().__init__()
        self.left_s, self._whole_s = left_s, whole_s

    def arrange(self, box: Box) -> None:
        paint.slab(self.canvas, box, theme.WHITE)
        share = max(self.left_s, 0.5) / self._whole_s
        paint.slab(self.canvas, box.part(0, 0, share, 1), theme.ALARM if self.left_s <= 4 else theme.SOFT_INK)


class _Edged(Element):
    """A whole panel, with a thin strip in the margin above it."""

    def arrange(self, box: Box) -> None:
        panel, strip = self.parts
        self.put(panel, box)
        self.put(strip, Box(box.x, box.y + box.height, box.width, 8 * box.unit, box.unit))


def _menu(text: str, buttons: Sequence[Element], pager: Pager) -> Element:
    if len(buttons) <= 4:
        return Column(Label(text, 28), Grid(buttons, (300, 96)).fixed(96 if len(buttons) <= 2 else 200))
    return Column(Label(text, 28).fixed(66), Tiles(buttons, pager, (140, theme.TARGET), (300, 110)), gap=4)


def looking(seat: Seat | None, text: str = "{} is looking. No peeking!") -> Element:
    """Says whose secret is open, so that snooping is noticed."""
    words = Label(text.format("Somebody" if seat is None else seat.name), theme.HEADING)
    return Card(
        Row(None if seat is None else Badge(seat).fixed(74), words, Picture("lock").fixed(70)),
        theme.PURPLE,
        margin=10,
    )


def _for_only(screen: MatchContext, seat: Seat | None, advice: str = _LOOK_AWAY) -> list[Element]:
    name = "this player" if seat is None else screen.played_by(seat)
    return [
        Row(None if seat is None else Picture(screen.portrait(seat)).fixed(230), Picture("lock").fixed(150)).share(2),
        Label(f"For {name} only", theme.PROMPT, lines=2),
        Label(advice, theme.BUTTON).share(0.6),
    ]


class Cover(Panel[Act]):
    """Stands in for a private question, which the table is not given, until its player asks to see it."""

    def __init__(self, screen: MatchContext, player: str) -> None:
        super().__init__(screen, Act("cover", "", actor=player))
        self.seated = screen.view.phase != "set_up"

    def stamp(self) -> bool:
        """Whether the player's phone is showing the question."""
        cards = self.kiosk.sharing.cards
        return cards is not None and any(each.connected and each.seat.id == self.actor for each in cards.holders())

    def build(self) -> Element:
        show = Button("Show me", self.screen.uncover, art="eye", key="uncover", colour=theme.YELLOW, size=theme.PROMPT)
        advice = "Answer on your phone. Or answer here, while the others look away." if self.stamp() else _LOOK_AWAY
        words = _for_only(self.screen, self.screen.seat(self.actor), advice)
        body = Column(*words, Inset(show, most=(460, 130)).share(1.3))
        return Card(body, theme.pale(theme.PURPLE), margin=40)

    def onward(self) -> Element | None:
        return Button("Never mind", self.match.undo, art="back", key="back") if self.screen.may_leave_cover() else None


class PrivatePanel(Panel[Any]):
    """Wraps the panel of a private question that has been uncovered. Any tap on it starts its time afresh."""

    def __init__(self, screen: MatchContext, inner: Panel[Any]) -> None:
        super().__init__(screen, inner.prompt)
        self.inner = inner
        self.seated = screen.view.phase != "set_up" and inner.seated

    @property
    def actor(self) -> str | None:
        return str(self.prompt.private_to)

    def stamp(self) -> int:
        """The seconds left."""
        return math.ceil(self._allowed_s() - (self.kiosk.now() - self.kiosk.touched_s))

    def build(self) -> Element:
        seat, countdown = self.screen.seat(self.actor), Countdown(self.stamp(), self._allowed_s())
        if not (self.inner.snug and isinstance(self.inner, ChoicePanel | ActPanel)):
            return _Edged(self.inner.build(), countdown)
        refusal, buttons = self.match.refusal, self.inner.buttons()
        if refusal is not None:
            allow = Button("Allow anyway", self.match.allow_anyway, key="allow", colour=theme.ORANGE)
            buttons = [*([allow] if refusal.can_allow else []), Button("OK", self.match.dismiss, key="dismiss")]
        card = SecretCard(_menu(self.inner.title() if refusal is None else refusal.text, buttons, self.pager))
        timed = Column(countdown.fixed(16), card, gap=10)
        return Column(looking(seat).fixed(HEADING_HEIGHT), Inset(timed, most=(SNUG_SIZE[0], SNUG_SIZE[1] + 26)))

    def onward(self) -> Element | None:
        if not self.inner.snug:
            return self.inner.onward()
        return Button("More time", self.screen.redraw, note=f"Closes in {self.stamp()}", key="more_time", size=32)

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        self.inner.seat_tapped(seat, figure)

    def typed(self, text: str) -> None:
        self.inner.typed(text)

    def tick(self) -> None:
        """A sheet takes the place of a panel that has closed by itself, so that a late tap hits nothing."""
        if self.stamp() > 0:
            return
        if (
            self._is_brief()
            and isinstance(self.prompt, Choice)
            and any(each.id == "back" for each in self.prompt.offered)
        ):
            self.match.answer("back", joined=True)
        self.match.cover()
        if self.kiosk.top is self.screen:
            words = "Time's up", "It closed, to keep the secret safe."
            self.kiosk.open(
                Moment(self.screen, *words, "lock", colour=theme.pale(theme.PURPLE), seconds=6, party=False)
            )
            self.kiosk.surprise()

    def _is_brief(self) -> bool:
        return self.inner.snug and self.screen.view.phase == "play"

    def _allowed_s(self) -> int:
        return IDLE_S if self._is_brief() and not self.inner.reading else READING_S


class Peek(Sheet):
    """A player's own secrets, which show only while a finger holds them open. A game may add `buttons` of its own."""

    def __init__(self, screen: MatchContext, seat: Seat) -> None:
        super().__init__(screen.kiosk)
        self._screen, self._seat, self._subject = screen, seat, screen.subject()
        self._open_s: float | None = None
        self._note = "and keep it down"
        screen.kiosk.sound("chime")

    def buttons(self) -> Element | None:
        return None

    def secrets(self) -> Element:
        return Label("\n".join(self._screen.match.peek(self._seat.id).secrets), theme.BODY)

    def tick(self) -> None:
        if self._open_s is not None and self.kiosk.now() - self._open_s > LONGEST_GLANCE_S:
            self._cover()
        if self._screen.subject() != self._subject:
            self.close()
            self.kiosk.surprise()

    def build(self) -> Element:
        shown = self._open_s is not None
        card = SecretCard(self.secrets() if shown else Column(*_for_only(self._screen, self._seat), gap=4))
        hold = HoldButton(
            "Press to peek",
            partial(setattr, self, "_note", "Keep your finger on it!"),
            self._glance,
            released=self._cover,
            hold_s=GLANCE_AFTER_S,
            art="eye",
            note=self._note,
            key="peek",
            colour=theme.YELLOW,
            size=32,
        )
        more = self.buttons()
        body = Column(
            looking(self._seat, "{} is looking. No peeking!" if shown else "{}'s secrets").fixed(HEADING_HEIGHT),
            Inset(card, most=SNUG_SIZE),
            None if more is None else more.fixed(theme.TARGET),
            Row(Button("Close", self.close, art="back", key="back", size=32), hold.share(1.3)).fixed(theme.TARGET),
        )
        return Element(Wash(theme.INK, 0.6), Inset(Card(body, theme.CREAM, margin=24), 14, most=(960, 860)))

    def _glance(self) -> None:
        self._open_s = self.kiosk.now()

    def _cover(self) -> None:
        self._open_s = None
        self.redraw()
