"""The strip above a fight: each fighter's Health and pools, and the clock."""

from functools import partial

from rules.street_fighter.state import BAR, BOXES
from rules.street_fighter.view import FighterSeat, FightView
from ui.art import theme
from ui.art.clay import around
from ui.art.theme import Colour
from ui.touch.screens.street_fighter.context import StreetFighterContext
from ui.touch.screens.street_fighter.timekeeper import Timekeeper
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Button, Label, Picture, Spot
from ui.touch.widgets.layout import Box, Column, Element, Grid, Row
from ui.touch.widgets.portraits import Badge

_HIGH, _BRAWL_HIGH = 108, 134


class HealthBar(Element):
    """It drains away from the clock."""

    def __init__(self, seat: FighterSeat, mirrored: bool = False, *, brief: bool = False) -> None:
        super().__init__()
        self._seat, self._mirrored, self._brief = seat, mirrored, brief

    def arrange(self, box: Box) -> None:
        seat = self._seat
        share = min(1, seat.health / seat.max_health)
        paint.slab(self.canvas, box, theme.WHITE, corner=14)
        if share:
            colour = theme.GREEN if share > 0.55 else theme.YELLOW if share > 0.3 else theme.RED
            paint.slab(self.canvas, box.part(1 - share if self._mirrored else 0, 0, share, 1), colour, corner=14)
        self.put(Label(str(seat.health) if self._brief else f"{seat.health} / {seat.max_health}", 26, lines=1), box)


class Clock(Element):
    """The turn, inside a ring with a bead for each one that is left."""

    def __init__(self, view: FightView) -> None:
        super().__init__()
        self._turn, self._limit = view.turn, view.limit

    def arrange(self, box: Box) -> None:
        box, limit = box.holding(1), self._limit
        paint.slab(self.canvas, box, theme.WHITE, corner=100)
        for bead in range(limit or 0):
            left = bead + 1 >= self._turn
            x, y = around(*box.centre, box.width * 0.4, 180 - (bead + 0.5) * 360 / (limit or 1))
            side = box.width * (0.125 if left else 0.05)
            colour = theme.ALARM if left and self._turn > (limit or 0) - 3 else theme.ORANGE if left else theme.SOFT_INK
            paint.slab(self.canvas, Box(x - side / 2, y - side / 2, side, side, box.unit), colour)
        self.put(Label(str(self._turn), 40, lines=1), box.part(0.2, 0.16, 0.6, 0.42))
        self.put(Label("turn" if limit is None else f"of {limit}", 19, lines=1), box.part(0.2, 0.54, 0.6, 0.24))


