"""Live throws on drawn film, among nudges and hands, and what a 1080p frame costs.

python -m tests.benchmarks.throws [TABLES]
"""

import statistics
import sys
import time
from collections import Counter

import cv2
import numpy as np

from tests.benchmarks.dice_photographs import best_ms
from tests.vision.filming import Film
from vision.dice.reader import read_dice
from vision.stillness import Stillness
from vision.synthetic.dice import scatter
from vision.synthetic.dice_backdrops import random_backdrop
from vision.synthetic.dice_styles import random_style

THROWS_A_TABLE = 6


def play(seed, tally, delays_s):
    """Throw again and again at one table, with a roll open all the while, and fiddle with the dice in between."""
    rng = np.random.default_rng([2026, seed])
    die_px = int(rng.integers(20, 32))
    film = Film(seed, die_px=die_px, mat=random_backdrop(rng, 640, die_px)[:360], style=random_style(rng))
    faces = rng.integers(1, 7, rng.integers(1, 5)).tolist()
    for _ in range(THROWS_A_TABLE):
        again = bool(film.dice) and rng.random() < 0.4
        faces = faces if again else rng.integers(1, 7, rng.integers(1, 5)).tolist()
        film.reports.clear()
        film.ask()
        if film.dice:
            film.pick_up(*range(len(film.dice)))
        film.throw(*scatter(faces, (120, 30, 560, 290), die_px, rng, style=film.style))
        film.wait(0.5)
        tally["throws", outcome(film, faces)] += 1
        tally["same faces again", outcome(film, faces)] += again
        delays_s += film.delays_s
        film.reports.clear()
        film.delays_s.clear()
        film.ask()
        fiddle(film, rng)
        tally["fiddles", "counted" if film.reports else "ignored"] += 1


def outcome(film, faces):
    dice = [die for throw in film.reports for die in throw.dice]
    if Counter(die.value for die in dice if not die.doubt) - Counter(faces):
        return "sure and wrong"
    return "asked" if any(die.doubt for die in dice) else "right" if len(dice) == len(faces) else "dice missed"


def fiddle(film, rng):
    x, y, step = film.dice[0].x, film.dice[0].y, rng.choice([0, 5, 20, 70]) * rng.choice([-1, 1])
    if any(abs(die.y - y) < 1.5 * film.die_px for die in film.dice[1:]):
        step = 0
    film.reach(x, y)
    film.wait(rng.choice([0, 0.5]))
    film.reach(x + step, y, pushing=[0] if step else [])
    film.withdraw()
    film.wait()


def frame_costs():
    film = Film(size=(1080, 1920), die_px=26)
    see, costs, frames = film.watcher.see, [], []

    def timed(picture, time_s):
        started = time.process_time()
        throw = see(picture, time_s)
        costs.append((bool(throw), film.watcher.motion.still, 1000 * (time.process_time() - started)))
        frames[:] = [*frames[-1:], picture]
        return throw

    film.watcher.see = timed
    film.ask()
    for left in range(500, 1500, 200):
        film.throw((2, left, 400), (5, left + 90, 520), (6, left + 40, 640))
        film.wait(0.5)
        film.pick_up(0, 1, 2)
    stillness = Stillness()
    check = statistics.median(best_ms(stillness.see, frames[at % 2], at / 30, repeats=1)[0] for at in range(60))

    def plain_difference():
        greys = [cv2.GaussianBlur(cv2.cvtColor(frames[0], cv2.COLOR_BGR2GRAY), (5, 5), 0), frames[1][..., 0].copy()]
        return cv2.countNonZero(cv2.threshold(cv2.absdiff(*greys), 12, 255, cv2.THRESH_BINARY)[1])

    plain = best_ms(plain_difference, repeats=9)[0]
    print(f"stillness check {check:.2f} ms; a blurred full-size difference {plain:.2f} ms")
    for name, kind in (("still", (False, True)), ("moving", (False, False)), ("with the throw", (True, True))):
        print(
            f"whole watcher, frame {name}: {statistics.median(ms for *each, ms in costs if tuple(each) == kind):.1f} ms"
        )
    print(f"reading the whole frame instead: {best_ms(read_dice, frames[0])[0]:.1f} ms")


def main():
    cv2.setNumThreads(1)
    tally, delays_s = Counter(), []
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 50):
        play(seed, tally, delays_s)
    for (kind, result), times in sorted(tally.items()):
        print(f"{kind}: {result} {times}")
    print(f"from rest to report: median {statistics.median(delays_s):.2f} s, longest {max(delays_s):.2f} s")
    frame_costs()


if __name__ == "__main__":
    main()
