"""Paints three-dimensional dice with known faces, and their shadows, onto any picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pictures import Box, Picture
from vision.synthetic.dice_faces import Marking, body_colours, pips
from vision.synthetic.dice_numerals import engraved, label
from vision.synthetic.dice_solids import Floats, Hits, Solid, cast, outline_points, rotation, solid
from vision.synthetic.dice_styles import WHITE, Light, Style

SOFT_LIGHT = Light()
SUPERSAMPLE_BELOW_PX = 32
USUAL_ORDERS = {6: (1, 2, 3, 6, 5, 4), 10: (1, 9, 5, 3, 7, 8, 10, 4, 6, 2)}


@dataclass(frozen=True)
class DrawnDie:
    """A die with `value` on top, its middle at pixel `x`, `y`, and `size` pixels from face to face.

    `turn` spins it on the mat and `tip` rolls it off its face, as when cocked or tumbling; both are in degrees.
    `lean` is how far the view displaces a point for each unit of its height: away from the spot below the camera,
    by the tangent of the viewing angle. `foreshortening` is 0 for a camera that looks straight down, and 1 for one
    that is turned to face the die. `seed` picks the sides that show and the run of the pattern.
    """

    value: int
    x: float
    y: float
    size: float
    turn: float = 0.0
    style: Style = WHITE
    sides: int = 6
    tip: float = 0.0
    lean: tuple[float, float] = (0.0, 0.0)
    foreshortening: float = 0.0
    seed: int = 0

    @property
    def shape(self) -> Solid:
        return solid(self.sides, self.style.d10_slope)

    @property
    def values(self) -> tuple[int, ...]:
        """The value of each face of its shape."""
        return self.style.engraving.order or USUAL_ORDERS.get(self.sides, tuple(range(1, self.sides + 1)))

    @property
    def pipped(self) -> bool:
        return self.sides == 6 and not self.style.numerals


def scatter(
    values: Sequence[int], box: Box, size: float, rng: np.random.Generator, sides: int = 6, style: Style = WHITE
) -> list[DrawnDie]:
    """Dice at random places and turns inside the box: well apart if there is room, and never overlapping."""
    left, top, right, bottom = box
    dice: list[DrawnDie] = []
    for value in values:
        for gap in np.linspace(2.6, 1.45, 600):
            x, y = rng.uniform(left + size, right - size), rng.uniform(top + size, bottom - size)
            if all(math.hypot(x - die.x, y - die.y) > gap * size for die in dice):
                dice.append(DrawnDie(value, x, y, size, rng.uniform(0, 360), style, sides, seed=int(rng.integers(999))))
                break
        else:
            raise ValueError(f"{len(values)} dice of {size:g} pixels do not fit in {box}.")
    return dice


def paint_dice(picture: Picture, dice: Sequence[DrawnDie], light: Light = SOFT_LIGHT) -> None:
    """Paint the dice into the picture. They may lie partly or wholly outside it."""
    poses = [_pose(die) for die in dice]
    for die, pose in zip(dice, poses, strict=True):
        _paint_shadow(picture, die, pose, light)
    # A die hides the neighbour that it leans over.
    for die, pose in sorted(zip(dice, poses, strict=True), key=lambda pair: _painting_order(pair[0])):
        _paint_body(picture, die, pose, light)


def top_offset(die: DrawnDie) -> tuple[float, float]:
    """From the middle of the die to the middle of its top face, in pixels."""
    x, y = _seen(die, np.array([0, 0, die.shape.inradius]))
    return float(x), float(y)


def numeral_axes(die: DrawnDie) -> tuple[Floats, Floats]:
    """From the middle of the top face to the middle of its numeral, and the numeral's own downward step, in pixels."""
    engraving = die.style.engraving
    drop = engraving.drop if die.sides == 10 else 0
    return _seen(die, np.array([0, drop, 0])), _seen(die, rotation((0, 0, 1), engraving.turn)[:, 1])


def _seen(die: DrawnDie, step: Floats) -> Floats:
    """The pixels that a step along the top face's rightward, downward and outward directions covers."""
    x, y, z = _pose(die) @ (step @ die.shape.frames[die.values.index(die.value)])
    return np.asarray(mat_to_pixels(die) @ (x + die.lean[0] * z, y + die.lean[1] * z))