def strip(screen: StreetFighterContext) -> Element:
    """With its own fixed height."""
    seats, clock, upright = screen.view.seats, _clock(screen).fixed(_HIGH), screen.kiosk.upright
    if screen.view.is_duel:
        first, second = (_card(screen, seat, _full(screen, seat, seat is seats[1])) for seat in seats)
        return Row(first, clock, second).fixed(_HIGH * (1.35 if upright else 1))
    rows = 2 if upright and len(seats) > 4 else 1
    cards = (_card(screen, seat, _compact(screen, seat)) for seat in seats)
    grid = Grid(cards, (400, _BRAWL_HIGH), columns=-(-len(seats) // rows))
    return Row(clock.fixed(92), grid).fixed((_BRAWL_HIGH + theme.GAP) * rows - theme.GAP)


def _clock(screen: StreetFighterContext) -> Element:
    return Spot(Clock(screen.view), lambda: screen.kiosk.open(Timekeeper(screen)), "timekeeper")


def _card(screen: StreetFighterContext, seat: FighterSeat, face: Element) -> Element:
    """Whoever must answer has a dark rim."""
    colour = theme.blend(theme.GREY, theme.CREAM, 0.5) if seat.out else theme.pale(theme.seat_colour(seat.number))
    tapped, asked = partial(screen.panel.seat_tapped, seat), screen.panel.actor == seat.id
    margin = 16 if screen.view.is_duel else 8
    return Button(seat.name, tapped, key=f"seat/{seat.id}", colour=colour, face=face, ringed=asked, margin=margin)


def _doing(seat: FighterSeat, speed: str) -> tuple[str, Colour]:
    """A condition that matters more than the plan, or else the plan, or else the initiative."""
    setbacks = [word for word in seat.conditions if word not in ("blocking", "holding", "weak", "depressed")]
    if setbacks:
        return setbacks[0].capitalize(), theme.ALARM
    if seat.plan:
        return f"{seat.plan}{speed}{seat.speed}", theme.SOFT_INK if seat.done else theme.INK
    return ", ".join(seat.conditions) if seat.initiative is None else f"Initiative {seat.initiative}", theme.SOFT_INK


def _gauge(art: str, text: str) -> Element:
    return Row(Picture(art).fixed(28), Label(text, 24, align="left", lines=1), gap=2)


def _full(screen: StreetFighterContext, seat: FighterSeat, mirrored: bool) -> Element:
    options, upright = screen.view.options, screen.kiosk.upright
    text, colour = _doing(seat, ", Speed ")
    doing = Label(text, 26, colour=colour, align="center" if upright else "right", lines=1)
    lead = Picture("crown").fixed(32) if screen.view.lead == seat.id else None
    name = Row(Badge(seat).fixed(36), lead, Label(seat.name, 32, align="left", lines=1), gap=4)
    gauges = [("chi", "Chi", str(seat.chi)), ("willpower", "Will", str(seat.willpower))]
    gauges += [("fireball", "Bar", f"{seat.bar}/{BAR}")] * options.special_bar
    gauges += [("splat", "Boxes", f"{seat.boxes}/{BOXES}")] * options.wrestling
    wordy = not upright or len(gauges) == 2
    pools = Row(*(_gauge(art, f"{word} {value}" if wordy else value) for art, word, value in gauges), gap=2)
    if upright:
        return Column(name.share(1.2), HealthBar(seat, mirrored), pools, doing, gap=2)
    return Column(
        Row(name.share(min(len(seat.name), 20) + 7), doing.share(len(text) + 1), gap=4).share(1.2),
        HealthBar(seat, mirrored),
        pools,
        gap=1,
    )


def _compact(screen: StreetFighterContext, seat: FighterSeat) -> Element:
    """Under the plan stand its target and the Special bar. A narrow card leaves Chi and Willpower to the sheet."""
    text, colour = _doing(seat, " ")
    roomy = len(screen.view.seats) <= (3 if screen.kiosk.upright else 5)
    mark = "target" if screen.panel.is_marked(seat) else "crown" if screen.view.lead == seat.id else None
    health = Row(
        (Badge(seat) if mark is None else Picture(mark)).fixed(30),
        HealthBar(seat, brief=True),
        *[_gauge("chi", str(seat.chi)).fixed(54), _gauge("willpower", str(seat.willpower)).fixed(54)] * roomy,
        gap=2,
    )
    line = (text if roomy else text.replace("Initiative", "Init.")) or f"Team {seat.team}" * bool(seat.team)
    target = screen.seat(seat.target if seat.plan else None)
    aim = [] if target is None else [Picture("next").fixed(16), Badge(target).fixed(28)]
    aim += [Label(target.name, 21, align="left", lines=1)] if target is not None and roomy else []
    small = Row(Picture("fireball").fixed(20), Label(str(seat.bar), 21, lines=1), gap=0).fixed(36)
    bar = _gauge("fireball", f"{seat.bar}/{BAR}").fixed(76) if roomy else small
    foot = Row(*aim, Element() if roomy and not aim else None, bar if screen.view.options.special_bar else None, gap=0)
    return Column(Label(seat.name, 26, lines=1), health, Label(line, 21, colour=colour, lines=1), foot, gap=2)
