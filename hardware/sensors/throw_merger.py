"""One throw counts once, though the tower and the camera may both witness it. Nothing here reads a clock."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace

from hardware.sensors.interface import DiceWanted, Thrown
from hardware.tower.conversation import Report
from hardware.tower.protocol import Drop, Roll
from vision.dice.reading import Die

FALL_S = 1.5  # From the tower's report to the dice rolling into view.
LATE_S = 2.0  # From the dice coming to rest to the tower's report.
SAME_FACES_S = 8.0  # For this long, the same faces from the other witness are the same throw.
LANDING_S = 4.0  # From DROP to giving up on the camera.

log = logging.getLogger(__name__)


class ThrowMerger:
    """Whichever reports a throw first answers the roll. The other's report can never reach a later roll."""

    def __init__(self, deliver: Callable[[Thrown], None], notify: Callable[[str], None]) -> None:
        self._deliver, self._notify = deliver, notify
        self._told: Report | None = None
        self._dropped: Report | None = None
        self._seen: Thrown | None = None
        self._seen_at = -math.inf

    def tower(self, report: Report) -> None:
        message, wanted = report.message, report.wanted
        if isinstance(message, Drop):
            self._dropped, self._told, self._seen = report, None, None
            return
        if isinstance(message, Roll) and wanted is not None and not _could_be(message, wanted):
            log.info("The tower's %s is no roll of %dd%d", message, wanted.count, wanted.sides)
            return
        dice = tuple(Die(face, 1.0, (0, 0, 0, 0)) for face in _faces_told(report))
        seen, self._seen, self._dropped = self._seen, None, None
        if seen is not None and report.time - self._seen_at < (SAME_FACES_S if _agree(seen, report) else LATE_S):
            self._second_opinion(seen, report)
            self._deliver(replace(seen, source="tower", dice=dice))  # It counts only if the camera's did not.
            return
        self._told = report
        if wanted is not None:
            self._deliver(Thrown(wanted.serial, "tower", dice))

    def camera(self, thrown: Thrown, began: float, rested: float) -> None:
        """`began` is when the picture was last still before the dice came, and `rested` when they lay still."""
        told, dropped, self._dropped = self._told, self._dropped, None
        recent = told is not None and rested - told.time < SAME_FACES_S
        if told is not None and recent and (told.time > began - FALL_S or _agree(thrown, told)):
            return
        if dropped is not None and rested - dropped.time < LANDING_S and _serial_of(dropped) != thrown.serial:
            return  # These dice were let go before this roll opened.
        self._seen, self._seen_at = thrown, rested
        self._deliver(thrown)

    def wait(self, now: float, *, camera_reads: bool) -> None:
        """Dice that dropped and were never seen to land are an unreadable throw."""
        dropped = self._dropped
        if dropped is not None and now - dropped.time > LANDING_S:
            self._dropped = None
            if camera_reads and dropped.wanted is not None:
                self._deliver(Thrown(dropped.wanted.serial, "camera", ()))

    def _second_opinion(self, seen: Thrown, report: Report) -> None:
        told, counted = _faces_told(report), all(die.doubt is None for die in seen.dice)
        if counted and len(told) == len(seen.dice) and not _agree(seen, report):
            camera, tower = (" ".join(map(str, sorted(faces))) for faces in (_faces_seen(seen), told))
            self._notify(f"The camera read {camera} but the tower then read {tower}; check that roll.")


def _could_be(roll: Roll, wanted: DiceWanted) -> bool:
    return roll.sides in (None, wanted.sides) and max(roll.faces) <= wanted.sides


def _serial_of(report: Report) -> int | None:
    return None if report.wanted is None else report.wanted.serial


def _faces_told(report: Report) -> tuple[int, ...]:
    return report.message.faces if isinstance(report.message, Roll) else ()


def _faces_seen(thrown: Thrown) -> tuple[int, ...]:
    return tuple(die.value for die in thrown.dice)


def _agree(thrown: Thrown, report: Report) -> bool:
    return bool(thrown.dice) and sorted(_faces_seen(thrown)) == sorted(_faces_told(report))
