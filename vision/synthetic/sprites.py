"""Ray-casting one creature into a patch of picture, with the shadow that it throws on the mat."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Points, Viewpoint
from vision.synthetic.creatures import Creature

Floats = NDArray[np.float32]
Window = tuple[slice, slice]

GAMMA = 2.2
BLEND_MM = 1.6  # Balls this close in height melt into one surface.


@dataclass(frozen=True)
class Lamp:
    """One lamp and the room's own light.

    `slant` is how far a shadow reaches along x and y for each millimetre of height, `softness` how far its edge
    blurs, and `share` how much of the light it takes away. `tint` scales blue, green and red. `glare` is the
    strength of the lamp's reflection in a shiny mat.
    """

    slant: tuple[float, float] = (0.35, -0.4)
    softness: float = 0.12
    share: float = 0.55
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)
    glare: float = 0.0


@dataclass(frozen=True)
class Sprite:
    """`light` and `shadow` are linear: what the clay reflects, and the share of its light that the mat keeps."""

    window: Window
    cover: Floats
    light: Floats
    height_mm: Floats
    shadow: Floats


def cast(creature: Creature, view: Viewpoint, ground_mm: Floats, lamp: Lamp) -> Sprite | None:
    """Draw a creature, given the place on the mat that each pixel shows. None if it is out of the picture."""
    balls = creature.balls
    scale = view.px_per_mm(creature.x_mm, creature.y_mm)
    centres = view.to_pixels(balls[:, :2], balls[:, 2])
    radii = balls[:, 3:] * scale * 1.6 * view.height_mm / (view.height_mm - balls[:, 2:3]) + 2
    shadows = view.to_pixels(balls[:, :2] + balls[:, 2:3] * lamp.slant)
    spread = radii + (12 + 2 * lamp.softness * creature.height_mm) * scale
    low = np.maximum(np.minimum(centres - spread, shadows - spread).min(axis=0), 0).astype(int)
    high = np.minimum(np.maximum(centres + spread, shadows + spread).max(axis=0), ground_mm.shape[1::-1]).astype(int)
    if (high - low).min() < 2:
        return None
    window = slice(low[1], high[1]), slice(low[0], high[0])
    boxes = np.clip(np.hstack([centres - radii - low, centres + radii - low]), 0, None).astype(int)
    cover, height, normal, albedo = _surface(creature, view, ground_mm[window], boxes, scale)
    shadow = _shadow(creature, shadows - low, view.to_pixels(balls[:, :2]) - low, cover.shape, scale, lamp)
    return Sprite(window, cover, _shade(albedo, normal, height, scale, lamp), height, shadow)


def _surface(
    creature: Creature, view: Viewpoint, ground: Floats, boxes: NDArray[np.int64], scale: float
) -> tuple[Floats, Floats, Floats, Floats]:
    """For each pixel: how much of it is clay, and that clay's height, normal and colour."""
    stretch = np.array([1, 1, 1 / creature.body.flatness], np.float32)  # In this space every ball is round.
    origins = np.dstack([ground, np.zeros(ground.shape[:2], np.float32)])
    rays = view.position_mm.astype(np.float32) * stretch - origins
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    cover = np.zeros(ground.shape[:2], np.float32)
    sums, albedo = np.zeros((*cover.shape, 5)), np.zeros((*cover.shape, 3), np.float32)
    highest = np.zeros_like(cover)
    colours = (creature.body.colours / 255) ** GAMMA
    for ball, colour, (left, top, right, bottom) in zip(creature.balls.astype(np.float32), colours, boxes, strict=True):
        box = slice(top, bottom), slice(left, right)
        ray, offset, radius = rays[box], ball[:3] * stretch - origins[box], ball[3]
        along = np.einsum("ijk,ijk->ij", offset, ray)
        miss = np.maximum(np.einsum("ijk,ijk->ij", offset, offset) - along**2, 0)
        inside = np.clip((radius - np.sqrt(miss)) * scale + 0.5, 0, 1)
        hit = ray * (along + np.sqrt(np.maximum(radius**2 - miss, 0)))[..., None]
        up = hit[..., 2] / stretch[2]
        weight = (inside * np.exp(np.minimum(up / BLEND_MM, 600), dtype=np.float64))[..., None]
        np.maximum(cover[box], inside, out=cover[box])
        sums[box] += weight * np.dstack([np.ones_like(up), up, (hit - offset) / radius])
        on_top = np.where(highest[box] > 0, inside * np.clip((up - highest[box]) * scale + 1, 0, 1), inside > 0)
        albedo[box] += on_top[..., None] * (colour - albedo[box])
        np.maximum(highest[box], up * (inside > 0), out=highest[box])
    means = (sums / np.maximum(sums[..., :1], 1e-9)).astype(np.float32)
    normal = means[..., 2:] * stretch
    normal /= np.maximum(np.linalg.norm(normal, axis=2, keepdims=True), 1e-6)
    return cover, means[..., 1], normal, albedo


def _shade(albedo: Floats, normal: Floats, height: Floats, scale: float, lamp: Lamp) -> Floats:
    towards = np.array([-lamp.slant[0], -lamp.slant[1], 1], np.float32) / math.hypot(*lamp.slant, 1)
    halfway = (towards + np.array([0, 0, 1], np.float32)) / math.sqrt(2 + 2 * towards[2])
    thumbprints = np.random.default_rng(0).standard_normal((*height.shape, 3), np.float32)
    normal = normal + 0.1 * scale * 2.5 * cv2.GaussianBlur(thumbprints, (0, 0), 1.6 * scale)
    sunk = np.clip((cv2.GaussianBlur(height, (0, 0), 4 * scale) - height) / 9, 0, 0.7)
    lit = lamp.share * np.clip(normal @ towards, 0, 1) / towards[2] + (1 - lamp.share) * (0.55 + 0.45 * normal[..., 2])
    lit = (np.clip(lit, 0.05, None) * (1 - sunk))[..., None]
    bounce = 0.3 * albedo * np.clip(1 - lit, 0, 1)  # Shade is lit by other clay, so it is deeper in colour.
    sheen = 0.05 * np.clip(normal @ halfway, 0, 1)[..., None] ** 14
    return np.asarray(albedo * (lit + bounce) * 0.9 + sheen, np.float32)


def _shadow(
    creature: Creature, thrown: Points, under: Points, shape: tuple[int, ...], scale: float, lamp: Lamp
) -> Floats:
    def blot(centres: Points, strengths: Points, blur_mm: float) -> Floats:
        mask = np.zeros(shape, np.float32)
        for index in np.argsort(strengths):
            x, y = np.rint(centres[index]).astype(int).tolist()
            cv2.circle(mask, (x, y), round(creature.balls[index, 3] * scale), float(strengths[index]), -1)
        size = 2 * round(2 * blur_mm * scale) + 1
        return np.asarray(cv2.stackBlur(mask, (min(size, 2 * (min(shape) // 2) - 1),) * 2), np.float32)[..., None]

    up = creature.balls[:, 2]
    direct = blot(thrown, np.ones(len(up)), 0.6 + lamp.softness * float(up.mean()))
    near = blot(under, np.clip(1.3 * creature.balls[:, 3] / up, 0, 1), 5.0)
    glow = (np.median(creature.body.colours, axis=0) / 255) ** GAMMA  # Nearby clay lights the mat in its own colour.
    return np.asarray(lamp.share * (1 - direct) + (1 - lamp.share) * (1 - 0.7 * near) + 0.2 * near * glow, np.float32)
