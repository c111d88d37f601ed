"""Outside combat: the characters, those who could come back, and the table's settings."""

from itertools import count

from rules.claustrophobia.view import CharacterSeat
from rules.prompts import Option
from ui.art import theme
from ui.controller.facts import ClaustrophobiaFacts as Facts
from ui.touch.screens.claustrophobia.art import likeness
from ui.touch.screens.claustrophobia.cards import Portrait, name_tag, spheres
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.widgets.basics import Art, Label, Picture
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Element, Row

_SIDES = {"gnomes": "Gnomes", "doom": "Doom Master", "alone": "On its own"}


class PartyPanel(ChoicePanel):
    screen: ClaustrophobiaContext
    seated = False

    def title(self) -> str:
        return "Who is in the fight?"

    def body(self) -> Element:
        tiles = [*map(self._character, self.screen.view.seats), *self._newcomers()]
        body = Column(Tiles(tiles, self.pager, (170, 190), (300, 330)), Row(*self._tools()).fixed(96))
        just_rolled = any(event.kind in ("check", "damage") for event in self.screen.latest.events)
        return self.beside(body) if just_rolled else body

    def onward(self) -> Element:
        start = self.option("start")
        if start is None:
            return Label("Add 2 to 10 characters", colour=theme.SOFT_INK)
        return self.button(start, "Fight!", theme.GREEN, art="play", note="all against all" * Facts.of(start).brawl)

    def _character(self, seat: CharacterSeat) -> Element:
        face = Column(
            Portrait(self.screen, seat),
            name_tag(seat, 32).fixed(44),
            Label(seat.status if seat.out else _SIDES[seat.side], 20, colour=theme.SOFT_INK, lines=1).fixed(26),
            spheres(seat).fixed(44),
            gap=0,
        )
        colour = theme.GREY if seat.out else theme.pale(theme.seat_colour(seat.number))
        return self.button(self.prompt.option(f"sheet/{seat.id}"), colour=colour, face=face, margin=18)

    def _newcomers(self) -> list[Element]:
        looks: tuple[tuple[str, str, theme.Colour, Art], ...] = (
            ("add/gnome", "Add a gnome", theme.YELLOW, likeness(7, None, "well")),
            ("add/creature", "Add a creature", theme.PURPLE, likeness(4, "Bird", "well")),
            ("saved", "Bring one back", theme.TEAL, "book"),
        )
        return [
            self.button(option, text, colour, art=art)
            for option_id, text, colour, art in looks
            if (option := self.option(option_id)) is not None
        ]

    def _tools(self) -> list[Element]:
        rules = self.screen.view.rules
        looks = (
            ("check", "Roll", "outside combat", "dice", theme.BLUE),
            ("restore", "Heal", "everybody", "heart", theme.PINK),
            ("rule/ones", "1s wound", f"the {rules.ones}", "splat", theme.DOUGH),
            ("rule/wounds", "Wounds", f"by {rules.wounds}", "dice" if rules.wounds == "dice" else "card", theme.DOUGH),
        )
        return [
            self.button(option, text, colour, note=note, art=art, size=30).fixed(260)
            for option_id, text, note, art, colour in looks
            if (option := self.option(option_id)) is not None
        ]


class SavedPanel(ChoicePanel):
    """The roster's gnomes and creatures."""

    seated = False

    def body(self) -> Element:
        saved = [option for option in self.prompt.options if Facts.of(option).kind]
        if not saved:
            return Label("Nobody is saved but those who are here.", theme.HEADING, colour=theme.SOFT_INK)
        return Tiles(map(self._candidate, saved, count(1)), self.pager, (200, 220), (300, 300))

    def onward(self) -> Element:
        return self.button(self.prompt.option("back"), "Back")

    def _candidate(self, option: Option, number: int) -> Element:
        facts = Facts.of(option)
        picture = Picture(likeness(number, facts.model if facts.kind == "creature" else None, "well"))
        face = Column(picture, Label(facts.short, 34, lines=2).fixed(42), Label(facts.note, 21).fixed(48), gap=0)
        return self.button(option, facts.short, theme.pale(theme.seat_colour(number)), face=face, margin=10)
