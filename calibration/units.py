"""The one place where millimetres become the players' own handspans and fingers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hand:
    """Thumb tip to little finger of a spread hand, and the width of its thumb."""

    handspan_mm: float = 200.0
    finger_mm: float = 20.0

    def handspans(self, length_mm: float) -> float:
        return length_mm / self.handspan_mm

    def fingers(self, length_mm: float) -> float:
        return length_mm / self.finger_mm
