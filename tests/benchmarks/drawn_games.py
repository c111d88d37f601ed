"""Whole games on drawn tables, written in the layout of the practice tables so that one scorer reads both."""

import itertools
import json
import math
from dataclasses import replace

import numpy as np

from vision.pictures import encode_jpeg
from vision.synthetic.creatures import CLAY_COLOURS, arm, pea
from vision.synthetic.dice import paint_dice, scatter
from vision.synthetic.dice_styles import random_style
from vision.synthetic.monsters import lump, random_creature
from vision.synthetic.sprites import Lamp
from vision.synthetic.table import DrawnTable, Setting, photographed

NAMES = "Ash", "Bog", "Cog", "Dab", "Eft", "Fig", "Gob", "Hob"
STYLES = "gentle", "traded", "tripod"
MATS = (
    ("felt", (70, 118, 48)),
    ("vinyl", (185, 200, 205)),
    ("map", (80, 165, 120)),
    ("wood", (105, 150, 195)),
    ("felt", (135, 75, 45)),
    ("gingham", (70, 70, 190)),
    ("vinyl", (62, 60, 60)),
    ("felt", (50, 42, 135)),
    ("map", (130, 180, 200)),
    ("vinyl", (225, 228, 228)),
)
SKINS = (135, 165, 222), (60, 85, 130), (100, 135, 190)
FRAMES = 12


def any_lamp(rng, mat):
    angle, slant, warmth = rng.uniform(0, math.tau), rng.uniform(0.2, 0.8), rng.uniform(-0.18, 0.18)
    return Lamp(
        slant=(slant * math.cos(angle), slant * math.sin(angle)),
        softness=float(rng.choice([0.01, 0.12, 0.25])),
        share=rng.uniform(0.45, 0.78),
        tint=tuple(rng.uniform(0.65, 1.15) * np.array([1 - warmth, 1, 1 + warmth])),
        glare=rng.uniform(0, 0.15) * (mat in ("vinyl", "map")),
    )


