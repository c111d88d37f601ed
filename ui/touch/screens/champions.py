"""The winners who may come back."""

from typing import TYPE_CHECKING

from rules.ruleset import Keepsake
from ui.games import GAMES
from ui.touch import theme
from ui.touch.art.creatures import Looks, creature
from ui.touch.screens.base import Screen
from ui.touch.widgets.basics import Card, Picture, Words
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Piece

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk

MOST_SHOWN = 60


class Champions(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self._champions = [champion for game in GAMES for champion in kiosk.venue.roster(game)][:MOST_SHOWN]
        self._pager = Pager()

    def build(self) -> Piece:
        if not self._champions:
            empty = Column(
                Picture("crown").fixed(200), Words("No champions yet. Win a match!", theme.HEADING).fixed(140)
            )
            return self.page("Champions", "crown", empty)
        cards = Tiles(
            map(self._card, range(len(self._champions)), self._champions), self._pager, (290, 260), (380, 460)
        )
        hint = Words("Start a new match, and tap a champion to bring it back.", colour=theme.SOFT_INK)
        return self.page("Champions", "crown", Column(cards, hint.fixed(40)))

    def _card(self, index: int, champion: Keepsake) -> Piece:
        face = Column(
            Picture(creature(Looks(index % 10 + 1))).share(2.2),
            Words(champion.name, theme.HEADING, lines=1).fixed(56),
            Words(champion.blurb, theme.SMALL + 2),
            gap=0,
        )
        return Card(face, theme.pale(theme.playful(index)), margin=22)
