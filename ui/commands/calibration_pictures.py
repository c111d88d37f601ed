"""Reading the pictures, folders and videos that `calibrate` is given. Nothing is left out without a note."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from calibration.blank_pictures import LONGEST_PX
from calibration.boards import MIRRORED, BoardFinder, BoardView
from calibration.lens import LensFit, same_size
from hardware.camera.sources.video import sample_video
from ui.commands import CommandError
from vision.pictures import Picture, PictureError, is_picture, list_pictures, shrink
from vision.series import Series

MOST_VIEWS, MOST_BLANKS = 1000, 30
MOST_FRAMES = 120  # taken evenly from a video
THUMBNAIL_PX = 96
MOVED_LEVELS, MOVED_SHARE = 12, 0.002  # how much a pixel of a thumbnail changes, and how many do, when things move
MOST_NAMED = 5

Size = tuple[int, int]


class PictureFiles:
    """`notes` gathers a sentence for whatever could not be used."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.series = Series()
        self._names: dict[BoardView, str] = {}

    def board_views(self, paths: list[Path], finder: BoardFinder) -> list[BoardView]:
        files = _files(paths, "--views", MOST_VIEWS)
        views: list[BoardView] = []
        mirrored, missed = 0, []
        pictures = ((file, picture) for file in files for picture in self._pictures(file))
        for file, picture in tqdm(pictures, "Finding the board", unit=" pictures", disable=None, leave=False):
            if view := finder.find(picture):
                views.append(view)
                self._names[view] = file.name if is_picture(file) else ""
                continue
            missed += [file.name] * is_picture(file)
            mirrored += not views and finder.is_mirrored(picture)
            if mirrored >= 2:
                raise CommandError(MIRRORED)
        if not views and len(self.notes) == len(files):
            raise CommandError(self.notes[0].removeprefix("Left out: "))
        self._note(missed, "the board was not found")
        return views

    def note_unused(self, fit: LensFit) -> None:
        """A video is expected to repeat itself, so only photographs are named."""
        unused = {view: name for view, name in self._names.items() if name and view not in fit.views}
        size = fit.lens.width, fit.lens.height
        odd = [name for view, name in unused.items() if not same_size(view.size, size)]
        self._note(odd, f"the size is not {size[0]}x{size[1]} like the rest")
        self._note([name for name in unused.values() if name not in odd], "the view is blurred, bent or a repeat")

    def blanks(self, paths: list[Path]) -> tuple[list[tuple[str, Picture]], Size]:
        """Named pictures of the commonest size, shrunk to one that is workable, and the size that they had."""
        found: list[tuple[str, Size, Picture]] = []
        for file in _files(paths, "--blank", MOST_BLANKS):
            pictures = self._pictures(file) if is_picture(file) else _pauses(self._pictures(file))
            for number, picture in enumerate(pictures, 1):
                name = file.name if is_picture(file) else f"pause {number} of {file.name}"
                found.append((name, (picture.shape[1], picture.shape[0]), shrink(picture, LONGEST_PX)))
                if len(found) > MOST_BLANKS:
                    raise CommandError(f"--blank shows over {MOST_BLANKS} still pictures; five places are enough.")
        if not found:
            reason = self.notes[0].removeprefix("Left out: ") if self.notes else ""
            raise CommandError(reason or "Nothing rests in the video; let go of the sheet for a second in each place.")
        size = Counter(size for _, size, _ in found).most_common(1)[0][0]
        odd = [name for name, each, _ in found if not same_size(each, size)]
        self._note(odd, f"the size is not {size[0]}x{size[1]} like the rest")
        height, width = next(picture.shape[:2] for _, each, picture in found if each == size)
        return [(name, _padded(picture, width, height)) for name, each, picture in found if same_size(each, size)], size

    def _pictures(self, file: Path) -> Iterator[Picture]:
        try:
            yield from [self.series.load(file)] if is_picture(file) else sample_video(file, MOST_FRAMES)
        except PictureError as failure:
            self.notes.append(f"Left out: {failure}")

    def _note(self, names: list[str], reason: str) -> None:
        if names:
            more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
            self.notes.append(f"Left out: {', '.join(names[:MOST_NAMED])}{more}, where {reason}.")


def _files(paths: list[Path], option: str, most: int) -> list[Path]:
    files = [file for path in paths for file in (list_pictures(path) if path.is_dir() else [path])]
    if missing := next((file for file in files if not file.exists()), None):
        raise CommandError(f"{missing} does not exist; check the name.")
    if not 0 < len(files) <= most:
        raise CommandError(f"{option} names {len(files)} pictures; give 5 to {most}, or a video.")
    return files


def _pauses(frames: Iterator[Picture]) -> Iterator[Picture]:
    """One frame from each time that a video comes to rest."""
    last, resting = None, False
    for frame in frames:
        small = shrink(frame, THUMBNAIL_PX)
        was_resting = resting
        resting = last is not None and bool((cv2.absdiff(small, last) > MOVED_LEVELS).mean() < MOVED_SHARE)
        if resting and not was_resting:
            yield frame
        last = small


def _padded(picture: Picture, width: int, height: int) -> Picture:
    """An editor may have left a stray row or column, or taken one off."""
    spare = [(0, max(0, height - picture.shape[0])), (0, max(0, width - picture.shape[1])), (0, 0)]
    return np.pad(picture[:height, :width], spare, "edge")