class Game:
    """Two creatures share a colour, and may move in the same step.

    In a `traded` game eight creatures share four cans and wear each other's limbs. A `tripod` game is seen at a slant.
    """

    def __init__(self, seed):
        self.rng = rng = np.random.default_rng(seed)
        mat, colour = MATS[seed % len(MATS)]
        style = STYLES[seed % len(STYLES)]
        self.setting = Setting(
            mat,
            colour,
            diagonal_degrees=rng.uniform(68, 82),
            barrel=rng.uniform(-0.22, -0.03),
            height_mm=rng.uniform(650, 800) if style == "tripod" else rng.uniform(830, 1080),
            tilt_degrees=rng.uniform(30, 42) if style == "tripod" else rng.uniform(0, 14),
            lamp=any_lamp(rng, mat),
            seed=seed,
        )
        self.table = DrawnTable(self.setting)
        self.creatures, self.peas = {}, []
        paints = [CLAY_COLOURS[name] for name in rng.permutation(list(CLAY_COLOURS))]
        for index, name in enumerate(NAMES[: 8 if style == "traded" else rng.integers(5, 7)]):
            paint = paints[index % 4 if style == "traded" else max(0, index - 1)]
            trim = paints[rng.integers(len(paints))] if index > 1 and rng.random() < 0.4 else paint
            creature = random_creature(rng, paint, paint if style == "traded" else trim)
            for limb in np.unique(creature.body.limbs)[1:] if style == "traded" else ():
                if rng.random() < 0.5:
                    creature.body.colours[creature.body.limbs == limb] = paints[rng.integers(4)]
            self.creatures[name] = self._anywhere(creature, name, 50)

    def _fits(self, creature, name, apart_mm):
        room = np.array(self.table.mat_mm) / 2 - creature.radius_mm
        place = np.array([creature.x_mm, creature.y_mm])
        others = [other for key, other in self.creatures.items() if key != name] + self.peas
        return (
            (np.abs(place) < room).all()
            and all(math.dist(place, tag[:2]) > creature.radius_mm + 45 for tag in self.table.tags)
            and all(creature.gap_mm(other) >= apart_mm for other in others)
        )

    def _anywhere(self, creature, name, apart_mm):
        while True:
            placed = creature.at(*self.rng.uniform(-0.5, 0.5, 2) * self.table.mat_mm, self.rng.uniform(0, 360))
            if self._fits(placed, name, apart_mm):
                return placed
            apart_mm *= 0.995

    def _move(self, name):
        """Mostly up to another creature, stopping at a gap that could be argued over."""
        rng = self.rng
        for _ in range(30 * (rng.random() < 0.85)):
            target = self.creatures[rng.choice([other for other in self.creatures if other != name])]
            angle, turn, gap_mm = rng.uniform(0, math.tau), rng.uniform(0, 360), max(0.01, rng.uniform(-6, 48))
            way, out = np.array([math.cos(angle), math.sin(angle)]), 260.0
            for _ in range(25):
                placed = self.creatures[name].at(*((target.x_mm, target.y_mm) + out * way), turn)
                out -= placed.gap_mm(target) - gap_mm
            if self._fits(placed, name, 1e-3):
                return placed
        return self._anywhere(self.creatures[name], name, 5)

    def _happen(self, event):
        rng, name = self.rng, str(self.rng.choice(list(self.creatures)))
        if event == "light_change":
            self.setting = replace(self.setting, lamp=any_lamp(rng, self.setting.mat))
        elif event == "camera_bump":
            self.setting = replace(self.setting, bump=(*rng.uniform(-1, 1, 3), *rng.uniform(-10, 10, 3)))
        elif event == "lost_limb":
            self.creatures[name] = self.creatures[name].without_limb()
        elif event == "squashed":
            self.creatures[name] = self.creatures[name].squashed(rng.uniform(0.3, 0.6))
        elif event == "removed":
            del self.creatures[name]
        elif event == "missiles":
            for owner in rng.choice(list(self.creatures), 3):
                self.peas.append(self._anywhere(pea(tuple(self.creatures[owner].body.colours[0])), None, 1))
        elif event == "clutter":
            self.peas.append(self._anywhere(lump(rng, tuple(self.creatures[name].body.colours[0])), None, 5))
        if self.setting != self.table.setting:
            self.table = DrawnTable(self.setting)
        return f"{event}:{name}" if event in ("lost_limb", "squashed", "removed") else event

    def _throw(self, picture):
        """Dice land beside a creature, and may touch it."""
        rng, view = self.rng, self.table.view
        near = self.creatures[rng.choice(list(self.creatures))]
        (x, y), size = self.table.pixel_on(near), 16 * view.px_per_mm(near.x_mm, near.y_mm)
        box = tuple(round(side) for side in (max(0, x - 220), max(0, y - 220), x + 220, y + 220))
        dice = scatter(rng.integers(1, 7, rng.integers(2, 9)).tolist(), box, size, rng, style=random_style(rng))
        lying = [pea((0, 0, 0), 10).at(*view.to_mat([(die.x, die.y)])[0]) for die in dice]
        free = [die for die, ball in zip(dice, lying, strict=True) if self._fits(ball, None, 0.5)]
        paint_dice(picture, [die for die in free if self.table.creature_at([near], die.x, die.y) is None])

    def _reach_over(self):
        """An arm, and the names of those who are at least 15% behind it."""
        rng, view = self.rng, self.table.view
        near = self.creatures[rng.choice(list(self.creatures))]
        hand = arm(SKINS[rng.integers(3)], tuple(rng.uniform(30, 220, 3)))
        place = np.array([near.x_mm, near.y_mm]) * 0.85 + rng.uniform(-50, 50, 2)
        hand = hand.at(*place, -math.copysign(90, near.y_mm) + rng.uniform(-35, 35))

        def behind(creature):
            seen = view.to_pixels(creature.balls[:, :2], creature.balls[:, 2])
            return np.mean([self.table.creature_at([hand], x, y) is not None for x, y in seen])

        return hand, [name for name, creature in self.creatures.items() if behind(creature) >= 0.15]

    def frames(self):
        """Each picture with its truth."""
        events = [
            "missiles",
            "light_change",
            "camera_bump",
            "lost_limb",
            "squashed",
            "arm",
            "missiles",
            "clutter",
            "",
            "",
        ]
        everyone = list(self.creatures)
        for index, event in enumerate([None, *self.rng.permutation(events).tolist(), "removed"]):
            happened = [self._happen(event)] if event else []
            for name in self.rng.choice(list(self.creatures), 2 * (event not in (None, "arm")), replace=False):
                self.creatures[name] = self._move(name)
                happened.append(f"moved:{name}")
            hand, hidden = self._reach_over() if event == "arm" else (None, [])
            picture = self.table.picture([*self.creatures.values(), *self.peas, *([hand] if hand else [])])
            if event not in (None, "arm"):
                self._throw(picture)
            pairs = itertools.combinations(self.creatures.items(), 2)
            yield (
                picture,
                {
                    "file": f"frames/{index:02}.jpg",
                    "events": happened,
                    "hidden": hidden,
                    "absent": [name for name in everyone if name not in self.creatures],
                    "centres": {name: creature.centre_mm for name, creature in self.creatures.items()},
                    "gaps": [{"a": a, "b": b, "mm": round(one.gap_mm(other), 2)} for (a, one), (b, other) in pairs],
                },
            )


def write_game(seed, folder):
    game = Game(seed)
    rng = np.random.default_rng(seed)

    def save(name, picture):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encode_jpeg(photographed(picture, rng), 95))

    for index, view in enumerate(game.table.board_views()):
        save(f"views/{index:02}.jpg", view)
    save("flat.jpg", game.table.flat_board())
    save("empty.jpg", game.table.empty())
    figures = [
        {"name": name, "tap": game.table.pixel_on(creature), "height_mm": 20 * round(creature.height_mm / 20)}
        for name, creature in game.creatures.items()
    ]
    frames = []
    for picture, truth in game.frames():
        save(truth["file"], picture)
        frames.append(truth)
    (folder / "truth.json").write_text(json.dumps({"figures": figures, "frames": frames}))
