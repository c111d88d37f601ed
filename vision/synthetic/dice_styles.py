"""What drawn dice are made of, and the light they lie in. Colours are blue, green and red from 0 to 1."""

import colorsys
import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

Colour = tuple[float, float, float]
Pattern = Literal["plain", "marbled", "two-tone", "speckled", "veined", "wood"]


@dataclass(frozen=True)
class Style:
    """A make of die. Lengths are shares of its width, face to face."""

    body: Colour = (0.92, 0.94, 0.95)
    ink: Colour = (0.06, 0.06, 0.06)
    vein: Colour = (0.5, 0.5, 0.5)  # The pattern's second colour.
    pattern: Pattern = "plain"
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
    numerals: bool = False  # Always so on a d10.
    font: str | None = None  # A font file; None is Pillow's own.
    numeral_height: float = 0.38
    numeral_weight: int = 1
    mark: Literal["line", "dot"] = "line"  # What tells a 6 from a 9.
    upended: bool = False  # Numerals stand on the sharp end of a d10's face.
    ten: str = "0"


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
        one_scale=rng.uniform(1.1, 2.1) if rng.random() < 0.25 else 1.0,
        numeral_height=rng.uniform(0.3, 0.46),
        numeral_weight=int(rng.integers(0, 3)),
        mark="line" if rng.random() < 0.5 else "dot",
        upended=rng.random() < 0.12,
        ten="10" if rng.random() < 0.15 else "0",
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


def _random_material(rng: np.random.Generator) -> Style:
    kind, hue = rng.random(), rng.random() if rng.random() < 0.8 else 0.0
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
    return Style(body, ink, vein, pattern, pearl, translucency=max(0, rng.uniform(-0.8, 0.4)))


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
