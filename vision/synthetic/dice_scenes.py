"""Whole random pictures of dice among clutter, as a real camera might take them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Picture
from vision.synthetic.dice import DrawnDie, footprint, mat_to_pixels, paint_dice, top_offset
from vision.synthetic.dice_backdrops import lit, noise, random_backdrop
from vision.synthetic.dice_clutter import Spot, clay_paint, paint_clutter, paint_lump, skin_paint
from vision.synthetic.dice_solids import Floats
from vision.synthetic.dice_styles import Light, Style, random_light, random_style

STEEPEST_VIEW_DEGREES = 43


@dataclass(frozen=True)
class Scene:
    """`covered` holds the dice whose top face is partly under clay or a finger, and `clutter` where the rest is."""

    picture: Picture
    dice: tuple[DrawnDie, ...]
    covered: tuple[DrawnDie, ...]
    clutter: tuple[Spot, ...]


def random_scene(
    rng: Generator,
    side: int,
    unit: float,
    count: int,
    sides: int = 6,
    fonts: Sequence[str | None] = (None,),
    mishaps: float = 0.0,
    steepest: float = STEEPEST_VIEW_DEGREES,
    backdrop: Picture | None = None,
    maker: Callable[[Generator], Style] = random_style,
) -> Scene:
    """A square picture with up to `count` dice about `unit` pixels wide. A share `mishaps` is cocked or covered."""
    picture = random_backdrop(rng, side, unit) if backdrop is None else backdrop.copy()
    light = random_light(rng)
    things = max(0, int(rng.integers(-2, 5) if count else rng.integers(0, 10)))
    clutter = tuple((x, y) for x, y in rng.uniform(0, side, (things, 2)).tolist())
    for spot in clutter:
        paint_clutter(picture, rng, spot, min(unit, 60) * (rng.uniform(0.35, 1) if rng.random() < 0.4 else 1), light)
    dice = _lay_out(rng, _handful(rng, unit, count, sides, fonts, steepest, maker), side, mishaps)
    paint_dice(picture, dice, light)
    covered = tuple(die for die in dice if not die.tip and rng.random() < mishaps / 3)
    for die in covered:
        _cover(picture, rng, die, light)
    return Scene(photograph(picture, rng, unit), tuple(dice), covered, clutter)


def _handful(
    rng: Generator,
    unit: float,
    count: int,
    sides: int,
    fonts: Sequence[str | None],
    steepest: float,
    maker: Callable[[Generator], Style],
) -> list[DrawnDie]:
    """Dice of one to four makes under one camera, not yet placed."""
    slope, heading = math.tan(math.radians(steepest * rng.random() ** 1.15)), rng.uniform(0, 2 * math.pi)
    lean = slope * math.cos(heading), slope * math.sin(heading)
    foreshortening = rng.uniform(0, 0.7) if rng.random() < 0.55 else rng.uniform(0.7, 1.05)
    makes = [
        (replace(maker(rng), font=fonts[int(rng.integers(len(fonts)))]), unit * rng.uniform(0.88, 1.14))
        for _ in range(rng.integers(1, 5))
    ]
    dice = []
    for make in rng.integers(0, len(makes), count):
        style, size = makes[make]
        value, seed = int(rng.integers(1, sides + 1)), int(rng.integers(1 << 30))
        dice.append(DrawnDie(value, 0, 0, size, rng.uniform(0, 360), style, sides, 0, lean, foreshortening, seed))
    return dice


def _lay_out(rng: Generator, handful: list[DrawnDie], side: int, mishaps: float) -> list[DrawnDie]:
    """Place the dice that fit: scattered, or pushed against one another, often face to face."""
    placed: list[tuple[DrawnDie, Floats]] = []
    huddle, nearness = rng.choice((0.05, 0.35, 0.8)), rng.uniform(0, 0.03)
    for die in handful:
        to_pixels = mat_to_pixels(die)
        if rng.random() < mishaps * 2 / 3:
            die = replace(die, tip=rng.uniform(28, 45) if die.sides == 6 else rng.uniform(20, 27))
        start, step = side * rng.beta(2.5, 2.5, 2), rng.normal(0, 1, 2)
        if placed and (die.tip or rng.random() < huddle):
            other = placed[rng.integers(len(placed))][0]
            start = np.array([other.x, other.y])
            if rng.random() < 0.5:
                die = replace(die, turn=other.turn + 90 * rng.integers(4) + rng.normal(0, 3))
                heading = math.radians(die.turn + rng.normal(0, 12))
                step = np.array([math.cos(heading), math.sin(heading)])
        outline = footprint(die) @ to_pixels.T * (0.8 if die.tip else 1)
        spot = _slide_clear(outline, start, to_pixels @ step / np.linalg.norm(step) * 0.06, placed)
        if spot.min() > 0 and spot.max() < side:
            # A camera that is close sees each die from a slightly different side.
            x, y = die.lean + (spot - side / 2) / die.size * nearness
            die = replace(die, x=float(spot[0]), y=float(spot[1]), lean=(float(x), float(y)))
            placed.append((die, (outline + spot).astype(np.float32)))
    return [die for die, _ in placed]


def _slide_clear(outline: Floats, spot: Floats, step: Floats, placed: list[tuple[DrawnDie, Floats]]) -> Floats:
    def collides(other: DrawnDie, taken: Floats) -> bool:
        widths = math.hypot(spot[0] - other.x, spot[1] - other.y) / other.size
        if widths < 0.6 or widths > 1.8:
            return widths < 0.6
        return bool(cv2.intersectConvexConvex((outline + spot).astype(np.float32), taken)[0] > 1)

    while any(collides(other, taken) for other, taken in placed):
        spot = spot + step
    return spot


def _cover(picture: Picture, rng: Generator, die: DrawnDie, light: Light) -> None:
    heading = rng.uniform(0, 2 * math.pi)
    away = np.array([math.cos(heading), math.sin(heading)]) * die.size
    width = rng.uniform(0.5, 1)
    tip = np.array([die.x, die.y]) + top_offset(die) + away * (width / 2 + rng.uniform(-0.2, 0.12))
    stroke = tuple(tip), tuple(tip + away * rng.uniform(0, 0.5)), width * die.size
    paint_lump(picture, [stroke], clay_paint(rng) if rng.random() < 0.7 else skin_paint(rng), light)


def photograph(picture: Picture, rng: Generator, unit: float) -> Picture:
    """Add uneven light, exposure, blur, noise, sharpening and compression to a square picture."""
    side = len(picture)
    gain = np.exp(noise(rng, side, side / rng.uniform(0.5, 3)) * rng.uniform(0, 0.25) + rng.normal(-0.07, 0.12))
    if rng.random() < 0.15:
        gain *= 1 - rng.uniform(0.2, 0.6) * np.clip(noise(rng, side, side) * rng.uniform(2, 30), 0, 1)
    picture = lit(picture, gain)
    if rng.random() < 0.15:
        glare = np.clip(noise(rng, side, unit * rng.uniform(1, 5)) - 0.7, 0, 1) * rng.uniform(30, 130)
        picture = np.asarray(cv2.add(picture, cv2.cvtColor(glare.astype(np.uint8), cv2.COLOR_GRAY2BGR)), np.uint8)
    image = cv2.GaussianBlur(
        picture, (0, 0), rng.uniform(0.25, 0.35 + unit * (0.034 if rng.random() < 0.45 else 0.008))
    )
    if rng.random() < 0.06:
        streak = int(unit * rng.uniform(0.04, 0.14)) | 1
        image = cv2.blur(image, (streak, 1) if rng.random() < 0.5 else (1, streak))
    grain = rng.standard_normal(picture.shape, np.float32) * np.float32(0.5 + 9 * rng.random() ** 3)
    image = cv2.add(image, grain, dtype=cv2.CV_8U)
    if rng.random() < 0.35:
        halo = rng.uniform(0.3, 1.5)
        image = cv2.addWeighted(image, 1 + halo, cv2.GaussianBlur(image, (0, 0), rng.uniform(0.8, 2)), -halo, 0)
    encoded = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.triangular(35, 90, 98))])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
