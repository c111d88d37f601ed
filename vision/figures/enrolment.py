"""Learning a figure's colours and silhouette from one tap."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from calibration.camera import Points
from vision.figures import colours
from vision.figures.blots import Blot, closed, depth, grown, joined_to, opened, shrunk
from vision.figures.carving import clay_of, tidied
from vision.figures.figure import Figure
from vision.figures.heights import relief_of
from vision.figures.plan import Floats, Mask
from vision.figures.scene import Patch, Scene
from vision.figures.survey import TrackingError
from vision.pictures import Picture, encode_png

FINGERTIP_MM = 14  # A tap may miss by this much.
SMALLEST_MM2, LARGEST_MM2 = 480, 40_000
DARK, BLACK = 0.5, 0.3  # of the mat's brightness: what may be a deep shadow, and what is too dark for one
PORTRAIT_PX = 256

NO_CLAY = "No clay stands out there; tap the middle of the creature, or move it to a part of the mat of another colour."


def clay_at(scene: Scene, cell: complex, others: Sequence[Blot]) -> tuple[Patch, Blot]:
    """The silhouette under a tap on the plan, leaving out the silhouettes of other figures."""
    for patch in scene.patches:
        near = _disc(patch, cell, FINGERTIP_MM)
        if not (near & patch.changed).any():
            continue
        free = np.ones_like(near)
        for other in others:
            free &= ~grown(other.on(patch.window), 1)
        found = [_grown_from(patch, seed, free) for seed in _seeds(patch, cell, free)]
        if found:
            return patch, _checked(patch, max(found, key=lambda mask: int(mask.sum())))
    raise TrackingError(NO_CLAY)


def _disc(patch: Patch, cell: complex, radius_mm: float) -> Mask:
    rows, columns = np.ogrid[patch.window]
    return np.asarray((columns - cell.real) ** 2 + (rows - cell.imag) ** 2 <= radius_mm**2)


def _seeds(patch: Patch, cell: complex, free: Mask) -> Iterator[Mask]:
    """Pixels that are surely the tapped clay: the nearest that are plainly neither mat nor shadow.

    Dark clay on a pale mat passes for shadow, so where little else is near, the tap itself is believed too.
    """
    plain = opened(patch.solid & free, 2)
    for reach_mm in (4, 8, FINGERTIP_MM):
        if np.count_nonzero(seed := shrunk(plain, 1) & _disc(patch, cell, reach_mm)) >= 12:
            yield seed
            if np.count_nonzero(joined_to(plain, seed)) >= SMALLEST_MM2:
                return
            break
    if np.count_nonzero(seed := opened((_brightness(patch) < DARK) & free, 3) & _disc(patch, cell, 10)) >= 12:
        yield seed


def _brightness(patch: Patch) -> Floats:
    return np.sqrt(colours.dot(patch.now, patch.now) / (colours.dot(patch.bare, patch.bare) + 1))


def _grown_from(patch: Patch, seed: Mask, free: Mask) -> Mask:
    first = np.median(patch.now[seed], axis=0)
    mask = clay_of(patch, colours.clay_costs(patch.pixels, first[None])[0])
    things = patch.solid | opened(_brightness(patch) < BLACK, 4)
    for _ in range(2):
        mask = opened((things | mask) & free, 1)
        mask &= joined_to(closed(mask, 3), seed)  # The blend of two colours can look just like the mat.
        if not mask.any():
            break
        palette = colours.palette_of(patch.pure(mask), first)
        clay = clay_of(patch, colours.clay_costs(patch.pixels, palette).min(axis=0)) & free
        mask = tidied(patch, clay & joined_to(closed(clay, 2), seed))
    return mask


def _checked(patch: Patch, mask: Mask) -> Blot:
    blot = Blot.cut(mask, patch.window)
    if blot.area < SMALLEST_MM2:
        raise TrackingError("That is no bigger than a die; tap the middle of the creature." if blot.area else NO_CLAY)
    if blot.area > LARGEST_MM2 or (mask & patch.rim).sum() > 300:
        raise TrackingError(
            "That reaches out of the picture or is too big; take hands away and tap the creature again."
        )
    return blot


def learnt(scene: Scene, patch: Patch, blot: Blot, height_mm: float, tap: complex) -> Figure:
    mask = blot.on(patch.window)
    inner = patch.pure(mask)
    trials = inner[:: -(-len(inner) // 16)]
    commonest = trials[(colours.clay_costs(inner, trials) < colours.ANYTHING - 2).sum(axis=1).argmax()]
    palette = colours.palette_of(inner, commonest)
    relief = relief_of(scene.glimpse(blot), (), height_mm)
    areas = colours.areas_of(patch.now[mask], palette)
    return Figure(palette / scene.tint, areas, height_mm, relief.glimpse.girth_mm, (relief,), tap=tap)


def parted(patch: Patch, blot: Blot, taps: tuple[complex, complex]) -> tuple[Blot, Blot] | None:
    """Two figures that were taken for one, split at the neck or change of colour between their taps."""
    mask = blot.on(patch.window)
    room = depth(mask & ~(shrunk(mask, 2) & patch.seams))
    thickness = [float(room[_disc(patch, tap, 6)].max(initial=0)) for tap in taps]
    for neck in range(1, int(0.6 * min(thickness)) + 1):
        cores = [joined_to(room > neck, _disc(patch, tap, 6)) for tap in taps]
        if not (cores[0] & cores[1]).any():
            while (spare := mask & ~cores[0] & ~cores[1] & grown(cores[0] | cores[1], 1)).any():
                cores[0] |= spare & grown(cores[0], 1)
                cores[1] |= spare & ~cores[0]
            first, second = (Blot.cut(core, patch.window) for core in cores)
            return (first, second) if min(first.area, second.area) >= SMALLEST_MM2 else None
    return None


def portrait(picture: Picture, blot: Blot, corners_px: Points) -> bytes:
    """A square PNG of the figure on a clear ground. `corners_px` are where its blot's corners are in the picture."""
    height, width = blot.mask.shape
    low, high = corners_px.min(axis=0), corners_px.max(axis=0)
    scale = 0.94 * PORTRAIT_PX / float((high - low).max())
    shift = PORTRAIT_PX / 2 - scale * (low + high) / 2
    size = PORTRAIT_PX, PORTRAIT_PX
    colour = cv2.warpAffine(picture, np.column_stack([np.eye(2) * scale, shift]), size, flags=cv2.INTER_CUBIC)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    placing = cv2.getPerspectiveTransform(corners, (corners_px * scale + shift).astype(np.float32))
    soft = cv2.GaussianBlur(cv2.warpPerspective(blot.mask.astype(np.float32), placing, size), (0, 0), 2.5)
    return encode_png(np.dstack([colour, np.clip((soft - 0.55) * 1000, 0, 255)]).astype(np.uint8))
