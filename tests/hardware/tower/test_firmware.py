"""The firmware that ships, against the host code that ships. Only the pins are stand-ins."""

import shutil
import subprocess
import time

import pytest

from hardware.rig import open_rig
from hardware.sensors.interface import DiceWanted
from hardware.tower.firmware import pico_tower
from hardware.tower.firmware.pico_tower import BLINK_MS, BLOCKED_MS, REARM_MS, Firmware
from hardware.tower.link import Tower
from hardware.tower.ports import AnyPort, Port
from hardware.tower.protocol import Drop
from tests.hardware.scenes import Scripted, mat
from tests.hardware.tables import watched
from tests.hardware.tower.wires import Cable
from tests.hardware.waiting import Inbox, faces, until

# A die that is too quick for polling: the interrupt fires, but the pin never reads low.
MACHINE = """
import os

class Pin:
    IN = OUT = PULL_UP = IRQ_FALLING = 0

    def __init__(self, *arguments):
        pass

    def irq(self, handler, trigger, hard):
        self.handler = handler

    def value(self, lit=None):
        if lit is None and "die" in os.listdir():
            os.remove("die")
            self.handler(self)
        if lit:
            open("lit", "w").close()
        return 1
"""


def drops(*ticks):
    said = []
    firmware = Firmware(said.append)
    for elapsed_ms, cut in ticks:
        firmware.tick(elapsed_ms, cut)
    return said.count("DROP")


def test_a_handful_is_one_drop_and_the_next_handful_another():
    handful = [(5, True), (80, False), (5, True), (300, False), (5, True), (REARM_MS, False)]
    assert [drops((REARM_MS, False), *handful * count) for count in (1, 2)] == [1, 2]


def test_a_beam_that_is_blocked_from_the_start_is_no_throw_and_blinks_the_lamp():
    said, lamps = [], set()
    firmware = Firmware(said.append)
    firmware.tick(BLOCKED_MS, cut=True)
    for _ in range(2):
        firmware.tick(BLINK_MS, cut=True)
        lamps.add(firmware.lamp)
    assert (said, lamps) == (["HELLO pico-beam"], {True, False})


@pytest.mark.slow
def test_dice_through_the_beam_are_read_by_the_camera(home, closed_later):
    cable, camera = closed_later(Cable()), Scripted(mat())
    firmware = Firmware(lambda line: cable.send(f"{line}\r\n".encode()))
    rig = closed_later(open_rig(home, None, cable.device))
    rig.use_camera(camera)
    watched(rig)
    rig.want(DiceWanted(5, 2, 6))

    def lamp_is_lit():
        for byte in cable.receive():
            firmware.hear(bytes([byte]))
        firmware.tick(REARM_MS, cut=False)
        return firmware.lamp

    until(lamp_is_lit)
    firmware.tick(5, cut=True)
    assert not firmware.lamp
    camera.picture = mat(3, 6)
    thrown = Inbox(rig).landed()
    assert (thrown.serial, thrown.source, faces(thrown)) == (5, "camera", [3, 6])


@pytest.mark.slow
def test_auto_finds_the_firmware_and_hears_it_drop(closed_later):
    cable, reports = closed_later(Cable()), []
    firmware = Firmware(lambda line: cable.send(f"{line}\r\n".encode()))
    tower = closed_later(Tower(AnyPort(115200, lambda: [Port(cable.device, "Pico")], patience_s=60), reports.append))

    def introduced():
        for byte in cable.receive():
            firmware.hear(bytes([byte]))
        return tower.name

    assert until(introduced) == "pico-beam"
    firmware.tick(REARM_MS, cut=False)
    firmware.tick(5, cut=True)
    assert until(lambda: reports)[0].message == Drop()


@pytest.mark.skipif(shutil.which("micropython") is None, reason="MicroPython is not installed")
def test_the_whole_file_runs_under_micropython(tmp_path, closed_later):
    shutil.copy(pico_tower.__file__, tmp_path / "main.py")
    (tmp_path / "pins.py").write_text(MACHINE)
    cable, reports = closed_later(Cable()), []
    boot = "import sys, pins; sys.modules['machine'] = pins; exec(open('main.py').read(), {'__name__': '__main__'})"
    with subprocess.Popen(
        ["micropython", "-c", boot], stdin=cable.tower_end, stdout=cable.tower_end, cwd=tmp_path
    ) as pico:
        try:
            finder = AnyPort(115200, lambda: [Port(cable.device, "Pico")], patience_s=60)
            tower = closed_later(Tower(finder, reports.append))
            tower.want(DiceWanted(1, 2, 6), 0.0)
            until((tmp_path / "lit").exists)
            time.sleep(REARM_MS / 1000)
            (tmp_path / "die").touch()
            assert (until(lambda: reports)[0].message, tower.name) == (Drop(), "pico-beam")
        finally:
            pico.kill()
