"""The winners who may come back."""

from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from typing import TYPE_CHECKING

from hardware.storage.saves import SaveError
from rules.plain import ShapeError
from rules.referee import Referee
from rules.ruleset import NewerFormat
from ui.controller.following import portrait_of
from ui.controller.games import GAMES
from ui.touch import theme
from ui.touch.screens.base import Screen
from ui.touch.screens.games import screen_of
from ui.touch.widgets.basics import Art, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Box, Column, Element
from ui.touch.widgets.portraits import portrait

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk

MOST_SHOWN = 60


class Champions(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        listings = ((game, each) for game in GAMES for each in kiosk.venue.rosters.listings(game))
        champions = [
            (each.entry, game, each.match) for game, each in listings if screen_of(game).is_champion(each.entry)
        ]
        self._champions = champions[:MOST_SHOWN]
        self._likeness = cache(self._read_likeness)
        self._pager = Pager()

    def build(self) -> Element:
        if not self._champions:
            empty = Column(
                Picture("crown").fixed(200), Label("No champions yet. Win a match!", theme.HEADING).fixed(140)
            )
            return self.page("Champions", "crown", empty)
        cards = Tiles(map(self._card, range(len(self._champions))), self._pager, (290, 300), (380, 460))
        hint = Label("Start a new match, and tap a champion to bring it back.", colour=theme.SOFT_INK)
        return self.page("Champions", "crown", Column(cards, hint.fixed(70)))

    def _card(self, index: int) -> Element:
        champion = self._champions[index][0]
        face = Column(
            _Later(partial(self._likeness, index)).share(2.2),
            Label(champion.name, theme.HEADING, lines=1).fixed(56),
            Label(champion.blurb, theme.SMALL + 2),
            gap=0,
        )
        return Card(face, theme.pale(theme.playful(index)), margin=22)

    def _read_likeness(self, index: int) -> Art:
        """As it stood at the end of its last match; a crown if that cannot be opened."""
        champion, game, match = self._champions[index]
        try:
            with closing(self.kiosk.venue.saves.open(match)) as store:
                view = Referee(GAMES[game], store).view()
                namesakes = (seat for seat in view.seats if seat.name == champion.name)
                seat = max(namesakes, key=lambda seat: seat.id in view.winners, default=None)
                if seat is not None:
                    return portrait(portrait_of(store, seat.id)) or screen_of(game).drawing(seat)
        except (SaveError, NewerFormat, ShapeError):
            pass
        return "crown"


class _Later(Element):
    """A picture that is fetched only if its page is shown."""

    def __init__(self, fetch: Callable[[], Art]) -> None:
        super().__init__()
        self._fetch = fetch

    def arrange(self, box: Box) -> None:
        self.put(Picture(self._fetch()), box)
