"""One visit to Set up table: choosing the camera, the sheets to print, and starting the wizard."""

from collections.abc import Callable
from pathlib import Path

from calibration.paper import PAPERS
from calibration.targets import targets_pdf
from hardware.sensors.interface import Sensors
from ui.controller.files import save_file
from ui.controller.set_up.wizard import Route, Wizard, can_return


class SetUpVisit:
    """Call `close` at the end. Unless a new set-up was saved, that goes back to the camera of the last one."""

    papers = tuple(PAPERS)

    def __init__(
        self, sensors: Sensors, folder: Path, camera: Callable[[], str | None], use_camera: Callable[[str | None], None]
    ) -> None:
        self.use_camera = use_camera
        self._sensors, self._folder, self._camera = sensors, folder, camera
        self._camera_before, self._measured_before = camera(), sensors.status.measures
        self._wizard: Wizard | None = None

    @property
    def camera_name(self) -> str:
        return self._sensors.camera_name

    @property
    def has_picture(self) -> bool:
        return self._sensors.newest_frame() is not None

    @property
    def can_return(self) -> bool:
        return can_return(self._sensors)

    def start(self, route: Route) -> Wizard:
        self._stop()
        self._wizard = Wizard(self._sensors, route)
        return self._wizard

    def save_targets(self, paper: str) -> Path:
        """Raises SaveError."""
        return save_file(self._folder / f"targets-{paper}.pdf", targets_pdf(paper))

    def close(self) -> None:
        self._stop()
        saved = self._wizard is not None and self._wizard.saved
        if self._measured_before and not saved and self._camera() != self._camera_before:
            self.use_camera(self._camera_before)

    def _stop(self) -> None:
        if self._wizard is not None:
            self._wizard.close()
