"""The screen of a match in play. A game subclasses it to give its own panels, seat cards and pictures."""

import math
import re
from collections.abc import Sequence
from typing import Any, ClassVar

from rules.events import Event
from rules.prompts import Act, Choice, Distance, Number, Prompt, Roll, Text
from rules.roster import RosterEntry
from rules.views import Figure, Seat
from ui.art import theme
from ui.controller.caller import Caller
from ui.controller.facts import EventFacts
from ui.controller.match import Match
from ui.controller.views import Refusal
from ui.touch.screens.base import Shell
from ui.touch.screens.frame.context import MatchContext, Tip
from ui.touch.screens.frame.distances import DistancePanel
from ui.touch.screens.frame.enrolling import EnrolScreen
from ui.touch.screens.frame.finale import Finale
from ui.touch.screens.frame.fixes import FixScreen
from ui.touch.screens.frame.log import LogScreen
from ui.touch.screens.frame.measuring import MeasureScreen
from ui.touch.screens.frame.menu import MatchMenu, MenuItem
from ui.touch.screens.frame.panels import ActPanel, ChoicePanel, NumberPanel, Panel, TextPanel
from ui.touch.screens.frame.private import Cover, PrivatePanel
from ui.touch.screens.frame.recent import latest
from ui.touch.screens.frame.rolls import RollPanel
from ui.touch.screens.frame.seats import seat_card
from ui.touch.screens.sheets import Wipe
from ui.touch.widgets.basics import Art, Button, Card, Label, Picture
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row

LONGEST_NAME = 20
_ASIDE = re.compile(r" \(|[;,] | with ")

_PANELS: dict[type[Any], type[Panel[Any]]] = {
    Choice: ChoicePanel,
    Roll: RollPanel,
    Number: NumberPanel,
    Distance: DistancePanel,
    Text: TextPanel,
    Act: ActPanel,
}


