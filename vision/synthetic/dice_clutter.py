"""Things on a games table that a reader might take for dice. `unit` is a die's width in pixels."""

import itertools
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Picture
from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.dice_backdrops import Paint, random_paint, random_text
from vision.synthetic.dice_print import paint_toy
from vision.synthetic.dice_solids import rotation
from vision.synthetic.dice_styles import Light, hsv, random_style

Spot = tuple[float, float]
Stroke = tuple[Spot, Spot, float]  # Two ends and a width.


def skin_paint(rng: Generator) -> Paint:
    return tuple(255 * part for part in hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95)))


def clay_paint(rng: Generator) -> Paint:
    if rng.random() < 0.3:
        return random_paint(rng)
    return tuple(255 * part for part in hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.5, 1)))


def paint_lump(picture: Picture, strokes: list[Stroke], paint: Paint, light: Light, gloss: float = 0.0) -> None:
    """A soft solid made of round-ended strokes, with its shadow."""
    width = max(stroke[2] for stroke in strokes)
    ends = np.array([stroke[:2] for stroke in strokes]).reshape(-1, 2)
    left, top = np.maximum(ends.min(axis=0) - 1.3 * width - 3, 0).astype(int)
    right, bottom = np.maximum(ends.max(axis=0) + 1.3 * width + 3, 0).astype(int)
    behind = picture[top:bottom, left:right]
    if min(behind.shape[:2]) < 2:
        return
    mask = np.zeros(behind.shape[:2], np.uint8)
    for start, end, thickness in strokes:
        a, b = ((np.array([start, end]) - (left, top)) * 8).astype(int).tolist()
        cv2.line(mask, a, b, 255, max(1, round(thickness)), cv2.LINE_AA, 3)
    cover, spread = mask.astype(np.float32) / 255, (int(width / 5) * 2 + 3,) * 2
    soft = cv2.blur(cv2.blur(cover, spread), spread)
    shift = np.array([[1, 0, light.shadow[0] * width * 0.3], [0, 1, light.shadow[1] * width * 0.3]])
    shadow = 1 - (0.3 + 0.5 * light.share) * np.asarray(cv2.warpAffine(soft, shift, mask.shape[::-1]), np.float32)
    down, across = np.gradient(soft * np.float32(width * 0.6))
    facing = (1 + across * light.shadow[0] + down * light.shadow[1]) / np.sqrt(1 + across**2 + down**2)
    facing /= np.float32(np.hypot(1, np.hypot(*light.shadow)))
    shine = 255 * gloss * np.exp((facing - 1) * 60)
    body = (0.4 + 0.65 * facing)[..., None] * np.array(paint, np.float32) + shine[..., None]
    behind[:] = np.clip(behind * (shadow * (1 - cover))[..., None] + body * cover[..., None], 0, 255)


def _near(rng: Generator, spot: Spot, reach: float) -> Spot:
    return spot[0] + rng.uniform(-reach, reach), spot[1] + rng.uniform(-reach, reach)


def _disc(picture: Picture, spot: Spot, radius: float, paint: Paint, line: int = -1) -> None:
    cv2.circle(picture, (int(spot[0] * 8), int(spot[1] * 8)), int(radius * 8), paint, line, cv2.LINE_AA, 3)


