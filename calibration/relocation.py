"""Finding the camera from a reference picture: where to search, and which answer to believe."""

import itertools
from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from calibration.boards import Image
from calibration.camera import Points, Viewpoint, as_points
from calibration.errors import CalibrationError
from calibration.landmarks import AGREEING, Alignment, Landmarks, Pyramid
from calibration.tags import viewpoint_from

STILL_MM = 0.7  # A table that seems to have moved less than this has not.
STILL_DOUBTS = 4.0  # nor has one that moved by less than this many standard deviations
SURE_SHARE = 0.6  # of the landmarks; with fewer in place, other viewpoints are tried too
SURE_DOUBTS = 1.7  # times the doubt of the bare table; covering half of it gives 1.4
WHOLE_SHARE = 0.85  # After a move, the search ends early only with this many in place.
LEAST_SHARE = 0.3
FEWEST_LANDMARKS = 10
MOST_DOUBT_MM = 2.5
LEAD = 6  # landmarks that only the best of several look-alike viewpoints explains
CLEARLY_BETTER = 0.15  # in correlation
NUDGE_MM = 3.0  # A move this small is believed on a pattern with nothing to tell its repeats apart.
TURNS_DEGREES = -7.0, -3.5, 0.0, 3.5, 7.0  # about each axis across the picture
BEST_TURNS = 3
FEWEST_MATCHES = 10
MATCH_RATIO = 0.8  # Lowe's test: how much nearer the best match must be than the next
PLAN_MM = 3.0  # a pixel of the plan in which repeats are looked for
FARTHEST_REPEAT_MM = 130.0
LEAST_REPEAT = 0.4  # autocorrelation
MOST_REPEATS = 90

REPEATING = "The camera has moved, and the table's pattern repeats too evenly to say how far; set the table up again."


