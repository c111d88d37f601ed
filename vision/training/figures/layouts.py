"""What stands on one small square of table: creatures that crowd together, clutter and arms. No colours yet."""

import math
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from vision.figures.plan import Floats as AnyFloats
from vision.synthetic.creatures import CLAY_COLOURS, Creature, arm, pea, spread_hand
from vision.synthetic.monsters import lump, random_creature
from vision.synthetic.raycast import Block, Floats

SIDE_MM = 192
MAIN, TRIM = (1, 1, 1), (2, 2, 2)  # stand-ins for colours that are chosen later


class Role(IntEnum):
    """What a part is made of."""

    TABLE = 0
    BODY = 1
    LIMB = 2
    EYE = 3
    PUPIL = 4
    PEA = 5
    PLASTIC = 6
    PIP = 7
    SKIN = 8
    SLEEVE = 9


@dataclass
class Layout:
    """`parts` has a row for each part: its role, its thing's number, and the centre of that thing's plan view.

    `dice` holds, for each block that is a die, its centre, its three axes over half its width, and its pips' part.
    """

    balls: list[Floats] = field(default_factory=list)
    ball_parts: list[int] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    block_parts: list[int] = field(default_factory=list)
    dice: dict[int, tuple[Floats, Floats, int]] = field(default_factory=dict)
    parts: list[tuple[float, float, float, float]] = field(default_factory=lambda: [(Role.TABLE, 0, 0, 0)])
    things: int = 0

    def new_part(self, role: Role, centre_mm: tuple[float, float] = (0, 0)) -> int:
        self.parts.append((role, self.things, *centre_mm))
        return len(self.parts) - 1

    def add(self, creature: Creature, main: Role = Role.BODY, trim: Role = Role.LIMB) -> None:
        self.things += 1
        body, parts = creature.body, dict[tuple[float, float], int]()
        roles = {TRIM[0]: trim, CLAY_COLOURS["white"][0]: Role.EYE, CLAY_COLOURS["black"][0]: Role.PUPIL}
        centre_mm = creature.centre_mm if main == Role.BODY else (0, 0)
        for limb, blue in zip(body.limbs.tolist(), body.colours[:, 0].tolist(), strict=True):
            if (limb, blue) not in parts:
                parts[limb, blue] = self.new_part(roles.get(blue, trim if limb else main), centre_mm)
            self.ball_parts.append(parts[limb, blue])
        self.balls.append(np.column_stack([creature.balls, np.full(len(body.balls), body.flatness)]).astype(np.float32))

    def add_block(self, block: Block) -> None:
        self.things += 1
        self.blocks.append(block)
        self.block_parts.append(self.new_part(Role.PLASTIC))


def random_layout(rng: Generator, lean: Floats) -> Layout:
    """Things are placed so that they appear in the square from a camera with this lean."""
    layout, standing = Layout(), list[Creature]()
    middle = SIDE_MM / 2 - lean * 28
    for _ in range(rng.choice(5, p=(0.07, 0.25, 0.35, 0.25, 0.08))):
        creature = random_creature(rng, MAIN, TRIM)
        standing.append(_beside(rng, creature, standing, middle + rng.normal(0, 18, 2), 25))
        layout.add(standing[-1])
    if rng.random() < 0.12:
        standing.append(_beside(rng, lump(rng, MAIN), standing, middle + rng.normal(0, 40, 2), 30))
        layout.add(standing[-1])
    for _ in range(rng.integers(1, 4) if rng.random() < 0.35 else 0):
        layout.add(_beside(rng, pea(MAIN, rng.uniform(3, 6.5)), standing, rng.uniform(0, SIDE_MM, 2), 20), Role.PEA)
    width_mm = rng.uniform(12, 20)
    for _ in range(rng.integers(1, 7) if rng.random() < 0.5 else 0):
        standing.append(_beside(rng, pea(MAIN, width_mm * 0.58), standing, rng.uniform(0, SIDE_MM, 2), 12))
        _add_die(rng, layout, standing[-1].x_mm, standing[-1].y_mm, width_mm)
    if rng.random() < (0.12 if layout.things else 0.7):
        _add_household(rng, layout, standing, middle + rng.normal(0, 25, 2))
    if rng.random() < 0.12 or not layout.things:
        layout.add(_random_arm(rng, lean), Role.SKIN, Role.SLEEVE)
    return layout


def _beside(rng: Generator, new: Creature, standing: list[Creature], start: AnyFloats, widest_mm: float) -> Creature:
    """Pushed out from `start` until it is clear of the others: often only just, and sometimes overhanging."""
    angle, gap_mm = rng.uniform(0, math.tau), rng.uniform(-6, 2) if rng.random() < 0.45 else rng.uniform(0, widest_mm)
    balls = new.at(*start).balls[::2]
    if not standing:
        return new.at(*start)
    others = np.vstack([other.balls[::2] for other in standing])
    way = complex(math.cos(angle), math.sin(angle))
    apart = ((others[:, :2] @ (1, 1j))[:, None] - balls[:, :2] @ (1, 1j)) / way
    room = np.maximum(others[:, 3:] + balls[:, 3] + gap_mm, 0) ** 2 - apart.imag**2
    blocked = room > 0
    touching = blocked & (apart.real**2 < room)
    push = way * (apart.real[blocked] + np.sqrt(room[blocked])).max() if touching.any() else 0j
    return new.at(start[0] + push.real, start[1] + push.imag)


