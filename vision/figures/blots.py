"""Small masks that know where they lie on the plan, and the few operations on masks that the tracker needs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.camera import Points
from vision.figures.plan import Floats, Mask, Window


@dataclass(frozen=True, eq=False)
class Blot:
    """A pixel is a square millimetre."""

    left: int
    top: int
    mask: Mask

    @classmethod
    def cut(cls, mask: Mask, window: Window) -> "Blot":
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
    def centre(self) -> Points:
        return np.asarray(np.argwhere(self.mask).mean(axis=0)[::-1] + np.array([self.left, self.top]), np.float64)

    @cached_property
    def outline(self) -> Points:
        """The rim of its largest part."""
        rims, _ = cv2.findContours(self.mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        return np.asarray(max(rims, key=cv2.contourArea).reshape(-1, 2) + np.array([self.left, self.top]), np.float64)

    @property
    def is_round(self) -> bool:
        return self.area > 0.8 * math.pi * (cv2.minEnclosingCircle(self.outline.astype(np.float32))[1] + 0.5) ** 2

    def around(self, margin: int) -> Window:
        rows, columns = self.window
        return slice(rows.start - margin, rows.stop + margin), slice(columns.start - margin, columns.stop + margin)

    def on(self, window: Window) -> Mask:
        """This blot as a mask that covers `window`."""
        rows, columns = window
        mask = np.zeros((rows.stop - rows.start, columns.stop - columns.start), np.bool_)
        down, across = self.top - rows.start, self.left - columns.start
        part = self.mask[max(0, -down) :, max(0, -across) :]
        target = mask[max(0, down) :, max(0, across) :][: part.shape[0], : part.shape[1]]
        target[:] = part[: target.shape[0], : target.shape[1]]
        return mask

    def overlap(self, other: "Blot") -> int:
        return int(np.count_nonzero(self.mask & other.on(self.window)))

    def holds(self, cell: complex) -> bool:
        return bool(self.overlap(Blot(round(cell.real), round(cell.imag), np.ones((1, 1), np.bool_))))


def parts(mask: Mask, least_area: int = 1) -> Iterator[Blot]:
    """The connected parts, placed relative to the mask itself."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        if label and area >= least_area:
            yield Blot(x, y, labels[y : y + height, x : x + width] == label)


def whole(mask: Mask) -> Window:
    return slice(0, mask.shape[0]), slice(0, mask.shape[1])


def _morphed(mask: Mask, operation: int, radius: int) -> Mask:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), operation, disc), np.uint8).view(np.bool_)


def grown(mask: Mask, radius: int) -> Mask:
    return _morphed(mask, cv2.MORPH_DILATE, radius)


def shrunk(mask: Mask, radius: int) -> Mask:
    return _morphed(mask, cv2.MORPH_ERODE, radius)


def opened(mask: Mask, radius: int) -> Mask:
    """Without whatever is thinner than twice the radius."""
    return _morphed(mask, cv2.MORPH_OPEN, radius)


def closed(mask: Mask, radius: int) -> Mask:
    """With cracks narrower than twice the radius filled."""
    return _morphed(mask, cv2.MORPH_CLOSE, radius)


def depth(mask: Mask) -> Floats:
    """How far each pixel is from the nearest unset one."""
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5), np.float32).clip(0, 1e4)


def joined_to(mask: Mask, seed: Mask) -> Mask:
    """The connected parts that the seed touches."""
    count, found = cv2.connectedComponents(mask.view(np.uint8))
    labels = np.asarray(found, np.int32)
    wanted = np.zeros(count, np.bool_)
    wanted[labels[seed & mask]] = True
    return np.asarray(wanted[labels], np.bool_)
