"""Picking a power, and using one, both in private."""

from ui.touch import theme
from ui.touch.screens.claydonia.cards import power_art
from ui.touch.screens.frame.panels import ChoicePanel
from ui.touch.widgets.basics import Card, Picture, Words
from ui.touch.widgets.controls import Tiles
from ui.touch.widgets.layout import Column, Inset, Piece, Row


class PickPowerPanel(ChoicePanel):
    """The rules shuffle the tiles for each player, so that where a finger goes tells nothing."""

    seated = snug = False

    def body(self) -> Piece:
        tiles = []
        for index, option in enumerate(option for option in self.prompt.options if "power" in option.facts):
            words = Column(
                Words(option.facts["short"], 28, align="left", lines=1).fixed(34),
                Words(option.facts["summary"], 21, align="left"),
                gap=0,
            )
            face = Row(Picture(self.screen.art_for(option) or "power").fixed(78), words, gap=6)
            tiles.append(self.button(option, colour=theme.pale(theme.playful(index)), face=face, margin=12))
        return Tiles(tiles, self.pager, (290, 106), (400, 150))

    def onward(self) -> Piece | None:
        surprise = self.option("surprise")
        return None if surprise is None else self.button(surprise, "Surprise me", theme.YELLOW)


class KeepPowerPanel(ChoicePanel):
    seated = snug = False

    def build(self) -> Piece:
        if self.match.refusal is not None:
            return super().build()
        arts = [Picture(art) for art in self._arts()]
        told = Card(
            Column(Row(*arts) if arts else None, Words(self.prompt.text, theme.BUTTON)),
            theme.pale(theme.PURPLE),
            margin=30,
        )
        return Inset(Column(told.share(1.5), Tiles(self.buttons(), self.pager, (220, 96), (420, 130))), most=(980, 900))

    def _arts(self) -> list[str]:
        seats = self.match.referee.view(self.prompt.private_to).seats
        return [
            power_art(power.id)
            for seat in seats
            if seat.id == self.prompt.private_to
            for power in getattr(seat, "powers", ())
        ]


class PowerPanel(ChoicePanel):
    def buttons(self) -> list[Piece]:
        return [
            self.button(option, option.facts.get("short"), theme.YELLOW, size=28, margin=10)
            for option in sorted(
                self.prompt.options, key=lambda option: (option.id == "back", option.barred is not None)
            )
        ]
