"""Sheets to start from. They are all our own: the game's published creatures are for the Doom Master to type in."""

from collections.abc import Mapping

from rules.claustrophobia.state import MOST_IN_A_SPHERE, SPHERES, Kind, Match, Sphere

READY_MADE: dict[Kind, dict[str, tuple[int, int, int]]] = {
    "gnome": {
        "Pip": (8, 7, 5),
        "Moss": (6, 6, 8),
        "Turnip": (10, 5, 5),
        "Widget": (5, 10, 5),
        "Posy": (5, 5, 10),
        "Cobble": (7, 7, 6),
        "Fennel": (4, 8, 8),
        "Bramble": (8, 4, 8),
        "Sprocket": (8, 8, 4),
        "Toddy": (6, 7, 7),
    },
    "creature": {
        "Bird": (2, 0, 1),
        "Mole": (4, 1, 1),
        "Worm": (1, 0, 1),
        "Beetle": (3, 2, 2),
        "Magma Toad": (9, 5, 4),
    },
}


def next_model(state: Match, kind: Kind, after: str = "") -> str:
    """The next ready-made sheet, preferring one that is not in the match yet."""
    models = list(READY_MADE[kind])
    start = models.index(after) + 1 if after in models else 0
    taken = [character.model for character in state.characters.values()]
    return min(models[start:] + models[:start], key=lambda model: (model == after, taken.count(model)))


def sheet_of(state: Match, kind: Kind, model: str) -> dict[Sphere, int]:
    sheet = dict(zip(SPHERES, READY_MADE[kind][model], strict=True))
    return scaled(sheet, state.rules.gnome_dice) if kind == "gnome" else sheet


def scaled(sheet: Mapping[Sphere, int], total: int) -> dict[Sphere, int]:
    """`total` dice in about the same proportions, with at least 1 in each sphere."""
    dice: dict[Sphere, int] = dict.fromkeys(SPHERES, 1)
    for _ in range(total - len(SPHERES)):
        roomy = [sphere for sphere in SPHERES if dice[sphere] < MOST_IN_A_SPHERE]
        dice[max(roomy, key=lambda sphere: sheet[sphere] / (dice[sphere] + 0.5))] += 1
    return dice
