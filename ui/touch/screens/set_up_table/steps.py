"""The wizard's pages: the picture, a few words, and what can be done next."""

from collections.abc import Callable
from functools import partial

import numpy as np

from calibration.blank import ENOUGH_PLACES
from calibration.camera import Points
from calibration.record import Box
from ui.art import theme
from ui.art.clay import arc
from ui.controller.errors import SaveError
from ui.controller.set_up.board_steps import Ruler, Slide, Wave
from ui.controller.set_up.hand_step import TakeHand
from ui.controller.set_up.mat_steps import ResultStep, Tray
from ui.controller.set_up.sheet_steps import CardTest, LaySheet, TakeAway
from ui.controller.set_up.step import Snapshot
from ui.controller.set_up.wizard import Wizard
from ui.touch.screens.base import Screen, Shell
from ui.touch.screens.set_up_table.hand import HandPage
from ui.touch.screens.set_up_table.lengths import AskLength
from ui.touch.screens.set_up_table.parts import Page, advice, beside, go
from ui.touch.screens.set_up_table.verdict import findings
from ui.touch.widgets.basics import Button, Caption, Label, Picture
from ui.touch.widgets.layout import Column, Element, Inset, Row
from ui.touch.widgets.live import Feed, LivePicture, Mark, Shade, Stroke, Tag


