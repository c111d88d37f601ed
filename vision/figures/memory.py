"""The tracker's figures as bytes: compressed JSON, in millimetres on the mat."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from vision.figures.blots import Blot
from vision.figures.figure import Figure, Status
from vision.figures.glimpses import Glimpse
from vision.figures.heights import LEVELS, Relief, relief_of
from vision.figures.plan import Plan
from vision.figures.survey import TrackingError

FORMAT = "claymaster-figures"
VERSION = 1
MOST_BYTES = 8_000_000


def to_bytes(figures: Mapping[str, Figure], plan: Plan) -> bytes:
    stored = {name: _stored(figure, plan) for name, figure in figures.items()}
    return zlib.compress(json.dumps({"format": FORMAT, "version": VERSION, "figures": stored}).encode())


def from_bytes(memory: bytes, plan: Plan) -> dict[str, Figure]:
    try:
        stored = json.loads(zlib.decompressobj().decompress(memory, MOST_BYTES))
        if stored["format"] == FORMAT and stored["version"] > VERSION:
            raise TrackingError("These creatures were remembered by a newer Clay Master; tap each of them again.")
        return {name: _figure(figure, plan) for name, figure in stored["figures"].items()}
    except (zlib.error, ValueError, KeyError, TypeError, AttributeError, ArithmeticError) as damage:
        raise TrackingError("The memory of the creatures is damaged; tap each of them again.") from damage


def renamed(memory: bytes, names: Mapping[str, str], *, alone: bool = False) -> bytes:
    """The same figures under new names; if `alone`, only those. Nobody is left of a damaged memory."""
    try:
        stored = json.loads(zlib.decompressobj().decompress(memory, MOST_BYTES))
        figures = stored["figures"].items()
        stored["figures"] = {names.get(name, name): figure for name, figure in figures if name in names or not alone}
    except (zlib.error, ValueError, KeyError, TypeError, AttributeError):
        return b""
    return zlib.compress(json.dumps(stored).encode())


def _stored(figure: Figure, plan: Plan) -> dict[str, object]:
    return {
        "colours": figure.colours.tolist(),
        "areas_mm2": figure.areas.tolist(),
        "height_mm": figure.height_mm,
        "girth_mm": figure.girth_mm,
        "reliefs": [_stored_relief(relief, plan) for relief in figure.reliefs],
        "doubt_mm": figure.doubt_mm,
        "status": figure.status,
        "bound_for_mm": None if figure.bound_for is None else plan.place_mm(figure.bound_for),
    }


def _figure(stored: dict[str, Any], plan: Plan) -> Figure:
    areas = np.array(stored["areas_mm2"], np.float32)
    colours = np.array(stored["colours"], np.float32).reshape(len(areas), 3)
    height_mm, girth_mm = float(stored["height_mm"]), float(stored["girth_mm"])
    if not min(areas.sum(), height_mm, girth_mm, len(stored["reliefs"])) > 0 or stored["status"] not in get_args(
        Status
    ):
        raise ValueError("an impossible figure")
    reliefs = tuple(_relief(relief, plan, height_mm) for relief in stored["reliefs"])
    bound_for = None if stored["bound_for_mm"] is None else plan.cell(*stored["bound_for_mm"])
    doubt_mm = float(stored["doubt_mm"])
    return Figure(colours, areas, height_mm, girth_mm, reliefs, doubt_mm, stored["status"], bound_for=bound_for)


def _stored_relief(relief: Relief, plan: Plan) -> dict[str, object]:
    return {
        "silhouette": _stored_blot(relief.glimpse.blot, plan),
        "camera_mm": [*plan.place_mm(relief.glimpse.nadir), relief.glimpse.camera_mm],
        "chances": _text(np.rint(np.sqrt(relief.chances) * 255).astype(np.uint8)),
    }


def _relief(stored: dict[str, Any], plan: Plan, height_mm: float) -> Relief:
    x_mm, y_mm, camera_mm = stored["camera_mm"]
    glimpse = Glimpse(_blot(stored["silhouette"], plan), plan.cell(x_mm, y_mm), camera_mm)
    chances = _array(stored["chances"]).reshape(-1, LEVELS).astype(np.float64) ** 2 + 0.01
    if len(chances) != len(glimpse.balls[1]):  # Another OpenCV may round an edge the other way.
        return relief_of(glimpse, (), height_mm)
    return Relief(glimpse, chances / chances.sum(axis=1, keepdims=True))


def _stored_blot(blot: Blot, plan: Plan) -> dict[str, object]:
    corner_mm = plan.place_mm(complex(blot.left, blot.top))
    return {"corner_mm": corner_mm, "shape": blot.mask.shape, "bits": _text(np.packbits(blot.mask))}


def _blot(stored: dict[str, Any], plan: Plan) -> Blot:
    corner, (rows, columns) = plan.cell(*stored["corner_mm"]), stored["shape"]
    mask = np.unpackbits(_array(stored["bits"]))[: rows * columns].reshape(rows, columns).view(np.bool_)
    if not mask.any():
        raise ValueError("an empty silhouette")
    return Blot(round(corner.real), round(corner.imag), mask)


def _text(values: NDArray[np.uint8]) -> str:
    return base64.b64encode(values.tobytes()).decode()


def _array(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(base64.b64decode(text), np.uint8)
