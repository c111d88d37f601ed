"""Reads the dice in one picture, and says which of them a person should check."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice.closeups import Kind, Look, Numbers, axes_facing, look_at, pooled
from vision.dice.finder import SIZES, SMALL_PX, Spot, find_spots
from vision.dice.network import Network, shipped
from vision.dice.reading import DiceReading, Die
from vision.pictures import Box, Picture

SURE = 0.9  # The odds, of being a die and of showing that face, from which a die is taken without asking.
PLAIN = 0.99  # The same odds from which a die needs no further look.
MAY_BE_A_DIE = 0.1  # From here to even odds a spot is not listed, but the roll is no longer sure.
FAINTEST = 0.03  # Under these odds of being a die, a spot is given up.
WORTH_A_CLOSE_LOOK = 0.4  # The finder's score from which a glance alone may not dismiss a spot.
SIZE_SPREAD = 1.7  # Common dice are 12 to 20 mm wide.
THROW_WIDTHS = 5  # How far from the others a die of the same throw is looked for.
ASKEW = 0.24  # In die widths: about how far a tip of 30 degrees shifts the top face.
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
    """Every pipped d6, or every numeral d10, from left to right.

    Live play narrows the search to dice in or near the box `within` that are roughly `size` pixels wide, and lets
    other frames of the same still scene vote.
    """
    if sides not in BOX_WIDTHS:
        raise ValueError(f"Only dice of 6 or 10 sides can be read, not {sides}.")
    looks = study(picture, find_spots(picture, shipped("finder"), within, size), sides, voters)
    if size is None:
        looks = _distinct(looks + _more_small_dice(picture, looks, sides, voters))
    found = sorted((look for look in looks if look.presence >= 0.5), key=lambda look: look.spot.x)
    dice = tuple(_die(look, _doubt(look, found, picture), sides) for look in found)
    return DiceReading(dice, len(dice) == len(looks) and not any(die.doubt for die in dice))


def study(picture: Picture, spots: list[Spot], sides: int, voters: Sequence[Picture] = ()) -> list[Look]:
    """Glance at each spot, and look carefully at any that is not plain. Returns one look to a die."""
    quick, careful = map(shipped, READERS[sides])

    def again(earlier: list[Look], network: Network, frames: list[tuple[Picture, Way]]) -> list[list[Look]]:
        """For each earlier look, a new one in each frame."""
        rounds = [
            look_at(frame, [_another_view(picture, look.spot, sides, *way) for look in earlier], sides, network)
            for frame, way in frames
        ]
        return [[each[at] for each in rounds] for at in range(len(earlier))]

    votes = list(zip(voters, (*WAYS[1:], WAYS[0]), strict=False))
    glances = look_at(picture, [(spot, _outward(picture, spot)) for spot in spots], sides, quick)
    glances = _distinct([each for each in glances if each.presence > FAINTEST or each.spot.score > WORTH_A_CLOSE_LOOK])
    glances = [pooled([each, *more]) for each, more in zip(glances, again(glances, quick, votes), strict=True)]
    looks = [glance for glance in glances if _plain(glance)]

    unclear = [each for each in glances if not _plain(each) and (each.presence >= 0.5 or _in_scale(each, looks))]
    for closer in again(unclear, careful, [(picture, WAYS[0]), *votes]):
        if not voters and not _plain(closer[0]) and closer[0].presence > MAY_BE_A_DIE:
            closer += again(closer, careful, [(picture, way) for way in WAYS[1:]])[0]
        looks.append(pooled(closer))
    sure = [look for look in looks if look.confidence >= SURE]
    return _distinct([look for look in looks if look.presence > MAY_BE_A_DIE and _in_scale(look, sure)])


def _plain(look: Look) -> bool:
    return look.confidence >= PLAIN and look.kinds[Kind.FLAT] >= SURE


def _more_small_dice(picture: Picture, looks: list[Look], sides: int, voters: Sequence[Picture]) -> list[Look]:
    """Search around small dice again at full size: always if they are tiny, and otherwise if that costs little."""
    known = [look.spot for look in looks if look.presence >= SURE]
    if not known or (size := statistics.median(spot.size for spot in known)) >= SIZES[1]:
        return []
    xs, ys, reach = [spot.x for spot in known], [spot.y for spot in known], THROW_WIDTHS * size
    left, top, right, bottom = int(min(xs) - reach), int(min(ys) - reach), int(max(xs) + reach), int(max(ys) + reach)
    if size >= SMALL_PX and (right - left) * (bottom - top) > picture.shape[0] * picture.shape[1] / 6:
        return []
    spots = find_spots(picture, shipped("finder"), (left, top, right, bottom), min(size, SMALL_PX - 1))
    return study(
        picture, [spot for spot in spots if all(spot.distance(each) > size / 2 for each in known)], sides, voters
    )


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


def _distinct(looks: list[Look]) -> list[Look]:
    """Two dice cannot share a place, so of looks that do, only the likeliest stays."""
    kept: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.confidence * math.sqrt(look.spot.score)):
        if all(look.spot.distance(other.spot) > 0.55 * max(look.spot.size, other.spot.size) for other in kept):
            kept.append(look)
    return kept


def _doubt(look: Look, everyone: list[Look], picture: Picture) -> str | None:
    x, y = look.spot.x + look.top[0] * look.spot.size, look.spot.y + look.top[1] * look.spot.size
    if min(x, y, picture.shape[1] - x, picture.shape[0] - y) < 0.4 * look.spot.size:
        return "at the edge"
    if _askew(look, everyone, picture) > ASKEW * (1 - 2 * look.kinds[Kind.COCKED]):  # Either sign, or some of both.
        return "cocked"
    if look.kinds[Kind.COVERED] > 0.5:
        return "covered"
    return "unclear" if look.confidence < SURE else None


def _askew(look: Look, everyone: list[Look], picture: Picture) -> float:
    """Alone, a tipped die looks like a flat one seen from aside. But its flat neighbours then lean another way."""
    misfits = []
    for other in everyone:
        distance = look.spot.distance(other.spot)
        if 0 < distance < 6 * look.spot.size:
            # Perspective makes two flat dice lean apart, by no more than a lens of 90 degrees would.
            apart = complex(look.spot.x - other.spot.x, look.spot.y - other.spot.y) / distance
            difference = complex(*(look.top - other.top).tolist()) / apart
            misfits.append(abs(difference - min(max(difference.real, 0), distance / max(picture.shape))))
    return statistics.median(misfits) if misfits else 0.0


def _die(look: Look, doubt: str | None, sides: int) -> Die:
    value, *others = (np.argsort(-look.faces) + 1).tolist()
    x, y, half = look.spot.x + 0.5, look.spot.y + 0.5, look.spot.size * BOX_WIDTHS[sides] / 2
    box = round(x - half), round(y - half), round(x + half), round(y + half)
    return Die(value, look.confidence, box, doubt, tuple(others))
