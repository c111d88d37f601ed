"""The four corner tags: finding them, and following a bumped camera by them."""

import itertools
from collections.abc import Mapping

import cv2
import numpy as np

from calibration.boards import Image, grey_of
from calibration.camera import Points, Viewpoint, as_points, raised
from calibration.record import Corners

TAG_MM = 60.0
TAG_IDS = 0, 1, 2, 3
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
SEARCH_PX = 960  # Tags are searched for in a copy this wide, then their edges are read at full size.
STILL_MM = 0.5  # A tag that seems to have moved less than this has not.
MISFIT_MM = 1.2  # Tags that no viewpoint explains to within this have slid on the mat.

Seen = list[tuple[int, Points]]


def find_tags(picture: Image, smallest_px: float = 16.0) -> Seen:
    """Each tag in view with its corner pixels. A spare print may show an id twice.

    Knowing how small a tag's side can be saves decoding every square of a gridded mat.
    """
    grey = grey_of(picture)
    scale = min(1.0, SEARCH_PX / max(grey.shape))
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 15
    settings.minDistanceToBorder = 1
    settings.minMarkerPerimeterRate = 4 * smallest_px / max(grey.shape)
    corners, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY, settings).detectMarkers(small)
    found = zip([] if ids is None else map(int, np.ravel(ids)), corners, strict=True)
    return [(tag, _sharpened(grey, (as_points(quad) + 0.5) / scale - 0.5)) for tag, quad in found if tag in TAG_IDS]


def _sharpened(grey: Image, quad: Points) -> Points:
    """Corners as the crossings of the four edges, which blur does not round off."""
    for _ in range(2):
        lines = [_edge(grey, quad[side], quad[(side + 1) % 4]) for side in range(4)]
        crossings = np.array([np.cross(lines[side - 1], lines[side]) for side in range(4)])
        sharper = crossings[:, :2] / np.where(crossings[:, 2:] == 0, 1e-9, crossings[:, 2:])
        if np.abs(sharper - quad).max() > 0.1 * np.linalg.norm(quad[0] - quad[1]):
            break
        quad = sharper
    return quad


def _edge(grey: Image, start: Points, end: Points) -> Points:
    """The line, as a, b, c of ax + by + c = 0, where black border turns to white paper."""
    along = end - start
    length = float(np.linalg.norm(along))
    outward = np.array([along[1], -along[0]]) / length
    depth = max(2.0, length / 16)
    stations = start + np.linspace(0.12, 0.88, 20)[:, None] * along
    samples = (stations[:, None] + np.linspace(-depth, depth, 33)[:, None] * outward).astype(np.float32)
    # Blur mixes light, not the picture's gamma-coded values.
    light = cv2.remap(grey, samples[..., 0], samples[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) ** 2.2
    black, white = np.median(light[:, :3]), np.median(light[:, -3:])
    dark_share = 1 - np.clip((light - black) / max(white - black, 1.0), -0.2, 1.2).mean(axis=1)
    points = stations + ((dark_share - 0.5) * 2 * depth * 33 / 32)[:, None] * outward
    dx, dy, x, y = np.ravel(cv2.fitLine(points.astype(np.float32), cv2.DIST_HUBER, 0.3, 0.01, 0.001)).tolist()
    return np.array([dy, -dx, dx * y - dy * x])


def refit(view: Viewpoint, tags: Mapping[int, Corners], seen: Seen) -> Viewpoint | None:
    """Where the camera is now: `view` itself if it has not moved, and None if the tags in sight cannot say."""
    pixels: dict[int, Points] = {}
    for tag, quad in sorted(seen, key=lambda one: -_slip_mm(view, tags[one[0]], one[1]) if one[0] in tags else 0):
        if tag in tags:
            pixels[tag] = quad  # Of two with one id, the one nearer its place stays.
    still = [tag for tag, quad in pixels.items() if _slip_mm(view, tags[tag], quad) < STILL_MM]
    if still and (len(still) >= 2 or len(pixels) == 1):
        return view
    for count in range(len(pixels), 1, -1):
        fits = [_fit(view, tags, {tag: pixels[tag] for tag in some}) for some in itertools.combinations(pixels, count)]
        misfit_mm, moved = min(fits, key=lambda fit: fit[0])
        if misfit_mm < MISFIT_MM:
            return moved
    return view if still else None


def _slip_mm(view: Viewpoint, corners: Corners, quad: Points) -> float:
    return float(np.linalg.norm(view.to_mat(quad) - corners, axis=1).mean())


def _fit(view: Viewpoint, tags: Mapping[int, Corners], pixels: Mapping[int, Points]) -> tuple[float, Viewpoint]:
    moved = viewpoint_from(view, as_points([tags[tag] for tag in pixels]), as_points(list(pixels.values())))
    return max(_slip_mm(moved, tags[tag], quad) for tag, quad in pixels.items()), moved


def viewpoint_from(guess: Viewpoint, mat_mm: Points, pixels: Points) -> Viewpoint:
    """The viewpoint near `guess` that shows these places at these pixels."""
    lens, places = guess.lens, raised(mat_mm)
    pose = np.array([*guess.rotation, *guess.translation])
    for _ in range(8):  # OpenCV's own refinement stops well short when the points are few and nearly in line.
        shown, slopes = cv2.projectPoints(places, pose[:3], pose[3:], lens.matrix, np.array(lens.distortion))
        pose += np.linalg.lstsq(np.asarray(slopes[:, :6], np.float64), np.ravel(pixels - as_points(shown)))[0]
    return Viewpoint.of(lens, pose[:3], pose[3:])
