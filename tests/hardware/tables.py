"""A small drawn table with its true calibration, for tests of what the rig does with one."""

from dataclasses import replace
from functools import cache

from calibration.record import Calibration
from calibration.table import with_tags
from tests.hardware.waiting import until
from vision.synthetic.creatures import CLAY_COLOURS, sculpt
from vision.synthetic.table import DrawnTable, Setting

SMALL = Setting(size=(960, 540), height_mm=600)
CRAB = sculpt(1, CLAY_COLOURS["red"]).at(-120, 0)
SLUG = sculpt(2, CLAY_COLOURS["yellow"]).at(120, 20)


@cache
def drawn(**changes):
    return DrawnTable(replace(SMALL, **changes))


@cache
def calibration():
    return with_tags(Calibration(drawn().view), drawn().empty())


def watched(rig):
    """Wait until the rig has found the camera's present picture to be at rest."""
    until(rig.frame_at_rest)
    shown = rig.newest_frame().number
    until(lambda: (rest := rig.frame_at_rest()) and rest.number > shown + 2)
