"""The app without a screen: the saved matches, the open one, the settings and the devices."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hardware.sensors.clock import Clock
from hardware.sensors.interface import DeviceError, Sensors
from hardware.sensors.status import Status
from hardware.speech.voice import Voice
from hardware.storage.log_file import where_logged
from hardware.storage.settings import Settings, SettingsStore
from rules.ruleset import Setup
from ui.controller.coordinator import Coordinator
from ui.controller.errors import MatchError, SaveError
from ui.controller.games import DEFAULT_GAME, GAMES
from ui.controller.library import Champion, Listed, MatchLibrary, Opened
from ui.controller.match import Match

if TYPE_CHECKING:
    from hardware.camera.reader import Source
    from ui.controller.demo import Demo
    from ui.controller.set_up.visit import SetUpVisit
    from vision.pictures import Picture


class Controller:
    """One match is open at a time, as `match`. Opening one raises MatchError if it cannot be done.

    With `assume`, a distance that the players can judge by eye is not asked when no camera can measure it.
    """

    def __init__(
        self,
        folder: Path,
        sensors: Sensors,
        *,
        assume: bool = True,
        demo: "Demo | None" = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.folder, self.demo, self.clock = folder, demo, clock
        self.match: Match | None = None
        self.voice = Voice()
        self._sensors, self._assume = sensors, assume
        self._library = MatchLibrary(folder)
        self._settings_store = SettingsStore(folder)
        self._settings = self._settings_store.load()
        self._coordinator: Coordinator | None = None
        self._notices: list[str] = []

    def take_notices(self) -> list[str]:
        """Sentences for the user, such as that a damaged file was set aside. Each is given once."""
        waiting = (
            self._settings_store.notices,
            self._library.take_notices(),
            self._notices,
            self._sensors.take_notices(),
        )
        notices = list(dict.fromkeys(chain(*waiting)))
        for given in waiting:
            given.clear()
        return notices

    def unsaved(self) -> str | None:
        """After one more try, why some match's steps are still only in memory. Quitting would lose them."""
        return self._library.saves.unsaved()

    def fault_notice(self) -> str:
        """What to tell the user after an unexpected error has been logged."""
        if (error := self.unsaved()) is not None:
            return f"Something went wrong, and some steps are not saved yet. {error} {where_logged()}"
        return f"Something went wrong, but no step is lost. {where_logged()}"

    def close(self) -> None:
        self.leave()
        self.voice.close()
        self._sensors.close()
        self._library.close()

    # Settings and devices

    @property
    def settings(self) -> Settings:
        return self._settings

    def change_settings(self, **changes: Any) -> None:
        """They hold from now on, devices included. What cannot be used or saved is told in a notice."""
        settings = replace(self._settings, **changes)
        try:
            self._sensors.configure(settings, changes)
            self._settings = settings
            self._settings_store.save(settings)
        except (DeviceError, SaveError) as problem:
            self._notices.append(str(problem))

    def house_rules(self, game: str) -> str:
        """The host's, as TOML text. Raises SaveError."""
        return self._settings_store.house_rules(game)

    def save_house_rules(self, game: str, text: str, *, keep_old: bool = False) -> None:
        """With `keep_old`, the present file is set aside first. Raises SaveError."""
        self._settings_store.save_house_rules(game, text, damaged=keep_old)

    @property
    def devices(self) -> Status:
        return self._sensors.status

    def picture(self, *, newest: bool = False) -> "Picture | None":
        """The camera's live picture. While nothing moves it is renewed only now and then, unless `newest` is asked."""
        frame = self._sensors.newest_frame() if newest else self._sensors.frame_to_show()
        return None if frame is None else frame.picture

    def override_camera(self, source: "Source | None") -> None:
        """Use a phone's camera without saving the choice, or with None go back to the one before."""
        self._sensors.override_camera(source)

    def cameras(self) -> list[tuple[str, str]]:
        """Those that are plugged in, each as a name and the setting that picks it."""
        from hardware.camera.sources.webcams import list_webcams  # It loads OpenCV.

        return [(webcam.name, webcam.source) for webcam in list_webcams()]

    def borrow_camera(self, source: str | None) -> None:
        """Use a camera for a moment, without saving the choice. None goes back to the host's."""
        try:
            self._sensors.configure(self._settings if source is None else replace(self._settings, camera=source))
        except DeviceError as problem:
            self._notices.append(str(problem))

    def towers(self) -> list[tuple[str, str]]:
        """The serial ports, likewise."""
        from hardware.tower.ports import list_ports

        return [(f"{port.name} ({port.device})", port.device) for port in list_ports()]

    def set_up_table(self) -> "SetUpVisit":
        from ui.controller.set_up.visit import SetUpVisit  # It loads OpenCV.

        return SetUpVisit(self._sensors, self.folder, lambda: self._settings.camera, self._use_camera)

    def _use_camera(self, source: str | None) -> None:
        self.change_settings(camera=source)

    # Matches

    def matches(self) -> list[Listed]:
        """Newest first."""
        return self._library.matches()

    def warm_up(self) -> Iterator[None]:
        """Work for idle moments, in short steps."""
        return self._library.rosters.warm_up()

    def champions(self) -> list[Champion]:
        return self._library.champions()

    def export(self) -> Sequence[Path]:
        """Write every match, and the roster, to new files in the save folder. Raises SaveError."""
        from ui.controller.transfer import export

        path = self.folder / "exports" / f"claymaster-{datetime.now():%Y-%m-%d-%H%M%S}.json"
        with suppress(OSError):  # Writing the file fails too, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
        return export(self.folder, path, (), (), force=True).files

    def exists(self, name: str) -> bool:
        return self._library.exists(name)

    def new_match(
        self,
        game: str = DEFAULT_GAME,
        name: str | None = None,
        seed: int | None = None,
        house_rules: str | None = None,
        preset: str = "",
    ) -> Match:
        """Start a match, under the host's stored house rules unless others are given as TOML text."""
        setup = replace(self._setup(game, house_rules), preset=preset)
        return self._enter(self._library.begin(GAMES[game], setup, name, seed))

    def rematch(self, name: str) -> Match:
        """Play a finished match again, with its seats and rules."""
        self.resume(name)
        assert self._coordinator is not None
        last, winners = self._coordinator.referee, self._coordinator.following.winners()
        match = self._enter(self._library.begin(last.ruleset, last.rematch(self._setup(last.ruleset.name, None))))
        self._coordinator.following.welcome(winners)
        return match

    def resume(self, name: str) -> Match:
        """Open a saved match at the question that was open."""
        if self.match is not None and self.match.name == name:
            return self.match
        return self._enter(self._library.open(name))

    def leave(self) -> None:
        """Close the open match."""
        self._stop()
        self._library.put_away()

    def _stop(self) -> None:
        if self._coordinator is not None:
            self._coordinator.close()
        self._coordinator = self.match = None

    def _setup(self, game: str, house_rules: str | None) -> Setup[Any]:
        try:
            text = self.house_rules(game) if house_rules is None else house_rules
        except SaveError as problem:
            raise MatchError(str(problem)) from problem
        return Setup(secrets.token_hex(8), text)

    def _enter(self, opened: Opened) -> Match:
        self._stop()
        photo = partial(self._library.earlier_photo, opened)
        self._coordinator = Coordinator(
            *opened, self._sensors, assume=self._assume, clock=self.clock, earlier_photo=photo
        )
        self.match = Match(self._coordinator)
        self._notices += filter(None, [opened.referee.notice])
        return self.match
