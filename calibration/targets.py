"""The printable board and corner tags, drawn true to scale, each page with a ruler to prove it."""

import io

import cv2
import numpy as np
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from calibration.boards import DEFAULT_BOARD, Board
from calibration.paper import PAPERS
from calibration.tags import DICTIONARY, TAG_IDS, TAG_MM
from calibration.units import RULER_MM

TAG_MARGIN_MM = 12.0
PRINT_ADVICE = (
    f"Print at 100%. The ruler should be {RULER_MM:.0f} mm ({RULER_MM * mm / inch:.2f} in) long; "
    "if it is not, tell Clay Master its length when you set up."
)


def targets_pdf(paper: str = "a4") -> bytes:
    """Two pages: the board, and the tags to cut out."""
    width, height = PAPERS[paper].long_mm, PAPERS[paper].short_mm
    file = io.BytesIO()
    page = Canvas(file, pagesize=(width * mm, height * mm), invariant=True)
    page.setTitle("Clay Master calibration targets")
    page.setViewerPreference("PrintScaling", "None")
    for draw, advice in (
        (_draw_board, "Stick this page to something stiff and flat."),
        (_draw_tags, "Cut on the grey lines and tape a tag near each corner of the mat."),
    ):
        page.scale(mm, mm)
        page.translate(width / 2, height / 2)
        draw(page)
        _draw_ruler(page, f"{advice} {PRINT_ADVICE}")
        page.showPage()
    page.save()
    return file.getvalue()


def _draw_board(page: Canvas, board: Board = DEFAULT_BOARD) -> None:
    charuco = board.charuco()
    left, top = -board.across * board.square_mm / 2, board.down * board.square_mm / 2 + 7
    for row in range(board.down):
        for column in range(row % 2, board.across, 2):
            x, y = left + column * board.square_mm, top - (row + 1) * board.square_mm
            page.rect(x, y, board.square_mm, board.square_mm, stroke=0, fill=1)
    for marker, corners in zip(np.ravel(charuco.getIds()).tolist(), charuco.getObjPoints(), strict=True):
        x, y, _ = np.reshape(corners, (4, 3))[0].tolist()
        _draw_marker(page, charuco.getDictionary(), marker, left + x, top - y, board.marker_mm)


def _draw_tags(page: Canvas) -> None:
    pitch = TAG_MM + 2 * TAG_MARGIN_MM
    for tag in TAG_IDS:
        left, top = (tag % 2 - 1) * pitch, (1 - tag // 2) * pitch + 8
        _draw_marker(page, DICTIONARY, tag, left + TAG_MARGIN_MM, top - TAG_MARGIN_MM, TAG_MM)
        page.saveState()
        page.setLineWidth(0.15)
        page.setStrokeGray(0.5)
        page.setDash(1, 1)
        page.rect(left, top - pitch, pitch, pitch)
        page.restoreState()


def _draw_marker(
    page: Canvas, dictionary: cv2.aruco.Dictionary, marker: int, left: float, top: float, side: float
) -> None:
    """One path for all the black cells, so that no hairlines show between them."""
    cells = dictionary.markerSize + 2
    cell = side / cells
    path = page.beginPath()
    for row, column in np.argwhere(cv2.aruco.generateImageMarker(dictionary, marker, cells) == 0).tolist():
        path.rect(left + column * cell, top - (row + 1) * cell, cell, cell)
    page.drawPath(path, stroke=0, fill=1)


def _draw_ruler(page: Canvas, caption: str) -> None:
    left, base = -RULER_MM / 2, -93.0
    page.setLineWidth(0.15)
    page.setFont("Helvetica", 2.4)
    page.line(left, base, left + RULER_MM, base)
    for step in range(round(RULER_MM) + 1):
        page.line(left + step, base, left + step, base + (3.5 if step % 10 == 0 else 2.3 if step % 5 == 0 else 1.3))
        if step % 10 == 0:
            page.drawCentredString(left + step, base + 4.2, str(step))
    page.setFont("Helvetica", 2.7)
    page.drawCentredString(0, base - 4.5, caption)
