"""The picture beside each short word, as sketches (see `sketch`)."""

from functools import cache

from PIL import Image

from ui.art.sketch import modelled

ICON_PX = 144

_HEART = "o 33 38 21; o 67 38 21; p 17 48 83 48 50 86"
_FIST = "b 22 36 56 46 16; o 30 34 9; o 44 30 9; o 58 30 9; o 71 34 9"
_SPEAKER = "ink p 14 40 30 40 50 22 50 78 30 60 14 60"

CONTROLS = {
    "play": "white p 32 18 82 50 32 82",
    "menu": "ink - 14 22 26 78 26; - 14 22 50 78 50; - 14 22 74 78 74",
    "ball": "brown o 50 50 46",
    "attack": "brown b 14 34 72 54 20; o 24 31 13; o 42 25 13; o 60 25 13; o 77 31 13 | ink - 5 33 24 33 48; "
    "- 5 51 20 51 46; - 5 69 24 69 48; - 5 20 60 56 62",
    "palette": "red o 33 34 21 | blue o 67 36 21 | yellow o 49 66 22",
    "plus": "ink - 18 50 20 50 80; - 18 20 50 80 50",
    "minus": "ink - 18 20 50 80 50",
    "yes": "white - 26 20 54 41 75 81 27 | green - 16 20 54 41 75 81 27",
    "no": "white - 26 25 25 75 75; - 26 75 25 25 75 | red - 16 25 25 75 75; - 16 75 25 25 75",
    "back": "ink > 16 82 50 14 50",
    "next": "ink > 16 18 50 86 50",
    "up": "ink > 16 50 82 50 14",
    "down": "ink > 16 50 18 50 86",
    "undo": "blue ( 14 52 56 26 0 215; > 14 52 30 14 30",
    "again": "blue ( 14 50 54 28 75 360; > 13 48 26 76 26",
    "home": "orange b 23 44 54 42 6 | red p 10 50 50 13 90 50 | brown b 42 60 17 26 5",
    "log": "white b 20 10 60 78 9 | blue - 7 33 30 67 30; - 7 33 48 67 48; - 7 33 66 54 66",
    "fix": "grey - 16 22 78 60 40; o 66 33 22; ! - 15 68 31 90 9 | red - 19 21 79 40 60",
    "wipe": "yellow b 12 42 70 40 12 | green b 12 68 70 16 7 | sky o 68 27 13; o 42 22 8; o 86 48 7",
    "settings": "grey o 50 50 28; - 17 50 17 50 83; - 17 21 33 79 67; - 17 79 33 21 67; ! o 50 50 12",
    "camera": "ink b 10 28 80 54 12; b 32 17 36 20 7 | white o 50 55 20 | blue o 50 55 13",
    "phone": "ink b 27 8 46 84 11 | green b 32 16 36 64 5 | white o 50 86 3",
    "tablet": "ink b 7 19 86 62 10 | sky b 14 26 72 48 5 | yellow o 36 50 11 | pink o 63 52 9",
    "tower": "brown b 28 26 44 60 5; b 22 12 14 24 3; b 43 12 14 24 3; b 64 12 14 24 3 | ink b 40 56 20 30 9",
    "dice": "white b 14 14 72 72 17 | ink o 33 33 7; o 67 33 7; o 50 50 7; o 33 67 7; o 67 67 7",
    "ruler": "yellow b 6 32 88 36 7 | ink - 5 22 36 22 52; - 5 36 36 36 45; - 5 50 36 50 52; - 5 64 36 64 45;"
    "- 5 78 36 78 52",
    "hand": "skin o 52 64 22; - 12 36 56 24 26; - 12 47 50 43 15; - 12 58 50 62 16; - 12 68 58 80 30; - 13 38 74 14 58",
    "crown": "yellow p 13 28 33 48 50 19 67 48 87 28 78 78 22 78 | red o 50 62 7 | blue o 32 65 5; o 68 65 5",
    "book": "red b 8 24 84 58 7 | white p 15 20 47 27 47 74 15 68; p 85 20 53 27 53 74 85 68",
    "lock": "grey ( 11 50 36 18 -100 100 | yellow b 21 40 58 46 11 | ink o 50 58 7; - 6 50 60 50 73",
    "eye": "purple o 50 50 43 28; e 50 50 20",
    "help": "blue o 50 50 40 | white ( 10 50 38 13 -80 150; - 10 56 50 50 56; o 50 73 6",
    "warning": "yellow p 50 12 90 83 10 83 | ink - 10 50 38 50 58; o 50 73 6",
    "pencil": "skin p 14 86 20 64 36 80 | yellow - 22 34 66 68 32 | pink - 22 71 29 76 24",
    "sound": f"{_SPEAKER} | blue ( 8 50 50 17 50 130; ( 8 50 50 34 45 135",
    "mute": f"{_SPEAKER} | red - 9 64 38 88 62; - 9 88 38 64 62",
    "quit": "red ( 14 50 54 30 40 320; - 14 50 14 50 48",
    "rub_out": "ink p 10 50 34 24 88 24 88 76 34 76 | white - 8 48 38 72 62; - 8 72 38 48 62",
    "gift": "purple b 18 42 64 44 6; b 12 32 76 18 6 | yellow b 43 32 14 54 3; o 37 22 13 9; o 63 22 13 9",
    "talk": "white o 50 43 40 30; p 28 60 48 68 22 86 | ink o 32 43 5; o 50 43 5; o 68 43 5",
    "new_creature": "purple o 44 56 33 29; - 11 32 76 28 88; - 11 56 76 60 88; e 33 48 9; e 55 48 9"
    "| ink ( 4 44 58 12 130 230 | white o 78 23 18 | green - 8 78 13 78 33; - 8 68 23 88 23",
    "people": "blue o 68 56 22 26; e 62 48 7; e 77 48 7 | orange o 35 60 26 24; e 27 53 8; e 44 53 8",
}

