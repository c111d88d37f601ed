"""Following a camera or a table that has been bumped, and saying so when that cannot be done."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.boards import MIRRORED, BoardView, Image
from calibration.camera import Points, Viewpoint, as_points
from calibration.errors import CalibrationError
from calibration.landmarks import Pyramid, pyramid_of, working_copy
from calibration.record import Calibration
from calibration.relocation import (
    FEWEST_LANDMARKS,
    LEAD,
    LEAST_SHARE,
    STILL_MM,
    SURE_SHARE,
    Reference,
    is_believable,
    moved_mm,
)
from calibration.tags import TAG_MM, find_tags, refit

MOST_ZOOM = 0.06  # Over a flat table a lower camera looks like a longer lens, and only one of them keeps heights right.
THINGS_APART_MM = 200.0  # Landmarks this far apart are not on one creature.
HALF_TURN_MM = 300.0  # A table that seems to have moved this far may be in a picture that is upside down.
REFERENCE_QUALITY = 80
PAGE_REACH = 2.2  # from the middle of the board to the edge of its page, over the same to its last inner corner

SET_UP_AGAIN = "set the table up again."
LOST = f"The camera cannot find its place over the table; clear the view, or {SET_UP_AGAIN}"
TAGS_LOST = f"The corner tags cannot say where the camera is; uncover them, or {SET_UP_AGAIN}"
TOO_PLAIN = f"The camera or the table has moved, and the table is too plain to say where to; {SET_UP_AGAIN}"
ZOOMED = f"The camera's zoom, mode or height has changed; put it back, or {SET_UP_AGAIN}"
TOO_PLAIN_TO_FOLLOW = (
    "The table is too plain to follow a bump by; bring its edges into view, or stick tape near each corner, "
    "and set it up again."
)
UPSIDE_DOWN = f"The picture has turned upside down; lock the phone's rotation, or {SET_UP_AGAIN}"
FLIPS = {(1,): MIRRORED, (0,): MIRRORED, (0, 1): UPSIDE_DOWN}
NOT_AS_SET_UP = (
    f"The bare table does not look as it did at set-up; use the same place, zoom and mode, or {SET_UP_AGAIN}"
)


class CameraFollower:
    """Where the camera is now. `view` starts as the viewpoint of the bare table's picture.

    Raises CalibrationError if that picture cannot be squared with the calibration.
    """

    def __init__(self, calibration: Calibration, empty: Image) -> None:
        self._calibration = calibration
        self.view, turns = self._view_at_any_turn(empty)
        for _ in range(turns):
            self.view = self.view.turned()
            self._calibration = replace(self._calibration, view=self._calibration.view.turned(), tray=None)
        self._table = Reference(working_copy(empty), self.view, area_of(calibration))
        self._last: Reference | None = None
        self._lopsided_view: Viewpoint | None = None  # From here, a flipped picture cannot pass for an unmoved one.

    @property
    def can_follow(self) -> bool:
        """False on a table with no tags, no texture and too few edges. There a bump stops the measuring."""
        return len(self._calibration.tags) >= 2 or self._table.is_usable

    def follow(self, picture: Image) -> Viewpoint:
        """`view` itself if nothing has moved. A CalibrationError changes nothing, so a later picture may do."""
        view, small = self._sized(self.view, picture), working_copy(picture)
        pyramid = pyramid_of(small)
        unmoved = self._table.is_unmoved(pyramid, view)
        self._demand_not_flipped(pyramid, view, unmoved)
        self.view = view if unmoved else self._found(picture, small, pyramid, view)
        return self.view

    def _demand_not_flipped(self, pyramid: Pyramid, view: Viewpoint, unmoved: bool) -> None:
        """The edges of a table may look much the same flipped, but then the flipped picture fits better still."""
        if unmoved and view is self._lopsided_view:
            return
        landmarks = self._table.landmarks
        counts = {axes: landmarks.count_in_place(np.flip(pyramid[0], axes).copy(), view) for axes in FLIPS}
        likeliest, count = max(counts, key=counts.__getitem__), len(landmarks.places_mm)
        if counts[likeliest] > max(landmarks.count_in_place(pyramid[0], view) + 2, SURE_SHARE * count):
            raise CalibrationError(FLIPS[likeliest])
        if unmoved and counts[likeliest] < LEAST_SHARE * count:
            self._lopsided_view = view

    def _found(self, picture: Image, small: Image, pyramid: Pyramid, view: Viewpoint) -> Viewpoint:
        if (by_tags := self._by_tags(picture, view)) is not None:
            sharper = self._table.landmarks.aligned(pyramid, by_tags, coarsest=0)
            return self._accepted(sharper.view if is_believable(sharper) and by_tags is not view else by_tags, view)
        if not self.can_follow:
            self._demand_things_unmoved(small, pyramid, view)
            return view
        if (found := self._table.located(small, pyramid, view)) is None:
            raise CalibrationError(TAGS_LOST if len(self._calibration.tags) >= 2 else LOST)
        return self._accepted(found, view)

    def _view_at_any_turn(self, empty: Image) -> tuple[Viewpoint, int]:
        """A phone that points down may turn this picture another way than those of the set-up.

        Returns the viewpoint of the picture turned back, and by how many quarters to the left it had been turned.
        """
        calibration, (width, height) = self._calibration, self._calibration.size
        found, failures = [], []
        for turns in (0, 2) if (empty.shape[1] >= empty.shape[0]) == (width >= height) else (1, 3):
            try:
                view = self._view_of_empty(np.ascontiguousarray(np.rot90(empty, -turns)), trust=not turns)
            except CalibrationError as failure:
                failures.append(failure)
                continue
            view_mm = moved_mm(view, replace(calibration.view, lens=view.lens), area_of(calibration))
            found.append((view_mm, turns, view))
            if view_mm < HALF_TURN_MM:
                break
        if not found:
            raise failures[0]
        _, turns, view = min(found, key=lambda each: each[0])
        return view, turns

    def _view_of_empty(self, empty: Image, trust: bool) -> Viewpoint:
        """With `trust`, a picture of the calibrated size passes where there is nothing to test it against."""
        calibration = self._calibration
        view = self._sized(calibration.view, empty)
        if (by_tags := self._by_tags(empty, view)) is not None:
            return self._accepted(by_tags, view)
        if (reference := _stored_reference(calibration)) is not None:
            small = working_copy(empty)
            if (found := reference.located(small, pyramid_of(small), view)) is None:
                raise CalibrationError(NOT_AS_SET_UP)
            return self._accepted(found, view)
        if view is not calibration.view or not trust:  # Another resolution may be a crop of the sensor.
            raise CalibrationError(NOT_AS_SET_UP)
        return view

    def _sized(self, view: Viewpoint, picture: Image) -> Viewpoint:
        size = picture.shape[1], picture.shape[0]
        if size == (view.lens.width, view.lens.height):
            return view
        return replace(view, lens=self._calibration.for_size(*size).view.lens)

    def _by_tags(self, picture: Image, view: Viewpoint) -> Viewpoint | None:
        tags = self._calibration.tags
        if not tags:
            return None
        smallest_px = min(0.6 * TAG_MM * view.px_per_mm(*corners[0]) for corners in tags.values())
        return refit(view, tags, find_tags(picture, smallest_px))

    def _accepted(self, found: Viewpoint, last: Viewpoint) -> Viewpoint:
        if abs(found.height_mm / self._calibration.view.height_mm - 1) > MOST_ZOOM:
            raise CalibrationError(ZOOMED)
        return last if moved_mm(last, found, area_of(self._calibration)) < STILL_MM else found

    def _demand_things_unmoved(self, small: Image, pyramid: Pyramid, view: Viewpoint) -> None:
        """A plain table shows a bump by what little it has, and by the things on it all moving as one."""
        table = self._table.landmarks
        if len(table.places_mm) >= FEWEST_LANDMARKS and table.judged(pyramid, view).share < LEAST_SHARE:
            raise CalibrationError(TOO_PLAIN)
        last = self._last or self._table
        still = last.landmarks.judged(pyramid, view)
        if still.share < SURE_SHARE:
            for moved in last.tries(small, pyramid, view):
                places_mm = last.landmarks.places_mm[moved.agreeing & ~still.agreeing]
                convincing = len(places_mm) >= LEAD and moved.share >= max(LEAST_SHARE, 1.5 * still.share)
                if convincing and np.linalg.norm(np.ptp(places_mm, axis=0)) >= THINGS_APART_MM:
                    raise CalibrationError(TOO_PLAIN)
        self._last = Reference(small, view, area_of(self._calibration))


def area_of(calibration: Calibration) -> Points:
    """The play area, or the middle of the picture where nothing marks one."""
    if calibration.play_area:
        return as_points(calibration.play_area)
    return calibration.view.to_mat(
        np.array([(0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85)]) * calibration.size
    )


def with_reference(calibration: Calibration, picture: Image, board: BoardView | None = None) -> Calibration:
    """The calibration with a small copy of the table as seen from its viewpoint, less any board that lay there."""
    small = working_copy(picture)
    if board is not None:
        pixels = board.pixels * small.shape[1] / picture.shape[1]
        page = pixels.mean(axis=0) + PAGE_REACH * (pixels - pixels.mean(axis=0))
        mask = cv2.fillConvexPoly(np.zeros_like(small), cv2.convexHull(page.astype(np.int32)), 255)
        small = np.asarray(cv2.inpaint(small, mask, 3, cv2.INPAINT_TELEA), np.uint8)
    encoded = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, REFERENCE_QUALITY])[1]
    return replace(calibration, reference=encoded.tobytes())


def can_follow(calibration: Calibration) -> bool:
    """Whether the calibration has the tags, or its reference picture the detail, to follow a bump by."""
    return len(calibration.tags) >= 2 or _stored_reference(calibration) is not None


def _stored_reference(calibration: Calibration) -> Reference | None:
    """None where there is none, or it is too plain to be of use."""
    stored = cv2.imdecode(np.frombuffer(calibration.reference or b"\0", np.uint8), cv2.IMREAD_GRAYSCALE)
    if stored is None:
        return None
    reference = Reference(working_copy(np.asarray(stored, np.uint8)), calibration.view, area_of(calibration))
    return reference if reference.is_usable else None
