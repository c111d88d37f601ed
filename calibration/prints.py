"""The ways in which printed targets differ from what was asked for, each caught by something that does not share it.

A second picture of the board cannot show a thick backing or a scaled print, because it is the same board.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from calibration.boards import BoardView, Image, grey_of
from calibration.camera import Lens, Points, Viewpoint, as_points, raised
from calibration.errors import CalibrationError
from calibration.landmarks import Floats
from calibration.paper import PAPERS
from calibration.record import Calibration
from calibration.tags import DICTIONARY, TAG_SIZE_SLACK, find_tags
from calibration.units import RULER_MM

TAG_CELLS = 6
THINNEST_BACKING_SHARE = 0.003  # of the camera's height; the tags cannot be read more finely
THICKEST_BACKING_MM = 45.0
DOUBTFUL_SHARE = 0.008  # A fault of this size, with the fit's own, takes lengths past 1%.
WORST_STRETCH = 0.025
QUARTER_TURN_SINE = 0.7
PAGE_REACH_MM = 260  # from the middle of the board; A4 round a print at 75% is within it
PAGE_SHAPE_SLACK = 0.008
PAGE_SCALES = 0.75, 1.1
PAGE_FILL = 0.97  # the share of its rectangle that the white round the board must fill


def tag_scales(view: Viewpoint, picture: Image, tag_mm: float) -> Points:
    """For each tag in view: how large it measures over how large it is, across and down."""
    light = grey_of(picture).astype(np.float32)
    quads = [(tag, view.to_mat(quad)) for tag, quad in find_tags(picture)]
    sides = as_points([_sides_mm(view, light, tag, corners) for tag, corners in quads]) / tag_mm
    return as_points(sides[(np.abs(sides - 1) < TAG_SIZE_SLACK).all(axis=1)])


def _sides_mm(view: Viewpoint, grey: Floats, tag: int, corners_mm: Points) -> tuple[float, float]:
    """Blur and glare swell white into black, which shrinks the outline. Inner edges face both ways and undo that."""
    cells = np.pad(cv2.aruco.generateImageMarker(DICTIONARY, tag, TAG_CELLS) > 0, 1, constant_values=True).astype(int)
    a, b, c, d = corners_mm
    across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    steps, sides = np.linspace(-0.4, 0.4, 17), []
    for pattern, normal, along in ((cells, across, down), (cells.T, down, across)):
        rows, columns = np.nonzero(np.diff(pattern, axis=1))
        whitening = np.diff(pattern, axis=1)[rows, columns]
        u = (columns[:, None, None] + steps) / TAG_CELLS - 0.5
        v = (rows[:, None, None] - np.array([0.3, 0.5, 0.7])[:, None]) / TAG_CELLS - 0.5
        places = corners_mm.mean(axis=0) + u[..., None] * normal + v[..., None] * along
        x, y = view.to_pixels(places).reshape(len(rows), -1, 2).astype(np.float32).transpose(2, 0, 1)
        seen = np.asarray(cv2.remap(grey, x, y, cv2.INTER_LINEAR)).reshape(len(rows), 3, -1).mean(axis=1) ** 2.2
        before, after = seen[:, :2].mean(axis=1), seen[:, -2:].mean(axis=1)
        turned = ((seen.mean(axis=1) - before) / (after - before + 1e-6)).clip(0, 1)
        edges = columns + (0.5 - turned) * len(steps) * (steps[1] - steps[0])
        scale = np.linalg.lstsq(np.column_stack([columns, whitening, np.ones(len(rows))]), edges)[0][0]
        sides.append(float(scale * np.linalg.norm(normal)))
    return sides[0], sides[1]


def backing_mm(view: Viewpoint, scales: Points) -> float:
    """How far above the tags the board lay, if `view` was fitted to it. The tags then measure small."""
    if len(scales) < 2:
        return 0.0
    share = 1 / float(np.median(scales.mean(axis=1))) - 1
    return share * view.height_mm if THINNEST_BACKING_SHARE < share < THICKEST_BACKING_MM / view.height_mm else 0.0


def backing_doubt(calibration: Calibration, raised_mm: float) -> str:
    if raised_mm < DOUBTFUL_SHARE * calibration.view.height_mm:
        return ""
    return (
        f"The tags measure small, as if the board lay on {raised_mm:.0f} mm of backing, and lengths allow for that. "
        "If it did not, the tags were printed smaller than the board; print both again."
    )


def stretch_doubt(lens: Lens, views: Sequence[BoardView], scales: Points) -> str:
    """Pixels are square, so a lens fit that says otherwise has taken in a print that is stretched one way.

    A board that was also shown on its side rules that out, but then the tags show the stretch.
    """
    stretch = abs(float(np.median(scales[:, 0] / scales[:, 1])) - 1) if len(scales) >= 2 else 0.0
    ways = np.array([_way_of(view) for view in views])
    if np.abs((ways[:, None] * ways.conj()).imag).max() < QUARTER_TURN_SINE:
        stretch = max(stretch, abs(lens.fx / lens.fy - 1))
    words = f"The print or the picture is stretched by {100 * stretch:.1f}% one way"
    advice = "print it again at 100%, and turn the board on its side in some views."
    if stretch > WORST_STRETCH and len(scales):
        raise CalibrationError(f"{words}; {advice}")
    return f"{words}; {advice}" if stretch > DOUBTFUL_SHARE else ""


def _way_of(view: BoardView) -> complex:
    """Which way the board's rows run in the picture."""
    x, y = np.linalg.lstsq(raised(view.board_mm, 1.0), view.pixels)[0][0]
    return complex(x, y) / math.hypot(x, y)


