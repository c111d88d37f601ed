"""The table as the camera sees it, with names, rings and gaps drawn on."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

from rules.dice import Dice
from rules.prompts import Distance, Gap, Roll
from rules.views import Figure, Seat, View
from ui.art import theme
from ui.art.clay import arc
from ui.controller.app import Controller
from ui.controller.client import TableClient
from ui.touch.screens.frame.spent import SpentDice
from ui.touch.widgets.basics import Button
from ui.touch.widgets.layout import Element
from ui.touch.widgets.live import Feed, LivePicture, Mark, Shade, Stroke, Tag
from vision.figures.survey import Spacing, Survey

REACH = {"yes": ("In reach", theme.GREEN), "no": ("Too far", theme.RED), "unsure": ("Use a thumb", theme.YELLOW)}


class Stage(Protocol):
    """What the live picture asks of the screen that shows it."""

    def seat(self, player: str | None) -> Seat | None: ...

    def measured_figure(self) -> str | None: ...

    def scene(self) -> Element: ...

    def enlarge(self) -> None: ...


class TableView:
    """A match screen's live picture."""

    def __init__(self, screen: Stage, controller: Controller, match: TableClient) -> None:
        self.feed = Feed(controller.picture)
        self.spent = SpentDice()
        self._screen, self._controller, self._match, self._demo = screen, controller, match, controller.demo
        self._stocked: list[int] | None = None

    @property
    def has_camera(self) -> bool:
        return self._match.view.devices.has_camera

    @property
    def survey(self) -> Survey:
        return self._match.camera.survey

    def tick(self) -> None:
        self.feed.update()
        self.spent.see(self._match.camera.counted, partial(self._controller.picture, newest=True))
        if self._demo is not None and (standing := self._standing(self._match.view.game)) != self._stocked:
            self._stocked = standing
            self._demo.stock(standing)

    def small(self) -> Element:
        """Opens the large picture when tapped. With no camera it is the game's own scene."""
        if not self.has_camera:
            return self._screen.scene()
        return LivePicture(self.feed, self.marks(names=False), lambda x, y: self._screen.enlarge())

    def large(self) -> Element:
        if not self.has_camera:
            return self._screen.scene()
        return LivePicture(
            self.feed, self.marks(), self._demo.carry if self._demo else lambda x, y: self._screen.enlarge()
        )

    def throw_button(self, dice: Dice) -> Element | None:
        """The demo's way to throw. The faces are drawn on its table, and only the camera tells the match."""
        prompt = self._match.prompt
        if self._demo is None or dice.sides not in (6, 10) or prompt is None or prompt.private_to is not None:
            return None
        throw = partial(self._demo.throw, dice.count, dice.sides)
        return Button("Throw", throw, art="hand", key="demo/throw", colour=theme.GREEN, size=28)

    def reach(self, gap: Spacing) -> tuple[str, theme.Colour]:
        return REACH[gap.within(self._match.camera.hand.finger_mm)]

    def active_figures(self) -> list[Figure]:
        return [figure for figure in self._match.view.game.figures if figure.seat == self._match.view.game.active]

    def marks(self, names: bool = True) -> list[Mark]:
        """Spent and doubtful dice; between rolls also the ring of movement left, the path, the gap and who is who."""
        marks: list[Mark] = [*map(Shade, self.spent.boxes)]
        if self._match.view.devices.measures and not isinstance(self._match.prompt, Roll):
            marks += [*self._movement(), *self.outlines(names), *self._gap()]
        for die in () if self._match.doubt is None else self._match.doubt.dice:
            left, top, right, bottom = die.box
            marks.append(Stroke(arc((left + right) / 2, (top + bottom) / 2, right - left, 0, 360), theme.ORANGE))
        if self._demo is not None and self._demo.held is not None:
            marks += [Stroke(arc(*self._demo.held, 70, 0, 360), theme.YELLOW, 4)]
        return marks

    def _standing(self, view: View) -> list[int]:
        """The number of a seat's colour for each of its figures, and for a winner that waits for its new power."""
        seats = [figure.seat for figure in view.figures]
        if view.phase == "set_up":
            seats += [seat.id for seat in view.seats if seat.id not in seats and self._match.portrait(seat.id)]
        colours = {seat.id: theme.SEAT_COLOURS.index(theme.seat_colour(seat)) + 1 for seat in view.seats}
        return sorted(colours[seat] for seat in seats)

    def _movement(self) -> Iterator[Stroke]:
        camera = self._match.camera
        for path in camera.paths:
            yield Stroke(self.survey.to_pixels(path), theme.YELLOW)
        for figure in self.active_figures():
            if figure.handspans_left and (place := camera.places.get(figure.id)) is not None:
                yield Stroke(
                    self.survey.ring_px(*place, figure.handspans_left * camera.hand.handspan_mm), theme.WHITE, 1.4
                )

    def _gap(self) -> Iterator[Stroke | Tag]:
        prompt, target = self._match.prompt, self._screen.measured_figure()
        pairs = [(figure.id, target) for figure in self.active_figures() if target is not None]
        if isinstance(prompt, Distance) and isinstance(prompt.measure, Gap):
            pairs = [(prompt.measure.a, prompt.measure.b)]
        for gap in filter(None, (self.survey.gap(*pair) for pair in pairs)):
            verdict, colour = self.reach(gap)
            if gap.ends_px:
                yield Stroke(gap.ends_px, colour, 3)
                (ax, ay), (bx, by) = gap.ends_px
                yield Tag(((ax + bx) / 2, (ay + by) / 2), verdict, colour)

    def outlines(self, names: bool = True) -> Iterator[Stroke | Tag]:
        """Of the creatures that the camera knows."""
        for figure in self._match.view.game.figures:
            sighting, seat = self.survey.figures.get(figure.id), self._screen.seat(figure.seat)
            if sighting is None or seat is None or not sighting.outline_px:
                continue
            colour = theme.pale(theme.seat_colour(seat))
            yield Stroke([*sighting.outline_px, sighting.outline_px[0]], colour, 1.1, keep_clear=True)
            if names:
                yield Tag(sighting.centre_px, figure.name, colour)
