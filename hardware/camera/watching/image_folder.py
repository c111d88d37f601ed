"""Watches an image folder: nothing moves on a timer, and each question gets the next picture."""

import threading
from collections.abc import Callable

from calibration.errors import CalibrationError
from hardware.camera.reader import Frame
from hardware.camera.sources.image_folder import ImageFolder
from hardware.camera.watching.watcher import Outlets, Watcher
from hardware.sensors.clock import Clock
from hardware.sensors.interface import DiceWanted
from hardware.sensors.status import DeviceState
from hardware.storage.table_setup import TableSetup
from vision.pictures import PictureError
from vision.throws.detector import throw_in

# Long enough to see which roll a photograph answers.
PAUSE_S = 0.4
TICK_S = 0.05


class ImageFolderWatcher(Watcher):
    """Photographs of dice answer one roll each. The frames of a recorded table answer one measurement each.

    While `cued` says so, a photograph is thrown only on `cue`, as when a tower reports that dice have dropped.
    """

    def __init__(self, images: ImageFolder, outlets: Outlets, cued: Callable[[], bool], clock: Clock) -> None:
        super().__init__(outlets)
        self._images, self._cued, self._clock = images, cued, clock
        self._is_table = images.is_table
        self._frame: Frame | None = None
        self._used = self._ended = self._prepared = self._enrolling = False
        self._roll: tuple[DiceWanted | None, float] = (None, 0.0)
        self._answered: int | None = None
        self._measured: int | None = None
        self._number_seen = 0
        self._cue, self._turn = threading.Event(), threading.Event()

    @property
    def name(self) -> str:
        return "Pictures"

    @property
    def status(self) -> DeviceState:
        if self._frame is None:
            return DeviceState.NO_PICTURE if self._ended else DeviceState.STARTING
        return DeviceState.ENDED if self._ended else DeviceState.READY

    @property
    def reads_dice(self) -> bool:
        return not self._is_table and not self._ended

    @property
    def measures(self) -> bool:
        return self._is_table and self._table is not None and self._frame is not None

    def newest(self) -> Frame | None:
        return self._frame

    def use(self, table: TableSetup | None) -> None:
        """Photographs were not taken over the kiosk's own table; a recorded one brings its set-up with it."""

    def want(self, wanted: DiceWanted | None, since: float) -> None:
        self._roll = wanted, since

    def cue(self) -> None:
        self._cue.set()

    def enrol(self, figure: str, x_px: float, y_px: float) -> None:
        self._enrolling = True
        super().enrol(figure, x_px, y_px)

    def survey(self, serial: int) -> None:
        # The survey that follows an enrolment is of the same frame, so that everyone can be enrolled in it.
        if self._is_table and not self._enrolling and serial != self._measured:
            self._turn.set()
        self._enrolling, self._measured = False, serial
        super().survey(serial)

    def step(self) -> None:
        if not self._prepared:
            self._prepare()
        elif self._is_table:
            self._show_table()
        else:
            self._throw()
        self._stopping.wait(TICK_S)

    def _prepare(self) -> None:
        self._prepared = True
        self._advance()
        table = None
        try:
            table = self._images.table() if self._is_table else None
        except (CalibrationError, PictureError) as problem:
            self._outlets.notify(str(problem))
        super().use(table)

    def _show_table(self) -> None:
        now = self._clock()
        if self._turn.is_set():
            self._turn.clear()
            self._advance()
        elif self._frame is not None:
            settled, self._number_seen = self._frame.number != self._number_seen, self._frame.number
            self._outlets.surveyor.see(self._frame.picture, now, still=True, settled=settled)

    def _throw(self) -> None:
        (wanted, since), cued, now = self._roll, self._cue.is_set(), self._clock()
        if cued:
            self._cue.clear()
        if wanted is None or not (cued or self._is_due(wanted, now - since)):
            return
        if self._used or self._frame is None:
            self._advance()
        if self._ended and cued:
            self._images.rewind()
            self._advance()
        if self._frame is not None and not self._ended:
            throw = throw_in(self._frame.picture, wanted.sides)
            if self._roll[0] == wanted:  # Otherwise a hand was quicker, and the photograph waits for the next roll.
                self._used, self._answered = True, wanted.serial
                self._outlets.thrown(wanted, throw, now, now)
        else:
            self._stopping.wait(PAUSE_S)

    def _is_due(self, wanted: DiceWanted, open_for_s: float) -> bool:
        return wanted.asked and wanted.serial != self._answered and open_for_s >= PAUSE_S and not self._cued()

    def _advance(self) -> None:
        picture = self._images.take(self._outlets.notify)
        self._ended = picture is None
        if picture is not None:
            number = 1 if self._frame is None else self._frame.number + 1
            self._frame, self._used = Frame(picture, number, self._clock(), number), False
