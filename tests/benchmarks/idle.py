"""What the kiosk costs while nobody plays: `python -m tests.benchmarks.idle`. Needs Linux.

A match is open, off screen, on a rendered 1080p table that a loopback MJPEG server streams like a phone.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from hardware.storage.saves import Saves
from tests.benchmarks.frames import draw
from tests.hardware.scenes import Phone
from tests.rules.claydonia.playing import match
from vision.pictures import load_picture

SETTLE_S, WATCH_S = 8, 10

_KIOSK = """
import sys, main
from ui.touch.launch import open_window
open_window()
from ui.touch.app import KioskApp
on_start = KioskApp.on_start
KioskApp.on_start = lambda app: (on_start(app), app.kiosk.play(lambda: app.kiosk.controller.resume("idle")))
main.main(sys.argv[1:])
"""
_DECODING = """
import sys, cv2
stream = cv2.VideoCapture(sys.argv[1])
while stream.read()[0]: pass
"""


def processor_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def watch(title, code, *arguments):
    with subprocess.Popen([sys.executable, "-c", code, *arguments]) as process:
        time.sleep(SETTLE_S)
        before = processor_s(process)
        time.sleep(WATCH_S)
        share = (processor_s(process) - before) / WATCH_S
        kilobytes = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
        process.kill()
    print(f"{title:36}{share:5.0%} of a core, {kilobytes * 1024 / 1e6:4.0f} MB")


def main():
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy", CLAYMASTER_HOME=name)
        home, begun = Path(name), match("Crab", "Slug").store
        draw(home)
        with closing(Saves(home)) as saves:
            saves.open("idle").write(0, begun.read(0, begun.count()), begun.summary())
        with closing(Phone(load_picture(home / "0.jpg"))) as phone:
            watch("kiosk with the camera on", _KIOSK, "--camera", phone.address)
            watch("OpenCV only decoding that stream", _DECODING, phone.address)
        watch("kiosk with no camera", _KIOSK)


if __name__ == "__main__":
    main()