def footprint(die: DrawnDie) -> Floats:
    """The die's outline from straight above, in die widths around its middle, one corner a row."""
    return np.asarray(cv2.convexHull(np.ascontiguousarray(_outline(die, _pose(die))[:2].T)).reshape(-1, 2), np.float32)


def _painting_order(die: DrawnDie) -> tuple[bool, float]:
    return die.tip != 0, -(die.x * die.lean[0] + die.y * die.lean[1])


def _pose(die: DrawnDie) -> Floats:
    """The rotation from the die's own axes to the mat's."""
    if die.value not in die.values:
        raise ValueError(f"A d{die.sides} has no face {die.value}.")
    tipped = rotation((math.cos(die.seed), math.sin(die.seed), 0), die.tip + (180 if die.sides == 4 else 0))
    return np.asarray(rotation((0, 0, 1), die.turn) @ tipped @ die.shape.frames[die.values.index(die.value)])


def mat_to_pixels(die: DrawnDie) -> Floats:
    """The matrix that turns a step on the mat beside this die, in die widths, into pixels."""
    lean = np.array(die.lean, np.float32)
    steepness = float(lean @ lean)
    squash = die.foreshortening * (1 - 1 / math.sqrt(1 + steepness)) / max(steepness, 1e-9)
    return np.asarray(die.size * (np.eye(2) - squash * np.outer(lean, lean)), np.float32)


def _outline(die: DrawnDie, pose: Floats) -> Floats:
    return pose @ outline_points(die.shape, die.style.edge_radius, die.style.corner_reach)


def _window(picture: Picture, pixels: Floats, margin: float) -> Box | None:
    left, top = np.maximum(pixels.min(axis=1) - margin, 0).astype(int)
    right, bottom = np.minimum(pixels.max(axis=1) + margin + 1, picture.shape[1::-1]).astype(int)
    return (int(left), int(top), int(right), int(bottom)) if right > left and bottom > top else None


def _paint_shadow(picture: Picture, die: DrawnDie, pose: Floats, light: Light) -> None:
    points = _outline(die, pose)
    floor = points[2].min()
    foot = points[:2] + floor * np.array(die.lean, np.float32)[:, None]
    thrown = foot + (points[2] - floor) * np.array(light.shadow, np.float32)[:, None]
    tint = 1 - die.style.translucency * np.array(die.style.body)
    for flat, softness, depth in ((thrown, light.softness, light.share * 0.9), (foot, 0.11, 0.55 - 0.4 * light.share)):
        pixels = mat_to_pixels(die) @ flat + np.array([[die.x], [die.y]], np.float32)
        spread = int(softness * die.size) * 2 + 1
        if window := _window(picture, pixels, spread):
            left, top, right, bottom = window
            mask = np.zeros((bottom - top, right - left), np.uint8)
            hull = cv2.convexHull(np.ascontiguousarray((pixels.T - (left, top)) * 16, np.int32))
            cv2.fillConvexPoly(mask, hull, 255, cv2.LINE_AA, shift=4)
            soft = cv2.blur(cv2.blur(mask, (spread, spread)), (spread, spread))
            lit = cv2.merge([cv2.convertScaleAbs(soft, alpha=-depth * share, beta=255) for share in tint])
            picture[top:bottom, left:right] = cv2.multiply(picture[top:bottom, left:right], lit, scale=1 / 255)


