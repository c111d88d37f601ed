"""What the tracker knows of one creature."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from vision.figures.colours import Palette
from vision.figures.masks import Blob, cropped
from vision.figures.scene import Scene
from vision.figures.shapes import Shape
from vision.figures.stereo import refined
from vision.figures.survey import Status
from vision.pictures import Picture

VIEWS = 3  # that are remembered
HEIGHT_ERROR, LEAST_HEIGHT_ERROR_MM = 0.2, 7.0  # one standard deviation of a creature's height, as a share of it
SUNK, THICKENED, SPREAD = 0.72, 1.2, 1.3  # A squashed creature has these shares of its height, girth and area.


@dataclass(frozen=True, eq=False)
class Track:
    """`shapes` and `palettes` are from the last few places that it stood in, the latest first.

    `picture` has the colours in the window of its latest silhouette. `bulky` says that the network takes it for
    clutter. Two places hold only until it moves: `tap`, where it was enrolled, and `bound_for`, where the rules have
    sent it.
    """

    shapes: tuple[Shape, ...]
    palettes: tuple[Palette, ...]
    picture: Picture | None
    height_mm: float
    height_error_mm: float
    bulky: bool = False
    status: Status = "seen"
    tap: complex | None = None
    bound_for: complex | None = None

    @classmethod
    def of(cls, silhouette: Blob, scene: Scene, height_mm: float | None = None) -> "Track":
        """A creature that is seen for the first time."""
        known = (0.0, math.inf) if height_mm is None else (height_mm, _height_error_mm(height_mm))
        return cls((), (), None, *known).seen_as(silhouette, scene)

    @property
    def shape(self) -> Shape:
        return self.shapes[0]

    @property
    def silhouette(self) -> Blob:
        return self.shape.silhouette

    @cached_property
    def palette(self) -> Palette:
        return Palette.joined(self.palettes, 1 / len(self.palettes))

    def seen_as(self, silhouette: Blob, scene: Scene, *, moved: bool = True) -> "Track":
        """With a new silhouette. Unless it has `moved`, that replaces the latest one."""
        shape, palette = Shape.of(silhouette, scene), scene.palette(silhouette)
        if self.shapes and self._is_squashed(shape):
            return Track.of(silhouette, scene)
        kept = slice(0 if moved else 1, VIEWS - moved)
        if math.isfinite(self.height_error_mm):
            shape = shape.reaching(self.height_mm, self.height_error_mm)
        if self.shapes[kept]:
            shape = refined(shape, self.shapes[kept][0])
        track = Track(
            (shape, *self.shapes[kept]),
            (palette, *self.palettes[kept]),
            cropped(scene.colours, silhouette.window),
            shape.top_mm,
            _height_error_mm(shape.top_mm),
            any(silhouette.overlap(blob) > silhouette.area / 2 for blob in scene.bulky),
        )
        return track if moved else replace(track, tap=self.tap, bound_for=self.bound_for)

    def relit(self, scene: Scene) -> "Track":
        """Just where it was, with its colours as they are now."""
        palettes = scene.palette(self.silhouette), *self.palettes[1:]
        return replace(self, palettes=palettes, picture=cropped(scene.colours, self.silhouette.window))

    def _is_squashed(self, shape: Shape) -> bool:
        """Height alone does not tell, as the network may take a tall creature at a slant for a long one."""
        girth_mm, area_mm2 = max(old.girth_mm for old in self.shapes), self.shape.footprint.area
        wider = shape.girth_mm > THICKENED * girth_mm and shape.footprint.area > SPREAD * area_mm2
        return wider and shape.top_mm < SUNK * self.height_mm


def _height_error_mm(height_mm: float) -> float:
    """A typed height is no surer than a seen one: it may be that of a horn, which says little of the rest."""
    return max(HEIGHT_ERROR * height_mm, LEAST_HEIGHT_ERROR_MM)
