"""What every step of setting up is, and the draft that is passed from one to the next."""

from dataclasses import dataclass, field

from calibration.boards import DEFAULT_BOARD, BoardFinder
from calibration.errors import CalibrationError
from calibration.lens import LensFit
from calibration.record import Calibration
from calibration.sheets import SheetView
from calibration.table import TableFit
from calibration.tags import TAG_MM
from calibration.units import Hand
from calibration.verdict import Check
from vision.pictures import Picture


@dataclass(frozen=True, eq=False)
class Draft:
    """All that is known so far. Nothing in it is used or stored until the last step accepts it."""

    hand: Hand = field(default_factory=Hand)
    print_scale: float = 1.0
    lens: LensFit | None = None
    calibration: Calibration | None = None
    flat: TableFit | None = None
    check: Check | None = None
    last_sheet: SheetView | None = None
    notes: tuple[str, ...] = ()
    size_warning: str = ""
    empty: Picture | None = None

    def bare(self) -> Picture:
        assert self.empty is not None, "an earlier step takes the bare table"
        return self.empty

    @property
    def tag_mm(self) -> float:
        return TAG_MM * self.print_scale

    def finder(self) -> BoardFinder:
        return BoardFinder(DEFAULT_BOARD.scaled(self.print_scale))

    def fitted(self) -> Calibration:
        assert self.calibration is not None, "an earlier step fits the table"
        return self.calibration


class WizardStep:
    """Shows `advice`, or `error` while there is any, and is over once it has an `outcome`.

    `see` is slow, and runs on another thread than the rest. The two share attributes only by replacing them whole.
    """

    title = ""
    advice = ""
    needs_rest = True
    """Whether it wants only pictures in which nothing moves."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.outcome: Draft | None = None
        self.error = ""
        self.revision = 0

    @property
    def taken(self) -> int:
        """How many views or places it has kept, if it collects any."""
        return 0

    def see(self, picture: Picture) -> None:
        try:
            self.examine(picture)
        except CalibrationError as problem:
            self.error = str(problem)

    def examine(self, picture: Picture) -> None:
        """May raise CalibrationError. Counts `revision` up whenever there is something new to draw."""


class Snapshot(WizardStep):
    """A step that waits to be told that the table is ready, then takes the next still picture."""

    ready_words = ""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.armed = False

    def ready(self) -> None:
        self.error, self.armed = "", True

    def examine(self, picture: Picture) -> None:
        if self.armed:
            try:
                self.outcome = self.take(picture)
            finally:
                self.armed = False

    def take(self, picture: Picture) -> Draft:
        raise NotImplementedError
