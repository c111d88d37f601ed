"""Pictures with every die marked, and the public photographs that may be trained on."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from vision.dice.closeups import Kind
from vision.dice.finder import Spot
from vision.pictures import Picture, load_picture

TRAINING_SOURCES = ("byler", "rune-trays", "fermin-no-dice")
BOX_WIDTHS = 1.4  # The published boxes are about this many die widths across.


@dataclass(frozen=True)
class Mark:
    """One die. Photographs give only the first three fields and `bears`. A percentile die has 100 `sides`.

    In die widths, `top` points from its middle to its top face's, `drop` from there to the middle of its numeral, and
    `down` one width down that numeral.
    """

    spot: Spot
    value: int
    sides: int = 6
    kind: Kind = Kind.FLAT
    top: tuple[float, float] | None = None
    lean: tuple[float, float] = (0.0, 0.0)
    foreshortening: float = 1.0
    bears: Literal["pips", "numeral", "symbol"] = "pips"
    drop: tuple[float, float] = (0.0, 0.0)
    down: tuple[float, float] = (0.0, 1.0)

    def inside(self, example: "Example") -> bool:
        """Whether enough of the die is in the picture to read it."""
        height, width = example.picture.shape[:2]
        return min(self.spot.x, self.spot.y, width - self.spot.x, height - self.spot.y) > 0.35 * self.spot.size


@dataclass(frozen=True)
class Example:
    picture: Picture
    marks: tuple[Mark, ...]
    clutter: tuple[Spot, ...] = ()

    def empty_at(self, spot: Spot) -> bool:
        """Whether no die is near enough, in place and size, to be what a close-up here is about."""
        return not any(
            mark.spot.distance(spot) < 0.45 * mark.spot.size and 0.5 < spot.size / mark.spot.size < 2
            for mark in self.marks
        )


Place = tuple[Example, Spot]


def photographs(folder: Path) -> list[Example]:
    """The photographs of `TRAINING_SOURCES` in every `labels.jsonl` in or under a folder."""
    rows = [
        (labels.parent, json.loads(line))
        for labels in sorted(folder.rglob("labels.jsonl"))
        for line in labels.read_text(encoding="utf-8").splitlines()
    ]
    return [
        Example(
            load_picture(parent / row["file"]), tuple(_boxed(*box) for box in row["boxes"]) if row["values"] else ()
        )
        for parent, row in rows
        if row.get("source") in TRAINING_SOURCES
    ]


def _boxed(left: int, top: int, right: int, bottom: int, value: int) -> Mark:
    size = (right - left + bottom - top) / 2 / BOX_WIDTHS
    return Mark(Spot((left + right - 1) / 2, (top + bottom - 1) / 2, size), value)
