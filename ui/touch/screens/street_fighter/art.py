"""Clay fighters in their poses, their hexes, and the icons of this game."""

import zlib
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageOps

from rules.street_fighter.view import FighterSeat
from ui.art import theme
from ui.art.clay import Shape, around, blank, press
from ui.art.icons import SKETCHES
from ui.art.sketch import modelled
from ui.art.theme import Colour

FIGHTER_PX = 256
HEX_PX = 160

Pose = Literal["stand", "punch", "kick", "block", "dizzy", "held", "down", "cheer"]

SKETCHES.update(
    {
        "glove": "white b 10 36 22 34 6 | red o 58 50 31 28; o 46 70 14 11 | pink o 66 38 9 5",
        "boot": "blue - 20 18 30 44 56; - 20 44 56 70 44 | red - 22 72 48 80 22 | yellow * 22 76 13 5",
        "fireball": "orange p 6 26 56 26 50 50 56 76 6 76 26 62 4 51 26 40 | blue o 62 51 30 | sky o 65 51 18"
        "| white o 68 51 8",
        "sword": "grey p 30 60 76 12 88 12 88 24 40 70 | brown - 11 14 86 34 66 | yellow - 10 22 52 48 78",
        "dash": "orange - 8 8 32 32 32; - 8 4 52 26 52; - 8 10 72 32 72 | green > 18 42 52 94 52",
        "bolt": "yellow p 64 6 22 56 46 56 36 93 80 40 55 40",
        "chi": "blue o 50 62 28; p 50 8 74 50 26 50 | sky o 50 66 14",
        "willpower": "orange * 50 54 44 5 | yellow * 50 54 20 5",
        "clock": "red o 50 52 41 | white o 50 52 32 | ink - 7 50 52 50 30; - 7 50 52 66 60",
        "syringe": "grey - 4 30 70 10 90; - 8 70 30 82 18; - 7 72 10 90 28 | green - 24 38 62 62 38",
        "coin": "yellow o 50 50 40 | brown ( 7 50 40 10 180 420; ( 7 50 60 10 0 240; - 5 50 22 50 78",
        "belt": "ink - 20 8 52 92 52 | yellow o 50 52 27 | red * 50 53 17 5",
    }
)

TECHNIQUES: dict[str, tuple[str, Colour]] = {
    "punch": ("glove", theme.YELLOW),
    "kick": ("boot", theme.ORANGE),
    "block": ("shield", theme.BLUE),
    "grab": ("hand", theme.PINK),
    "athletics": ("dash", theme.GREEN),
    "focus": ("fireball", theme.PURPLE),
    "weapon": ("sword", theme.TEAL),
}

GROUP_COLOURS = {
    "physical": theme.RED,
    "social": theme.PINK,
    "mental": theme.BLUE,
    "technique": theme.YELLOW,
    "pool": theme.GREEN,
    "background": theme.PURPLE,
    "renown": theme.ORANGE,
    "record": theme.TEAL,
}

