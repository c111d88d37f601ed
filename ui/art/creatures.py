"""Seat badges, and a drawn creature for each seat that has no photograph."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from PIL import Image

from rules.views import Seat
from ui.art.clay import Shape, arc, around, blank, press, wobbly
from ui.art.sketch import modelled, stick_eyes
from ui.art.theme import INK, WHITE, Colour, blend, seat_colour

CREATURE_PX = 256
MOST_DENTS = 6

Mood = Literal["happy", "dizzy", "splat"]

_BADGES = (
    "o 50 50 42",
    "b 11 11 78 78 14",
    "p 50 7 94 84 6 84",
    "o 31 35 25; o 69 35 25; p 11 47 89 47 50 91",
    "* 50 53 47 5; o 50 53 28",
    "p 50 5 94 50 50 94 6 50",
    "p 28 11 72 11 94 50 72 88 28 88 6 50",
    "b 29 7 42 85 10; b 7 29 86 42 10",
    "o 50 59 34; p 50 5 76 40 24 40",
    "o 31 31 23; o 69 31 23; o 31 68 23; o 69 68 23; o 50 50 20",
)
_BUILDS = ((29, 25), (24, 30), (32, 22), (26, 27), (28, 28))
_EYES = (
    ((40, 44, 8), (60, 44, 8)),
    ((50, 42, 12),),
    ((38, 44, 7), (59, 42, 10)),
    ((35, 46, 6), (50, 40, 7), (65, 46, 6)),
)
_DENTS = ((31, 60), (68, 63), (66, 34), (35, 33), (55, 73), (41, 72))


@dataclass(frozen=True)
class Looks:
    """All that a drawing shows. `arms` holds a size from 0 to 4 for each; `dents` must come from public damage.

    With no `colour` it has that of its seat's number.
    """

    seat: int
    legs: int = 2
    arms: tuple[int, ...] = (1, 1)
    wings: int = 0
    mood: Mood = "happy"
    dents: int = 0
    colour: Colour | None = None

    @classmethod
    def of(cls, seat: Seat) -> "Looks":
        return cls(seat.number, colour=seat_colour(seat))


@lru_cache(maxsize=32)
def badge(seat: int, colour: Colour | None = None) -> Image.Image:
    return modelled(f"own {_BADGES[(seat - 1) % len(_BADGES)]}", 112, blend(colour or seat_colour(seat), WHITE, 0.2))


@lru_cache(maxsize=64)
def creature(looks: Looks) -> Image.Image:
    colour = looks.colour or seat_colour(looks.seat)
    if looks.mood == "splat":
        return _splat(colour, looks.seat)
    picture = _faceless(replace(looks, mood="happy", dents=0)).copy()
    _face(picture, looks, colour)
    return picture


@lru_cache(maxsize=32)
def _faceless(looks: Looks) -> Image.Image:
    """Kept apart, since a hit changes only the face and must show at once."""
    picture, colour = blank(CREATURE_PX), looks.colour or seat_colour(looks.seat)
    wide, tall = _BUILDS[(looks.seat - 1) % len(_BUILDS)]
    if looks.wings:
        press(picture, _wings(looks.wings).mask(), blend(colour, WHITE, 0.75), 5)
    press(picture, _limbs(looks).mask(), blend(colour, INK, 0.1), 6)
    press(picture, Shape(CREATURE_PX).sheet(wobbly(50, 52, wide - 2, tall - 2, looks.seat)).mask(), colour, 15)
    return picture


@lru_cache(maxsize=64)
def squashed(looks: Looks, harm: float) -> Image.Image:
    """A creature, from whole at 0 to flat at 1."""
    whole = creature(replace(looks, dents=0 if harm < 0.3 else 3 if harm < 0.6 else MOST_DENTS))
    size = round(CREATURE_PX * (1 + harm * 0.6)), round(CREATURE_PX * (1 - harm * 0.85))
    picture = Image.new("RGBA", (round(CREATURE_PX * 1.6), CREATURE_PX))
    picture.paste(whole.resize(size), ((picture.width - size[0]) // 2, CREATURE_PX - size[1]))
    return picture


def _limbs(looks: Looks) -> Shape:
    """Up to eight legs and eight arms; more would not show."""
    lump, legs = Shape(CREATURE_PX), min(looks.legs, 8)
    for leg in range(legs):
        across = (leg - (legs - 1) / 2) * min(24, 62 / legs)
        thickness = min(11, 44 / legs)
        lump.sausage(thickness, [(50 + across * 0.6, 64), (50 + across, 86)])
        lump.ball(50 + across * 1.08, 88, thickness * 0.72, thickness * 0.48)
    for index, size in enumerate(looks.arms[:8]):
        side, heading = (-1 if index % 2 == 0 else 1), (72, 36, 104, 12)[index // 2]
        hand = around(50, 51, 41 - size * 0.7, side * heading)
        lump.sausage(5 + size * 1.3, [(50, 54), around(50, 54, 30, side * (heading + 10)), hand])
        lump.ball(*hand, 4.4 + size * 1.7)
    return lump


def _wings(count: int) -> Shape:
    lump = Shape(CREATURE_PX)
    for side in (-1, 1)[:count]:
        lump.sheet(
            [(50 + side * x, y) for x, y in ((8, 44), (22, 12), (45, 8), (40, 20), (45, 28), (36, 34), (30, 48))]
        )
    return lump


def _face(picture: Image.Image, looks: Looks, colour: Colour) -> None:
    dents, marks = Shape(CREATURE_PX), Shape(CREATURE_PX)
    for x, y in _DENTS[: looks.dents]:
        dents.sausage(2.2, arc(x, y, 3.6, 200, 400)).ball(x, y, 1.4)
    picture.paste(blend(colour, INK, 0.5), mask=dents.mask())
    eyes = _EYES[(looks.seat - 1) % len(_EYES)]
    if looks.mood == "dizzy":
        for x, y, radius in eyes:
            marks.sausage(1.8, [around(x, y, radius * step / 30, step * 24) for step in range(30)])
        marks.sausage(2.6, [(40 + step, 63 + 1.8 * math.sin(step * 0.8)) for step in range(21)])
    else:
        stick_eyes(picture, eyes)
        _mouth(marks, looks.dents)
    picture.paste(INK, mask=marks.mask())


def _mouth(marks: Shape, dents: int) -> None:
    if dents < 2:
        marks.sheet(arc(50, 58, 8, 95, 265), edge=3)
    elif dents < 4:
        marks.sausage(3, arc(50, 50, 14, 150, 210))
    else:
        marks.sausage(3, arc(50, 73, 11, -38, 38))


def _splat(colour: Colour, seed: int) -> Image.Image:
    picture = blank(CREATURE_PX)
    puddle, crosses = Shape(CREATURE_PX).sheet(wobbly(50, 62, 35, 18, seed, 0.16)), Shape(CREATURE_PX)
    puddle.ball(10, 42, 4).ball(88, 40, 5).ball(78, 88, 4, 3).ball(24, 88, 3).ball(62, 32, 3)
    press(picture, puddle.mask(), colour, 7)
    for x in (39, 61):
        crosses.sausage(3, [(x - 5, 55), (x + 5, 63)]).sausage(3, [(x + 5, 55), (x - 5, 63)])
    picture.paste(INK, mask=crosses.sausage(2.6, [(45, 71), (55, 71)]).mask())
    return picture
