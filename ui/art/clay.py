"""Turns flat shapes into lit lumps of clay."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ui.art.theme import INK, Colour

Point = tuple[float, float]

SLAB_PX = 192
SLAB_CORNER_PX = 76
SLAB_FACE = 0.82
"""How bright a slab's flat face is. A tint divided by this gives the face that colour and leaves room for shine."""


class Shape:
    """One colour of clay, shaped on a board of 100 by 100 with y downwards."""

    def __init__(self, size_px: int, oversampling: int = 2) -> None:
        self._oversampling = oversampling
        self._scale = size_px * oversampling / 100
        self._mask = Image.new("L", (size_px * oversampling,) * 2)
        self._pen = ImageDraw.Draw(self._mask)
        self.cutting = False

    def ball(self, x: float, y: float, radius: float, tall: float | None = None) -> "Shape":
        tall = radius if tall is None else tall
        self._pen.ellipse(self._pixels([(x - radius, y - tall), (x + radius, y + tall)]), self._fill)
        return self

    def block(self, x: float, y: float, width: float, height: float, rounding: float) -> "Shape":
        corners = self._pixels([(x, y), (x + width, y + height)])
        self._pen.rounded_rectangle(corners, rounding * self._scale, self._fill)
        return self

    def sausage(self, thickness: float, points: Sequence[Point]) -> "Shape":
        self._pen.line(self._pixels(points), self._fill, round(thickness * self._scale))
        for x, y in points:
            self.ball(x, y, thickness / 2)
        return self

    def sheet(self, points: Sequence[Point], edge: float = 5) -> "Shape":
        self._pen.polygon(self._pixels(points), self._fill)
        return self.sausage(edge, [*points, points[0]])

    def mask(self) -> Image.Image:
        return self._mask.reduce(self._oversampling)

    @property
    def _fill(self) -> int:
        return 0 if self.cutting else 255

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


def around(x: float, y: float, radius: float, degrees: float) -> Point:
    """A point on a circle, clockwise from the top."""
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def arc(x: float, y: float, radius: float, start: float, stop: float) -> list[Point]:
    return [around(x, y, radius, start + (stop - start) * step / 20) for step in range(21)]


def star(x: float, y: float, radius: float, points: int, waist: float = 0.52) -> list[Point]:
    return [around(x, y, radius * (waist if tip % 2 else 1), 180 * tip / points) for tip in range(2 * points)]


def wobbly(x: float, y: float, wide: float, tall: float, seed: int, amount: float = 0.04) -> list[Point]:
    """An oval that was rolled by hand."""
    points = []
    for step in range(48):
        turn = step * math.tau / 48
        swell = 1 + amount * (math.sin(3 * turn + seed * 1.7) + 0.6 * math.sin(5 * turn + seed * 2.9))
        points.append((x + wide * swell * math.cos(turn), y + tall * swell * math.sin(turn)))
    return points


def blank(size_px: int) -> Image.Image:
    return Image.new("RGBA", (size_px, size_px))


def press(picture: Image.Image, mask: Image.Image, colour: Colour, roundness_px: float) -> None:
    """Stick a lump onto a picture, lit from the upper left."""
    left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
    margin = math.ceil(roundness_px * 1.5) + 1
    corner = (max(left - margin, 0), max(top - margin, 0))
    mask = mask.crop((*corner, min(right + margin, mask.width), min(bottom + margin, mask.height)))
    light = Image.fromarray((_light(mask, roundness_px) * 127 + 128).astype(np.uint8))
    light.putpalette(_shades(colour))
    lump = light.convert("RGB")
    lump.putalpha(mask)
    picture.alpha_composite(_shadow(mask, roundness_px * 0.45, 0.34), corner)
    picture.alpha_composite(lump, corner)


def _shades(colour: Colour) -> bytes:
    """A palette from this clay in shadow to this clay shining."""
    light, base = np.linspace(-1, 1, 256)[:, np.newaxis], np.array(colour)
    lit = base + (255 - base) * np.maximum(light, 0) * 0.75 + (base - (60, 30, 30)) * np.minimum(light, 0) * 0.6
    return bytes(lit.clip(0, 255).astype(np.uint8))


@cache
def slab(variant: int) -> Image.Image:
    """A grey pat of clay with uneven corners, to be stretched between them and tinted."""
    turns = np.linspace(0, math.tau, 160, endpoint=False)
    swell = 1 + 0.011 * np.sin(3 * turns + variant * 2.1) + 0.008 * np.sin(5 * turns + variant * 4.3)
    squareness = 0.52 + 0.07 * np.sin(turns + variant * 1.3) + 0.05 * np.sin(2 * turns + variant)
    x, y = (np.sign(wave) * np.abs(wave) ** squareness * swell for wave in (np.cos(turns), np.sin(turns)))
    mask = Shape(SLAB_PX, 6).sheet(list(zip(50 + 47 * x, 48.2 + 45.2 * y, strict=True)), edge=1).mask()
    light = _light(mask, 7)
    grey = SLAB_FACE + np.where(light > 0, light * 0.3, light * 0.33)
    face = Image.fromarray((grey.clip(0, 1) * 255).astype(np.uint8)).convert("RGB")
    face.putalpha(mask)
    pat = np.array(Image.alpha_composite(_shadow(mask, 4, 0.3), face))
    pat[pat[..., 3] < 8] = (200, 200, 200, 0)  # A stretched texture blends in the colour of its clear pixels.
    return Image.fromarray(pat)


@cache
def thumbprint() -> Image.Image:
    """White whorls that fade towards their rim."""
    y, x = np.mgrid[-1:1:128j, -1:1:128j]
    along, across = (x * 0.87 + y * 0.5) / 0.76, y * 0.87 - x * 0.5
    distance = np.hypot(along, across)
    ridges = (np.sin(distance * 34 + np.arctan2(across, along)) * 1.6).clip(0, 1) * ((0.95 - distance) * 3).clip(0, 1)
    whorls = Image.new("RGB", (128, 128), "white")
    whorls.putalpha(Image.fromarray((ridges * 255).astype(np.uint8)))
    return whorls


def _light(mask: Image.Image, roundness_px: float) -> np.ndarray:
    """From -1 where the surface turns away from the lamp to 1 where it faces it."""
    height = np.asarray(mask.filter(ImageFilter.GaussianBlur(roundness_px)), np.float32) / 255
    down, right = np.gradient(height)
    light: np.ndarray = (down * 1.9 + right * 0.9) * roundness_px - (1 - height) * 0.5
    return light.clip(-1, 1)


def _shadow(mask: Image.Image, drop_px: float, strength: float) -> Image.Image:
    cast = ImageChops.offset(mask, 0, max(1, round(drop_px))).filter(ImageFilter.GaussianBlur(drop_px * 0.7))
    shadow = Image.new("RGB", mask.size, INK)
    shadow.putalpha(cast.point(lambda value: value * strength))
    return shadow
