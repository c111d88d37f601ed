"""Live throws on drawn film, among nudges and hands, and what a 1080p frame costs.

python -m tests.benchmarks.throws [TABLES [FIRST_SEED]]

A failure is the reader's if it also fails on a sharp still of the same dice from the same camera.
"""

import math
import statistics
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace

import cv2
import numpy as np

from tests.benchmarks.dice_photographs import best_ms
from tests.benchmarks.real_throws import outcome
from tests.vision.filming import Film
from tests.vision.webcam import Webcam
from vision.dice.reader import read_dice
from vision.synthetic.dice import scatter
from vision.synthetic.dice_backdrops import random_backdrop
from vision.synthetic.dice_clutter import clay_paint, skin_paint
from vision.synthetic.dice_styles import random_style
from vision.throws.stillness import Stillness

THROWS_A_TABLE = 6


def set_table(rng, fps):
    die_px, seed = int(rng.integers(20, 32)), int(rng.integers(1 << 30))
    mat, camera = random_backdrop(rng, 640, die_px)[:360], Webcam.random(np.random.default_rng(seed))
    film = Film(seed, die_px=die_px, mat=mat, style=random_style(rng), camera=camera, fps=fps)
    film.skin = clay_paint(rng) if rng.random() < 0.15 else skin_paint(rng)  # Some wear gloves.
    film.shade, film.shadow_at = rng.uniform(0, 0.35), (rng.uniform(-3, 3), rng.uniform(-3, 0))
    film.pace = int(rng.integers(5, 13))
    return film


def play(film, rng):
    """Throw again and again, with a roll open all the while, and fiddle with the dice in between.

    Yields the name of each act when it is over, with the faces that were thrown in it.
    """
    faces = []
    for _ in range(THROWS_A_TABLE):
        again = bool(faces) and rng.random() < 0.4
        faces = faces if again else rng.integers(1, 7, rng.choice([1, 1, 2, 2, 3, 4, 7])).tolist()
        ask(film)
        if len(film.dice) in (1, 2) and rng.random() < 0.25:
            yield "knocking an old die", knock(film, rng)
        else:
            hurried = rng.random() < 0.3
            throw(film, faces, rng, hurried)
            yield "gathered after 0.4 s" if hurried else "same faces again" if again else "new faces", faces
        if not film.dice:
            continue
        ask(film)
        fiddle = FIDDLES[rng.integers(len(FIDDLES))]
        fiddle(film, rng)
        film.withdraw()
        settle(film)
        yield fiddle.__name__, []


def verdict(reports, faces, still):
    """How an act went, given a sharp picture of the table after it."""
    dice = [die for throw in reports for die in throw.dice]
    if not faces:
        return "ignored" if not dice else "asked" if all(die.doubt for die in dice) else "counted"
    result = outcome(dice, faces)
    if result == "right":
        return result
    if still is None:
        return result
    alone = outcome(read_dice(still).dice, faces)
    readers = alone == result if result == "sure and wrong" else alone != "right"
    return result + (", the reader's" if readers else ", the live logic's")


def ask(film):
    film.reports.clear()
    film.delays_s.clear()
    film.ask()


def throw(film, faces, rng, hurried):
    """Gather the dice and throw them, from out of view or from a hand."""
    if film.dice:
        film.pick_up(*range(len(film.dice)))
    film.wait(rng.choice([0, 0.3]))
    if (manner := rng.random()) < 0.2:
        film.shake(*rng.integers(1, 7, min(len(faces), 2)).tolist(), at=(rng.uniform(150, 500), 330))
    elif manner < 0.6:
        film.reach(rng.uniform(150, 500), 270 + 3 * film.die_px)
    film.throw(*scatter(faces, (120, 30, 560, 270), film.die_px, rng, style=film.style), frames=rng.integers(8, 16))
    if hurried:
        film.wait(0.3)
        film.still = film.picture
        film.gather()
    if film.hand:
        film.withdraw()
    settle(film)
    film.still = film.still if hurried else film.picture


