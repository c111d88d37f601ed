"""From the finder's spots to one look at each die: a glance first, and careful looks where that is not enough."""

import math
from collections.abc import Sequence
from dataclasses import replace

from vision.dice.closeups import NO_PIPS, Kind, Look, Numbers, axes_facing, look_at, pooled
from vision.dice.doubts import SURE
from vision.dice.finder import Spot
from vision.dice.network import shipped
from vision.dice.numerals import with_numeral_read, without_numeral
from vision.pictures import Picture

PLAIN = 0.99  # The odds, of being a die and of showing that face, from which a die needs no further look.
MAY_BE_A_DIE = 0.1  # From these odds a spot that is not listed still keeps the roll from being sure.
FAINTEST = 0.03  # Under these odds of being a die, a spot is given up.
FAINTEST_NUMERAL = 0.01  # The same for a d6 without pips, in which the reader of pips hardly believes.
MAY_HAVE_NO_PIPS = 0.1  # From these odds, a d6 is judged by the reader that knows numeral dice best.
WORTH_A_CLOSE_LOOK = 0.4  # The finder's score from which a glance alone may not dismiss a spot.
SIZE_SPREAD = 1.7  # Common dice are 12 to 20 mm wide.
READERS = {6: ("d6-quick", "d6"), 10: ("d10", "d10")}  # The networks for a glance and for a careful look.

Way = tuple[float, float, bool]  # Turn, zoom, mirror.
WAYS: tuple[Way, ...] = ((0.0, 1.0, True), (0.3, 1.1, False), (-0.3, 1.1, True))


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
    glances = look_at(
        picture, [(spot, _axes(_outward_heading(picture, spot))) for spot in spots], sides, shipped(quick)
    )
    glances = [each for each in glances if each.presence > FAINTEST or each.spot.score > WORTH_A_CLOSE_LOOK]
    if sides == 6:
        glances = [without_numeral(glance) for glance in glances]
    looks: list[Look] = []
    # Of glances at one place the likeliest is tried first. The others get their turn if it proves to be nothing.
    while first := distinct(glances):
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
        taken = [look for look in looks if look.presence >= 0.5]
        glances = [each for each in glances if each.presence >= 0.5 and not any(_explains(at, each) for at in taken)]
    if sides == 6:
        looks = [
            centred(picture, look.spot, _outward_heading(picture, look.spot)) if _rivalled(look, looks) else look
            for look in looks
        ]
    sure = [look for look in looks if look.confidence >= SURE]
    return distinct([look for look in looks if look.presence > MAY_BE_A_DIE and _in_scale(look, sure)])


def centred(picture: Picture, spot: Spot, heading: float) -> Look:
    """Careful looks at a d6 that leans this way, each of which finds its middle better for the next."""
    looks: list[Look] = []
    for turn, _, _ in WAYS:
        looks += _look(picture, [(spot, _axes(heading + turn))], 6, READERS[6][1])
        spot = looks[-1].spot
    return replace(pooled(looks[1:]), spot=spot)


def distinct(looks: list[Look]) -> list[Look]:
    """Two dice cannot share a place, so of looks that do, only the likeliest stays."""
    kept: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.confidence * math.sqrt(look.spot.score)):
        if not any(collide(look.spot, other.spot) for other in kept):
            kept.append(look)
    return kept


def collide(a: Spot, b: Spot) -> bool:
    """Whether two dice could not both lie there. What is much smaller may be a pip or numeral on the other's side."""
    smaller, larger = (a.size, b.size) if a.size < b.size else (b.size, a.size)
    return a.distance(b) <= larger * (0.75 if larger > 2.5 * smaller else 0.55)


def _look(picture: Picture, views: list[tuple[Spot, Numbers]], sides: int, reader: str) -> list[Look]:
    """One reader's looks, with the odds of each value. A d6 that may have no pips goes on to a reader of its own."""
    looks = look_at(picture, views, sides, shipped(reader))
    if reader != READERS[sides][1]:  # The quick reader does not place a numeral well enough to read it.
        return [without_numeral(look) for look in looks]
    for at, look in enumerate(looks):
        if sides == 6 and look.faces[NO_PIPS] > MAY_HAVE_NO_PIPS and look.presence > FAINTEST_NUMERAL:
            (looks[at],) = look_at(picture, [views[at]], sides, shipped("d6-numeral"))
    return [with_numeral_read(picture, look, sides, shipped("numerals")) for look in looks]


def _plain(look: Look) -> bool:
    return look.confidence >= PLAIN and look.kinds[Kind.FLAT] >= SURE


def _outward_heading(picture: Picture, spot: Spot) -> float:
    """Under a wide lens a die's top leans away from the picture's middle, which tells it from an equally large side."""
    return math.atan2(spot.y - picture.shape[0] / 2, spot.x - picture.shape[1] / 2)


def _axes(heading: float) -> Numbers:
    return axes_facing(math.cos(heading), math.sin(heading))


def _another_view(
    picture: Picture, spot: Spot, sides: int, turn: float, zoom: float, mirror: bool
) -> tuple[Spot, Numbers]:
    axes = _axes(_outward_heading(picture, spot) + turn)
    return replace(spot, size=spot.size * zoom), axes * (-1, 1) if mirror and sides == 6 else axes


def _in_scale(look: Look, sure: list[Look]) -> bool:
    """Dice on one table are much of a size, so beside sure ones a doubtful thing far larger or smaller is no die."""
    sizes = [each.spot.size for each in sure]
    return not sizes or min(sizes) / SIZE_SPREAD < look.spot.size < max(sizes) * SIZE_SPREAD


def _explains(look: Look, glance: Look) -> bool:
    """Whether a glance is at this same die. Those at two dice that are pressed together both stray towards the seam."""
    another_face = glance.confidence >= SURE and glance.faces.argmax() != look.faces.argmax()
    return collide(glance.spot, look.spot) and not another_face


def _rivalled(look: Look, looks: list[Look]) -> bool:
    """Whether another face is seen in much the same place."""
    rivals = (other for other in looks if other.confidence > 0.5 and other.faces.argmax() != look.faces.argmax())
    return look.confidence > 0.5 and any(collide(look.spot, other.spot) for other in rivals)


def _repeats(a: Spot, b: Spot) -> bool:
    """Whether a close-up of one would show the same as of the other."""
    return a.distance(b) < 0.2 * a.size and 0.8 < a.size / b.size < 1.25
