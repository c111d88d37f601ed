"""The steps with a blank sheet, which need no printer: the bare table, the sheet's places, and a test with a card."""

from dataclasses import replace

from calibration import verdict
from calibration.blank import FEWEST_PLACES, UnclearPaper, fit_blank, is_new_place
from calibration.blank_pictures import LONGEST_PX
from calibration.bumps import CameraFollower, with_reference
from calibration.errors import CalibrationError
from calibration.paper import PAPERS, Paper
from calibration.sheet_coverage import SheetCoverage
from calibration.sheets import find_sheets, is_bare
from calibration.table import with_tags
from calibration.yardsticks import NoYardstick, check_on_yardstick
from ui.controller.set_up.step import Draft, Snapshot, WizardStep
from vision.pictures import Picture, shrink

MOST_MISSES = 40  # pictures, or about ten seconds
NOT_SEEN = "No sheet is seen. Keep all four corners in view and hands off. On a white table, use coloured paper."


class Bare(Snapshot):
    title = "Clear the table"
    advice = "Take everything off the part that you will play on. A cloth and a dice tray can stay."
    ready_words = "It is clear"

    def take(self, picture: Picture) -> Draft:
        return replace(self.draft, empty=picture)


class LaySheet(WizardStep):
    """Takes each place by itself. While `papers` has any, the host is to say which of them the sheet is.

    Once it has `failed`, the places do not fit, and the way on is to go back and clear the table again.
    """

    title = "Lay a blank sheet"
    needs_rest = False

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.papers: tuple[Paper, ...] = ()
        self.failed = False
        self._bare = shrink(draft.bare(), LONGEST_PX)
        self._paper: Paper | None = None
        self._finishing = False
        self._misses = 0
        self.coverage = SheetCoverage(self._bare)
        self.scale = draft.bare().shape[1] / self._bare.shape[1]
        """From the pixels of `coverage` to those of the camera."""
        self._advise()

    @property
    def taken(self) -> int:
        return len(self.coverage.sheets)

    @property
    def can_finish(self) -> bool:
        return self.taken > FEWEST_PLACES

    def finish(self, paper: Paper | None = None) -> None:
        """Try the places so far, though a corner has been missed."""
        self._paper, self._finishing = paper or self._paper, True

    def examine(self, picture: Picture) -> None:
        if self.failed:
            return
        kept = not self._finishing and self.coverage.offer(shrink(picture, LONGEST_PX))
        self._misses = 0 if self.coverage.sees_sheet else self._misses + 1
        if self._misses == MOST_MISSES:
            self.error = NOT_SEEN
        elif kept or (self.error == NOT_SEEN and not self._misses):
            self.error = ""
        if self._finishing or (kept and self.coverage.is_enough):
            self._finishing = False
            self._fit()
        elif kept:
            self._advise()

    def _fit(self) -> None:
        try:
            fit = fit_blank(self.coverage.sheets, self._paper)
        except UnclearPaper:
            self.papers, self.advice = tuple(PAPERS.values()), "Which size is the paper?"
            self.revision += 1
        except CalibrationError:
            self.failed = True
            raise
        else:
            calibration = with_reference(fit.calibration, self._bare).for_size(*self.draft.bare().shape[1::-1])
            last = self.coverage.sheets[-1]
            self.outcome = replace(
                self.draft,
                calibration=calibration,
                check=fit.check,
                last_sheet=last,
                notes=fit.notes,
                size_warning=fit.size_warning,
            )

    def _advise(self) -> None:
        place = self.coverage.target.name
        self.advice = (
            "Lay one blank sheet of A4 or Letter in the middle, turned as shown, and let go."
            if place == "middle"
            else f"Slide it to the {place}, as far as you will play, and let go."
        )
        self.revision += 1


class TakeAway(Snapshot):
    """Goes on by itself once the table looks as it did. If it never will, a tap says that it is clear."""

    title = "Take the sheet away"
    advice = "Take the sheet off the table, and your hands too."
    ready_words = "It is clear"

    def examine(self, picture: Picture) -> None:
        if not self.armed and is_bare(picture, self.draft.bare()):
            self.armed = True
        super().examine(picture)

    def take(self, picture: Picture) -> Draft:
        calibration, last = self.draft.fitted(), self.draft.last_sheet
        view = CameraFollower(calibration, picture).view
        lying = find_sheets(shrink(picture, LONGEST_PX), shrink(self.draft.bare(), LONGEST_PX))
        if last is not None and not all(is_new_place(sheet, [last]) for sheet in lying):
            raise CalibrationError("The sheet is still on the table; take it away.")
        calibration = with_reference(with_tags(replace(calibration, view=view), picture), picture)
        return replace(self.draft, calibration=calibration, empty=picture)


class CardTest(WizardStep):
    """A test of the scale itself. A card that measures badly leads to a verdict that cannot be saved."""

    title = "Test with a card"
    advice = "Lay a bank, library or shop card flat on the table, and let go. The camera will measure it."

    def skip(self) -> None:
        self.outcome = self.draft

    def examine(self, picture: Picture) -> None:
        try:
            check = check_on_yardstick(self.draft.fitted(), picture, self.draft.bare())
        except NoYardstick:
            return
        self.outcome = replace(self.draft, check=verdict.together(self.draft.check, check), size_warning="")
