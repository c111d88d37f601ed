"""One step of tracking: from the figures as they were and a new scene, the figures as they are."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.figures import colours
from vision.figures.blots import Blot, shrunk
from vision.figures.carving import carve
from vision.figures.figure import Figure
from vision.figures.lumps import Lump, Paints, sort_out
from vision.figures.naming import NOWHERE, Naming
from vision.figures.plan import Plan
from vision.figures.scene import Scene
from vision.figures.solids import Solid, solid_of

HIDDEN = 0.2  # A figure with more than this share out of sight is not measured.
JITTER_MM = 1.5


def follow(figures: Mapping[str, Figure], scene: Scene, plan: Plan) -> tuple[dict[str, Figure], dict[str, Solid]]:
    """Every figure brought up to date, and the solids of those that are seen."""
    known = list(figures.values())
    if not known:
        return {}, {}
    paints = Paints(known, scene.tint)
    lumps, arms = sort_out(scene, paints)
    covered = [_covered(figure, scene, arms, lumps, paints) for figure in known]
    naming = Naming(known, lumps, paints, covered)
    places = naming.solve()
    found: dict[Figure, tuple[Figure, Solid]] = {}
    for at in sorted(set(places) - {NOWHERE}):
        here = [who for who, there in enumerate(places) if there == at]
        if lumps[at].under_arm:  # Nothing new is learnt beside an arm, whose colours may be the figure's own.
            clear = (known[who] for who in here if covered[who] <= HIDDEN)
            found |= {old: (old, solid_of(old.blot, plan, scene.view, old.height_mm)) for old in clear}
            continue
        stayed = {known[who]: naming.staying(who, at) > 0 for who in here}
        for old, blot in carve(lumps[at], stayed, paints).items():
            if blot.area >= 0.25 * old.areas.sum():
                found[old] = _updated(old, blot, stayed[old], lumps[at], scene, plan)
    updated, solids = {}, {}
    for (name, old), share in zip(figures.items(), covered, strict=True):
        if old in found:
            figure, solids[name] = found[old]
            updated[name] = replace(figure, status="seen", expected=False)
        else:
            hidden = old.status != "missing" and (share > HIDDEN or bool(arms))
            updated[name] = replace(old, status="hidden" if hidden else "missing")
    return updated, solids


def _covered(figure: Figure, scene: Scene, arms: Sequence[Blot], lumps: Sequence[Lump], paints: Paints) -> float:
    """The share of a figure's last silhouette that is out of the picture, or shows an arm instead of its own clay."""
    behind = np.zeros_like(figure.blot.mask)
    for arm in arms:
        behind |= arm.on(figure.blot.window)
    for lump in lumps if behind.any() else ():
        behind &= ~lump.showing(paints.by_kind(figure)).on(figure.blot.window)
    return min(1.0, np.count_nonzero(behind & figure.blot.mask) / figure.blot.area + 1 - scene.in_sight(figure.blot))


def _updated(old: Figure, blot: Blot, stayed: bool, lump: Lump, scene: Scene, plan: Plan) -> tuple[Figure, Solid]:
    solid = solid_of(blot, plan, scene.view, old.height_mm)
    height_mm, girth_mm = old.height_mm, old.girth_mm
    if solid.girth_mm > 1.25 * girth_mm and blot.area > 1.2 * old.areas.sum():
        # Clay keeps its volume, so what has spread has sunk.
        height_mm, girth_mm = height_mm * (girth_mm / solid.girth_mm) ** 2, solid.girth_mm
        solid = solid_of(blot, plan, scene.view, height_mm)
    still = stayed and math.dist(solid.centre_mm, old.place_mm) < JITTER_MM
    mask = blot.on(lump.patch.window)
    palette = colours.recentred(lump.patch.now[shrunk(mask, 2)], old.colours * scene.tint)
    areas = np.bincount(colours.clay_costs(lump.patch.now[mask], palette).argmin(axis=0), minlength=len(palette))
    figure = replace(
        old,
        colours=(old.colours + palette / scene.tint) / 2,
        areas=((old.areas + areas) / 2).astype(np.float32),
        height_mm=height_mm,
        girth_mm=girth_mm,
        blot=blot,
        place_mm=old.place_mm if still else solid.centre_mm,
        tap=old.tap if still else None,
    )
    return figure, solid
