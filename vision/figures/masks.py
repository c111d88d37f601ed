"""Small masks that know where they lie on the plan, and the few operations on masks that the tracker needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Points
from vision.figures.plan import Floats, Mask, Window

POLYGON_MM = 0.8

Places = NDArray[np.complexfloating[Any, Any]]
"""Places on the plan, as column + row * j. That makes a turn a multiplication."""
Value = TypeVar("Value", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Blob:
    """A pixel is a square millimetre."""

    left: int
    top: int
    mask: Mask

    @classmethod
    def cut(cls, mask: Mask, window: Window) -> "Blob":
        """The set part of a mask that covers `window`."""
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        return cls(window[1].start + x, window[0].start + y, mask[y : y + height, x : x + width].copy())

    @property
    def window(self) -> Window:
        return slice(self.top, self.top + self.mask.shape[0]), slice(self.left, self.left + self.mask.shape[1])

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.mask))

    @cached_property
    def places(self) -> Places:
        """Its pixels, in reading order."""
        rows, columns = np.nonzero(self.mask)
        return np.asarray(columns + self.left + 1j * (rows + self.top), np.complex64)

    @cached_property
    def centre(self) -> complex:
        return complex(self.places.mean(dtype=np.complex128))

    @cached_property
    def middle(self) -> complex:
        """The pixel that is deepest inside it. Its centre may well be outside."""
        column, row = cv2.minMaxLoc(distance_inside(self.on(self.around(1))))[3]
        return complex(self.left + column - 1, self.top + row - 1)

    @cached_property
    def outline(self) -> Points:
        """The rim of its largest part."""
        rims, _ = cv2.findContours(self.mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        return np.asarray(max(rims, key=cv2.contourArea).reshape(-1, 2) + np.array([self.left, self.top]), np.float64)

    @cached_property
    def corners(self) -> tuple[complex, ...]:
        """Its outline as a polygon, within `POLYGON_MM`."""
        polygon = cv2.approxPolyDP(self.outline.astype(np.float32), POLYGON_MM, closed=True)
        return tuple((polygon.reshape(-1, 2) @ (1, 1j)).tolist())

    def around(self, margin: int) -> Window:
        rows, columns = self.window
        return slice(rows.start - margin, rows.stop + margin), slice(columns.start - margin, columns.stop + margin)

    def on(self, window: Window) -> Mask:
        """This blob as a mask that covers `window`."""
        rows, columns = window
        own = slice(rows.start - self.top, rows.stop - self.top)
        return cropped(self.mask, (own, slice(columns.start - self.left, columns.stop - self.left)))

    def overlap(self, other: "Blob") -> int:
        if any(a.start >= b.stop or b.start >= a.stop for a, b in zip(self.window, other.window, strict=True)):
            return 0
        return int(np.count_nonzero(self.mask & other.on(self.window)))

    def distance_to(self, place: complex) -> float:
        return float(np.abs(self.places - place).min())


def union(blobs: Sequence[Blob]) -> Blob:
    if len(blobs) == 1:
        return blobs[0]
    rows = slice(min(blob.top for blob in blobs), max(blob.window[0].stop for blob in blobs))
    columns = slice(min(blob.left for blob in blobs), max(blob.window[1].stop for blob in blobs))
    return Blob(columns.start, rows.start, np.logical_or.reduce([blob.on((rows, columns)) for blob in blobs]))


def squared_distances(one: Places, other: Places) -> Floats:
    """A row for each of the first places, and a column for each of the others."""
    across, down = one.real[..., None] - other.real, one.imag[..., None] - other.imag
    return np.asarray(across * across + down * down, np.float32)


def cropped(image: NDArray[Value], window: Window) -> NDArray[Value]:
    """Part of an image of the plan, with zeros wherever the window overhangs it."""
    rows, columns = window
    part = np.zeros((rows.stop - rows.start, columns.stop - columns.start, *image.shape[2:]), image.dtype)
    inside = image[max(0, rows.start) : max(0, rows.stop), max(0, columns.start) : max(0, columns.stop)]
    part[max(0, -rows.start) :, max(0, -columns.start) :][: inside.shape[0], : inside.shape[1]] = inside
    return part


def at(image: NDArray[Value], places: Places, cell_mm: int = 1) -> NDArray[Value]:
    """The nearest pixel of an image of the plan to each place."""
    height, width = image.shape[:2]
    rows = np.clip((places.imag + 0.5) / cell_mm, 0, height - 1).astype(np.int32)
    columns = np.clip((places.real + 0.5) / cell_mm, 0, width - 1).astype(np.int32)
    values: NDArray[Value] = image.reshape(height * width, *image.shape[2:]).take(rows * width + columns, axis=0)
    return values


def components(mask: Mask, least_area: int = 1, window: Window | None = None) -> Iterator[Blob]:
    """The connected parts of a mask that covers `window`, or else starts at the plan's corner."""
    top, left = (window[0].start, window[1].start) if window else (0, 0)
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    if not width:
        return
    top, left = top + y, left + x
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask[y : y + height, x : x + width].view(np.uint8))
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        if label and area >= least_area:
            yield Blob(left + x, top + y, labels[y : y + height, x : x + width] == label)


def whole(mask: Mask) -> Window:
    return slice(0, mask.shape[0]), slice(0, mask.shape[1])


def _morphed(mask: Mask, operation: int, radius: int) -> Mask:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), operation, disc), np.uint8).view(np.bool_)


def dilated(mask: Mask, radius: int) -> Mask:
    return _morphed(mask, cv2.MORPH_DILATE, radius)


def eroded(mask: Mask, radius: int) -> Mask:
    return _morphed(mask, cv2.MORPH_ERODE, radius)


def opened(mask: Mask, radius: int) -> Mask:
    """Without whatever is thinner than twice the radius."""
    return _morphed(mask, cv2.MORPH_OPEN, radius)


def closed(mask: Mask, radius: int) -> Mask:
    """With cracks narrower than twice the radius filled."""
    return _morphed(mask, cv2.MORPH_CLOSE, radius)


def distance_inside(mask: Mask) -> Floats:
    """How far each pixel is from the nearest unset one."""
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5), np.float32).clip(
        0, sum(mask.shape)
    )


def connected_to(mask: Mask, seed: Mask) -> Mask:
    """The connected parts that the seed touches."""
    count, found = cv2.connectedComponents(mask.view(np.uint8))
    labels = np.asarray(found, np.int32)
    wanted = np.zeros(count, np.bool_)
    wanted[labels[seed & mask]] = True
    return np.asarray(wanted[labels], np.bool_)
