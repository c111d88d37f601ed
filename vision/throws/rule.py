"""The rule for "thrown": a die came to rest by itself, and no die from before accounts for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vision.dice.reading import Die
from vision.throws.evidence import Arrival
from vision.throws.patches import boxes_apart

NUDGE_BOXES = 1.8  # A die this close to where one lay may be that very die.
CLEARLY_A_DIE = 0.7  # The confidence from which something that a hand put down is worth a question.


@dataclass(frozen=True, eq=False)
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


def thrown(newcomers: Sequence[Newcomer], after_a_throw: bool = False) -> dict[Newcomer, Die]:
    """The newcomers to report, as they are to be reported. `after_a_throw`: they may be the rest of the last one."""
    if all(each.arrival.sudden for each in newcomers):
        moved = len(_pair_up(newcomers, same_face=True)) > len(newcomers) * 0.6
        return {} if moved else {each: each.die for each in newcomers}

    same = _pair_up(newcomers, same_face=True)
    rest = [each for each in newcomers if not (each in same and same[each].loose)]
    rest, knocked = _without_knocked(rest, [origin.die for origin in same.values()])
    turned = _pair_up([each for each in rest if each not in same], same_face=False, taken=same)
    origins = same | turned
    near = {each for each in origins if boxes_apart(each.die.box, origins[each].die.box) < NUDGE_BOXES}

    new = [each for each in rest if each not in same and each not in knocked]
    rolled = [each for each in new if not each.arrival.by_hand]
    uncovered = [each for each in new if each not in near]
    a_throw = after_a_throw or bool(rolled) or len(uncovered) > 1  # Several uncovered together come from a cup.

    report = {}
    for each in rest:
        if a_throw and each not in knocked and (each in rolled or each not in near):
            report[each] = each.die
        elif a_throw or _worth_asking(each, pushed=each in same, near=each in near):
            report[each] = replace(each.die, doubt=each.die.doubt or "nudged")
    return report


def _worth_asking(newcomer: Newcomer, *, pushed: bool, near: bool) -> bool:
    """Whether a die that is no part of a sure throw may be one all the same."""
    if pushed:
        return not (newcomer.arrival.by_hand or near)
    return not newcomer.arrival.by_hand or newcomer.die.confidence >= CLEARLY_A_DIE


def _without_knocked(newcomers: list[Newcomer], found: Sequence[Die]) -> tuple[list[Newcomer], set[Newcomer]]:
    """A loose die whose face is nowhere to be found has tipped over, and is one of those that it could have reached.

    If those all show one face, it does not matter which, and one is left out. Otherwise they are returned as suspects.
    """
    suspects: set[Newcomer] = set()
    for old in dict.fromkeys(origin.die for each in newcomers for origin in each.origins if origin.loose):
        could_be = [each for each in newcomers if any(origin.loose and origin.die == old for origin in each.origins)]
        if old in found:
            continue
        if len(could_be) > 1 and len({(each.die.value, each.die.doubt) for each in could_be}) == 1:
            newcomers = [each for each in newcomers if each is not could_be[0]]
        else:
            suspects.update(could_be)
    return newcomers, suspects


def _pair_up(
    newcomers: Sequence[Newcomer], *, same_face: bool, taken: Mapping[Newcomer, Origin] | None = None
) -> dict[Newcomer, Origin]:
    """An origin for each newcomer that has one left, nearest first. A doubtful face matches any that is close by."""
    pairs: dict[Newcomer, Origin] = {}
    used = {origin.die for origin in (taken or {}).values()}
    options = [(boxes_apart(each.die.box, origin.die.box), each, origin) for each in newcomers for origin in each.origins]
    for boxes, each, origin in sorted(options, key=lambda option: option[0]):
        unsure = bool(each.die.doubt or origin.die.doubt) and boxes < NUDGE_BOXES
        fits = not same_face or unsure or each.die.value == origin.die.value
        if fits and each not in pairs and origin.die not in used:
            pairs[each] = origin
            used.add(origin.die)
    return pairs
