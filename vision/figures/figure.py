"""What the tracker knows of one figure."""

from dataclasses import dataclass
from typing import Literal

from vision.figures.blots import Blot
from vision.figures.plan import Floats

Status = Literal["seen", "hidden", "missing"]


@dataclass(frozen=True, eq=False)
class Figure:
    """`colours` are as in the empty picture's light, with the square millimetres of each in `areas`.

    `blot` is its last silhouette on the plan and `place_mm` its last position. `girth_mm` is the radius of its
    thickest part. While `expected` is set, the figure has only been said to be at `blot`, not seen there.
    `tap` is where on the plan it was enrolled, until it moves.
    """

    colours: Floats
    areas: Floats
    height_mm: float
    girth_mm: float
    blot: Blot
    place_mm: tuple[float, float]
    status: Status = "seen"
    expected: bool = False
    tap: tuple[float, float] | None = None
