"""What the rig needs of anything that watches the table, be it a camera or a folder of photographs."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from calibration.errors import CalibrationError
from hardware.camera.reader import Frame
from hardware.camera.recording.recorder import Recorder
from hardware.camera.watching.surveyor import Surveyor
from hardware.sensors.interface import DiceWanted
from hardware.sensors.status import DeviceState
from hardware.storage.table_setup import TableSetup
from vision.dice.network import load_shipped
from vision.throws.detector import Throw

RETRY_S = 0.5
RECOVERED_STEPS = 30
"""How many steps must go well, after a fault, before the camera is called ready again."""

NO_MODELS = "The camera cannot read dice, as its models did not load; enter them by hand, and run `claymaster doctor`."
FAILED = "The camera could not work out a picture; enter dice by hand if that goes on. The details are in the log."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outlets:
    """Where a watcher's findings go. `thrown` also takes the roll, and when the dice began to move and came to rest."""

    thrown: Callable[[DiceWanted, Throw | None, float, float], None]
    surveyor: Surveyor
    notify: Callable[[str], None]
    recorder: Recorder


class Watcher:
    """Owns a thread that calls `step` until closed. Every other method returns at once.

    `failure` is a sentence for the user while the dice cannot be read because of a fault in the app itself.
    """

    def __init__(self, outlets: Outlets) -> None:
        self.failure: str | None = None
        self._outlets = outlets
        self._failed_on: set[str] = set()
        self._table: TableSetup | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)

    @property
    def name(self) -> str:
        """What a calibration made with this camera is filed under."""
        raise NotImplementedError

    @property
    def status(self) -> DeviceState:
        raise NotImplementedError

    @property
    def remark(self) -> str:
        """A word or two that qualifies a ready camera."""
        return ""

    @property
    def error(self) -> str | None:
        """A sentence on why there is no picture, if there is none."""
        return None

    @property
    def reads_dice(self) -> bool:
        raise NotImplementedError

    @property
    def measures(self) -> bool:
        raise NotImplementedError

    @property
    def table(self) -> TableSetup | None:
        return self._table

    def newest(self) -> Frame | None:
        raise NotImplementedError

    def to_show(self) -> Frame | None:
        return self.newest()

    def at_rest(self) -> Frame | None:
        return self.newest()

    def want(self, wanted: DiceWanted | None, since: float) -> None:
        raise NotImplementedError

    def step(self) -> None:
        """Wait a moment for a picture, and deal with it."""
        raise NotImplementedError

    def cue(self) -> None:
        """Dice have just dropped through the tower. A running camera sees them land anyway."""

    def use(self, table: TableSetup | None) -> None:
        self._table = table
        self._outlets.surveyor.use(table)

    def survey(self, serial: int) -> None:
        self._outlets.surveyor.survey(serial)

    def enrol(self, figure: str, x_px: float, y_px: float) -> None:
        self._outlets.surveyor.enrol(figure, x_px, y_px)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _fits(self, table: TableSetup | None) -> bool:
        """Whether the table was set up with this camera, at this shape of picture."""
        frame = self.newest()
        if table is None or frame is None or (self.name and not table.calibration.belongs_to(self.name)):
            return False
        try:
            table.calibration.for_size(*frame.size)
        except CalibrationError:
            return False
        return True

    def _run(self) -> None:
        lasting = None
        try:
            load_shipped()
        except Exception as problem:
            self._fail(problem, lasting := NO_MODELS)
        good_steps = 0
        while not self._stopping.is_set():
            try:
                self.step()
            except Exception as problem:
                good_steps = 0
                self._fail(problem, lasting or FAILED)
                self._stopping.wait(RETRY_S)
            else:
                good_steps += 1
                if good_steps == RECOVERED_STEPS:
                    self.failure = lasting

    def _fail(self, problem: Exception, failure: str) -> None:
        """A fault that recurs with every frame is logged and told once."""
        self.failure = failure
        if (kind := type(problem).__name__) not in self._failed_on:
            log.error("Watching the table failed", exc_info=problem)
            if not self._failed_on:
                self._outlets.notify(failure)
            self._failed_on.add(kind)
