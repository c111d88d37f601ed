"""Finding the camera from the mat's own print and edges, for when the tags say too little."""

import cv2
import numpy as np

from calibration.boards import grey_of
from calibration.camera import Viewpoint, as_points
from calibration.tags import STILL_MM, viewpoint_from
from vision.figures.blots import shrunk
from vision.figures.plan import Mask, Plan
from vision.pictures import Picture

FEWEST_MARKS = 12
AGREEING_SHARE = 0.5


def aligned(view: Viewpoint, plan: Plan, empty: Picture, now: Picture, visible: Mask) -> Viewpoint | None:
    """The viewpoint that lays `now`, a plan drawn with `view`, on the plan of the empty mat.

    That is `view` itself if it already does, and None if too few marks on the mat agree on any.
    """
    before, after = _detail(empty), _detail(now)
    allowed = cv2.resize(shrunk(visible, 4).view(np.uint8), before.shape[::-1], interpolation=cv2.INTER_NEAREST)
    marks = cv2.goodFeaturesToTrack(before, 200, 0.02, 20, mask=allowed, blockSize=7)
    if marks is None or len(marks) < FEWEST_MARKS:
        return None
    found, status, error = cv2.calcOpticalFlowPyrLK(before, after, marks, marks.copy(), winSize=(17, 17), maxLevel=2)
    followed = (np.ravel(status) == 1) & (np.ravel(error) < 14)
    if followed.sum() < FEWEST_MARKS:
        return None
    was, is_now = plan.to_mm(2 * as_points(marks)[followed]), plan.to_mm(2 * as_points(found)[followed])
    agreeing = np.ravel(cv2.findHomography(was, is_now, cv2.RANSAC, 1.0)[1]) == 1
    spread = np.sqrt(np.linalg.eigvalsh(np.cov(was[agreeing].T)).min()) if agreeing.sum() >= FEWEST_MARKS else 0
    if agreeing.mean() < AGREEING_SHARE or spread < 0.1 * min(plan.width, plan.height):
        return None
    was, pixels = was[agreeing], view.to_pixels(is_now[agreeing])
    better = viewpoint_from(view, was, pixels)
    return view if np.linalg.norm(better.to_mat(pixels) - is_now[agreeing], axis=1).max() < STILL_MM else better


def _detail(plan: Picture) -> Picture:
    """At half size, with the light's level divided out."""
    grey = cv2.pyrDown(grey_of(plan))
    return np.asarray(cv2.divide(grey, cv2.blur(grey, (25, 25)), scale=128), np.uint8)
