"""The surface of a drawn die: its pips, and the pattern in its body."""

from typing import NamedTuple

import numpy as np

from vision.synthetic.dice_solids import Floats
from vision.synthetic.dice_styles import Style

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


class Marking(NamedTuple):
    """For each place on a face: how much ink is there, how the surface tilts (two rows), and how bright it looks."""

    ink: Floats
    tilt: Floats
    gleam: Floats


def pips(value: int, places: Floats, style: Style, blur: float, rng: np.random.Generator) -> Marking:
    """The pips of one face, at places given as two rows."""
    radius = style.pip_radius * (style.one_scale if value == 1 else 1 + style.unevenness * rng.uniform(-0.1, 0.15))
    spacing = style.pip_spacing * (1 + style.unevenness * rng.uniform(-0.18, 0.08))
    steps = (spacing, spacing)
    if value == 6:
        steps = max(spacing * style.six_squeeze, 1.3 * radius), max(spacing * style.six_stretch, 2.08 * radius)
    elif value == 2 and style.upright_two:
        steps = 0, spacing * 0.9
    centres = (PIPS[value] * np.array(steps) + rng.normal(0, 0.007 * style.unevenness, (value, 2))).astype(np.float32)
    nearest = (centres @ places - 0.5 * (centres**2).sum(axis=1, keepdims=True)).argmax(axis=0)
    offsets = places - centres.T.take(nearest, axis=1)
    distance = np.sqrt(offsets[0] ** 2 + offsets[1] ** 2)
    ink = np.clip((radius - distance) / blur + 0.5, 0, 1)
    tilt = offsets * (ink * (-style.pip_depth / radius))
    gleam = 1 - style.pip_rim * np.exp(-(((distance - radius) / max(blur, 0.016)) ** 2)) * 0.016 / max(blur, 0.016)
    if style.sink:
        tilt -= style.sink * (places + offsets / radius * np.exp(np.minimum(radius - distance, 0) / 0.05))
    if style.metallic:
        slope = rng.normal(0, 0.8, 2).astype(np.float32) @ offsets / radius
        gleam *= 1 + style.metallic * ink * np.clip(slope + rng.uniform(-0.4, 0.4) * (distance / radius) ** 2, -1, 1)
    if style.pip_hole:
        ink *= np.clip((distance - radius * style.pip_hole) / blur + 0.5, 0, 1)
    return Marking(ink * (1 - 0.35 * style.unevenness * rng.random(value, np.float32) ** 3)[nearest], tilt, gleam)


def body_colours(points: Floats, style: Style, rng: np.random.Generator) -> Floats:
    """The colour of the material at points on the die, as three rows."""
    body, vein = np.array(style.body, np.float32)[:, None], np.array(style.vein, np.float32)[:, None]

    def waves(frequency: float, count: int) -> Floats:
        vectors = rng.normal(0, frequency, (count, 3)).astype(np.float32)
        phases = rng.uniform(0, 7, (count, 1)).astype(np.float32)
        return np.asarray(np.sin(vectors @ points + phases).sum(axis=0) * (2 / count) ** 0.5)

    share: Floats
    match style.pattern:
        case "plain":
            share = np.zeros(points.shape[1], np.float32)
        case "marbled":
            swirl = np.sin(waves(3, 4) * rng.uniform(1, 3) + 0.5 * waves(12, 4))
            share = rng.uniform(0.1, 0.5) + rng.uniform(0.3, 0.8) * swirl
        case "two-tone":
            share = 0.5 + rng.uniform(1, 4) * (waves(2, 3) + 0.2 * waves(9, 3))
        case "speckled":
            share = rng.uniform(0.5, 1.5) * (waves(rng.uniform(14, 60), 10) - rng.uniform(0, 1))
        case "veined":
            share = 1.2 - np.abs(waves(rng.uniform(2, 6), 4) + 0.3 * waves(12, 4)) * rng.uniform(2, 8)
        case "wood":
            share = 0.4 + 0.4 * np.sin(points[rng.integers(3)] * rng.uniform(20, 60) + 2 * waves(2, 3))
    colours = body + (vein - body) * np.clip(share, 0, 1)
    if style.fleck:
        flecks = np.clip(3 * (waves(rng.uniform(25, 70), 12) - rng.uniform(0.9, 1.8)), 0, 1)
        colours = colours + (np.array(style.fleck, np.float32)[:, None] - colours) * flecks
    if style.pearl:
        mica = np.sin(waves(rng.uniform(3, 9), 4) * rng.uniform(1, 3)) + 0.4 * waves(rng.uniform(12, 30), 6)
        colours = colours * (1 + style.pearl * mica) + 0.3 * style.pearl * np.maximum(mica - 0.5, 0)
    return np.asarray(colours, np.float32)
