"""Printed icons and toys with holes or studs: things that have a die's size, outline or pips."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Picture
from vision.synthetic.dice_backdrops import Paint, random_paint, random_text
from vision.synthetic.dice_styles import Light

STICKER_PX = 96

Point = tuple[float, float]


@dataclass(frozen=True)
class Artwork:
    """What dice and clutter are printed with. `icons` are square BGRA pictures; a font of None is Pillow's own."""

    fonts: Sequence[str | None] = (None,)
    symbols: Sequence[tuple[str, str]] = ()  # A font file and one of its characters.
    icons: Sequence[Picture] = ()


def paint_badge(picture: Picture, rng: Generator, spot: Point, unit: float, icons: Sequence[Picture]) -> None:
    """A logo or a board game's icon, printed bare or on a square, round or six-sided field."""
    sticker = np.zeros((STICKER_PX, STICKER_PX, 4), np.uint8)
    bare = bool(icons) and rng.random() < 0.4
    if not bare:
        shape, aspect = int(rng.choice((4, 4, 4, 6, 32, 32, 3, 5))), rng.choice((1, 1, rng.uniform(0.6, 1)))
        if rng.random() < 0.5:
            _field(sticker, shape, 46, aspect, rng.uniform(0, 16), random_paint(rng))
        ground = (230, 235, 238) if rng.random() < 0.4 else random_paint(rng)
        _field(sticker, shape, rng.uniform(36, 44), aspect, rng.uniform(0, 16), ground)
    for _ in range(1 if bare else int(rng.choice((1, 1, 1, 2, 3)))):
        _emblem(sticker, rng, icons, 1 if bare else rng.uniform(0.4, 0.8))
    _stick(picture, sticker, rng, spot, unit * rng.uniform(0.9, 2))


def _field(sticker: Picture, corners: int, reach: float, aspect: float, rounding: float, paint: Paint) -> None:
    angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    radius = (reach - rounding) * (2**0.5 if corners == 4 else 1)
    points = (np.stack([np.cos(angles), aspect * np.sin(angles)], axis=1) * radius + STICKER_PX / 2).astype(np.int32)
    cv2.fillConvexPoly(sticker, points, (*paint, 255))
    cv2.polylines(sticker, [points], True, (*paint, 255), 1 + int(2 * rounding))


def _emblem(sticker: Picture, rng: Generator, icons: Sequence[Picture], share: float) -> None:
    ink = (25, 25, 25) if rng.random() < 0.35 else random_paint(rng)
    if not icons or (share < 1 and rng.random() < 0.2):
        text = random_text(rng, int(rng.integers(2, 4)))
        cv2.putText(sticker, text, (18, int(rng.integers(45, 75))), 2, 3 / len(text) * share, (*ink, 255), 2)
        return
    side = int(STICKER_PX * share)
    icon = cv2.resize(icons[int(rng.integers(len(icons)))], (side, side), interpolation=cv2.INTER_AREA)
    if not icon[..., :3].any():  # A one-colour icon takes any ink.
        icon[..., :3] = np.clip(ink, 0, 255)
    left, top = np.clip((STICKER_PX - side) / 2 + rng.normal(0, 5, 2), 0, STICKER_PX - side).astype(int)
    cv2.copyTo(icon, (icon[..., 3] > 127).astype(np.uint8), sticker[top : top + side, left : left + side])
    sticker[..., 3] = np.where(sticker[..., 3] > 127, 255, 0)


def paint_toy(picture: Picture, rng: Generator, spot: Point, unit: float, light: Light) -> None:
    """A brick with studs, or a strip, wheel or nut with holes right through it."""
    sticker = np.zeros((STICKER_PX, STICKER_PX, 4), np.uint8)
    paint, kind = random_paint(rng), rng.random()
    dark, bright = (*(0.4 * part for part in paint), 255), (*(0.7 * part + 90 for part in paint), 255)
    if kind < 0.6:
        across, down = [(2, 2), (3, 2), (4, 2), (4, 1), (3, 1), (2, 1), (5, 1), (3, 3), (4, 4)][rng.integers(9)]
        step = 90 / across
        _field(sticker, 4, 45, down / across, 0, paint)
        cells = itertools.product(range(across), range(down))
        holes = [(step * (x - (across - 1) / 2), step * (y - (down - 1) / 2)) for x, y in cells]
        radius, width = step * rng.uniform(0.22, 0.36), unit * across * rng.uniform(0.4, 0.7)
        studs = (across, down) in ((2, 2), (3, 2)) or rng.random() < 0.4
    else:
        _field(sticker, int(rng.choice((6, 32, 32, 3, 5))), 46, rng.choice((1, 1, 0.7)), rng.uniform(0, 12), paint)
        count = int(rng.integers(1, 8))
        ring, angles = rng.uniform(16, 28) * (count > 1), np.arange(count) * 2 * np.pi / count
        holes = list(zip(ring * np.cos(angles), ring * np.sin(angles), strict=True))
        radius, width, studs = rng.uniform(5, 10) * (2 if count == 1 else 1), unit * rng.uniform(0.8, 1.9), False
    floor = (0, 0, 0, 0) if rng.random() < 0.5 else (*(rng.uniform(0, 0.4) * part for part in paint), 255)
    for x, y in holes:
        middle = np.array([x, y]) + STICKER_PX / 2
        for shift, colour in ((2, dark), (-1.5, bright), (0, (*paint, 255) if studs else floor)):
            cv2.circle(sticker, (middle + shift * (1 if studs else -1)).astype(int).tolist(), int(radius), colour, -1)
    _stick(picture, sticker, rng, spot, width, np.array(light.shadow) * unit * rng.uniform(0.1, 0.5))


def _stick(
    picture: Picture, sticker: Picture, rng: Generator, spot: Point, width: float, shadow: np.ndarray | None = None
) -> None:
    """Lay a sticker on the picture at any angle. One that is thick casts a shadow, displaced by so many pixels."""
    reach = int(0.75 * width + (0 if shadow is None else np.abs(shadow).max())) + 3
    left, top = max(0, int(spot[0]) - reach), max(0, int(spot[1]) - reach)
    behind = picture[top : max(0, int(spot[1]) + reach), left : max(0, int(spot[0]) + reach)]
    if min(behind.shape[:2]) < 2:
        return
    side = max(2, int(width))
    small = cv2.resize(sticker, (side, side), interpolation=cv2.INTER_AREA)
    place = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    place[:, 2] += np.array(spot) - (left, top) - side / 2
    layer = cv2.warpAffine(small, place, behind.shape[1::-1]).astype(np.float32)
    lit = behind.astype(np.float32)
    if shadow is not None:
        place[:, 2] += shadow
        lit *= 1 - cv2.blur(cv2.warpAffine(small[..., 3], place, behind.shape[1::-1]), (3, 3))[..., None] / 500
    behind[:] = np.clip(lit * (1 - layer[..., 3:] / 255) + layer[..., :3], 0, 255)
