"""Cutting each figure's silhouette out of the lump that it is in."""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.figures.blots import Blot, closed, depth, grown, opened, parts, whole
from vision.figures.figure import Figure
from vision.figures.lumps import Lump, Paints, strangers
from vision.figures.matching import best_fit
from vision.figures.plan import Floats, Mask
from vision.figures.scene import Patch
from vision.figures.trinkets import without_trinkets

EYE_MM2 = 150
CROSSING_MM = 20


def carve(lump: Lump, stayed: Mapping[Figure, bool], paints: Paints) -> dict[Figure, Blot]:
    """A silhouette for each figure in the lump. Colour decides; within one colour, the nearer remembered shape."""
    patch, figures = lump.patch, list(stayed)
    costs = np.array([lump.costs[paints.rows[figure]].min(axis=0) for figure in figures])
    clay = clay_of(patch, costs.min(axis=0)) & grown(lump.blot.on(patch.window), 2)
    owners = np.zeros(clay.shape, np.intp)
    if len(figures) > 1:
        places = _places(lump, stayed, paints)
        votes = [
            _vote(patch, costs, index, places.get(figure), _rivals(figure, figures, paints))
            for index, figure in enumerate(figures)
        ]
        owners = np.argmin(votes, axis=0)
    masks = {figure: tidied(patch, _bridged(clay & (owners == index), clay)) for index, figure in enumerate(figures)}
    return {figure: Blot.cut(mask, patch.window) for figure, mask in masks.items() if mask.any()}


def _bridged(own: Mask, clay: Mask) -> Mask:
    """With the stretches of its limbs that a neighbour's limb crosses."""
    if own.sum() == clay.sum() or len(list(parts(thick := opened(own, 2), 40))) < 2:
        return own
    return own | (closed(thick, CROSSING_MM // 2) & clay)


def clay_of(patch: Patch, cost: Floats) -> Mask:
    """The pixels that clay of this cost explains, and the seams between two of its colours."""
    clay = patch.favours(cost, patch.mat_cost) & ~strangers(patch, cost)
    return clay | (closed(clay, 2) & patch.changed)


def tidied(patch: Patch, mask: Mask) -> Mask:
    """One figure's pixels without the specks, dice and missiles that touch it, and with its eyes filled in."""
    if not mask.any():
        return mask
    box = Blot.cut(mask, whole(mask)).around(CROSSING_MM)
    box = slice(max(0, box[0].start), box[0].stop), slice(max(0, box[1].start), box[1].stop)
    own = without_trinkets(opened(mask[box].copy(), 1), patch.now[box])
    pieces = list(parts(closed(own, 2)))
    tidy = np.zeros_like(mask)
    if pieces:
        own &= max(pieces, key=lambda piece: piece.area).on(whole(own))
        own |= _trimmings(own, opened(patch.solid[box] & ~mask[box], 1))
        for hole in parts(~closed(own, 1)):
            solid = np.count_nonzero(patch.solid[box][hole.window] & hole.mask)
            if hole.area < 12 or (hole.area < 4 * EYE_MM2 and solid > 0.7 * hole.area):
                own[hole.window] |= hole.mask
        tidy[box] = closed(own, 1)
    return tidy


def _trimmings(own: Mask, strange: Mask) -> Mask:
    """Small things of other colours that are stuck on: horns too thin to have been learnt. A missile is round."""
    trimmings, edge = np.zeros_like(own), grown(own, 2)
    for part in parts(strange, 20):
        if part.area < EYE_MM2 and np.count_nonzero(edge[part.window] & part.mask) >= 6 and not part.is_round:
            trimmings[part.window] |= part.mask
    return closed(trimmings | own, 1) if trimmings.any() else trimmings


def _rivals(figure: Figure, figures: list[Figure], paints: Paints) -> list[int]:
    """Which of the figures have a colour of this one's, itself included."""
    return [index for index, other in enumerate(figures) if (paints.by_kind(other) * paints.by_kind(figure)).any()]


def _places(lump: Lump, stayed: Mapping[Figure, bool], paints: Paints) -> dict[Figure, Blot]:
    """Where the remembered shapes lie, for those that stayed and those that colour cannot tell apart."""
    places = {figure: figure.blot for figure in stayed if stayed[figure]}
    for figure in sorted(stayed, key=lambda figure: -figure.blot.area):
        if figure not in places and len(_rivals(figure, list(stayed), paints)) > 1:
            free = lump.showing(paints.by_kind(figure))
            for taken in places.values():
                free = Blot(free.left, free.top, free.mask & ~taken.on(free.window))
            places[figure] = best_fit(figure.blot, free)
    return places


def _vote(patch: Patch, costs: Floats, index: int, place: Blot | None, rivals: list[int]) -> Floats:
    """How badly each pixel suits a figure. Small differences between clays of one colour are only shading."""
    behind = costs[index] - costs.min(axis=0)
    if len(rivals) > 1:
        behind = np.maximum(behind - 3, 0)
    vote = cv2.GaussianBlur(patch.spread(np.minimum(behind, 6), 0), (7, 7), 1.3)
    if place is not None and len(rivals) > 1:
        inside = place.on(patch.window)
        vote = vote + np.clip(depth(~inside) - depth(inside), -10, 40) / 20
    return np.asarray(vote, np.float32)