PLAY = {
    "hit": "red * 50 50 44 9 | yellow * 50 50 25 7",
    "miss": "blue - 9 12 36 58 36; ( 9 58 25 11 -60 180; - 9 18 53 76 53; ( 9 76 64 11 0 230; - 9 12 70 46 70",
    "stun": "purple ( 7 50 54 32 0 360 | yellow * 24 36 17 5; * 74 32 15 5; * 56 78 16 5",
    "skull": "white o 50 43 35 32; b 31 58 38 29 8 | ink o 36 46 9; o 64 46 9; - 4 44 74 44 85; - 4 56 74 56 85",
    "heart": f"red {_HEART}",
    "power": "purple * 46 54 41 5 | yellow * 80 20 13 4; * 46 55 14 5",
    "fist": f"blue b 34 74 36 16 5 | skin {_FIST} | brown - 3 37 28 37 46; - 3 51 26 51 46; - 3 65 28 65 46 "
    "| skin - 15 20 60 50 60",
    "shield": "blue p 18 20 50 11 82 20 79 58 50 88 21 58 | white * 50 46 19 5",
    "missile": "orange - 7 10 62 34 48; - 7 18 80 42 64; - 7 42 86 56 76 | green o 64 38 26",
    "leg": "orange - 22 40 20 40 66; - 24 40 73 72 74",
    "wing": "sky p 14 78 26 34 88 14 82 36 66 44 76 48 66 62 50 64 56 70 42 80 | blue - 8 14 78 26 34 88 14",
    "claw": "red o 52 44 32 35; ! p 52 50 38 2 70 2; - 20 52 74 52 86 | pink o 34 52 5 8",
    "horn": "yellow p 24 78 36 46 58 22 84 10 70 38 66 78 | brown - 15 24 82 66 82",
    "tail": "green ( 16 44 50 26 20 200; - 16 36 74 14 74; p 30 22 60 8 58 42",
    "tentacle": "purple - 20 30 84 34 56; ( 16 56 50 22 -100 60; ( 10 66 46 12 60 200 | pink o 32 72 4; o 36 52 4; "
    "o 52 30 4",
    "head": "teal o 50 50 38; e 37 44 10; e 63 44 10 | ink - 5 40 70 60 70",
    "flag": "brown - 8 24 14 24 88 | red p 30 16 84 34 30 54",
    "splat": "pink o 50 54 27; - 13 50 54 16 40; - 15 50 54 80 32; - 13 50 54 82 74; - 14 50 54 30 82; "
    "- 11 50 54 46 17",
    "table": "brown b 6 44 58 11 4; - 9 16 52 16 84; - 9 54 52 54 84 | red ( 5 60 42 22 -60 80 | green o 82 66 13",
    "target": "red o 50 50 42 | white o 50 50 29 | red o 50 50 16",
    "swap": "blue > 13 18 30 86 30 | orange > 13 82 70 14 70",
}

