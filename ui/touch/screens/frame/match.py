"""The screen of a match in play. A game subclasses it to give its own panels, seat cards and pictures."""

import math
import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from PIL import Image

from rules.events import Event
from rules.prompts import Act, Choice, Distance, Number, Option, Prompt, Roll, Text
from rules.ruleset import Fix, RosterEntry
from rules.views import Seat, View
from ui.controller.coordinator import Coordinator, Refusal
from ui.touch import theme
from ui.touch.art.creatures import Looks, creature
from ui.touch.screens.base import Screen
from ui.touch.screens.frame.distances import DistancePanel
from ui.touch.screens.frame.finale import Finale
from ui.touch.screens.frame.fixes import FixScreen
from ui.touch.screens.frame.log import LogScreen
from ui.touch.screens.frame.outcome import Banner, latest
from ui.touch.screens.frame.panels import ActPanel, ChoicePanel, NumberPanel, Panel, TextPanel
from ui.touch.screens.frame.private import PrivatePanel
from ui.touch.screens.frame.rolls import RollPanel
from ui.touch.screens.frame.seats import seat_card
from ui.touch.screens.frame.table import TableView
from ui.touch.screens.sheets import Wipe
from ui.touch.widgets.basics import Art, Button, Picture
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row
from ui.touch.widgets.portraits import portrait

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk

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