def _paint_body(picture: Picture, die: DrawnDie, pose: Floats, light: Light) -> None:
    points, to_pixels = _outline(die, pose), mat_to_pixels(die)
    centre, lean = np.array([[die.x], [die.y]], np.float32), np.array(die.lean, np.float32)
    window = _window(picture, to_pixels @ (points[:2] + lean[:, None] * points[2]) + centre, 1 + 0.08 * die.size)
    if window is None:
        return
    left, top, right, bottom = window
    fine = 2 if die.size < SUPERSAMPLE_BELOW_PX else 1
    grid = (np.indices(((bottom - top) * fine, (right - left) * fine), np.float32)[::-1] + 0.5) / fine - 0.5
    pixels = grid.reshape(2, -1) + np.array([[left], [top]], np.float32) - centre
    origins = pose.T[:, :2] @ np.linalg.inv(to_pixels) @ pixels
    sight = pose.T @ _unit(lean[0], lean[1], -1)
    hits = cast(die.shape, die.style.edge_radius, die.style.corner_reach, origins, sight)

    behind = picture[top:bottom, left:right]
    mat = np.array(cv2.mean(behind)[:3], np.float32)[:, None] / 255
    layer = np.zeros((4, pixels.shape[1]), np.float32)
    albedo, normals = _surface(die, hits, sight, mat, 1.2 / (die.size * fine))
    colours = _shade(albedo, pose @ normals, pose @ hits.points, -pose @ sight, die.style, light, mat)
    if light.streak:
        colours += _streak(pose @ normals, pose @ hits.points, die, light) * (1.05 - colours)
    layer[:3, hits.rays] = colours
    layer[3, hits.rays] = 1
    sprite = cv2.resize(
        cv2.merge(list(layer.reshape(4, *grid.shape[1:]))), behind.shape[1::-1], None, 0, 0, cv2.INTER_AREA
    )
    if fine == 1:
        sprite = cv2.GaussianBlur(sprite, (3, 3), 0.6)
    behind[:] = np.clip(behind * (1 - sprite[..., 3:]) + 255 * sprite[..., :3] + 0.5, 0, 255)


def _unit(x: float, y: float, z: float) -> Floats:
    return np.array([x, y, z], np.float32) / np.float32(math.hypot(x, y, z))


def _surface(die: DrawnDie, hits: Hits, sight: Floats, mat: Floats, blur: float) -> tuple[Floats, Floats]:
    """The colour and the normal wherever a ray met the die, in its own axes."""
    style, shape, rng = die.style, die.shape, np.random.default_rng(die.seed)
    albedo, normals = body_colours(hits.points, style, rng), hits.normals.copy()
    if style.translucency:
        albedo = _see_through(albedo, die, hits, sight, mat, rng)
    for face in np.flatnonzero(np.bincount(hits.faces)):
        on_face, frame, value = np.flatnonzero(hits.faces == face), shape.frames[face, :2], die.values[face]
        if not die.pipped or value in dict(style.engraving.symbols):
            ink, tilt, gleam = _numbered(die, value, frame @ hits.points.take(on_face, axis=1), blur)
        elif style.pip_radius:
            frame = frame[::-1] if rng.random() < 0.5 else frame
            frame = frame * np.array([[rng.choice((-1, 1))], [1]], np.float32)
            ink, tilt, gleam = pips(value, frame @ hits.points.take(on_face, axis=1), style, blur, rng)
        else:
            continue
        normals[:, on_face] += frame.T @ tilt
        if style.engraving.wear:
            patches = np.sin(rng.normal(0, 9, (2, 3)).astype(np.float32) @ hits.points.take(on_face, axis=1))
            ink = ink * (1 - style.engraving.wear * np.abs(patches[0] * patches[1]))
        colour = np.array(dict(style.face_inks).get(value, style.ink), np.float32)[:, None]
        bare = albedo.take(on_face, axis=1)
        albedo[:, on_face] = (bare + (colour - bare) * ink) * gleam
    if style.engraving.border:
        from_edge = shape.inradius - np.partition(shape.frames[:, 2] @ hits.points, -2, axis=0)[-2]
        beside = np.abs(from_edge - style.engraving.border_inset - style.edge_radius * 0.2)
        line = np.clip((style.engraving.border - beside * 1.3) / blur + 0.5, 0, 1)
        albedo += (np.array(style.ink, np.float32)[:, None] - albedo) * line
    return albedo, normals / np.sqrt(np.einsum("in,in->n", normals, normals))


def _numbered(die: DrawnDie, value: int, places: Floats, blur: float) -> Marking:
    """The numeral or logo of one face. A d4 has one in each corner."""
    engraving = die.style.engraving
    text = dict(engraving.symbols).get(value) or label(value, engraving)
    if die.sides == 4:
        turns = [rotation((0, 0, 1), 120 * corner)[:2, :2] for corner in range(3)]
        outward = np.array([[0], [0.27]], np.float32)
        corners = [
            engraved(str((value + at) % 4 + 1), turn @ places + outward, engraving, blur)
            for at, turn in enumerate(turns)
        ]
        return corners[0]._replace(ink=np.max([each.ink for each in corners], axis=0))
    turn = rotation((0, 0, 1), engraving.turn)[:2, :2]
    drop = np.array([[0], [engraving.drop if die.sides == 10 else 0]], np.float32)
    marking = engraved(text, turn.T @ (places - drop), engraving, blur)
    return marking._replace(tilt=turn @ marking.tilt)


