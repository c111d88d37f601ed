"""The tracker's figures as bytes: compressed JSON, in millimetres on the mat."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from vision.figures.blots import Blot
from vision.figures.figure import Figure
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
    except (zlib.error, ValueError, KeyError, TypeError, AttributeError, OverflowError) as damage:
        raise TrackingError("The memory of the creatures is damaged; tap each of them again.") from damage


def _stored(figure: Figure, plan: Plan) -> dict[str, object]:
    return {
        "colours": figure.colours.tolist(),
        "areas_mm2": figure.areas.tolist(),
        "height_mm": figure.height_mm,
        "girth_mm": figure.girth_mm,
        "silhouette": _stored_blot(figure.blot, plan),
        "place_mm": figure.place_mm,
        "status": figure.status,
        "expected": figure.expected,
    }


def _stored_blot(blot: Blot, plan: Plan) -> dict[str, object]:
    return {
        "corner_mm": plan.to_mm((blot.left, blot.top))[0].tolist(),
        "shape": blot.mask.shape,
        "bits": base64.b64encode(np.packbits(blot.mask).tobytes()).decode(),
    }


def _blot(stored: dict[str, Any], plan: Plan) -> Blot:
    left, top = map(round, plan.to_cells(stored["corner_mm"])[0].tolist())
    rows, columns = stored["shape"]
    bits = np.unpackbits(np.frombuffer(base64.b64decode(stored["bits"]), np.uint8))
    if not bits[: rows * columns].any():
        raise ValueError("an empty silhouette")
    return Blot(left, top, bits[: rows * columns].reshape(rows, columns).view(np.bool_))


def _figure(stored: dict[str, Any], plan: Plan) -> Figure:
    areas = np.array(stored["areas_mm2"], np.float32)
    colours = np.array(stored["colours"], np.float32).reshape(len(areas), 3)
    x_mm, y_mm = map(float, stored["place_mm"])
    height_mm, girth_mm = float(stored["height_mm"]), float(stored["girth_mm"])
    if not min(areas.sum(), height_mm, girth_mm) > 0 or stored["status"] not in ("seen", "hidden", "missing"):
        raise ValueError("an impossible figure")
    blot = _blot(stored["silhouette"], plan)
    return Figure(colours, areas, height_mm, girth_mm, blot, (x_mm, y_mm), stored["status"], bool(stored["expected"]))
