"""The host's choices."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ui.art import theme
from ui.controller.errors import SaveError
from ui.touch.screens.base import Screen
from ui.touch.screens.saved import Saved
from ui.touch.screens.sharing import phone_camera_choice
from ui.touch.screens.sheets import HOST_CODE_DIGITS, AskNumber, AskText, Pick
from ui.touch.widgets.basics import Action, Art, Button, Label
from ui.touch.widgets.layout import Column, Element, Grid

_ROTATIONS = (0, 90, 180, 270)


class SettingsScreen(Screen):
    def stamp(self) -> object:
        return self.kiosk.controller.devices, self._error()

    def build(self) -> Element:
        settings, status = self.kiosk.controller.settings, self.kiosk.controller.devices
        turned = _ROTATIONS[(_ROTATIONS.index(settings.rotation) + 1) % len(_ROTATIONS)]
        tiles: list[tuple[str, str, str, Art, Action]] = [
            ("camera", "Camera", status.camera_label, "camera", self._pick_camera),
            ("tower", "Dice tower", status.tower, "tower", self._pick_tower),
            (
                "mute",
                "Sound",
                "off" if settings.mute else "on",
                "mute" if settings.mute else "sound",
                partial(self._change, mute=not settings.mute),
            ),
            (
                "caller",
                "Voice",
                "on" if settings.caller else "off",
                "talk",
                partial(self._change, caller=not settings.caller),
            ),
            (
                "motion",
                "Animation",
                "off" if settings.reduced_motion else "on",
                "splat",
                partial(self._change, reduced_motion=not settings.reduced_motion),
            ),
            (
                "record",
                "Record throws",
                "on" if settings.record_throws else "off",
                "camera",
                partial(self._change, record_throws=not settings.record_throws),
            ),
            ("export", "Export", "matches and champions", "log", self._export),
            ("host_code", "Host code", "set" if settings.host_code else "none", "lock", self._ask_code),
            (
                "fullscreen",
                "Full screen",
                f"{'on' if settings.fullscreen else 'off'} at the next start",
                "target",
                partial(self._change, fullscreen=not settings.fullscreen),
            ),
            (
                "rotation",
                "Turn screen",
                f"{settings.rotation}° at the next start",
                "again",
                partial(self._change, rotation=turned),
            ),
        ]
        buttons = (
            Button(text, action, art=art, note=note, key=key, colour=theme.pale(theme.playful(index)), margin=22)
            for index, (key, text, note, art, action) in enumerate(tiles)
        )
        advice = Label(error).fixed(theme.TARGET) if (error := self._error()) else None
        return self.page("Settings", "settings", Column(Grid(buttons, (390, 190)), advice))

    def _error(self) -> str:
        """How to mend a device that is not ready."""
        status = self.kiosk.controller.devices
        voice_error = self.kiosk.controller.voice.error if self.kiosk.controller.settings.caller else None
        return " ".join(filter(None, (status.camera_error, status.tower_error))) or voice_error or ""

    def _change(self, **changes: Any) -> None:
        self.kiosk.controller.change_settings(**changes)

    def _export(self) -> None:
        try:
            first, *more = self.kiosk.controller.export()
        except SaveError as problem:
            self.kiosk.tell(str(problem))
        else:
            advice = f"It goes on in more files, in {first.parent}." if more else "It holds the players' secrets too."
            self.kiosk.open(Saved(self.kiosk, first, "Everything is exported", advice))

    def _ask_code(self) -> None:
        def repeated(first: str, second: str) -> None:
            if first == second:
                self._change(host_code=first)
            else:
                self.kiosk.tell("The two codes differ, so nothing was changed. Try again.")

        def ask(title: str, then: Callable[[str], object]) -> None:
            self.kiosk.open(AskNumber(self.kiosk, title, then, digits=HOST_CODE_DIGITS, hidden=True))

        choices: list[tuple[str, str, Action]] = [
            (
                "Set a code",
                "It guards the host's screens and Quit",
                partial(ask, "New code", lambda code: ask("Once more", partial(repeated, code))),
            ),
            ("No code", "", partial(self._change, host_code="")),
        ]
        self.kiosk.open(Pick(self.kiosk, "Host code", choices))

    def _pick_camera(self) -> None:
        self._pick("camera", self.kiosk.controller.cameras(), "A stream, or a file")

    def _pick_tower(self) -> None:
        self._pick(
            "tower", [("Find it for me", "auto"), *self.kiosk.controller.towers()], "A serial port, or a pyserial URL"
        )

    def _pick(self, device: str, found: list[tuple[str, str]], hint: str) -> None:
        if self.kiosk.controller.demo is not None:
            self.kiosk.tell("The demo keeps its drawn table. Start Clay Master without it to pick a device.")
            return

        def chosen(source: str) -> None:
            self._change(**{device: source.strip() or None})

        present = getattr(self.kiosk.controller.settings, device) or ""
        typing = AskText(self.kiosk, f"The {device}'s address", chosen, present, capitals=False)
        choices: list[tuple[str, str, Action]] = [(name, "", partial(chosen, source)) for name, source in found]
        choices += [phone_camera_choice(self.kiosk)] if device == "camera" else []
        choices += [
            ("Type an address", hint, partial(self.kiosk.open, typing)),
            (f"No {device}", "", partial(chosen, "")),
        ]
        self.kiosk.open(Pick(self.kiosk, f"Which {device}?", choices))
