"""Keeps count of the dice that lie on the table, so that each throw is reported once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from vision.dice.reading import Die
from vision.pictures import Box
from vision.throws.activity import Activity, Moment
from vision.throws.arrivals import SAME_PLACE_BOXES, Arrival, Hindsight, Sighting, Way, boxes_apart, middle
from vision.throws.stillness import Cells
from vision.throws.verdicts import NUDGE_BOXES, Handfuls, verdict

HIDDEN_FOR_S = 120.0
CARRIED_FOR_S = 3.0  # A die that has left its place may still be on its way to another.


class _Whereabouts(Enum):
    SEEN = auto()
    HIDDEN = auto()
    GONE = auto()


@dataclass(frozen=True, eq=False)
class _Known(Sighting):
    whereabouts: _Whereabouts = _Whereabouts.SEEN
    until_s: float = math.inf

    @property
    def gone(self) -> bool:
        return self.whereabouts is _Whereabouts.GONE


class LyingDice:
    """The dice on the table, brought up to date whenever a part of it comes to rest."""

    def __init__(self, activity: Activity, dice: Sequence[Die], time_s: float) -> None:
        self._activity = activity
        self._known = [_Known(die, activity.now, time_s) for die in dice if self._under(die).any()]
        self._handfuls = Handfuls()
        activity.guess_mat(self.boxes)

    @property
    def boxes(self) -> list[Box]:
        return [known.die.box for known in self._known if not known.gone]

    def covered_cells(self) -> Cells:
        """Where the bare mat cannot be seen: under the dice, and under whatever hides some of them."""
        hidden = [known.die.box for known in self._known if known.whereabouts is _Whereabouts.HIDDEN]
        return self._activity.cells(self.boxes, 0.3) | self._activity.cells(hidden, 1)

    def update(self, seen: Sequence[Die], cells: Cells, time_s: float) -> dict[Die, Moment]:
        """Take the dice `seen` around the cells that came to rest. Returns those that were thrown, and when."""
        activity, new_scene = self._activity, self._activity.new_scene()
        self._known = [known for known in self._known if time_s < known.until_s]
        here = [die for die in seen if (cells & self._under(die)).any()]
        past = Hindsight(activity, here, [known.die for known in self._known])
        before = [known for known in self._known if self._in_question(known, cells, past)]
        arrivals = {die: arrival for die in here if (arrival := past.arrival(die, self._last_taken_s(die)))}
        held = [die for die, arrival in arrivals.items() if not new_scene and self._in_a_hand(die, arrival, past)]
        landed = [die for die in here if die not in held]

        pairs = _pair_up(landed, before)
        if new_scene:
            report = {die: die for die in _of_another_scene(landed, pairs, before)}
            thrown = dict.fromkeys(report, activity.trail[-1])
        else:
            report = self._to_report({die: arrivals[die] for die in landed if die in arrivals}, pairs, before, past)
            thrown = {reported: arrivals[die].moment for die, reported in report.items()}

        self._known = [known for known in self._known if known not in before]
        for die in landed:
            # A die from before keeps its face, though a finger or a blur now makes it doubtful.
            as_before = die.doubt and die in pairs and die not in report
            self._known.append(_Known(replace(pairs[die].die, box=die.box) if as_before else die, activity.now, time_s))
        if not (new_scene and thrown):  # In the dark, or behind a sleeve that fills the view, the dice are still there.
            self._known += [self._missed(known, past, time_s) for known in before if known not in pairs.values()]
        if new_scene and landed:
            activity.guess_mat(self.boxes)
        activity.dealt_with(cells, activity.cells(die.box for die in held))
        return thrown

    def _in_question(self, known: _Known, cells: Cells, past: Hindsight) -> bool:
        """Whether a die from before could be among those that came to rest in these cells."""
        seen_elsewhere = known.whereabouts is _Whereabouts.SEEN and not (cells & self._under(known.die)).any()
        return not (seen_elsewhere and past.still_shows(known))

    def _last_taken_s(self, die: Die) -> float:
        """When a die was last known to lie in this one's place. What happened there before is settled."""
        times_s = (known.time_s for known in self._known if boxes_apart(die, known.die) < SAME_PLACE_BOXES)
        return max(times_s, default=-math.inf)

    def _to_report(
        self, arrivals: dict[Die, Arrival], pairs: dict[Die, _Known], before: list[_Known], past: Hindsight
    ) -> dict[Die, Die]:
        in_step = _in_step(list(arrivals), before)
        # A die may have tipped onto another face. One that has only just gone missing is likelier than one long gone.
        unexplained = [die for die in arrivals if die not in pairs or pairs[die].gone]
        missing = [known for known in before if not known.gone and known not in pairs.values()]
        tipped = _pair_up(unexplained, missing, any_face=True)
        origins = pairs | tipped
        passages = {die: past.passage(origins[die], die, arrivals[die]) for die in arrivals if die in origins}
        verdicts = {
            die: verdict(arrival, passages.get(die), same_face=die not in tipped, in_step=die in in_step)
            for die, arrival in arrivals.items()
        }
        return self._handfuls.to_report(verdicts, arrivals)

    def _under(self, die: Die) -> Cells:
        return self._activity.cells([die.box], -0.1)

    def _ring(self, die: Die) -> Cells:
        return self._activity.cells([die.box], 0.8) & ~self._activity.cells([die.box, *self.boxes], 0.3)

    def _missed(self, known: _Known, past: Hindsight, time_s: float) -> _Known:
        """A die that was not read may be there all the same, if it still shows or something lies over it."""
        if known.gone:
            return known
        covered = _share(past.odd, self._under(known.die)) > 0.3 and _share(past.odd, self._ring(known.die)) > 0.15
        if covered or past.still_shows(known):
            return replace(known, whereabouts=_Whereabouts.HIDDEN, until_s=min(known.until_s, time_s + HIDDEN_FOR_S))
        return replace(known, whereabouts=_Whereabouts.GONE, until_s=time_s + CARRIED_FOR_S)

    def _in_a_hand(self, die: Die, arrival: Arrival, past: Hindsight) -> bool:
        """Whether it came with a hand, and something other than the mat is still all around it."""
        return arrival.way is Way.HANDLED and _share(past.odd, self._ring(die)) > 0.7


