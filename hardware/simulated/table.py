"""The demo table: a drawn mat that stands in for the camera. Only its pixels reach the vision code."""

import math
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from calibration.paper import PAPERS, Paper
from hardware.camera.reader import Source
from hardware.rig import Rig
from hardware.simulated.tower import SimulatedTower
from hardware.simulated.tumbling import TUMBLE_S, tumbling
from vision.pictures import Box, Picture
from vision.synthetic.creatures import CLAY_COLOURS, Creature, sculpt
from vision.synthetic.dice import DrawnDie, paint_dice, scatter
from vision.synthetic.sheets import Sheet, with_sheet
from vision.synthetic.table import DrawnTable

FRAME_S = 1 / 15
DIE_MM = 19.0
MOST_DICE = 30
PICK_UP_FRAMES = 3  # The table shows bare between two throws. Dice that never left it would only have been pushed.

Pixel = tuple[float, float]


def open_demo(folder: Path, seed: int | None = None) -> tuple[Rig, "DemoTable"]:
    """A rig that watches a demo table and its tower. It measures once the table is calibrated, a moment later."""
    table, rig = DemoTable(seed), Rig(folder)

    def calibrate() -> None:
        rig.adopt(replace(table.drawn.calibrate(), camera=table.name), table.drawn.empty(), keep=False)

    rig.use_camera(table)
    rig.use_tower(table.tower)
    threading.Thread(target=calibrate, name="demo calibration").start()
    return rig, table