def _see_through(
    albedo: Floats, die: DrawnDie, hits: Hits, sight: Floats, mat: Floats, rng: np.random.Generator
) -> Floats:
    """Tinted plastic shows the mat, darkens at its edges, and lets the marks of the far faces glimmer through."""
    style, shape = die.style, die.shape
    bent = 0.65 * sight[:, None] - 0.4 * hits.normals
    outward = shape.frames[:, 2]
    distances = (shape.inradius - outward @ hits.points) / np.maximum(outward @ bent, np.float32(1e-3))
    exits, far_faces = hits.points + bent * distances.min(axis=0), distances.argmin(axis=0)
    glow = (0.75 + 0.25 * np.cos(2.1 * far_faces + die.seed)).astype(np.float32) * (0.25 + 0.9 * mat)
    counts = np.bincount(far_faces)
    for face in np.flatnonzero(counts > (0 if die.pipped else len(far_faces) / 8)) if style.pip_radius else ():
        on_face, value = np.flatnonzero(far_faces == face), die.values[face]
        places = shape.frames[face, :2] @ exits[:, on_face] * 1.15
        ink = (pips(value, places, style, 0.07, rng) if die.pipped else _numbered(die, value, places, 0.05)).ink
        glow[:, on_face] += (np.array(style.ink, np.float32)[:, None] - 0.45) * ink * style.translucency
    return np.asarray(albedo * (1 + style.translucency * (np.maximum(glow, 0) - 1)), np.float32)


def _shade(
    albedo: Floats, normals: Floats, points: Floats, eye: Floats, style: Style, light: Light, mat: Floats
) -> Floats:
    """Light from the lamp, the room and the mat, with highlights. All directions are the mat's."""
    lamp = _unit(-light.shadow[0], -light.shadow[1], 1)
    direct = np.maximum(lamp @ normals, 0) * (light.share / max(lamp[2], 0.6))
    sky = np.clip(0.5 + 0.5 * normals[2], 0, 1)
    room = (1 - 0.9 * light.share) * (0.12 + 0.88 * sky) + 0.4 * mat * (1 - sky) * (0.75 + 0.5 * points[2])
    colours = albedo * np.maximum(direct + room, 0) ** np.float32(0.65)
    halfway = _unit(*(lamp + eye))
    tightness = 1 / (0.004 + 0.06 * light.softness)
    curved = np.minimum(0.25 + 30 * (1 - normals[2]), 1)  # A flat top mirrors the lamp only when there is glare.
    shine = np.exp((halfway @ normals - 1) * tightness) * curved * style.gloss * (0.3 + light.share)
    shine += style.gloss * 0.25 * (1 - np.clip(eye @ normals, 0, 1)) ** 3
    shine += light.glare * np.clip(0.6 + lamp[:2] @ points[:2] * 3, 0, 1) * np.exp((normals[2] - 1) * 25)
    return np.asarray(colours + np.minimum(shine, 1) * (1.05 - colours), np.float32)


def _streak(normals: Floats, points: Floats, die: DrawnDie, light: Light) -> Floats:
    """How much of a long lamp each point mirrors. On a face that is not quite flat it curls around the pips."""
    rng = np.random.default_rng([die.seed, 1])
    ripple = 0.02 * np.sin(rng.normal(0, 5, (2, 3)).astype(np.float32) @ points + rng.uniform(0, 7))
    slopes = normals[:2] + ripple + rng.normal(0, 0.035, (2, 1)).astype(np.float32)
    across, along = rotation((0, 0, 1), rng.uniform(0, 180))[:2, :2] @ slopes
    mirrored = np.exp(-((across / rng.uniform(0.006, 0.03)) ** 2) - (along / rng.uniform(0.03, 0.25)) ** 2)
    return np.asarray(np.minimum(mirrored * light.streak * die.style.gloss**0.5, 1), np.float32)
