"""How soon mishaps show and clear, and what a flooding tower costs: `python -m tests.benchmarks.mishaps`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import cv2

from hardware.rig import open_rig
from tests.hardware.scenes import Phone, mat
from tests.hardware.tower.wires import Cable
from tests.hardware.waiting import until

OUTAGES_S = (2.05, 3.15, 4.25, 5.35, 6.45)  # Out of step with the retries.
FLOODS = {"quiet": b"", "endless line": b"x", "short lines": b"?\n", "rolls": b"ROLL 1 d6 3 5\n"}


def seconds_until(condition):
    start = time.monotonic()
    until(condition)
    return time.monotonic() - start


def mishap(phone, rig, mode, lasting_s):
    time.sleep(1.5)
    phone.mode, phone.picture = ("live", mat(3) // 16) if mode == "dark" else (mode, mat(3))
    shown, word = seconds_until(lambda: rig.status.camera != "ready"), rig.status.camera
    time.sleep(lasting_s)
    phone.mode, phone.picture = "live", mat(3)
    return shown, seconds_until(lambda: rig.status.camera == "ready"), word


def plain_opencv_stall():
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    with closing(Phone(mat(3))) as phone:
        capture = cv2.VideoCapture(phone.address, cv2.CAP_FFMPEG)
        capture.read()
        phone.mode = "stalled"
        return seconds_until(lambda: not capture.read()[0])


def flooded(home, pattern):
    """A pseudo-terminal has no baud rate, so this is far more than a real tower could send."""
    script = f"import os\nwhile {pattern!r}: os.write(1, {pattern!r} * 2000)"
    with closing(Cable()) as cable, closing(open_rig(home, None, cable.device)) as rig:
        flood, late = subprocess.Popen([sys.executable, "-c", script], stdout=cable.tower_end), []
        began, others = time.monotonic(), time.process_time() - time.thread_time()
        for _ in range(240):
            due = time.perf_counter() + 1 / 60
            time.sleep(1 / 60)
            rig.take()
            late.append(1000 * (time.perf_counter() - due))
            cable.receive()
        share = (time.process_time() - time.thread_time() - others) / (time.monotonic() - began)
        flood.kill()
        flood.wait()
    return (
        f"{share:.0%} of a core; 95 in 100 screen frames are under {statistics.quantiles(late, n=20)[-1]:.1f} ms late"
    )


def worst_of(home, mode):
    with closing(Phone(mat(3))) as phone, closing(open_rig(home, phone.address, None)) as rig:
        until(rig.newest_frame)
        shown, back, words = zip(*(mishap(phone, rig, mode, outage) for outage in OUTAGES_S), strict=True)
    return f"{mode}: {'/'.join(set(words))} in {max(shown):.2f} s, back in {max(back):.2f} s at worst"


def main():
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(5) as side_by_side:
        baseline = side_by_side.submit(plain_opencv_stall)
        print(*side_by_side.map(worst_of, [Path(home)] * 4, ("off", "stalled", "frozen", "dark")), sep="\n")
        print(f"baseline: OpenCV's own read notices a stall in {baseline.result():.0f} s")
        for name, pattern in FLOODS.items():
            print(f"tower, {name}: {flooded(Path(home), pattern)}")


if __name__ == "__main__":
    main()