class DemoTable(Source):
    """Places are pixels of the picture. The camera's thread does the drawing, so every method is quick."""

    name = "Demo table"
    noise = "never"

    def __init__(self, seed: int | None = None) -> None:
        self.held: Pixel | None = None
        self.tower = SimulatedTower()
        self._rng = np.random.default_rng(seed)
        self._drawn: DrawnTable | None = None
        self._making = threading.Lock()
        self._creatures: tuple[Creature, ...] = ()
        self._sculpted = 0
        self._throw: tuple[tuple[DrawnDie, ...], float] = ((), 0.0)  # The dice at rest, and their heading.
        self._shown: tuple[object, object] = (None, None)
        self._pictures: tuple[Picture, Picture] | None = None  # Without the dice, and with them.
        self._frames_tumbled, self._dice_lay = 0, False
        self._due = 0.0
        self._cleared = False
        self._sheet: Sheet | None = None

    @property
    def drawn(self) -> DrawnTable:
        """The scene with its true geometry, which tests may compare with what was measured."""
        with self._making:
            if self._drawn is None:
                self._drawn = DrawnTable()
                self._drawn.empty()  # Drawn here, once, rather than by two threads at the same time.
            return self._drawn

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return self._creatures

    def throw(self, count: int, sides: int = 6, faces: Sequence[int] | None = None) -> tuple[int, ...]:
        """Pick up any dice and throw `count` through the tower. Returns the faces, random unless given."""
        faces = tuple(int(face) for face in (self._rng.integers(1, sides + 1, count) if faces is None else faces))
        if len(faces) != count or not 0 < count <= MOST_DICE or not all(1 <= face <= sides for face in faces):
            raise ValueError(f"{faces} is not a throw of {count} d{sides}, or has over {MOST_DICE} dice")
        size = DIE_MM * self.drawn.view.px_per_mm(0, 0)
        dice = scatter(faces, self._room(size * (1.5 + 1.3 * math.sqrt(count))), size, self._rng, sides)
        self.tower.drop()
        self._throw = tuple(dice), float(self._rng.uniform(0, math.tau))
        return faces

    def clear_dice(self) -> None:
        self._throw = (), 0.0

    def add(self, at: Pixel | None = None, colour: tuple[int, int, int] | None = None) -> Pixel:
        """Stand a new creature at a pixel, or in a free place. Returns a pixel on it, fit for `Sensors.enrol`."""
        colours = list(CLAY_COLOURS.values())
        creature = sculpt(int(self._rng.integers(2**31)), colour or colours[self._sculpted % len(colours)])
        creature = creature.at(*(self._free_place() if at is None else self._on_mat(at)), self._rng.uniform(0, 360))
        self._creatures, self._sculpted = (*self._creatures, creature), self._sculpted + 1
        return self.drawn.pixel_on(creature)

    def creature_at(self, at: Pixel) -> int | None:
        """Which of `creatures` shows at this pixel."""
        return self.drawn.creature_at(self._creatures, *at)

    def move(self, start: Pixel, to: Pixel) -> Pixel | None:
        """Carry the creature at `start` towards `to`, stopping short of any other. Returns a pixel on it, or None."""
        index = self.creature_at(start)
        if index is None:
            return None
        creature, (x_mm, y_mm) = self._creatures[index], self._on_mat(to)
        others = self._creatures[:index] + self._creatures[index + 1 :]
        steps = max(1, round(math.dist((x_mm, y_mm), (creature.x_mm, creature.y_mm)) / 4))
        for place in np.linspace((x_mm, y_mm), (creature.x_mm, creature.y_mm), steps + 1):
            moved = creature.at(float(place[0]), float(place[1]), creature.turn_deg)
            if not any(_collide(moved, other) for other in others):
                break
        self._creatures = (*others[:index], moved, *others[index:])
        return self.drawn.pixel_on(moved)

    def tap(self, x_px: float, y_px: float) -> None:
        """The first tap on a creature picks it, and the next puts it down there. Tapping it again lets it go."""
        held, self.held = self.held, None
        index = self.creature_at((x_px, y_px))
        if held is None:
            self.held = None if index is None else self.drawn.pixel_on(self._creatures[index])
        elif index != self.creature_at(held):
            self.move(held, (x_px, y_px))

    def remove(self, at: Pixel) -> bool:
        """Take the creature at this pixel off the table, if there is one."""
        index = self.creature_at(at)
        self._creatures = tuple(each for position, each in enumerate(self._creatures) if position != index)
        return index is not None

    def clear_for_set_up(self, cleared: bool) -> None:
        """Put the creatures aside and the dice away, or bring the creatures back."""
        self._cleared, self._sheet = cleared, None
        self.clear_dice()

    def lay(self, at: Pixel | None, paper: Paper = PAPERS["a4"]) -> None:
        """On the cleared table, lay a blank sheet as near a pixel as the mat allows. With no pixel, take it away."""
        self._sheet = None
        if at is not None:
            x_mm, y_mm = self._on_mat(at, margin_mm=(0.6 * paper.long_mm, 0.65 * paper.short_mm))
            self._sheet = Sheet(x_mm, y_mm, float(self._rng.uniform(-8, 8)), paper)

    def read(self) -> Picture:
        self._due = max(self._due + FRAME_S, time.monotonic())
        time.sleep(max(0.0, self._due - time.monotonic()))
        things, throw = self._sheet or (() if self._cleared else self._creatures), self._throw
        rearranged, thrown = things is not self._shown[0], throw is not self._shown[1]
        # Counted in frames, so that a slow machine still shows the whole tumble.
        self._frames_tumbled = -PICK_UP_FRAMES * self._dice_lay if thrown else self._frames_tumbled + 1
        self._dice_lay = bool(throw[0])
        if self._pictures is None or rearranged or (self._frames_tumbled - 1) * FRAME_S < TUMBLE_S:
            bare = self._drawing_of(things) if self._pictures is None or rearranged else self._pictures[0]
            (dice, heading), picture = throw, bare.copy()
            if (progress := self._frames_tumbled * FRAME_S / TUMBLE_S) >= 0:
                paint_dice(picture, [tumbling(die, progress, heading) for die in dice])
            self._pictures, self._shown = (bare, picture), (things, throw)
        return self._pictures[1]

    def _drawing_of(self, things: Sheet | tuple[Creature, ...]) -> Picture:
        drawn = self.drawn
        return with_sheet(drawn.empty(), drawn.view, things) if isinstance(things, Sheet) else drawn.picture(things)

    def _on_mat(self, at: Pixel, margin_mm: tuple[float, float] = (40, 40)) -> Pixel:
        reach = np.array(self.drawn.mat_mm) / 2 - margin_mm
        x_mm, y_mm = self.drawn.view.to_mat(np.array([at], float))[0].clip(-reach, reach)
        return float(x_mm), float(y_mm)

    def _free_place(self, margin_mm: float = 130, also_avoid: Sequence[Pixel] = ()) -> Pixel:
        """The best of a few random places: the one with most room around it."""
        reach = np.maximum(np.array(self.drawn.mat_mm) / 2 - margin_mm, 0)
        places = self._rng.uniform(-reach, reach, (80, 2))
        taken = [(each.x_mm, each.y_mm, each.radius_mm) for each in self._creatures] + [(*p, 0) for p in also_avoid]
        room = [min((math.dist(place, (x, y)) - radius for x, y, radius in taken), default=0) for place in places]
        x_mm, y_mm = places[int(np.argmax(np.minimum(room, 1.6 * margin_mm)))]
        return float(x_mm), float(y_mm)

    def _room(self, half_px: float) -> Box:
        """A square of the picture that is clear of creatures, corner tags and the last throw."""
        view, (width, height) = self.drawn.view, self.drawn.mat_mm
        corners = [(x * (width / 2 - 90), y * (height / 2 - 90)) for x in (-1, 1) for y in (-1, 1)]
        lying = [self._on_mat((die.x, die.y)) for die in self._throw[0]]
        x, y = view.to_pixels([self._free_place(half_px / view.px_per_mm(0, 0) + 20, corners + lying)])[0]
        return round(x - half_px), round(y - half_px), round(x + half_px), round(y + half_px)


def _collide(a: Creature, b: Creature) -> bool:
    return math.dist((a.x_mm, a.y_mm), (b.x_mm, b.y_mm)) < a.radius_mm + b.radius_mm + 4 and not a.gap_mm(b)