def _share(cells: Cells, among: Cells) -> float:
    return float(cells[among].mean()) if among.any() else 0.0


def _of_another_scene(dice: list[Die], pairs: dict[Die, _Known], before: list[_Known]) -> list[Die]:
    """Another photograph is a throw. The same dice in another light, or from a camera that was moved, are not."""
    lay = [known for known in before if not known.gone]
    in_step = _in_step(dice, lay)
    loose = [die for die in dice if die not in in_step]
    if len(pairs) > 0.6 * len(lay) and all(die in pairs for die in loose):
        return []
    return [die for die in loose if die not in pairs or boxes_apart(die, pairs[die].die) > SAME_PLACE_BOXES]


def _pair_up(dice: Sequence[Die], before: Sequence[_Known], any_face: bool = False) -> dict[Die, _Known]:
    """For each die, an old one that it could be: nearest first, and those that had gone last.

    A doubtful face matches any that is close by.
    """
    pairs: dict[Die, _Known] = {}
    candidates = [(boxes_apart(die, known.die), die, known) for die in dice for known in before]
    for boxes, die, known in sorted(candidates, key=lambda candidate: (candidate[2].gone, candidate[0])):
        alike = die.value == known.die.value or (bool(die.doubt or known.die.doubt) and boxes < NUDGE_BOXES)
        if (alike or any_face) and die not in pairs and known not in pairs.values():
            pairs[die] = known
    return pairs


def _in_step(dice: Sequence[Die], before: Sequence[_Known]) -> set[Die]:
    """Dice that all moved by the same step, as when their tray is slid or the camera is bumped."""
    steps = [
        (die, np.subtract(middle(die), middle(known.die)) / (die.box[2] - die.box[0]))
        for die in dice
        for known in before
        if die.value == known.die.value
    ]
    groups = (
        {die for die, other in steps if math.dist(step, other) < 0.3} for _, step in steps if math.hypot(*step) > 0.3
    )
    largest = max(groups, key=len, default=set())
    return largest if len(largest) >= max(2, min(len(dice), len(before)) * 0.6) else set()
