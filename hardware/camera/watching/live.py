"""Watches a running camera: a stillness check for each frame, and recognition once things come to rest."""

from hardware.camera.reader import Camera, Frame
from hardware.camera.recording.format import OpenRoll
from hardware.camera.watching.dice import DiceWatch
from hardware.camera.watching.watcher import Outlets, Watcher
from hardware.sensors.interface import DiceWanted
from hardware.sensors.status import DeviceState
from hardware.storage.table_setup import TableSetup
from vision.pictures import Box
from vision.throws.stillness import Motion, Stillness

HANDS_OUT_S = 2.0
LONGEST_THROW_S = 2.0
SMALLEST_REGION_PX = 32
HOLD_S = 1.0  # Repainting the screen for each frame of a still table would cost more than decoding them.


class LiveWatcher(Watcher):
    def __init__(self, camera: Camera, outlets: Outlets) -> None:
        super().__init__(outlets)
        self._camera = camera
        self._roll: tuple[DiceWanted | None, float] = (None, 0.0)
        self._scene: tuple[int, TableSetup | None] | None = None
        self._tray: Box | None = None
        self._mat: Box | None = None
        self._dice, self._stillness = DiceWatch(None, outlets.recorder), Stillness()
        self._resting: Frame | None = None
        self._held: Frame | None = None  # Shown in place of the frames that look just like it.
        self._last_still = self._seen_at = 0.0  # When the place where dice land was last still, and last seen.
        self._settled = False  # Whether the table has come to rest since the surveyor last saw it.

    @property
    def name(self) -> str:
        return self._camera.source.name

    @property
    def status(self) -> DeviceState:
        wanted, since = self._roll
        if not self._camera.sees:
            return self._camera.status
        if wanted is not None and wanted.asked and self._seen_at - max(since, self._last_still) > HANDS_OUT_S:
            return DeviceState.HANDS_OUT
        return (
            DeviceState.SET_UP_AGAIN if self._table is not None and not self._fits(self._table) else self._camera.status
        )

    @property
    def remark(self) -> str:
        return self._camera.source.remark

    @property
    def error(self) -> str | None:
        return self._camera.error

    @property
    def reads_dice(self) -> bool:
        return self._camera.sees

    @property
    def measures(self) -> bool:
        return self._camera.sees and self._fits(self._table)

    def newest(self) -> Frame | None:
        return self._camera.newest()

    def to_show(self) -> Frame | None:
        return (self._held if self._camera.sees else None) or self.newest()

    def at_rest(self) -> Frame | None:
        return self._resting if self._camera.sees else None

    def want(self, wanted: DiceWanted | None, since: float) -> None:
        self._roll = wanted, since

    def close(self) -> None:
        super().close()
        self._camera.close()

    def step(self) -> None:
        frame = self._camera.next_frame(0.1)
        if frame is not None and self._camera.status != DeviceState.DARK:
            self._see(frame)

    def _see(self, frame: Frame) -> None:
        scene = frame.take, self._table if self._fits(self._table) else None
        if scene != self._scene:
            # Dice that turned up while the camera was away may belong to a roll that was since entered by hand.
            self._tray, self._mat = _regions(scene[1], frame)
            self._scene, self._resting, self._last_still = scene, None, frame.time
            self._dice, self._stillness = DiceWatch(self._tray, self._outlets.recorder), Stillness(self._mat)
        self._watch_dice(frame)
        motion = self._motion_on_mat(frame)
        self._resting = frame if motion.still else None
        if not (motion.still and self._dice.motion.still):
            self._held = None
        elif self._held is None or frame.time - self._held.time >= HOLD_S:
            self._held = frame
        if (motion if self._tray is None else self._dice.motion).still:
            self._last_still = frame.time
        self._seen_at = frame.time
        self._settled |= motion.settled
        if self.measures:
            self._outlets.surveyor.see(frame.image, frame.time, still=motion.still, settled=self._settled)
            self._settled = False

    def _motion_on_mat(self, frame: Frame) -> Motion:
        """With no tray, the dice's own check covers the whole picture, and mostly saves making a second."""
        if self._tray is None and self._dice.motion.still and self._resting is not None:
            return Motion(still=True)
        return self._stillness.see(frame.image, frame.time)

    def _watch_dice(self, frame: Frame) -> None:
        wanted, since = self._roll
        throw = self._dice.see(frame.image, frame.time, _open_roll(wanted, since))
        if throw is not None and wanted is not None:
            self._outlets.thrown(wanted, throw, max(self._last_still, frame.time - LONGEST_THROW_S), frame.time)


def _open_roll(wanted: DiceWanted | None, since: float) -> OpenRoll | None:
    """Only d6 and d10 can be read."""
    if wanted is None or wanted.sides not in (6, 10):
        return None
    return OpenRoll(wanted.serial, wanted.count, 10 if wanted.sides == 10 else 6, wanted.asked, since)


def _regions(table: TableSetup | None, frame: Frame) -> tuple[Box | None, Box | None]:
    """The tray and the mat, where they are known. Players fidget at the picture's edges all game long."""
    if table is None:
        return None, None
    width, height = frame.size
    calibration, mat = table.calibration.for_size(width, height), None
    if calibration.play_area:
        corners = calibration.view.to_pixels(calibration.play_area)
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        mat = round(left), round(top), round(right), round(bottom)
    return _inside(calibration.tray, width, height), _inside(mat, width, height)


def _inside(box: Box | None, width: int, height: int) -> Box | None:
    if box is None:
        return None
    left, top, right, bottom = max(box[0], 0), max(box[1], 0), min(box[2], width), min(box[3], height)
    return (left, top, right, bottom) if min(right - left, bottom - top) >= SMALLEST_REGION_PX else None
