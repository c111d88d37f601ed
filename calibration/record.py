"""A finished calibration and its stored form. Importing this loads no OpenCV."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from calibration.camera import Lens, Viewpoint
from calibration.errors import CalibrationError, NewerCalibration
from calibration.units import Hand

FORMAT = "claymaster-calibration"
VERSION = 1
ANY_STREAM = "Network camera"

Corners = tuple[tuple[float, float], ...]
Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Calibration:
    """One camera over one mat.

    `tags` gives each corner tag's four corners on the mat, in millimetres. `tray` is where dice are read:
    left, top, right and bottom, in pixels. `camera` names the device that all this belongs to.
    `area` outlines the part of the mat on which a blank sheet lay, in millimetres. `reference` is a small JPEG of
    the bare table as `view` saw it, which shows whether a later picture is from the same place and zoom.
    """

    view: Viewpoint
    tags: Mapping[int, Corners] = field(default_factory=dict)
    hand: Hand = field(default_factory=Hand)
    tray: Box | None = None
    camera: str = ""
    area: Corners = ()
    reference: bytes = field(default=b"", repr=False)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the frames that were calibrated."""
        return self.view.lens.width, self.view.lens.height

    @property
    def play_area(self) -> Corners:
        """Places round the part of the picture that is known to be table. None at all if nothing marks it."""
        return tuple(corner for tag in self.tags.values() for corner in tag) if len(self.tags) >= 4 else self.area

    def belongs_to(self, camera: str) -> bool:
        """The first release called every stream the same, so such a calibration is tried with any of them."""
        return self.camera in ("", camera) or (self.camera == ANY_STREAM and camera.startswith(ANY_STREAM))

    def for_size(self, width: int, height: int) -> "Calibration":
        """This calibration for the same picture at another resolution. Another shape of picture is refused."""
        if (width, height) == self.size:
            return self
        across, down = width / self.size[0], height / self.size[1]
        if abs(across / down - 1) > 0.005:
            raise CalibrationError(
                f"The picture is {width}x{height} but the table was set up at {self.size[0]}x{self.size[1]}; "
                "go back to that resolution or set the table up again."
            )
        tray = None
        if self.tray:
            left, top, right, bottom = self.tray
            tray = round(left * across), round(top * down), round(right * across), round(bottom * down)
        return replace(self, view=self.view.resized(width, height), tray=tray)

    def to_json(self) -> str:
        view, tags = self.view, dict(sorted(self.tags.items()))
        table = _Table(view.rotation, view.translation, tags, self.tray, self.area, self.reference)
        return _dump(view.lens, camera=self.camera, table=msgspec.to_builtins(table), hand=asdict(self.hand))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Calibration":
        """Raises CalibrationError, which names the key at fault in a damaged file."""
        stored = _load(text)
        if stored.table is None:
            raise CalibrationError("This calibration has a lens but no table; calibrate again with --flat.")
        if stored.hand is None:
            raise _damaged("Object missing required field `hand`")
        table, lens = stored.table, Lens(**msgspec.structs.asdict(stored.lens))
        view = Viewpoint(lens, table.rotation, table.translation_mm)
        if view.height_mm <= 0:
            raise _damaged("The camera is under the table - at `table.translation_mm`")
        tray = None
        if table.tray_px is not None:
            left, top, right, bottom = map(round, table.tray_px)
            tray = left, top, right, bottom
        hand = Hand(stored.hand.handspan_mm, stored.hand.finger_mm)
        return cls(view, table.tags_mm, hand, tray, stored.camera, table.area_mm, table.reference_jpeg)


def lens_to_json(lens: Lens) -> str:
    """The stored form of a calibration that went no further than the lens."""
    return _dump(lens, table=None)


# The bounds are far outside real use. They are there to refuse NaN and infinity, which Python's JSON reads.
_Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Positive = Annotated[float, Meta(gt=0, le=1e9)]
_Pixels = Annotated[int, Meta(gt=0, le=1_000_000)]
_Place = tuple[_Number, _Number]


class _Header(Struct):
    format: str
    version: int


class _Lens(Struct):
    width: _Pixels
    height: _Pixels
    fx: _Positive
    fy: _Positive
    cx: _Number
    cy: _Number
    distortion: tuple[_Number, _Number, _Number, _Number, _Number]


class _Table(Struct, omit_defaults=True):
    rotation: tuple[_Number, _Number, _Number]
    translation_mm: tuple[_Number, _Number, _Number]
    tags_mm: dict[int, Annotated[tuple[_Place, ...], Meta(min_length=4, max_length=4)]]
    tray_px: tuple[_Number, _Number, _Number, _Number] | None
    area_mm: tuple[_Place, ...] = ()
    reference_jpeg: bytes = b""


class _Hand(Struct):
    handspan_mm: _Positive
    finger_mm: _Positive


class _File(Struct):
    lens: _Lens
    table: _Table | None = None
    hand: _Hand | None = None
    camera: str = ""


def _dump(lens: Lens, **rest: object) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "lens": asdict(lens), **rest}, indent=1) + "\n"


def _load(text: str | bytes) -> _File:
    try:
        # The standard library's parser also reads the UTF-16 and the byte order marks that Notepad saves.
        plain = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        header = msgspec.convert(plain, _Header)
    except (ValueError, RecursionError, msgspec.ValidationError):
        header = None
    if header is None or header.format != FORMAT:
        raise CalibrationError("This is not a Clay Master calibration; `claymaster calibrate` makes one.")
    if header.version > VERSION:
        raise NewerCalibration("This calibration was made by a newer Clay Master; upgrade, or calibrate again.")
    try:
        return msgspec.convert(plain, _File, strict=False, str_keys=True)
    except msgspec.ValidationError as damage:
        raise _damaged(str(damage).replace("`$.", "`")) from None


def _damaged(cause: str) -> CalibrationError:
    return CalibrationError(f"This calibration is damaged ({cause}); calibrate again.")
