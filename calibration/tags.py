"""The four corner tags: finding them, and following a bumped camera by them."""

import itertools
from collections.abc import Mapping

import cv2
import numpy as np

from calibration.boards import Image, grey_of
from calibration.camera import Points, Viewpoint, as_points, raised
from calibration.record import Corners

TAG_MM = 60.0
TAG_SIZE_SLACK = 0.15  # A marker that measures farther from a tag's size than this is part of something else.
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
        lines = [cv2.fitLine(edge, cv2.DIST_HUBER, 0.3, 0.01, 0.001) for edge in _edges(grey, quad).astype(np.float32)]
        ways, points = np.array(lines, np.float64).reshape(4, 2, 2).transpose(1, 0, 2)
        normals = ways[:, ::-1] * (1, -1)
        offsets, pairs = (normals * points).sum(axis=1), [[3, 0], [0, 1], [1, 2], [2, 3]]
        sharper = as_points(np.linalg.pinv(normals[pairs]) @ offsets[pairs][..., None])
        if np.abs(sharper - quad).max() > 0.1 * np.linalg.norm(quad[0] - quad[1]):
            break
        quad = sharper
    return quad


def _edges(grey: Image, quad: Points) -> Points:
    """Twenty points on each side, where black border turns to white paper."""
    along = (quad[[1, 2, 3, 0]] - quad)[:, None]
    length = np.linalg.norm(along, axis=2, keepdims=True)
    outward = along[..., ::-1] * (1, -1) / length * np.maximum(2.0, length / 16)
    stations = quad[:, None] + np.linspace(0.12, 0.88, 20)[:, None] * along
    samples = stations[:, :, None] + np.linspace(-1, 1, 33)[:, None] * outward[:, :, None]
    across, down = samples.reshape(-1, 33, 2).astype(np.float32).transpose(2, 0, 1)
    # Blur mixes light, not the picture's gamma-coded values.
    light = cv2.remap(grey, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE).reshape(4, 20, 33) ** 2.2
    black, white = np.median(np.stack([light[..., :3], light[..., -3:]]), axis=(2, 3), keepdims=True)
    dark_share = 1 - np.clip((light - black) / np.maximum(white - black, 1.0), -0.2, 1.2).mean(axis=2, keepdims=True)
    return np.asarray(stations + (dark_share - 0.5) * 2 * 33 / 32 * outward, np.float64)


def refit(view: Viewpoint, tags: Mapping[int, Corners], seen: Seen) -> Viewpoint | None:
    """Where the camera is now: `view` itself if it has not moved, and None if the tags in sight cannot say."""
    known = [(_slip_mm(view, tags[tag], quad), tag, quad) for tag, quad in seen if tag in tags]
    # Of two with one id, the one nearer its place stays.
    pixels = {tag: quad for _, tag, quad in sorted(known, key=lambda one: -one[0])}
    still = {tag for slip_mm, tag, _ in known if slip_mm < STILL_MM}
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
