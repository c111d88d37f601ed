"""Dividing clay that hangs together in the picture among the creatures that it is made of."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.figures.colours import Palette, alike, features_of
from vision.figures.masks import Blob, Places, at, components, dilated, distance_inside, whole
from vision.figures.network import CELL_MM
from vision.figures.plan import Floats
from vision.figures.scene import Scene

VOTE_MM = 14.0  # how far a pixel's vote strays from its creature's centre
MOST_VOTE_COST = 3.0
OWN_COLOUR = 0.04  # With this share of a colour a creature plainly has it, if only in one limb.
RARE_COLOUR = 0.001  # No colour is less likely than this in any creature: limbs hide, and shade deceives.
COLOUR_WEIGHT = 1.2
SPREADING_ROUNDS = 24  # Evidence spreads about a limb's length along clay of one colour.
APART_MM = 36.0  # Two creatures' centres are at least this far apart.
LEAST_PART_MM2 = 380
LIMB_MM2 = 800  # Less than this, joined to more clay, is taken for a limb or a head even across a border.
PLAIN_BORDER = 0.45  # the network's mean belief along a cut that needs no other evidence
MOST_PARTS = 8


def centres_in(blob: Blob, scene: Scene, count: int) -> Places:
    """Where the centres would be if a blob were this many creatures: k-means of its pixels' votes."""
    votes = scene.votes(blob.places[:: CELL_MM**2])
    centres = np.array([votes.mean()])
    for _ in range(count - 1):
        trials = votes[:: max(1, len(votes) // 24)]
        misses = np.minimum(np.abs(votes - centres[:, None]).min(axis=0), np.abs(votes - trials[:, None]))
        centres = np.append(centres, trials[np.square(misses).sum(axis=1).argmin()])
        for _ in range(4):
            nearest = np.abs(votes - centres[:, None]).argmin(axis=0)
            centres = np.array([votes[nearest == k].mean() if k in nearest else c for k, c in enumerate(centres)])
    return centres


def split(blob: Blob, scene: Scene, centres: Places, palettes: Sequence[Palette | None] = ()) -> list[Blob]:
    """One connected part for each centre; an empty one if nothing is left for it. Palettes sharpen the cuts."""
    if len(centres) == 1:
        return [blob]
    window = blob.around(CELL_MM)
    mask = blob.on(window)
    inside = mask[::CELL_MM, ::CELL_MM]
    rows, columns = np.indices(inside.shape) * CELL_MM
    places = columns + window[1].start + 1j * (rows + window[0].start)
    features = features_of(at(scene.colours, places))
    misses = np.abs(scene.votes(places[inside]) - centres[:, None])
    costs = np.minimum((misses - misses.min(axis=0)) / VOTE_MM, MOST_VOTE_COST)
    for cost, palette in zip(costs, palettes, strict=False):
        share = OWN_COLOUR if palette is None else palette.area_like(features[inside]) / palette.area_mm2
        cost -= COLOUR_WEIGHT * np.log(np.minimum(share, OWN_COLOUR) + RARE_COLOUR)
    evidence = np.zeros((len(centres), *inside.shape), np.float32)
    evidence[:, inside] = costs.max(axis=0) - costs
    belief = _spread(evidence, features, inside * (1 - scene.borders(places)) ** 2)
    placing = np.array([[CELL_MM, 0, 0], [0, CELL_MM, 0]], np.float32)
    winner = np.argmax([cv2.warpAffine(each, placing, mask.shape[::-1]) for each in belief], axis=0)
    cores = [
        max(components(mask & (winner == k)), key=lambda part: part.area, default=None) for k in range(len(belief))
    ]
    far = np.full(mask.shape, np.inf)
    distances = np.array([far if core is None else distance_inside(~core.on(whole(mask))) for core in cores])
    nearest = distances.argmin(axis=0)
    for island in components(mask & (distances.min(axis=0) > 0)):
        nearest[island.window][island.mask] = distances[:, *island.window][:, island.mask].min(axis=1).argmin()
    return [Blob.cut(mask & (nearest == k), window) for k in range(len(centres))]


def separate(blob: Blob, scene: Scene) -> list[Blob]:
    """The creatures in a blob of which nothing is known, cut only where the network plainly sees two meet."""
    best, votes = [blob], scene.votes(blob.places[:: CELL_MM**2])
    if votes.std() < APART_MM / 3:
        return best
    for count in range(2, min(MOST_PARTS, int(scene.area_mm2(blob) // LIMB_MM2)) + 1):
        centres = centres_in(blob, scene, count)
        if (np.abs(centres - centres[:, None]) + APART_MM * np.eye(count)).min() < APART_MM:
            break
        parts = split(blob, scene, centres)
        if all(_stands_alone(part, blob, scene) for part in parts):
            best = parts
    return best


def _stands_alone(part: Blob, blob: Blob, scene: Scene) -> bool:
    return part.area > 0 and scene.area_mm2(part) >= LIMB_MM2 and border_round(part, blob, scene) > PLAIN_BORDER


def border_round(part: Blob, rest: Blob, scene: Scene) -> float:
    """The network's mean belief that two creatures meet, along the line where `part` touches `rest`."""
    window = part.around(1)
    own = part.on(window)
    seam = Blob.cut(dilated(own, 1) & ~own & rest.on(window), window)
    return float(scene.borders(seam.places).mean()) if seam.area else 1.0


def _spread(evidence: Floats, features: Floats, openness: Floats) -> Floats:
    """Diffusion that stops at borders and at changes of colour."""
    openness = openness.astype(np.float32)
    down = np.minimum(openness[1:], openness[:-1]) * alike(features[1:], features[:-1]) ** 4 / 4
    across = np.minimum(openness[:, 1:], openness[:, :-1]) * alike(features[:, 1:], features[:, :-1]) ** 4 / 4
    belief = evidence.copy()
    for _ in range(SPREADING_ROUNDS):
        flow = down * (belief[:, 1:] - belief[:, :-1])
        belief[:, :-1] += flow
        belief[:, 1:] -= flow
        flow = across * (belief[:, :, 1:] - belief[:, :, :-1])
        belief[:, :, :-1] += flow
        belief[:, :, 1:] -= flow
    return belief
