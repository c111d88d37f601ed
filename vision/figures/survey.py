"""Where the figures stood in one still picture. Importing this loads no OpenCV."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from calibration.camera import Viewpoint

Point = tuple[float, float]
Status = Literal["seen", "hidden", "missing"]


class TrackingError(Exception):
    """One sentence that says why a figure cannot be followed and what to do about it."""


@dataclass(frozen=True)
class Sighting:
    """One figure. A hidden or missing one keeps the place where it was last seen, and has no outline.

    `centre_px` is always on its clay.
    """

    status: Status
    x_mm: float
    y_mm: float
    plus_minus_mm: float
    centre_px: tuple[float, float]
    outline_px: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Spacing:
    """The shortest distance between two seen figures' outlines, as from straight above.

    `ends_px` are the two nearest points in the picture, the one on `a` first.
    """

    a: str
    b: str
    mm: float
    plus_minus_mm: float
    ends_px: tuple[Point, ...] = ()

    def within(self, limit_mm: float) -> Literal["yes", "no", "unsure"]:
        """Whether the gap is at most `limit_mm`; unsure where the error bar straddles it."""
        if self.mm + self.plus_minus_mm <= limit_mm:
            return "yes"
        return "no" if self.mm - self.plus_minus_mm > limit_mm else "unsure"


@dataclass(frozen=True)
class Survey:
    """Every enrolled figure, and every pair of seen ones. `error` says why nothing could be measured.

    `unnamed` is the clay that could be a creature and has not been enrolled.
    """

    figures: Mapping[str, Sighting]
    gaps: tuple[Spacing, ...] = ()
    error: str | None = None
    view: "Viewpoint | None" = None
    unnamed: tuple[Sighting, ...] = ()

    def gap(self, a: str, b: str) -> Spacing | None:
        return next((gap for gap in self.gaps if (gap.a, gap.b) in ((a, b), (b, a))), None)

    def to_pixels(self, points_mm: Sequence[Point]) -> list[Point]:
        """Where places on the mat are in this picture; nothing if the camera's position is unknown."""
        if self.view is None or not points_mm:
            return []
        return [(float(x), float(y)) for x, y in self.view.to_pixels(points_mm)]

    def ring_px(self, x_mm: float, y_mm: float, radius_mm: float) -> list[Point]:
        """A circle on the mat, as a closed line in this picture."""
        angles = [step * math.tau / 72 for step in range(73)]
        return self.to_pixels([(x_mm + radius_mm * math.cos(a), y_mm + radius_mm * math.sin(a)) for a in angles])
