"""The way in: choosing and aiming the camera, printing the targets, and starting one of the routes."""

from functools import partial

from ui.art import theme
from ui.controller.errors import SaveError
from ui.controller.set_up.wizard import Route
from ui.touch.screens.base import Screen, Shell
from ui.touch.screens.saved import Saved
from ui.touch.screens.set_up_table.parts import beside
from ui.touch.screens.set_up_table.steps import WizardScreen
from ui.touch.screens.sharing import phone_camera_choice
from ui.touch.screens.sheets import AskText, Pick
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
        if (demo := self.kiosk.controller.demo) is not None:
            demo.clear_for_set_up(False)

    def build(self) -> Element:
        is_demo = self.kiosk.controller.demo is not None
        returning, name = self._visit.can_return and not is_demo, self._visit.camera_name
        camera = Button("Camera", self._pick_camera, art="camera", note=name or "none", key="camera", colour=theme.BLUE)
        printed = Button("Printed targets", self._printed, art="log", key="printed", size=32)
        side = Column(
            Card(Label(self._advice(returning), 32), margin=22),
            *(() if is_demo else (camera.fixed(110), printed.fixed(theme.TARGET))),
        )
        start = Button(
            "From the start" if returning else "Start",
            partial(self._start, "blank"),
            art="again" if returning else "next",
            key="start",
            colour=theme.DOUGH if returning else theme.GREEN,
            size=34,
        )
        quick = Button(
            "Same table: quick", partial(self._start, "return"), art="next", key="quick", colour=theme.GREEN, size=34
        )
        return self.page(
            "Set up table",
            "camera",
            beside(self.kiosk, LivePicture(self._feed), side),
            start if self._visit.has_picture else None,
            quick if returning else None,
        )

    def _advice(self, returning: bool) -> str:
        if not self._visit.has_picture:
            return (
                self.kiosk.controller.devices.camera_error
                or "Choose a camera. Or go back: hands and thumbs measure just as well."
            )
        if returning:
            return "This camera has been set up before. Stand it where it stood, or start again with a blank sheet."
        return "Stand the camera high, with the table's edges in view. Fetch one blank sheet of A4 or Letter."

    def _start(self, route: Route) -> None:
        if (demo := self.kiosk.controller.demo) is not None:
            demo.clear_for_set_up(True)
        self.kiosk.open(WizardScreen(self.kiosk, self._visit.start(route), self._feed, self.close))

    def _pick_camera(self) -> None:
        typed = AskText(
            self.kiosk, "Address or file", lambda text: self._visit.use_camera(text.strip() or None), capitals=False
        )
        choices = [
            (name, "", partial(self._visit.use_camera, source)) for name, source in self.kiosk.controller.cameras()
        ]
        other = "Another camera", "A stream, or a file", partial(self.kiosk.open, typed)
        self.kiosk.open(Pick(self.kiosk, "Which camera?", [*choices, phone_camera_choice(self.kiosk), other]))

    def _printed(self) -> None:
        start = "Set up with them", "More exact, and slower", partial(self._start, "printed")
        files = [
            (paper.title(), "Save a file to print", partial(self._write_sheets, paper)) for paper in self._visit.papers
        ]
        self.kiosk.open(Pick(self.kiosk, "Printed targets", [start, *files] if self._visit.has_picture else files))

    def _write_sheets(self, paper: str) -> None:
        try:
            path = self._visit.save_targets(paper)
        except SaveError as problem:
            self.kiosk.tell(str(problem))
        else:
            self.kiosk.open(Saved(self.kiosk, path, "The sheets are saved", "Open them, and print at 100%."))
