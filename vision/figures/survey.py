"""Where the figures stood in one still picture. Importing this loads no OpenCV."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Sighting:
    """One figure. A hidden or missing one keeps the place where it was last seen, and has no outline."""

    status: Literal["seen", "hidden", "missing"]
    x_mm: float
    y_mm: float
    plus_minus_mm: float
    centre_px: tuple[float, float]
    outline_px: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Spacing:
    """The shortest distance between two seen figures' outlines, as from straight above."""

    a: str
    b: str
    mm: float
    plus_minus_mm: float

    def within(self, limit_mm: float) -> Literal["yes", "no", "unsure"]:
        """Whether the gap is at most `limit_mm`; unsure where the error bar straddles it."""
        if self.mm + self.plus_minus_mm <= limit_mm:
            return "yes"
        return "no" if self.mm - self.plus_minus_mm > limit_mm else "unsure"


@dataclass(frozen=True)
class Survey:
    """Every enrolled figure, and every pair of seen ones. `trouble` says why nothing could be measured."""

    figures: Mapping[str, Sighting]
    gaps: tuple[Spacing, ...] = ()
    trouble: str | None = None

    def gap(self, a: str, b: str) -> Spacing | None:
        return next((gap for gap in self.gaps if (gap.a, gap.b) in ((a, b), (b, a))), None)
