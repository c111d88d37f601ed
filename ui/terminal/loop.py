"""Waits for the keyboard and the devices, whichever speaks first."""

from collections.abc import Sequence
from typing import Protocol

from hardware.sensors.keyboard import Keyboard, LineTooLong
from hardware.sensors.status import DeviceState
from ui.controller.app import Controller
from ui.controller.client import TableClient

_POLL_S = 0.02


class Dialogue(Protocol):
    """How lines in and out are worded."""

    def show(self, error: str | None = None, notices: Sequence[str] = ()) -> None:
        """Print what has happened and the open question."""

    def tell_status(self, device: str, status: str, error: str | None) -> None:
        """A device has come, gone or changed. `error` says how to mend it."""

    def hear(self, line: str) -> None:
        """Act on a line and print the outcome. Raises EOFError if the player has asked to leave."""


def converse(
    controller: Controller, client: TableClient, dialogue: Dialogue, keyboard: Keyboard, notices: Sequence[str]
) -> None:
    """Play until the input ends. A finished match stays open, since its last step can still be undone."""
    dialogue.show(notices=[*controller.take_notices(), *notices])
    told: dict[str, tuple[str, str | None]] = dict.fromkeys(("camera", "tower"), (DeviceState.NONE, None))
    while True:
        try:
            line = keyboard.line(_POLL_S)
            if line is not None:
                dialogue.hear(line)
        except LineTooLong as problem:
            dialogue.show(str(problem))
        except EOFError:
            return
        before = _standing(client)
        client.match.poll()
        client.refresh()
        if (notices := controller.take_notices()) or _standing(client) != before:
            dialogue.show(notices=notices)
        devices = client.view.devices
        for device, status in (
            ("camera", (devices.camera_label, devices.camera_error)),
            ("tower", (devices.tower, devices.tower_error)),
        ):
            if status != told[device]:
                told[device] = status
                dialogue.tell_status(device, *status)


def _standing(client: TableClient) -> object:
    """What a terminal shows; the camera also reports things that only a live picture could."""
    return client.view.serial, client.view.doubt, client.refusal, client.view.measure
