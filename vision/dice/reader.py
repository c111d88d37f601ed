"""Reads the dice in one picture, and says which of them a person should check."""

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision.dice.closeups import NO_PIPS, Kind, Look, Numbers, axes_facing, look_at, pooled
from vision.dice.doubts import SURE, doubt_about
from vision.dice.finder import FAINT_SCORE, MOST_SPOTS, SIZES, SMALL_PX, Spot, find_spots
from vision.dice.network import shipped
from vision.dice.numerals import with_numeral_read, without_numeral
from vision.dice.reading import DiceReading, Die
from vision.pictures import Box, Picture

PLAIN = 0.99  # The odds, of being a die and of showing that face, from which a die needs no further look.
MAY_BE_A_DIE = 0.1  # From these odds a spot that is not listed still keeps the roll from being sure.
FAINTEST = 0.03  # Under these odds of being a die, a spot is given up.
FAINTEST_NUMERAL = 0.01  # The same for a d6 without pips, in which the reader of pips hardly believes.
MAY_HAVE_NO_PIPS = 0.1  # From these odds, a d6 is judged by the reader that knows numeral dice best.
WORTH_A_CLOSE_LOOK = 0.4  # The finder's score from which a glance alone may not dismiss a spot.
SIZE_SPREAD = 1.7  # Common dice are 12 to 20 mm wide.
THROW_WIDTHS = 5  # How far from the others a die of the same throw is looked for.
SMALL_AREA_PX = 300 * 300  # Searching this much at full size takes about two milliseconds.
BETWEEN_PX = 64  # The width of die that falls between the first two scales of a search.
LARGE_PX = 52  # From this width, searching the whole picture again at the dice's own scale costs little.
BOX_WIDTHS = {6: 1.36, 10: 1.44}
READERS = {6: ("d6-quick", "d6"), 10: ("d10", "d10")}  # The networks for a glance and for a careful look.

Way = tuple[float, float, bool]  # Turn, zoom, mirror.
WAYS: tuple[Way, ...] = ((0.0, 1.0, True), (0.3, 1.1, False), (-0.3, 1.1, True))


def read_dice(
    picture: Picture,
    sides: int = 6,
    *,
    within: Box | None = None,
    size: float | None = None,
    voters: Sequence[Picture] = (),
) -> DiceReading:
    """Every d6, pipped or numeral, or every d10, from left to right.

    Live play narrows the search to dice in or near the box `within` that are roughly `size` pixels wide, and lets
    other frames of the same still scene vote.
    """
    if sides not in BOX_WIDTHS:
        raise ValueError(f"Only dice of 6 or 10 sides can be read, not {sides}.")
    looks = study(picture, find_spots(picture, shipped("finder"), within, size), sides, voters)
    if size is None:
        known = [look.spot for look in looks if look.presence >= SURE]
        spots = _search_again(picture, known, sides, within)
        fresh = [spot for spot in spots if not any(_collide(spot, each) for each in known)]
        looks = _distinct(looks + study(picture, fresh, sides, voters))
    if sides == 6:
        looks = _with_rest_of_block(picture, looks, voters)
    found = sorted(filter(_worth_listing, looks), key=lambda look: look.spot.x)
    dice = tuple(_die(look, doubt_about(look, found, picture), sides) for look in found)
    return DiceReading(dice, len(dice) == len(looks) and not any(die.doubt for die in dice))


