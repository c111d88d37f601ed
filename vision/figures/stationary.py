"""Whether a creature is just where it was. Most are, and that leaves less clay to put names to."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.figures.colours import alike, features_of
from vision.figures.masks import Blob, at, cropped, dilated, eroded, opened
from vision.figures.network import Label
from vision.figures.plan import Mask
from vision.figures.scene import Scene
from vision.figures.track import Track
from vision.pictures import Picture

SLACK_MM = 2  # how far an edge may seem to shift with noise, light and a refitted camera
SAME_EDGE = 0.6  # of the part of its old outline that can be seen
SAME_CLAY = 0.8  # of the part of its old silhouette that nothing else has come in front of
LEAST_SHOWN = 0.4  # of its old silhouette
SAME_COLOUR = 0.3  # how alike a pixel must be to what it was; a new lamp may have shaded it
UNCHANGED = 10  # levels of colour within which a pixel shows just what it did, whatever the network now calls it
LEAST_COLOUR_AREA = 0.01  # A colour that is less of a palette than this is not in it.
EXACT = 0.95  # of its silhouette, for one that the rules have sent to a look-alike's place


@dataclass(frozen=True, eq=False)
class Stay:
    """`shown` is the part of a creature's old silhouette that still shows it, and `lost_mm2` the part that is table."""

    shown: Blob
    lost_mm2: int


def hidden_share(track: Track, stay: Stay | None, scene: Scene) -> float:
    """How much of a creature's last silhouette is behind an arm or out of the picture."""
    silhouette = track.silhouette
    hidden = (at(scene.labels, silhouette.places) == Label.ARM) | ~scene.in_sight(silhouette.places)
    if stay is not None:
        hidden &= ~stay.shown.on(silhouette.window)[silhouette.mask]
    return float(hidden.mean())


def stay_of(track: Track, scene: Scene) -> Stay | None:
    area_mm2, window = track.silhouette.area, track.silhouette.around(3 * SLACK_MM)
    was, labels = track.silhouette.on(window), cropped(scene.labels, window)
    solid = labels != Label.TABLE
    if np.count_nonzero(was & solid) < LEAST_SHOWN * area_mm2:
        return None
    colours = cropped(scene.colours, window)
    similar, unchanged = _compared(track, colours, was)
    solid |= unchanged
    shown = was & solid & ~dilated(opened(was & solid & ~similar, SLACK_MM), 1)
    shown_mm2, lost_mm2 = int(np.count_nonzero(shown)), int(np.count_nonzero(opened(was & ~solid, SLACK_MM)))
    if shown_mm2 < LEAST_SHOWN * area_mm2 or shown_mm2 < SAME_CLAY * (shown_mm2 + lost_mm2):
        return None
    # The same colours may fill its place because it was squashed, or a larger one stands there. Then it has no edge.
    rim = was & ~eroded(was, 1) & ~dilated(was & ~shown & (labels == Label.ARM), SLACK_MM)
    beyond = ~dilated(was, SLACK_MM) & ~_continued(colours, (labels == Label.CLAY) | (labels == Label.ARM), was)
    same_edge = np.count_nonzero(rim & dilated(shown, SLACK_MM) & dilated(beyond, 2 * SLACK_MM)) / max(1, rim.sum())
    if track.bound_for is not None and shown_mm2 < EXACT * area_mm2:
        return None
    return Stay(Blob.cut(shown, window), lost_mm2) if same_edge >= SAME_EDGE else None


def _compared(track: Track, colours: Picture, was: Mask) -> tuple[Mask, Mask]:
    """Where its old silhouette has the colour that it had, and where it has not changed at all."""
    similar, unchanged, now = np.zeros_like(was), np.zeros_like(was), colours[was]
    if track.picture is None:
        similar[was] = track.palette.area_like(features_of(now)) > LEAST_COLOUR_AREA * track.palette.area_mm2
    else:
        before = track.picture[track.silhouette.mask]
        similar[was] = alike(features_of(now), features_of(before)) > SAME_COLOUR
        unchanged[was] = np.maximum.reduce(cv2.absdiff(now, before).T.copy()) < UNCHANGED
    return similar, unchanged


def _continued(colours: Picture, solid: Mask, was: Mask) -> Mask:
    """Whatever is solid, and of the same colour as the nearest part of the old silhouette."""
    outside, same = solid & ~was, np.zeros_like(was)
    inner, reach = eroded(was, 1).astype(np.float32), (6 * SLACK_MM + 1,) * 2
    sums, counts = cv2.blur(colours * inner[..., None], reach)[outside], cv2.blur(inner, reach)[outside]
    nearest = sums / np.maximum(counts[:, None], np.finfo(np.float32).eps)
    same[outside] = alike(features_of(colours[outside]), features_of(nearest)) > 1 / 2
    return same
