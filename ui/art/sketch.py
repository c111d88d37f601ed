"""A shorthand for small clay models.

Lumps are parted by `|`. Each is a colour and then shapes parted by `;`, on a board of 100 by 100 with y downwards:
`o x y radius [tall]` ball, `b x y width height rounding` block, `- thickness x y x y ...` sausage, `p x y x y ...`
sheet, `( thickness x y radius from to` arc in degrees clockwise from the top, `* x y radius points` star,
`> thickness x y x y` arrow and `e x y radius` eye. A shape after `!` is cut out.
"""

import math
from collections.abc import Sequence

from PIL import Image

from ui.art.clay import Point, Shape, arc, around, blank, press, star
from ui.art.theme import INK, WHITE, Colour

CLAYS: dict[str, Colour] = {
    "ink": (0x45, 0x35, 0x28),
    "white": WHITE,
    "red": (0xEE, 0x4B, 0x3C),
    "orange": (0xFB, 0x8C, 0x22),
    "yellow": (0xFF, 0xC9, 0x1F),
    "green": (0x3F, 0xB3, 0x52),
    "teal": (0x1F, 0xB5, 0xAC),
    "blue": (0x32, 0x8F, 0xE6),
    "sky": (0xA5, 0xDC, 0xFA),
    "purple": (0x91, 0x5C, 0xE0),
    "pink": (0xF9, 0x7F, 0xB2),
    "brown": (0xA8, 0x6E, 0x3F),
    "skin": (0xF0, 0xB9, 0x88),
    "grey": (0x9A, 0x9D, 0xA6),
}


def modelled(sketch: str, size_px: int, own: Colour = INK) -> Image.Image:
    """The model that a sketch describes. The colour `own` in it stands for the one given here."""
    picture = blank(size_px)
    for words in sketch.split("|"):
        colour, shapes = words.split(maxsplit=1)
        lump, eyes = Shape(size_px), []
        for shape in shapes.split(";"):
            lump.cutting = "!" in shape
            kind, *digits = shape.replace("!", "").split()
            numbers = [float(number) for number in digits]
            if kind == "e":
                eyes.append(numbers)
            else:
                _shape(lump, kind, numbers)
        press(picture, lump.mask(), own if colour == "own" else CLAYS[colour], size_px / 30)
        if eyes:
            stick_eyes(picture, eyes)
    return picture


def stick_eyes(picture: Image.Image, eyes: Sequence[Sequence[float]]) -> None:
    """Googly eyes, each an x, a y and a radius."""
    whites, pupils, glints = (Shape(picture.width) for _ in range(3))
    for x, y, radius in eyes:
        whites.ball(x, y, radius, radius * 1.1)
        pupils.ball(x + radius * 0.16, y + radius * 0.14, radius * 0.54)
        glints.ball(x, y - radius * 0.1, radius * 0.18)
    press(picture, whites.mask(), WHITE, picture.width / 70)
    picture.paste(INK, mask=pupils.mask())
    picture.paste(WHITE, mask=glints.mask())


def _shape(lump: Shape, kind: str, numbers: list[float]) -> None:
    match kind:
        case "o":
            lump.ball(*numbers)
        case "b":
            lump.block(*numbers)
        case "-":
            lump.sausage(numbers[0], _points(numbers[1:]))
        case "p":
            lump.sheet(_points(numbers))
        case "(":
            lump.sausage(numbers[0], arc(*numbers[1:]))
        case "*":
            lump.sheet(star(numbers[0], numbers[1], numbers[2], int(numbers[3])))
        case ">":
            _arrow(lump, numbers[0], *_points(numbers[1:]))
        case _:
            raise ValueError(f"a sketch has no shape {kind!r}")


def _arrow(lump: Shape, thickness: float, tail: Point, tip: Point) -> None:
    heading = math.degrees(math.atan2(tip[0] - tail[0], tail[1] - tip[1]))
    lump.sausage(thickness, [tail, around(*tip, thickness, heading + 180)])
    lump.sheet([tip, *(around(*tip, thickness * 2, heading + turn) for turn in (140, -140))])


def _points(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))
