"""What drawn dice are made of, and the light they lie in. Colours are blue, green and red from 0 to 1."""

import colorsys
import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from vision.synthetic.dice_solids import D10_SLOPE, solid

Colour = tuple[float, float, float]
Pattern = Literal["plain", "marbled", "two-tone", "speckled", "veined", "wood"]


@dataclass(frozen=True)
class Engraving:
    """How a make of die is numbered. `height` and `drop` are in die widths, and other lengths in numeral heights."""

    font: str | None = None  # A font file; None is Pillow's own.
    height: float = 0.38
    width: float = 1.0
    weight: float = 0.015  # How much thicker than the font's own each side of a stroke is.
    slant: float = 0.0
    drop: float = 0.1  # How far from the sharp end of a d10's face the numeral is moved.
    turn: float = 0.0  # In degrees. At 180, numerals stand on the sharp end of a d10's face.
    depth: float = 0.0
    rim: float = 0.0  # How dark the bare edge of the groove is.
    wear: float = 0.0  # How much of the paint is gone, in patches.
    mark: Literal["line", "dot", "dot below", "none"] = "line"  # What tells a 6 from a 9.
    mark_radius: float = 0.08
    mark_gap: float = 0.08
    plain_one: bool = False  # A 1 is a bare stroke.
    ten: str = "0"
    tens: bool = False  # The d10 of a percentile pair, which runs from 00 to 90.
    order: tuple[int, ...] = ()  # The value of each face of the solid, if not the usual ones.
    border: float = 0.0  # The width of a painted line around each face.
    border_inset: float = 0.0
    symbols: tuple[tuple[int, str], ...] = ()  # Faces that bear a logo instead, also on a pipped die.
    symbol_font: str | None = None


@dataclass(frozen=True)
class Style:
    """A make of die. Lengths are shares of its width, face to face."""

    body: Colour = (0.92, 0.94, 0.95)
    ink: Colour = (0.06, 0.06, 0.06)
    vein: Colour = (0.5, 0.5, 0.5)  # The pattern's second colour.
    pattern: Pattern = "plain"
    fleck: Colour | None = None  # Grains or glitter of a third colour.
    pearl: float = 0.0  # How far swirls of mica lighten and darken the body.
    translucency: float = 0.0
    gloss: float = 0.3
    sink: float = 0.0  # Moulded faces sink towards their middle and their pips, which bends what they mirror.
    edge_radius: float = 0.08
    corner_reach: float = 0.78  # A ball of this radius trims the corners: 0.87 leaves a cube sharp.
    pip_radius: float = 0.09
    pip_spacing: float = 0.25
    six_squeeze: float = 1.0  # Many makers draw the two rows of a six closer together.
    six_stretch: float = 1.0  # And some make the rows longer.
    upright_two: bool = False  # The pips of a two lie along the face's middle line, as on Asian dice.
    unevenness: float = 0.0  # From 0 to 1: how much faces and pips differ in spacing, size and paint.
    pip_depth: float = 0.4
    metallic: float = 0.0  # Gold and silver paint is bright on one slope of a pip and dark on the other.
    pip_rim: float = 0.0  # How dark the bare edge of a pip's hollow is.
    pip_hole: float = 0.0  # Above zero, pips are rings.
    one_scale: float = 1.0
    face_inks: tuple[tuple[int, Colour], ...] = ()  # Faces in a colour of their own, such as a red one and four.
    numerals: bool = False  # Always so on dice that are not cubes.
    engraving: Engraving = Engraving()
    d10_slope: int = D10_SLOPE


@dataclass(frozen=True)
class Light:
    """One lamp and the room. `shadow` is how far a shadow falls across the picture for each unit of height."""

    shadow: tuple[float, float] = (0.25, 0.3)
    share: float = 0.45  # Of all light on the mat, the part that comes straight from the lamp.
    softness: float = 0.1
    glare: float = 0.0
    streak: float = 0.0  # How brightly polished top faces mirror a strip light or a window.


WHITE = Style()
RED = Style(body=(0.1, 0.08, 0.75), ink=(0.95, 0.95, 0.95))
BLACK = Style(body=(0.08, 0.08, 0.08), ink=(0.95, 0.95, 0.95))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, min(1, max(0, saturation)), min(1, max(0, value)))
    return blue, green, red


def brightness(colour: Colour) -> float:
    return 0.14 * colour[0] + 0.56 * colour[1] + 0.3 * colour[2]