class MatchScreen(MatchContext):
    """`panels` maps a prompt's purpose to the game's own panel for it, and `sounds` an event's kind to its tune.

    `emblem` and `blurb` go on the game's tile in "Which game?".
    """

    panel: Panel[Any]
    panels: ClassVar[dict[str, type[Panel[Any]]]] = {}
    sounds: ClassVar[dict[str, str]] = {}
    emblem: ClassVar[Art] = "dice"
    blurb: ClassVar[str] = ""
    finale: ClassVar[type[Finale]] = Finale

    def __init__(self, kiosk: Shell, match: Match) -> None:
        super().__init__(kiosk, match)
        self._shown = self.match.view.serial, self.match.looking
        self._whispered = ""
        self._caller = Caller(match)
        self._long_names: list[str] = []
        self._error: str | None = None
        self._refusal: Refusal | None = None
        self._opening: int | None = None  # The first question of play, at which the camera asks who is who.
        self.panel = self._new_panel()

    # For games to override

    def panel_for(self, prompt: Prompt[Any]) -> Panel[Any]:
        return self.panels.get(prompt.purpose, _PANELS[type(prompt)])(self, prompt)

    def around(self, stage: Element) -> Element:
        """The seats round a panel: odd ones on one side and even on the other, so a newcomer moves nobody across."""
        seats = self.view.seats
        places = math.ceil(len(seats) / 2)
        sides = [[self.seat_card(seat) for seat in seats[side::2]] for side in (0, 1)]
        sides[1] += [Element()] * (places - len(sides[1]))
        if self.kiosk.upright:
            rows = math.ceil(places / 5)
            first, second = (Grid(side, (420, 140), columns=math.ceil(places / rows)) for side in sides)
            high = 118 if self.tip() is None else theme.TARGET
            return Column(first.fixed(high), stage, second.fixed(high))
        first, second = (Grid(side, (180, 380), columns=math.ceil(places / 6)) for side in sides)
        return Row(first.fixed(180), stage, second.fixed(180))

    def seat_card(self, seat: Seat) -> Element:
        return seat_card(self, seat)

    @staticmethod
    def is_champion(kept: RosterEntry) -> bool:
        """Whether something kept from an earlier match belongs among the Champions."""
        return True

    def menu_items(self) -> list[MenuItem]:
        kiosk = self.kiosk
        measure = MenuItem("measure", "Measure", "The big picture", "ruler", self.enlarge)
        return [
            MenuItem("log", "Log", "What has happened", "log", lambda: kiosk.open(LogScreen(self))),
            MenuItem("fix", "Fix", "Put something right", "fix", lambda: kiosk.open(FixScreen(self))),
            MenuItem("wipe", "Wipe", "Clean the glass", "wipe", lambda: kiosk.open(Wipe(kiosk))),
            MenuItem("home", "Home", "Stop for now", "home", kiosk.go_home),
            *([measure] if self.table.has_camera and self.view.figures else []),
        ]

    def names(self) -> list[str]:
        """All that players have typed as names."""
        return [name for seat in self.view.seats for name in (seat.name, seat.player)]

    def react(self, news: Sequence[Event]) -> None:
        """Public events, as they happen."""
        tunes = [self.sounds[event.kind] for event in news if event.kind in self.sounds]
        if tunes:
            self.kiosk.sound(tunes[-1])
        hurt = (EventFacts.of(event) for event in news if event.kind == "damage" and self.kiosk.lively)
        self.squashed |= {each for facts in hurt for each in (facts.seat, facts.body) if each is not None}

    # The screen itself

    def stamp(self) -> object:
        return super().stamp(), self.panel.stamp()

    def enlarge(self) -> None:
        if self.kiosk.top is self:
            self.kiosk.open(MeasureScreen(self))

    def find(self, figures: Sequence[Figure]) -> None:
        if figures:
            self.kiosk.open(EnrolScreen(self, figures))

    def shorten(self, text: str) -> str:
        """A long name must not push the question off the screen."""
        for name in self._long_names:
            text = text.replace(name, f"{name[: LONGEST_NAME - 2].rstrip()}…")
        return text

    def closed(self) -> None:
        self.kiosk.say("")

    def typed(self, text: str) -> None:
        self.panel.typed(text)

    def tick(self) -> None:
        before = self.subject(), self.match.doubt
        self.match.match.poll()
        self.match.refresh()
        if before != (self.subject(), self.match.doubt) and self.kiosk.top is self:
            self.kiosk.surprise()
        self.squashed = set()  # They have been drawn so once.
        self._keep_up()
        self.panel.tick()
        self._keep_up()
        self._speak_up()
        if (call := self._caller.next_call()) is not None:
            self.kiosk.say(call)
        self.table.tick()
        if self._opening == self.subject() and self.kiosk.top is self and self.match.camera.unenrolled:
            self._opening = None
            self.find(self.match.camera.unenrolled)

    def build(self) -> Element:
        self._long_names = sorted((name for name in self.names() if len(name) > LONGEST_NAME), key=len, reverse=True)
        stage = self.panel.build()
        tip = None if (rule := self.tip()) is None else _tip_card(rule)
        if self.panel.seated and self.view.seats:
            stage = self.around(stage)
        if self.kiosk.upright and tip is not None:
            return Inset(Column(stage, tip.fixed(66), self._bar(None).fixed(theme.TARGET), gap=6), 8)
        return Inset(Column(stage, self._bar(tip).fixed(theme.TARGET)), 8)

    def _keep_up(self) -> None:
        """A new panel for each question, and as a private one is uncovered or covered."""
        match, (serial, _) = self.match, self._shown
        if self._shown == (match.view.serial, match.looking):
            return
        self._shown, was, self.view = (match.view.serial, match.looking), self.view, match.view.game
        if serial != match.view.serial:
            self.latest = latest(match)
            whispers = {seat.id: match.take_whispers(seat.id) for seat in self.view.seats}
            self._whispered = " ".join(event.text for event in whispers.get(match.view.private_to or "", ()))
        self.panel = self._new_panel()
        # A correction tells again all that followed it, which is no news.
        if (news := match.take_news()) and news[-1].kind != "corrected":
            self.react(news)
        if self.view.phase == "play" and was.phase == "set_up":
            self._opening = match.view.serial

    def _speak_up(self) -> None:
        """Once for each spell of trouble with the disk, and once for each public refusal."""
        error, refusal = self.match.view.save_error, self.match.refusal
        if error is not None and self._error is None:
            self.kiosk.tell(error)
        if refusal is not None and refusal != self._refusal and self.match.view.private_to is None:
            self.kiosk.sound("refused")
        self._error, self._refusal = error, refusal

    def _new_panel(self) -> Panel[Any]:
        prompt, private_to = self.match.prompt, self.match.view.private_to
        if prompt is None:
            return (
                self.finale(self, Act("finale", self.view.headline)) if private_to is None else Cover(self, private_to)
            )
        panel = self.panel_for(prompt)
        if private_to is None:
            return panel
        panel.whisper(self._whispered)
        return PrivatePanel(self, panel)

    def _bar(self, tip: Element | None) -> Element:
        """Undo starts, and the onward button ends, in the same place with or without a tip between them."""
        kiosk, label = self.kiosk, self.match.view.undo_label
        look: dict[str, Any] = {"art": None if kiosk.upright else "undo", "size": 32, "margin": 10}
        undo = Button("Undo", self.match.undo, note=_ASIDE.split(label or "")[0], key="undo", **look)
        menu = Button("Menu", self._open_menu, art="menu", key="menu", size=theme.SMALL, margin=8)
        first, last = Element() if label is None else undo, self.panel.onward() or Element()
        if kiosk.upright:
            return Row(menu.fixed(104), first, last.share(1.1))
        if tip is None:
            return Row(menu.fixed(104), first.fixed(400), Element(), last.fixed(460))
        return Row(menu.fixed(104), first.fixed(270), tip, last.fixed(300))

    def _open_menu(self) -> None:
        self.kiosk.open(MatchMenu(self.kiosk, self.menu_items()))


def _tip_card(tip: Tip) -> Element:
    """Dark, so that nobody takes it for a button."""
    return Card(
        Row(Picture(tip.art).fixed(60), Label(tip.text, 28, colour=theme.WHITE), gap=6), theme.SOFT_INK, margin=10
    )
