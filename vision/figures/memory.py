"""The tracker's creatures as bytes: compressed JSON, in millimetres on the table."""

import math
import zlib
from collections.abc import Mapping
from typing import Annotated, Generic, Literal, TypeVar

import cv2
import msgspec
import numpy as np
from msgspec import Meta, Struct

from vision.figures.colours import Palette
from vision.figures.masks import Blob
from vision.figures.plan import Plan
from vision.figures.shapes import Shape, rays_through
from vision.figures.survey import Point, Status, TrackingError
from vision.figures.track import LEAST_HEIGHT_ERROR_MM, Track
from vision.pictures import Picture, encode_jpeg

VERSION = 2
MOST_BYTES = 32_000_000
UNIT_MM = 0.125  # of the rays' 16-bit numbers
PICTURE_QUALITY = 90
V1_MIDDLE, V1_ERROR = 0.4, 0.25  # Shares of its height: how high a version 1 creature's clay is taken to be.

Size = Annotated[float, Meta(gt=0, lt=1e6)]
Side = Annotated[int, Meta(gt=0, le=4096)]
Stored = TypeVar("Stored")


class _Memory(Struct, Generic[Stored]):
    format: Literal["claymaster-figures"]
    version: int
    figures: dict[str, Stored]


class _Silhouette(Struct):
    corner_mm: Point
    shape: tuple[Side, Side]
    bits: bytes


class _Shape(Struct):
    """`rays` has seven rows of little-endian 16-bit numbers: x, y, two heights, their two errors, and sureness."""

    silhouette: _Silhouette
    camera_mm: tuple[float, float, Size]
    rays: bytes = b""


class _Palette(Struct):
    colours: Annotated[list[tuple[float, float, float]], Meta(min_length=1)]
    areas_mm2: list[Annotated[float, Meta(ge=0)]]


class _Track(Struct):
    shapes: Annotated[list[_Shape], Meta(min_length=1)]
    palettes: Annotated[list[_Palette], Meta(min_length=1)]
    picture: bytes
    height_mm: Size
    height_error_mm: Size
    bulky: bool
    status: Status
    bound_for_mm: Point | None


class _TrackV1(_Palette):
    """It has no heights along rays and no picture. Both are measured when the creature is next seen."""

    reliefs: Annotated[list[_Shape], Meta(min_length=1)]
    height_mm: Size
    status: Status
    bound_for_mm: Point | None

    def upgraded(self) -> _Track:
        place = self.status, self.bound_for_mm
        return _Track(self.reliefs, [self], b"", self.height_mm, LEAST_HEIGHT_ERROR_MM, False, *place)


def to_bytes(tracks: Mapping[str, Track], plan: Plan) -> bytes:
    stored = {name: _stored(track, plan) for name, track in tracks.items()}
    return zlib.compress(msgspec.json.encode(_Memory("claymaster-figures", VERSION, stored)), 1)


def from_bytes(memory: bytes, plan: Plan) -> dict[str, Track]:
    try:
        stored = _opened(memory)
        if stored.version > VERSION:
            raise TrackingError("These creatures were remembered by a newer Clay Master; tap each of them again.")
        return {name: _track(_decoded(raw, stored.version), plan) for name, raw in stored.figures.items()}
    except (zlib.error, msgspec.DecodeError, ValueError, ArithmeticError, cv2.error) as damage:
        raise TrackingError("The memory of the creatures is damaged; tap each of them again.") from damage


def renamed(memory: bytes, names: Mapping[str, str], *, alone: bool = False) -> bytes:
    """The same creatures under new names; if `alone`, only those. Nobody is left of a damaged memory."""
    try:
        stored = _opened(memory)
    except (zlib.error, msgspec.DecodeError):
        return b""
    stored.figures = {names.get(name, name): raw for name, raw in stored.figures.items() if name in names or not alone}
    return zlib.compress(msgspec.json.encode(stored), 1)


