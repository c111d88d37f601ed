"""Watches a running camera: a stillness check for each frame, and recognition once things come to rest."""

from dataclasses import replace

from hardware.camera import Camera, Frame
from hardware.sensors import DiceWanted
from hardware.watching.watcher import Outlets, Watcher
from vision.pictures import Box
from vision.stillness import Stillness
from vision.throws import Throw, ThrowWatcher


class LiveWatcher(Watcher):
    def __init__(self, camera: Camera, outlets: Outlets) -> None:
        super().__init__(outlets)
        self._camera = camera
        self._roll: tuple[DiceWanted | None, float] = (None, 0.0)
        self._roll_told: tuple[DiceWanted | None, float] | None = None
        self._scene: tuple[int, Box | None] | None = None
        self._throws, self._stillness = ThrowWatcher(), Stillness()
        self._number = 0
        self._resting: Frame | None = None
        self._last_still = 0.0
        self._settled = False  # Whether the table has come to rest since the surveyor last saw it.

    @property
    def name(self) -> str:
        return self._camera.source.name

    @property
    def word(self) -> str:
        stale = self._camera.sees and self._table is not None and not self._fits(self._table)
        return "set up again" if stale else self._camera.word

    @property
    def trouble(self) -> str | None:
        return self._camera.trouble

    @property
    def reads_dice(self) -> bool:
        return self._camera.sees

    @property
    def measures(self) -> bool:
        return self._camera.sees and self._fits(self._table)

    def newest(self) -> Frame | None:
        return self._camera.newest()

    def at_rest(self) -> Frame | None:
        return self._resting if self._camera.sees else None

    def want(self, wanted: DiceWanted | None, since: float) -> None:
        self._roll = wanted, since

    def close(self) -> None:
        super().close()
        self._camera.close()

    def step(self) -> None:
        frame = self._camera.after(self._number, 0.1)
        if frame is not None:
            self._number = frame.number
            if self._camera.word != "dark":
                self.see(frame)

    def see(self, frame: Frame) -> None:
        tray = self._tray(frame)
        if (frame.take, tray) != self._scene:
            # Dice that turned up while the camera was away may belong to a roll that was since entered by hand.
            self._scene, self._roll_told = (frame.take, tray), None
            self._throws, self._stillness = ThrowWatcher(), Stillness()
        self._watch_dice(frame, tray)
        motion = self._throws.motion if tray is None else self._stillness.see(frame.picture, frame.time)
        self._resting = frame if motion.still else None
        self._settled |= motion.settled
        if self.measures:
            self._outlets.surveyor.see(frame.picture, frame.time, still=motion.still, settled=self._settled)
            self._settled = False

    def _watch_dice(self, frame: Frame, tray: Box | None) -> None:
        wanted, since = roll = self._roll
        if roll != self._roll_told:
            self._roll_told = roll
            if wanted is None:
                self._throws.close()
            else:
                self._throws.open(wanted.sides, since)
        left, top, right, bottom = tray or (0, 0, frame.picture.shape[1], frame.picture.shape[0])
        throw = self._throws.see(frame.picture[top:bottom, left:right], frame.time)
        if throw is not None and wanted is not None:
            self._outlets.thrown(wanted, _shifted(throw, left, top), self._last_still, frame.time)
        if self._throws.motion.still:
            self._last_still = frame.time

    def _tray(self, frame: Frame) -> Box | None:
        table, (height, width) = self._table, frame.picture.shape[:2]
        tray = table.calibration.for_size(width, height).tray if table is not None and self._fits(table) else None
        if tray is None:
            return None
        left, top, right, bottom = max(tray[0], 0), max(tray[1], 0), min(tray[2], width), min(tray[3], height)
        return (left, top, right, bottom) if min(right - left, bottom - top) >= 32 else None


def _shifted(throw: Throw, across: int, down: int) -> Throw:
    """From the tray's pixels to the frame's."""
    boxes = ((die.box[0] + across, die.box[1] + down, die.box[2] + across, die.box[3] + down) for die in throw.dice)
    return replace(throw, dice=tuple(replace(die, box=box) for die, box in zip(throw.dice, boxes, strict=True)))
