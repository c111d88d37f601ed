"""How a creature is shown: its drawing, its seat's card, and two of them face to face."""

from rules.claydonia.view import ClaydoniaSeat, CreatureView
from ui.art import theme
from ui.art.icons import power_icon
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.frame.seats import seat_card
from ui.touch.widgets.basics import Card, Label, Picture
from ui.touch.widgets.layout import Box, Element, Row, Split

SMALLEST_FIST = 27
"""A row of smaller ones would look like a bar of health."""
_STATE_ART = {"stunned": "stun", "confused": "help", "stuck": "toss"}


class AttacksLeft(Element):
    """A fist for each attack left, and a faint one for each that is spent; or, in a small place, their number."""

    def __init__(self, left: int, total: int) -> None:
        super().__init__()
        self._left, self._total = left, max(total, left)

    def arrange(self, box: Box) -> None:
        side = min(box.height, box.width / max(self._total, 4), 40 * box.unit)
        if side < SMALLEST_FIST * box.unit:
            box = box.centred(min(box.width, 76 * box.unit), min(box.height, 34 * box.unit))
            count = Label(f"×{self._left}", 26, lines=1)
            self.put(Row(Picture("attack", opacity=1 if self._left else 0.2).share(0.7), count, gap=0), box)
            return
        fists = (Picture("attack", opacity=1 if fist < self._left else 0.2) for fist in range(self._total))
        self.put(Row(*fists, gap=0), box.centred(side * self._total, side))


class _Details(Row):
    """Side by side only where one above the other would be too small to read."""

    def runs_across(self, box: Box) -> bool:
        return box.width > 4 * box.height


def seat_cards(screen: ClaydoniaContext, seat: ClaydoniaSeat) -> Element:
    """A divided creature's halves share their seat's place."""
    if not seat.creatures:
        return seat_card(screen, seat)
    cards = [
        seat_card(
            screen,
            seat,
            body.id,
            name=body.name,
            portrait=Picture(screen.likeness(body), bounce=body.id in screen.squashed),
            details=_details(seat, body),
        )
        for body in seat.creatures
    ]
    return cards[0] if len(cards) == 1 else Split(*cards, gap=4)


def _details(seat: ClaydoniaSeat, body: CreatureView) -> Element:
    """Public damage only, and no bar: a bar would give away the maximum."""
    if body.out:
        return Label("out", theme.BODY, colour=theme.SOFT_INK)
    states = {"stunned": body.stunned, "confused": body.confused, "stuck": body.stuck}
    state = next((name for name, holds in states.items() if holds), None)
    health = f"♥ {body.hit_points}" if body.hit_points is not None else f"−{body.dents}" if body.dents > 0 else ""
    known = [Picture(power_icon(power.id)) for power in seat.powers[: 3 if len(seat.creatures) == 1 else 0]]
    top = Row(Label(health, theme.BUTTON).share(1.6) if health else None, *known, gap=0)
    attacks: Element = AttacksLeft(body.attacks_left, body.attacks)
    if body.doomed:
        attacks = Picture("skull")
    elif state is not None:
        attacks = (
            Label(state, theme.SMALL, colour=theme.ALARM) if len(seat.creatures) == 1 else Picture(_STATE_ART[state])
        )
    return _Details(top.share(1.3) if top.parts else None, attacks, gap=0)


def duel(screen: ClaydoniaContext) -> Element:
    """Whoever acts, facing whoever it is aimed at."""
    actor, active = screen.seat(screen.panel.actor or screen.view.active), screen.seat(screen.view.active)
    target = screen.creature(screen.target_figure())
    if actor is None:
        return Card(Picture("dice"), theme.DOUGH)
    facing = None if target is None else screen.likeness(target)
    if active is not None and actor is not active:
        facing = screen.portrait(active)
    other = Picture("help", opacity=0.4) if facing is None else Picture(facing)
    return Card(Row(Picture(screen.portrait(actor)), Picture("next").share(0.3), other, gap=0), theme.DOUGH, margin=12)
