"""The page on which a handspan and a finger are measured, adjusted or typed."""

from functools import partial

from calibration.errors import CalibrationError
from ui.art import theme
from ui.art.clay import arc
from ui.controller.set_up.hand_step import CloseUp, TakeHand
from ui.touch.screens.base import Shell
from ui.touch.screens.set_up_table.lengths import AskLength
from ui.touch.screens.set_up_table.parts import Page, advice, beside, go
from ui.touch.widgets.basics import Button, Label
from ui.touch.widgets.layout import Column, Element, Grid, Row
from ui.touch.widgets.live import Feed, LivePicture, Stroke

MARKS = "Thumb tip", "Little finger", "Thumb side 1", "Thumb side 2"
NUDGES = {"back": (-1, 0), "up": (0, -1), "down": (0, 1), "next": (1, 0)}


class HandPage:
    def __init__(self, kiosk: Shell, live: Feed) -> None:
        self._kiosk, self._live = kiosk, live
        self._still: tuple[CloseUp, Feed] | None = None

    def page(self, step: TakeHand) -> Page:
        kiosk, close_up, keep = self._kiosk, step.close_up, go("Use these", partial(self._accept, step))
        if close_up is None:
            side = Column(advice(kiosk, step), self._lengths(step).fixed(110))
            return Page(beside(kiosk, LivePicture(self._live), side, 460), [keep])
        picture = LivePicture(self._feed(close_up), _strokes(step, close_up), step.point)
        side = Column(self._lengths(step).fixed(110), *_adjusters(step))
        return Page(beside(kiosk, picture, side, 620), [Button("Again", step.again, art="again", key="again"), keep])

    def _feed(self, close_up: CloseUp) -> Feed:
        if self._still is None or self._still[0] is not close_up:
            self._still = close_up, Feed(lambda: close_up.picture)
            self._still[1].update()
        return self._still[1]

    def _lengths(self, step: TakeHand) -> Element:
        span = AskLength(self._kiosk, "Thumb tip to little finger", lambda mm: step.type_in(handspan_mm=mm))
        finger = AskLength(self._kiosk, "The width of a thumb", lambda mm: step.type_in(finger_mm=mm))
        return Row(
            *(
                Button(f"{mm:.4g} mm", partial(self._kiosk.open, ask), note=f"a {name}", key=name, colour=colour)
                for name, mm, ask, colour in (
                    ("handspan", step.hand.handspan_mm, span, theme.YELLOW),
                    ("finger", step.hand.finger_mm, finger, theme.BLUE),
                )
            )
        )

    def _accept(self, step: TakeHand) -> None:
        try:
            step.accept()
        except CalibrationError as mistake:
            self._kiosk.tell(str(mistake))


def _adjusters(step: TakeHand) -> list[Element]:
    marks = (
        Button(
            name,
            partial(step.choose, index),
            key=f"mark/{index}",
            colour=theme.pale(theme.YELLOW if index < 2 else theme.BLUE),
            size=30,
            ringed=index == step.chosen,
        )
        for index, name in enumerate(MARKS)
    )
    nudges = (
        Button("", partial(step.nudge, *way), art=art, key=f"nudge/{art}", margin=22) for art, way in NUDGES.items()
    )
    return [
        Label("Is a point out of place? Pick it, then tap the picture or nudge it.", 28),
        Grid(marks, (380, 92), columns=2).fixed(202),
        Row(*nudges).fixed(theme.TARGET),
    ]


def _strokes(step: TakeHand, close_up: CloseUp) -> list[Stroke]:
    points, ring_px = step.shown(), len(close_up.picture) / 40
    return [
        Stroke(points[:2], theme.YELLOW),
        Stroke(points[2:], theme.BLUE),
        Stroke(arc(*points[step.chosen], ring_px, 0, 360), theme.WHITE),
    ]
