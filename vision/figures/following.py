"""One step of tracking: from the creatures as they were and a new scene, the creatures as they are."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.figures.masks import Blob, components, cropped, dilated, union
from vision.figures.naming import Candidate, name_clay
from vision.figures.network import CELL_MM, Label
from vision.figures.scene import Scene
from vision.figures.splitting import APART_MM, LEAST_PART_MM2, LIMB_MM2, PLAIN_BORDER, border_round, separate
from vision.figures.stationary import SLACK_MM, Stay, hidden_share, stay_of
from vision.figures.track import Track

HIDDEN = 0.25  # A creature with more than this share out of sight is not measured.
CHANGED_MM2 = 40  # Less than this, gained or lost by a creature that stayed put, is noise.
SAME_BLOB = 0.8  # Clay that has this share of it where there was such clay before has not moved.
OWN_COLOURS = 0.5  # A stray part must have this share of its colours in common with its creature.
DIE_MM2, COMPACT = 520, 1.5  # the most that a die or a missile covers, and its length over its width
BREAK_MM = 6  # A limb in deep shadow may seem to be broken off by this much.
BEHIND_MM = 25  # A limb may pass behind something this wide and come out on the other side.


@dataclass(frozen=True)
class Followed:
    """`unnamed` is the clay and the bulky clutter that belong to no known creature."""

    tracks: dict[str, Track]
    unnamed: list[Candidate]


def follow(tracks: Mapping[str, Track], unnamed: Sequence[Candidate], scene: Scene) -> Followed:
    stays = _stays(tracks, scene)
    loose = list(_without(scene.clay, [stay.shown for stay in stays.values()]))
    bulky = list(_without(scene.bulky, [stay.shown for stay in stays.values()]))
    candidates = [
        Candidate(blob, _ruled_out(blob, unnamed), blob in bulky)
        for blob in loose + bulky
        if blob.area >= LEAST_PART_MM2 and not _touches(blob, Label.ARM, scene)
    ]
    moved = name_clay({name: track for name, track in tracks.items() if name not in stays}, candidates, scene)
    silhouettes = {name: stay.shown for name, stay in stays.items()} | moved
    gained: dict[str, list[Blob]] = {name: [] for name in silhouettes}
    spare: list[Blob] = []
    for blob in _without(loose + bulky, list(moved.values())):
        if _touches(blob, Label.ARM, scene):
            continue
        for part in separate(blob, scene):
            owner = _owner(part, silhouettes, tracks, scene)
            (spare if owner is None else gained[owner]).append(part)
    now = {}
    for name, track in tracks.items():
        hidden = hidden_share(track, stays.get(name), scene) > HIDDEN
        if name in moved:
            now[name] = track.seen_as(union([moved[name], *gained[name]]), scene)
        elif name in stays and not hidden:
            now[name] = replace(_in_place(track, stays[name], gained[name], scene), status="seen")
        else:
            hidden = track.status != "missing" and (hidden or bool(scene.arms))
            now[name] = replace(track, status="hidden" if hidden else "missing")
    seen = {name for name, track in now.items() if track.status == "seen"}
    return Followed(
        now,
        [Candidate(blob, seen | _ruled_out(blob, unnamed), any(map(blob.overlap, bulky))) for blob in spare],
    )


def _stays(tracks: Mapping[str, Track], scene: Scene) -> dict[str, Stay]:
    """A missing creature's old place may be another's by now, so those that were in sight claim theirs first."""
    stays: dict[str, Stay] = {}
    for name in sorted(tracks, key=lambda name: tracks[name].status == "missing"):
        stay = stay_of(tracks[name], scene)
        if stay and all(2 * stay.shown.overlap(other.shown) < stay.shown.area for other in stays.values()):
            stays[name] = stay
    return stays


def _without(blobs: Sequence[Blob], taken: Sequence[Blob]) -> Iterator[Blob]:
    """What is left of some blobs, but for slivers along the edges of what was taken."""
    for blob in blobs:
        near = [other for other in taken if blob.overlap(other)]
        if not near:
            yield blob
            continue
        gone = union(near).on(blob.window)
        left = blob.mask & ~gone
        left &= dilated(left & ~dilated(gone, SLACK_MM), SLACK_MM)
        yield from components(left, CHANGED_MM2, blob.window)


def _ruled_out(blob: Blob, unnamed: Sequence[Candidate]) -> Set[str]:
    """Clay that lay here while a creature was seen elsewhere is not that creature."""
    here = [old for old in unnamed if blob.overlap(old.blob)]
    if sum(blob.overlap(old.blob) for old in here) < SAME_BLOB * blob.area:
        return set()
    return max(here, key=lambda old: blob.overlap(old.blob)).ruled_out


def _touches(blob: Blob, label: Label, scene: Scene) -> bool:
    window = blob.around(SLACK_MM)
    return label in cropped(scene.labels, window)[dilated(blob.on(window), SLACK_MM)]


def _owner(part: Blob, silhouettes: Mapping[str, Blob], tracks: Mapping[str, Track], scene: Scene) -> str | None:
    """The creature that a stray part belongs to: one that it is joined to, or that it reaches behind a neighbour."""
    window = part.around(BEHIND_MM)
    beside = dilated(part.on(window), BREAK_MM) & ~part.on(window)
    if not (cropped(scene.labels, window)[beside] == Label.CLAY).any():
        return None
    vote, palette, misses = scene.votes(part.places).mean(), scene.palette(part), {}
    for name, blob in silhouettes.items():
        if not blob.on(window).any() or palette.share_in(tracks[name].palette) < OWN_COLOURS:
            continue
        joined = border_round(part, blob, scene) < PLAIN_BORDER
        miss_mm = abs(vote - scene.votes(blob.places[:: CELL_MM**2]).mean())
        if miss_mm < APART_MM * (1 + joined) and (joined or part.area < LIMB_MM2):
            misses[name] = miss_mm / (1 + joined)
    return min(misses, key=misses.__getitem__, default=None)


def _is_thrown(part: Blob, scene: Scene) -> bool:
    """Whether what has appeared beside a creature that stood still could be a missile, or a side of a die."""
    width, height = cv2.minAreaRect(part.outline.astype(np.float32))[1]
    return part.area < DIE_MM2 and (
        max(width, height) < COMPACT * min(width, height) or _touches(part, Label.CLUTTER, scene)
    )


def _in_place(track: Track, stay: Stay, gained: Sequence[Blob], scene: Scene) -> Track:
    """A creature that stayed put keeps its old shape, even where a neighbour now hides it, unless it has changed."""
    if scene.arms and _touches(stay.shown, Label.ARM, scene):
        return track
    gained = [part for part in gained if not _is_thrown(part, scene)]
    if track.picture is None or gained or stay.lost_mm2 > CHANGED_MM2:
        return track.seen_as(union([stay.shown, *gained]), scene, moved=False)
    return track.relit(scene) if stay.shown.area > SAME_BLOB * track.silhouette.area else track