def random_light(rng: np.random.Generator) -> Light:
    reach, angle = np.tan(np.radians(rng.triangular(0, 25, 65))), rng.uniform(0, 2 * np.pi)
    return Light(
        shadow=(float(reach * np.cos(angle)), float(reach * np.sin(angle))),
        share=rng.uniform(0.05, 0.85),
        softness=0.02 + 0.35 * rng.random() ** 2,
        glare=rng.uniform(0, 0.5) if rng.random() < 0.15 else 0.0,
        streak=rng.uniform(0.3, 1.3) if rng.random() < 0.25 else 0.0,
    )


def random_style(rng: np.random.Generator) -> Style:
    """Any die that a shop might sell, from casino glass to painted wood."""
    spacing = rng.triangular(0.17, 0.245, 0.31)
    radius = min(rng.triangular(0.058, 0.095, 0.135), spacing * 0.56)
    style = replace(
        _random_material(rng),
        gloss=rng.random() ** 1.2,
        sink=rng.uniform(0.02, 0.16),
        edge_radius=rng.triangular(0.015, 0.06, 0.22),
        corner_reach=rng.uniform(0.66, 0.76) if rng.random() < 0.55 else rng.uniform(0.76, 0.87),
        pip_radius=radius,
        pip_spacing=spacing,
        six_squeeze=rng.uniform(0.58, 1.08) if rng.random() < 0.6 else 1.0,
        upright_two=rng.random() < 0.07,
        unevenness=rng.random() if rng.random() < 0.5 else 0.0,
        pip_depth=rng.random(),
        pip_rim=rng.uniform(0.2, 0.8) if rng.random() < 0.25 else 0.0,
        pip_hole=rng.uniform(0.3, 0.55) if rng.random() < 0.02 else 0.0,
        one_scale=max(1, rng.uniform(0.11, 0.29) / radius) if rng.random() < 0.35 else 1.0,
    )
    if rng.random() < 0.15:
        style = _bold(rng, style)
    if rng.random() < (0.75 if style.ink[2] > style.ink[1] > style.ink[0] + 0.15 else 0.1):
        style = replace(style, metallic=rng.uniform(0.15, 0.8))
    if brightness(style.body) < 0.7 or rng.random() < 0.75:
        return style
    red = hsv(rng.normal(0, 0.01), rng.uniform(0.7, 1), rng.uniform(0.55, 0.9))
    rainbow = tuple((face, hsv(rng.random(), 0.9, rng.uniform(0.2, 0.65))) for face in range(1, 7))
    return replace(style, face_inks=[((1, red),), ((1, red), (4, red)), rainbow][rng.integers(3)])


def random_numeral_style(rng: np.random.Generator, sides: int, font: str | None) -> Style:
    """Any die of a role-player's set. Its numbers are in no order, so that only the top face tells its value."""
    material = _random_material(rng)
    if rng.random() < 0.25:  # These sets are seldom plain.
        material = _random_material(rng, least=0.58)
    while not _stands_out(material.ink, material.body, faintly=rng.random() < 0.4):
        material = replace(material, ink=_random_ink(rng, material.body))
    slope = int(rng.triangular(44, 50, 56)) if sides == 10 else D10_SLOPE
    tip = float(np.linalg.norm(solid(sides, slope).corners, axis=0).max())
    edge = rng.triangular(0.01, 0.05, 0.17) if sides == 6 else rng.triangular(0.008, 0.04, 0.13)
    return replace(
        material,
        fleck=hsv(rng.random(), rng.random() ** 2, rng.choice((0.1, 1, rng.random()))) if rng.random() < 0.17 else None,
        gloss=rng.random() ** 1.2,
        edge_radius=edge,
        corner_reach=tip * (rng.uniform(0.8 if sides == 6 else 0.9, 1) if rng.random() < 0.3 else 1.02),
        numerals=True,
        engraving=_random_engraving(rng, sides, font),
        d10_slope=slope,
    )


def _random_engraving(rng: np.random.Generator, sides: int, font: str | None) -> Engraving:
    height = {4: 0.25, 6: 0.54, 8: 0.39, 10: 0.39, 12: 0.38, 20: 0.3}[sides] * rng.triangular(0.72, 1, 1.28)
    marks: list[Literal["line", "dot", "dot below", "none"]] = ["line", "dot", "dot below", "none"]
    return Engraving(
        font=font,
        height=height,
        width=rng.triangular(0.75, 1, 1.25),
        weight=rng.triangular(-0.018, 0, 0.028),
        slant=rng.uniform(0, 0.2) if rng.random() < 0.06 else 0.0,
        drop=rng.triangular(0.02, 0.12, 0.21) if sides == 10 else 0.0,
        turn=180 if rng.random() < (0.08 if sides == 10 else 0.2 if sides == 12 else 0) else 0,
        depth=rng.random() ** 2,
        rim=rng.uniform(0.1, 0.7) if rng.random() < 0.35 else 0.0,
        wear=rng.uniform(0.1, 0.6) if rng.random() < 0.2 else 0.0,
        mark=marks[rng.choice(4, p=(0.42, 0.52, 0.06, 0) if sides > 8 else (0.25, 0.3, 0.03, 0.42))],
        mark_radius=rng.uniform(0.055, 0.105),
        mark_gap=rng.uniform(0.03, 0.13),
        plain_one=rng.random() < 0.2,
        ten="10" if sides > 10 or rng.random() < 0.15 else "0",
        order=tuple((rng.permutation(sides) + 1).tolist()),
        border=rng.uniform(0.015, 0.06) if rng.random() < 0.07 else 0.0,
        border_inset=rng.choice((0, rng.uniform(0.02, 0.05))),
    )


