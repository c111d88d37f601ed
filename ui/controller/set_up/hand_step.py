"""The step that takes the players' own handspan and finger."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.camera import Viewpoint
from calibration.units import hand_of
from ui.controller.set_up.step import Draft, WizardStep
from vision.figures.hands import HandFinder, HandMarks
from vision.figures.survey import Point
from vision.pictures import Picture

MARGIN_MM = 45


@dataclass(frozen=True, eq=False)
class CloseUp:
    """Part of a picture of a hand, whose top left corner was at `origin`."""

    picture: Picture
    origin: Point
    view: Viewpoint


class TakeHand(WizardStep):
    """The camera proposes `marks` on a `close_up`. Moving one, or typing a length, changes `hand`."""

    title = "Your hand"
    advice = "Lay a spread hand flat on the mat and keep it still. Or type the lengths, or keep these."

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.hand = draft.hand
        self.marks: HandMarks | None = None
        self.close_up: CloseUp | None = None
        self.chosen = 0
        self._looking = True
        self._finder: HandFinder | None = None

    def examine(self, picture: Picture) -> None:
        if not self._looking:
            return
        self._finder = self._finder or HandFinder(self.draft.fitted(), self.draft.bare())
        if (found := self._finder.find(picture)) and self._looking:
            marks, view = found
            self._looking, self.hand, self.marks = False, marks.hand(view), marks
            self.close_up = _close_up(picture, marks, view)
            self.revision += 1

    def again(self) -> None:
        self.close_up, self.error, self._looking = None, "", True

    def shown(self) -> list[Point]:
        """The marks, in the close-up's pixels."""
        if self.marks is None or self.close_up is None:
            return []
        left, top = self.close_up.origin
        return [(x - left, y - top) for x, y in self.marks.points]

    def choose(self, index: int) -> None:
        self.chosen = index

    def point(self, x_px: float, y_px: float) -> None:
        """Put the chosen mark at a pixel of the close-up."""
        if self.marks is not None and self.close_up is not None:
            height, width = self.close_up.picture.shape[:2]
            left, top = self.close_up.origin
            self.marks = self.marks.moved(
                self.chosen, (left + min(max(x_px, 0), width), top + min(max(y_px, 0), height))
            )
            self.hand, self.error = self.marks.hand(self.close_up.view), ""

    def nudge(self, right: int, down: int) -> None:
        """Move the chosen mark by millimetres."""
        if self.close_up is not None:
            (x_px, y_px), step = self.shown()[self.chosen], self.close_up.view.px_per_mm(0, 0)
            self.point(x_px + right * step, y_px + down * step)

    def type_in(self, *, handspan_mm: float | None = None, finger_mm: float | None = None) -> None:
        """Raises CalibrationError for a length that no hand has. The camera does not overrule what was typed."""
        usual = self.draft.hand  # Only the typed length is on trial.
        hand_of(
            usual.handspan_mm if handspan_mm is None else handspan_mm,
            usual.finger_mm if finger_mm is None else finger_mm,
        )
        self._looking, self.error = False, ""
        self.hand = replace(
            self.hand, handspan_mm=handspan_mm or self.hand.handspan_mm, finger_mm=finger_mm or self.hand.finger_mm
        )

    def accept(self) -> None:
        """Raises CalibrationError if the marks have been left somewhere absurd."""
        self.outcome = replace(self.draft, hand=hand_of(self.hand.handspan_mm, self.hand.finger_mm))


def _close_up(picture: Picture, marks: HandMarks, view: Viewpoint) -> CloseUp:
    low, high = np.min(marks.points, axis=0), np.max(marks.points, axis=0)
    reach = (high - low).max() / 2 + MARGIN_MM * view.px_per_mm(0, 0)
    (left, top), (right, bottom) = np.maximum((low + high) / 2 + [[-reach], [reach]], 0).astype(int).tolist()
    return CloseUp(picture[top:bottom, left:right].copy(), (left, top), view)
