"""The numerals and symbols engraved in a drawn die. Each is a signed distance field, so any weight can be cut."""

from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.synthetic.dice_faces import Marking
from vision.synthetic.dice_solids import Floats
from vision.synthetic.dice_styles import Engraving

FIELD_PX = 96
TALL_PX = 48  # A numeral's height in its field.
WIDEST_PX = 62


def label(value: int, engraving: Engraving) -> str:
    """What the face of this value says."""
    if engraving.tens:
        return f"{value % 10}0"
    return engraving.ten if value == 10 else str(value)


def engraved(text: str, places: Floats, engraving: Engraving, blur: float) -> Marking:
    """A numeral or symbol, at places on its face that are given as two rows from the numeral's own middle."""
    symbol = not text.isdigit()
    font = engraving.symbol_font if symbol else engraving.font
    field, half_width = _field("|" if text == "1" and engraving.plain_one else text, font)
    height = engraving.height * (0.85 if len(text) > 1 else 1)
    down = places[1] / height
    across = (places[0] / height + engraving.slant * down) / engraving.width
    # The rows of a map may not be longer than 32,766, so the places go in as one square.
    side = int(len(down) ** 0.5) + 1
    grid = np.zeros((side * side, 2), np.float32)
    grid[: len(down), 0], grid[: len(down), 1] = across, down
    grid = grid.reshape(side, side, 2) * np.float32(TALL_PX) + np.float32(FIELD_PX / 2 - 0.5)
    samples = cv2.remap(field, grid, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    samples = samples.reshape(-1, 3)[: len(down)].T
    inside = samples[0] + np.float32(0 if symbol else engraving.weight)
    if text in ("6", "9"):
        inside = np.maximum(inside, _mark(across, down, half_width, engraving))
    edge = float(blur / height)
    ink = np.clip(inside / edge + 0.5, 0, 1)
    rim = np.exp(-np.square(inside / max(edge, 0.03))) * np.float32(min(1, 0.03 / edge))
    return Marking(ink, samples[1:] * (ink * np.float32(engraving.depth)), 1 - np.float32(engraving.rim) * rim)


def _mark(across: Floats, down: Floats, half_width: float, engraving: Engraving) -> Floats:
    """How far each place is inside the dot or line that tells a 6 from a 9, in numeral heights."""
    radius, gap = engraving.mark_radius, engraving.mark_gap
    match engraving.mark:
        case "line":
            x, y = np.maximum(np.abs(across) - half_width * 0.85, 0), down - (0.5 + gap + 0.7 * radius)
            radius *= 0.7
        case "dot":
            x, y = across - (half_width + gap + 0.5 * radius), down - (0.5 - radius)
        case "dot below":
            x, y = across, down - (0.5 + gap + radius)
        case "none":
            return np.full_like(across, -1)
    return np.asarray(radius - np.hypot(x, y), np.float32)


@cache
def _font(file: str | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(file, 96) if file else ImageFont.load_default(96)


@lru_cache(maxsize=4096)
def _field(text: str, font_file: str | None) -> tuple[Floats, float]:
    """The distance inside the centred text and its two slopes, and half its width, all in numeral heights."""
    sheet = Image.new("L", (240, 192))
    ImageDraw.Draw(sheet).text((24, 24), text, 255, _font(font_file))
    glyph = sheet.crop(sheet.getbbox())
    fine = 2  # Distances are measured on a finer grid, which keeps curves smooth.
    wide = min(round(glyph.width * TALL_PX / glyph.height), WIDEST_PX) if text != "|" else 6
    left, top = (FIELD_PX - wide) * fine // 2, (FIELD_PX - TALL_PX) * fine // 2
    mask = np.zeros((FIELD_PX * fine,) * 2, np.uint8)
    fitted = np.asarray(glyph.resize((wide * fine, TALL_PX * fine)))
    mask[top : top + TALL_PX * fine, left : left + wide * fine] = fitted > 110
    signed = cv2.distanceTransform(mask, cv2.DIST_L2, 3) - cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3)
    signed = cv2.resize(signed - np.sign(signed) / 2, (FIELD_PX,) * 2, interpolation=cv2.INTER_AREA) / fine
    down, across = np.gradient(signed)
    return np.dstack([signed / TALL_PX, across, down]).astype(np.float32), wide / TALL_PX / 2