def _bold(rng: np.random.Generator, style: Style) -> Style:
    """The cushion-shaped die of family games, whose large pips fill its faces."""
    spacing = rng.uniform(0.2, 0.28)
    return replace(
        style,
        edge_radius=rng.uniform(0.04, 0.22),
        pip_radius=rng.uniform(0.08, 0.13),
        pip_spacing=spacing,
        six_squeeze=rng.uniform(0.14, 0.24) / spacing,
        six_stretch=rng.uniform(0.26, 0.34) / spacing,
        one_scale=style.one_scale if rng.random() < 0.5 else 1.0,
    )


def _random_material(rng: np.random.Generator, least: float = 0.0) -> Style:
    kind, hue = rng.uniform(least, 1), rng.random() if rng.random() < 0.8 else 0.0
    white = hsv(rng.uniform(0.08, 0.17), 0.3 * rng.random() ** 2, rng.uniform(0.8, 1))
    black = hsv(hue, rng.uniform(0, 0.3), rng.uniform(0.03, 0.3))
    if kind < 0.32:
        body = white if kind < 0.22 else black
        return Style(body, _random_ink(rng, body))
    if kind < 0.36:
        body = hsv(rng.uniform(0.06, 0.12), rng.uniform(0.25, 0.7), rng.uniform(0.4, 0.9))
        return Style(body, _random_ink(rng, body), (body[0] * 0.6, body[1] * 0.7, body[2] * 0.75), "wood")
    if kind < 0.38:
        return Style(hsv(hue, rng.uniform(0, 0.2), rng.uniform(0.45, 0.7)), (1, 1, 1), translucency=0.8)
    body = hsv(hue, rng.triangular(0, 1, 1), rng.triangular(0.15, 0.75, 1))
    if kind < 0.7:
        return Style(body, _random_ink(rng, body), translucency=rng.uniform(0.2, 0.8) if kind > 0.58 else 0.0)
    body = [body, white, black][rng.choice(3, p=(0.7, 0.15, 0.15))]
    ink = vein = _random_ink(rng, body)
    while not _stands_out(ink, vein, faintly=True):
        near, other = hsv(hue, rng.random(), rng.random()), hsv(rng.random(), rng.random() ** 0.5, rng.random())
        vein = [near, other, white, black][rng.choice(4, p=(0.35, 0.35, 0.12, 0.18))]
    patterns: list[Pattern] = ["plain", "marbled", "marbled", "two-tone", "two-tone", "speckled", "veined"]
    pattern = patterns[rng.integers(len(patterns))]
    pearl = rng.uniform(0.1, 0.45) if pattern == "plain" or rng.random() < 0.5 else 0.0
    return Style(body, ink, vein, pattern, pearl=pearl, translucency=max(0, rng.uniform(-0.8, 0.4)))


def _random_ink(rng: np.random.Generator, body: Colour) -> Colour:
    """White, black, gold, red or any colour, so long as it can be told from the body."""
    while True:
        ink = [
            hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.12), rng.uniform(0.78, 1)),
            hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.2)),
            hsv(rng.uniform(0.07, 0.15), rng.uniform(0.35, 0.85), rng.uniform(0.55, 0.95)),
            hsv(rng.normal(0, 0.02), rng.uniform(0.55, 0.95), rng.uniform(0.35, 0.9)),
            hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.3, 1)),
        ][rng.choice(5, p=(0.36, 0.26, 0.2, 0.08, 0.1))]
        if _stands_out(ink, body, faintly=rng.random() < 0.5):
            return ink


def _stands_out(ink: Colour, ground: Colour, faintly: bool) -> bool:
    """Faint paint, such as red on black or gold on white, differs in hue but hardly in brightness."""
    contrast = abs(brightness(ink) - brightness(ground))
    return contrast > 0.34 or (faintly and (contrast > 0.22 or math.dist(ink, ground) > 0.33))
