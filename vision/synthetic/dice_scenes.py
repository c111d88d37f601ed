"""Whole random pictures of dice among clutter, as a real camera might take them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Picture
from vision.synthetic.dice import DrawnDie, footprint, mat_to_pixels, paint_dice, top_offset
from vision.synthetic.dice_backdrops import random_backdrop
from vision.synthetic.dice_clutter import Spot, clay_paint, paint_clutter, paint_lump, skin_paint
from vision.synthetic.dice_print import Artwork, paint_badge
from vision.synthetic.dice_solids import Floats, rotation
from vision.synthetic.dice_styles import Engraving, Light, Style, random_light, random_numeral_style, random_style
from vision.synthetic.exposure import photograph

STEEPEST_VIEW_DEGREES = 43
WIDEST_LENS_DEGREES = 45  # from its axis. Any steeper view is that of a tilted camera.
PLAIN_ARTWORK = Artwork()

Sort = Literal["pips", "d4", "d6", "d8", "d10", "d12", "d20", "d100"]  # All but the first bear numerals.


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
    sorts: Sequence[Sort] = ("pips",),
    artwork: Artwork = PLAIN_ARTWORK,
    mishaps: float = 0.0,
    steepest: float = STEEPEST_VIEW_DEGREES,
    backdrop: Picture | None = None,
) -> Scene:
    """A square picture with up to `count` dice about `unit` pixels wide. A share `mishaps` is cocked or covered.

    Each make of die is of a sort picked from `sorts`, so a sort that is named twice is twice as common.
    """
    picture = random_backdrop(rng, side, unit) if backdrop is None else backdrop.copy()
    light = random_light(rng)
    things = max(0, int(rng.integers(-2, 5) if count else rng.integers(0, 10)))
    clutter = tuple((x, y) for x, y in rng.uniform(0, side, (things, 2)).tolist())
    for spot in clutter:
        size = min(unit, 60) * (rng.uniform(0.35, 1) if rng.random() < 0.3 else 1)
        if rng.random() < 0.4:
            paint_badge(picture, rng, spot, size, artwork.icons)
        else:
            paint_clutter(picture, rng, spot, size, light)
    handful = _handful(rng, unit, count, sorts, artwork, steepest)
    if handful and rng.random() < 0.1:
        picture = _camouflaged(picture, handful[0].style)
    lined_up = count > 1 and all(die.sides == 6 for die in handful) and rng.random() < 0.14
    dice = _line_up(rng, handful, side) if lined_up else _lay_out(rng, handful, side, mishaps)
    paint_dice(picture, dice, light)
    covered = tuple(die for die in dice if not die.tip and rng.random() < mishaps / 3)
    for die in covered:
        _cover(picture, rng, die, light)
    detail = unit if all(die.pipped for die in dice) else unit / 2  # Blur that spares pips leaves nothing of a numeral.
    return Scene(photograph(picture, rng, detail), tuple(dice), covered, clutter)


def _camouflaged(picture: Picture, style: Style) -> Picture:
    """The backdrop dyed so that most of it has a die's own colour, like white paper under a white die."""
    usual = np.median(picture[::8, ::8].reshape(-1, 3), axis=0)
    return np.asarray(cv2.transform(picture, np.diag((np.array(style.body) * 240 + 5) / (usual + 5))), np.uint8)


def _make(rng: Generator, sort: Sort, artwork: Artwork) -> tuple[int, Style]:
    """The sides and the style of one make of die."""
    if sort == "pips":
        sides, style = 6, random_style(rng)
    else:
        sides = 10 if sort == "d100" else int(sort[1:])
        style = random_numeral_style(rng, sides, artwork.fonts[int(rng.integers(len(artwork.fonts)))])
    engraving = style.engraving
    if sort == "d100":
        engraving = replace(engraving, tens=True, turn=rng.choice((0, 90, 90, 270)), drop=engraving.drop / 2)
    elif artwork.symbols and rng.random() < 0.1:
        font, symbol = artwork.symbols[int(rng.integers(len(artwork.symbols)))]
        engraving = Engraving(height=rng.uniform(0.5, 0.7)) if sort == "pips" else engraving
        engraving = replace(engraving, symbols=((int(rng.choice((1, sides))), symbol),), symbol_font=font)
    return sides, replace(style, engraving=engraving)


def _handful(
    rng: Generator, unit: float, count: int, sorts: Sequence[Sort], artwork: Artwork, steepest: float
) -> list[DrawnDie]:
    """Dice of one or several makes under one camera, not yet placed."""
    degrees, heading = steepest * rng.random() ** 1.15, rng.uniform(0, 2 * math.pi)
    slope = math.tan(math.radians(degrees))
    lean = slope * math.cos(heading), slope * math.sin(heading)
    overhead = rng.random() < 0.55 and degrees < WIDEST_LENS_DEGREES
    foreshortening = rng.uniform(0, 0.7) if overhead else rng.uniform(0.7, 1.05)
    makes = [
        (*_make(rng, sorts[int(rng.integers(len(sorts)))], artwork), unit * rng.uniform(0.88, 1.14))
        for _ in range(min(count, rng.choice((1, 2, 4, 9)) if set(sorts) == {"pips"} else count))
    ]
    dice = []
    for at in range(count):
        sides, style, size = makes[at % len(makes)]
        value, seed = int(rng.integers(1, sides + 1)), int(rng.integers(1 << 30))
        dice.append(DrawnDie(value, 0, 0, size, rng.uniform(0, 360), style, sides, 0, lean, foreshortening, seed))
    return dice


def _line_up(rng: Generator, handful: list[DrawnDie], side: int) -> list[DrawnDie]:
    """Those that fit when pressed into rows, as when a roll is gathered to be counted."""
    first, across = handful[0], int(rng.integers(2, 7))
    to_pixels = mat_to_pixels(first) @ rotation((0, 0, 1), first.turn)[:2, :2] * (1 + 0.1 * rng.random() ** 2)
    dice = []
    for at, die in enumerate(handful):
        x, y = (side / 2 + to_pixels @ (at % across - across / 2, at // across - len(handful) / across / 2)).tolist()
        if 0 < x < side and 0 < y < side:
            dice.append(replace(die, x=x, y=y, size=first.size, turn=first.turn + 90 * int(rng.integers(4))))
    return dice


def _lay_out(rng: Generator, handful: list[DrawnDie], side: int, mishaps: float) -> list[DrawnDie]:
    """Place the dice that fit: scattered, or pushed against one another, often face to face."""
    placed: list[tuple[DrawnDie, Floats]] = []
    huddle, nearness = rng.choice((0.05, 0.35, 0.8)), rng.uniform(0, 0.03)
    for die in handful:
        to_pixels = mat_to_pixels(die)
        if die.sides in (6, 10) and rng.random() < mishaps * 2 / 3:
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
