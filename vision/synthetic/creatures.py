"""Clay creatures with exactly known shapes. Each is a heap of balls, so its plan view is a union of discs."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from calibration.camera import Points

Colour = tuple[int, int, int]
Knot = tuple[float, float, float, float]
"""Forward, leftward and up from the spot the creature stands on, then a radius; all in millimetres."""

CLAY_COLOURS: dict[str, Colour] = {
    "red": (42, 38, 222),
    "yellow": (40, 210, 245),
    "blue": (215, 110, 35),
    "pink": (165, 85, 245),
    "orange": (30, 120, 250),
    "purple": (175, 55, 130),
    "cyan": (215, 195, 45),
    "green": (70, 180, 55),
    "white": (232, 238, 240),
    "brown": (48, 82, 132),
    "black": (44, 42, 42),
}


@dataclass(frozen=True, eq=False)
class Body:
    """A row a ball: its `Knot`, its colour, and which limb it is part of (0 for none).

    `flatness` is every ball's height over its width.
    """

    balls: Points
    colours: Points
    limbs: Points
    flatness: float = 1.0


@dataclass(frozen=True)
class Creature:
    """A body, standing somewhere on the mat."""

    body: Body
    x_mm: float = 0.0
    y_mm: float = 0.0
    turn_deg: float = 0.0

    def at(self, x_mm: float, y_mm: float, turn_deg: float | None = None) -> "Creature":
        return replace(self, x_mm=x_mm, y_mm=y_mm, turn_deg=self.turn_deg if turn_deg is None else turn_deg)

    @cached_property
    def balls(self) -> Points:
        """The body's balls, in the mat's own axes."""
        cos, sin = math.cos(math.radians(self.turn_deg)), math.sin(math.radians(self.turn_deg))
        balls = self.body.balls.copy()
        balls[:, :2] = balls[:, :2] @ [[cos, sin], [-sin, cos]] + (self.x_mm, self.y_mm)
        return balls

    @property
    def height_mm(self) -> float:
        return float((self.balls[:, 2] + self.balls[:, 3] * self.body.flatness).max())

    @property
    def radius_mm(self) -> float:
        """How far it reaches from the spot it stands on."""
        return float((np.hypot(*self.body.balls[:, :2].T) + self.body.balls[:, 3]).max())

    @cached_property
    def centre_mm(self) -> tuple[float, float]:
        """The centroid of its plan view."""
        corner = np.array([self.x_mm, self.y_mm]) - self.radius_mm - 1
        plan = np.zeros((round(4 * self.radius_mm) + 6,) * 2, np.uint8)
        for (x, y), radius in zip((self.balls[:, :2] - corner) * 32, self.balls[:, 3] * 32, strict=True):
            cv2.circle(plan, (round(x), round(y)), round(radius), 1, -1, shift=4)
        x_mm, y_mm = corner + np.argwhere(plan).mean(axis=0)[::-1] / 2
        return float(x_mm), float(y_mm)

    def gap_mm(self, other: "Creature") -> float:
        """The shortest distance between two plan views; 0 if they overlap."""
        apart = np.linalg.norm(self.balls[:, None, :2] - other.balls[:, :2], axis=2)
        return max(0.0, float((apart - self.balls[:, 3:] - other.balls[:, 3]).min()))

    def squashed(self, flatness: float = 0.45) -> "Creature":
        """Pressed down to this share of its height, and spread out."""
        spread = flatness**-0.42
        balls = self.body.balls * (spread**0.7, spread**0.7, flatness, spread)
        return replace(self, body=replace(self.body, balls=balls, flatness=self.body.flatness * flatness / spread))

    def without_limb(self) -> "Creature":
        """With its last limb torn off, if it has one."""
        body = self.body
        kept = body.limbs != (body.limbs.max() or -1)
        return replace(self, body=Body(body.balls[kept], body.colours[kept], body.limbs[kept], body.flatness))


class Sculptor:
    """Rolls sausages of clay and sticks them together."""

    def __init__(self, rng: np.random.Generator, colour: Colour, trim: Colour) -> None:
        self.rng, self.colour, self.trim = rng, colour, trim
        self._rows: list[Points] = []

    def about(self, value: float, share: float = 0.2) -> float:
        return value * self.rng.uniform(1 - share, 1 + share)

    def roll(self, *knots: Knot, colour: Colour | None = None, limb: bool = False) -> None:
        """A smooth sausage that starts and ends at the outer knots and bends towards the others."""
        control = np.array(knots, np.float64)
        length = np.linalg.norm(np.diff(control[:, :3], axis=0), axis=1).sum()
        along = np.linspace(0, 1, math.ceil(length / (0.42 * control[:, 3].mean())) + 1)[:, None]
        order = len(knots) - 1
        balls = sum(
            math.comb(order, i) * along**i * (1 - along) ** (order - i) * knot for i, knot in enumerate(control)
        )
        rows = np.tile([0.0] * 4 + [*(colour or self.colour), limb * (len(self._rows) + 1)], (len(along), 1))
        rows[:, :4] = balls
        rows[:, 2] = np.maximum(rows[:, 2], rows[:, 3])
        self._rows.append(rows)

    def eyes(self, head: Knot) -> None:
        x, y, z, radius = head
        for side in (-1, 1):
            for out, size, colour in ((0.92, 0.27, "white"), (1.11, 0.13, "black")):
                place = x + 0.6 * out * radius, y + side * 0.38 * out * radius, z + 0.7 * out * radius
                self.roll((*place, size * radius), colour=CLAY_COLOURS[colour])

    def finish(self, scale: float = 1.0) -> Creature:
        rows = np.vstack(self._rows)
        return Creature(Body(rows[:, :4] * scale, rows[:, 4:7], rows[:, 7]))


def _spoke(angle: float, out: float, up: float, radius: float) -> Knot:
    return out * math.cos(angle), out * math.sin(angle), up, radius


def _spider(clay: Sculptor) -> Knot:
    size, up = clay.about(19), clay.about(24)
    clay.roll((-5, 0, up, size), (2, 0, up, size * 0.9))
    count = int(clay.rng.integers(5, 9))
    for leg in range(count):
        angle, out = math.tau * (leg + clay.about(0.5, 0.4)) / count, clay.about(50)
        knots = _spoke(angle, 12, up, 6.5), _spoke(angle, out * 0.75, clay.about(up * 1.4), 6), _spoke(angle, out, 0, 4)
        clay.roll(*knots, limb=True)
    return size, 0, up + 5, size * 0.65


def _biped(clay: Sculptor) -> Knot:
    size, up = clay.about(18), clay.about(46)
    clay.roll((0, 0, up * 0.6, size), (1, 0, up, size * 0.85))
    for side in (-1, 1):
        clay.roll((0, side * 10, up * 0.5, 8), (0, side * 15, 0, 8), (12, side * 16, 0, 8))
    for side in (-1, 1):
        hand = clay.rng.uniform(-8, 32), side * clay.about(42), up + clay.rng.uniform(-22, 28), clay.about(7)
        clay.roll((0, side * size * 0.7, up, 6.5), (0, side * 30, up, 5), hand, limb=True)
    return 4, 0, up + size * 1.1, size * 0.72


def _beast(clay: Sculptor) -> Knot:
    size, half, up = clay.about(17), clay.about(18), clay.about(27)
    clay.roll((-half, 0, up, size), (half, 0, up, size * 0.92))
    for end in (-1, 1):
        for side in (-1, 1):
            clay.roll((end * half, side * 10, up, 7.5), (end * (half + 4), side * clay.about(22), 0, 7))
    tip = -half - clay.about(44), clay.rng.uniform(-25, 25), clay.rng.uniform(0, 45), 3
    clay.roll((-half - 8, 0, up, 9), (-half - 30, 0, up * 0.7, 6), tip, limb=True)
    head = half + size, 0, up + clay.about(16, 0.8), size * 0.75
    for side in (-1, 1):
        horn = head[0] - 4, side * 20, head[2] + 17, 2
        clay.roll((head[0] - 3, side * 7, head[2] + 5, 4.5), horn, colour=clay.trim, limb=True)
    return head


def _bat(clay: Sculptor) -> Knot:
    size, up = clay.about(15), clay.about(30)
    clay.roll((-10, 0, 0, size), (6, 0, up, size * 0.9))
    clay.roll((-18, 0, 10, 7), (-clay.about(42), clay.rng.uniform(-12, 12), 0, 3))
    for side in (-1, 1):
        span, lift = clay.about(52), up + clay.rng.uniform(-5, 30)
        for back, share in ((14, 1.0), (0, 0.95), (-13, 0.75)):
            root, tip = (2, side * 8, up, 6), (back, side * span * share, lift, 3.5)
            clay.roll(root, (back + 6, side * span * 0.55, lift, 9), tip, limb=True)
    return 17, 0, up + 11, size * 0.78


def _snake(clay: Sculptor) -> Knot:
    size, half, bend = clay.about(11), clay.about(50), clay.rng.uniform(-70, 70)
    head = half, 0, clay.rng.uniform(14, 40), size * 1.35
    clay.roll((-half, 0, 0, size * 0.6), (-half * 0.5, bend, 0, size * 1.2), (half * 0.6, -bend * 0.6, 0, size), head)
    clay.roll((-half, 0, 0, size * 0.6), (-half - 14, -bend * 0.2, 0, 3), colour=clay.trim, limb=True)
    return head


def _blob(clay: Sculptor) -> Knot:
    size = clay.about(25)
    clay.roll((0, 0, size * 0.8, size), (0, 0, clay.about(size * 1.3), size * 0.85))
    for _ in range(int(clay.rng.integers(3, 6))):
        angle, up = clay.rng.uniform(0.7, math.tau - 0.7), clay.rng.uniform(0.3, 2.0) * size
        knots = _spoke(angle, size * 0.6, size, 8), _spoke(angle, size + clay.about(13, 0.5), up, 3)
        clay.roll(*knots, colour=clay.trim, limb=True)
    return 7, 0, size * 1.5, size * 0.7


def _crab(clay: Sculptor) -> Knot:
    size, up = clay.about(19), clay.about(20)
    clay.roll((0, -7, up, size), (0, 7, up, size))
    for side in (-1, 1):
        for angle in (1.5, 2.0, 2.5):
            out = clay.about(45, 0.1)
            clay.roll(*(_spoke(side * angle, *part) for part in ((16, up, 5), (out * 0.85, up, 4.5), (out, 0, 3.5))))
    for side in (-1, 1):
        claw = clay.about(40), side * clay.about(24), clay.rng.uniform(8, 38), clay.about(9.5)
        clay.roll((8, side * 18, up, 6), (22, side * 42, up, 4), claw, colour=clay.trim, limb=True)
    return 5, 0, up + 2, size * 0.92


KINDS: dict[str, Callable[[Sculptor], Knot]] = {
    "crab": _crab,
    "beast": _beast,
    "spider": _spider,
    "biped": _biped,
    "snake": _snake,
    "bat": _bat,
    "blob": _blob,
}


def sculpt(seed: int, colour: Colour, kind: str | None = None, trim: Colour | None = None) -> Creature:
    """A creature of one of the `KINDS`, the same for the same seed. `trim` colours its head, horns or claws."""
    clay = Sculptor(np.random.default_rng(seed), colour, trim or colour)
    head = KINDS[kind or list(KINDS)[seed % len(KINDS)]](clay)
    clay.roll(head, colour=clay.trim if clay.rng.random() < 0.5 else colour)
    clay.eyes(head)
    return clay.finish(clay.about(1.0, 0.12))


def pea(colour: Colour, radius_mm: float = 5.0) -> Creature:
    """A missile."""
    clay = Sculptor(np.random.default_rng(0), colour, colour)
    clay.roll((0, 0, 0, radius_mm))
    return clay.finish()


def arm(skin: Colour = (135, 165, 222), sleeve: Colour = (140, 90, 70), up_mm: float = 120.0) -> Creature:
    """A hand held over the mat with its fingers forward, on an arm that reaches back out of the picture."""
    clay = Sculptor(np.random.default_rng(0), skin, sleeve)
    clay.roll((-190, 0, up_mm + 25, 38), (-800, 0, up_mm + 110, 46), colour=sleeve)
    clay.roll((-45, 0, up_mm + 4, 25), (-190, 0, up_mm + 25, 32))
    for across, length in ((-27, 82), (-9, 100), (9, 106), (27, 98)):
        clay.roll((-45, across * 0.4, up_mm, 18), (18, across, up_mm, 11), (length, across * 1.35, up_mm - 12, 7.5))
    clay.roll((-35, 14, up_mm, 16), (-5, 48, up_mm - 5, 10), (30, 62, up_mm - 10, 9))
    return clay.finish()


def spread_hand(span_mm: float = 200.0, thumb_mm: float = 20.0, skin: Colour = (135, 165, 222)) -> Creature:
    """A hand lying spread on the mat, fingers forward, on an arm that reaches back out of the picture."""
    clay = Sculptor(np.random.default_rng(0), skin, skin)
    size, thumb = span_mm / 200, thumb_mm / 2
    clay.roll((-60 * size, 0, 0, 27 * size), (-800, 0, 120, 40 * size))
    tips: Sequence[tuple[float, float, float]] = ((22, 104, 46), (4, 116, 6), (-14, 106, -38))
    for root, forward, across in tips:
        knuckle, tip = (16 * size, root * size, 0, 12 * size), (forward * size, across * size, 0, 8 * size)
        clay.roll((-55 * size, root * 0.4 * size, 0, 22 * size), knuckle, knuckle, tip)
    half = (span_mm - thumb - 7.5 * size) / 2
    ahead, aside = half * math.sin(0.2), half * math.cos(0.2)
    knuckle = 8 * size, -28 * size, 0, 10 * size
    clay.roll((-55 * size, -12 * size, 0, 20 * size), knuckle, knuckle, (30 * size + ahead, -aside, 0, 7.5 * size))
    joint = -18 * size, 45 * size, 0, thumb
    clay.roll((-50 * size, 10 * size, 0, 22 * size), joint)
    clay.roll(joint, (30 * size - ahead, aside, 0, thumb))
    return clay.finish()