class Reference:
    """The `working_copy` of one picture with a known viewpoint, from which to find that of another."""

    def __init__(self, small: Image, view: Viewpoint, area_mm: Points) -> None:
        self.landmarks = Landmarks(small, view, area_mm)

    @property
    def is_usable(self) -> bool:
        """Whether it would fix the camera with half of its landmarks covered."""
        best = self.landmarks.at_best
        return bool(best.agreeing.sum() >= 2 * FEWEST_LANDMARKS) and best.doubt_mm <= MOST_DOUBT_MM / 2

    def is_unmoved(self, pyramid: Pyramid, view: Viewpoint) -> bool:
        """A quick test, which may say no when a search would say yes."""
        near = self.landmarks.aligned(pyramid, view, coarsest=0, rounds=1)
        return self._is_sure(near) and moved_mm(view, near.view, self.landmarks.area_mm) < STILL_MM / 2

    def located(self, small: Image, pyramid: Pyramid, last: Viewpoint) -> Viewpoint | None:
        """`last` itself if nothing moved, and None if no viewpoint is borne out. Several raise CalibrationError."""
        best = self.landmarks.aligned(pyramid, last, coarsest=0)
        if self._is_sure(best) and self._is_at(last, best):
            return last
        tries = self.tries(small, pyramid, last)
        while not (self._is_sure(best) and best.share >= WHOLE_SHARE) and (other := next(tries, None)) is not None:
            best = max(best, other, key=lambda each: each.score)
        if not is_believable(best):
            return None
        return last if self._is_at(last, best) else self._among_look_alikes(small, pyramid, best.view, last)

    def _is_sure(self, alignment: Alignment) -> bool:
        """A table that slides along its length keeps most landmarks in place, but none that fix it that way."""
        firm = alignment.doubt_mm <= SURE_DOUBTS * self.landmarks.at_best.doubt_mm
        return firm and is_believable(alignment) and alignment.share >= SURE_SHARE

    def _is_at(self, view: Viewpoint, alignment: Alignment) -> bool:
        slack_mm = min(max(STILL_DOUBTS * alignment.doubt_mm, STILL_MM), NUDGE_MM)
        return moved_mm(view, alignment.view, self.landmarks.area_mm) < slack_mm

    def tries(self, small: Image, pyramid: Pyramid, last: Viewpoint) -> Iterator[Alignment]:
        """Alignments from one start after another, the cheapest first."""
        landmarks = self.landmarks
        yield landmarks.aligned(pyramid, last, coarsest=1)
        yield landmarks.aligned(pyramid, last)
        if (matched := self._by_features(small, last)) is not None:
            yield landmarks.aligned(pyramid, matched, coarsest=1)
        turns = itertools.product(np.radians(TURNS_DEGREES), repeat=2)
        rough = [landmarks.roughly(pyramid, _turned(last, np.array([*turn, 0.0]))) for turn in turns]
        for _, view in sorted(rough, key=lambda scored: -scored[0])[:BEST_TURNS]:
            yield landmarks.aligned(pyramid, view)

    def _among_look_alikes(self, small: Image, pyramid: Pyramid, found: Viewpoint, last: Viewpoint) -> Viewpoint:
        """On checks, stripes or a grid, viewpoints that are whole repeats apart differ only at the pattern's rim.

        The landmarks are here taken from the new picture, so that whatever covers the table counts against all alike.
        """
        landmarks, area_mm = self.landmarks, self.landmarks.area_mm
        if not len(self._repeats):
            return found
        now, shifts = Landmarks(small, found, area_mm), np.vstack([np.zeros(2), self._repeats])
        rivals = [now.likeness(landmarks.pyramid, _shifted(landmarks.view, shift)) for shift in shifts]
        best = 0
        for index, rival in enumerate(rivals):
            best = index if _votes(rival, rivals[best]) > _votes(rivals[best], rival) else best
        others = rivals[:best] + rivals[best + 1 :]
        if all(_votes(rivals[best], other) >= LEAD + 2 * _votes(other, rivals[best]) for other in others):
            return landmarks.aligned(pyramid, _shifted(found, -shifts[best]), coarsest=0).view
        if moved_mm(last, found, area_mm) <= NUDGE_MM:
            return found
        raise CalibrationError(REPEATING)

    def _by_features(self, small: Image, last: Viewpoint) -> Viewpoint | None:
        """From matched SIFT features, which survive any turn or zoom but need a texture that does not repeat."""
        (places_mm, known), (pixels, seen) = self._features, _features_of(small)
        if min(len(places_mm), len(pixels)) < FEWEST_MATCHES:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_L2).knnMatch(known, seen, k=2)
        good = [best for best, second in pairs if best.distance < MATCH_RATIO * second.distance]
        if len(good) < FEWEST_MATCHES:
            return None
        view = last.resized(small.shape[1], small.shape[0])
        places_mm, pixels = places_mm[[each.queryIdx for each in good]], pixels[[each.trainIdx for each in good]]
        rays = view.lens.to_rays(pixels)
        fitting = np.ravel(cv2.findHomography(places_mm, rays, cv2.RANSAC, 3 / view.lens.fx)[1]) == 1
        if fitting.sum() < FEWEST_MATCHES:
            return None
        places = np.column_stack([places_mm[fitting], np.zeros(fitting.sum())])
        found, turn, shift = cv2.solvePnP(places, rays[fitting], np.eye(3), np.zeros(5), flags=cv2.SOLVEPNP_IPPE)
        if not found or not np.isfinite(turn).all():
            return None
        view = viewpoint_from(Viewpoint.of(view.lens, turn, shift), places_mm[fitting], pixels[fitting])
        return Viewpoint(last.lens, view.rotation, view.translation) if view.height_mm > 0 else None

    @cached_property
    def _view(self) -> Viewpoint:
        height, width = self.landmarks.picture.shape
        return self.landmarks.view.resized(width, height)

    @cached_property
    def _features(self) -> tuple[Points, Image]:
        pixels, descriptors = _features_of(self.landmarks.picture)
        return self._view.to_mat(pixels), descriptors

    @cached_property
    def _repeats(self) -> Points:
        """The shifts on the mat that lay the play area's pattern on itself."""
        low, high = self.landmarks.area_mm.min(axis=0), self.landmarks.area_mm.max(axis=0)
        high = np.minimum(high, low + 2000)
        grid = np.mgrid[low[1] : high[1] : PLAN_MM, low[0] : high[0] : PLAN_MM][::-1].transpose(1, 2, 0)
        reach = min(round(FARTHEST_REPEAT_MM / PLAN_MM), min(grid.shape[:2]) // 3)
        if reach < 2:
            return np.zeros((0, 2))
        pixels = self._view.to_pixels(grid).reshape(grid.shape).astype(np.float32)
        picture = self.landmarks.picture.astype(np.float32)
        plan = cv2.remap(picture, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        detail = cv2.subtract(cv2.GaussianBlur(plan, (0, 0), 0.8), cv2.GaussianBlur(plan, (0, 0), 4))
        likeness = np.asarray(cv2.matchTemplate(detail, detail[reach:-reach, reach:-reach], cv2.TM_CCOEFF_NORMED))
        peaks = (likeness >= cv2.dilate(likeness, np.ones((5, 5), np.uint8))) & (likeness >= LEAST_REPEAT)
        peaks[reach - 2 : reach + 3, reach - 2 : reach + 3] = False
        shifts = (np.argwhere(peaks)[:, ::-1] - reach) * PLAN_MM
        return as_points(shifts[np.linalg.norm(shifts, axis=1).argsort()[:MOST_REPEATS]])


def is_believable(alignment: Alignment) -> bool:
    enough = alignment.agreeing.sum() >= FEWEST_LANDMARKS and alignment.share >= LEAST_SHARE
    return bool(enough) and alignment.doubt_mm <= MOST_DOUBT_MM


def moved_mm(before: Viewpoint, after: Viewpoint, places_mm: Points) -> float:
    """The most by which any of these places would be mismeasured with the old viewpoint."""
    return float(np.linalg.norm(before.to_mat(after.to_pixels(places_mm)) - places_mm, axis=1).max())


def _votes(likeness: Points, rival: Points) -> int:
    """How many landmarks are in view both ways, and clearly better the first."""
    return int(((likeness >= AGREEING) & (likeness - rival >= CLEARLY_BETTER)).sum())


def _features_of(small: Image) -> tuple[Points, Image]:
    keypoints, descriptors = cv2.SIFT.create(1200, contrastThreshold=0.01).detectAndCompute(small, None)
    return as_points([keypoint.pt for keypoint in keypoints]), np.asarray(descriptors)


def _shifted(view: Viewpoint, shift_mm: Points) -> Viewpoint:
    return Viewpoint.of(view.lens, view.rotation, view.translation + view.axes[:, :2] @ shift_mm)


def _turned(view: Viewpoint, radians: Points) -> Viewpoint:
    turn = np.asarray(cv2.Rodrigues(radians)[0], np.float64)
    return Viewpoint.of(view.lens, cv2.Rodrigues(turn @ view.axes)[0], turn @ view.translation)
