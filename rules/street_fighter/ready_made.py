"""Ten fighters of our own invention, for a table that wants to start at once."""

from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.sheet import Sheet

_COLUMNS = (
    "strength", "dexterity", "stamina", "wits", "perception", "charisma",
    "punch", "kick", "block", "grab", "athletics", "focus", "chi", "willpower",
)  # fmt: skip

# No two share Dexterity, Wits and Perception, so their initiative never needs a roll-off.
_FIGHTERS = {
    "Tiger": ("4 4 3 3 3 3  3 2 2 1 3 1  3 5", Maneuver("Pounce", "punch", 0, 3, 2, willpower=1, flags=("knockdown",))),
    "Crane": (
        "3 5 3 3 2 2  1 4 2 0 3 2  5 3",
        Maneuver("Wing Beat", "kick", 0, 2, 1, chi=1, tests=2, flags=("drive",)),
    ),
    "Bear": (
        "5 3 4 2 2 3  2 1 3 4 2 0  2 6",
        Maneuver("Big Squeeze", "grab", -1, 1, 2, fixed_move=True, reach=0, flags=("hold", "ignores_block")),
    ),
    "Ember": ("3 4 3 4 3 4  2 2 2 0 2 4  6 3", Maneuver("Spark Ball", "focus", -1, 3, None, chi=1, reach=5)),
    "Ox": (
        "5 3 4 3 2 2  3 1 2 3 2 1  2 5",
        Maneuver("Hay Toss", "grab", -1, 3, 2, fixed_move=True, reach=0, throw=3, flags=("throw", "ignores_block")),
    ),
    "Wasp": ("3 5 3 4 3 2  4 2 1 0 4 1  3 4", Maneuver("Triple Sting", "punch", 1, 0, -1, willpower=1, tests=3)),
    "Tortoise": ("4 3 4 4 4 2  3 1 4 2 1 2  4 5", Maneuver("Shell Bash", "block", 1, 2, 1, chi=1)),
    "Monkey": ("3 5 3 2 3 4  2 3 2 1 4 1  4 4", Maneuver("Somersault", "athletics", 1, 2, 1, chi=1, flags=("aerial",))),
    "Viper": (
        "4 4 3 4 4 3  2 3 2 2 3 1  4 4",
        Maneuver("Low Lash", "kick", -1, 2, -1, flags=("knockdown", "crouching")),
    ),
    "Storm": (
        "4 4 3 2 3 3  2 2 2 1 2 4  5 4",
        Maneuver("Thunderclap", "focus", -2, 2, None, chi=2, reach=3, flags=("knockdown",)),
    ),
}

_STYLES = {
    "Tiger": "Kung Fu",
    "Crane": "Taekwondo",
    "Bear": "Wrestling",
    "Ember": "Tai Chi",
    "Ox": "Judo",
    "Wasp": "Boxing",
    "Tortoise": "Sumo",
    "Monkey": "Capoeira",
    "Viper": "Kickboxing",
    "Storm": "Karate",
}

READY_MADE = tuple(_FIGHTERS)


def ready_made(name: str, sheet_id: str) -> Sheet:
    numbers, special = _FIGHTERS[name]
    sheet = Sheet(sheet_id, name, {"honor": 2, "glory": 3}, [special], style=_STYLES[name])
    for rating, number in zip(_COLUMNS, numbers.split(), strict=True):
        sheet[rating] = int(number)
    return sheet
