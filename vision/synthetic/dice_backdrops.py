"""Surfaces that dice land on: cloth, wood, mats, maps and print. `unit` is a die's width in pixels."""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Picture
from vision.synthetic.dice_solids import Floats
from vision.synthetic.dice_styles import hsv

Paint = tuple[float, ...]


def random_paint(rng: Generator) -> Paint:
    """A colour from 0 to 255, greys and browns as often as bright ones."""
    hue = rng.uniform(0.03, 0.15) if rng.random() < 0.3 else rng.random()
    saturation = rng.uniform(0, 0.15) if rng.random() < 0.35 else rng.random()
    return tuple(255 * part for part in hsv(hue, saturation, rng.uniform(0.05, 1.05)))


def random_text(rng: Generator, length: int) -> str:
    return "".join(rng.choice(list(string.ascii_letters + string.digits + ".:%#+"), length))


def noise(rng: Generator, side: int, across_px: float, down_px: float | None = None) -> Floats:
    """A smooth random field of spread one, with features of about this size."""
    coarse = rng.standard_normal((int(side / (down_px or across_px)) + 2, int(side / across_px) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC), np.float32)


def lit(picture: Picture, gain: Floats) -> Picture:
    """The picture with each pixel's brightness multiplied."""
    gains = cv2.cvtColor(gain.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)
    return np.asarray(cv2.multiply(picture, gains, dtype=cv2.CV_8U), np.uint8)


def _filled(side: int, paint: Paint) -> Picture:
    return np.repeat(np.tile(np.array(paint).clip(0, 255).astype(np.uint8), (1, side, 1)), side, axis=0)


def _plain(rng: Generator, side: int, unit: float) -> Picture:
    return _filled(side, random_paint(rng))


def _cloth(rng: Generator, side: int, unit: float) -> Picture:
    grain = noise(rng, side, max(1.2, unit * rng.uniform(0.02, 0.3))) + 0.5 * noise(rng, side, 1.5)
    if rng.random() < 0.5:
        rows, columns = np.indices((side, side), np.float32) / np.float32(max(0.6, unit * rng.uniform(0.02, 0.12)))
        wobble = noise(rng, side, unit) * rng.uniform(0, 1)
        grain += 2 * np.sin(rows + wobble) * np.sin(columns * rng.uniform(0, 1.2) + wobble + 1)
    return lit(_plain(rng, side, unit), 1 + grain * rng.uniform(0.02, 0.2))


def _pile(rng: Generator, side: int, unit: float) -> Picture:
    """Carpet, knitting or leather: rounded tufts with dark gaps, lit from one side."""
    tuft, roughness = max(3, unit * rng.uniform(0.12, 0.9)), rng.uniform(0.1, 0.6)
    rows, columns = np.indices((side, side), np.float32) * np.float32(np.pi / tuft)
    rows += noise(rng, side, tuft) * roughness
    columns = columns * np.float32(rng.uniform(0.6, 1.4)) + noise(rng, side, tuft) * roughness
    tufts = np.abs(np.sin(rows) * np.sin(columns)) if rng.random() < 0.6 else np.abs(noise(rng, side, tuft)).clip(0, 1)
    height = np.sqrt(tufts) + 0.15 * noise(rng, side, max(1.3, tuft / 5))
    relief = height - 0.65 + np.gradient(height, axis=0) * tuft * rng.uniform(0, 0.25)
    return lit(_plain(rng, side, unit), 1 + relief * rng.uniform(0.15, 0.7))


def _wood(rng: Generator, side: int, unit: float) -> Picture:
    paint = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.1, 0.85), rng.uniform(0.25, 0.9))
    rings = np.sin(noise(rng, side, 8 * unit, 2 * unit) * rng.uniform(2, 12))
    grain = rings + noise(rng, side, 2 * unit, rng.uniform(1.2, 4))
    picture = lit(_filled(side, tuple(255 * part for part in paint)), 1 + grain * rng.uniform(0.02, 0.12))
    for x, y in rng.integers(0, side, (rng.integers(3), 2)).tolist():
        axes = int(unit * rng.uniform(0.1, 0.4)), int(unit * rng.uniform(0.08, 0.2))
        cv2.ellipse(picture, (x, y), axes, 0, 0, 360, tuple(120 * part for part in paint), -1, cv2.LINE_AA)
    return picture


