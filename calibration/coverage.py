"""Collecting views of a waved board: keeping those that add something, and knowing when there are enough."""

import math

import numpy as np

from calibration.boards import BoardView
from calibration.lens import look_of
from calibration.record import Box

COLUMNS, ROWS = 4, 3
ENOUGH_VIEWS, ENOUGH_CELLS = 8, 10
STEADY, NOVEL = 0.004, 0.03  # how far corners move, as shares of the picture's diagonal


class Coverage:
    """`views` are those kept, all of one size. It and `cells` are replaced, never changed, so any thread may read."""

    def __init__(self) -> None:
        self.views: tuple[BoardView, ...] = ()
        self.cells: frozenset[tuple[int, int]] = frozenset()
        self._last: BoardView | None = None

    def offer(self, view: BoardView | None) -> bool:
        """Keep a view if the board has paused, which rules out blur, and is somewhere new or tilted anew."""
        last, self._last = self._last, view
        if view is None or last is None or view.size != last.size or _moved(view, last) > STEADY:
            return False
        if self.views and self.views[0].size != view.size:
            self.views, self.cells = (), frozenset()
        if any(_moved(view, kept) < NOVEL for kept in self.views):
            return False
        self.views += (view,)
        self.cells |= {(x, y) for x, y in (view.pixels / view.size * (COLUMNS, ROWS)).astype(int).tolist()}
        return True

    @property
    def is_enough(self) -> bool:
        return len(self.views) >= ENOUGH_VIEWS and len(self.cells) >= ENOUGH_CELLS

    def unvisited(self, width: int, height: int) -> list[Box]:
        """The parts of a picture of this size that the board has not been in."""
        return [
            (x * width // COLUMNS, y * height // ROWS, (x + 1) * width // COLUMNS, (y + 1) * height // ROWS)
            for x in range(COLUMNS)
            for y in range(ROWS)
            if (x, y) not in self.cells
        ]


def _moved(a: BoardView, b: BoardView) -> float:
    return float(np.abs(look_of(a) - look_of(b)).max()) / math.hypot(*a.size)
