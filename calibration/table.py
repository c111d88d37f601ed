"""Fitting the mat's plane: from the board lying on it, or on a return visit from the corner tags alone."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration import prints
from calibration.boards import MIRRORED, BoardFinder, BoardView, Image
from calibration.camera import Lens, Points, Viewpoint, raised
from calibration.errors import CalibrationError
from calibration.least_squares import least_squares
from calibration.lens import same_size
from calibration.record import Calibration, Corners
from calibration.tags import TAG_MM, TAG_SIZE_SLACK, find_tags, refit, viewpoint_from

STEEPEST_DEGREES = 50.0


@dataclass(frozen=True, eq=False)
class TableFit:
    """`board` lay `backing_mm` above the mat. `tag_scales` are each tag's measured over its true size, both ways."""

    calibration: Calibration
    board: BoardView
    backing_mm: float
    tag_scales: Points


def fit_table(lens: Lens, flat: Image, finder: BoardFinder, tag_mm: float = TAG_MM) -> Calibration:
    """Calibrate from a picture of the board lying on the mat, with whichever corner tags it shows."""
    return fit_flat(lens, flat, finder, tag_mm).calibration


def fit_flat(lens: Lens, flat: Image, finder: BoardFinder, tag_mm: float = TAG_MM) -> TableFit:
    """As `fit_table`, with what is needed to test the result. The board gives the slope, and the tags the level."""
    size = flat.shape[1], flat.shape[0]
    if not same_size(size, (lens.width, lens.height)):
        raise CalibrationError(
            f"The picture of the flat board is {size[0]}x{size[1]} but the views are {lens.width}x{lens.height}; "
            "take them all at one resolution."
        )
    board = finder.find(flat)
    if board is None:
        raise CalibrationError(
            MIRRORED
            if finder.is_mirrored(flat)
            else "The board was not found lying on the mat; lay it in the middle, clear of glare, or lower the camera."
        )
    places, rays = raised(board.board_mm), lens.to_rays(board.pixels)
    _, turn, shift = cv2.solvePnP(places, rays, np.eye(3), np.zeros(5), flags=cv2.SOLVEPNP_IPPE)
    over_board = viewpoint_from(Viewpoint.of(lens, turn, shift), board.board_mm, board.pixels)
    normal = over_board.axes[:, 2]
    view = over_plane(lens, normal / (normal @ over_board.translation))
    if view.tilt_degrees > STEEPEST_DEGREES:
        raise CalibrationError(
            f"The board is seen {view.tilt_degrees:.0f} degrees from straight above; "
            "lay it flat on the mat and point the camera down."
        )
    scales = prints.tag_scales(view, flat, tag_mm)
    backing_mm = prints.backing_mm(view, scales)
    calibration = with_tags(Calibration(prints.lowered(view, backing_mm)), flat, tag_mm)
    if not calibration.tags and len(find_tags(np.ascontiguousarray(flat[:, ::-1]))) >= 2:
        raise CalibrationError(MIRRORED)
    return TableFit(calibration, board, backing_mm, scales * calibration.view.height_mm / view.height_mm)


def with_tags(calibration: Calibration, picture: Image, tag_mm: float = TAG_MM) -> Calibration:
    """Learn where the tags in a picture lie. A marker of another size is part of something else."""
    tags = dict(calibration.tags)
    for tag, quad in find_tags(picture):
        corners = calibration.view.to_mat(quad)
        if abs(side_mm(corners) / tag_mm - 1) < TAG_SIZE_SLACK:
            tags[tag] = _as_corners(corners)
    return replace(calibration, tags=tags)


def followed(calibration: Calibration, picture: Image) -> Calibration:
    """The calibration at this picture's size, and from wherever its tags say that the camera is now."""
    calibration = calibration.for_size(picture.shape[1], picture.shape[0])
    return replace(calibration, view=refit(calibration.view, calibration.tags, find_tags(picture)) or calibration.view)


def side_mm(corners: Points | Corners) -> float:
    """A tag's mean side."""
    return float(np.linalg.norm(np.asarray(corners) - np.roll(corners, 1, axis=0), axis=1).mean())


def revisit(calibration: Calibration, picture: Image) -> Calibration:
    """The same lens over a table that was packed away: the camera and the tags may all be somewhere new."""
    calibration = calibration.for_size(picture.shape[1], picture.shape[0])
    seen = find_tags(picture)
    pixels = {tag: quad for tag, quad in seen if tag in calibration.tags}
    if len(pixels) < 3:
        if len(find_tags(np.ascontiguousarray(picture[:, ::-1]))) >= 3:
            raise CalibrationError(MIRRORED)
        raise CalibrationError(f"{len(pixels)} of the 4 corner tags can be seen; lay them all flat and in view.")
    view = refit(calibration.view, calibration.tags, seen)
    if view is None or any(np.abs(view.to_mat(pixels[tag]) - calibration.tags[tag]).max() > 2 for tag in pixels):
        view = plane_from_tags(calibration.view.lens, calibration.tags, pixels)
    tags = {tag: _as_corners(view.to_mat(quad)) for tag, quad in pixels.items()}
    tray = calibration.tray if view == calibration.view else None
    return replace(calibration, view=view, tags=tags, tray=tray, area=(), reference=b"")


def plane_from_tags(lens: Lens, tags: Mapping[int, Corners], pixels: Mapping[int, Points]) -> Viewpoint:
    """The plane on which each tag has the sides and diagonals that it had before, wherever it now lies."""
    known = _lengths(np.array(tags[tag]) for tag in pixels)
    rays = [raised(lens.to_rays(quad), 1.0) for quad in pixels.values()]

    def misfit(plane: Points) -> Points:
        return _lengths(ray / (ray @ plane)[:, None] for ray in rays) / known - 1

    nearness = 1 + misfit(np.array([0, 0, 1.0])).mean()
    plane = nearness * least_squares(lambda tilt: misfit(nearness * tilt), np.array([0, 0, 1.0]))
    if not np.abs(misfit(plane)).max() < 0.03:
        raise CalibrationError(
            "The corner tags do not fit this lens; flatten them, or set the table up from the start."
        )
    return over_plane(lens, plane)


def _lengths(quads: Iterable[Points]) -> Points:
    return np.array([math.dist(a, b) for quad in quads for a, b in itertools.combinations(quad, 2)])


def over_plane(lens: Lens, plane: Points) -> Viewpoint:
    """The viewpoint over the points p with plane · p = 1.

    The mat's origin is where the lens points, with x to the picture's right and y to its top.
    """
    up = -plane / np.linalg.norm(plane)
    right = np.array([1.0, 0, 0]) - up[0] * up
    right /= np.linalg.norm(right)
    turn = cv2.Rodrigues(np.column_stack([right, np.cross(up, right), up]))[0]
    return Viewpoint.of(lens, turn, (0, 0, 1 / plane[2]))


def _as_corners(corners: Points) -> Corners:
    return tuple((round(x, 3), round(y, 3)) for x, y in corners.tolist())