def page_doubt(view: Viewpoint, picture: Image, board: BoardView) -> str:
    """A printer scales the board but not the paper. Where the whole page shows, its size gives the print's."""
    middle = view.to_mat(board.pixels).mean(axis=0)
    grid = np.mgrid[-PAGE_REACH_MM:PAGE_REACH_MM:2, -PAGE_REACH_MM:PAGE_REACH_MM:2].transpose(1, 2, 0) + middle
    places = cv2.resize(view.to_pixels(grid).reshape(grid.shape).astype(np.float32), None, fx=2, fy=2)
    plan = cv2.remap(grey_of(picture), places[..., 0], places[..., 1], cv2.INTER_LINEAR)
    squares = np.asarray(plan[PAGE_REACH_MM - 60 : PAGE_REACH_MM + 60, PAGE_REACH_MM - 60 : PAGE_REACH_MM + 60])
    white = (np.asarray(plan) > 0.82 * np.quantile(squares, 0.9)).view(np.uint8)
    contours = cv2.findContours(white, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    page = next((c for c in contours if cv2.pointPolygonTest(c, (PAGE_REACH_MM, PAGE_REACH_MM), False) > 0), None)
    if page is None:
        return ""
    short, long = sorted(cv2.minAreaRect(page)[1])
    if cv2.contourArea(page) < PAGE_FILL * short * long:
        return ""
    for paper in PAPERS.values():
        scale = math.sqrt(paper.long_mm * paper.short_mm / (long * short))
        is_page = abs(long / short * paper.short_mm / paper.long_mm - 1) < PAGE_SHAPE_SLACK
        if is_page and PAGE_SCALES[0] < scale < PAGE_SCALES[1] and abs(scale - 1) > 1.5 * DOUBTFUL_SHARE:
            return (
                f"Going by its {paper.name} page, the print is {100 * scale:.0f}% of the size given, so its ruler may "
                f"not be {RULER_MM:.0f} mm long; measure the ruler and give its length."
            )
    return ""


def lowered(view: Viewpoint, drop_mm: float) -> Viewpoint:
    """The same camera over a plane that is this much farther down."""
    gain = 1 + drop_mm / view.height_mm
    x, y, z = view.translation
    return replace(view, translation=(x * gain, y * gain, z * gain))
