"""A blank sheet, or a card, drawn onto a picture of a table whose viewpoint is known."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.camera import Points, Viewpoint
from calibration.paper import PAPERS, Paper
from vision.pictures import Picture
from vision.synthetic.sprites import GAMMA

SUPERSAMPLING = 4
SHADOW_SLANT = 0.5 - 0.4j  # how far the shadow falls for each millimetre of height
SHADOW_DEPTH = 0.35


@dataclass(frozen=True)
class Sheet:
    """Its middle is at x, y. It lies on `raised_mm` of something, and its two ends curl up by `curl_mm`."""

    x_mm: float = 0.0
    y_mm: float = 0.0
    turn_deg: float = 0.0
    paper: Paper = PAPERS["a4"]
    colour: tuple[float, float, float] = (236, 240, 242)
    curl_mm: float = 0.0
    raised_mm: float = 0.0

    def outline(self) -> tuple[Points, Points]:
        """Places all round its edge, and their heights."""
        run = np.linspace(-1, 1, 24, endpoint=False)
        square = np.concatenate([(run + 1j) * turn for turn in (1, -1j, -1, 1j)])
        places = (square.real * self.paper.long_mm + 1j * square.imag * self.paper.short_mm) / 2
        places = places * cmath.exp(1j * math.radians(self.turn_deg)) + complex(self.x_mm, self.y_mm)
        return np.column_stack([places.real, places.imag]), self.raised_mm + self.curl_mm * square.real**4


def with_sheet(picture: Picture, view: Viewpoint, sheet: Sheet) -> Picture:
    """A new picture. The sheet darkens towards the picture's corners, as a lens makes it."""
    places, heights = sheet.outline()
    fall = (heights + 0.3) * SHADOW_SLANT
    outline, shadow = view.to_pixels(places, heights), view.to_pixels(places + np.column_stack([fall.real, fall.imag]))
    both = np.vstack([outline, shadow])
    (left, top), (right, bottom) = np.clip([both.min(axis=0) - 6, both.max(axis=0) + 6], 0, None).astype(int).tolist()
    result = picture.copy()
    window = result[top:bottom, left:right]
    if window.size:
        cover, shade = (_cover(each - (left, top), window.shape[:2])[..., None] for each in (outline, shadow))
        down, across = np.ogrid[top : top + window.shape[0], left : left + window.shape[1]]
        off_axis = ((across - view.lens.cx) ** 2 + (down - view.lens.cy) ** 2) / view.lens.fx**2
        paper = (np.array(sheet.colour) ** GAMMA / (1 + 0.55 * off_axis[..., None])).astype(np.float32)
        table = window.astype(np.float32) ** GAMMA * (1 - SHADOW_DEPTH * shade)
        window[:] = np.rint((cover * paper + (1 - cover) * table) ** (1 / GAMMA)).clip(0, 255)
    return result


def _cover(outline: Points, shape: tuple[int, ...]) -> Points:
    """The share of each pixel that is inside. OpenCV fills half a pixel too far, so the outline is drawn in by that."""
    fine = (outline + 0.5) * SUPERSAMPLING - 0.5
    along = np.roll(fine, -1, axis=0) - np.roll(fine, 1, axis=0)
    inward = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    inward *= np.sign((inward * (fine.mean(axis=0) - fine)).sum())
    mask = np.zeros((shape[0] * SUPERSAMPLING, shape[1] * SUPERSAMPLING), np.uint8)
    cv2.fillPoly(mask, [np.rint((fine + 0.5 * inward) * 16).astype(np.int32)], 255, shift=4)
    return np.asarray(cv2.resize(mask, (shape[1], shape[0]), interpolation=cv2.INTER_AREA), np.float32) / 255
