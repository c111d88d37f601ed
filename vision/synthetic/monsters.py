"""Creatures of no set kind: any heap of trunks, legs, arms, wings and spikes that a child might press together."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.synthetic.creatures import Body, Colour, Creature, Knot, Sculptor, sculpt


def random_creature(rng: Generator, colour: Colour, trim: Colour) -> Creature:
    """One of the set kinds or a free form, stretched, perhaps squashed, and turned any way."""
    creature = sculpt(int(rng.integers(2**31)), colour, None, trim) if rng.random() < 0.4 else _free(rng, colour, trim)
    body = creature.body
    size = float(np.clip(rng.lognormal(-0.03, 0.15), 0.55, 1.5))
    balls = body.balls * size * rng.lognormal(0, (0.1, 0.1, 0.13, 0.08))
    balls[:, 3] *= rng.lognormal(0, 0.03, len(balls))
    balls[:, 2] -= (balls[:, 2] - balls[:, 3]).min() + rng.uniform(0, 2)
    creature = Creature(replace(body, balls=balls), turn_deg=rng.uniform(0, 360))
    if rng.random() < 0.1:
        creature = creature.without_limb()
    return creature.squashed(rng.uniform(0.25, 0.7)) if rng.random() < 0.09 else creature


def lump(rng: Generator, colour: Colour) -> Creature:
    """Spare clay, or a limb that has come off."""
    clay, radius = Sculptor(rng, colour, colour), rng.uniform(4, 14)
    length = rng.uniform(0, 14) if radius > 8 else rng.uniform(15, 40)
    clay.roll((0, 0, 0, radius), (length / 2, rng.normal(0, 4), 0, radius), (length, 0, 0, clay.about(radius * 0.8)))
    return clay.finish().at(0, 0, rng.uniform(0, 360))


def _free(rng: Generator, colour: Colour, trim: Colour) -> Creature:
    clay = Sculptor(rng, colour, trim)
    trunk = _trunk(clay)
    if rng.random() < 0.8:
        x, y, z, radius = trunk[-1]
        size, rise = rng.uniform(0.5, 0.95) * max(radius, 14), rng.uniform(0, 1.5)
        out = (radius + size) * rng.uniform(0.6, 1.0) + (rng.uniform(5, 25) if rng.random() < 0.2 else 0)
        head = x + out * math.cos(rise), y + rng.normal(0, 3), z + out * math.sin(rise), size
        clay.roll((x, y, z, size * 0.55), (*head[:3], size * 0.55))
        clay.roll(head, (head[0] + rng.uniform(0, 10), *head[1:3], size * rng.uniform(0.6, 1)), limb=True)
        if rng.random() < 0.4:
            clay.eyes(head)
        _spikes(clay, [head], int(rng.choice((0, 0, 1, 2, 2, 3))))
    for _ in range(rng.choice((0, 0, 1, 2, 2, 3))):
        _arm(clay, trunk[rng.integers(len(trunk))])
    if rng.random() < 0.2:
        _wings(clay, trunk[-1])
    _spikes(clay, trunk, int(rng.integers(1, 8)) if rng.random() < 0.45 else 0)
    body = clay.finish().body
    return Creature(Body(body.balls, body.colours, body.limbs, rng.uniform(0.75, 1) if rng.random() < 0.3 else 1))


def _trunk(clay: Sculptor) -> list[Knot]:
    """A body on the table or on legs. Its knots run from tail to neck."""
    rng, style = clay.rng, clay.rng.random()
    if style < 0.17:  # a worm
        radius, turns = rng.uniform(7, 14), rng.normal(0, 0.9, 4).cumsum()
        steps = np.vstack([(0, 0), np.column_stack([np.cos(turns), np.sin(turns)]).cumsum(axis=0)])
        spine = (steps - steps.mean(axis=0)) * rng.uniform(19, 35)
        rises = 0, 0, rng.choice((0, 0, 30)), 0, rng.uniform(0, 40)
        knots = [(x, y, max(z, radius), clay.about(radius)) for (x, y), z in zip(spine, rises, strict=True)]
        clay.roll(*knots)
        return knots[::4]
    if style < 0.36:  # a heap
        radius = rng.uniform(17, 31)
        x, y = rng.normal(0, 5, 2)
        knots = [(0, 0, radius * 0.8, radius), (x, y, radius * rng.uniform(0.8, 2), radius * 0.8)]
    elif style < 0.56:  # upright
        radius, hip = rng.uniform(13, 22), rng.uniform(22, 42)
        knots = [(0, 0, hip, radius), (rng.normal(0, 5), 0, hip + rng.uniform(8, 28), clay.about(radius * 0.9))]
        _legs(clay, knots[:1], int(rng.choice((2, 2, 3))), rng.uniform(10, 24), rng.uniform(6, 11))
    else:
        radius, half = rng.uniform(13, 24), rng.uniform(0, 24)
        up = radius + rng.uniform(0, 18)
        knots = [(-half, 0, up, radius), (half, 0, clay.about(up), clay.about(radius * 0.9))]
        if rng.random() < 0.5:
            _legs(clay, knots, int(rng.integers(4, 9)), rng.uniform(32, 62), rng.uniform(4, 7.5))
        else:
            _legs(clay, knots, 4, rng.uniform(14, 30), rng.uniform(6, 10))
    clay.roll(*knots)
    if rng.random() < 0.35:
        x, y, z, _ = knots[0]
        tip = x - radius - rng.uniform(15, 50), y + rng.normal(0, 15), rng.uniform(-25, 55), rng.uniform(2, 6)
        clay.roll((x, y, z, rng.uniform(6, 11)), (x - radius - 12, y, z * 0.7, 6), tip, limb=True)
    return knots


def _legs(clay: Sculptor, hips: list[Knot], count: int, out: float, radius: float) -> None:
    knee = clay.rng.uniform(0.5, 1.9 if out > 30 else 0.8)
    for leg in range(count):
        angle = math.tau * (leg + clay.about(0.5, 0.5)) / count
        x, y, z, _ = hips[-1 if math.cos(angle) > 0 else 0]
        x, dx, dy = x * 0.8, clay.about(out) * math.cos(angle), clay.about(out) * math.sin(angle)
        bend = x + 0.8 * dx + clay.rng.normal(0, 3), y + 0.8 * dy + clay.rng.normal(0, 3), z * knee, radius
        clay.roll((x + dx / 5, y + dy / 5, z, radius * 1.15), bend, (x + dx, y + dy, 0, clay.about(radius)), limb=True)


def _arm(clay: Sculptor, shoulder: Knot) -> None:
    rng, (x, y, z, girth) = clay.rng, shoulder
    angle, out, radius = rng.uniform(0, math.tau), girth + rng.uniform(12, 42), rng.uniform(3.5, 8)
    elbow = x + 0.75 * out * math.cos(angle), y + 0.75 * out * math.sin(angle), z + rng.normal(0, 10), radius
    angle += rng.normal(0, 0.5)
    hand = (
        x + out * math.cos(angle),
        y + out * math.sin(angle),
        z + rng.uniform(-30, 35),
        radius * rng.uniform(0.5, 1.6),
    )
    clay.roll((x, y, z, radius * 1.1), elbow, hand, limb=True)


def _wings(clay: Sculptor, shoulder: Knot) -> None:
    x, y, z, _ = shoulder
    for side in (-1, 1):
        span, lift, sweep = clay.rng.uniform(35, 65), clay.rng.uniform(-5, 40), clay.rng.normal(-6, 10)
        for spread in (-1, 0, 1):
            middle = x + sweep / 2 + spread * 19, y + side * span * 0.65, z + lift * 0.65, 7
            tip = x + sweep + spread * 3, y + side * span, z + lift, 4
            clay.roll((x, y + side * 8, z, 5), middle, tip, colour=clay.trim)


def _spikes(clay: Sculptor, roots: list[Knot], count: int) -> None:
    longest = clay.rng.uniform(4, 26)
    for _ in range(count):
        *centre, radius = roots[clay.rng.integers(len(roots))]
        way = clay.rng.normal((0, 0, 0.7), 1)
        way /= np.linalg.norm(way)
        (x, y, z), (far_x, far_y, far_z) = (centre + way * out for out in (radius * 0.8, radius + clay.about(longest)))
        clay.roll((x, y, z, clay.rng.uniform(3.5, 7)), (far_x, far_y, far_z, clay.rng.uniform(1.8, 4)), limb=True)
