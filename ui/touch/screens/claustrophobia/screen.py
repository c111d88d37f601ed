"""A fight in Claustrophobia!: which panel puts each question, and how its events look and sound."""

from collections.abc import Sequence
from typing import Any, ClassVar

from PIL import Image

from rules.claustrophobia.state import SPHERES
from rules.claustrophobia.view import CharacterSeat
from rules.events import Event
from rules.prompts import Choice, Prompt
from rules.roster import RosterEntry
from rules.ruleset import Fix
from rules.views import Seat
from ui.art import theme
from ui.controller.facts import EventFacts
from ui.touch.screens.claustrophobia import combat, pools
from ui.touch.screens.claustrophobia.art import SPHERE_ICONS, Mood, likeness
from ui.touch.screens.claustrophobia.cards import character_card
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.claustrophobia.doom_master import CreatureCards, holders
from ui.touch.screens.claustrophobia.party import PartyPanel, SavedPanel
from ui.touch.screens.claustrophobia.result import Result
from ui.touch.screens.claustrophobia.sheet import SheetPanel
from ui.touch.screens.claustrophobia.stage import scene
from ui.touch.screens.claustrophobia.telling import Telling
from ui.touch.screens.frame.context import Banner
from ui.touch.screens.frame.panels import Panel
from ui.touch.widgets.basics import Art
from ui.touch.widgets.layout import Element

_VERDICTS = {
    "reveal": Banner("Cards up!", "card", theme.PURPLE),
    "hit": Banner("Hit!", "hit", theme.GREEN),
    "held": Banner("Held!", "shield", theme.BLUE),
    "redo": Banner("Again", "again", theme.YELLOW),
}
_FIX_ART = {
    "wound": "splat",
    "restore": "heart",
    "modifier": "plus",
    "note": "pencil",
    "next": "next",
    "side": "flag",
    "withdraw": "leg",
    "return": "again",
    "add": "people",
    "saved": "book",
    "rule": "book",
    "cancel": "no",
    "call": "crown",
}


class ClaustrophobiaScreen(ClaustrophobiaContext):
    finale = Result
    verdicts = _VERDICTS
    emblem = "gnome"
    blurb = "Gnomes against the Doom Master. 2 to 10 characters."
    panels: ClassVar[dict[str, type[Panel[Any]]]] = {
        "party": PartyPanel,
        "saved": SavedPanel,
        "sheet": SheetPanel,
        "bid": pools.BidPanel,
        "place": pools.PlacePanel,
        "turn": combat.TurnPanel,
        "raise": combat.RaisePanel,
        "fate": combat.FatePanel,
        **dict.fromkeys(("aims", "who_checks"), combat.SpheresPanel),
        **dict.fromkeys(("card", "aim", "draw"), combat.SpherePick),
        **dict.fromkeys(("advantage", "roll_off", "attack", "defence", "check"), pools.PoolPanel),
        **dict.fromkeys(("advantage_dice", "attack_dice", "defence_dice", "check_dice"), combat.HowManyPanel),
    }
    sounds: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("advantage", "roll_off", "rolled", "check"), "dice"),
        "reveal": "reveal",
        "hit": "hit",
        "held": "miss",
        "damage": "hit",
        "heal": "heal",
        "defeat": "splat",
        "victory": "fanfare",
    }

    @staticmethod
    def drawing(seat: Seat) -> Image.Image:
        """It wears a plaster once half its dice are gone."""
        if not isinstance(seat, CharacterSeat):
            return likeness(seat.number, None, "well")
        life = sum(seat.dice.values())
        mood: Mood = "out" if not life else "hurt" if 2 * life <= sum(seat.sheet.values()) else "well"
        return likeness(seat.number, seat.model if seat.kind == "creature" else None, mood)

    @staticmethod
    def is_champion(kept: RosterEntry) -> bool:
        """The game keeps no record of wins."""
        return False

    def panel_for(self, prompt: Prompt[Any]) -> Panel[Any]:
        if prompt.purpose == "card" and isinstance(prompt, Choice) and len(holders(prompt)) > 1:
            return CreatureCards(self, prompt)
        return super().panel_for(prompt)

    def react(self, news: Sequence[Event]) -> None:
        super().react(news)
        result = next((event for event in news if event.kind in ("hit", "held")), None)
        if result is not None and self.kiosk.top is self:
            self.kiosk.open(Telling(self, result))

    def played_by(self, seat: Seat) -> str:
        return "the Doom Master" if self.character(seat.id).is_doom_masters else seat.name

    def seat_card(self, seat: Seat) -> Element:
        return character_card(self, self.character(seat.id))

    def scene(self) -> Element:
        return scene(self)

    def fix_art(self, fix: Fix) -> Art | None:
        parts = fix.id.split("/")
        return next((SPHERE_ICONS[sphere] for sphere in SPHERES if sphere in parts), _FIX_ART.get(parts[0]))

    def verdict(self, event: Event) -> Banner | None:
        if event.kind == "defeat":
            return Banner("Out!", combat.FATE_ART[EventFacts.of(event).fate], theme.RED)
        return super().verdict(event)
