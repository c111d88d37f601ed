"""Reads the dice in one picture, and says which of them a person should check."""

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence

import numpy as np

from vision.dice.closeups import Look
from vision.dice.doubts import SURE, doubt_about
from vision.dice.finder import FAINT_SCORE, MOST_SPOTS, SIZES, SMALL_PX, Spot, find_spots
from vision.dice.network import shipped
from vision.dice.reading import DiceReading, Die
from vision.dice.study import SIZE_SPREAD, collide, distinct, study
from vision.dice.tilt import allowing_for_tilt
from vision.pictures import Box, Picture

THROW_WIDTHS = 5  # How far from the others a die of the same throw is looked for.
SMALL_AREA_PX = 300 * 300  # Searching this much at full size takes about two milliseconds.
BETWEEN_PX = 64  # The width of die that falls between the first two scales of a search.
LARGE_PX = 52  # From this width, searching the whole picture again at the dice's own scale costs little.
BOX_WIDTHS = {6: 1.36, 10: 1.44}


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
        fresh = [spot for spot in spots if not any(collide(spot, each) for each in known)]
        looks = distinct(looks + study(picture, fresh, sides, voters))
    if sides == 6:
        looks = allowing_for_tilt(picture, _with_rest_of_block(picture, looks, voters))
    found = sorted((look for look in looks if _worth_listing(look, live=bool(voters))), key=lambda look: look.spot.x)
    dice = tuple(_die(look, doubt_about(look, found, picture), sides) for look in found)
    return DiceReading(dice, len(dice) == len(looks) and not any(die.doubt for die in dice))


def _worth_listing(look: Look, *, live: bool) -> bool:
    """Whether a die with this face is likelier than no die. In live play, a die with any face is worth a question."""
    return (look.presence if live else look.confidence) > 1 - look.presence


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
            # A place is tried again once more dice have been found beside it.
            others = *clear, *fresh, *(other for other in tried if other.score >= spot.score)
            if not any(spot.distance(other) < 0.3 * spot.size for other in others):
                fresh.append(spot)
        tried += fresh
        if not (more := study(picture, fresh, 6, voters)):
            break
        looks = distinct(looks + more)
    return looks


def _next_in_rows(dice: list[Spot]) -> Iterator[Spot]:
    """Where a die would lie if it were pressed against one of two that lie face to face."""
    for a, b in itertools.permutations(dice, 2):
        across, down, step = a.x - b.x, a.y - b.y, a.distance(b)
        if 0.8 * a.size < step < 1.1 * a.size:
            for x, y in ((across, down), (down, -across), (-down, across)):
                beside = sum(math.hypot(a.x + x - die.x, a.y + y - die.y) < 1.5 * step for die in dice)
                yield Spot(a.x + x, a.y + y, step, beside / (beside + 1))  # A gap among many is likely to be a die.


def _die(look: Look, doubt: str | None, sides: int) -> Die:
    value, *others = (np.argsort(-look.faces) + 1).tolist()
    x, y, half = look.spot.x + 0.5, look.spot.y + 0.5, look.spot.size * BOX_WIDTHS[sides] / 2
    box = round(x - half), round(y - half), round(x + half), round(y + half)
    return Die(value, look.confidence, box, doubt, tuple(others))
