"""The cards of all the Doom Master's creatures, picked at one look."""

from functools import partial

from rules.claustrophobia.advantage import EDGES
from rules.claustrophobia.state import SPHERES
from rules.prompts import Choice, Option
from ui.art import theme
from ui.controller.facts import ClaustrophobiaFacts as Facts
from ui.touch.screens.claustrophobia.art import SPHERE_ICONS
from ui.touch.screens.claustrophobia.cards import Portrait, name_tag
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.frame.panels import Panel
from ui.touch.widgets.basics import Button, Caption, Card, Label, Picture
from ui.touch.widgets.layout import Column, Element, Grid, Row


def holders(prompt: Choice) -> list[str]:
    """The seats whose cards this question offers."""
    return list(dict.fromkeys(seat for option in prompt.options if (seat := Facts.of(option).seat) is not None))


class CreatureCards(Panel[Choice]):
    """A pick goes face down at once, and a tap takes it up again. The last pick lays them all, as one step to undo."""

    screen: ClaustrophobiaContext
    seated = False

    def __init__(self, screen: ClaustrophobiaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        self._picks: dict[str, str] = {}

    def build(self) -> Element:
        seats = holders(self.prompt)
        title = Row(Picture("lock").fixed(56), Label("Doom Master: pick a card for each. No peeking!", 40))
        rows = Grid(map(self._row, seats), (760, 150), columns=1 if len(seats) < 5 or self.kiosk.upright else 2, gap=6)
        legend = (Caption(f"by {EDGES[sphere]}", SPHERE_ICONS[sphere], size=theme.SMALL) for sphere in SPHERES)
        below = Row(*legend).fixed(34) if len(seats) <= 8 else None
        return Column(Card(title, theme.PURPLE, margin=10).fixed(84), rows, below, gap=6)

    def _row(self, holder: str) -> Element:
        seat = self.screen.character(holder)
        cards: Element = Row(
            *(self._card(holder, each) for each in self.prompt.options if Facts.of(each).seat == holder)
        )
        if holder in self._picks:
            again = partial(self._picks.pop, holder)
            cards = Button(
                "Face down", again, art="card", note="Tap to change", key=f"change/{holder}", size=28, margin=6
            )
        who = Row(Portrait(self.screen, seat).fixed(64), name_tag(seat, 26), gap=2)
        return Card(Row(who, cards.share(1.9), gap=6), theme.pale(theme.PURPLE), margin=9)

    def _card(self, holder: str, option: Option) -> Element:
        """They are all one colour, so that no glow tells where each lies."""
        sphere = next(sphere for sphere in SPHERES if sphere == Facts.of(option).sphere)
        dice = Row(Picture(SPHERE_ICONS[sphere]), Label(str(self.screen.character(holder).dice[sphere]), 38), gap=0)
        face = Column(dice, Label(sphere.title(), 20, lines=1).fixed(24), gap=0)
        picked = partial(self._pick, holder, option.id)
        return Button(sphere.title(), picked, key=f"card/{holder}/{sphere}", colour=theme.WHITE, face=face, margin=8)

    def _pick(self, holder: str, option: str) -> None:
        self._picks[holder] = option
        asked, *others = holders(self.prompt)
        if len(self._picks) > len(others):
            self.screen.follow(*(self._picks[seat] for seat in (*others, asked)))
