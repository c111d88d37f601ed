"""The way in: choosing and aiming the camera, printing the targets, and starting a first or a return visit."""

from functools import partial

from ui.art import theme
from ui.controller.errors import SaveError
from ui.touch.screens.base import Screen, Shell
from ui.touch.screens.set_up_table.parts import beside
from ui.touch.screens.set_up_table.steps import WizardScreen
from ui.touch.screens.sheets import AskText, Notice, Pick
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.layout import Column, Element
from ui.touch.widgets.live import Feed, LivePicture


class SetUpTable(Screen):
    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        self._visit = kiosk.controller.set_up_table()
        self._feed = Feed(partial(kiosk.controller.picture, newest=True))

    def stamp(self) -> object:
        return self._feed.size_px, self.kiosk.controller.devices, self._visit.can_return

    def tick(self) -> None:
        if self.kiosk.top is self:
            self._feed.update()

    def closed(self) -> None:
        self._visit.close()

    def build(self) -> Element:
        returning, name = self._visit.can_return, self._visit.camera_name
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
            if not self._visit.has_picture
            else start(
                "From the start" if returning else "Start",
                partial(self._start, False),
                art="again" if returning else "next",
                key="start",
                colour=theme.DOUGH if returning else theme.GREEN,
            ),
            start("Same camera: quick", partial(self._start, True), art="next", key="quick", colour=theme.GREEN)
            if returning
            else None,
        )

    def _advice(self, returning: bool) -> str:
        if not self._visit.has_picture:
            return (
                self.kiosk.controller.devices.camera_error
                or "Choose a camera. Or go back: hands and thumbs measure just as well."
            )
        aim = "Aim the camera straight down, with the whole mat in view."
        return (
            f"{aim} This camera is known, so the corner tags are enough."
            if returning
            else f"{aim} You need the printed sheets."
        )

    def _start(self, returning: bool) -> None:
        self.kiosk.open(WizardScreen(self.kiosk, self._visit.start(returning=returning), self._feed, self.close))

    def _pick_camera(self) -> None:
        typed = AskText(
            self.kiosk, "Address or file", lambda text: self._visit.use_camera(text.strip() or None), capitals=False
        )
        choices = [
            (name, "", partial(self._visit.use_camera, source)) for name, source in self.kiosk.controller.cameras()
        ]
        other = "Another camera", "A phone's stream, or a file", partial(self.kiosk.open, typed)
        self.kiosk.open(Pick(self.kiosk, "Which camera?", [*choices, other]))

    def _pick_paper(self) -> None:
        choices = [(paper.title(), "", partial(self._write_sheets, paper)) for paper in self._visit.papers]
        self.kiosk.open(Pick(self.kiosk, "Which paper?", choices))

    def _write_sheets(self, paper: str) -> None:
        try:
            path = self._visit.save_targets(paper)
        except SaveError as problem:
            self.kiosk.tell(str(problem))
        else:
            self.kiosk.open(Notice(self.kiosk, f"Print this file at 100%: {path}", "log", "Saved"))