def study(picture: Picture, spots: list[Spot], sides: int, voters: Sequence[Picture] = ()) -> list[Look]:
    """Glance at each spot, and look carefully at any that is not plain. Returns one look to a die."""
    quick, careful = READERS[sides]

    def again(earlier: list[Look], reader: str, frames: list[tuple[Picture, Way]]) -> list[list[Look]]:
        """For each earlier look, a new one in each frame."""
        rounds = [
            _look(frame, [_another_view(picture, look.spot, sides, *way) for look in earlier], sides, reader)
            for frame, way in frames
        ]
        return [[each[at] for each in rounds] for at in range(len(earlier))]

    votes = list(zip(voters, (*WAYS[1:], WAYS[0]), strict=False))
    glances = look_at(picture, [(spot, _outward(picture, spot)) for spot in spots], sides, shipped(quick))
    glances = [each for each in glances if each.presence > FAINTEST or each.spot.score > WORTH_A_CLOSE_LOOK]
    if sides == 6:
        glances = [without_numeral(glance) for glance in glances]
    looks: list[Look] = []
    # Of glances at one place the likeliest is tried first. The others get their turn if it proves to be nothing.
    while first := _distinct(glances):
        glances = [each for each in glances if not any(_repeats(each.spot, other.spot) for other in first)]
        if sides == 6:  # Only pips can be plain at a glance.
            first = [pooled([each, *more]) for each, more in zip(first, again(first, quick, votes), strict=True)]
            looks += filter(_plain, first)
            first = [each for each in first if not _plain(each)]
        unclear = [each for each in first if each.presence >= 0.5 or _in_scale(each, looks)]
        for closer in again(unclear, careful, [(picture, WAYS[0]), *votes]):
            if not voters and (sides == 10 or not _plain(closer[0])) and closer[0].presence > MAY_BE_A_DIE:
                closer += again(closer, careful, [(picture, way) for way in WAYS[1:]])[0]
            looks.append(pooled(closer))
        taken = [look.spot for look in looks if look.presence >= 0.5]
        glances = [
            each for each in glances if each.presence >= 0.5 and not any(_collide(each.spot, at) for at in taken)
        ]
    sure = [look for look in looks if look.confidence >= SURE]
    return _distinct([look for look in looks if look.presence > MAY_BE_A_DIE and _in_scale(look, sure)])


def _look(picture: Picture, views: list[tuple[Spot, Numbers]], sides: int, reader: str) -> list[Look]:
    """One reader's looks, with the odds of each value. A d6 that may have no pips goes on to a reader of its own."""
    looks = look_at(picture, views, sides, shipped(reader))
    if reader != READERS[sides][1]:  # The quick reader does not place a numeral well enough to read it.
        return [without_numeral(look) for look in looks]
    for at, look in enumerate(looks):
        if sides == 6 and look.faces[NO_PIPS] > MAY_HAVE_NO_PIPS and look.presence > FAINTEST_NUMERAL:
            (looks[at],) = look_at(picture, [views[at]], sides, shipped("d6-numeral"))
    return [with_numeral_read(picture, look, sides, shipped("numerals")) for look in looks]


def _worth_listing(look: Look) -> bool:
    """Whether it is likelier to be a die that shows this face than to be no die."""
    return look.confidence > 1 - look.presence


def _plain(look: Look) -> bool:
    return look.confidence >= PLAIN and look.kinds[Kind.FLAT] >= SURE


def _search_again(picture: Picture, known: list[Spot], sides: int, within: Box | None) -> list[Spot]:
    """The finder may pass over a die at one scale and see it at another: that of the `known` dice, if there are any."""
    if not known:
        return find_spots(picture, shipped("finder"), within, BETWEEN_PX)
    size = statistics.median(spot.size for spot in known)
    if size >= LARGE_PX or sides == 10:  # The finder knows d10 less well.
        spots = find_spots(picture, shipped("finder"), within, size * (1.25 if sides == 6 else 0.8), FAINT_SCORE)
    elif size < SIZES[1] and (box := _worth_searching(picture, known, size)):
        spots = find_spots(picture, shipped("finder"), box, min(size, SMALL_PX - 1))
    else:
        return []
    return [spot for spot in spots if size / SIZE_SPREAD < spot.size < size * SIZE_SPREAD]


