"""One step of tracking: from the figures as they were and a new scene, the figures as they are."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.figures import colours
from vision.figures.arms import Arm
from vision.figures.blots import Blot, grown, opened, parts
from vision.figures.carving import carve
from vision.figures.drift import drifted
from vision.figures.figure import Figure
from vision.figures.glimpses import Glimpse
from vision.figures.heights import relief_of
from vision.figures.lumps import Lump, Paints, sort_out
from vision.figures.naming import NOWHERE, Naming
from vision.figures.scene import Patch, Scene
from vision.figures.trinkets import TRINKET_MM2

HIDDEN = 0.25  # A figure with more than this share out of sight is not measured.
JITTER_MM = 1.0
STEREO_VIEWS = 2
SIZES = 0.3, 2.4  # Beside its usual area, a silhouette outside these is a fragment, or has something else in it.
SPREAD = 1.18  # A figure that is this much thicker than it was, and larger to match, has been squashed.


def follow(figures: Mapping[str, Figure], scene: Scene) -> dict[str, Figure]:
    if not figures:
        return {}
    known = drifted(list(figures.values()), scene)
    paints = Paints(known, scene.tint)
    lumps, arms = sort_out(scene, paints)
    covered = [_covered(figure, scene, arms, paints) for figure in known]
    naming = Naming(known, lumps, paints, covered)
    places = naming.solve()
    found: dict[Figure, Figure] = {}
    for at in sorted(set(places) - {NOWHERE}):
        here = [who for who, there in enumerate(places) if there == at]
        if lumps[at].under_arm:  # Nothing new is learnt beside an arm, whose colours may be the figure's own.
            found |= {known[who]: known[who] for who in here if covered[who] <= HIDDEN}
        else:
            found |= _measured(lumps[at], {known[who]: naming.staying(who, at) > 0 for who in here}, paints, scene)
    updated = {}
    for name, old, share in zip(figures, known, covered, strict=True):
        if old in found:
            updated[name] = replace(found[old], status="seen")
        else:
            hidden = old.status != "missing" and (share > HIDDEN or bool(arms))
            updated[name] = replace(figures[name], status="hidden" if hidden else "missing")
    return updated


def _covered(figure: Figure, scene: Scene, arms: Sequence[Arm], paints: Paints) -> float:
    """The share of a figure's last silhouette that is out of the picture, or behind an arm."""
    behind = sum(arm.hides(figure.blot, paints.colours[paints.rows[figure]]) for arm in arms)
    return min(1.0, behind / figure.blot.area + 1 - scene.in_sight(figure.blot))


def _measured(lump: Lump, stayed: Mapping[Figure, bool], paints: Paints, scene: Scene) -> dict[Figure, Figure]:
    """The figures in one lump. One whose silhouette is of an impossible size is left out."""
    blots = carve(lump, stayed, paints)
    measured = {}
    for old, blot in blots.items():
        neighbours = [other for other in blots.values() if other is not blot]
        if stayed[old] and _is_unchanged(old.blot, blot, neighbours):
            measured[old] = _recoloured(old, blot, lump.patch, scene) if neighbours else old
            continue
        size, glimpse = blot.area / float(old.areas.sum()), scene.glimpse(blot)
        squashed = size > SPREAD**1.5 and glimpse.girth_mm > SPREAD * old.girth_mm
        if SIZES[0] < size < SIZES[1] * (1 + squashed / 2):
            figure = _squashed(old, glimpse) if squashed else _reshaped(old, glimpse, stayed[old])
            doubt_mm = _doubt_mm(figure, blot, neighbours, lump.patch, scene)
            measured[old] = _recoloured(replace(figure, doubt_mm=doubt_mm), blot, lump.patch, scene)
    return measured


def _doubt_mm(figure: Figure, blot: Blot, neighbours: Sequence[Blot], patch: Patch, scene: Scene) -> float:
    """How wrong a silhouette may be: against mat of its colour, behind a neighbour, of an odd size, or out of view."""
    mask = blot.on(patch.window)
    beside = grown(mask, 3) & ~mask
    main_colours = figure.colours[figure.areas > 0.1 * figure.areas.sum()] * scene.tint
    camouflaged = np.count_nonzero(colours.resemble(patch.bare[beside], main_colours)) / max(1, beside.sum())
    contact_mm = sum(np.count_nonzero(beside & neighbour.on(patch.window)) for neighbour in neighbours) / 3
    size = blot.area / float(figure.areas.sum())
    oddness = max(0.0, 0.75 - size, (size - 1.6) / 3)
    return math.hypot(6 * camouflaged, 0.6 * math.sqrt(contact_mm), 40 * oddness, 4 * (mask & patch.rim).any())


def _is_unchanged(old: Blot, new: Blot, neighbours: Sequence[Blot]) -> bool:
    """Whether the silhouettes differ only by noise, by what a neighbour now hides, and by dice or missiles."""
    window = old.around(40)
    was, now = old.on(window), new.on(window)
    for neighbour in neighbours:
        now |= was & grown(neighbour.on(window), 2)
    if np.count_nonzero(opened(was & ~now, 2)) > 20:
        return False
    for extra in parts(opened(now & ~was, 2), 20):
        width, height = cv2.minAreaRect(extra.outline.astype(np.float32))[1]
        if extra.area > TRINKET_MM2 or max(width, height) > 1.4 * min(width, height):
            return False
        now[extra.window] &= ~extra.mask
    return bool(np.linalg.norm(Blot.cut(now, window).centre - old.centre) < JITTER_MM)


def _squashed(old: Figure, glimpse: Glimpse) -> Figure:
    """Clay keeps its volume, so what has spread has sunk; and its old shapes no longer hold."""
    height_mm = old.height_mm * (old.girth_mm / glimpse.girth_mm) ** 2
    areas = old.areas * glimpse.blot.area / old.areas.sum()
    return Figure(old.colours, areas, height_mm, glimpse.girth_mm, (relief_of(glimpse, (), height_mm),))


def _reshaped(old: Figure, glimpse: Glimpse, stayed: bool) -> Figure:
    earlier = old.reliefs[stayed:][:STEREO_VIEWS]  # A view from the same place adds nothing.
    return replace(old, reliefs=(relief_of(glimpse, earlier, old.height_mm), *earlier), tap=None, bound_for=None)


def _recoloured(figure: Figure, blot: Blot, patch: Patch, scene: Scene) -> Figure:
    """Meet what is seen halfway, so that drying clay and a lost limb are learnt and one bad picture is not."""
    mask = blot.on(patch.window)
    palette = colours.recentred(patch.pure(mask)[::4], figure.colours * scene.tint)
    areas = 3 * colours.areas_of(patch.now[mask][::3], palette)
    return replace(figure, colours=(figure.colours + palette / scene.tint) / 2, areas=(figure.areas + areas) / 2)
