"""A Claydonia match: which panel puts each question, and how its events look and sound."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from PIL import Image

from rules.claydonia.view import ClaydoniaSeat
from rules.events import Event
from rules.prompts import Option, Prompt
from rules.ruleset import Fix
from rules.views import Seat
from ui.art import theme
from ui.art.creatures import Looks, creature
from ui.art.icons import limb_icon, power_icon
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.controller.facts import EventFacts
from ui.controller.match import Match
from ui.touch.screens.base import Shell
from ui.touch.screens.claydonia import cards, create, damage, powers, roster
from ui.touch.screens.claydonia.art import looks_of
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.death import DeathCheck
from ui.touch.screens.claydonia.guide import HowToPlay, PowerBrowser
from ui.touch.screens.claydonia.moments import moment_for
from ui.touch.screens.claydonia.tips import Tips
from ui.touch.screens.claydonia.turn import TurnPanel
from ui.touch.screens.claydonia.victory import Victory
from ui.touch.screens.claydonia.walkthrough import Walkthrough
from ui.touch.screens.frame.context import Banner, Tip
from ui.touch.screens.frame.menu import MenuItem
from ui.touch.screens.frame.panels import Panel
from ui.touch.screens.frame.recent import recent
from ui.touch.widgets.basics import Art
from ui.touch.widgets.layout import Element

_VERDICTS = {
    "hit": Banner("Hit!", "hit", theme.GREEN),
    "miss": Banner("Miss", "miss", theme.BLUE),
    "stun": Banner("Stunned!", "stun", theme.PURPLE),
    "confused": Banner("Confused", "help", theme.PURPLE),
    "blocked": Banner("Blocked!", "anti-mutant", theme.ORANGE),
    "tried": Banner("Trying…", "power", theme.PURPLE),
    "move": Banner("Moved", "leg", theme.YELLOW),
    "report": Banner("Report", "talk", theme.TEAL),
    "overruled": Banner("Allowed", "warning", theme.ORANGE),
    "fix": Banner("Fixed", "fix", theme.ORANGE),
    "death": Banner("Splat!", "skull", theme.RED),
    "off_table": Banner("Off!", "table", theme.ORANGE),
    "stuck": Banner("Stuck!", "toss", theme.ORANGE),
}
_OPTION_ART = {
    "back": "back",
    "done": "yes",
    "keep": "yes",
    "skip": "no",
    "missed": "miss",
    "roll": "dice",
    "off": "table",
    "stuck": "toss",
    "lodged": "drop",
    "remove": "no",
    "surprise": "gift",
    "clockwise": "again",
    "anticlockwise": "undo",
}
_FIX_ART = {
    "heal": "heart",
    "hurt": "splat",
    "stun": "stun",
    "limbs": "claw",
    "attack_back": "fist",
    "next": "next",
    "now": "flag",
    "retire": "home",
    "reverse": "swap",
    "add_player": "plus",
    "cancel": "no",
    "draw": "people",
}
_DEEDS = ("turn", "move", "attack", "tried", "throw")
_KIND_ART = {"power": "power", "report": "talk", "missile": "missile", "move": "leg", "escape": "flag", "truce": "flag"}


class ClaydoniaScreen(ClaydoniaContext):
    emblem = "new_creature"
    blurb = "Sculpt a creature and fight. 2 to 10 players."
    finale = Victory
    verdicts = _VERDICTS
    panels: ClassVar[dict[str, type[Panel[Any]]]] = {
        "roster": roster.RosterPanel,
        "first": roster.FirstPanel,
        "reseat": roster.ReseatPanel,
        "colour": create.ColourPanel,
        "build": create.BuildPanel,
        "limb": create.LimbPanel,
        "pick_power": powers.PickPowerPanel,
        "keep_power": powers.KeepPowerPanel,
        "power": powers.PowerPanel,
        "turn": TurnPanel,
        "struck": damage.StruckPanel,
        "impact": damage.ImpactPanel,
        "share": damage.SharePanel,
        "deal": powers.DealPanel,
        "looks": damage.LooksPanel,
        "confirm_death": DeathCheck,
    }
    sounds: ClassVar[dict[str, str]] = {
        "hit": "dice",
        "damage": "hit",
        "miss": "miss",
        "stun": "stun",
        "heal": "heal",
        "critical": "reveal",
        "reveal": "reveal",
        "blocked": "refused",
        "death": "splat",
        "victory": "fanfare",
    }

    def __init__(self, kiosk: Shell, match: Match) -> None:
        self._tips, self._walkthrough = Tips(self), None
        super().__init__(kiosk, match)
        if (demo := kiosk.controller.demo) is not None and match.name == demo.guided_match and self.view.round == 1:
            self._walkthrough = Walkthrough(self, demo)

    def tick(self) -> None:
        super().tick()
        if self._walkthrough is not None and self._walkthrough.over:
            self._walkthrough = None
        (self._walkthrough or self._tips).tick()

    def tip(self) -> Tip | None:
        return self._tips.current if self._walkthrough is None else self._walkthrough.tip()

    def menu_items(self) -> list[MenuItem]:
        kiosk = self.kiosk
        return [
            MenuItem("how_to_play", "How to play", "In pictures", "help", lambda: kiosk.open(HowToPlay(kiosk))),
            MenuItem("powers", "Powers", "What each one does", "power", lambda: kiosk.open(PowerBrowser(kiosk))),
            *super().menu_items(),
        ]

    def may_leave_cover(self) -> bool:
        return self.view.phase == "play"

    @staticmethod
    def drawing(seat: Seat) -> Image.Image:
        assert isinstance(seat, ClaydoniaSeat)
        body = min(seat.creatures, key=lambda each: each.out, default=None)
        return creature(Looks.of(seat) if body is None else looks_of(body, seat))

    def portrait(self, seat: Seat) -> Image.Image:
        """A drawn winner has forgotten its dents."""
        assert isinstance(seat, ClaydoniaSeat)
        if seat.id in self.view.winners:
            seat = replace(seat, creatures=tuple(replace(body, dents=0, stunned=False) for body in seat.creatures))
        return super().portrait(seat)

    def names(self) -> list[str]:
        return super().names() + ([] if self.view.draft is None else [self.view.draft.name])

    def fix_art(self, fix: Fix) -> Art | None:
        return _FIX_ART.get(fix.purpose)

    def seat_card(self, seat: Seat) -> Element:
        assert isinstance(seat, ClaydoniaSeat)
        return cards.seat_cards(self, seat)

    def scene(self) -> Element:
        return cards.duel(self)

    def art_for(self, option: Option) -> Art | None:
        facts = Facts.of(option)
        if facts.power:
            return power_icon(facts.power)
        if option.id in _OPTION_ART or facts.kind in _KIND_ART:
            return _OPTION_ART.get(option.id) or _KIND_ART[facts.kind]
        if facts.shape:
            return limb_icon(facts.shape)
        if (body := self.creature(facts.target or facts.off)) is not None:
            return self.likeness(body)
        seat = self.seat(facts.player)
        return None if seat is None else self.portrait(seat)

    def verdict(self, event: Event) -> Banner | None:
        match event.kind, EventFacts.of(event).power:
            case "critical", str(power):
                return Banner("Critical!", power_icon(power), theme.YELLOW)
            case "reveal" | "power" | "tried", str(power):
                return Banner("Power!", power_icon(power), theme.PURPLE)
        return super().verdict(event)

    def react(self, news: Sequence[Event]) -> None:
        super().react(news)
        # The last sheet to open is the first to be seen.
        for event in reversed(news) if self.view.phase != "set_up" else ():
            if (moment := moment_for(self, event)) is not None:
                self.kiosk.open(moment)
        if any(event.kind in ("turn", "throw") for event in news):
            self.selected = None

    def measured_figure(self) -> str | None:
        """Reach is shown while somebody takes aim, and not to one who was just struck from afar."""
        if not isinstance(self.panel, TurnPanel):
            return None
        deeds = (event.kind for entry in recent(self.match) for event in reversed(entry.events) if event.kind in _DEEDS)
        return None if self.selected is None and next(deeds, None) == "throw" else self.target_figure()

    def target_figure(self) -> str | None:
        """The opponent whose seat was tapped, else the one under attack, else the only one there is."""
        prompt = self.match.view.prompt
        rivals = [
            body.id
            for seat in self.view.seats
            if seat.id != self.view.active
            for body in seat.creatures
            if not body.out
        ]
        asked = None if prompt is None else Facts.of(prompt).target
        wanted = (asked, self.selected, self.view.target, rivals[0] if len(rivals) == 1 else None)
        return next((body for body in wanted if body in rivals), None)

    def panel_for(self, prompt: Prompt[Any]) -> Panel[Any]:
        panel = super().panel_for(prompt)
        if prompt.purpose in ("remove", "direction", "secret_dice"):
            panel.seated = False
        return panel
