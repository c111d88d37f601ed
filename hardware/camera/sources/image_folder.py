"""A picture, or a folder of them, standing in for a camera."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from calibration.blank_pictures import fit_pictures
from calibration.boards import BoardFinder
from calibration.bumps import with_reference
from calibration.errors import CalibrationError
from calibration.lens import fit_lens
from calibration.record import Calibration
from calibration.table import fit_table, with_tags
from hardware.storage.table_setup import TableSetup
from vision.pictures import Picture, PictureError, list_pictures, load_picture

SET_UP_PICTURES = ("empty", "flat")
CALIBRATED_BY = ("calibration.json", "blank", "views")


class ImageFolder:
    """Gives each picture once, in order of name. One that is added or saved over later counts as new.

    A folder with a picture called `empty` is a recorded table. Its game is in `frames/`, or beside that picture, and
    it is calibrated by `calibration.json`, or else from `blank/`, or from `views/` and `flat`.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._shown: set[tuple[Path, int]] = set()
        beside = list_pictures(path) if path.is_dir() else []
        self._set_up = {each.stem.lower(): each for each in beside if each.stem.lower() in SET_UP_PICTURES}
        self._folder = path / "frames" if self.is_table and (path / "frames").is_dir() else path

    @property
    def is_table(self) -> bool:
        return "empty" in self._set_up and any((self._path / name).exists() for name in CALIBRATED_BY)

    def take(self, complain: Callable[[str], None]) -> Picture | None:
        """The next picture, or None if all have been given. One that cannot be read is complained of and skipped."""
        for path in self._unshown():
            try:
                return load_picture(path)
            except PictureError as problem:
                complain(str(problem))
        return None

    def _unshown(self) -> Iterator[Path]:
        with suppress(OSError, PictureError):  # A memory card can be pulled out.
            set_up = self._set_up.values() if self.is_table else ()
            for path in list_pictures(self._folder) if self._folder.is_dir() else [self._path]:
                version = path, path.stat().st_mtime_ns
                if version not in self._shown and path not in set_up:
                    self._shown.add(version)
                    yield path

    def rewind(self) -> None:
        self._shown.clear()

    def table(self) -> TableSetup:
        """The recorded table. Raises CalibrationError or PictureError."""
        empty, stored = load_picture(self._set_up["empty"]), self._path / "calibration.json"
        if stored.is_file():
            try:
                return TableSetup(Calibration.from_json(stored.read_bytes()), empty)
            except OSError as problem:
                raise CalibrationError(f"{stored} cannot be opened ({problem.strerror}); check it.") from problem
        if (self._path / "blank").is_dir():
            blanks = [(path.name, load_picture(path)) for path in list_pictures(self._path / "blank")]
            fit, bare = fit_pictures([each for each in blanks if each[1].shape == empty.shape], None, [])
            return TableSetup(with_reference(fit.calibration, bare), empty)
        if "flat" not in self._set_up:
            raise PictureError(f"{self._path} has no picture called flat; add one of the board lying on the mat.")
        finder = BoardFinder()
        views = (finder.find(load_picture(path)) for path in list_pictures(self._path / "views"))
        lens = fit_lens([view for view in views if view is not None]).lens
        return TableSetup(with_tags(fit_table(lens, load_picture(self._set_up["flat"]), finder), empty), empty)