class MatchScreen(Screen):
    """`view` is what the whole table may see, and `panel` puts the open question.

    `panels` maps a prompt's purpose to the game's own panel for it. By an event's kind, `sounds` gives its tune and
    `verdicts` its word and picture.
    `emblem` and `blurb` go on the game's tile in "Which game?".
    `trusted` is the player whose private questions are uncovered, because they have just asked for them.
    `squashed` are the seats and figures just hurt, and `die_by_die` is how the table last chose to enter a pool.
    """

    panels: ClassVar[dict[str, type[Panel[Any]]]] = {}
    sounds: ClassVar[dict[str, str]] = {}
    verdicts: ClassVar[dict[str, Banner]] = {}
    emblem: ClassVar[Art] = "dice"
    blurb: ClassVar[str] = ""
    finale: ClassVar[type[Finale]] = Finale

    def __init__(self, kiosk: "Kiosk", match: Coordinator) -> None:
        super().__init__(kiosk)
        self.match = match
        self.view: View = match.referee.view()
        self.latest = latest(self)
        self.table = TableView(self)
        self.trusted: str | None = None
        self.squashed: set[str] = set()
        self.die_by_die = False
        self.corrected: tuple[int, str] | None = None
        self._serial = self.subject()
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
            return Column(first.fixed(118), stage, second.fixed(118))
        first, second = (Grid(side, (180, 380), columns=math.ceil(places / 6)) for side in sides)
        return Row(first.fixed(180), stage, second.fixed(180))

    def seat_card(self, seat: Seat) -> Element:
        return seat_card(self, seat)

    @staticmethod
    def drawing(seat: Seat) -> Image.Image:
        """The portrait of a seat that has no photograph."""
        return creature(Looks(seat.number, mood="splat" if seat.out else "happy"))

    @staticmethod
    def is_champion(kept: RosterEntry) -> bool:
        """Whether something kept from an earlier match belongs among the Champions."""
        return True

    def names(self) -> list[str]:
        """All that players have typed as names."""
        return [seat.name for seat in self.view.seats]

    def fix_art(self, fix: Fix) -> Art | None:
        return None

    def art_for(self, option: Option) -> Art | None:
        return "back" if option.id == "back" else None

    def scene(self) -> Element:
        """What stands where the live picture would, when there is no camera."""
        seat = self.seat(self.panel.actor or self.view.active)
        return Picture("dice" if seat is None else self.portrait(seat))

    def verdict(self, event: Event) -> Banner | None:
        """The word and picture for an event that deserves them."""
        match event.kind:
            case "damage":
                return Banner(f"−{event.facts['amount']}", "splat", theme.RED)
            case "heal":
                return Banner(f"+{event.facts['amount']}", "heart", theme.GREEN)
            case "victory":
                return Banner("Winner!", "crown", theme.YELLOW)
        return self.verdicts.get(event.kind)

    def react(self, news: Sequence[Event]) -> None:
        """Public events, as they happen."""
        tunes = [self.sounds[event.kind] for event in news if event.kind in self.sounds]
        if tunes:
            self.kiosk.sound(tunes[-1])
        hurt = (event.facts for event in news if event.kind == "damage" and self.kiosk.lively)
        self.squashed |= {facts[key] for facts in hurt for key in ("seat", "body") if key in facts}

    def target_figure(self) -> str | None:
        """The figure that the live picture measures the gap to."""
        return None

    # For panels to call

    def seat(self, player: str | None) -> Seat | None:
        return next((seat for seat in self.view.seats if seat.id == player), None)

    def portrait(self, seat: Seat) -> Image.Image:
        return portrait(self.match.portrait(seat.id)) or self.drawing(seat)

    def choose(self, option: Option) -> None:
        """If that opens a private question for the option's own player, it is uncovered at once."""
        was_private = self.match.prompt is not None and self.match.prompt.private_to is not None
        if self.match.answer(option.id, joined=was_private and option.id == "back") and not was_private:
            prompt = self.match.prompt
            if prompt is not None and prompt.private_to is not None and prompt.private_to == option.actor:
                self.uncover(prompt.private_to)

    def follow(self, *answers: object) -> None:
        """Answer a menu and the questions behind it with one tap, which one Undo takes back."""
        all(self.match.answer(answer, joined=place > 0) for place, answer in enumerate(answers))

    def uncover(self, player: str) -> None:
        self.trusted = player
        self.kiosk.sound("chime")

    def undo(self) -> None:
        self.trusted = None
        self.match.undo()

    # The screen itself

    def subject(self) -> int:
        """Changes with every step. A finished match has no serial, but can still be fixed."""
        question = self.match.referee.question
        return -self.match.referee.steps if question is None else question.serial

    def stamp(self) -> object:
        return self.match.revision, self.table.feed.size_px, self.table.spent.boxes, self.match.store.error

    def shorten(self, text: str) -> str:
        """A long name must not push the question off the screen."""
        for name in self._long_names:
            text = text.replace(name, f"{name[: LONGEST_NAME - 2].rstrip()}…")
        return text

    def typed(self, text: str) -> None:
        self.panel.typed(text)

    def tick(self) -> None:
        before = self.subject(), self.match.doubt
        if self.match.poll() and before != (self.subject(), self.match.doubt) and self.kiosk.top is self:
            self.kiosk.surprise()
        self.squashed = set()  # They have been drawn so once.
        self.panel.tick()
        self._speak_up()
        was = self.view
        if self._serial != self.subject():
            self._serial, self.view = self.subject(), self.match.referee.view()
            self.latest, self.panel = latest(self), self._new_panel()
        self.table.tick()
        self._hear(self.match.take_news())
        if self.view.phase == "play" and was.phase == "set_up":
            self._opening = self._serial
        if self._opening == self._serial and self.kiosk.top is self and self.match.following.unenrolled:
            self._opening = None
            self.table.find(self.match.following.unenrolled)

    def build(self) -> Element:
        self._long_names = sorted((name for name in self.names() if len(name) > LONGEST_NAME), key=len, reverse=True)
        stage = self.panel.build()
        if self.panel.seated and self.view.seats:
            stage = self.around(stage)
        return Inset(Column(stage, self._bar().fixed(theme.TARGET)), 8)

    def _hear(self, news: list[Event]) -> None:
        """A correction tells again all that followed it, which is no news."""
        prompt, public = self.match.prompt, [event for event in news if event.reaches(None)]
        if prompt is not None and prompt.private_to is not None and news:
            self.panel.whisper(" ".join(event.text for event in news if event.private_to == prompt.private_to))
        if public and public[-1].kind != "corrected":
            self.react(public)

    def _speak_up(self) -> None:
        """Once for each spell of error with the disk, and once for each public refusal."""
        error, refusal, prompt = self.match.store.error, self.match.refusal, self.match.prompt
        if error is not None and self._error is None:
            self.kiosk.tell(error)
        if refusal is not None and refusal != self._refusal and (prompt is None or prompt.private_to is None):
            self.kiosk.sound("refused")
        self._error, self._refusal = error, refusal

    def _new_panel(self) -> Panel[Any]:
        prompt = self.match.prompt
        if prompt is None or prompt.private_to != self.trusted:
            self.trusted = None
        if prompt is None:
            return self.finale(self, Act("finale", self.view.headline))
        panel = self.panel_for(prompt)
        return panel if prompt.private_to is None else PrivatePanel(self, panel)

    def _bar(self) -> Element:
        kiosk, label = self.kiosk, self.match.referee.undo_label
        side = theme.TARGET if kiosk.upright else 104
        small = partial(Button, size=theme.SMALL, margin=8)
        art = None if kiosk.upright else "undo"
        undo = Button("Undo", self.undo, art=art, note=_ASIDE.split(label or "")[0], key="undo", size=32, margin=10)
        onward = self.panel.onward()
        return Row(
            small("Home", kiosk.go_home, art="home", key="home").fixed(side),
            (Element() if label is None else undo),
            small("Log", lambda: kiosk.open(LogScreen(self)), art="log", key="log").fixed(side),
            small("Fix", lambda: kiosk.open(FixScreen(self)), art="fix", key="fix").fixed(side),
            small("Wipe", lambda: kiosk.open(Wipe(kiosk)), art="wipe", key="wipe").fixed(side),
            (Element() if onward is None else onward).share(0.85 if kiosk.upright else 1.1),
        )