def _worth_searching(picture: Picture, known: list[Spot], size: float) -> Box | None:
    """Where to look at full size around small dice: always if they are tiny, and otherwise if that costs little."""
    xs, ys, reach = [spot.x for spot in known], [spot.y for spot in known], THROW_WIDTHS * size
    left, top, right, bottom = int(min(xs) - reach), int(min(ys) - reach), int(max(xs) + reach), int(max(ys) + reach)
    if size >= SMALL_PX and (right - left) * (bottom - top) > max(
        picture.shape[0] * picture.shape[1] / 6, SMALL_AREA_PX
    ):
        return None
    return left, top, right, bottom


def _with_rest_of_block(picture: Picture, looks: list[Look], voters: Sequence[Picture]) -> list[Look]:
    """The finder misses dice in a block that shows no seams, so the rows that touching dice begin are followed."""
    tried: list[Spot] = []
    while len(tried) < MOST_SPOTS:
        clear = [look.spot for look in looks if look.confidence >= SURE]
        fresh: list[Spot] = []
        for spot in _next_in_rows(clear):
            if not any(spot.distance(other) < 0.3 * spot.size for other in (*clear, *tried, *fresh)):
                fresh.append(spot)
        tried += fresh
        if not (more := study(picture, fresh, 6, voters)):
            break
        looks = _distinct(looks + more)
    return looks


def _next_in_rows(dice: list[Spot]) -> Iterator[Spot]:
    """Where a die would lie if it were pressed against one of two that lie face to face."""
    for a, b in itertools.permutations(dice, 2):
        across, down, step = a.x - b.x, a.y - b.y, a.distance(b)
        if 0.8 * a.size < step < 1.1 * a.size:
            for x, y in ((across, down), (down, -across), (-down, across)):
                beside = sum(math.hypot(a.x + x - die.x, a.y + y - die.y) < 1.5 * step for die in dice)
                yield Spot(a.x + x, a.y + y, step, beside / (beside + 1))  # A gap among many is likely to be a die.


def _outward(picture: Picture, spot: Spot) -> Numbers:
    """Under a wide lens a die's top leans away from the picture's middle, which tells it from an equally large side."""
    return axes_facing(spot.x - picture.shape[1] / 2, spot.y - picture.shape[0] / 2)


def _another_view(
    picture: Picture, spot: Spot, sides: int, turn: float, zoom: float, mirror: bool
) -> tuple[Spot, Numbers]:
    axes = _outward(picture, spot) @ axes_facing(math.sin(turn), -math.cos(turn))
    return replace(spot, size=spot.size * zoom), axes * (-1, 1) if mirror and sides == 6 else axes


def _in_scale(look: Look, sure: list[Look]) -> bool:
    """Dice on one table are much of a size, so beside sure ones a doubtful thing far larger or smaller is no die."""
    sizes = [each.spot.size for each in sure]
    return not sizes or min(sizes) / SIZE_SPREAD < look.spot.size < max(sizes) * SIZE_SPREAD


def _collide(a: Spot, b: Spot) -> bool:
    """Whether two dice could not both lie there. What is much smaller may be a pip or numeral on the other's side."""
    smaller, larger = (a.size, b.size) if a.size < b.size else (b.size, a.size)
    return a.distance(b) <= larger * (0.75 if larger > 2.5 * smaller else 0.55)


def _repeats(a: Spot, b: Spot) -> bool:
    """Whether a close-up of one would show the same as of the other."""
    return a.distance(b) < 0.2 * a.size and 0.8 < a.size / b.size < 1.25


def _distinct(looks: list[Look]) -> list[Look]:
    """Two dice cannot share a place, so of looks that do, only the likeliest stays."""
    kept: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.confidence * math.sqrt(look.spot.score)):
        if not any(_collide(look.spot, other.spot) for other in kept):
            kept.append(look)
    return kept


def _die(look: Look, doubt: str | None, sides: int) -> Die:
    value, *others = (np.argsort(-look.faces) + 1).tolist()
    x, y, half = look.spot.x + 0.5, look.spot.y + 0.5, look.spot.size * BOX_WIDTHS[sides] / 2
    box = round(x - half), round(y - half), round(x + half), round(y + half)
    return Die(value, look.confidence, box, doubt, tuple(others))
