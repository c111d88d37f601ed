"""Every number on a character sheet, with its limits."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Rating:
    """A blank sheet has `start`."""

    id: str
    name: str
    group: str
    least: int
    most: int
    start: int


_NAMES = {
    "animal_companion": "Animal Companion",
    "dragon_nest": "Dragon Nest",
    "staff_self": "Own Staff",
    "staff_estate": "Estate Staff",
    "staff_manager": "Manager's Staff",
    "staff_fans": "Fan club Staff",
    "hybrid": "Animal Hybrid",
    "biochem": "BioChem",
    "honor_points": "Honor points",
    "glory_points": "Glory points",
}


def _group(group: str, ids: str, least: int, most: int, start: int = 0) -> Iterator[Rating]:
    return (Rating(each, _NAMES.get(each, each.capitalize()), group, least, most, start) for each in ids.split())


RATINGS = {
    rating.id: rating
    for rating in (
        *_group("physical", "strength dexterity stamina", 1, 8, 3),
        *_group("social", "charisma manipulation appearance", 1, 8, 2),
        *_group("mental", "perception intelligence wits", 1, 8, 2),
        *_group("technique", "punch kick block grab athletics focus", 0, 8, 1),
        *_group("technique", "weapon", 0, 8),
        *_group("pool", "health", 10, 20, 10),
        *_group("pool", "chi willpower", 0, 10, 3),
        *_group("background", "allies animal_companion arena dragon_nest backing contacts fame manager", 0, 5),
        *_group("background", "resources sensei staff_self staff_estate staff_manager staff_fans", 0, 5),
        *_group("background", "hybrid cyborg elemental biochem", 0, 5),
        *_group("renown", "honor glory rank", 0, 10),
        *_group("renown", "honor_points glory_points", 0, 999),
        *_group("record", "wins losses draws", 0, 9999),
    )
}


def rated(*groups: str) -> list[Rating]:
    return [rating for rating in RATINGS.values() if rating.group in groups]


ATTRIBUTES = ("physical", "social", "mental")
