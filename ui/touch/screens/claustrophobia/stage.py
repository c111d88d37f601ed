"""The strip above a question: the cards as they were shown, the order of attack, or the two pools of a clash."""

from rules.claustrophobia.counting import successes
from rules.claustrophobia.view import CharacterSeat, ClashView, PoolView
from rules.views import Seat
from ui.art import theme
from ui.art.dice import die
from ui.touch.screens.claustrophobia.art import SPHERE_COLOURS, SPHERE_ICONS, judged
from ui.touch.screens.claustrophobia.context import ClaustrophobiaContext
from ui.touch.screens.frame.panels import SIDE_WIDTH, P, Panel
from ui.touch.screens.sheets import Notice
from ui.touch.widgets.basics import Card, Label, Picture
from ui.touch.widgets.layout import Column, Element, Grid, Row
from ui.touch.widgets.portraits import Badge

STRIP_HEIGHT = 124


class OnStage(Panel[P]):
    """Puts the strip above a panel's own part. A tap on a seat tells its dice, modifier and note."""

    screen: ClaustrophobiaContext

    def beside(self, main: Element, *buttons: Element | None, room: float = SIDE_WIDTH) -> Element:
        above = _strip(self.screen)
        return super().beside(main if above is None else Column(above.fixed(STRIP_HEIGHT), main), *buttons, room=room)

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        self.kiosk.open(Notice(self.kiosk, seat.status, self.screen.portrait(seat), seat.name))


def _strip(screen: ClaustrophobiaContext) -> Element | None:
    view = screen.view
    if view.clash is not None:
        return _clash(screen, view.clash)
    if view.phase == "play" and view.stage == "advantage":
        return Grid((_shown_card(screen, seat) for seat in view.seats if seat.card), (100, STRIP_HEIGHT), gap=6)
    if view.phase == "play" and view.stage == "attacks":
        return _order(screen)
    return None


def _shown_card(screen: ClaustrophobiaContext, seat: CharacterSeat) -> Element:
    assert seat.card is not None
    score = Label("?" if seat.score is None else str(seat.score), theme.BUTTON)
    face = Column(Badge(seat.number), Picture(SPHERE_ICONS[seat.card]).share(1.2), score, gap=0)
    return Card(face, SPHERE_COLOURS[seat.card], margin=6, ringed=seat.id == screen.view.active)


def _order(screen: ClaustrophobiaContext) -> Element:
    """Those who have acted are faint."""
    ranked = sorted((seat for seat in screen.view.seats if seat.place), key=lambda seat: seat.place or 0)
    places = (
        Card(
            Column(
                Picture(screen.portrait(seat), opacity=1 if seat.waiting else 0.35),
                Label(_ordinal(seat.place or 0), theme.SMALL).fixed(28),
                gap=0,
            ),
            theme.pale(theme.seat_colour(seat.number)) if seat.waiting else theme.DOUGH,
            margin=5,
            ringed=seat.id == screen.view.active,
        )
        for seat in ranked
    )
    return Grid(places, (110, STRIP_HEIGHT), columns=len(ranked), gap=6)


def _ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def _clash(screen: ClaustrophobiaContext, clash: ClashView) -> Element:
    places = max(clash.attack.count or 0, clash.defence.count or 0)
    rows = (
        _pool(screen, clash.attack, SPHERE_ICONS[clash.sphere], places),
        _pool(screen, clash.defence, "shield", places),
    )
    return Card(Column(*rows, gap=2), theme.pale(SPHERE_COLOURS[clash.sphere]), margin=12)


def _pool(screen: ClaustrophobiaContext, pool: PoolView, art: str, places: int) -> Element:
    """Successes first, so that the two rows can be compared at a glance."""
    faces = [judged(face) for face in sorted(pool.faces, reverse=True)]
    dice = faces or [die(None, colour=theme.DOUGH)] * (pool.count or 0)
    return Row(
        Badge(screen.character(pool.seat).number).fixed(46),
        Picture(art).fixed(46),
        Grid([*map(Picture, dice), *(Element() for _ in range(places - len(dice)))], (50, 50), gap=2),
        Label(str(successes(pool.faces)) if pool.faces else "", theme.HEADING).fixed(60),
        gap=6,
    )


def scene(screen: ClaustrophobiaContext) -> Element:
    """An attacker facing its target, or else whoever is asked."""
    view, clash = screen.view, screen.view.clash
    if clash is not None:
        attacker, target = (screen.portrait(screen.character(pool.seat)) for pool in (clash.attack, clash.defence))
        cast = Row(Picture(attacker), Picture(SPHERE_ICONS[clash.sphere]).share(0.5), Picture(target), gap=0)
    else:
        seat = screen.seat(screen.panel.actor or view.active)
        cast = Row(Picture("dice" if seat is None else screen.portrait(seat)), Label(view.headline, 34), gap=0)
    return Card(cast, theme.DOUGH, margin=12)
