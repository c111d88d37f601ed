"""The table as it was set up: its calibration and a picture of the empty mat, stored together."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from calibration.errors import CalibrationError, NewerCalibration
from calibration.record import Calibration
from hardware.storage.files import NewerFile, SaveError, cause_of, set_aside, sync_folder, write_whole
from vision.pictures import Picture, PictureError, encode_png, load_picture

CALIBRATION, SPARE, EMPTY = "calibration.json", "calibration.spare", "empty.png"


@dataclass(frozen=True, eq=False)
class TableSetup:
    calibration: Calibration
    empty: Picture


class TableSetupStore:
    """The folder `table` under `home`. Loading never fails: `notices` says what was amiss."""

    def __init__(self, home: Path) -> None:
        self.notices: list[str] = []
        self._home = home
        self._folder = home / "table"
        self._former = home / "table.old"

    def load(self) -> TableSetup | None:
        """The last table that was saved. A damaged calibration is set aside and restored from its spare."""
        try:
            if not self._folder.exists() and self._former.exists():  # The power failed in the middle of `save`.
                self._former.rename(self._folder)
            return self._load() if self._folder.exists() else None
        except NewerFile as problem:
            self.notices.append(str(problem))
        except OSError as problem:
            self.notices.append(f"The table's set-up in {self._folder} cannot be read ({cause_of(problem)}).")
        return None

    def save(self, table: TableSetup) -> None:
        """Replace both parts or neither. Raises SaveError."""
        draft = self._home / "table.new"
        text = table.calibration.to_json().encode()
        try:
            if self._folder.exists() and (self._calibration(CALIBRATION) is None or self._empty() is None):
                set_aside(self._home, self._folder.iterdir())
            draft.mkdir(parents=True, exist_ok=True)
            for name, data in ((EMPTY, encode_png(table.empty)), (CALIBRATION, text), (SPARE, text)):
                write_whole(draft / name, data)
            if self._folder.exists():
                shutil.rmtree(self._former, ignore_errors=True)
                self._folder.rename(self._former)
            draft.rename(self._folder)
        except OSError as problem:
            raise SaveError(f"The table's set-up cannot be saved, as {cause_of(problem)}; mend that.") from problem
        sync_folder(self._home)
        shutil.rmtree(self._former, ignore_errors=True)

    def _load(self) -> TableSetup | None:
        calibration, empty = self._calibration(CALIBRATION), self._empty()
        if calibration is not None and empty is not None:
            return TableSetup(calibration, empty)
        kept = f"the damaged files are kept under {self._home}"
        calibration = calibration or self._calibration(SPARE)
        if calibration is not None and empty is not None:
            self.notices.append(f"The calibration was damaged and has been restored from its spare copy; {kept}.")
            table = TableSetup(calibration, empty)
            with suppress(SaveError):
                self.save(table)
            return table
        part = "calibration" if calibration is None else "picture of the empty mat"
        self.notices.append(f"The {part} is missing or damaged, so set the table up again; {kept}.")
        with suppress(OSError):
            set_aside(self._home, self._folder.iterdir())
            shutil.rmtree(self._folder)
        return None

    def _calibration(self, name: str) -> Calibration | None:
        path = self._folder / name
        if not path.exists():
            return None
        text = path.read_bytes()
        try:
            return Calibration.from_json(text)
        except NewerCalibration:
            raise NewerFile(path) from None
        except CalibrationError:
            return None

    def _empty(self) -> Picture | None:
        try:
            return load_picture(self._folder / EMPTY)
        except PictureError:
            return None
