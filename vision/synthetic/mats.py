"""Table tops: a mat of some kind on wood, with the corner tags taped to it."""

from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np

from calibration.tags import DICTIONARY, TAG_IDS, TAG_MM
from vision.pictures import Picture
from vision.synthetic.creatures import Colour
from vision.synthetic.sprites import GAMMA, Floats

PX_PER_MM = 1.5
BORDER_MM = 260.0
PAPER, INK = 238, 38


def _clouds(rng: np.random.Generator, shape: tuple[int, ...], across_mm: float, down_mm: float = 0.0) -> Floats:
    """Smooth noise of deviation about 1, with features of this size."""
    cells = [round(px / PX_PER_MM / mm) + 2 for px, mm in zip(shape, (down_mm or across_mm, across_mm), strict=False)]
    noise = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(noise, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def _shaded(colour: Colour, shade: Floats) -> Picture:
    return np.asarray(cv2.merge([cv2.convertScaleAbs(shade, alpha=level) for level in colour]), np.uint8)


def _wood(rng: np.random.Generator, shape: tuple[int, int], colour: Colour) -> Picture:
    grain = np.sin(5 * _clouds(rng, shape, 700, 45))
    return _shaded(colour, 1 + 0.06 * grain + 0.03 * _clouds(rng, shape, 60, 2))


def _felt(rng: np.random.Generator, shape: tuple[int, int], colour: Colour) -> Picture:
    return _shaded(colour, 1 + 0.012 * _clouds(rng, shape, 70) + 0.016 * _clouds(rng, shape, 1.5))


def _vinyl(rng: np.random.Generator, shape: tuple[int, int], colour: Colour) -> Picture:
    shade = 1 + 0.015 * _clouds(rng, shape, 50)
    pitch = round(25.4 * PX_PER_MM)
    shade[::pitch] *= 0.65
    shade[:, ::pitch] *= 0.65
    return _shaded(colour, shade)


def _gingham(rng: np.random.Generator, shape: tuple[int, int], colour: Colour) -> Picture:
    rows, columns = (np.arange(size) // round(22 * PX_PER_MM) % 2 for size in shape)
    dye = (rows[:, None] + columns)[..., None] / 2
    weave = 1 + 0.02 * _clouds(rng, shape, 1.5)[..., None]
    return np.asarray(np.clip((228 * (1 - dye) + np.array(colour) * dye) * weave, 0, 255), np.uint8)


def _map(rng: np.random.Generator, shape: tuple[int, int], colour: Colour) -> Picture:
    land = _clouds(rng, shape, 150) + 0.25 * _clouds(rng, shape, 40)
    levels = -2.0, -0.75, -0.7, -0.5, -0.45, 0.7, 0.75, 1.3, 1.35, 1.8, 1.85
    forest, sand, rock = tuple(0.68 * level for level in colour), (150, 205, 225), (105, 115, 135)
    inks = (150, 85, 35), (205, 155, 80), sand, sand, colour, colour, forest, forest, rock, rock, (50, 90, 220)
    printed = np.dstack([np.interp(land, levels, channel).astype(np.uint8) for channel in np.transpose(inks)])
    for _ in range(3):
        columns = np.linspace(0, shape[1], 60)
        rows = np.polyval(np.polyfit(columns[::29], rng.uniform(0, shape[0], 3), 2), columns)
        for width, ink in ((22, (60, 90, 120)), (16, (125, 170, 205))):
            cv2.polylines(printed, [np.column_stack([columns, rows]).astype(np.int32)], False, ink, width, cv2.LINE_AA)
    for x, y in rng.integers(0, shape[::-1], (50, 2)).tolist():
        cv2.circle(printed, (x, y), int(rng.integers(8, 20)), rng.uniform((40, 100, 40), (80, 160, 110)).tolist(), -1)
    for x, y in rng.integers(0, shape[::-1], (12, 2)).tolist():
        roof = cv2.boxPoints(((x, y), (70, 45), rng.uniform(0, 180))).astype(np.int32)
        cv2.fillConvexPoly(printed, roof, rng.uniform(50, 210, 3).tolist(), cv2.LINE_AA)
        cv2.polylines(printed, [roof], True, (40, 45, 55), 3, cv2.LINE_AA)
    return printed


MATS: dict[str, Callable[[np.random.Generator, tuple[int, int], Colour], Picture]] = {
    "felt": _felt,
    "vinyl": _vinyl,
    "map": _map,
    "gingham": _gingham,
    "wood": _wood,
}


def tag_places(mat_mm: tuple[float, float], seed: int) -> list[tuple[float, float, float]]:
    """Each tag's centre and turn: near a corner, and a little crooked."""
    rng = np.random.default_rng(seed)
    inset = np.array(mat_mm) / 2 - 54
    corners = (-1, 1), (1, 1), (1, -1), (-1, -1)
    places = [(inset * corner + rng.uniform(-4, 4, 2), rng.uniform(-9, 9)) for corner in corners]
    return [(float(x_mm), float(y_mm), turn_deg) for (x_mm, y_mm), turn_deg in places]


@lru_cache(maxsize=2)
def table_top(
    kind: str, colour: Colour, mat_mm: tuple[float, float], seed: int, tags: tuple[tuple[float, float, float], ...]
) -> Picture:
    """Seen from straight above at `PX_PER_MM`, with the middle of the mat in the middle."""
    rng = np.random.default_rng(seed)
    border = round(BORDER_MM * PX_PER_MM)
    rows, columns = round(mat_mm[1] * PX_PER_MM), round(mat_mm[0] * PX_PER_MM)
    wood = _wood(rng, (rows // 2 + border, columns // 2 + border), (78, 118, 165))
    top = np.asarray(cv2.resize(wood, (columns + 2 * border, rows + 2 * border)), np.uint8)
    top[border:-border, border:-border] = MATS[kind](rng, (rows, columns), colour)
    for tag, (x_mm, y_mm, turn_deg) in zip(TAG_IDS, tags, strict=False):
        x, y = (np.array(top.shape[1::-1]) - 1) / 2 + np.array([x_mm, -y_mm]) * PX_PER_MM
        _stick(top, tag, x, y, turn_deg)
    return top


def _stick(top: Picture, tag: int, x: float, y: float, turn_deg: float) -> None:
    side, margin = round(TAG_MM * PX_PER_MM), round(10 * PX_PER_MM)
    marker = np.pad(cv2.aruco.generateImageMarker(DICTIONARY, tag, side), margin, constant_values=255)
    middle, reach = (len(marker) - 1) / 2, len(marker)
    left, upper = round(x) - reach, round(y) - reach
    placing = cv2.getRotationMatrix2D((middle, middle), turn_deg, 1) + np.array(
        [[0, 0, x - left - middle], [0, 0, y - upper - middle]]
    )
    light = (np.where(marker, PAPER, INK) ** GAMMA).astype(np.float32)
    paper = cv2.warpAffine(light, placing, (2 * reach, 2 * reach))[..., None]
    cover = cv2.warpAffine(np.ones_like(light), placing, (2 * reach, 2 * reach))[..., None]
    patch = top[upper : upper + 2 * reach, left : left + 2 * reach]
    patch[:] = np.rint((paper + (1 - cover) * patch**GAMMA) ** (1 / GAMMA))
