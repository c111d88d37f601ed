"""What the panels and side screens of a match may ask of its screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from PIL import Image

from rules.events import Event
from rules.prompts import Option
from rules.ruleset import Fix
from rules.views import Figure, Seat, View
from ui.art import theme
from ui.art.creatures import Looks, creature
from ui.art.theme import Colour
from ui.controller.client import TableClient
from ui.controller.facts import EventFacts
from ui.controller.match import Match
from ui.touch.screens.base import Screen, Shell
from ui.touch.screens.frame.recent import latest
from ui.touch.screens.frame.table import TableView
from ui.touch.widgets.basics import Art, Picture
from ui.touch.widgets.layout import Element
from ui.touch.widgets.portraits import portrait


@dataclass(frozen=True)
class Banner:
    text: str
    art: Art
    colour: Colour


@dataclass(frozen=True)
class Tip:
    """A rule, explained beside the question that it matters to."""

    text: str
    art: Art


class OpenPanel(Protocol):
    """What the rest of the screen asks of the `Panel` that puts the open question."""

    wide_picture: bool

    @property
    def actor(self) -> str | None: ...

    def hint(self) -> str: ...

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None: ...

    def is_marked(self, seat: Seat, figure: str | None = None) -> bool: ...


class MatchContext(Screen):
    """`view` is what the whole table may see. By an event's kind, `verdicts` gives its word and picture.

    `squashed` are the seats and figures just hurt, and `die_by_die` is how the table last chose to enter a pool.
    `corrected` tells what came of correcting a roll, for as long as the question with that serial is open.
    """

    verdicts: ClassVar[dict[str, Banner]] = {}
    panel: OpenPanel

    def __init__(self, kiosk: Shell, match: Match) -> None:
        super().__init__(kiosk)
        self.match = TableClient(match)
        self.view: View = self.match.view.game
        self.latest = latest(self.match)
        self.table = TableView(self, kiosk.controller, self.match)
        self.squashed: set[str] = set()
        self.die_by_die = False
        self.corrected: tuple[int, str] | None = None

    def subject(self) -> int:
        return self.match.view.serial

    def stamp(self) -> object:
        match = self.match
        return match.revision, match.looking, match.refusal, self.table.feed.size_px, self.table.spent.boxes

    # For games to override

    @staticmethod
    def drawing(seat: Seat) -> Image.Image:
        """The portrait of a seat that has no photograph."""
        return creature(Looks(seat.number, mood="splat" if seat.out else "happy"))

    def played_by(self, seat: Seat) -> str:
        """Whom a seat's secrets are for."""
        return seat.player or seat.name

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
                return Banner(f"−{EventFacts.of(event).amount}", "splat", theme.RED)
            case "heal":
                return Banner(f"+{EventFacts.of(event).amount}", "heart", theme.GREEN)
            case "victory":
                return Banner("Winner!", "crown", theme.YELLOW)
        return self.verdicts.get(event.kind)

    def target_figure(self) -> str | None:
        """The figure that is aimed at."""
        return None

    def measured_figure(self) -> str | None:
        """The figure that the live picture measures the gap to."""
        return self.target_figure()

    def tip(self) -> Tip | None:
        return None

    def may_leave_cover(self) -> bool:
        """Whether a covered question was opened by a player's own choice, which "Never mind" takes back."""
        return False

    # For panels to call

    def seat(self, player: str | None) -> Seat | None:
        return next((seat for seat in self.view.seats if seat.id == player), None)

    def portrait(self, seat: Seat) -> Image.Image:
        return portrait(self.match.portrait(seat.id)) or self.drawing(seat)

    def choose(self, option: Option) -> None:
        """A private question that this opens starts covered, like any other."""
        self.match.answer(option.id, joined=self.match.view.private_to is not None and option.id == "back")

    def follow(self, *answers: object) -> None:
        """Answer a menu and the questions behind it with one tap, which one Undo takes back."""
        all(self.match.answer(answer, joined=place > 0) for place, answer in enumerate(answers))

    def uncover(self) -> None:
        self.match.uncover()
        self.kiosk.sound("chime")

    def tell_refusal(self) -> None:
        """For a side screen, which has no heading to show a refusal in."""
        if self.match.refusal is not None:
            self.kiosk.tell(self.match.refusal.text)
            self.match.dismiss()

    def note_correction(self, text: str) -> None:
        self.corrected = self.subject(), text

    def enlarge(self) -> None:
        """Open the live picture at full size."""
        raise NotImplementedError

    def find(self, figures: Sequence[Figure]) -> None:
        """Ask which clay each of these figures is."""
        raise NotImplementedError
