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

    `reliefs` are its shape from the last few places that it stood in, the latest first. `girth_mm` is the radius of
    its thickest part, and `doubt_mm` how far its true edge may lie from the one found. Two cells hold only until it
    moves: `tap`, where it was enrolled, and `bound_for`, where the rules have sent it.
    """

    colours: Floats
    areas: Floats
    height_mm: float
    girth_mm: float
    reliefs: tuple[Relief, ...]
    doubt_mm: float = 0.0
    status: Status = "seen"
    tap: complex | None = None
    bound_for: complex | None = None

    @property
    def blot(self) -> Blot:
        """Its last silhouette on the plan."""
        return self.reliefs[0].glimpse.blot

    @cached_property
    def solid(self) -> Solid:
        return solid_of(self.reliefs[0], self.height_mm, self.doubt_mm)