# What sticks out behind the body, by the name of the ready-made fighter it suits. Other names get one by lot.
_CRESTS = {
    "Tiger": "own p 27 28 27 9 42 19; p 52 18 66 8 67 28; ( 6 18 62 11 150 330",
    "Crane": "red - 6 46 20 40 7; - 6 48 20 51 6 | yellow p 66 42 90 47 66 53",
    "Bear": "brown o 30 18 9; o 63 17 9",
    "Ember": "red p 30 26 30 8 41 17 48 3 55 17 66 8 64 26",
    "Ox": "white - 7 32 24 20 16 21 6; - 7 62 24 74 16 73 6",
    "Wasp": "ink - 3 42 20 35 8; - 3 53 20 60 8; o 34 7 4; o 61 7 4 | sky o 17 46 12 8",
    "Tortoise": "green o 27 52 17 23",
    "Monkey": "skin o 21 36 8; o 73 36 7 | brown ( 5 15 64 10 100 400",
    "Viper": "green o 46 36 33 25",
    "Storm": "yellow p 56 2 38 17 47 17 42 28 60 12 51 12",
}
_STANCE = "- 12 40 68 31 79 30 89; - 12 55 68 63 79 64 89; o 31 91 9 5; o 68 91 9 5"
_LEGS = {"kick": "- 12 42 68 38 80 38 89; o 40 91 9 5; - 12 56 66 72 66 88 58; o 90 54 6 10"}
_GLOVES: dict[Pose, str] = {
    "stand": "o 80 50 9; o 40 57 9",
    "punch": "o 88 48 11; o 36 57 9",
    "kick": "o 76 34 8; o 22 52 9",
    "block": "o 76 34 10; o 74 53 10",
    "dizzy": "o 77 68 8; o 19 68 8",
    "held": "o 80 72 8; o 16 72 8",
    "down": "o 77 62 8; o 36 58 8",
    "cheer": "o 84 17 10; o 11 20 10",
}
_ARMS = {"punch": "; - 10 62 52 84 48", "cheer": "; - 9 64 46 82 24; - 9 30 46 13 26"}
_GRIP = "grey - 11 10 48 24 60 44 63; - 11 88 48 72 60 56 64 | ink o 50 63 10 8"
_CROSSED_EYES = "ink - 3 43 35 51 43; - 3 51 35 43 43; - 3 58 35 66 43; - 3 66 35 58 43; o 55 51 4 3"


@lru_cache(maxsize=128)
def fighter(name: str, colour: Colour, pose: Pose = "stand", facing_left: bool = False) -> Image.Image:
    crest = _CRESTS.get(name) or list(_CRESTS.values())[zlib.crc32(ascii(name).encode()) % len(_CRESTS)]
    awake = pose not in ("dizzy", "down")
    mouth = "p 50 50 62 50 56 55" if pose == "cheer" else "o 56 51 4 3" if pose == "held" else "- 2.5 52 52 61 51"
    lumps = [
        crest,
        f"own {_LEGS.get(pose, _STANCE)}{_ARMS.get(pose, '')}",
        f"own o 47 46 25 29{'; e 47 39 7; e 62 39 7' * awake}",
        "white - 6 27 27 67 27; - 4 27 27 14 22; - 4 27 28 15 34",
        "ink - 5 28 65 66 65; - 4 52 65 48 75; - 4 52 65 58 74",
        f"ink {mouth}" if awake else _CROSSED_EYES,
        f"red {_GLOVES[pose]}",
        *["yellow * 20 14 9 5; * 76 12 8 5; * 86 34 6 5"] * (pose == "dizzy"),
        *[_GRIP] * (pose == "held"),
    ]
    picture = modelled("|".join(lumps), FIGHTER_PX, colour)
    if pose == "down":
        lying, picture = picture.rotate(90).resize((FIGHTER_PX, FIGHTER_PX * 3 // 4)), blank(FIGHTER_PX)
        picture.paste(lying, (0, FIGHTER_PX // 4))
    return ImageOps.mirror(picture) if facing_left else picture


def likeness(seat: FighterSeat, pose: Pose | None = None, facing_left: bool = False) -> Image.Image:
    """In the pose of its condition, unless one is given."""
    if seat.out or "down" in seat.conditions:
        pose = "down"
    elif "held" in seat.conditions:
        pose = "held"
    elif "dizzy" in seat.conditions:
        pose = "dizzy"
    elif pose is None:
        pose = "block" if "blocking" in seat.conditions else "stand"
    return fighter(seat.name, theme.seat_colour(seat.number), pose, facing_left)


@lru_cache(maxsize=32)
def hexagon(colour: Colour, flattening: float = 1) -> Image.Image:
    """Point upwards, and cut to its own width. The line's hexes are flattened, as if seen from the ringside."""
    picture = blank(HEX_PX)
    press(picture, Shape(HEX_PX).sheet([around(50, 49, 44, turn) for turn in range(0, 360, 60)]).mask(), colour, 4)
    picture = picture.crop((round(HEX_PX * 0.067), 0, round(HEX_PX * 0.933), HEX_PX))
    return picture.resize((picture.width, round(HEX_PX * flattening)))
