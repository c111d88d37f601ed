"""A finished calibration and its stored form. Importing this loads no OpenCV."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from calibration.camera import Lens, Triple, Viewpoint
from calibration.errors import CalibrationError
from calibration.units import Hand

FORMAT = "claymaster-calibration"
VERSION = 1

Corners = tuple[tuple[float, float], ...]
Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Calibration:
    """One camera over one mat.

    `tags` gives each corner tag's four corners on the mat, in millimetres. `tray` is where dice are read:
    left, top, right and bottom, in pixels. `camera` names the device that all this belongs to.
    """

    view: Viewpoint
    tags: Mapping[int, Corners] = field(default_factory=dict)
    hand: Hand = field(default_factory=Hand)
    tray: Box | None = None
    camera: str = ""

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the frames that were calibrated."""
        return self.view.lens.width, self.view.lens.height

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
        table = {
            "rotation": self.view.rotation,
            "translation_mm": self.view.translation,
            "tags_mm": {str(tag): corners for tag, corners in sorted(self.tags.items())},
            "tray_px": self.tray,
        }
        return _dump(self.view.lens, camera=self.camera, table=table, hand=asdict(self.hand))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Calibration":
        stored = _load(text)
        if stored.get("table") is None and "lens" in stored:
            raise CalibrationError("This calibration has a lens but no table; calibrate again with --flat.")
        try:
            return _calibration_from(stored)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as damage:
            raise CalibrationError("This calibration is damaged; calibrate again.") from damage


def lens_to_json(lens: Lens) -> str:
    """The stored form of a calibration that went no further than the lens."""
    return _dump(lens, table=None)


def _dump(lens: Lens, **rest: object) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "lens": asdict(lens), **rest}, indent=1) + "\n"


def _load(text: str | bytes) -> dict[str, Any]:
    try:
        stored = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT or not isinstance(stored.get("version"), int):
        raise CalibrationError("This is not a Clay Master calibration; `claymaster calibrate` makes one.")
    if stored["version"] > VERSION:
        raise CalibrationError("This calibration was made by a newer Clay Master; upgrade, or calibrate again.")
    return stored


def _numbers(values: Any, count: int) -> tuple[float, ...]:
    numbers = tuple(float(value) for value in values)
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        raise ValueError(f"expected {count} finite numbers")
    return numbers


def _pair(values: Any) -> tuple[float, float]:
    x, y = _numbers(values, 2)
    return x, y


def _triple(values: Any) -> Triple:
    x, y, z = _numbers(values, 3)
    return x, y, z


def _calibration_from(stored: dict[str, Any]) -> Calibration:
    optics, table = stored["lens"], stored["table"]
    fx, fy, cx, cy = _numbers((optics[name] for name in ("fx", "fy", "cx", "cy")), 4)
    lens = Lens(int(optics["width"]), int(optics["height"]), fx, fy, cx, cy, _numbers(optics["distortion"], 5))
    view = Viewpoint(lens, _triple(table["rotation"]), _triple(table["translation_mm"]))
    hand = Hand(*_pair((stored["hand"]["handspan_mm"], stored["hand"]["finger_mm"])))
    tags = {int(tag): tuple(map(_pair, corners)) for tag, corners in table["tags_mm"].items()}
    sizes = lens.width, lens.height, fx, fy, view.height_mm, hand.handspan_mm, hand.finger_mm
    if min(sizes) <= 0 or any(len(corners) != 4 for corners in tags.values()):
        raise ValueError("impossible sizes")
    tray = None
    if table["tray_px"] is not None:
        left, top, right, bottom = map(round, _numbers(table["tray_px"], 4))
        tray = left, top, right, bottom
    return Calibration(view, tags, hand, tray, str(stored["camera"]))
