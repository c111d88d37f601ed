"""The one place where millimetres become the players' own handspans and fingers."""

import re
from dataclasses import dataclass

from calibration.errors import CalibrationError

RULER_MM = 200.0  # the one on the printed targets
HANDSPANS_MM = 80.0, 350.0
FINGERS_MM = 5.0, 50.0

_MM_PER = {"mm": 1.0, "cm": 10.0, **dict.fromkeys(("in", "inch", "inches", '"', "”", "″"), 25.4)}
_FRACTIONS = {"¼": "1/4", "½": "1/2", "¾": "3/4", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8"}
_LENGTH = re.compile(
    r"(?P<number>\d+(?:[.,]\d*)?(?![\d/])|[.,]\d+)?[\s-]*?"
    r"(?:(?<!^-)(?P<over>\d+)/(?P<under>[1-9]\d*))?\s*(?P<unit>[^\d\s.,/-]+)?\.?"
)


@dataclass(frozen=True)
class Hand:
    """Thumb tip to little finger of a spread hand, and the width of its thumb."""

    handspan_mm: float = 200.0
    finger_mm: float = 20.0

    def handspans(self, length_mm: float) -> float:
        return length_mm / self.handspan_mm

    def fingers(self, length_mm: float) -> float:
        return length_mm / self.finger_mm


def parse_length_mm(text: str, unit: str = "mm") -> float:
    """Read a length as people type it: `198`, `19,8 cm`, `7.8 in`, `7 3/4"`. A bare number is in `unit`."""
    plain = "".join(f" {_FRACTIONS[mark]}" if mark in _FRACTIONS else mark for mark in text.casefold())
    found = _LENGTH.fullmatch(plain.strip()) if len(text) <= 40 else None
    if not found or not (found["number"] or found["over"]) or (found["unit"] or unit) not in _MM_PER:
        raise CalibrationError(f"{text[:40]!r} is not a length; write it like 198, 19,8 cm or 7 3/4 in.")
    number = float((found["number"] or "0").replace(",", "."))
    if found["over"]:
        number += int(found["over"]) / int(found["under"])
    return number * _MM_PER[found["unit"] or unit]


def believable(length_mm: float, what: str, limits_mm: tuple[float, float]) -> float:
    """The length, unless it is so far out that the unit or a digit must be wrong."""
    if not limits_mm[0] <= length_mm <= limits_mm[1]:
        raise CalibrationError(
            f"{what} is {limits_mm[0]:g} to {limits_mm[1]:g} mm, not {length_mm:.4g} mm; check the number and its unit."
        )
    return length_mm


def print_scale(ruler_mm: float) -> float:
    """How much the printer scaled the targets, from the true length of the ruler on them."""
    return believable(ruler_mm, "The printed ruler", (0.6 * RULER_MM, 1.5 * RULER_MM)) / RULER_MM


def hand_of(handspan_mm: float, finger_mm: float) -> Hand:
    """A hand from measurements that a person gave."""
    return Hand(believable(handspan_mm, "A handspan", HANDSPANS_MM), believable(finger_mm, "A finger", FINGERS_MM))
