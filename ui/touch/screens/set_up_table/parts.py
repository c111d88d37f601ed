"""What the set-up pages have in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ui.set_up.step import Step
from ui.touch import theme
from ui.touch.widgets.basics import Action, Button, Card, Picture, Words
from ui.touch.widgets.layout import Column, Piece, Row

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk


class Page(NamedTuple):
    body: Piece
    buttons: Sequence[Piece | None]


def beside(kiosk: "Kiosk", picture: Piece, side: Piece, side_width: float = 350) -> Piece:
    """The picture with something to its right, or on an upright screen below it."""
    return Column(picture.fixed(430), side) if kiosk.upright else Row(picture, side.fixed(side_width))


def advice(kiosk: "Kiosk", step: Step) -> Piece:
    """What to do, or what is in the way of it."""
    status = kiosk.venue.sensors.status
    trouble = step.trouble if status.reads_dice else f"The camera has no picture ({status.camera}); check it."
    if trouble:
        return Card(Column(Picture("warning").fixed(70), Words(trouble, 32)), theme.pale(theme.RED), margin=24)
    return Card(Words(step.advice, theme.HEADING if kiosk.upright else 36), margin=24)


def go(text: str, action: Action) -> Button:
    """The button that leads on."""
    return Button(text, action, art="yes", key="next", colour=theme.GREEN)