def _opened(memory: bytes) -> _Memory[msgspec.Raw]:
    return msgspec.json.decode(zlib.decompressobj().decompress(memory, MOST_BYTES), type=_Memory[msgspec.Raw])


def _decoded(raw: msgspec.Raw, version: int) -> _Track:
    return msgspec.json.decode(raw, type=_TrackV1).upgraded() if version == 1 else msgspec.json.decode(raw, type=_Track)


def _stored(track: Track, plan: Plan) -> _Track:
    return _Track(
        [_stored_shape(shape, plan) for shape in track.shapes],
        [
            _Palette(each.colours.round().tolist(), each.areas_mm2.astype(float).round(2).tolist())
            for each in track.palettes
        ],
        b"" if track.picture is None else encode_jpeg(track.picture, PICTURE_QUALITY),
        track.height_mm,
        track.height_error_mm,
        track.bulky,
        track.status,
        None if track.bound_for is None else plan.place_mm(track.bound_for),
    )


def _track(stored: _Track, plan: Plan) -> Track:
    shapes = tuple(_shape(shape, plan, stored.height_mm) for shape in stored.shapes)
    return Track(
        shapes,
        tuple(map(_palette, stored.palettes)),
        _picture(stored.picture, shapes[0].silhouette) if stored.picture else None,
        stored.height_mm,
        stored.height_error_mm,
        stored.bulky,
        stored.status,
        bound_for=None if stored.bound_for_mm is None else plan.cell(*stored.bound_for_mm),
    )


def _palette(stored: _Palette) -> Palette:
    colours, areas = np.array(stored.colours, np.float32), np.array(stored.areas_mm2, np.float32)
    if len(colours) != len(areas) or not areas.any():
        raise ValueError("an impossible palette")
    return Palette(colours[areas > 0], areas[areas > 0])


def _picture(jpeg: bytes, silhouette: Blob) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None or picture.shape[:2] != silhouette.mask.shape:
        raise ValueError("a picture of something else")
    return np.asarray(picture, np.uint8)


def _stored_shape(shape: Shape, plan: Plan) -> _Shape:
    blob, corner = shape.silhouette, complex(shape.silhouette.left, shape.silhouette.top)
    rays = np.vstack(
        [(shape.rays - corner).real, (shape.rays - corner).imag, shape.heights_mm.T, shape.errors_mm.T, shape.sure]
    )
    return _Shape(
        _Silhouette(plan.place_mm(corner), (blob.mask.shape[0], blob.mask.shape[1]), np.packbits(blob.mask).tobytes()),
        (*plan.place_mm(shape.nadir), shape.camera_mm),
        np.rint(rays / UNIT_MM).astype("<u2").tobytes(),
    )


def _shape(stored: _Shape, plan: Plan, height_mm: float) -> Shape:
    corner, size = plan.cell(*stored.silhouette.corner_mm), stored.silhouette.shape
    mask = np.unpackbits(np.frombuffer(stored.silhouette.bits, np.uint8))[: math.prod(size)].reshape(size) > 0
    if not mask.any():
        raise ValueError("an empty silhouette")
    blob, (x_mm, y_mm, camera_mm) = Blob(round(corner.real), round(corner.imag), mask), stored.camera_mm
    if stored.rays:
        rows = np.frombuffer(stored.rays, "<u2").reshape(7, -1) * np.float32(UNIT_MM)
        rays, heights, errors = rows[0] + 1j * rows[1] + complex(blob.left, blob.top), rows[2:4].T, rows[4:6].T
        sure = rows[6] > 0
    else:
        rays = rays_through(blob)
        sure = np.ones(len(rays), np.bool_)
        heights, errors = (np.full((len(rays), 2), share * height_mm, np.float32) for share in (V1_MIDDLE, V1_ERROR))
    return Shape(blob, plan.cell(x_mm, y_mm), camera_mm, rays, heights, errors, sure)
