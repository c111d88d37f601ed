"""Which of the dice that came to rest count as thrown, and which are asked about."""

import math
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from vision.dice.reading import Die
from vision.throws.arrivals import Arrival, Passage, Way

NUDGE_BOXES = 1.8  # A die this close to where one lay may be that very die.
SLIDE_S = 0.4  # No hand picks a die up and throws it to rest as quickly as this.
ONE_THROW_S = 0.5  # Dice that stop within this of each other may be of one throw.


class Verdict(Enum):
    THROWN = auto()  # It counts.
    SET_DOWN = auto()  # It came out from under a hand or cup. It counts among others, and alone it is asked about.
    TURNED = auto()  # A die from before seems to show another face. It is asked about.
    PUSHED = auto()  # The same face, and it never left the mat. It is asked about only beside a throw.
    SLID = auto()  # A die from before, beyond doubt.


def verdict(arrival: Arrival, passage: Passage | None, *, same_face: bool, in_step: bool) -> Verdict:
    """What became of a die, given the passage to it from the one that it could be, if any.

    `in_step` means that others made the same move, as when their tray is slid.
    """
    alone = arrival.alone
    newcomer = Verdict.THROWN if alone else Verdict.SET_DOWN
    if passage is None:
        return newcomer
    near, quick = passage.boxes < NUDGE_BOXES, passage.took_s < SLIDE_S
    if not same_face:
        turned = (quick and passage.watched) or (near and not passage.lifted and arrival.way is not Way.APPEARED)
        return Verdict.TURNED if turned else newcomer
    if quick or (in_step and not passage.lifted):
        return Verdict.SLID
    if passage.unmoved and arrival.way is not Way.APPEARED:
        return Verdict.PUSHED  # Whatever hid it, no throw lands just as it lay.
    if passage.lifted:
        return newcomer
    return Verdict.SET_DOWN if alone and not near else Verdict.PUSHED


class Handfuls:
    """Judges dice by the company they keep, though they may come to rest a few at a time."""

    def __init__(self) -> None:
        self._thrown_s = -math.inf

    def to_report(self, verdicts: Mapping[Die, Verdict], arrivals: Mapping[Die, Arrival]) -> dict[Die, Die]:
        """The dice to report, each with itself as it is to be reported."""
        times_s = {die: arrivals[die].moment.time_s for die in verdicts}
        uncovered_together = list(verdicts.values()).count(Verdict.SET_DOWN) > 1
        for die, each in verdicts.items():
            if each is Verdict.THROWN or (each is Verdict.SET_DOWN and uncovered_together):
                self._thrown_s = max(self._thrown_s, times_s[die])
        report = {}
        for die, each in verdicts.items():
            in_company = abs(times_s[die] - self._thrown_s) < ONE_THROW_S
            if each is Verdict.THROWN or (each is Verdict.SET_DOWN and in_company):
                report[die] = die
            elif each in (Verdict.SET_DOWN, Verdict.TURNED) or (each is Verdict.PUSHED and in_company):
                report[die] = replace(die, doubt=die.doubt or "nudged")
        return report
