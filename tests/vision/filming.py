"""Drawn film of a table: dice tumble, hands come and go, and every frame goes to a ThrowWatcher."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.dice_backdrops import lit, noise
from vision.synthetic.dice_styles import WHITE
from vision.throws import ThrowWatcher

FPS = 30
SKIN = (120, 150, 205)


class Film:
    """`throws` holds the faces of each throw so far, and `delays_s` how long after the last die stopped it came."""

    def __init__(self, seed=0, size=(360, 640), die_px=24, mat=None, style=WHITE, sides=6, tray=None):
        self.rng = np.random.default_rng(seed)
        self.watcher = ThrowWatcher(tray)
        self.die_px, self.style, self.sides = die_px, style, sides
        felt = np.full((max(size), max(size), 3), (60, 115, 45), np.uint8)
        self.mat = lit(felt, 1 + 0.04 * noise(self.rng, len(felt), 40))[: size[0]] if mat is None else mat
        self._grain = self.rng.integers(0, 9, (self.mat.shape[0] + 16, *self.mat.shape[1:]), np.uint8)
        self._drawn = None, None
        self.dice, self.hand, self.gain = [], None, 1.0
        self.frame = self._stopped = 0
        self.reports, self.delays_s = [], []
        self.dropping = False
        self.wait()

    @property
    def now(self):
        return self.frame / FPS

    @property
    def throws(self):
        return [sorted(die.value for die in throw.dice) for throw in self.reports]

    def ask(self):
        self.watcher.open(self.sides, self.now)

    def die(self, value, x, y):
        turn, seed = self.rng.uniform(0, 360), int(self.rng.integers(999))
        return DrawnDie(value, x, y, self.die_px, turn, self.style, self.sides, seed=seed)

    def shoot(self, flying=(), held=()):
        self.frame += 1
        if self.dropping:
            return
        if self._drawn[0] != self.dice:
            self._drawn = list(self.dice), self.mat.copy()
            paint_dice(self._drawn[1], self.dice)
        picture = self._drawn[1].copy()
        paint_dice(picture, flying)
        if self.hand:
            self._paint_hand(picture)
        paint_dice(picture, held)
        grain = self._grain[self.rng.integers(16) :][: len(picture)]
        throw = self.watcher.see(cv2.addWeighted(picture, self.gain, grain, 1, -4), self.now)
        if throw:
            self.reports.append(throw)
            self.delays_s.append((self.frame - self._stopped) / FPS)

    def _paint_hand(self, picture):
        x, y, unit = round(self.hand[0]), round(self.hand[1]), self.die_px
        cv2.line(picture, (x, y), (x + unit, len(picture) + 9 * unit), SKIN, 3 * unit)
        cv2.circle(picture, (x, y), round(2.2 * unit), SKIN, -1)
        for finger in (-1.5, -0.5, 0.5, 1.5):
            cv2.line(picture, (x, y), (round(x + finger * unit), round(y - 2.6 * unit)), SKIN, round(0.8 * unit))

    def wait(self, seconds=0.4, **moving):
        for _ in range(round(seconds * FPS)):
            self.shoot(**moving)

    def reach(self, x, y, pushing=(), frames=5):
        """Move the hand there, and with it the dice at these indexes."""
        start = self.hand or (x, len(self.mat) + 3 * self.die_px)
        across, down = (x - start[0]) / frames, (y - start[1]) / frames
        for step in range(1, frames + 1):
            self.hand = start[0] + across * step, start[1] + down * step
            for index in pushing:
                die = self.dice[index]
                self.dice[index] = replace(die, x=die.x + across, y=die.y + down, turn=die.turn + 3 * (-1) ** index)
            self.shoot()

    def withdraw(self):
        self.reach(self.hand[0], len(self.mat) + 3 * self.die_px)
        self.hand = None

    def pick_up(self, *indexes):
        for die in [self.dice[index] for index in indexes]:
            self.reach(die.x, die.y)
            self.dice.remove(die)
        self.withdraw()

    def throw(self, *landings, frames=8):
        """Tumble dice in from the left. Each landing is a face and its x and y; later dice roll for longer."""
        dice = [each if isinstance(each, DrawnDie) else self.die(*each) for each in landings]
        for step in range(1, frames + len(dice)):
            self.dice += [die for late, die in enumerate(dice) if step == frames + late]
            self.shoot(
                [
                    self._tumbling(die, 1 - step / (frames + late))
                    for late, die in enumerate(dice)
                    if step < frames + late
                ]
            )
        self._stopped = self.frame

    def _tumbling(self, die, to_go):
        x, y = die.x - (die.x + self.die_px) * to_go**1.5, die.y + self.die_px * to_go * math.sin(9 * to_go)
        face = int(self.rng.integers(1, self.sides + 1))
        return replace(die, x=x, y=y, value=face, turn=die.turn + 500 * to_go, tip=self.rng.uniform(10, 45))