def knock(film, rng):
    die, face, (across, down) = film.dice[0], int(rng.integers(1, 7)), free_step(film, rng, 4)
    onto = int(rng.choice([die.value, rng.integers(1, 7)]))
    film.knock(0, (face, die.x - 0.4 * across, die.y - 0.4 * down), (die.x + across, die.y + down), onto)
    settle(film)
    film.still = None
    return [face]


def settle(film):
    while not film.camera.focused:
        film.shoot()
    film.wait(0.7)


def free_step(film, rng, widths):
    """A step of about so many widths that takes the first die neither into another nor out of the picture."""
    die, *others = film.dice
    for heading in rng.uniform(0, math.tau, 50):
        step = widths * film.die_px * np.array([math.cos(heading), math.sin(heading)])
        path = np.linspace((die.x, die.y), (die.x, die.y) + step, 9)  # noqa: RUF005
        clear = all(math.dist(at, (other.x, other.y)) > 1.45 * film.die_px for at in path for other in others)
        if clear and 40 < path[-1, 0] < 600 and 40 < path[-1, 1] < 320:
            return step
    return np.zeros(2)


def cover(film, rng):
    film.reach(film.dice[0].x, film.dice[0].y)
    film.wait(rng.choice([0, 0.5, 4], p=[0.45, 0.45, 0.1]))


def nudge(film, rng, widths=(0.2, 0.8)):
    """Under the palm, or by a fingertip."""
    film.reach(film.dice[0].x, film.dice[0].y + rng.choice([0, 3.1]) * film.die_px)
    film.wait(rng.choice([0, 0.5]))
    film.reach(*(film.hand + free_step(film, rng, rng.choice(widths))), pushing=[0])


def push(film, rng):
    nudge(film, rng, widths=(3, 6))


def flick(film, rng, onto=None):
    film.reach(film.dice[0].x, film.dice[0].y + 3.4 * film.die_px)
    film.flick(0, *free_step(film, rng, rng.uniform(1, 5)), onto=onto)


def flick_over(film, rng):
    flick(film, rng, onto=film.dice[0].value % 6 + 1)


def lift(film, rng):
    cover(film, rng)
    del film.dice[0]


def turn_over(film, rng):
    cover(film, rng)
    die, (across, down) = film.dice[0], free_step(film, rng, 0.6)
    film.dice[0] = replace(die, value=die.value % 6 + 1, x=die.x + across, y=die.y + down)


def carry(film, rng):
    """Out of the picture, and after a while back to another place."""
    die, (across, down) = film.dice[0], free_step(film, rng, 4)
    film.pick_up(0)
    film.wait(rng.choice([0.3, 3.5]))
    film.reach(die.x + across, die.y + down)
    film.dice.append(replace(die, x=die.x + across, y=die.y + down, value=int(rng.choice([die.value, 7 - die.value]))))


FIDDLES = cover, nudge, nudge, push, push, flick, flick_over, lift, turn_over, carry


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
    tally, delays_s = Counter(), defaultdict(list)
    tables, first = int(sys.argv[1]) if sys.argv[1:] else 20, int(sys.argv[2]) if sys.argv[2:] else 2000
    for seed in range(first, first + tables):
        rng = np.random.default_rng([2026, seed])
        film = set_table(rng, fps=(30, 10)[seed % 2])
        for act, faces in play(film, rng):
            tally[act, verdict(film.reports, faces, film.still)] += 1
            if faces:
                delays_s["steady camera" if film.steady else "stalling or out of focus"] += film.delays_s[-1:]
    for (kind, result), times in sorted(tally.items()):
        print(f"{kind}: {result} {times}")
    for kind, each in delays_s.items():
        late = sum(delay_s > 0.4 for delay_s in each)
        print(
            f"from rest to report, {kind}: median {statistics.median(each):.2f} s, longest {max(each):.2f} s,"
            f" {late} of {len(each)} over 0.4 s"
        )
    frame_costs()


if __name__ == "__main__":
    main()
