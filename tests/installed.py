"""Run by .ci/check-install, with the Python of a copy installed outside the checkout."""

import importlib.util
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np

import main
from vision.pictures import encode_jpeg
from vision.synthetic.dice import paint_dice, scatter

CHECKOUT = Path(__file__).resolve().parents[1]
PHOTOGRAPH = CHECKOUT.parent / "shared" / "data" / "dice" / "damiantab" / "dice61.jpg"


def reads_dice():
    path = PHOTOGRAPH
    if not path.exists():
        print("The optional photographs are absent, so the dice are drawn.")
        path, picture = Path("drawn.jpg"), np.full((480, 640, 3), (60, 120, 50), np.uint8)
        paint_dice(picture, scatter([4, 5, 6], (50, 50, 590, 430), 50, np.random.default_rng(1)))
        path.write_bytes(encode_jpeg(picture))
    printed = subprocess.check_output([Path(sys.executable).with_name("claymaster"), "dice", path, "--json"])
    assert sorted(die["value"] for die in json.loads(printed)["dice"]) == [4, 5, 6]


def opens_the_demo():
    measuring = threading.Event()

    def quit_once_it_measures():
        deadline = time.monotonic() + 120
        while not measuring.is_set() and time.monotonic() < deadline:
            time.sleep(0.2)
            app = getattr(sys.modules.get("ui.touch.app"), "KioskApp", None)
            running = app and app.get_running_app()
            if running and running.root and running.kiosk.controller.devices.measures:
                measuring.set()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=quit_once_it_measures, daemon=True).start()
    assert main.main(["demo"]) == 0
    assert measuring.is_set()


if __name__ == "__main__":
    assert CHECKOUT not in Path(main.__file__).parents
    assert importlib.util.find_spec("vision.training") is None
    reads_dice()
    opens_the_demo()
