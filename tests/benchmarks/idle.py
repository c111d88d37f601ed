"""What the kiosk costs while nobody plays: `python -m tests.benchmarks.idle [SETTLE_S]`. Needs Linux.

A match is open, off screen, on a rendered 1080p table that a loopback MJPEG server streams at 30 frames a second.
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

SETTLE_S, WATCH_S, RATE = 8, 10, 30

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
import sys, time, cv2
cv2.setNumThreads(1)
stream = cv2.VideoCapture(sys.argv[1])
stream.read()
began = time.process_time()
frames = sum(stream.read()[0] for _ in range(200))
print((time.process_time() - began) / frames)
"""


def processor_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(process):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e6


def watch(title, settle_s, *arguments, phone=None):
    with subprocess.Popen([sys.executable, "-c", _KIOSK, *arguments]) as process:
        time.sleep(settle_s)
        before, sent = processor_s(process), phone and phone.sent
        time.sleep(WATCH_S)
        share = (processor_s(process) - before) / WATCH_S
        rate = f", taking in {(phone.sent - sent) / WATCH_S:.0f} frames a second" if phone else ""
        print(f"{title:36}{share:6.1%} of a core, {megabytes(process):4.0f} MB{rate}")
        process.kill()
    return share


def main():
    settle_s = float(sys.argv[1]) if sys.argv[1:] else SETTLE_S
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy", CLAYMASTER_HOME=name)
        home, begun = Path(name), match("Crab", "Slug").store
        draw(home)
        with closing(Saves(home)) as saves:
            saves.open("idle").write(0, begun.read(0, begun.count()), begun.summary())
        with closing(Phone(load_picture(home / "0.jpg"), frame_s=1 / RATE)) as phone:
            kiosk = watch("kiosk with the camera on", settle_s, "--camera", phone.address, phone=phone)
            decoding = RATE * float(subprocess.check_output([sys.executable, "-c", _DECODING, phone.address]))
        print(f"{'OpenCV only decoding that stream':36}{decoding:6.1%} of a core")
        print(f"the whole kiosk costs {kiosk / decoding:.2f} times what decoding every frame does")
        watch("kiosk with no camera", settle_s)


if __name__ == "__main__":
    main()
