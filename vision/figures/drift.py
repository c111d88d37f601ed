"""Colours that change by more than the light's tint: a lamp of another spectrum, or the camera's own processing.

Figures that are plainly where they were show how their colours have drifted, and the others are taken to follow.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.figures import colours
from vision.figures.blots import grown, shrunk
from vision.figures.figure import Figure
from vision.figures.plan import Floats
from vision.figures.scene import Scene

FILLED, CLEAR = 0.9, 0.6  # of a silhouette, and of the strip round it
MOST_DRIFT = 0.3  # the sine of the angle between the old colour and the new
STIFFNESS = 45.0  # Levels of colour: directions in which less than this was seen are left as they were.


def drifted(figures: Sequence[Figure], scene: Scene) -> list[Figure]:
    seen = {figure: now for figure in figures if (now := _colours_in_place(figure, scene)) is not None}
    if not seen:
        return list(figures)
    old, new = np.vstack([figure.colours for figure in seen]), np.vstack(list(seen.values()))
    new = new * np.sqrt(colours.dot(old, old) / (colours.dot(new, new) + 1))[:, None]  # Shade is not drift.
    change = np.linalg.solve(old.T @ old + STIFFNESS**2 * np.eye(3), old.T @ (new - old))
    foretold = (seen.get(figure, figure.colours + figure.colours @ change) for figure in figures)
    return [replace(f, colours=np.maximum(now, 1, dtype=np.float32)) for f, now in zip(figures, foretold, strict=True)]


def _colours_in_place(figure: Figure, scene: Scene) -> Floats | None:
    """A figure's colours now, in the empty picture's light, if something of its very shape is in its place."""
    if figure.status != "seen" or figure.bound_for is not None:
        return None
    for patch in scene.patches:
        mask = figure.blot.on(patch.window)
        if np.count_nonzero(mask & patch.changed) < FILLED * figure.blot.area:
            continue
        if patch.solid[mask].mean() < FILLED or 1 - patch.solid[grown(mask, 4) & ~grown(mask, 1)].mean() < CLEAR:
            return None
        pixels = patch.now[shrunk(mask, 1)][::5] / scene.tint
        nearest = colours.clay_costs(pixels, figure.colours).argmin(axis=0)
        now = figure.colours.copy()
        for index in np.flatnonzero(np.bincount(nearest, minlength=len(now)) > 20):
            now[index] = np.median(pixels[nearest == index], axis=0)
        lengths = colours.dot(now, now) * colours.dot(figure.colours, figure.colours)
        return now if (1 - colours.dot(now, figure.colours) ** 2 / (lengths + 1)).max() < MOST_DRIFT**2 else None
    return None
