"""Comparing the colours of clay, whatever shade it is in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.figures.plan import Floats
from vision.pictures import Picture

SAMPLES = 128  # pixels that stand for a whole creature
DARK = 25.0  # levels of light below which a hue is mostly noise
BRIGHTNESS = 0.13  # the weight of log brightness beside hue: shade halves it, and only black and white differ by more
SAME_CLAY = 0.15  # Colours this far apart are as likely as not one clay. Orange is about 0.25 from red and yellow.

_ONES = np.ones(4, np.float32)  # Multiplying by this sums the last axis.


def features_of(pixels: Picture | Floats) -> Floats:
    """Points that lie close together for one clay in sun and in shade."""
    levels = pixels.astype(np.float32)
    length = np.sqrt(np.square(levels) @ _ONES[:3]) + np.float32(DARK)
    features = np.empty((*length.shape, 4), np.float32)
    for channel in range(3):  # NumPy is slow along a short last axis.
        np.divide(levels[..., channel], length, out=features[..., channel])
    features[..., 3] = BRIGHTNESS * np.log(length)
    return features


def _likeness(squared_distance: Floats) -> Floats:
    scaled = squared_distance / np.float32(SAME_CLAY**2)
    return np.asarray(1 / (1 + scaled * scaled * scaled), np.float32)


def alike(one: Floats, other: Floats) -> Floats:
    """From 0 to 1, for two arrays of features of the same shape."""
    return _likeness(np.square(one - other) @ _ONES)


@dataclass(frozen=True, eq=False)
class Palette:
    """Colours as they would be in the light of the empty picture, and the square millimetres of each."""

    colours: Floats
    areas_mm2: Floats

    @classmethod
    def of(cls, pixels: Picture, area_mm2: float) -> "Palette":
        chosen = pixels[np.linspace(0, len(pixels) - 1, SAMPLES).astype(np.intp)].astype(np.float32)
        return cls(chosen, np.full(SAMPLES, area_mm2 / SAMPLES, np.float32))

    @classmethod
    def joined(cls, palettes: Sequence["Palette"], scale: float = 1.0) -> "Palette":
        areas = np.concatenate([palette.areas_mm2 for palette in palettes])
        return cls(np.vstack([palette.colours for palette in palettes]), areas * np.float32(scale))

    @property
    def area_mm2(self) -> float:
        return float(self.areas_mm2.sum())

    def area_like(self, features: Floats) -> Floats:
        """For each row of features, how many square millimetres of this palette look like it."""
        own = self._features
        squares = np.square(features).sum(axis=1)[:, None] + np.square(own).sum(axis=1) - 2 * features @ own.T
        return np.asarray(_likeness(squares) @ self.areas_mm2, np.float32)

    def share_in(self, other: "Palette", scale: float = 1.0) -> float:
        """The share of this palette's clay that can be found in the other, once that is enlarged by `scale`."""
        found = np.minimum(1, scale * other.area_like(self._features) / self._own_density)
        return float(found @ self.areas_mm2) / self.area_mm2

    def resemblance(self, other: "Palette") -> float:
        """The share of their colours that two palettes have in common, whatever their sizes."""
        scale = self.area_mm2 / other.area_mm2
        return (self.share_in(other, scale) + other.share_in(self, 1 / scale)) / 2

    @cached_property
    def _features(self) -> Floats:
        return features_of(self.colours)

    @cached_property
    def _own_density(self) -> Floats:
        return self.area_like(self._features)
