"""The table's devices, working as one. OpenCV is loaded only when there is a camera, and off the caller's thread."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from calibration.units import Hand
from hardware.camera.heap import share_one_heap
from hardware.camera.reader import Frame, Source
from hardware.camera.recording.recorder import Recorder
from hardware.camera.sources.opening import check_source
from hardware.sensors.clock import Clock
from hardware.sensors.interface import (
    DeviceError,
    DiceWanted,
    Enrolled,
    Reading,
    Sensors,
    Surveyed,
    Thrown,
    TrackerMemory,
)
from hardware.sensors.status import DeviceState, Status
from hardware.sensors.throw_merger import ThrowMerger
from hardware.storage.settings import Settings, SettingsStore
from hardware.tower.conversation import Report
from hardware.tower.link import Tower
from hardware.tower.ports import Finder, check_port, finder_for
from hardware.tower.protocol import Drop
from vision.figures.survey import Survey

if TYPE_CHECKING:
    from calibration.record import Calibration
    from hardware.camera.watching.surveyor import Surveyor
    from hardware.camera.watching.watcher import Watcher
    from hardware.storage.table_setup import TableSetup
    from vision.pictures import Picture
    from vision.throws.detector import Throw

T = TypeVar("T")

NO_CAMERA = "There is no camera; measure by hand."
MOST_WAITING = 256

log = logging.getLogger(__name__)


def open_rig(
    folder: Path, camera: str | None, tower: str | None, *, remembered: bool = False, record: bool = False
) -> "Rig":
    """Start the devices named as on the command line, or raise DeviceError. `folder` holds settings and calibration.

    With `remembered`, a device that is not named is the one in the settings, whose faults are only notices.
    """
    store = SettingsStore(folder)
    settings = store.load()
    rig = Rig(folder, settings, store.notices)
    rig.recorder.switch(record or settings.record_throws)
    for use, named, stored in ((rig.use_tower, tower, settings.tower), (rig.use_camera, camera, settings.camera)):
        try:
            use(stored if named is None and remembered else named)
        except DeviceError as problem:
            if named is not None:
                rig.close()
                raise
            rig.notify(str(problem))
    return rig


class Rig(Sensors):
    """Call it from one thread. Slow work, such as changing cameras, is done in order on a thread of its own."""

    def __init__(
        self,
        folder: Path,
        settings: Settings | None = None,
        notices: list[str] | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self._folder, self._settings, self._clock = folder, settings or Settings(), clock
        self._notices = deque(notices or (), MOST_WAITING)
        self._readings: deque[Reading] = deque(maxlen=MOST_WAITING)
        self._lock = threading.RLock()
        self._worker = ThreadPoolExecutor(1, "rig")
        self._roll: tuple[DiceWanted | None, float] = (None, 0.0)
        self._camera: str | Source | None = None
        self._override: Source | None = None
        self._overridden: str | Source | None = None
        self._watcher: Watcher | None = None
        self._surveyor: Surveyor | None = None
        self._table: TableSetup | None = None
        self._table_for = ""  # the camera for which a set-up was last looked up
        self._port: str | Finder | None = None
        self._tower: Tower | None = None
        self._only_drops = False
        self.recorder = Recorder(folder, self.notify)
        self._merger = ThrowMerger(self._readings.append, self.notify)
        self._memory = TrackerMemory()
        self._closed = False

    @property
    def status(self) -> Status:
        watcher, tower = self._watcher, self._tower
        status = Status(DeviceState.NONE if self._camera is None else DeviceState.STARTING)
        if tower is not None:
            reads = (state := tower.status) == DeviceState.READY and not self._only_drops
            status = replace(status, tower=state, reads_dice=reads, tower_error=tower.error)
        if watcher is None:
            return status
        if (failure := watcher.failure) is not None:
            return replace(status, camera=DeviceState.FAILED, camera_error=failure)
        return replace(
            status,
            camera=watcher.status,
            reads_dice=watcher.reads_dice or status.reads_dice,
            measures=watcher.measures,
            camera_remark=watcher.remark,
            camera_error=watcher.error,
        )

    @property
    def camera_name(self) -> str:
        watcher = self._watcher
        return "" if watcher is None else watcher.name

    @property
    def table(self) -> "TableSetup | None":
        watcher = self._watcher
        return (None if watcher is None else watcher.table) or self._table

    @property
    def hand(self) -> Hand:
        table = self.table
        return Hand() if table is None else table.calibration.hand

    def configure(self, settings: Settings, chosen: Collection[str] = ()) -> None:
        old, self._settings = self._settings, settings
        # A phone, or a device named on the command line, stays until the host chooses another.
        camera = self._camera if settings.camera == old.camera and "camera" not in chosen else settings.camera
        port = self._port if settings.tower == old.tower and "tower" not in chosen else settings.tower
        resized = (settings.camera_width, settings.camera_height) != (old.camera_width, old.camera_height)
        try:
            if camera != self._camera or resized:
                self.use_camera(camera)
            if port != self._port or settings.tower_baud != old.tower_baud:
                self.use_tower(port)
        except DeviceError:
            self._settings = old
            raise
        if settings.record_throws != old.record_throws:
            self.recorder.switch(settings.record_throws)

    def use_tower(self, port: str | Finder | None) -> None:
        """Change towers, or raise DeviceError and keep the present one."""
        if isinstance(port, str):
            check_port(port)
        old, self._tower, self._port = self._tower, None, port
        if old is not None:
            self._later(old.close)
        if port is not None:
            finder = finder_for(port, self._settings.tower_baud) if isinstance(port, str) else port
            self._tower = Tower(finder, self._told)
            self._tower.want(*self._roll)

    def use_camera(self, camera: str | Source | None) -> None:
        """Change cameras, or raise DeviceError and keep the present one. Saving the choice is up to the caller."""
        if isinstance(camera, str):
            check_source(camera)
        if camera is not None or self._camera is not None:
            share_one_heap()
            self._camera = camera
            size = self._settings.camera_width, self._settings.camera_height
            self._later(lambda: self._change_camera(camera, size))

    def override_camera(self, source: Source | None) -> None:
        overridden = self._override is not None and self._camera is self._override
        if source is not None:
            self._overridden = self._overridden if overridden else self._camera
            self.use_camera(source)
        elif overridden:
            try:
                self.use_camera(self._overridden)
            except DeviceError as problem:
                self.use_camera(None)
                self.notify(str(problem))
        self._override = source

    def adopt(self, calibration: "Calibration", empty: "Picture", *, keep: bool = True) -> None:
        from hardware.storage.table_setup import TableSetup, TableSetupStore

        table = TableSetup(calibration, empty)
        if keep:
            TableSetupStore(self._folder).save(table)
        self._table = table
        self._watch(lambda watcher: watcher.use(table))

    def newest_frame(self) -> Frame | None:
        watcher = self._watcher
        return None if watcher is None else watcher.newest()

    def frame_to_show(self) -> Frame | None:
        watcher = self._watcher
        return None if watcher is None else watcher.to_show()

    def frame_at_rest(self) -> Frame | None:
        watcher = self._watcher
        return None if watcher is None else watcher.at_rest()

    def take(self) -> list[Reading]:
        watcher = self._watcher
        if watcher is not None and watcher.name != self._table_for:  # A webcam or a phone is named once it connects.
            self._table_for = watcher.name
            self._watch(self._load_table)
        with self._lock:
            self._merger.wait(
                self._clock(), camera_reads=watcher is not None and watcher.reads_dice and not watcher.failure
            )
        readings = []
        for reading in _drained(self._readings):
            if isinstance(reading, Thrown) or reading.memory in (None, self._memory):
                readings.append(reading)
            elif isinstance(reading, Surveyed) and reading.serial is not None:
                self.survey(reading.serial)  # It was of figures that are no longer followed, such as the last match's.
        return readings

    def take_notices(self) -> list[str]:
        return _drained(self._notices)

    def notify(self, notice: str) -> None:
        self._notices.append(notice)

    def want(self, wanted: DiceWanted | None) -> None:
        with self._lock:
            if wanted != self._roll[0]:
                self._roll = wanted, self._clock()
                for device in (self._watcher, self._tower):
                    if device is not None:
                        device.want(*self._roll)

    def survey(self, serial: int) -> None:
        self._watch(lambda watcher: watcher.survey(serial), Surveyed(serial, Survey({}, error=NO_CAMERA)))

    def enrol(self, figure: str, x_px: float, y_px: float) -> None:
        self._watch(
            lambda watcher: watcher.enrol(figure, x_px, y_px),
            Enrolled(figure, error=NO_CAMERA, memory=self._memory),
        )

    def forget(self, figure: str) -> None:
        self._follow(lambda surveyor: surveyor.forget(figure))

    def swap(self, a: str, b: str) -> None:
        self._follow(lambda surveyor: surveyor.swap(a, b))

    def recall(self, memory: TrackerMemory) -> None:
        self._memory = memory
        self._follow(lambda surveyor: surveyor.recall(memory))

    def close(self) -> None:
        self.use_tower(None)
        self.use_camera(None)
        self._follow(lambda surveyor: surveyor.close())
        self._closed = True
        self._worker.shutdown()

    def _later(self, task: Callable[[], None]) -> None:
        def run() -> None:
            try:
                task()
            except Exception as problem:
                log.exception("The camera could not be used")
                self.notify(f"The camera could not be used ({problem}); play on by hand.")

        if not self._closed:
            self._worker.submit(run)

    def _watch(self, ask: "Callable[[Watcher], None]", otherwise: Reading | None = None) -> None:
        def task() -> None:
            if self._watcher is not None:
                ask(self._watcher)
            elif otherwise is not None:
                self._readings.append(otherwise)

        self._later(task)

    def _follow(self, ask: "Callable[[Surveyor], None]") -> None:
        self._later(lambda: None if self._surveyor is None else ask(self._surveyor))

    def _change_camera(self, camera: str | Source | None, size: tuple[int, int]) -> None:
        old, self._watcher = self._watcher, None
        if old is not None:
            old.close()
        if camera is None:
            return
        from hardware.camera.watching.opening import watcher_for
        from hardware.camera.watching.surveyor import Surveyor
        from hardware.camera.watching.watcher import Outlets

        if self._surveyor is None:
            self._surveyor = Surveyor(self._readings.append, self.notify, self._clock)
            self._surveyor.recall(self._memory)
        outlets = Outlets(self._seen, self._surveyor, self.notify, self.recorder)
        watcher = watcher_for(camera, size, outlets, self._has_tower, self._clock)
        self._load_table(watcher)
        with self._lock:
            watcher.want(*self._roll)
            watcher.start()
            self._watcher = watcher

    def _load_table(self, watcher: "Watcher") -> None:
        from hardware.storage.table_setup import TableSetupStore

        self._table_for, held = watcher.name, self._table
        if held is None or held.calibration.camera != watcher.name:
            store = TableSetupStore(self._folder)
            stored = store.load(watcher.name)
            self._notices += store.notices
            if self._table is held:  # Otherwise a new set-up was adopted meanwhile.
                self._table = stored or held
        watcher.use(self._table)

    def _seen(self, wanted: DiceWanted, throw: "Throw | None", began: float, rested: float) -> None:
        dice, picture = ((), b"") if throw is None else (throw.dice, throw.picture)
        with self._lock:
            self._merger.camera(Thrown(wanted.serial, "camera", dice, picture), began, rested)

    def _told(self, report: Report) -> None:
        with self._lock:
            self._merger.tower(report)
        self._only_drops = isinstance(report.message, Drop)
        if self._only_drops and report.wanted is not None:
            self._watch(lambda watcher: watcher.cue())

    def _has_tower(self) -> bool:
        tower = self._tower
        return tower is not None and tower.device is not None


def _drained(waiting: deque[T]) -> list[T]:
    return [waiting.popleft() for _ in range(len(waiting))]
