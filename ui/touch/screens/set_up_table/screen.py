"""The way in: choosing and aiming the camera, printing the targets, and starting a first or a return visit."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from calibration.targets import PAPERS, targets_pdf
from hardware.camera.sources.webcams import list_webcams
from hardware.rig import Rig
from hardware.storage.files import cause_of, write_whole
from ui.controller.set_up.wizard import Wizard, can_return
from ui.touch import theme
from ui.touch.screens.base import Screen
from ui.touch.screens.set_up_table.parts import beside
from ui.touch.screens.set_up_table.steps import WizardScreen
from ui.touch.screens.sheets import AskText, Notice, Pick
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.layout import Column, Element
from ui.touch.widgets.live import Feed, LivePicture

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk


class SetUpTable(Screen):
    def __init__(self, kiosk: "Kiosk") -> None:
        super().__init__(kiosk)
        self._sensors = kiosk.venue.sensors
        self._feed = Feed(self._sensors.newest_frame)
        # Leaving without a new set-up goes back to the camera that the last one belongs to.
        self._restore = self._sensors.status.measures
        self._camera_before = kiosk.venue.settings.camera

    @property
    def _rig(self) -> Rig | None:
        """The rig, if it has a picture."""
        return self._sensors if isinstance(self._sensors, Rig) and self._sensors.newest_frame() is not None else None

    def stamp(self) -> object:
        return self._feed.size_px, self._sensors.status, self._rig is not None and can_return(self._rig)

    def tick(self) -> None:
        if self.kiosk.top is self:
            self._feed.update()

    def closed(self) -> None:
        if self._restore and self.kiosk.venue.settings.camera != self._camera_before:
            self._use(self._camera_before)

    def build(self) -> Element:
        rig = self._rig
        returning = rig is not None and can_return(rig)
        name = self._sensors.camera_name if isinstance(self._sensors, Rig) else ""
        side = Column(
            Card(Label(self._advice(returning), 32), margin=22),
            Button(
                "Camera", self._pick_camera, art="camera", note=name or "none", key="camera", colour=theme.BLUE
            ).fixed(110),
            Button("Sheets to print", self._pick_paper, art="log", key="print", size=32).fixed(theme.TARGET),
        )
        start = partial(Button, size=34)
        return self.page(
            "Set up table",
            "camera",
            beside(self.kiosk, LivePicture(self._feed), side),
            None
            if rig is None
            else start(
                "From the start" if returning else "Start",
                partial(self._start, rig, False),
                art="again" if returning else "next",
                key="start",
                colour=theme.DOUGH if returning else theme.GREEN,
            ),
            start("Same camera: quick", partial(self._start, rig, True), art="next", key="quick", colour=theme.GREEN)
            if rig is not None and returning
            else None,
        )

    def _advice(self, returning: bool) -> str:
        if self._rig is None:
            return (
                self._sensors.status.camera_error
                or "Choose a camera. Or go back: hands and thumbs measure just as well."
            )
        aim = "Aim the camera straight down, with the whole mat in view."
        return (
            f"{aim} This camera is known, so the corner tags are enough."
            if returning
            else f"{aim} You need the printed sheets."
        )

    def _start(self, rig: Rig, returning: bool) -> None:
        self.kiosk.open(WizardScreen(self.kiosk, Wizard(rig, returning=returning), self._feed, self._finish))

    def _finish(self, saved: bool) -> None:
        self._restore &= not saved
        self.close()

    def _use(self, source: str | None) -> None:
        self.kiosk.venue.change_settings(replace(self.kiosk.venue.settings, camera=source))

    def _pick_camera(self) -> None:
        typed = AskText(self.kiosk, "Address or file", lambda text: self._use(text.strip() or None), capitals=False)
        choices = [(webcam.name, "", partial(self._use, webcam.source)) for webcam in list_webcams()]
        other = "Another camera", "A phone's stream, or a file", partial(self.kiosk.open, typed)
        self.kiosk.open(Pick(self.kiosk, "Which camera?", [*choices, other]))

    def _pick_paper(self) -> None:
        choices = [(paper.title(), "", partial(self._write_sheets, paper)) for paper in PAPERS]
        self.kiosk.open(Pick(self.kiosk, "Which paper?", choices))

    def _write_sheets(self, paper: str) -> None:
        path = self.kiosk.venue.folder / f"targets-{paper}.pdf"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, targets_pdf(paper))
        except OSError as problem:
            self.kiosk.tell(f"The sheets cannot be saved, as {cause_of(problem)}; mend that and try again.")
        else:
            self.kiosk.open(Notice(self.kiosk, f"Print this file at 100%: {path}", "log", "Saved"))
