"""The thread that owns the tracker, so that a slow survey never holds up the dice."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from calibration.errors import CalibrationError
from hardware.camera.heap import trim_heap
from hardware.sensors.clock import Clock
from hardware.sensors.interface import Enrolled, Reading, Surveyed, TrackerMemory
from hardware.storage.table_setup import TableSetup
from vision.figures.survey import Survey, TrackingError
from vision.figures.tracker import Tracker
from vision.pictures import Picture
from vision.throws.jpeg import Jpeg, pixels

PATIENCE_S = 1.6
ENROLLING_PATIENCE_S = 8.0  # No question waits on it, and the hand that stood the clay there must first leave.

NOT_SET_UP = "The table is not set up for this camera; measure by hand."
NO_PICTURE = "The camera has no picture just now; measure by hand."
MOVING = "Something is still moving over the table; hands out, or measure by hand."
FAILED = "The camera could not work that out; measure by hand."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Look:
    """The latest picture. `rest` counts the times that the table has come to rest, and is None while it moves."""

    image: Picture | Jpeg
    time: float
    rest: int | None


class Surveyor:
    """Does what it is asked in order, and surveys unasked whenever the table comes to rest."""

    def __init__(self, report: Callable[[Reading], None], notify: Callable[[str], None], clock: Clock) -> None:
        self._report, self._notify, self._clock = report, notify, clock
        self._jobs: deque[Callable[[], None]] = deque()
        self._changed = threading.Condition()
        self._look: _Look | None = None
        self._rests = self._rest_surveyed = 0
        self._latest: Surveyed | None = None  # Good for as long as the table stays at that rest.
        self._tracker: Tracker | None = None
        self._memory = TrackerMemory()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="surveyor", daemon=True)
        self._thread.start()

    def see(self, image: Picture | Jpeg, time_s: float, *, still: bool, settled: bool) -> None:
        with self._changed:
            self._rests += settled
            self._look = _Look(image, time_s, self._rests if still else None)
            self._changed.notify()

    def use(self, table: TableSetup | None) -> None:
        """Measure on this table from now on, following the same figures if the tracker can."""
        self._queue(partial(self._use, table))

    def survey(self, serial: int) -> None:
        self._queue(partial(self._answer, serial, self._clock()))

    def enrol(self, figure: str, x_px: float, y_px: float) -> None:
        self._queue(partial(self._enrol, figure, x_px, y_px, self._clock()))

    def forget(self, figure: str) -> None:
        self._queue(partial(self._change, lambda tracker: tracker.forget(figure)))

    def swap(self, a: str, b: str) -> None:
        self._queue(partial(self._change, lambda tracker: tracker.swap(a, b)))

    def recall(self, memory: TrackerMemory) -> None:
        self._queue(partial(self._recall, memory))

    def close(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self._thread.join()

    def _queue(self, job: Callable[[], None]) -> None:
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._stopping or bool(self._jobs) or self._due())
                if self._stopping:
                    return
                job = self._jobs.popleft() if self._jobs else self._volunteer
            try:
                job()
            except Exception:
                log.exception("Following the figures failed")
                self._notify(FAILED)

    def _due(self) -> bool:
        look = self._look
        fresh = look is not None and self._clock() - look.time < PATIENCE_S
        return fresh and self._tracker is not None and look is not None and look.rest not in (None, self._rest_surveyed)

    def _use(self, table: TableSetup | None) -> None:
        self._tracker = None
        if table is not None:
            try:
                self._tracker = Tracker(table.calibration, table.empty)
            except (TrackingError, CalibrationError) as problem:
                self._notify(str(problem))
        self._recall(self._memory)

    def _recall(self, memory: TrackerMemory) -> None:
        self._memory, self._latest, self._rest_surveyed = memory, None, 0
        if self._tracker is not None:
            try:
                self._tracker.recall(memory.data)
            except TrackingError as problem:
                self._tracker.recall(b"")
                self._notify(str(problem))

    def _change(self, change: Callable[[Tracker], None]) -> None:
        self._latest = None
        if self._tracker is not None:
            change(self._tracker)
            self._memory.data = self._tracker.memory()

    def _volunteer(self) -> None:
        look = self._look
        if look is not None and look.rest is not None:
            self._report(self._surveyed(look))
            trim_heap()

    def _answer(self, serial: int, asked: float) -> None:
        try:
            self._report(replace(self._surveyed(self._at_rest(asked, PATIENCE_S)), serial=serial))
        except TrackingError as problem:
            self._report(Surveyed(serial, Survey({}, error=str(problem))))

    def _enrol(self, figure: str, x_px: float, y_px: float, asked: float) -> None:
        self._latest = None
        try:
            picture = pixels(self._at_rest(asked, ENROLLING_PATIENCE_S).image)
            assert self._tracker is not None
            portrait = self._tracker.enrol(figure, picture, x_px, y_px)
            self._memory.data = self._tracker.memory()
            self._report(Enrolled(figure, portrait, memory=self._memory))
        except (TrackingError, CalibrationError) as problem:
            self._report(Enrolled(figure, error=str(problem), memory=self._memory))
        except Exception:
            self._report(Enrolled(figure, error=FAILED, memory=self._memory))
            raise

    def _at_rest(self, asked: float, patience_s: float) -> _Look:
        """A still picture taken after the question was asked: an older one may come from a camera that has stalled."""
        if self._tracker is None:
            raise TrackingError(NOT_SET_UP)

        def fresh() -> _Look | None:
            return self._look if self._look is not None and self._look.time >= asked else None

        def still() -> bool:
            return (look := fresh()) is not None and look.rest is not None

        with self._changed:
            self._changed.wait_for(lambda: self._stopping or still(), asked + patience_s - self._clock())
            look = fresh()
        if look is None or look.rest is None:
            raise TrackingError(NO_PICTURE if look is None else MOVING)
        return look

    def _surveyed(self, look: _Look) -> Surveyed:
        assert self._tracker is not None
        assert look.rest is not None
        if self._latest is None or self._latest.survey.error or look.rest != self._rest_surveyed:
            self._rest_surveyed = look.rest
            try:
                self._latest = Surveyed(None, self._tracker.survey(pixels(look.image)), self._memory)
                self._memory.data = self._tracker.memory()
            except Exception:
                log.exception("A survey failed")
                self._latest = Surveyed(None, Survey({}, error=FAILED))
        return self._latest
