"""Pictures with every die marked, and the public photographs that may be trained on."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision.dice.closeups import Kind
from vision.dice.finder import Spot
from vision.pictures import Picture, load_picture

TRAINING_SOURCES = ("byler", "rune-trays")
BOX_WIDTHS = 1.4  # The published boxes are about this many die widths across.


@dataclass(frozen=True)
class Mark:
    """One die. `top` points from its middle to its top face's, in die widths; photographs do not say."""

    spot: Spot
    value: int
    sides: int = 6
    kind: Kind = Kind.FLAT
    top: tuple[float, float] | None = None
    lean: tuple[float, float] = (0.0, 0.0)
    foreshortening: float = 1.0

    def inside(self, example: "Example") -> bool:
        """Whether enough of the die is in the picture to read it."""
        height, width = example.picture.shape[:2]
        return min(self.spot.x, self.spot.y, width - self.spot.x, height - self.spot.y) > 0.35 * self.spot.size


@dataclass(frozen=True)
class Example:
    picture: Picture
    marks: tuple[Mark, ...]
    clutter: tuple[Spot, ...] = ()


@cache
def photographs(folder: Path) -> list[Example]:
    """The photographs of `TRAINING_SOURCES` in a folder with a `labels.jsonl`."""
    rows = [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    return [
        Example(load_picture(folder / row["file"]), tuple(_boxed(*box) for box in row["boxes"]))
        for row in rows
        if row["source"] in TRAINING_SOURCES
    ]


def _boxed(left: int, top: int, right: int, bottom: int, value: int) -> Mark:
    size = (right - left + bottom - top) / 2 / BOX_WIDTHS
    return Mark(Spot((left + right - 1) / 2, (top + bottom - 1) / 2, size), value)
