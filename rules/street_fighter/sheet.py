"""A character sheet: all of a fighter that outlives a fight."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rules.plurals import counted
from rules.street_fighter.maneuvers import BASICS, JUMP, Maneuver
from rules.street_fighter.ratings import RATINGS

LONGEST_NAME = 30
MOST_SPECIALS = 24

Feature = Literal["kippup", "bestial", "inheritance"]


@dataclass(frozen=True)
class Wounds:
    """How a fighter left the last fight, for a table that declines a fresh start."""

    health: int
    chi: int
    willpower: int
    weak: bool = False


@dataclass
class Sheet:
    """`ratings` are stored without BioChem's gains, and only where they differ from a blank sheet.

    `rank_wins` and `rank_losses` are the record at the present Rank. `notes` are by background, or under "sheet".
    The feature `bestial` takes a Hybrid's basic maneuver at BioChem 4, in place of Strength.
    """

    id: str
    name: str
    ratings: dict[str, int] = field(default_factory=dict)
    specials: list[Maneuver] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    rank_wins: int = 0
    rank_losses: int = 0
    earned: int = 0
    weak: bool = False
    depressed_days: int = 0
    coma: bool = False
    wounds: Wounds | None = None
    style: str = ""

    def __getitem__(self, rating: str) -> int:
        """As written."""
        return self.ratings.get(rating, RATINGS[rating].start)

    def __setitem__(self, rating: str, value: int) -> None:
        """Kept within the rating's limits. A Dragon Nest is a part of the Arena, and so never the greater."""
        limits = RATINGS[rating]
        self.ratings[rating] = min(max(value, limits.least), limits.most)
        if self[rating] == limits.start:
            del self.ratings[rating]
        if rating == "dragon_nest" and self["arena"] < self[rating]:
            self["arena"] = value
        elif rating == "arena" and self["dragon_nest"] > self[rating]:
            self["dragon_nest"] = value

    @property
    def biochem(self) -> int:
        """The level whose gains are in force."""
        return 0 if self.weak else self["biochem"]

    def trait(self, rating: str) -> int:
        """As it counts now."""
        if self.weak and rating in ("strength", "dexterity"):
            return 1
        return self[rating] + self._gain(rating)

    def _gain(self, rating: str) -> int:
        level = self.biochem
        match rating:
            case "strength":
                return (level >= 1) + (level >= 4 and "bestial" not in self.features)
            case "dexterity" | "athletics":
                return int(level >= 1)
            case "health":
                return (level >= 3) + (level >= 5)
        return 0

    @property
    def speed_bonus(self) -> int:
        """On every maneuver."""
        return (self.biochem >= 1) + (self.biochem >= 5) - (4 if self.depressed_days else 0)

    @property
    def move_bonus(self) -> int:
        """On every maneuver that has a Move."""
        return (self.biochem >= 4) - (3 if self.depressed_days else 0)

    @property
    def rising(self) -> tuple[int, int]:
        """What a knockdown does to next turn's Speed and Move. BioChem 2 gives Kippup, or improves it."""
        return ((-2, 0), (-1, 0), (0, 1))[("kippup" in self.features) + (self.biochem >= 2)]

    def is_dizzied_by(self, damage: int) -> bool:
        return self.biochem < 5 and damage > self.trait("stamina") * (2 if self.biochem >= 3 else 1)

    def maneuvers(self) -> dict[str, Maneuver]:
        """The basic ones, and the special ones as `special1` onwards. BioChem 2 gives Jump, or improves it."""
        known = dict(BASICS)
        for number, special in enumerate(self.specials, 1):
            if self.biochem >= 2 and _is_jump(special):
                move = None if special.move is None else special.move + 1
                special = replace(special, speed=special.speed + 1, move=move)
            if not (self.weak and "hybrid" in special.flags and not (self["hybrid"] or self["animal_companion"])):
                known[f"special{number}"] = special
        if self.biochem >= 2 and not any(map(_is_jump, self.specials)):
            known["jump"] = JUMP
        return known

    def technique_for(self, maneuver: Maneuver) -> int:
        """No Background is ever rolled to hit, so a Hybrid, Cyborg or Elemental uses an ordinary Technique."""
        if "hybrid" in maneuver.flags:
            return self.trait("athletics")
        return self.trait("weapon" if maneuver.technique == "focus" and self["cyborg"] else maneuver.technique)

    def base_damage(self, maneuver: Maneuver) -> int:
        return self.trait("focus" if "companion" in maneuver.flags else maneuver.attribute) + (maneuver.damage or 0)

    def ailments(self) -> list[str]:
        days = f"depressed for {counted(self.depressed_days, 'more day')}"
        return [
            word
            for word, holds in (("in a coma", self.coma), ("weak", self.weak), (days, self.depressed_days))
            if holds
        ]


def _is_jump(maneuver: Maneuver) -> bool:
    return maneuver.name.casefold() == JUMP.name.casefold()


def subject_of(about: str) -> str:
    """The heading of one of a sheet's `notes`."""
    return RATINGS[about].name if about in RATINGS else "Notes"
