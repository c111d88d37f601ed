"""The slow half of drawing a scene, which is done once: which part each pixel shows, how it is lit and how high."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.figures.plan import Mask
from vision.synthetic.dice_backdrops import noise
from vision.synthetic.raycast import Block, Floats, Grid, Hits, cast_rays
from vision.training.figures.layouts import SIDE_MM, Layout, random_layout

PX_PER_MM = 1.5
SIDE_PX = round(SIDE_MM * PX_PER_MM)
CAMERA = Grid(0, SIDE_PX, PX_PER_MM)
LAMP, SKY = Grid(-70, 250, 0.75), Grid(-70, 83, 0.25)
SKY_DIRECTIONS = 7
MOST_PARTS = 128
FULL_LIGHT = 110  # the stored level of light on the open table

SCENE = np.dtype(
    [
        ("part", np.uint8, (SIDE_PX, SIDE_PX)),
        ("light", np.uint8, (SIDE_PX, SIDE_PX, 4)),  # two lamps, the room, and the table's own glow
        ("sheen", np.uint8, (SIDE_PX, SIDE_PX)),
        ("heights_mm", np.uint8, (SIDE_PX, SIDE_PX, 2)),  # where the ray enters the thing, and where it last leaves
        ("parts", np.float32, (MOST_PARTS, 4)),
        ("lean", np.float32, 2),
    ]
)
_PIPS = np.array([(x, y) for x in (-0.5, 0, 0.5) for y in (-0.5, 0, 0.5)], np.float32)
_FACES = [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 1, 2, 6, 7, 8]


def draw_scene(rng: Generator) -> np.void:
    """One record of `SCENE`. Its lean points roughly between x and the diagonal, as the network's input does."""
    angle, size = (
        rng.uniform(-0.15, 0.95),
        rng.uniform(0, 0.8) if rng.random() < 0.55 else rng.triangular(0.4, 0.8, 1.8),
    )
    lean = (size * np.array([math.cos(angle), math.sin(angle)]) + rng.normal(0, 0.04, 2)).astype(np.float32)
    layout = random_layout(rng, lean)
    while len(layout.parts) > MOST_PARTS:
        layout = random_layout(rng, lean)
    balls = np.vstack([np.zeros((0, 5), np.float32), *layout.balls])
    hits = cast_rays(balls, layout.blocks, lean, CAMERA, normals=True)
    top = hits.highest(CAMERA)
    below = top.take(hits.ray) - hits.top_mm
    shape = np.full(SIDE_PX**2, -1)
    shape[hits.ray[below == 0]] = hits.shape[below == 0]
    shape_parts = np.array([*layout.ball_parts, *layout.block_parts, 0])
    scene: np.void = np.zeros(1, SCENE)[0]
    scene["parts"][: len(layout.parts)], scene["lean"] = layout.parts, lean
    things = scene["parts"][shape_parts, 1].astype(np.uint8)
    own = things.take(hits.shape) == things.take(shape).take(hits.ray)
    bottom = top.ravel().copy()
    np.minimum.at(bottom, hits.ray[own], hits.bottom_mm[own])
    scene["heights_mm"] = np.dstack([top, bottom.reshape(top.shape)]).clip(0, 254) + 0.5
    ground = CAMERA.to_mm(np.arange(SIDE_PX))
    points = np.stack([ground - lean[0] * top, ground[:, None] - lean[1] * top, top])
    scene["part"] = shape_parts[shape].reshape(top.shape)
    for block, die in layout.dice.items():
        _add_pips(rng, scene, points, shape.reshape(top.shape) == len(balls) + block, die)
    _light(rng, scene, layout, balls, points, _normals(rng, hits, below, own, top > 0))
    return scene


def _add_pips(rng: Generator, scene: np.void, points: Floats, shown: Mask, die: tuple[Floats, Floats, int]) -> None:
    centre, axes, part = die
    local = (points[:, shown].T - centre) @ axes.T
    side, dotted, radius = np.abs(local).argmax(axis=1), np.zeros(len(local), np.bool_), rng.uniform(0.15, 0.23)
    for axis in range(3):
        across = np.delete(local[side == axis], axis, axis=1)
        dotted[side == axis] = (
            np.square(across[:, None] - _PIPS[_FACES[rng.integers(6)]]).sum(axis=2) < radius**2
        ).any(1)
    scene["part"][shown] = np.where(dotted, part, scene["part"][shown])


