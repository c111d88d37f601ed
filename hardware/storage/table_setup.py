"""The table as it was set up: its calibration and a picture of the empty mat, stored together."""

import hashlib
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from calibration.errors import CalibrationError, NewerCalibration
from calibration.record import ANY_STREAM, Calibration
from hardware.storage.files import NewerFile, SaveError, cause_of, set_aside, sync_folder, write_whole
from vision.pictures import Picture, PictureError, encode_png, load_picture

CALIBRATION, SPARE, EMPTY = "calibration.json", "calibration.spare", "empty.png"


@dataclass(frozen=True, eq=False)
class TableSetup:
    calibration: Calibration
    empty: Picture


class TableSetupStore:
    """One set-up for each camera: the latest in the folder `table` under `home`, and the others under `tables`.

    Loading never fails: `notices` says what was amiss.
    """

    def __init__(self, home: Path) -> None:
        self.notices: list[str] = []
        self._home = home
        self._latest = home / "table"
        self._former = home / "table.old"

    def load(self, camera: str = "") -> TableSetup | None:
        """This camera's own set-up, or else the last that was saved, which `Calibration.belongs_to` may refuse."""
        with suppress(OSError):
            if not self._latest.exists() and self._former.exists():  # The power failed in the middle of `save`.
                self._former.rename(self._latest)
        latest = self._read(self._latest)
        if not camera or (latest is not None and latest.calibration.camera == camera):
            return latest
        for name in (camera, ANY_STREAM):
            if (table := self._read(self._folder_of(name))) is not None and table.calibration.belongs_to(camera):
                return table
        return latest

    def save(self, table: TableSetup) -> None:
        """Replace both parts of this camera's set-up or neither, and keep every other camera's. Raises SaveError."""
        draft, camera = self._home / "table.new", table.calibration.camera
        try:
            last = _calibration(self._latest / CALIBRATION)
            if self._latest.exists() and (last is None or _empty(self._latest) is None):
                set_aside(self._home, self._latest.iterdir())
            _write(draft, table)
            if self._latest.exists():
                kept = self._former if last is None or last.camera in ("", camera) else self._folder_of(last.camera)
                shutil.rmtree(kept, ignore_errors=True)
                kept.parent.mkdir(exist_ok=True)
                self._latest.rename(kept)
            draft.rename(self._latest)
        except OSError as problem:
            raise SaveError(f"The table's set-up cannot be saved, as {cause_of(problem)}; mend that.") from problem
        sync_folder(self._home)
        for outdated in (self._former, self._folder_of(camera)):
            shutil.rmtree(outdated, ignore_errors=True)

    def _folder_of(self, camera: str) -> Path:
        """A camera's name may hold anything, so it is no name for a folder."""
        return self._home / "tables" / hashlib.sha256(camera.encode(errors="replace")).hexdigest()[:16]

    def _read(self, folder: Path) -> TableSetup | None:
        try:
            return self._restored(folder) if folder.exists() else None
        except NewerFile as problem:
            self.notices.append(str(problem))
        except OSError as problem:
            self.notices.append(f"The table's set-up in {folder} cannot be read ({cause_of(problem)}).")
        return None

    def _restored(self, folder: Path) -> TableSetup | None:
        """A damaged calibration is set aside and restored from its spare."""
        calibration, empty = _calibration(folder / CALIBRATION), _empty(folder)
        if calibration is not None and empty is not None:
            return TableSetup(calibration, empty)
        kept = f"the damaged files are kept under {self._home}"
        calibration = calibration or _calibration(folder / SPARE)
        if calibration is not None and empty is not None:
            self.notices.append(f"The calibration was damaged and has been restored from its spare copy; {kept}.")
            with suppress(OSError):
                set_aside(self._home, folder.iterdir())
                write_whole(folder / CALIBRATION, calibration.to_json().encode())
            return TableSetup(calibration, empty)
        part = "calibration" if calibration is None else "picture of the empty mat"
        self.notices.append(f"The {part} is missing or damaged, so set the table up again; {kept}.")
        with suppress(OSError):
            set_aside(self._home, folder.iterdir())
            shutil.rmtree(folder)
        return None


def _write(folder: Path, table: TableSetup) -> None:
    text = table.calibration.to_json().encode()
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in ((EMPTY, encode_png(table.empty)), (CALIBRATION, text), (SPARE, text)):
        write_whole(folder / name, data)


def _calibration(path: Path) -> Calibration | None:
    if not path.exists():
        return None
    try:
        return Calibration.from_json(path.read_bytes())
    except NewerCalibration:
        raise NewerFile(path) from None
    except CalibrationError:
        return None


def _empty(folder: Path) -> Picture | None:
    try:
        return load_picture(folder / EMPTY)
    except PictureError:
        return None
