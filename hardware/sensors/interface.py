"""What the camera and the tower offer the rest of the app. Importing this loads no OpenCV.

Every call returns at once. Answers come back later through `take`, stamped with the serial they were asked for.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from calibration.units import Hand
from hardware.sensors.status import Status
from vision.dice.reading import Die
from vision.figures.survey import Survey

if TYPE_CHECKING:
    from calibration.record import Calibration
    from hardware.camera.reader import Frame, Source
    from hardware.storage.settings import Settings
    from hardware.storage.table_setup import TableSetup
    from vision.pictures import Picture


class DeviceError(Exception):
    """A camera or tower was named that can never work. The message is one sentence for the user."""


@dataclass(frozen=True)
class DiceWanted:
    """A roll that is open. One that was not `asked` for is only on offer, like "Again? Just roll"."""

    serial: int
    count: int
    sides: int
    asked: bool = True


@dataclass(frozen=True)
class Thrown:
    """Dice thrown while question `serial` was open, however many. None at all means an unreadable throw.

    `picture` is a small JPEG of them, if a camera saw them.
    """

    serial: int
    source: Literal["camera", "tower"]
    dice: tuple[Die, ...]
    picture: bytes = b""


@dataclass(eq=False)
class TrackerMemory:
    """What the tracker knows of one match's figures, as it is saved. This is the only copy.

    Once it is handed to `Sensors.recall`, the surveyor's thread alone writes `data`, and anybody may read it.
    """

    data: bytes = b""


@dataclass(frozen=True)
class Surveyed:
    """The figures, after the table came to rest or because question `serial` asked. `memory` marks whose they are."""

    serial: int | None
    survey: Survey
    memory: TrackerMemory | None = None


@dataclass(frozen=True)
class Enrolled:
    """The outcome of `Sensors.enrol`: a PNG portrait cut from the picture, or why no clay was found there."""

    figure: str
    portrait: bytes = b""
    error: str | None = None
    memory: TrackerMemory | None = None


Reading = Thrown | Surveyed | Enrolled


class Sensors:
    """A table with no devices, where everything is entered by hand. `hardware.rig.Rig` is the one with devices."""

    @property
    def status(self) -> Status:
        return Status()

    @property
    def hand(self) -> Hand:
        """The units that the table was set up with."""
        return Hand()

    @property
    def camera_name(self) -> str:
        """For `Calibration.camera`: a table that was set up under another name is not measured."""
        return ""

    @property
    def table(self) -> "TableSetup | None":
        """The calibration and empty mat, once a camera has started."""
        return None

    def override_camera(self, source: "Source | None") -> None:
        """Use this camera for now, such as a phone. None brings back the last, unless the host has chosen another."""

    def adopt(self, calibration: "Calibration", empty: "Picture", *, keep: bool = True) -> None:
        """Measure with this set-up from now on. With `keep` it is saved first, and SaveError changes nothing."""

    def frame_at_rest(self) -> "Frame | None":
        """The latest frame that was examined, if the table is still in it: fit to calibrate from."""
        return None

    def newest_frame(self) -> "Frame | None":
        return None

    def frame_to_show(self) -> "Frame | None":
        """For the live picture: the newest frame, renewed only now and then while nothing moves in it."""
        return self.newest_frame()

    def take(self) -> list[Reading]:
        """All that has arrived since the last call, oldest first."""
        return []

    def take_notices(self) -> list[str]:
        """Sentences for the user since the last call, such as that a damaged calibration was set aside."""
        return []

    def want(self, wanted: DiceWanted | None) -> None:
        """Say which roll is open, if any. Each throw from now until the next call is reported, once."""

    def survey(self, serial: int) -> None:
        """Ask where the figures stand. One `Surveyed` follows within about two seconds, if only to report error."""

    def enrol(self, figure: str, x_px: float, y_px: float) -> None:
        """Follow the clay under this pixel as `figure`, which may be known already."""

    def forget(self, figure: str) -> None:
        """Stop following a figure."""

    def swap(self, a: str, b: str) -> None:
        """Expect these two figures in each other's places."""

    def recall(self, memory: TrackerMemory) -> None:
        """Follow these figures from now on, and keep `memory` up to date. No reading of earlier ones will arrive."""

    def configure(self, settings: "Settings", chosen: Collection[str] = ()) -> None:
        """Switch to any camera or tower that the host has just chosen. Raises DeviceError if it can never work.

        `chosen` names settings that were picked afresh, which count even if they are the same as before.
        """

    def close(self) -> None:
        """Stop the devices and wait for their threads."""
