"""The quick half of drawing: each time a scene is used it gets a new table, new colours, new lamps and a new camera."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.figures.network import CELL_MM, Label
from vision.pictures import Picture
from vision.synthetic import mats
from vision.synthetic.creatures import CLAY_COLOURS
from vision.synthetic.dice_backdrops import lit, noise, random_backdrop, random_paint
from vision.synthetic.dice_styles import hsv
from vision.synthetic.raycast import Floats
from vision.training.figures.geometry import FULL_LIGHT, MOST_PARTS, PX_PER_MM, SIDE_PX
from vision.training.figures.layouts import Role

TILE_MM = 160
CELLS = TILE_MM // CELL_MM
CANS = np.array(list(CLAY_COLOURS.values()), np.float32) / 255
LABELS = np.array([Label.TABLE] + [Label.CLAY] * 4 + [Label.CLUTTER] * 3 + [Label.ARM] * 2, np.uint8)
"""For each `Role`."""


@dataclass(frozen=True, eq=False)
class Tile:
    """The network's input, and maps of what it should say of each cell."""

    now: Picture
    bare: Picture
    lean: Floats
    shares: Floats
    border: Floats
    heights_mm: Floats
    to_centre_mm: Floats


def random_table_top(rng: Generator) -> Picture:
    kind = rng.random()
    if kind < 0.25:
        return _grained_wood(rng)
    if kind < 0.5:
        blue, green, red = (min(255, round(level)) for level in random_paint(rng))
        top = mats.MATS[rng.choice(list(mats.MATS))](rng, (2 * SIDE_PX, 2 * SIDE_PX), (blue, green, red))
        turn = cv2.getRotationMatrix2D((SIDE_PX, SIDE_PX), rng.uniform(0, 360), rng.uniform(0.75, 1.3))
        return np.asarray(cv2.warpAffine(top, turn - [0, 0, SIDE_PX / 2], (SIDE_PX, SIDE_PX)), np.uint8)
    return random_backdrop(rng, SIDE_PX, rng.uniform(15, 45))


def _grained_wood(rng: Generator) -> Picture:
    side = round(1.5 * SIDE_PX)
    rings = np.arange(side)[:, None] / rng.uniform(5, 40) + noise(rng, side, 250, 45) * rng.uniform(0.3, 3)
    grain = 0.3 - (rings % 1) ** rng.uniform(1, 5) + 0.2 * noise(rng, side, 50, 2) + 0.2 * noise(rng, side, 300, 40)
    paint = np.array(hsv(rng.uniform(0.03, 0.11), rng.uniform(0.25, 0.75), rng.uniform(0.3, 0.9))) * 255
    wood = lit(np.full((side, side, 3), paint, np.uint8), 1 + grain * rng.uniform(0.05, 0.4))
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    return np.asarray(cv2.warpAffine(wood, turn - [0, 0, (side - SIDE_PX) / 2], (SIDE_PX, SIDE_PX)), np.uint8)


