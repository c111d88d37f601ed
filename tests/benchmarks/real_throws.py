"""Live throws on real videos, and on altered copies of them: `python -m tests.benchmarks.real_throws [COPY...]`.

The videos are looked for in ../shared/data/throws, with a labels.jsonl that gives each throw's faces and time of rest.
"""

import json
import math
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.pictures import encode_jpeg
from vision.throws.detector import ThrowWatcher
from vision.throws.jpeg import Jpeg
from vision.throws.pacing import FramePacer

VIDEOS = Path(__file__).parents[3] / "shared" / "data" / "throws"
EARLY_S = 0.6  # The first dice of a throw may stop this long before the last.


@dataclass(frozen=True)
class Copy:
    alter: Callable = lambda picture, number: picture
    start_s: float = 0.0
    fps: float = math.inf
    lost: float = 0.0  # The share of frames that never arrive.


def scaled(factor):
    return lambda picture, _: cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def lit(gain):
    return lambda picture, _: cv2.convertScaleAbs(picture, alpha=gain)


def shifted(picture, shares):
    height, width = picture.shape[:2]
    shift = np.multiply(shares, max(height, width))
    return cv2.warpAffine(picture, np.c_[np.eye(2), shift], (width, height), borderMode=cv2.BORDER_REPLICATE)


def trembling(picture, number):
    return shifted(picture, np.random.default_rng(number).normal(0, 1 / 2000, 2))


def swaying(picture, number):
    return shifted(picture, (math.sin(number / 11) / 200, math.cos(number / 17) / 200))


def noisy(picture, number):
    cv2.setRNGSeed(number)
    return cv2.addWeighted(picture, 0.8, cv2.randu(np.empty_like(picture), (0,) * 3, (20,) * 3), 1, -10)


COPIES = {
    "as filmed": Copy(),
    "10 fps": Copy(fps=10),
    "10 fps, a frame later": Copy(fps=10, start_s=0.03),
    "10 fps, two frames later": Copy(fps=10, start_s=0.065),
    "10 fps, a tenth lost": Copy(fps=10, lost=0.1),
    "10 fps, JPEG": Copy(lambda picture, _: Jpeg(encode_jpeg(picture, 60)), fps=10),
    "7 fps": Copy(fps=7),
    "mirrored": Copy(lambda picture, _: cv2.flip(picture, 1), start_s=0.03),
    "on its side": Copy(lambda picture, _: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE), start_s=0.065),
    "other colours": Copy(lambda picture, _: np.ascontiguousarray(picture[..., [1, 2, 0]])),
    "half size": Copy(scaled(0.5)),
    "two thirds": Copy(scaled(2 / 3), start_s=0.03),
    "half as bright": Copy(lit(0.5)),
    "overexposed": Copy(lit(1.5), start_s=0.065),
    "noisy": Copy(noisy),
    "trembling": Copy(trembling),
    "swaying": Copy(swaying),
    "begun 0.6 s late": Copy(start_s=0.6),
    "begun 0.9 s late": Copy(start_s=0.9),
}


def watch(video, copies):
    """For each copy, its reports as the time and the dice."""
    capture = cv2.VideoCapture(str(video))
    rate, rng = capture.get(cv2.CAP_PROP_FPS), np.random.default_rng(0)
    runs = {name: (ThrowWatcher(), FramePacer(), set()) for name in copies}
    reports = {name: [] for name in copies}
    for watcher, *_ in runs.values():
        watcher.open(6, -math.inf)
    number = 0
    while (picture := capture.read()[1]) is not None:
        for name, (watcher, pacer, sent) in runs.items():
            copy, time_s = copies[name], number / rate
            slot = number if copy.fps > rate else math.floor((time_s - copy.start_s) * copy.fps + 1e-6)
            if time_s >= copy.start_s and slot not in sent:
                sent.add(slot)
                arrives = not (copy.lost and rng.random() < copy.lost)
                if arrives and pacer.takes(time_s) and (throw := watcher.see(copy.alter(picture, number), time_s)):
                    reports[name].append((time_s, throw.dice))
        number += 1
    return reports


def outcome(dice, faces):
    if Counter(die.value for die in dice if not die.doubt) - Counter(faces):
        return "sure and wrong"
    return "dice lost" if len(dice) < len(faces) else "asked" if any(die.doubt for die in dice) else "right"


def judge(reports, throws):
    """Yields the outcome of each throw, with its dice and delay. A report before any throw is invented."""
    owned = defaultdict(list)
    for time_s, dice in reports:
        owned[sum(throw["rest_s"] - EARLY_S <= time_s for throw in throws) - 1].append((time_s, dice))
    yield from (("invented", dice, None) for _, dice in owned[-1])
    for number, throw in enumerate(throws):
        dice = [die for _, some in owned[number] for die in some]
        yield outcome(dice, throw["values"]), dice, owned[number][-1][0] - throw["rest_s"] if dice else None


def main():
    cv2.setNumThreads(1)
    copies = {name: COPIES[name] for name in sys.argv[1:] or COPIES}
    tallies, delays_s = defaultdict(Counter), defaultdict(list)
    for row in map(json.loads, (VIDEOS / "labels.jsonl").read_text().splitlines()):
        for name, reports in watch(VIDEOS / row["file"], copies).items():
            for result, dice, delay_s in judge(reports, row["throws"]):
                tallies[name][result] += 1
                if result == "right":
                    delays_s[name].append(delay_s)
                else:
                    print(f"{row['file']}, {name}: {result}, read {[(die.value, die.doubt) for die in dice]}")
    for name, tally in tallies.items():
        print(f"{name:26}{dict(tally)}, median {statistics.median(delays_s[name] or [math.nan]):.2f} s from rest")
    print("all copies:", dict(sum(tallies.values(), Counter())))


if __name__ == "__main__":
    main()
