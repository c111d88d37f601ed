"""What the tracker knows of one figure."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from vision.figures.blots import Blot
from vision.figures.heights import Relief
from vision.figures.plan import Floats
from vision.figures.solids import Solid, solid_of

Status = Literal["seen", "hidden", "missing"]


@dataclass(frozen=True, eq=False)
class Figure:
    """`colours` are as in the empty picture's light, with the square millimetres of each in `areas`.

    `blot` is its last silhouette on the plan and `place` its last position there. `reliefs` are its shape from the
    last few places that it stood in, the latest first, and `girth_mm` the radius of its thickest part.
    `doubt_mm` is how far its true edge may lie from the one found.
    While `expected` is set, it has only been said to be at `blot`, not seen there. `tap` is where it was enrolled,
    until it moves.
    """

    colours: Floats
    areas: Floats
    height_mm: float
    girth_mm: float
    reliefs: tuple[Relief, ...]
    blot: Blot
    place: complex
    doubt_mm: float = 0.0
    status: Status = "seen"
    expected: bool = False
    tap: complex | None = None

    @cached_property
    def solid(self) -> Solid:
        return solid_of(self.reliefs[0], self.height_mm, self.doubt_mm)