class WizardScreen(Screen):
    def __init__(self, kiosk: Shell, wizard: Wizard, feed: Feed, finish: Callable[[], None]) -> None:
        super().__init__(kiosk)
        self.wizard = wizard
        self._feed, self._finish = feed, finish
        self._hand = HandPage(kiosk, feed)
        self._taken, self._said = 0, ""

    def subject(self) -> object:
        return self.wizard.step

    def stamp(self) -> object:
        step = self.wizard.step
        waiting = isinstance(step, Snapshot) and step.armed
        return step, step.revision, step.error, waiting, self._feed.size_px, self.kiosk.controller.devices.camera

    def tick(self) -> None:
        self._feed.update()
        step = self.wizard.step
        # Whoever holds the board or the sheet is looking at that, not at the screen.
        if step.taken != self._taken:
            self._taken = step.taken
            if step.taken:
                self.kiosk.sound("tap")
        self.wizard.poll()
        if self.wizard.step is not step and isinstance(step, Wave | Slide | LaySheet | TakeAway | CardTest):
            self.kiosk.surprise()
        if isinstance(step, LaySheet | TakeAway) and step.advice != self._said:
            self._said = step.advice
            self.kiosk.say(step.advice)

    def closed(self) -> None:
        self.wizard.close()

    def build(self) -> Element:
        page, (number, count) = self._page(), self.wizard.progress
        narrow = self.kiosk.upright
        heading = Row(
            Button("" if narrow else "Back", self._back, art="back", key="back").fixed(110 if narrow else 200),
            Caption(self.wizard.step.title, note=f"Step {number} of {count}", size=44),
            Button("" if narrow else "Cancel", self._finish, art="no", key="cancel", size=34).fixed(
                110 if narrow else 200
            ),
        )
        return Inset(Column(heading.fixed(theme.TARGET), page.body, Row(*page.buttons).fixed(theme.TARGET)), 18)

    def _page(self) -> Page:
        match step := self.wizard.step:
            case Ruler():
                return self._ruler(step)
            case Wave():
                return self._wave(step)
            case LaySheet():
                return self._lay_sheet(step)
            case TakeAway() if (demo := self.kiosk.controller.demo) is not None:
                return Page(self._live(), [go("Take it away", demo.take_sheet_away)])
            case Snapshot():
                waiting = Label("Hands away, and keep still…", theme.BUTTON)
                return Page(self._live(), [waiting if step.armed else go(step.ready_words, step.ready)])
            case Slide() | CardTest():
                return Page(self._live(), [Button("Skip", step.skip, art="next", key="skip")])
            case Tray():
                return self._tray(step)
            case TakeHand():
                return self._hand.page(step)
        assert isinstance(step, ResultStep)
        return self._verdict(step)

    def _live(
        self, *marks: Mark, on_tap: Callable[[float, float], None] | None = None, below: Element | None = None
    ) -> Element:
        return beside(
            self.kiosk, LivePicture(self._feed, marks, on_tap), Column(advice(self.kiosk, self.wizard.step), below)
        )

    def _ruler(self, step: Ruler) -> Page:
        ask = partial(self.kiosk.open, AskLength(self.kiosk, "How long is the printed ruler?", step.measured))
        return Page(
            beside(self.kiosk, Inset(Picture("ruler"), 40), advice(self.kiosk, step)),
            [Button("No, it is…", ask, art="pencil", key="other"), go("Yes", step.measured)],
        )

    def _wave(self, step: Wave) -> Page:
        dark = map(Shade, step.coverage.unvisited(*(self._feed.size_px or (1, 1))))
        count = step.taken
        tally = Label(f"{count} view{'s' * (count != 1)} taken", theme.HEADING).fixed(80)
        enough = Button("That will do", step.finish, art="next", key="enough") if step.can_finish else None
        return Page(self._live(*dark, Stroke(step.rim_px, theme.GREEN, 4), below=tally), [enough])

    def _lay_sheet(self, step: LaySheet) -> Page:
        if step.failed:
            return Page(
                self._live(), [Button("Start again", self._back, art="again", key="again", colour=theme.YELLOW)]
            )
        if step.papers:
            papers = [Button(paper.name, partial(step.finish, paper), colour=theme.BLUE) for paper in step.papers]
            return Page(self._live(), papers)
        target = step.coverage.target.outline * step.scale
        x, y = target.mean(axis=0).tolist()
        marks = [_outline(sheet.corners * step.scale, theme.GREEN) for sheet in step.coverage.sheets]
        tally = Label(f"{step.taken} of {max(ENOUGH_PLACES, step.taken + 1)} places", theme.HEADING).fixed(80)
        demo = self.kiosk.controller.demo
        body = self._live(
            *marks,
            _outline(target, theme.YELLOW),
            Tag((x, y), "Here", theme.YELLOW),
            on_tap=None if demo is None else demo.lay_sheet,
            below=tally,
        )
        enough = Button("That will do", step.finish, art="next", key="enough") if step.can_finish else None
        return Page(body, [enough, None if demo is None else go("Lay it there", partial(demo.lay_sheet, x, y))])

    def _tray(self, step: Tray) -> Page:
        marks = [Stroke(arc(*step.corner, 16, 0, 360), theme.YELLOW, 4)] if step.corner else _frame(step.box)
        none = Button("No tray", partial(step.choose, None), art="dice", key="no_tray")
        keep = go("That is the tray", partial(step.choose, step.box)) if step.box else None
        return Page(self._live(*marks, on_tap=step.point), [none, keep])

    def _verdict(self, step: ResultStep) -> Page:
        view = step.calibration.view
        outlines = filter(None, (*step.calibration.tags.values(), step.calibration.area))
        marks = [*(_outline(view.to_pixels(each), theme.GREEN) for each in outlines), *_frame(step.calibration.tray)]
        body = beside(self.kiosk, LivePicture(self._feed, marks), findings(step), 640)
        if step.error:
            return Page(body, [Button("Start again", self.close, art="again", key="again", colour=theme.YELLOW)])
        return Page(
            body,
            [
                Button("Tray", partial(self.wizard.revise, Tray), art="dice", key="tray"),
                Button("Hand", partial(self.wizard.revise, TakeHand), art="hand", key="hand"),
                None
                if self.kiosk.controller.demo
                else Button("Card", partial(self.wizard.revise, CardTest), art="ruler", key="card"),
                go("Save", self._save).share(1.6),
            ],
        )

    def _back(self) -> None:
        if not self.wizard.back():
            self.close()

    def _save(self) -> None:
        try:
            self.wizard.save()
        except SaveError as problem:
            self.kiosk.tell(str(problem))
        else:
            self._finish()


def _outline(corners: Points, colour: theme.Colour) -> Stroke:
    """Its sides are cut into short pieces, so that only what leaves the picture is left out."""
    sides = zip(corners, np.roll(corners, -1, axis=0), strict=True)
    return Stroke([(x, y) for start, end in sides for x, y in np.linspace(start, end, 8).tolist()], colour, 4)


def _frame(box: Box | None) -> list[Stroke]:
    if box is None:
        return []
    left, top, right, bottom = box
    return [Stroke([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], theme.YELLOW, 4)]
