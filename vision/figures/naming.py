"""Which of the creatures that have moved is which clay.

Each blob could be one creature, several that touch, or none. Every such reading has a cost, and the cheapest set of
readings wins. A creature that is nowhere costs 1.
"""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

import numpy as np

from vision.figures.colours import Palette
from vision.figures.masks import Blob
from vision.figures.matching import likeness
from vision.figures.scene import Scene
from vision.figures.shapes import Shape
from vision.figures.splitting import border_round, centres_in, separate, split
from vision.figures.track import Track

NOWHERE = 1.0
STILL_NOWHERE = 0.75  # for one that was missing already, so that it takes a good likeness to bring it back
CLEAR_WIN = 0.08  # If another naming is within this of the best, the creatures that differ are asked about.
COLOUR_COST, SHAPE_COST, SIZE_COST = 1.6, 1.1, 1.5
SAME_COLOURS, SAME_SHAPE = 0.92, 0.82  # Two views of one creature are seldom more alike than this.
SAME_SIZE = 0.72, 1.4  # Its area varies this much with the view.
SQUASHED_SIZE = 5.0  # A creature that has sunk may have spread this much.
SQUASHED_COST = 0.4  # in place of the costs of size and shape, for one that has spread over its own old place
CLUTTER_COST = 0.6  # for a creature that suddenly looks like a tub
CUT_COST = 0.35  # for a cut that the network sees no border along
SPARE_COST = 0.15  # for a part that is left over
WALK_COST, WALK_MM = 0.1, 600.0  # Near is likelier than far, and a nudge much likelier than any walk.
SENT_BONUS, SENT_MM = 0.25, 60.0  # for being about where the rules have sent it
LEAST_COLOURS = 0.4  # the share of a creature's colours that a blob must hold for it to be tried there
GROUP_COLOURS = 0.62  # the same for several together
GROUPS_TRIED = 4  # of each size, in each blob
MOST_IN_A_BLOB = 8
NAMINGS_KEPT = 200


@dataclass(frozen=True, eq=False)
class Candidate:
    """Clay that may be any creature but those in `ruled_out`. If it is `bulky`, the network takes it for clutter."""

    blob: Blob
    ruled_out: Set[str]
    bulky: bool


@dataclass(frozen=True)
class _Naming:
    """`cost` is beside that of everybody being nowhere."""

    cost: float
    silhouettes: Mapping[str, Blob]


def name_clay(tracks: Mapping[str, Track], candidates: Sequence[Candidate], scene: Scene) -> dict[str, Blob]:
    """A silhouette for each creature that can be told from the others."""
    namings = [_Naming(0.0, {})]
    for candidate in candidates:
        readings = list(_readings(tracks, candidate, scene))
        namings += [
            _Naming(naming.cost + reading.cost, {**naming.silhouettes, **reading.silhouettes})
            for naming in namings
            for reading in readings
            if not naming.silhouettes.keys() & reading.silhouettes.keys()
        ]
        namings = sorted(namings, key=lambda naming: naming.cost)[:NAMINGS_KEPT]
    best = namings[0]
    rivals = [naming for naming in namings[1:] if naming.cost < best.cost + CLEAR_WIN]
    return {name: blob for name, blob in best.silhouettes.items() if not any(_disputes(r, name, blob) for r in rivals)}


def _disputes(rival: _Naming, name: str, blob: Blob) -> bool:
    """Whether another naming has this creature elsewhere, or another creature here."""
    return any((other == name) != (2 * blob.overlap(there) > blob.area) for other, there in rival.silhouettes.items())


def _readings(tracks: Mapping[str, Track], candidate: Candidate, scene: Scene) -> Iterator[_Naming]:
    blob, palette = candidate.blob, scene.palette(candidate.blob)
    names = [n for n in tracks if n not in candidate.ruled_out and tracks[n].palette.share_in(palette) > LEAST_COLOURS]
    if not names:
        return
    apparent = 1 if candidate.bulky else len(separate(blob, scene))
    for group in _groups(tracks, names, palette):
        for count in {len(group), max(len(group), apparent)}:
            for parts in _divisions([tracks[name] for name in group], blob, count, scene):
                cost = SPARE_COST * (count - len(group))
                for name, part in zip(group, parts, strict=True):
                    cost += _cost(tracks[name], part, scene) + CUT_COST * (1 - border_round(part, blob, scene))
                    cost += CLUTTER_COST * (candidate.bulky and not tracks[name].bulky)
                    cost -= STILL_NOWHERE if tracks[name].status == "missing" else NOWHERE
                if cost < CLEAR_WIN:
                    yield _Naming(cost, dict(zip(group, parts, strict=True)))


def _groups(tracks: Mapping[str, Track], names: list[str], palette: Palette) -> Iterator[tuple[str, ...]]:
    """Each creature alone, then the few larger groups whose colours the blob holds best."""
    groups: list[tuple[str, ...]] = [(name,) for name in names]
    for _ in range(MOST_IN_A_BLOB):
        yield from groups
        larger = sorted({tuple(sorted({*group, name})) for group in groups for name in names if name not in group})
        held = {group: Palette.joined([tracks[name].palette for name in group]).share_in(palette) for group in larger}
        groups = sorted((group for group in larger if held[group] > GROUP_COLOURS), key=held.__getitem__)[
            -GROUPS_TRIED:
        ]


def _divisions(group: Sequence[Track], blob: Blob, count: int, scene: Scene) -> Iterator[list[Blob]]:
    """The likeliest ways to give each of a group one of `count` parts of a blob."""
    if count == 1:
        yield [blob]
        return
    centres = centres_in(blob, scene, count)
    rough = split(blob, scene, centres)
    if not all(part.area for part in rough):
        return
    fits = np.array([[track.palette.resemblance(scene.palette(part)) for part in rough] for track in group])
    orders: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for row in fits:
        orders = [(fit + row[k], (*order, k)) for fit, order in orders for k in range(count) if k not in order]
        orders = sorted(orders, reverse=True)[:GROUPS_TRIED]
    for fit, order in orders:
        if fit > orders[0][0] - LEAST_COLOURS:
            palettes = [group[order.index(k)].palette if k in order else None for k in range(count)]
            parts = split(blob, scene, centres, palettes)
            if all(parts[k].area for k in order):
                yield [parts[k] for k in order]


def _cost(track: Track, blob: Blob, scene: Scene) -> float:
    palette = scene.palette(blob)
    cost = COLOUR_COST * max(0.0, SAME_COLOURS - max(each.resemblance(palette) for each in track.palettes))
    if cost > NOWHERE:
        return cost
    shape, size = Shape.of(blob, scene), palette.area_mm2 / track.palette.area_mm2
    largest = min(SQUASHED_SIZE, SAME_SIZE[1] * max(1.0, track.height_mm / shape.top_mm))
    changed = SIZE_COST * max(0.0, math.log(SAME_SIZE[0] / size), math.log(size / largest))
    changed += SHAPE_COST * max(0.0, SAME_SHAPE - max(likeness(old.footprint, shape.footprint) for old in track.shapes))
    spread = 1 < size < SQUASHED_SIZE and 2 * blob.overlap(track.silhouette) > track.silhouette.area
    cost += min(changed, SQUASHED_COST) if spread else changed
    if track.bound_for is not None:
        return cost + (WALK_COST if abs(shape.centre - track.bound_for) > SENT_MM else -SENT_BONUS)
    return cost + WALK_COST * math.sqrt(min(1.0, abs(shape.centre - track.shape.centre) / WALK_MM))