POWERS = {
    "anti-mutant": "purple * 50 52 27 5 | red ( 10 50 50 37 0 360; - 10 25 25 75 75",
    "berserk": "red * 50 50 45 11; o 50 50 32; e 37 47 9; e 63 47 9 | ink - 6 26 33 46 42; - 6 74 33 54 42; "
    "o 50 68 12 6",
    "bite": "red o 50 50 43 36 | ink o 50 50 33 26 | white p 26 34 38 28 34 47; p 44 26 56 26 50 46;"
    "p 62 28 74 34 66 47; p 34 72 46 74 41 59; p 54 74 66 72 59 59",
    "blobs-of-death": "purple o 26 28 17; o 78 22 11 | ink o 56 60 29 | white o 45 56 7; o 67 56 7; b 47 70 18 9 3",
    "borrow-power": "skin - 17 12 76 50 80; - 13 50 80 84 64; - 11 34 72 52 64 | purple * 54 33 25 5",
    "bowl": "white o 74 66 15 21; - 12 74 24 74 50; o 74 21 10 | red - 5 68 38 80 38 | blue o 35 62 26"
    "| ink o 29 52 4; o 42 52 4; o 35 64 4",
    "charge": "white p 34 46 12 36 14 12 24 30 42 34; p 66 46 88 36 86 12 76 30 58 34"
    "| brown o 50 56 27 29; e 40 50 7; e 60 50 7 | pink o 50 73 17 11",
    "change-places": "blue o 22 28 15 | orange o 78 72 15 | ink > 9 46 28 88 28; > 9 54 72 12 72",
    "divide-self": "green o 50 54 40 34; ! - 9 54 12 44 38 56 54 44 70 52 94; e 27 48 9; e 74 48 9",
    "drop": "blue - 7 30 10 30 26; - 7 50 8 50 20; - 7 70 10 70 26; - 8 14 88 86 88 | pink o 50 56 25; e 41 60 7; "
    "e 59 60 7",
    "endurance": "grey - 11 10 50 90 50 | ink b 14 28 15 44 6; b 71 28 15 44 6 | red o 42 45 11; o 58 45 11; "
    "p 34 51 66 51 50 69",
    "flight": "white p 42 58 6 22 8 46 18 50 16 60 34 70; p 58 58 94 22 92 46 82 50 84 60 66 70"
    "| blue o 50 58 20; e 43 54 6; e 57 54 6",
    "frenzy": "red b 7 14 48 48 11 | white o 21 28 5; o 41 48 5 | orange b 45 40 48 48 11 | white o 59 54 5; o 79 74 5",
    "missile-mastery": "red o 48 52 38 | white o 48 52 26 | red o 48 52 14 | green o 56 44 11; - 6 68 32 88 12",
    "poison": "green o 50 62 27; p 50 9 73 50 27 50 | ink - 5 34 52 44 62; - 5 44 52 34 62; - 5 56 52 66 62;"
    "- 5 66 52 56 62; - 5 43 75 57 75",
    "poke": "pink o 74 52 20 32; ! o 56 42 12 | skin - 14 22 42 58 42; b 6 38 34 36 13",
    "regeneration": f"green {_HEART} | white - 10 50 34 50 62; - 10 36 48 64 48",
    "rip-off-limb": "teal o 32 62 25; - 15 40 52 48 44; e 28 58 8 | teal - 15 66 32 80 20; o 82 19 11"
    "| red - 5 48 24 58 34 54 40 66 50",
    "scavenger": "white o 56 52 33 | brown o 56 54 15; o 66 43 8 | grey - 6 13 40 13 86; ( 5 13 30 8 90 270;"
    "- 5 5 30 5 16; - 5 21 30 21 16; - 4 13 36 13 16",
    "shape-shift": "orange b 8 10 44 44 7; e 30 30 9 | purple o 66 65 25; e 66 62 9 | ink > 7 62 18 82 36",
    "slam": "yellow * 50 66 31 9 | brown - 9 10 87 90 87 | red > 17 50 14 50 70",
    "speed": "orange - 7 8 36 26 36; - 7 6 54 20 54; - 7 12 72 30 72 | yellow p 70 8 32 56 54 56 46 91 88 40 64 40",
    "stomp": "red b 18 12 34 56 8; - 26 32 60 76 62 | white b 14 68 78 14 6 | yellow - 5 40 28 54 28; - 5 40 42 56 42",
    "teleport": "purple o 50 50 33 42 | sky o 50 50 22 30 | purple o 50 50 10 16 | yellow * 18 22 13 4; * 83 76 13 4",
    "toss": "brown - 8 14 10 86 10 | green o 50 34 22 19; e 42 32 6; e 58 32 6 | blue > 11 50 88 50 58",
    "trade-bodies": "orange o 26 64 21; e 26 60 8 | blue b 55 44 40 41 10; e 75 60 8 | ink > 8 50 22 84 22; "
    "> 8 50 22 16 22",
    "twisted-mutant": "green o 50 58 33 29; - 7 34 40 22 18; - 7 66 40 80 20; e 22 18 9; e 79 20 11; e 50 50 12"
    "| ink - 5 32 72 41 68 50 76 59 68 68 72",
    "use-opponent-as-missile": "skin - 16 14 86 28 60; o 31 55 13 | red o 68 32 23; e 62 28 7; e 77 28 7"
    "| blue - 5 44 68 58 60; - 5 26 34 38 28",
    "use-self-as-missile": "orange p 10 88 28 42 56 70 | yellow p 24 74 36 48 52 62 | blue o 60 39 28; e 56 32 8; "
    "e 73 36 8",
    "vampiric-regeneration": f"purple {_HEART} | ink - 6 30 42 70 42 | white p 34 44 44 44 39 62; p 56 44 66 44 61 62",
}

SKETCHES = CONTROLS | PLAY | POWERS


@cache
def icon(name: str) -> Image.Image:
    """The icon of this name. Other games add theirs to `SKETCHES`."""
    return modelled(SKETCHES[name], ICON_PX)


def limb_icon(shape: str) -> str:
    """The name of the icon for a limb of this shape."""
    name = {"jaws": "bite", "kick": "leg"}.get(shape, shape)
    return name if name in SKETCHES else "fist"


def power_icon(power: str) -> str:
    """The name of the icon for the power with this id."""
    name = power.replace("_", "-")
    return name if name in SKETCHES else "power"
