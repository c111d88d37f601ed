"""Giving a name to the clay under a tap."""

from dataclasses import replace

import numpy as np

from vision.figures.following import Followed
from vision.figures.masks import Blob, at
from vision.figures.network import Label
from vision.figures.scene import Scene
from vision.figures.splitting import APART_MM, split
from vision.figures.survey import TrackingError
from vision.figures.track import Track

FINGERTIP_MM = 14  # A tap may miss by this much.
SMALLEST_MM2, LARGEST_MM2 = 480, 40_000

NO_CLAY = "No clay stands out there; tap the middle of the creature, or move it to a part of the mat of another colour."
TOO_SMALL = "That is no bigger than a die; tap the middle of the creature."
TOO_BIG = "That reaches out of the picture or is too big; take hands away and tap the creature again."


def could_be_creature(blob: Blob, scene: Scene) -> bool:
    """Whether it is of a creature's size as seen from above."""
    return SMALLEST_MM2 <= scene.area_mm2(blob) <= LARGEST_MM2


def enrolled(name: str, tap: complex, height_mm: float | None, others: Followed, scene: Scene) -> Followed:
    """Whoever was thought to be this clay loses it, unless that is two creatures and each has had a tap."""
    tracks = dict(others.tracks)
    owners = {track.silhouette: owner for owner, track in tracks.items() if track.status == "seen"}
    blobs = [*owners, *(each.blob for each in others.unnamed if scene.area_mm2(each.blob) >= SMALLEST_MM2)]
    blob = min(blobs, key=lambda blob: blob.distance_to(tap), default=None)
    if blob is None or blob.distance_to(tap) > FINGERTIP_MM:
        raise TrackingError(_why_not(tap, scene))
    if scene.area_mm2(blob) > LARGEST_MM2:
        raise TrackingError(TOO_BIG)
    unnamed = [candidate for candidate in others.unnamed if candidate.blob is not blob]
    if (owner := owners.get(blob)) is not None:
        first = tracks[owner]
        tracks[owner] = replace(first, status="missing")
        if first.tap is not None and (halves := _halves(blob, (tap, first.tap), scene)):
            blob, tracks[owner] = halves[0], first.seen_as(halves[1], scene, moved=False)
    return Followed(tracks | {name: replace(Track.of(blob, scene, height_mm), tap=tap)}, unnamed)


def _why_not(tap: complex, scene: Scene) -> str:
    label = at(scene.labels, np.array([tap]))[0]
    near = [blob for blob in scene.clay if blob.distance_to(tap) <= FINGERTIP_MM]
    if label == Label.ARM or (scene.arms and any(blob.area >= SMALLEST_MM2 for blob in near)):
        return TOO_BIG
    return NO_CLAY if label == Label.TABLE and not near else TOO_SMALL


def _halves(blob: Blob, taps: tuple[complex, complex], scene: Scene) -> list[Blob] | None:
    """Two creatures that were taken for one, if the clay under the two taps seems to have two centres."""
    spots = (blob.places[np.abs(blob.places - tap) <= blob.distance_to(tap) + FINGERTIP_MM / 2] for tap in taps)
    centres = np.array([scene.votes(spot).mean() for spot in spots])
    if abs(centres[0] - centres[1]) < APART_MM:
        return None
    halves = split(blob, scene, centres)
    return halves if all(half.area and could_be_creature(half, scene) for half in halves) else None
