"""The live watcher over a video or a recording, on the file's own clock and as fast as it goes."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from hardware.camera.recording.format import RecordingError, ReportedDie, read_recording
from hardware.camera.sources.video import VideoFile
from hardware.camera.watching.dice import as_recorded, feed
from vision.dice.reading import Die
from vision.pictures import PictureError
from vision.throws.detector import ThrowWatcher
from vision.throws.jpeg import Jpeg
from vision.throws.pacing import FramePacer


@dataclass(frozen=True)
class Report:
    """Dice reported `at_s` into the file. In a recording they answer question `serial`.

    `originally` is what was reported at the table, if that was something else. There may then be no dice now.
    """

    at_s: float
    dice: tuple[Die, ...]
    serial: int | None = None
    originally: tuple[ReportedDie, ...] | None = None


def replay_video(path: Path, sides: int) -> Iterator[Report]:
    """Every throw in a video, with a roll open from the first frame. Raises NoPicture."""
    watcher, pacer = ThrowWatcher(sides=sides), FramePacer()
    watcher.open(sides, -math.inf)
    with closing(VideoFile(path)) as video:
        while video.advance():
            if pacer.takes(video.time_s) and (throw := watcher.see(video.picture(), video.time_s)):
                yield Report(video.time_s, throw.dice)
        if throw := watcher.finish():
            yield Report(video.time_s, throw.dice)


def replay_recording(path: Path) -> Iterator[Report]:
    """Every throw in a recording, with the rolls open that were open then. Raises RecordingError."""
    watcher, began_s = ThrowWatcher(), None
    for entry, encoded in read_recording(path):
        began_s = entry.time_s if began_s is None else began_s
        try:
            jpeg = Jpeg(encoded)
        except PictureError:
            raise RecordingError(f"{path} has a damaged frame; copy it again.") from None
        if (start := entry.start) is not None:
            left, top, right, bottom = start.tray or (0, 0, 1, 1)
            if not (left < right <= jpeg.shape[1] and top < bottom <= jpeg.shape[0]):
                raise RecordingError(f"{path} is damaged (its tray lies outside its frames); copy it again.")
            watcher = ThrowWatcher(start.tray, start.sides, start.die_px)
        throw = feed(watcher, jpeg, entry.time_s, entry.roll)
        if throw is not None or entry.reported:
            yield Report(
                entry.time_s - began_s,
                () if throw is None else throw.dice,
                None if entry.roll is None else entry.roll.serial,
                None if as_recorded(throw) == entry.reported else entry.reported,
            )
