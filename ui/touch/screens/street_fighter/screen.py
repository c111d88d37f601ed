"""A Street Fighter match: which panel puts each question, and how its events look and sound."""

from typing import Any, ClassVar

from PIL import Image

from rules.prompts import Choice, Number, Option, Prompt, Roll
from rules.roster import RosterEntry
from rules.ruleset import Fix
from rules.street_fighter.saved import read_roster
from rules.street_fighter.view import FighterSeat
from rules.views import Seat
from ui.art import theme
from ui.touch.screens.frame.context import Banner
from ui.touch.screens.frame.panels import Panel
from ui.touch.screens.street_fighter.art import likeness
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.screens.street_fighter.declaring import DeclarePanel
from ui.touch.screens.street_fighter.gauges import strip
from ui.touch.screens.street_fighter.moving import HexPanel
from ui.touch.screens.street_fighter.result import AwardsPanel, Result
from ui.touch.screens.street_fighter.ringside import CountPanel, OptionsPanel, Ringside
from ui.touch.screens.street_fighter.rolling import PoolPanel
from ui.touch.screens.street_fighter.roster import AddPanel, RosterPanel
from ui.touch.screens.street_fighter.sheet import SheetPanel
from ui.touch.screens.street_fighter.special import SpecialPanel
from ui.touch.widgets.basics import Art
from ui.touch.widgets.layout import Column, Element

_PLAIN: dict[type[Any], type[Panel[Any]]] = {Choice: OptionsPanel, Roll: PoolPanel, Number: CountPanel}
_VERDICTS = {
    "hit": Banner("Hit!", "hit", theme.GREEN),
    "miss": Banner("Miss", "miss", theme.BLUE),
    "wasted": Banner("No good", "miss", theme.BLUE),
    "spoilt": Banner("Spoilt!", "no", theme.ORANGE),
    "unhurt": Banner("Unhurt", "shield", theme.BLUE),
    "blocked": Banner("Blocked!", "shield", theme.BLUE),
    "dodged": Banner("Dodged!", "dash", theme.GREEN),
    "countered": Banner("Counter!", "swap", theme.YELLOW),
    "interrupted": Banner("Interrupt!", "bolt", theme.YELLOW),
    "double_hit": Banner("Double!", "hit", theme.ORANGE),
    "botch": Banner("Botch!", "warning", theme.RED),
    "dizzy": Banner("Dizzy!", "stun", theme.PURPLE),
    "knockdown": Banner("Down!", "down", theme.ORANGE),
    "held": Banner("Held!", "hand", theme.PINK),
    "free": Banner("Free!", "dash", theme.GREEN),
    "ropes": Banner("Boing!", "again", theme.ORANGE),
    "chi": Banner("Chi!", "chi", theme.BLUE),
    "taunt": Banner("Taunt!", "talk", theme.PINK),
    "pose": Banner("Pose!", "crown", theme.YELLOW),
    "sick": Banner("Uh-oh", "syringe", theme.RED),
    "biochem": Banner("Phew", "syringe", theme.GREEN),
    "knockout": Banner("Out!", "stun", theme.RED),
    "time": Banner("Time!", "clock", theme.YELLOW),
}
# By the id of an option, or the verb of a fix.
_ART = {
    **dict.fromkeys(("interrupt", "raise_speed", "lower_speed"), "bolt"),
    **dict.fromkeys(("trade", "take", "raise_damage", "lower_damage"), "hit"),
    **dict.fromkeys(("press", "fight_on", "raise_attack", "lower_attack"), "glove"),
    **dict.fromkeys(("abort", "raise_soak", "lower_soak"), "shield"),
    **dict.fromkeys(("dodge", "release", "free", "leave"), "dash"),
    **dict.fromkeys(("place", "raise_move", "lower_move"), "leg"),
    **dict.fromkeys(("judges", "day", "week", "year", "end_turn"), "clock"),
    **dict.fromkeys(("heal", "rescued", "wounds"), "heart"),
    **dict.fromkeys(("hurt", "boxes", "outsider"), "splat"),
    **dict.fromkeys(("dizzy", "steady"), "stun"),
    **dict.fromkeys(("month", "inheritance"), "coin"),
    **dict.fromkeys(("deed", "honor", "glory", "hold_back"), "crown"),
    **dict.fromkeys(("retire", "disqualify", "interference", "draw"), "flag"),
    **dict.fromkeys(("restart", "reinstate"), "again"),
    **dict.fromkeys(("team", "city"), "people"),
    **{name: name for name in ("back", "chi", "willpower", "down")},
    "counter": "swap",
    "keep": "hand",
    "bar": "fireball",
    "kippup": "up",
    "bestial": "claw",
    **dict.fromkeys(("note", "trait"), "pencil"),
    "dies": "skull",
}


class StreetFighterScreen(StreetFighterContext):
    finale = Result
    verdicts = _VERDICTS
    emblem = "glove"
    blurb = "A duel on twelve hexes, or a brawl. 2 to 10 fighters."
    panels: ClassVar[dict[str, type[Panel[Any]]]] = {
        "roster": RosterPanel,
        "add": AddPanel,
        "sheet": SheetPanel,
        "special": SpecialPanel,
        "declare": DeclarePanel,
        "ready": PoolPanel,
        "awards": AwardsPanel,
        **dict.fromkeys(("move", "retreat", "throw"), HexPanel),
    }
    sounds: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("initiative", "rolled", "hit"), "dice"),
        **dict.fromkeys(("miss", "wasted", "dodged"), "miss"),
        **dict.fromkeys(("blocked", "countered", "botch", "sick"), "refused"),
        **dict.fromkeys(("heal", "chi", "recover"), "heal"),
        **dict.fromkeys(("damage", "knockdown"), "hit"),
        "interrupted": "reveal",
        "dizzy": "stun",
        "knockout": "splat",
        "time": "chime",
        "victory": "fanfare",
    }

    def panel_for(self, prompt: Prompt[Any]) -> Panel[Any]:
        if prompt.purpose in ("roster", "add"):
            self.tabs, self.rating = {}, ""
        own = self.panels.get(prompt.purpose) or _PLAIN.get(type(prompt))
        return super().panel_for(prompt) if own is None else own(self, prompt)

    def around(self, stage: Element) -> Element:
        bare = self.view.phase == "set_up" or (isinstance(self.panel, Ringside) and self.panel.needs_room())
        return stage if bare else Column(strip(self), stage, gap=8)

    @staticmethod
    def drawing(seat: Seat) -> Image.Image:
        assert isinstance(seat, FighterSeat)
        return likeness(seat)

    @staticmethod
    def is_champion(kept: RosterEntry) -> bool:
        """Every sheet is kept, whether it ever won or not."""
        return any(sheet["wins"] for sheet in read_roster([kept])[0])

    def portrait(self, seat: Seat) -> Image.Image:
        assert isinstance(seat, FighterSeat)
        return likeness(seat, self.pose_of(seat))

    def names(self) -> list[str]:
        return [name for seat in self.view.seats for name in (seat.name, seat.plan)]

    def art_for(self, option: Option) -> Art | None:
        return _ART.get(option.id)

    def fix_art(self, fix: Fix) -> Art | None:
        return _ART.get(fix.purpose)
