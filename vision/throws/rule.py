"""The rule for "thrown": a die came to rest by itself, and no die from before accounts for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from vision.dice.reading import Die
from vision.throws.evidence import Arrival
from vision.throws.patches import boxes_apart

SLID_BOXES = 0.9  # A die cannot roll onto another face, and make room for a second, in less than this.
NUDGE_BOXES = 1.8  # A die this close to where one lay may be that very die.
CLEARLY_A_DIE = 0.7  # The confidence from which something that a hand put down is worth a question.
SAME_SCENE_SHARE = 0.6  # If more of the faces than this are old ones after a jump, the table was only bumped.


@dataclass(frozen=True)
class Origin:
    """A die from before that has left its place. It is `loose` if no hand can have picked it up and thrown it."""

    die: Die
    loose: bool


@dataclass(frozen=True, eq=False)
class Newcomer:
    """A die at rest in a new place, with the dice from before that could have got there without leaving the mat."""

    die: Die
    arrival: Arrival
    origins: tuple[Origin, ...] = ()


@dataclass(frozen=True)
class Judgement:
    """The newcomers to report, each as it is to be reported, and the dice from before that have turned up."""

    report: dict[Newcomer, Die]
    found: list[Die]


def judge(newcomers: Sequence[Newcomer], *, after_a_throw: bool = False) -> Judgement:
    """Judge dice that came to rest together. `after_a_throw` means that they may be the rest of the last one."""
    same_face = _pair_up(newcomers, same_face=True)
    origins = same_face | _pair_up([each for each in newcomers if each not in same_face], taken=same_face.values())
    found = [origin.die for origin in origins.values()]
    if all(each.arrival.sudden for each in newcomers):
        bumped = len(same_face) > SAME_SCENE_SHARE * len(newcomers)
        return Judgement({} if bumped else {each: each.die for each in newcomers}, found)

    knocked, suspects = _knocked(newcomers, same_face)
    same_face, origins = ({each: old for each, old in pairs.items() if not old.loose} for pairs in (same_face, origins))
    others = [each for each in newcomers if each not in knocked and each not in suspects]
    near = [each for each in origins if _boxes_from(origins[each], each) < NUDGE_BOXES]
    rolled = [each for each in others if each not in same_face and not each.arrival.by_hand]
    uncovered = [each for each in others if each not in same_face and each not in near]
    a_throw = after_a_throw or bool(rolled) or len(uncovered) > 1  # Several uncovered together come from a cup.

    report = {each: nudged(each.die) for each in suspects}
    for each in others:
        if a_throw and (each in rolled or each not in near):
            report[each] = each.die
        elif a_throw or _may_be_thrown(each, same_face=each in same_face):
            report[each] = nudged(each.die)
    return Judgement(report, found)


def nudged(die: Die) -> Die:
    return replace(die, doubt=die.doubt or "nudged")


def _may_be_thrown(newcomer: Newcomer, *, same_face: bool) -> bool:
    """Whether to ask about a die that is no part of a sure throw. One that was only pushed about is ignored."""
    return not newcomer.arrival.by_hand if same_face else newcomer.die.confidence >= CLEARLY_A_DIE


def _knocked(newcomers: Sequence[Newcomer], same_face: dict[Newcomer, Origin]) -> tuple[set[Newcomer], set[Newcomer]]:
    """A loose die is one of the newcomers. Returns those that are known to be one, and those that might be.

    It is known if it slid only a little, if nothing new came, or if all that it could be show the same face.
    A doubtful one may never have been a die, so it takes none out of a throw without asking.
    """
    if len(same_face) == len(newcomers):
        return {each for each in newcomers if same_face[each].loose}, set()
    sure = {each: old for each, old in same_face.items() if old.loose and old.die.doubt is None}
    knocked = {each for each, old in sure.items() if _boxes_from(old, each) < SLID_BOXES}
    slid, suspects = [same_face[each].die for each in knocked], set[Newcomer]()
    for old in dict.fromkeys(origin for each in newcomers for origin in each.origins):
        if old.loose and old.die not in slid:
            could_be = [each for each in newcomers if old in each.origins and each not in knocked]
            faces = {(each.die.value, each.die.doubt) for each in could_be}
            if (
                old.die.doubt is None
                and len(faces) == 1
                and (len(could_be) > 1 or could_be[0].die.value == old.die.value)
            ):
                knocked.add(could_be[0])
            else:
                suspects.update(could_be)
    return knocked, suspects - knocked


def _pair_up(
    newcomers: Sequence[Newcomer], *, same_face: bool = False, taken: Collection[Origin] = ()
) -> dict[Newcomer, Origin]:
    """An origin for each newcomer that has one left, nearest first. A doubtful face matches any that is close by."""
    pairs: dict[Newcomer, Origin] = {}
    used = {origin.die for origin in taken}
    options = [(_boxes_from(origin, each), each, origin) for each in newcomers for origin in each.origins]
    for boxes, each, origin in sorted(options, key=lambda option: option[0]):
        unsure = bool(each.die.doubt or origin.die.doubt) and boxes < NUDGE_BOXES
        fits = not same_face or unsure or each.die.value == origin.die.value
        if fits and each not in pairs and origin.die not in used:
            pairs[each] = origin
            used.add(origin.die)
    return pairs


def _boxes_from(origin: Origin, newcomer: Newcomer) -> float:
    return boxes_apart(newcomer.die.box, origin.die.box)