def _block(normals: ArrayLike, offsets: ArrayLike, half_mm: ArrayLike, centre: ArrayLike, axes: Floats) -> Block:
    """From planes about its own centre and axes, and the half sizes of a box that holds it."""
    facing, at = np.asarray(normals, np.float32) @ axes, np.asarray(centre, np.float32)
    corners = (np.mgrid[-1:2:2, -1:2:2, -1:2:2].reshape(3, -1).T * half_mm) @ axes + at
    return Block(facing, np.asarray(offsets + facing @ at, np.float32), corners.astype(np.float32))


def _turned(angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]], np.float32)


def _prism(sides: int, radius: float, half: float, centre: ArrayLike, axes: Floats, taper: float = 0.0) -> Block:
    angles = np.arange(sides) * math.tau / sides
    walls = np.column_stack([np.cos(angles), np.sin(angles), np.full(sides, -taper)])
    wide = radius / math.cos(math.pi / sides) + taper * half
    planes = np.vstack([walls, (0, 0, 1), (0, 0, -1)]), [radius] * sides + [half] * 2
    return _block(*planes, (wide, wide, half), centre, axes)


def _add_die(rng: Generator, layout: Layout, x_mm: float, y_mm: float, width_mm: float) -> None:
    half, axes = width_mm / 2, _turned(rng.uniform(0, math.tau))
    if rng.random() < 0.8:
        normals = np.delete(np.mgrid[-1:2, -1:2, -1:2].reshape(3, -1).T, 13, axis=0).astype(np.float32)
        lengths = np.linalg.norm(normals, axis=1)
        normals, offsets = normals / lengths[:, None], half * (1 + (lengths - 1) * rng.uniform(0.55, 0.9))
    else:  # one with ten or twenty sides
        normals = np.vstack([np.eye(3)[2], rng.normal(0, 1, (2, 3)) * 0.3 + np.eye(3)[:2], rng.normal(0, 1, (5, 3))])
        normals = np.vstack([normals, -normals]) / np.tile(np.linalg.norm(normals, axis=1), 2)[:, None]
        offsets = np.full(len(normals), half)
    centre = np.array([x_mm, y_mm, half], np.float32)
    layout.add_block(_block(normals, offsets, (1.5 * half,) * 3, centre, axes))
    layout.dice[len(layout.blocks) - 1] = centre, axes / half, layout.new_part(Role.PIP)


def _add_household(rng: Generator, layout: Layout, standing: list[Creature], start: AnyFloats) -> None:
    """A tub or a mug, a pencil, or something flat and square such as a card or a phone."""
    kind, axes = rng.random(), _turned(rng.uniform(0, math.tau))
    radius = rng.uniform(22, 42) if kind < 0.45 or kind > 0.8 else rng.uniform(3, 7)
    spot = _beside(rng, pea(MAIN, radius * 1.1), standing, start, 20)
    x, y = spot.x_mm, spot.y_mm
    if kind < 0.45:
        half = rng.uniform(12, 45)
        layout.add_block(_prism(28, radius * 0.9, half, (x, y, half), axes, rng.uniform(0, 0.12)))
        if rng.random() < 0.7:
            layout.add_block(_prism(28, radius * 1.03, 3, (x, y, 2 * half + 2), axes))
    elif kind < 0.8:
        half, lying = rng.uniform(45, 90), axes[[1, 2, 0]]
        layout.add_block(_prism(int(rng.choice((6, 14))), radius, half, (x, y, radius), lying))
        tip = np.array([x, y, radius]) - lying[2] * (half + 7)
        layout.add_block(_prism(10, radius * 0.6, 7, tip, lying, radius * 0.4 / 7))
    else:
        half_mm = np.array([radius, radius * rng.uniform(1, 2), rng.choice((0.3, 0.3, 4, 12))])
        layout.add_block(
            _block(np.vstack([np.eye(3), -np.eye(3)]), np.tile(half_mm, 2), half_mm, (x, y, half_mm[2]), axes)
        )


def _random_arm(rng: Generator, lean: Floats) -> Creature:
    up_mm = rng.uniform(35, 150)
    if rng.random() < 0.5:
        body = arm(MAIN, TRIM, up_mm).body
    else:
        up_mm *= rng.random() < 0.6
        body = spread_hand(rng.uniform(140, 220), rng.uniform(15, 24), MAIN).body
        body.balls[:, 2] += up_mm
    body.balls[:, (0, 1, 3)] *= rng.uniform(0.75, 1.3) * rng.lognormal(0, 0.07, 3)
    body.balls[:, 1] *= rng.choice((-1, 1))
    angle, back_mm = rng.uniform(0, math.tau), rng.uniform(-90, 100) if rng.random() < 0.65 else rng.uniform(100, 300)
    x, y = SIDE_MM / 2 - lean * up_mm + back_mm * np.array([math.cos(angle), math.sin(angle)]) + rng.normal(0, 30, 2)
    return Creature(body, x, y, math.degrees(angle))
