"""The winners who may come back."""

from collections.abc import Callable
from functools import cache, partial

from ui.art import theme
from ui.touch.screens.base import Screen, Shell
from ui.touch.screens.games import screen_of
from ui.touch.widgets.basics import Art, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Box, Column, Element
from ui.touch.widgets.portraits import portrait

MOST_SHOWN = 60


class Champions(Screen):
    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        champions = (each for each in kiosk.controller.champions() if screen_of(each.game).is_champion(each.entry))
        self._champions = list(champions)[:MOST_SHOWN]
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
        champion = self._champions[index].entry
        face = Column(
            _Later(partial(self._likeness, index)).share(2.2),
            Label(champion.name, theme.HEADING, lines=1).fixed(56),
            Label(champion.blurb, theme.SMALL + 2),
            gap=0,
        )
        return Card(face, theme.pale(theme.playful(index)), margin=22)

    def _read_likeness(self, index: int) -> Art:
        """As it stood at the end of its last match; a crown if that cannot be opened."""
        champion = self._champions[index]
        if (found := champion.likeness()) is None:
            return "crown"
        seat, photo = found
        return portrait(photo) or screen_of(champion.game).drawing(seat)


class _Later(Element):
    """A picture that is fetched only if its page is shown."""

    def __init__(self, fetch: Callable[[], Art]) -> None:
        super().__init__()
        self._fetch = fetch

    def arrange(self, box: Box) -> None:
        self.put(Picture(self._fetch()), box)
