"""The order of the steps, going back, and the one moment at which the result replaces the last good set-up."""

import logging
import threading
from dataclasses import replace
from typing import Literal

from calibration.errors import CalibrationError
from hardware.sensors.interface import Sensors
from ui.controller.set_up.board_steps import Flat, Ruler, Slide, Wave
from ui.controller.set_up.hand_step import TakeHand
from ui.controller.set_up.mat_steps import Clear, ClearAgain, ResultStep, Tray
from ui.controller.set_up.sheet_steps import Bare, LaySheet, TakeAway
from ui.controller.set_up.step import Draft, WizardStep

Route = Literal["blank", "printed", "return"]

ROUTES: dict[Route, tuple[type[WizardStep], ...]] = {
    "blank": (Bare, LaySheet, TakeAway, ResultStep),
    "printed": (Ruler, Wave, Flat, Slide, Clear, Tray, TakeHand, ResultStep),
    "return": (ClearAgain, ResultStep),
}
PAUSE_S = 0.1

log = logging.getLogger(__name__)


def can_return(sensors: Sensors) -> bool:
    """Whether the last set-up's lens is this camera's, at this shape of picture."""
    table, frame = sensors.table, sensors.newest_frame()
    # A set-up that is filed under no one camera may have another phone's lens.
    if table is None or frame is None or table.calibration.camera not in ("", sensors.camera_name):
        return False
    try:
        table.calibration.for_size(*frame.picture.shape[1::-1])
    except CalibrationError:
        return False
    return True


class Wizard:
    """Call `poll` often and `close` at the end. Pictures are examined on a thread, so no screen waits for them."""

    def __init__(self, sensors: Sensors, route: Route = "blank") -> None:
        self.saved = False
        self._sensors = sensors
        draft, last = Draft(sensors.hand), sensors.table
        if route == "return" and last is not None:
            draft = replace(draft, calibration=last.calibration, empty=last.empty)
        self._route = list(ROUTES[route])
        self._done: list[WizardStep] = []
        self.step = self._route[0](draft)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="set-up", daemon=True)
        self._thread.start()

    @property
    def progress(self) -> tuple[int, int]:
        """This step's number, and how many there are."""
        return len(self._done) + 1, len(self._route)

    def poll(self) -> None:
        if (outcome := self.step.outcome) is not None:
            self._done.append(self.step)
            self.step = self._route[len(self._done)](outcome)

    def back(self) -> bool:
        """Do the last step again. False at the first."""
        if not self._done:
            return False
        last = self._done.pop()
        if isinstance(last, TakeAway):  # With the sheet gone, it would go straight on again.
            last = self._done.pop()
        self.step = type(last)(last.draft)
        return True

    def revise(self, step: type[WizardStep]) -> None:
        """From the verdict, take one more step and come back."""
        self._route.insert(len(self._done), step)
        self.step = step(self.step.draft)

    def save(self) -> None:
        """Measure with the new set-up from now on. A SaveError leaves the last good one in place."""
        assert isinstance(self.step, ResultStep)
        assert not self.step.error
        self._sensors.adopt(replace(self.step.calibration, camera=self._sensors.camera_name), self.step.draft.bare())
        self.saved = True

    def close(self) -> None:
        """Returns at once: the thread changes nothing but its step, and ends after the picture in hand."""
        self._stopping.set()

    def _watch(self) -> None:
        seen = None
        while not self._stopping.wait(PAUSE_S):
            step = self.step
            frame = self._sensors.frame_at_rest() if step.needs_rest else self._sensors.newest_frame()
            if frame is None or step.outcome is not None or (frame is seen and not step.needs_rest):
                continue
            seen = frame
            try:
                step.see(frame.picture)
            except Exception:
                log.exception("A picture could not be examined")
                step.error = "The camera could not work that picture out; try again."
