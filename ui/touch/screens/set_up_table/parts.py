"""What the set-up pages have in common."""

from collections.abc import Sequence
from typing import NamedTuple

from ui.art import theme
from ui.controller.set_up.step import WizardStep
from ui.touch.screens.base import Shell
from ui.touch.widgets.basics import Action, Button, Card, Label, Picture
from ui.touch.widgets.layout import Column, Element, Row


class Page(NamedTuple):
    body: Element
    buttons: Sequence[Element | None]


def beside(kiosk: Shell, picture: Element, side: Element, side_width: float = 350) -> Element:
    """The picture with something to its right, or on an upright screen below it."""
    return Column(picture.fixed(430), side) if kiosk.upright else Row(picture, side.fixed(side_width))


def advice(kiosk: Shell, step: WizardStep) -> Element:
    """What to do, or what is in the way of it."""
    status = kiosk.controller.devices
    error = step.error if status.reads_dice else f"The camera has no picture ({status.camera_label}); check it."
    if error:
        return Card(Column(Picture("warning").fixed(70), Label(error, 32)), theme.pale(theme.RED), margin=24)
    return Card(Label(step.advice, theme.HEADING if kiosk.upright else 36), margin=24)


def go(text: str, action: Action) -> Button:
    """The button that leads on."""
    return Button(text, action, art="yes", key="next", colour=theme.GREEN)