def _pea(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    stroke = spot, _near(rng, spot, unit * 0.15), unit * rng.uniform(0.35, 1.3)
    paint_lump(picture, [stroke], clay_paint(rng), light, rng.random() ** 3)


def _creature(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """Clay with limbs, and with eyes, warts or pencil holes."""
    girth, paint = unit * rng.uniform(0.8, 2.6), clay_paint(rng)
    limbs = [(spot, _near(rng, spot, girth * 1.2), unit * rng.uniform(0.2, 0.7)) for _ in range(rng.integers(7))]
    paint_lump(picture, [(spot, _near(rng, spot, girth / 3), girth), *limbs], paint, light, 0.3 * rng.random())
    if rng.random() < 0.5:
        horn = paint if rng.random() < 0.5 else clay_paint(rng)
        for _ in range(rng.integers(1, 5)):
            root = _near(rng, spot, girth * 0.4)
            tip = _near(rng, root, girth * 0.5)
            middle = (root[0] + tip[0]) / 2, (root[1] + tip[1]) / 2
            paint_lump(picture, [(root, middle, girth * 0.22), (middle, tip, girth * 0.1)], horn, light)
    trim, kind, size = clay_paint(rng), rng.random(), unit * rng.uniform(0.15, 0.55)
    for _ in range(max(0, int(rng.integers(-2, 6)))):
        at = _near(rng, spot, girth * 0.4)
        if kind < 0.4:
            paint_lump(picture, [(at, at, size * 1.3)], (235, 240, 240), light)
            _disc(picture, _near(rng, at, size * 0.15), size * 0.3, (15, 15, 15))
        elif kind < 0.7:
            paint_lump(picture, [(at, at, size)], trim, light)
        else:
            _disc(picture, at, size * 0.3, tuple(part * (kind - 0.35) for part in paint))


def _snake(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """A roll of clay with spots down its back."""
    path, width, trim = _winding(rng, spot, unit * 0.7, 6), unit * rng.uniform(0.6, 1.4), clay_paint(rng)
    paint_lump(picture, [(a, b, width) for a, b in itertools.pairwise(path)], clay_paint(rng), light, 0.2)
    size = width * rng.uniform(0.2, 0.45)
    for at in path[:: rng.integers(1, 3)]:
        at = _near(rng, at, width * 0.2)
        paint_lump(picture, [(at, at, size)], trim, light)


def _winding(rng: Generator, spot: Spot, step: float, steps: int) -> list[Spot]:
    headings = rng.uniform(0, 7) + np.cumsum(rng.normal(rng.normal(0, 0.3), 0.35, steps))
    path = spot + np.cumsum(np.stack([np.cos(headings), np.sin(headings)], axis=1), axis=0) * step
    return [spot, *((x, y) for x, y in path.tolist())]


def _token(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """A coin, counter, button or screw head: flat and round."""
    radius, ink, kind = unit * rng.uniform(0.45, 1), random_paint(rng), rng.random()
    _disc(picture, (spot[0] + 2 * light.shadow[0], spot[1] + 2 * light.shadow[1]), radius, (40, 40, 40))
    _disc(picture, spot, radius, random_paint(rng) if rng.random() < 0.6 else (185, 220, 235))
    if rng.random() < 0.5:
        _disc(picture, spot, radius * rng.uniform(0.6, 0.95), random_paint(rng), 1 + int(unit / 25))
    if kind < 0.6:
        text = str(rng.integers(13)) if kind < 0.4 else random_text(rng, 1)
        corner = int(spot[0] - radius * 0.33 * len(text)), int(spot[1] + radius * 0.3)
        cv2.putText(
            picture, text, corner, int(rng.choice((0, 2, 3))), radius / 28, ink, 1 + int(unit / 22), cv2.LINE_AA
        )
        for dot in range(dots := int(rng.integers(6))):
            _disc(
                picture, (spot[0] + (dot - (dots - 1) / 2) * radius * 0.2, spot[1] + radius * 0.55), radius * 0.06, ink
            )
    elif kind < 0.8:
        for x, y in [(-1, -1), (1, 1), (1, -1), (-1, 1)][: rng.choice((2, 4))]:
            _disc(picture, (spot[0] + x * radius * 0.18, spot[1] + y * radius * 0.18), radius * 0.1, ink)
    else:
        _disc(picture, spot, radius * rng.uniform(0.3, 0.7), ink)


def _tag(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """A printed marker: black and white squares in a black frame."""
    bits = np.pad(np.pad(rng.integers(0, 2, (int(rng.integers(4, 7)),) * 2), 1), 1, constant_values=1)
    tag = np.repeat(np.kron(bits * rng.integers(170, 225) + 25, np.ones((8, 8)))[..., None], 3, axis=2).astype(np.uint8)
    middle = len(tag) / 2
    place = cv2.getRotationMatrix2D((middle, middle), rng.uniform(0, 360), unit * rng.uniform(0.5, 2.4) / middle)
    place[:, 2] += np.array(spot) - middle
    cv2.warpAffine(tag, place, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)


def _fingers(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    paint, angle = skin_paint(rng), rng.uniform(0, 7)
    along, beside = np.array([np.cos(angle), np.sin(angle)]) * unit, np.array([-np.sin(angle), np.cos(angle)]) * unit
    nail = random_paint(rng) if rng.random() < 0.3 else tuple(min(255, part + 30) for part in paint)
    for finger in range(rng.integers(1, 5)):
        tip = spot + beside * finger * 1.25 + along * rng.uniform(0, 0.6) * finger
        paint_lump(picture, [(tuple(tip), tuple(tip + 4 * along - 0.2 * finger * beside), unit * 1.1)], paint, light)
        _disc(picture, tuple(tip), unit * 0.32, nail)


def _cable(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    path, width = _winding(rng, spot, unit * 0.5, 10), unit * rng.uniform(0.1, 0.4)
    strokes = [(a, b, width) for a, b in itertools.pairwise(path)]
    paint = (25, 25, 25) if rng.random() < 0.4 else random_paint(rng)
    paint_lump(picture, [*strokes, (spot, path[1], 3 * width)], paint, light, rng.random())


def _block(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """A cube with no pips, as many games have."""
    style = replace(random_style(rng), pip_radius=0.0, translucency=0.0)
    lean = rng.normal(0, 0.3), rng.normal(0, 0.3)
    paint_dice(picture, [DrawnDie(1, *spot, unit * rng.uniform(0.6, 1.2), rng.uniform(0, 90), style, lean=lean)], light)


def _lettering(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    scale, text = unit * rng.uniform(0.3, 1.3) / 22, random_text(rng, int(rng.integers(1, 6)))
    corner = int(spot[0] - 10 * scale * len(text)), int(spot[1] + 10 * scale)
    if rng.random() < 0.5:
        label = spot, (unit * 0.6 + 20 * scale * len(text), unit * 0.3 + 30 * scale), 0
        cv2.fillConvexPoly(picture, cv2.boxPoints(label).astype(np.int32), random_paint(rng))
    cv2.putText(
        picture, text, corner, int(rng.integers(8)), scale, random_paint(rng), int(rng.integers(1, 5)), cv2.LINE_AA
    )


def _card(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """A playing card or a player's board: rows of small signs on a sheet much larger than a die."""
    width, turn = unit * rng.uniform(2.2, 4), rng.uniform(0, 180)
    paper = (225, 232, 235) if rng.random() < 0.6 else random_paint(rng)
    cv2.fillConvexPoly(picture, cv2.boxPoints((spot, (width, 1.4 * width), turn)).astype(np.int32), paper, cv2.LINE_AA)
    ink, corners, axes = random_paint(rng), rng.choice((3, 4, 5, 12)), rotation((0, 0, 1), turn)[:2, :2] * width
    angles = np.arange(corners) * 2 * np.pi / corners
    sign = np.stack([np.cos(angles), np.sin(angles)], axis=1) * rng.uniform(0.04, 0.1)
    for place in itertools.product((-0.25, 0, 0.25), (-0.45, -0.15, 0.15, 0.45)):
        if rng.random() < 0.6:
            cv2.fillConvexPoly(picture, (((sign + place) @ axes.T + spot) * 8).astype(np.int32), ink, cv2.LINE_AA, 3)


def _pieces(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """Pawns, houses, sticks and beads of one colour, lying close."""
    paint, gloss = clay_paint(rng), rng.random()
    for _ in range(rng.integers(1, 6)):
        at = _near(rng, spot, unit * 1.2)
        strokes = [(at, _near(rng, at, unit * rng.uniform(0, 0.8)), unit * rng.uniform(0.2, 0.7)) for _ in range(2)]
        paint_lump(picture, strokes, paint, light, gloss)


def _tray(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """A square tray from far away, in which dice lie about as pips might."""
    width, turn = unit * rng.uniform(0.95, 1.3), rng.uniform(0, 90)
    floor = (25, 25, 25) if rng.random() < 0.3 else random_paint(rng)
    for share, paint in ((1, random_paint(rng)), (rng.uniform(0.85, 0.98), floor)):
        corners = cv2.boxPoints((spot, (width * share,) * 2, turn))
        cv2.fillConvexPoly(picture, (corners * 8).astype(np.int32), paint, cv2.LINE_AA, 3)
    size, spread = width * rng.uniform(0.06, 0.12), width * rng.uniform(0.1, 0.33)
    dice = [
        DrawnDie(int(face), *_near(rng, spot, spread), size, rng.uniform(0, 90), random_style(rng))
        for face in rng.integers(1, 7, rng.choice((1, 1, 2, 3, 5)))
    ]
    paint_dice(picture, dice, light)


_THINGS: dict[Callable[[Picture, Generator, Spot, float, Light], None], float] = {
    _pea: 0.06,
    _creature: 0.16,
    _snake: 0.05,
    _token: 0.13,
    paint_toy: 0.15,
    _tag: 0.05,
    _fingers: 0.05,
    _cable: 0.05,
    _block: 0.06,
    _lettering: 0.1,
    _card: 0.04,
    _pieces: 0.05,
    _tray: 0.05,
}


def paint_clutter(picture: Picture, rng: Generator, spot: Spot, unit: float, light: Light) -> None:
    """Put one thing that is not a die at this spot."""
    list(_THINGS)[rng.choice(len(_THINGS), p=list(_THINGS.values()))](picture, rng, spot, unit, light)
