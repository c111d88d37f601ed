"""Shows a camera's frames to a ThrowWatcher, and records exactly what it was shown if the host wants that."""

from hardware.camera.recording.format import ClipStart, Entry, OpenRoll, ReportedDie
from hardware.camera.recording.recorder import Recorder
from vision.pictures import Box, Picture, encode_jpeg
from vision.throws.detector import Throw, ThrowWatcher
from vision.throws.jpeg import Jpeg
from vision.throws.stillness import Motion

RECORDED_QUALITY = 90
STILL_CLIP_S = 2.0  # A clip ends once the table has been still for this long,
LONGEST_CLIP_S = 15.0  # or after this long if it never is, but never in the middle of a throw.


def feed(watcher: ThrowWatcher, image: Picture | Jpeg, time_s: float, roll: OpenRoll | None) -> Throw | None:
    """One step of the watcher, the same for a live frame as for a replayed one."""
    if roll is None:
        watcher.close()
    else:
        watcher.open(roll.sides, roll.opened_s)
    return watcher.see(image, time_s)


def as_recorded(throw: Throw | None) -> tuple[ReportedDie, ...]:
    return () if throw is None else tuple(ReportedDie(die.value, die.doubt) for die in throw.dice)


class DiceWatch:
    """While it records, the watcher begins afresh with each clip, so that a clip alone replays to the same result."""

    def __init__(self, tray: Box | None, recorder: Recorder) -> None:
        self._tray, self._recorder = tray, recorder
        self._watcher = ThrowWatcher(tray)
        self._clip_began_s: float | None = None

    @property
    def motion(self) -> Motion:
        return self._watcher.motion

    def see(self, image: Picture | Jpeg, time_s: float, roll: OpenRoll | None) -> Throw | None:
        if not self._recorder.on:
            self._clip_began_s = None
            return feed(self._watcher, image, time_s, roll)
        jpeg = image if isinstance(image, Jpeg) else Jpeg(encode_jpeg(image, RECORDED_QUALITY))
        throw = feed(self._watcher, jpeg, time_s, roll)
        if self._clip_began_s is not None:
            # Movement while dice are asked for may be a throw that was missed, which is just what a recording is for.
            keep = throw is not None or (roll is not None and roll.asked and self._watcher.moved)
            self._recorder.add(Entry(time_s, None, roll, as_recorded(throw)), jpeg.encoded, keep=keep)
        if self._clip_is_over(time_s):
            # The next clip begins with this same frame, so that nothing can happen unseen between the two.
            start = ClipStart(self._tray, 10 if self._watcher.sides == 10 else 6, self._watcher.die_px)
            self._watcher, self._clip_began_s = ThrowWatcher(start.tray, start.sides, start.die_px), time_s
            feed(self._watcher, jpeg, time_s, roll)
            self._recorder.add(Entry(time_s, start, roll), jpeg.encoded, keep=False)
        return throw

    def _clip_is_over(self, time_s: float) -> bool:
        began_s = self._clip_began_s
        due = began_s is None or self.motion.still_for_s >= STILL_CLIP_S or time_s - began_s >= LONGEST_CLIP_S
        return due and self._watcher.between_throws
