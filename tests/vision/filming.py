"""Drawn film of a table: dice tumble, hands come and go, and every frame goes to a ThrowWatcher."""

import math
from dataclasses import replace

import cv2
import numpy as np

from tests.vision.webcam import Webcam, smeared
from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.dice_backdrops import lit, noise
from vision.synthetic.dice_styles import WHITE
from vision.throws.detector import ThrowWatcher
from vision.throws.pacing import FramePacer

FPS = 30
PAIR = (3, 250, 120), (5, 380, 170)
SKIN = (120, 150, 205)


class Film:
    """`throws` holds the faces of each throw so far, and `delays_s` how long after the last die stopped it came.
    `steady` means that the camera neither stalled nor hunted for focus in that time, for the last throw.

    The hand has the colour `skin` and takes `pace` frames over a move. Its shadow takes the share `shade` of the light.
    The camera sends `fps` of the film's 30 frames a second.
    """

    def __init__(
        self, seed=0, size=(360, 640), die_px=24, mat=None, style=WHITE, sides=6, tray=None, camera=None, fps=FPS
    ):
        self.rng = np.random.default_rng(seed)
        self.watcher, self.camera = ThrowWatcher(tray), camera or Webcam()
        self.pacer, self.fps = FramePacer(), fps
        self.die_px, self.style, self.sides = die_px, style, sides
        felt = np.full((max(size), max(size), 3), (60, 115, 45), np.uint8)
        self.mat = lit(felt, 1 + 0.04 * noise(self.rng, len(felt), 40))[: size[0]] if mat is None else mat
        self._drawn = None, None
        self.dice, self.hand, self.spinning, self.gain = [], None, None, 1.0
        self.skin, self.pace, self.shade, self.shadow_at = SKIN, 5, 0.0, (3, -1)
        self._hand_drawn, self._flew = (None, None, None), {}
        self.frame = self._stopped = self._upset = 0
        self.reports, self.delays_s, self.steady = [], [], True
        self.dropping, self.picture = False, None
        self.wait()

    @property
    def now(self):
        return self.frame / FPS

    @property
    def doubts(self):
        return [die.doubt for throw in self.reports for die in throw.dice]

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
        if self.spinning:
            flying = [*flying, replace(self.spinning, turn=37 * self.frame, tip=30)]
        if self.dropping or self.frame % (FPS // self.fps):
            return
        if self._drawn[0] != self.dice:
            self._drawn = list(self.dice), self.mat.copy()
            paint_dice(self._drawn[1], self.dice)
        picture = self._drawn[1].copy()
        for die in flying:
            self._paint_flying(picture, die)
        self._flew = {die.seed: die for die in flying}
        if self.hand:
            self._paint_hand(picture)
        paint_dice(picture, held)
        if not self.camera.steady:
            self._upset = self.frame
        if (picture := self.camera.take(picture, self.gain)) is None:
            return
        self.picture = picture
        if self.pacer.takes(self.now) and (throw := self.watcher.see(picture, self.now)):
            self.reports.append(throw)
            self.delays_s.append((self.frame - self._stopped) / FPS)
            self.steady = self._upset < self._stopped

    def _paint_flying(self, picture, die):
        last, reach = self._flew.get(die.seed, die), round(2 * die.size)
        left, top = max(0, round(die.x) - reach), max(0, round(die.y) - reach)
        behind = picture[top : max(0, round(die.y) + reach), left : max(0, round(die.x) + reach)]
        if behind.size:
            painted = behind.copy()
            paint_dice(painted, [replace(die, x=die.x - left, y=die.y - top)])
            step = self.camera.shutter * np.subtract((die.x, die.y), (last.x, last.y))
            behind[:] = np.clip(behind + smeared(painted.astype(np.float32) - behind, *step), 0, 255)

    def _paint_hand(self, picture):
        step = tuple(self.camera.shutter * np.subtract(self.hand, self._hand_drawn[0] or self.hand))
        if self._hand_drawn[:2] != (self.hand, step):
            self._hand_drawn = self.hand, step, self._hand_layers(step)
        through, paint = self._hand_drawn[2]
        cv2.add(cv2.multiply(picture, through, scale=1 / 255), paint, picture)

    def _hand_layers(self, step):
        """How much of the table shows past the hand and its shadow, and the hand's own colours."""
        (x, y), unit, (height, width) = np.divide(self.hand, 2).round().astype(int), self.die_px / 2, self.mat.shape[:2]
        mask = np.zeros((height // 2, width // 2), np.uint8)
        cv2.line(mask, (x, y), (round(x + unit), round(len(mask) + 9 * unit)), 255, round(3 * unit))
        cv2.circle(mask, (x, y), round(2.2 * unit), 255, -1)
        for finger in (-1.5, -0.5, 0.5, 1.5):
            cv2.line(mask, (x, y), (round(x + finger * unit), round(y - 2.6 * unit)), 255, round(0.8 * unit))
        shift = np.float32([[1, 0, self.shadow_at[0] * unit], [0, 1, self.shadow_at[1] * unit]])
        shadow = cv2.warpAffine(mask, shift, mask.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        shadow = cv2.blur(shadow, (round(1.5 * unit),) * 2) * np.float32(self.shade / 255)
        rounded = 0.6 + cv2.blur(mask, (round(unit),) * 2) * np.float32(0.4 / 255)
        cover = smeared(mask, step[0] / 2, step[1] / 2).astype(np.float32)
        through = cv2.merge([np.uint8((255 - cover) * (1 - shadow))] * 3)
        paint = cv2.merge([cv2.convertScaleAbs(cover * rounded, alpha=part / 255) for part in self.skin])
        return [cv2.resize(layer, (width, height)) for layer in (through, paint)]

    def change_mat(self, mat):
        self.mat, self._drawn = mat, (None, None)

    def wait(self, seconds=0.4, **moving):
        for _ in range(round(seconds * FPS)):
            self.shoot(**moving)

    def reach(self, x, y, pushing=(), frames=None):
        """Move the hand there, and with it the dice at these indexes."""
        frames = frames or self.pace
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
        self.camera.hand_left()

    def pick_up(self, *indexes):
        for die in [self.dice[index] for index in indexes]:
            self.reach(die.x, die.y)
            self.dice.remove(die)
        self.withdraw()

    def gather(self):
        """Sweep up the dice in one move, which has the hand over the nearest of them within a tenth of a second."""
        for number, die in enumerate(sorted(self.dice, key=lambda die: -die.y)):
            self.reach(die.x, die.y, frames=4 if number else 3)
            self.dice.remove(die)

    def shake(self, *faces, at=(300, 280), shakes=4):
        """Rattle dice on the open hand, where the camera can read them, and pause before the throw."""
        self.reach(*at)
        for step in range(3 * shakes + 9):
            self.hand = at[0] + 0.5 * self.die_px * math.sin(2 * min(step, 3 * shakes)), at[1]
            if step < 3 * shakes:
                places = [(self.hand[0] + 1.3 * self.die_px * (n - len(faces) / 2 + 0.5)) for n in range(len(faces))]
                held = [self.die(face, x, at[1]) for face, x in zip(faces, places, strict=True)]
            self.shoot(held=held)

    def stop_spinning(self, after_s):
        """Let the die that is `spinning` on its corner drop."""
        self.wait(after_s)
        self.dice.append(self.spinning)
        self.spinning, self._stopped = None, self.frame

    def knock(self, index, landing, to, onto=None, frames=12):
        """Throw a die that strikes a lying one, which rolls on to a place and perhaps `onto` another face."""
        struck, die = self.dice[index], self.die(*landing)
        impact = replace(die, x=struck.x - 1.2 * self.die_px, y=struck.y)
        for step in range(1, 7):
            self.shoot([self._tumbling(impact, 1 - step / 6)])
        del self.dice[index]
        moved = replace(struck, x=to[0], y=to[1], value=onto or struck.value, turn=struck.turn + 50)
        for step in range(1, frames):
            to_go = 1 - step / frames
            self.shoot(
                [self._tumbling(end, to_go, (start.x, start.y)) for start, end in [(impact, die), (struck, moved)]]
            )
        self.dice += [die, moved]
        self.shoot()
        self._stopped = self.frame

    def flick(self, index, across, down, frames=5, onto=None):
        """Send a die sliding, with the same face up unless it tips `onto` another."""
        die = self.dice.pop(index)
        die = replace(die, value=onto or die.value)
        for step in range(1, frames + 1):
            gone = 1 - (1 - step / frames) ** 2
            slid = replace(die, x=die.x + across * gone, y=die.y + down * gone, turn=die.turn + 40 * gone)
            self.shoot([slid])
        self.dice.insert(index, slid)

    def throw(self, *landings, frames=8):
        """Tumble dice out of the hand, or with none in view, in from the left.

        Each landing is a face and its x and y; later dice roll for longer.
        """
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

    def _tumbling(self, die, to_go, start=None):
        start_x, start_y = start or self.hand or (-self.die_px, die.y)
        x = die.x + (start_x - die.x) * to_go**1.5
        y = die.y + (start_y - die.y) * to_go**1.5 + self.die_px * to_go * math.sin(9 * to_go)
        face = int(self.rng.integers(1, self.sides + 1))
        return replace(die, x=x, y=y, value=face, turn=die.turn + 500 * to_go, tip=self.rng.uniform(10, 45))
