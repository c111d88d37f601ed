"""Calibration boards: their written form, and finding their corners in a picture."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Points, as_points
from calibration.errors import CalibrationError

Image = NDArray[np.uint8]

DEFAULT_SPEC = "charuco:7x5:35:26:DICT_5X5_100"
FEWEST_CORNERS = 8  # Views with fewer have put the focal length a fifth out while the fit looked good.
MOST_SQUARES = 50
MIRRORED = "The picture is mirrored; turn off the mirror or selfie setting of the camera or its app."


@dataclass(frozen=True)
class Board:
    """A ChArUco board, counted in squares; or with no `dictionary` a chessboard, counted in inner corners."""

    across: int
    down: int
    square_mm: float
    marker_mm: float = 0.0
    dictionary: str = ""

    def scaled(self, print_scale: float) -> "Board":
        """The board as it came out of a printer that shrank or enlarged it."""
        return replace(self, square_mm=self.square_mm * print_scale, marker_mm=self.marker_mm * print_scale)

    def charuco(self, legacy: bool = False) -> cv2.aruco.CharucoBoard:
        markers = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, self.dictionary))
        board = cv2.aruco.CharucoBoard((self.across, self.down), self.square_mm, self.marker_mm, markers)
        board.setLegacyPattern(legacy)
        return board


def parse_board(spec: str) -> Board:
    """Read `charuco:7x5:35:26:DICT_5X5_100` or `chessboard:9x6:25`."""
    kind, *fields = (part.strip() for part in spec.lower().replace(",", ".").replace("×", "x").split(":"))
    try:
        if (kind, len(fields)) not in (("charuco", 4), ("chessboard", 2)):
            raise ValueError(spec)
        across, down = map(int, fields[0].split("x"))
        board = Board(across, down, float(fields[1]))
        if kind == "charuco":
            board = replace(board, marker_mm=float(fields[2]), dictionary=_dictionary_named(fields[3]))
    except ValueError:
        raise CalibrationError(f"{spec!r} is not a board; write it like {DEFAULT_SPEC} or chessboard:9x6:25.") from None
    _check(board)
    return board


def _dictionary_named(name: str) -> str:
    known = {known.lower(): known for known in dir(cv2.aruco) if known.startswith("DICT_")}
    if name not in known:
        raise CalibrationError(f"There is no marker dictionary {name.upper()!r}; use one like DICT_5X5_100.")
    return known[name]


def _check(board: Board) -> None:
    if not (3 <= board.across <= MOST_SQUARES and 3 <= board.down <= MOST_SQUARES):
        raise CalibrationError(f"A board has 3 to {MOST_SQUARES} squares each way; count them again.")
    if not 1 <= board.square_mm <= 1000:
        raise CalibrationError("A board's squares are 1 to 1000 mm wide; give their size in millimetres.")
    if not board.dictionary:
        return
    if not 0 < board.marker_mm < board.square_mm:
        raise CalibrationError("A board's markers are smaller than its squares; give the square first.")
    markers = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, board.dictionary))
    if board.across * board.down // 2 > len(markers.bytesList):
        raise CalibrationError(f"{board.dictionary} has too few markers for that board; name a larger dictionary.")


DEFAULT_BOARD = parse_board(DEFAULT_SPEC)


@dataclass(frozen=True, eq=False)
class BoardView:
    """Corners found in one picture of `size`, each with its place on the board."""

    board_mm: Points
    pixels: Points
    size: tuple[int, int]


class _Print(NamedTuple):
    inverted: bool
    legacy: bool


def grey_of(picture: Image) -> Image:
    return picture if picture.ndim == 2 else np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)


class BoardFinder:
    """Finds one board, however it was printed: white on black, or with OpenCV's older layout of even rows."""

    def __init__(self, board: Board = DEFAULT_BOARD) -> None:
        self.board = board
        layouts = (False, True) if board.down % 2 == 0 else (False,)
        self._prints = [_Print(inverted, legacy) for inverted in (False, True) for legacy in layouts]

    def find(self, picture: Image) -> BoardView | None:
        """The board's corners, if enough of them show to be of use."""
        grey = grey_of(picture)
        if not self.board.dictionary:
            return self._chessboard(grey)
        for kind in self._prints:
            if view := self._charuco(grey, kind):
                self._prints.sort(key=kind.__ne__)  # The next picture is of the same print.
                return view
        return None

    def is_mirrored(self, picture: Image) -> bool:
        """Whether a picture with no board in it has one when flipped. A plain chessboard cannot tell."""
        return bool(self.board.dictionary) and self.find(np.ascontiguousarray(picture[:, ::-1])) is not None

    def _charuco(self, grey: Image, kind: _Print) -> BoardView | None:
        board = self.board.charuco(kind.legacy)
        corners, ids, _, _ = cv2.aruco.CharucoDetector(board).detectBoard(255 - grey if kind.inverted else grey)
        if ids is None or len(ids) < FEWEST_CORNERS:
            return None
        board_mm = np.asarray(board.getChessboardCorners(), np.float64)[np.ravel(ids), :2]
        if np.linalg.svd(board_mm - board_mm.mean(axis=0), compute_uv=False)[1] < self.board.square_mm:
            return None  # Corners along one line fix no plane.
        return BoardView(board_mm, as_points(corners), (grey.shape[1], grey.shape[0]))

    def _chessboard(self, grey: Image) -> BoardView | None:
        across, down = self.board.across, self.board.down
        flags = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_NORMALIZE_IMAGE | cv2.CALIB_CB_FAST_CHECK
        found, corners = cv2.findChessboardCorners(grey, (across, down), flags=flags)
        if not found:
            return None
        # A window that reaches the next corner drags this one towards it.
        grid = as_points(corners).reshape(down, across, 2)
        pitch_px = min(np.linalg.norm(np.diff(grid, axis=axis), axis=2).min() for axis in (0, 1))
        window = int(np.clip(pitch_px / 4, 2, 11))
        stop = cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_MAX_ITER, 30, 0.001
        corners = cv2.cornerSubPix(grey, corners, (window, window), (-1, -1), stop)
        board_mm = np.mgrid[:across, :down].T.reshape(-1, 2) * self.board.square_mm
        return BoardView(as_points(board_mm), as_points(corners), (grey.shape[1], grey.shape[0]))
