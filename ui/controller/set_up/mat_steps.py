"""The steps on the bare mat: its picture, the dice tray, and the verdict."""

from dataclasses import replace

from calibration import verdict
from calibration.bumps import CameraFollower, with_reference
from calibration.errors import CalibrationError
from calibration.record import Box, Calibration
from calibration.table import followed, revisit, with_tags
from ui.controller.set_up.step import Draft, Snapshot, WizardStep
from vision.dice.reader import read_dice
from vision.dice.reading import DiceReading
from vision.figures.survey import Point
from vision.pictures import Picture
from vision.throws.stillness import differing, thumbnail

SMALLEST_TRAY_MM = 60


class Clear(Snapshot):
    title = "Clear the mat"
    advice = "Leave only the corner tags, and the dice tray if you have one. No clay, dice or hands."
    ready_words = "It is clear"

    def take(self, picture: Picture) -> Draft:
        if self.draft.finder().find(picture) is not None:
            raise CalibrationError("The board is still on the mat; take it away.")
        draft = self.located(picture)
        return replace(draft, calibration=with_reference(draft.fitted(), picture), empty=picture)

    def located(self, picture: Picture) -> Draft:
        """The board may have hidden a tag until now."""
        return replace(
            self.draft, calibration=with_tags(followed(self.draft.fitted(), picture), picture, self.draft.tag_mm)
        )


class ClearAgain(Clear):
    """A return visit: the lens is known, and the tags or the look of the table give the rest."""

    title = "Clear the table"
    advice = "Leave the table as it was at set-up, with any tags and dice tray. No clay, dice or hands."

    def located(self, picture: Picture) -> Draft:
        before = self.draft.fitted().for_size(picture.shape[1], picture.shape[0])
        if len(before.tags) >= 3:
            check = verdict.check_revisit(before, picture)
            return replace(self.draft, calibration=revisit(before, picture), check=check)
        follower = CameraFollower(before, self.draft.bare())
        try:
            view = follower.follow(picture) if follower.can_follow else None
        except CalibrationError:
            view = None
        if view is None:
            raise CalibrationError("This is not the view that was set up; go back, and start with a blank sheet.")
        tray = before.tray if view == before.view else None
        return replace(self.draft, calibration=replace(before, view=view, tray=tray))


class Tray(WizardStep):
    title = "Mark the dice tray"
    advice = "If you throw dice in a tray, tap two opposite corners of it. With no tray, dice count anywhere."

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.corner: Point | None = None
        self.box: Box | None = draft.fitted().tray

    def point(self, x_px: float, y_px: float) -> None:
        first, self.corner, self.box, self.error = self.corner, None, None, ""
        if first is None:
            self.corner = x_px, y_px
            return
        (left, right), (top, bottom) = sorted((first[0], x_px)), sorted((first[1], y_px))
        view = self.draft.fitted().view
        if min(right - left, bottom - top) < SMALLEST_TRAY_MM * view.px_per_mm(*view.to_mat([first])[0]):
            self.error = "That is too small for dice; tap one corner of the tray, then the opposite one."
        else:
            self.box = round(left), round(top), round(right), round(bottom)

    def choose(self, box: Box | None) -> None:
        self.outcome = replace(self.draft, calibration=replace(self.draft.fitted(), tray=box))


class ResultStep(WizardStep):
    """Also reads any dice that are thrown meanwhile, as a test."""

    title = "The verdict"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.calibration: Calibration = replace(draft.fitted(), hand=draft.hand)
        self.warnings = [
            *filter(None, [draft.size_warning]),
            *(draft.check.doubts if draft.check else ()),
            *verdict.warnings(self.calibration),
            *draft.notes,
        ]
        self.throw: DiceReading | None = None
        self._read: Picture | None = None
        try:
            verdict.demand_usable(draft.check)
        except CalibrationError as problem:
            self.error = str(problem)

    def examine(self, picture: Picture) -> None:
        left, top, right, bottom = self.calibration.tray or (0, 0, *self.calibration.size)
        if picture.shape[1::-1] != self.calibration.size:
            return
        part = picture[top:bottom, left:right]
        small = thumbnail(part)
        if self._read is None or differing(small, self._read).any():
            self._read, self.throw = small, read_dice(part, 6)
            self.revision += 1
