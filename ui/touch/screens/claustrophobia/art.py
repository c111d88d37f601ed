"""Gnomes, the Doom Master's creatures and the three spheres, as sketches (see `ui.art.sketch`)."""

from functools import lru_cache
from typing import Literal

from PIL import Image

from rules.claustrophobia.counting import SUCCESS
from rules.claustrophobia.state import Sphere
from ui.art import theme
from ui.art.creatures import CREATURE_PX
from ui.art.dice import DIE_PX, die
from ui.art.icons import SKETCHES
from ui.art.sketch import modelled

Mood = Literal["well", "hurt", "out"]

SPHERE_ICONS: dict[Sphere, str] = {"physical": "fist", "mental": "bulb", "social": "talk"}
SPHERE_COLOURS: dict[Sphere, theme.Colour] = {"physical": theme.RED, "mental": theme.BLUE, "social": theme.YELLOW}

_COATS = ("blue", "green", "purple", "teal", "red")
_HATS = ("p 29 41 52 5 71 41", "p 29 41 44 12 70 7 60 20 71 41", "p 29 41 40 20 32 6 56 13 71 41")
_HAIR = (
    "white p 32 53 68 53 65 70 50 86 35 70",
    "orange o 50 65 20 16",
    "yellow - 9 31 46 27 58 29 70; - 9 69 46 73 58 71 70",
    "grey p 32 53 68 53 62 83 50 74 38 83",
)
# Each is a body, then where its two eyes go and their radius.
_CREATURES = {
    "Bird": (
        "orange - 4 44 68 42 91 34 91; - 4 56 68 60 91 68 91 | own o 46 58 26 19; p 26 54 8 40 16 62; - 13 60 54 62 30;"
        "o 61 25 17 | yellow p 74 24 93 31 74 36 | white o 42 58 13 8",
        (54, 68, 22, 6),
    ),
    "Mole": (
        "own o 50 48 29 36 | brown o 50 82 42 11; o 22 76 11; o 78 76 11 | white b 45 50 10 11 2"
        "| pink o 50 45 9 7; o 25 62 10 8; o 75 62 10 8",
        (39, 61, 32, 6),
    ),
    "Worm": (
        "brown o 38 86 30 7 | own - 19 34 78 30 64 42 56 58 54 64 42 62 30; o 61 26 19 17"
        "| pink - 5 46 47 48 64; - 5 22 68 39 66 | ink ( 3 61 28 8 125 235",
        (53, 69, 22, 6),
    ),
    "Beetle": (
        "ink - 5 30 52 10 46; - 5 28 66 8 68; - 5 32 78 16 90; - 5 70 52 90 46; - 5 72 66 92 68; - 5 68 78 84 90;"
        "- 4 42 22 34 12 40 6; - 4 58 22 66 12 60 6 | own o 50 63 28 27 | ink - 3 50 44 50 88; o 37 60 5; o 63 60 5;"
        "o 39 76 4; o 61 76 4 | grey o 50 32 20 15",
        (41, 59, 30, 7),
    ),
    "Magma Toad": (
        "red p 30 34 34 12 44 22 50 5 57 22 67 12 70 34 | own o 50 60 39 27; o 31 36 13; o 69 36 13; o 20 84 14 7;"
        "o 80 84 14 7 | yellow o 50 74 22 12 | ink ( 4 50 14 44 145 215",
        (31, 69, 35, 8),
    ),
}


@lru_cache(maxsize=64)
def likeness(seat: int, model: str | None, mood: Mood) -> Image.Image:
    """A creature by the name of its ready-made sheet; anything else is a gnome. It wears its seat's colour."""
    body, (left, right, y, radius) = _CREATURES.get(model or "") or (_gnome(seat - 1), (42, 58, 48, 5))
    if mood == "out":
        crosses = (f"- 2.6 {x - 4} {y + lean} {x + 4} {y - lean}" for x in (left, right) for lean in (-4, 4))
        face = f"ink {';'.join(crosses)}"
    else:
        face = f"white e {left} {y} {radius}; e {right} {y} {radius}"
    if mood != "well":
        x, y = right - 4, y - radius - 9
        face += f"| skin - 6 {x - 6} {y - 3} {x + 6} {y + 3} | white - 5 {x - 3} {y + 5} {x + 3} {y - 5}"
    picture = modelled(f"{body} | {face}", CREATURE_PX, theme.seat_colour(seat))
    return picture.rotate(-70, Image.Resampling.BICUBIC) if mood == "out" else picture


def _gnome(variant: int, hat: str = "own") -> str:
    return (
        f"brown o 37 90 12 6; o 63 90 12 6 | {_COATS[variant % len(_COATS)]} o 50 73 24 17; - 10 32 66 20 74;"
        f"- 10 68 66 80 74 | skin o 17 76 6; o 83 76 6; o 50 51 19 16 | {_HAIR[variant % len(_HAIR)]}"
        f"| pink o 50 56 6 5 | {hat} {_HATS[variant % len(_HATS)]}"
    )


@lru_cache(maxsize=8)
def judged(face: int) -> Image.Image:
    """A die as a fight sees it: a star for a success, a red 1, or a blank."""
    if face == 1:
        return die(1, colour=theme.RED)
    if face >= SUCCESS:
        return modelled("own b 6 5 88 88 21 | white * 50 51 30 5", DIE_PX, theme.GREEN)
    return modelled("own b 6 5 88 88 21", DIE_PX, theme.GREY)


SKETCHES.update(
    {
        "gnome": f"{_gnome(0, 'red')} | white e 42 48 5; e 58 48 5",
        "bulb": "grey b 38 64 24 24 7 | yellow o 50 39 28; p 34 56 66 56 60 68 40 68 | white ( 5 50 39 17 -80 -20",
        "card": "white b 20 6 60 86 10 | purple b 26 12 48 74 7 | red p 38 58 52 26 62 58 | white o 50 64 11 9",
        "cage": "grey ( 7 50 44 32 -90 90; - 7 18 44 18 84 82 84 82 44; - 6 39 16 39 84; - 6 61 16 61 84"
        "| yellow b 39 48 22 19 5",
        "blush": "yellow o 50 50 40 | red o 27 58 10 7; o 73 58 10 7 | ink ( 4 36 38 7 110 250; ( 4 64 38 7 110 250;"
        "- 4 42 72 58 72",
    }
)
