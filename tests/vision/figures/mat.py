"""A drawn table with a tracker on it, which sees only pixels."""

import math

import numpy as np

from tests.calibration.drawn import calibration, table
from vision.figures.tracker import Tracker
from vision.synthetic.creatures import CLAY_COLOURS, sculpt


def clay(kind, colour, x_mm, y_mm, turn_deg=0, *, seed=1, trim=None):
    return sculpt(seed, CLAY_COLOURS[colour], kind, trim and CLAY_COLOURS[trim]).at(x_mm, y_mm, turn_deg)


def beside(creature, other, gap_mm, degrees=0, turn_deg=0):
    """`creature`, brought up to `other` from this direction."""
    way, out = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))]), 250.0
    for _ in range(40):
        creature = creature.at(*((other.x_mm, other.y_mm) + out * way), turn_deg)
        out -= creature.gap_mm(other) - gap_mm
    return creature


class Mat:
    """`setting` changes the table, but not its camera."""

    def __init__(self, setting=None, **creatures):
        self.setting = setting or {}
        self.table, self.creatures = table(**self.setting), {}
        self.tracker = Tracker(calibration(), self.table.empty())
        self.enrol(**creatures)

    def picture(self, *others):
        return self.table.picture([*self.creatures.values(), *others])

    def enrol(self, **creatures):
        self.creatures |= creatures
        for name, creature in creatures.items():
            height_mm = 20 * round(creature.height_mm / 20)
            self.portrait = self.tracker.enrol(name, self.picture(), *self.table.pixel_on(creature), height_mm)

    def change(self, **setting):
        self.table = table(**self.setting | setting)

    def survey(self, *others, **changed):
        """None takes a creature away."""
        self.creatures = {name: creature for name, creature in (self.creatures | changed).items() if creature}
        return self.tracker.survey(self.picture(*others))

    def assert_followed(self, survey, within_mm=8):
        """Every name is on its own clay, and every near gap is as true as it claims to be."""
        for name, creature in self.creatures.items():
            at = survey.figures[name]
            assert at.status == "seen", (name, at)
            assert math.dist((at.x_mm, at.y_mm), creature.centre_mm) < within_mm, (
                name,
                at.x_mm,
                at.y_mm,
                creature.centre_mm,
            )
        for gap in survey.gaps:
            if (true_mm := self.creatures[gap.a].gap_mm(self.creatures[gap.b])) < 60:
                assert abs(gap.mm - true_mm) <= gap.plus_minus_mm < 15, gap


def statuses(survey):
    return {name: at.status for name, at in survey.figures.items()}