def _ruled(rng: Generator, side: int, unit: float, picture: Picture | None = None) -> Picture:
    picture = _plain(rng, side, unit) if picture is None else picture
    step, ink = max(5, int(unit * rng.uniform(0.3, 2.5))), random_paint(rng)
    width = 1 if rng.random() < 0.6 else int(rng.integers(1, step // 2))
    ruled = picture.copy()
    for at in range(0, side, step):
        ruled[at : at + width] = ruled[:, at : at + width] = ink
    strength = rng.uniform(0.2, 1)
    return np.asarray(cv2.addWeighted(ruled, strength, picture, 1 - strength, 0), np.uint8)


def _dotted(rng: Generator, side: int, unit: float) -> Picture:
    """Polka dots, pegboard and the like: pips without a die."""
    picture, ink = _plain(rng, side, unit), random_paint(rng)
    step = max(6, unit * rng.uniform(0.25, 1.2))
    radius, stagger, jitter = step * rng.uniform(0.08, 0.35), rng.integers(2) / 2, step * rng.choice((0, 0, 0.3))
    rows, columns = np.indices((int(side / step) + 2,) * 2).reshape(2, -1)
    centres = np.stack([columns + stagger * (rows % 2), rows], axis=1) * step + rng.normal(0, jitter, (len(rows), 2))
    for centre in (centres * 8).astype(int).tolist():
        cv2.circle(picture, centre, int(radius * 8), ink, -1, cv2.LINE_AA, 3)
    return picture


def _grille(rng: Generator, side: int, unit: float) -> Picture:
    """Mesh, a speaker's cover or a garden table: dark round or square holes or slots, close together."""
    picture, hole = _plain(rng, side, unit), rng.uniform(0, 50)
    step, stagger = max(4, unit * rng.uniform(0.12, 0.6)), rng.integers(2) / 2
    rows, columns = np.indices((side, side), np.float32) / np.float32(step)
    columns = columns / np.float32(rng.choice((1, 1, 1, 3, 99))) + stagger * (np.floor(rows) % 2)
    power = rng.choice((2, 2, 6))
    distance = (np.abs(rows % 1 - 0.5) ** power + np.abs(columns % 1 - 0.5) ** power) ** (1 / power)
    return lit(picture, 1 - (1 - hole / 128) * np.clip((rng.uniform(0.22, 0.44) - distance) * step + 0.5, 0, 1))


def _chequered(rng: Generator, side: int, unit: float) -> Picture:
    count = int(side / (unit * rng.uniform(0.25, 2))) + 2
    squares = np.indices((count, count)).sum(axis=0) % 2 if rng.random() < 0.6 else rng.integers(0, 2, (count, count))
    small = np.array([random_paint(rng), random_paint(rng)], np.uint8)[squares]
    return np.asarray(cv2.resize(small, (side, side), interpolation=cv2.INTER_NEAREST), np.uint8)


def _jumble(rng: Generator, side: int, unit: float, picture: Picture | None = None, count: int = 150) -> Picture:
    """Overlapping shapes of every size, which have much the same statistics as photographs."""
    picture = _plain(rng, side, unit) if picture is None else picture
    paints = [random_paint(rng) for _ in range(rng.integers(3, 12))]
    for reach in sorted(np.minimum(unit * 0.12 / rng.uniform(0.001, 1, count) ** 0.8, side), reverse=True):
        x, y, turn, squash, kind = rng.random(5)
        shape = (x * side, y * side), (2 * reach, 2 * reach * min(1, 0.2 + 1.3 * squash)), turn * 180
        paint, line = paints[int(kind * 1000) % len(paints)], paints[int(turn * 1000) % len(paints)]
        if kind < 0.55:
            cv2.ellipse(picture, shape, paint, -1, cv2.LINE_AA)
        else:
            corners = cv2.boxPoints(shape).astype(np.int32)[: 3 if kind > 0.92 else 4]
            cv2.fillConvexPoly(picture, corners, paint, cv2.LINE_AA)
            if kind < 0.7:
                cv2.polylines(picture, [corners], True, line, 1 + int(unit * squash / 14), cv2.LINE_AA)
    return picture


def _map(rng: Generator, side: int, unit: float) -> Picture:
    land = noise(rng, side, unit * rng.uniform(1.5, 6)) + rng.uniform(0.05, 0.4) * noise(rng, side, unit / 2)
    paints = np.array([random_paint(rng) for _ in range(7)], np.uint8)
    picture = _jumble(rng, side, unit, paints[np.clip(land * 1.5 + 3.5, 0, 6).astype(np.intp)], 20)
    for _ in range(rng.integers(3)):
        road, width = rng.integers(-side, 2 * side, (3, 2)).astype(np.int32), int(unit * rng.uniform(0.1, 0.9)) + 1
        cv2.polylines(picture, [road], False, random_paint(rng), width + 3, cv2.LINE_AA)
        cv2.polylines(picture, [road], False, random_paint(rng), width, cv2.LINE_AA)
    for corner in rng.integers(0, side, (rng.integers(3), 2)).tolist():
        ink = (35, 35, 40) if rng.random() < 0.6 else random_paint(rng)
        cv2.putText(picture, random_text(rng, 8), corner, 0, unit / rng.uniform(14, 50), ink, 3, cv2.LINE_AA)
    return _ruled(rng, side, unit, picture) if rng.random() < 0.3 else picture


def _page(rng: Generator, side: int, unit: float) -> Picture:
    picture, ink, height = _plain(rng, side, unit), random_paint(rng), int(max(8, unit * rng.uniform(0.2, 1.5)))
    if rng.random() < 0.6:
        picture, ink = _filled(side, (rng.uniform(205, 255),) * 3), (rng.uniform(0, 70),) * 3
    for y in range(height, side, int(height * rng.uniform(1.2, 3))):
        text = random_text(rng, 2 * side // height + 1)
        cv2.putText(picture, text, (0, y), int(rng.integers(5)), height / 24, ink, int(rng.integers(1, 5)), cv2.LINE_AA)
    return picture


def _keyboard(rng: Generator, side: int, unit: float) -> Picture:
    picture, key, ink = _plain(rng, side, unit), random_paint(rng), random_paint(rng)
    step = max(14, int(unit * rng.uniform(0.9, 1.6)))
    if rng.random() < 0.5:
        key, ink = (20, 20, 20), (220, 220, 220)
    for top in range(0, side, step):
        for left in range(-int(rng.integers(step)), side, step):
            corners = (left, top), (left + int(0.7 * step), top + int(0.7 * step))
            cv2.rectangle(picture, *corners, key, -1)
            cv2.rectangle(picture, *corners, key, 1 + step // 8)
            for _ in range(rng.integers(1, 3)):
                corner = left + int(step * rng.uniform(0, 0.35)), top + int(step * rng.uniform(0.25, 0.65))
                text = random_text(rng, int(rng.choice((1, 1, 3))))
                cv2.putText(picture, text, corner, 0, step / rng.uniform(70, 150), ink, 1, cv2.LINE_AA)
    return picture


_SURFACES: dict[Callable[[Generator, int, float], Picture], float] = {
    _plain: 0.13,
    _cloth: 0.13,
    _pile: 0.09,
    _wood: 0.12,
    _ruled: 0.08,
    _dotted: 0.04,
    _grille: 0.06,
    _chequered: 0.03,
    _jumble: 0.09,
    _map: 0.11,
    _page: 0.09,
    _keyboard: 0.03,
}


def _surface(rng: Generator, side: int, unit: float) -> Picture:
    draw = list(_SURFACES)[rng.choice(len(_SURFACES), p=list(_SURFACES.values()))]
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1.1)
    turn = turn + np.pad(rng.normal(0, 0.08, (2, 2)), ((0, 0), (0, 1)))
    flat = draw(rng, side, unit * rng.uniform(0.3, 1) if rng.random() < 0.3 else unit)
    if rng.random() < 0.2:
        flat = _crumpled(rng, flat)
    return np.asarray(cv2.warpAffine(flat, turn, (side, side), borderMode=cv2.BORDER_REFLECT), np.uint8)


def _crumpled(rng: Generator, picture: Picture) -> Picture:
    side = len(picture)
    rows, columns = np.indices((side, side), np.float32)
    folds = noise(rng, side, side / rng.uniform(2, 6))
    bent = cv2.remap(picture, columns + 5 * folds, rows + 4 * folds.T, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    return lit(np.asarray(bent, np.uint8), 1.1 - rng.uniform(0, 0.6) * np.exp(-4 * folds**2))


def cut_from(rng: Generator, side: int, photograph: Picture) -> Picture:
    """A square from anywhere in a photograph, turned, scaled and perhaps dyed."""
    middle = rng.uniform(0, photograph.shape[1]), rng.uniform(0, photograph.shape[0])
    place = cv2.getRotationMatrix2D(middle, rng.uniform(0, 360), 0.45 * 4 ** rng.random())
    place[:, 2] += side / 2 - np.array(middle)
    square = cv2.warpAffine(photograph, place, (side, side), borderMode=cv2.BORDER_REFLECT)
    dye = np.array(random_paint(rng)) / 200 + 0.2 if rng.random() < 0.6 else np.ones(3)
    return np.asarray(cv2.transform(square, np.diag(dye)), np.uint8)


def random_backdrop(rng: Generator, side: int, unit: float) -> Picture:
    """A square of one surface, or of two that meet along an edge."""
    picture = _surface(rng, side, unit)
    if rng.random() < 0.25:
        mask = np.zeros((side, side), np.uint8)
        sheet = tuple(rng.uniform(0, side, 2)), tuple(rng.uniform(0.3, 1.5, 2) * side), rng.uniform(0, 90)
        cv2.fillConvexPoly(mask, cv2.boxPoints(sheet).astype(np.int32), 255)
        cv2.copyTo(_surface(rng, side, unit), mask, picture)
    if rng.random() < 0.4:
        picture = lit(picture, 1 + rng.uniform(0, 0.1) * (noise(rng, side, unit) + noise(rng, side, 2.5)))
    return picture