def _normals(rng: Generator, hits: Hits, below: Floats, own: Mask, covered: Mask) -> Floats:
    """Balls of one thing melt into each other, and clay is dented by thumbs."""
    weight = np.exp(below / -rng.uniform(0.8, 4)) * own
    normal = np.stack([np.bincount(hits.ray, axis * weight, SIDE_PX**2) for axis in hits.normal]).astype(np.float32)
    normal = normal.reshape(3, SIDE_PX, SIDE_PX)
    normal /= np.sqrt((normal * normal).sum(axis=0)) + 1e-6
    dents = (
        noise(rng, SIDE_PX, rng.uniform(6, 16)) * rng.uniform(0, 0.6)
        + noise(rng, SIDE_PX, 3) * 0.15 * rng.random() ** 3
    )
    normal[:2] += np.array(np.gradient(dents))[::-1] * covered
    normal[2] += ~covered
    return np.asarray(normal / (np.sqrt((normal * normal).sum(axis=0)) + 1e-6), np.float32)


def _light(rng: Generator, scene: np.void, layout: Layout, balls: Floats, points: Floats, normal: Floats) -> None:
    slants = rng.normal(0, rng.uniform(0.25, 0.75), (2, 2)).astype(np.float32)
    lamps = []
    for slant in slants:
        facing = np.maximum(normal[2] - slant[0] * normal[0] - slant[1] * normal[1], 0)
        lamps.append(facing * _unshaded(rng, _covered_mm(balls, layout.blocks, slant, LAMP, points, normal)))
    turns = np.arange(SKY_DIRECTIONS) * 2.4 + rng.uniform(0, math.tau)
    skies = np.column_stack([np.cos(turns), np.sin(turns)]) * np.linspace(0.3, 1.9, SKY_DIRECTIONS)[:, None]
    few = points[:, 1::3, 1::3], 2.5 * normal[:, 1::3, 1::3]
    open_sky = np.mean([_covered_mm(balls[::2], layout.blocks, s, SKY, *few) < 1 for s in skies.astype(np.float32)], 0)
    room = np.zeros_like(points[2])
    for where, blur_px in ((points[2] > 0, 1.2), (points[2] == 0, 3.0)):
        counted = where[1::3, 1::3].astype(np.float32)
        sums = cv2.GaussianBlur(np.dstack([open_sky * counted, counted]).astype(np.float32), (0, 0), blur_px) + 1e-4
        np.copyto(room, cv2.resize(sums[..., 0] / sums[..., 1], (SIDE_PX, SIDE_PX)), where=where)
    layers = [*lamps, (0.1 + 0.9 * room) * (0.7 + 0.3 * normal[2]), (1 - normal[2]) / 2]
    scene["light"] = cv2.merge([cv2.convertScaleAbs(layer, alpha=FULL_LIGHT) for layer in layers])
    halfway = sum(np.append(-way, 1) / math.hypot(*way, 1) for way in (slants[0], scene["lean"]))
    mirrored = np.tensordot((halfway / np.linalg.norm(halfway)).astype(np.float32), normal, 1)
    shine = np.exp((mirrored - 1) * rng.uniform(5, 40)) * np.minimum(lamps[0], 1) * (points[2] > 0)
    scene["sheen"] = cv2.convertScaleAbs(shine, alpha=255)


def _covered_mm(
    balls: Floats, blocks: list[Block], slant: Floats, grid: Grid, points: Floats, normal: Floats
) -> Floats:
    """How far above each point something stands between it and a light; 0 or less if nothing does."""
    x, y, z = points + normal * 1.3  # Without this step outward a surface would shade itself.
    highest = cast_rays(balls, blocks, slant, grid).highest(grid)
    return np.asarray(
        cv2.remap(highest, grid.to_px(x + slant[0] * z), grid.to_px(y + slant[1] * z), cv2.INTER_LINEAR) - z
    )


def _unshaded(rng: Generator, covered_mm: Floats) -> Floats:
    """The share of a lamp that each pixel sees. The higher the thing in the way, the softer its shadow's edge."""
    softness, shade = 0.015 * 20 ** rng.random(), np.zeros_like(covered_mm)
    for low_mm, high_mm, typical_mm in ((1, 18, 11), (18, 45, 30), (45, 999, 65)):
        size = 2 * round(2 * PX_PER_MM * (0.4 + softness * typical_mm)) + 1
        shade += cv2.stackBlur(((covered_mm > low_mm) & (covered_mm <= high_mm)).astype(np.float32), (size, size))
    return np.asarray(1 - np.minimum(shade, 1), np.float32)