class Painter:
    """Colours are kept as the squares of picture values, which is near enough to linear light."""

    def __init__(self, rng: Generator, table_tops: int) -> None:
        self._rng = rng
        self._tops = [random_table_top(rng) for _ in range(table_tops)]
        self._grain = rng.standard_normal((4 * SIDE_PX, 2 * SIDE_PX, 3), np.float32)

    def paint(self, scene: np.void) -> Tile:
        rng = self._rng
        side = 2 * round(TILE_MM * PX_PER_MM * rng.uniform(0.87, 1.17) / 2)
        left, top = (rng.triangular(0, 0.5, 1, 2) * (SIDE_PX - side)).astype(int).tolist()
        window = slice(top, top + side), slice(left, left + side)
        part, light = np.ascontiguousarray(scene["part"][window]), scene["light"][window].astype(np.float32)
        table = self._table(side)
        now, shade = self._lit(scene, part, light, table, scene["sheen"][window])
        now_seen, bare_seen = self._photographed(now, self._bare(table))
        zoom = TILE_MM * PX_PER_MM / side
        labels = cv2.LUT(part, _table_of(LABELS[scene["parts"][:, 0].astype(int)]))
        shares = np.stack([_cells((labels == label) * np.uint8(255)) for label in Label]) / np.float32(255)
        shares[Label.SHADOW] = shares[Label.TABLE] * np.clip((0.95 - _cells(shade)) / 0.3, 0, 1)
        shares[Label.TABLE] -= shares[Label.SHADOW]
        clay = labels == Label.CLAY
        heights = _cells((scene["heights_mm"][window] * clay[..., None]).astype(np.float32))
        heights *= zoom / np.maximum(shares[Label.CLAY], 0.01)[..., None]
        middles = ((np.arange(CELLS) + 0.5) * side / CELLS).astype(int)
        centres = (scene["parts"][part[middles][:, middles], 2:] - np.array([left, top]) / PX_PER_MM) * zoom
        to_centre = centres.transpose(2, 0, 1) - (np.indices((CELLS, CELLS))[::-1] + 0.5) * CELL_MM
        border = _cells(_border(cv2.LUT(part, _table_of(scene["parts"][:, 1])) * clay))
        lean = scene["lean"] + rng.normal(0, 0.02, 2).astype(np.float32)
        return Tile(now_seen, bare_seen, lean, shares, border, heights.transpose(2, 0, 1), to_centre.astype(np.float32))

    def _table(self, side: int) -> Floats:
        rng = self._rng
        left, top = rng.integers(0, SIDE_PX - side + 1, 2)
        picture = self._tops[rng.integers(len(self._tops))][top : top + side, left : left + side]
        picture = np.asarray(cv2.flip(picture, int(rng.integers(-1, 2))), np.uint8)
        mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.25 else ...] * rng.lognormal(-0.05, 0.06, 3)
        return np.asarray(np.square(cv2.transform(picture.astype(np.float32), mixing / 255)) + 0.004, np.float32)

    def _clay_colour(self, table: Floats) -> Floats:
        rng, kind = self._rng, self._rng.random()
        if kind < 0.17:  # the table's own colour, or that of its shadow
            under = np.sqrt(table[rng.integers(len(table)), rng.integers(len(table))])
            colour = under * rng.uniform(0.45, 1.2) * rng.lognormal(0, 0.1, 3)
        elif kind < 0.6:
            colour = CANS[rng.integers(len(CANS))] * rng.lognormal(-0.05, 0.1) + rng.normal(0, 0.05, 3)
        elif kind < 0.8:
            colour = np.array(hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.45, 1)))
        else:
            colour = np.array(random_paint(rng)) / 255
        return np.asarray(colour.clip(0.06, 1), np.float32)

    def _palette(self, parts: Floats, table: Floats) -> Floats:
        """A colour for each part. Creatures share a few cans, and trade limbs."""
        rng = self._rng
        cans = np.array([self._clay_colour(table) for _ in range(rng.integers(2, 7))])
        role, thing = parts[:, :2].astype(int).T
        main, other = (cans[rng.integers(len(cans), size=MOST_PARTS)] for _ in range(2))
        traded = (role == Role.LIMB) & (rng.random(MOST_PARTS) < rng.choice((0, 0.2, 0.6), MOST_PARTS)[thing])
        palette = np.where(traded[:, None], other, main[thing])
        if rng.random() < 0.5:
            palette[role == Role.EYE], palette[role == Role.PUPIL] = 0.9, 0.15
        plastic = np.where(rng.random((MOST_PARTS, 1)) < 0.3, rng.uniform(0.75, 0.95), main)
        palette[role == Role.PLASTIC] = plastic[thing[role == Role.PLASTIC]]
        palette[role == Role.PIP] = np.where(plastic[thing[role == Role.PIP], 1:2] > 0.6, 0.12, 0.9)
        skin = hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.97))
        palette[role == Role.SKIN], palette[role == Role.SLEEVE] = skin, self._clay_colour(table)
        palette[role == Role.TABLE] = 0
        return np.asarray(_table_of(palette**2, np.float32), np.float32)

    def _lit(
        self, scene: np.void, part: Picture, light: Floats, table: Floats, sheen: Picture
    ) -> tuple[Floats, Floats]:
        """The scene's light, and the share of the open table's light that each pixel gets."""
        rng, side = self._rng, len(part)
        colours = cv2.LUT(cv2.merge([part] * 3), self._palette(scene["parts"], table))
        if rng.random() < 0.15:  # Clay gets dirty, and colours get kneaded together.
            streaks = noise(rng, side, rng.uniform(4, 30), rng.uniform(4, 30)).clip(0, 1)[..., None]
            colours *= 1 + streaks * rng.uniform(-0.7, 0.7, 3).astype(np.float32)
        shares = np.array([rng.uniform(0, 3), rng.uniform(0, 2) * (rng.random() < 0.35), rng.uniform(0.3, 1.5)])
        tints = shares[[1, 0, 2] if rng.random() < 0.4 else ...] * np.exp(np.outer((1, 0, -1), rng.normal(0, 0.15, 3)))
        tints /= tints.sum(axis=1, keepdims=True) * FULL_LIGHT
        glow = np.array(cv2.mean(table)[:3]) * rng.uniform(0.5, 1.3) / FULL_LIGHT
        falling = np.asarray(cv2.transform(light, np.column_stack([tints, glow])), np.float32)
        shade = falling[..., 1].copy()
        nearby = cv2.resize(cv2.blur(colours[::6, ::6], (5, 5)), (side, side))
        nearby = cv2.copyTo(colours, part, nearby)
        hemmed = cv2.transform(light, np.tile([0, 0, -1 / FULL_LIGHT, -0.4 / FULL_LIGHT, 1], (3, 1)))
        falling += cv2.multiply(nearby, np.maximum(hemmed, 0), scale=rng.uniform(0.1, 0.9))
        now = cv2.copyTo(colours, part, table.copy()) * falling
        gloss = 0.25 * rng.random() ** 3 + 0.01
        now += cv2.cvtColor(sheen * np.float32(gloss / 255), cv2.COLOR_GRAY2BGR)
        return np.asarray(now, np.float32), shade

    def _bare(self, table: Floats) -> Floats:
        """The bare table as the tracker expects it: a little out of line, and never quite in the right light."""
        rng, side = self._rng, len(table)
        if rng.random() < 0.04:  # Something lay here at set-up, and has gone.
            gone = tuple(rng.uniform(0, side, 2)), tuple(rng.uniform(8, 90, 2)), rng.uniform(0, 180)
            table = np.asarray(cv2.ellipse(table.copy(), gone, (rng.random(3) ** 2).tolist(), -1), np.float32)
        shift = rng.normal(0, 0.3 if rng.random() < 0.7 else 1.2, 2)
        bare = cv2.warpAffine(table, np.column_stack([np.eye(2), shift]), (side, side), borderMode=cv2.BORDER_REFLECT)
        misfit = rng.normal(0, 0.03 + 0.2 * rng.random() ** 4, (4, 4, 1)) + rng.normal(0, 0.08 * rng.random() ** 2, 3)
        gain = cv2.resize(np.exp(misfit).astype(np.float32), (side, side))
        if rng.random() < 0.12:  # A player's shadow has come or gone.
            edge = np.clip(noise(rng, side, side / 1.5) * rng.uniform(1, 12), 0, 1)
            gain *= (1 + edge * rng.uniform(-0.4, 0.9))[..., None]
        if rng.random() < 0.15:  # Another lamp, or the camera's own processing, shifts some colours and not others.
            mixing, tone = rng.normal(0, 0.12, (3, 3)), rng.normal(0, 0.25, 3).astype(np.float32)
            unusual = bare - np.array(cv2.mean(bare)[:3], np.float32)
            bare = np.maximum(bare + cv2.transform(unusual, mixing + np.diag(tone)), bare / 3)
        return np.asarray(bare * gain, np.float32)

    def _photographed(self, now: Floats, bare: Floats) -> tuple[Picture, Picture]:
        rng = self._rng
        side = 16 * round(TILE_MM * rng.triangular(0.65, 1.4, 1.45) / 16)
        exposure = rng.lognormal(-0.1, 0.3) * np.exp(np.array([1, 0, -1]) * rng.normal(0, 0.12)) * 255**2
        haze = np.full(3, 255**2 * 0.08 * rng.random() ** 6)
        both = np.vstack([cv2.resize(each, (side, side)) for each in (now, bare)])
        both = cv2.transform(both, np.column_stack([np.diag(exposure), haze]))
        blur_px = rng.uniform(0.5, 1.0) if rng.random() < 0.8 else rng.uniform(1, 1.8)
        values = cv2.sqrt(np.maximum(cv2.GaussianBlur(both, (2 * math.ceil(2 * blur_px) + 1,) * 2, blur_px), 0))
        top, left = rng.integers(0, SIDE_PX, 2)
        grain = self._grain[top : top + 2 * side, left : left + side]
        contrast = rng.uniform(0.95, 1.15)
        picture = cv2.addWeighted(
            values, contrast, grain, 1 + 7 * rng.random() ** 3, 90 * (1 - contrast), dtype=cv2.CV_8U
        )
        if rng.random() < 0.25:
            picture = cv2.addWeighted(picture, 1.8, cv2.GaussianBlur(picture, (5, 5), 1.2), -0.8, 0)
        encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.triangular(45, 88, 97))])[1]
        decoded = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
        seen = np.asarray(cv2.resize(decoded, (TILE_MM, 2 * TILE_MM)), np.uint8)
        return seen[:TILE_MM], seen[TILE_MM:]


def _table_of(values: cv2.typing.MatLike, kind: type = np.uint8) -> cv2.typing.MatLike:
    """A value for each part, as a look-up table for OpenCV."""
    table = np.zeros((256, 1, *values.shape[1:]), kind)
    table[: len(values), 0] = values
    return table


def _cells(values: cv2.typing.MatLike) -> Floats:
    return np.asarray(cv2.resize(values, (CELLS, CELLS), interpolation=cv2.INTER_AREA), np.float32)


def _border(things: cv2.typing.MatLike) -> Floats:
    """Where two creatures touch or overlap in the picture."""
    near = np.ones((7, 7), np.uint8)
    return np.asarray(cv2.dilate(things, near) > cv2.erode(things - np.uint8(1), near).astype(np.int16) + 1, np.float32)
