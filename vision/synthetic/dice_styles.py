"""What drawn dice are made of, and the light they lie in. Colours are blue, green and red from 0 to 1."""

import colorsys
import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

Colour = tuple[float, float, float]
Pattern = Literal["plain", "marbled", "two-tone", "speckled", "wood"]


@dataclass(frozen=True)
class Style:
    """A make of die. Lengths are shares of its width, face to face."""

    body: Colour = (0.92, 0.94, 0.95)
    ink: Colour = (0.06, 0.06, 0.06)
    vein: Colour = (0.5, 0.5, 0.5)  # The pattern's second colour.
    pattern: Pattern = "plain"
    translucency: float = 0.0
    gloss: float = 0.3
    edge_radius: float = 0.08
    corner_reach: float = 0.78  # A ball of this radius trims the corners: 0.87 leaves a cube sharp.
    pip_radius: float = 0.09
    pip_spacing: float = 0.25
    six_squeeze: float = 1.0  # Many makers draw the two rows of a six closer together.
    six_stretch: float = 1.0  # And some make the rows longer.
    upright_two: bool = False  # The pips of a two lie along the face's middle line, as on Asian dice.
    unevenness: float = 0.0  # From 0 to 1: how much faces and pips differ in spacing, size and paint.
    pip_depth: float = 0.4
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
    )


def random_style(rng: np.random.Generator) -> Style:
    """Any die that a shop might sell, from casino glass to painted wood."""
    spacing = rng.triangular(0.17, 0.245, 0.31)
    radius = min(rng.triangular(0.058, 0.095, 0.135), spacing * 0.56)
    style = replace(
        _random_material(rng),
        gloss=rng.random() ** 1.5,
        edge_radius=rng.triangular(0.015, 0.06, 0.22),
        corner_reach=rng.uniform(0.66, 0.76) if rng.random() < 0.55 else rng.uniform(0.76, 0.87),
        pip_radius=radius,
        pip_spacing=spacing,
        six_squeeze=rng.uniform(0.58, 1.08) if rng.random() < 0.6 else 1.0,
        upright_two=rng.random() < 0.07,
        unevenness=rng.random() if rng.random() < 0.5 else 0.0,
        pip_depth=rng.random(),
        pip_hole=rng.uniform(0.3, 0.55) if rng.random() < 0.02 else 0.0,
        one_scale=rng.uniform(1.1, 2.1) if rng.random() < 0.25 else 1.0,
        numeral_height=rng.uniform(0.3, 0.46),
        numeral_weight=int(rng.integers(0, 3)),
        mark="line" if rng.random() < 0.5 else "dot",
        upended=rng.random() < 0.12,
        ten="10" if rng.random() < 0.15 else "0",
    )
    if brightness(style.body) < 0.7 or rng.random() < 0.75:
        return style
    red = hsv(rng.normal(0, 0.01), rng.uniform(0.7, 1), rng.uniform(0.55, 0.9))
    rainbow = tuple((face, hsv(rng.random(), 0.9, rng.uniform(0.2, 0.65))) for face in range(1, 7))
    return replace(style, face_inks=[((1, red),), ((1, red), (4, red)), rainbow][rng.integers(3)])


def bold_style(rng: np.random.Generator) -> Style:
    """The cushion-shaped die of family games, whose large pips fill its faces."""
    style, spacing = random_style(rng), rng.uniform(0.2, 0.28)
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
    if kind < 0.3:
        body = hsv(rng.uniform(0.08, 0.17), 0.3 * rng.random() ** 2, rng.uniform(0.8, 1))
        return Style(body, _random_ink(rng, body))
    if kind < 0.4:
        body = hsv(hue, rng.uniform(0, 0.3), rng.uniform(0.03, 0.2))
        return Style(body, _random_ink(rng, body))
    if kind < 0.45:
        body = hsv(rng.uniform(0.06, 0.12), rng.uniform(0.25, 0.7), rng.uniform(0.4, 0.9))
        return Style(body, _random_ink(rng, body), (body[0] * 0.6, body[1] * 0.7, body[2] * 0.75), "wood")
    if kind < 0.47:
        return Style(hsv(hue, rng.uniform(0, 0.2), rng.uniform(0.45, 0.7)), (1, 1, 1), translucency=0.8)
    body = hsv(hue, rng.triangular(0, 1, 1), rng.triangular(0.15, 0.75, 1))
    ink = _random_ink(rng, body)
    if kind < 0.72:
        return Style(body, ink)
    if kind < 0.84:
        return Style(body, ink, translucency=rng.uniform(0.2, 0.8))
    vein = hsv(hue + rng.normal(0, 0.03 if rng.random() < 0.5 else 0.3), rng.random(), rng.random())
    while abs(brightness(vein) - brightness(ink)) < 0.3:
        vein = hsv(hue, rng.random(), rng.random())
    patterns: list[Pattern] = ["marbled", "marbled", "marbled", "two-tone", "speckled"]
    return Style(body, ink, vein, patterns[rng.integers(5)], translucency=max(0, rng.uniform(-0.8, 0.3)))


def _random_ink(rng: np.random.Generator, body: Colour) -> Colour:
    """White, black, gold or any colour, so long as it stands out from the body."""
    while True:
        ink = [
            hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.12), rng.uniform(0.78, 1)),
            hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.2)),
            hsv(rng.uniform(0.09, 0.15), rng.uniform(0.4, 0.85), rng.uniform(0.55, 0.95)),
            hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.3, 1)),
        ][rng.choice(4, p=(0.45, 0.33, 0.12, 0.1))]
        contrast = abs(brightness(ink) - brightness(body))
        if contrast > (0.22 if rng.random() < 0.25 else 0.36) or (contrast > 0.12 and math.dist(ink, body) > 0.55):
            return ink
