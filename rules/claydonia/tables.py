"""The tables and switches that a match is played by."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from rules.dice import Dice
from rules.plain import from_plain

Mark = Literal["source", "derived", "ancestor", "house default", "house rule"]

STANDARD_TARGET = 7
USUAL_HIT_POINTS = 50
USUAL_ATTACKS = 4
MOST_PLAYERS = 10


@cache
def _dice(text: str) -> Dice:
    return Dice.parse(text)


@dataclass(frozen=True)
class MovementRow:
    handspans: float
    mark: Mark


@dataclass(frozen=True)
class AttackRow:
    name: str
    damage: str
    target: int
    guide: str
    mark: Mark

    @property
    def dice(self) -> Dice:
        return _dice(self.damage)


@dataclass(frozen=True)
class MissileRow:
    name: str
    damage: str
    cost: int
    mark: Mark
    cost_mark: Mark

    @property
    def dice(self) -> Dice:
        return _dice(self.damage)


@dataclass(frozen=True)
class PowerRow:
    power: str
    mark: Mark


@dataclass(frozen=True)
class HouseRules:
    """All that a host may change. Every match stores its own copy."""

    movement: dict[str, MovementRow]
    attacks: dict[str, AttackRow]
    missiles: dict[str, MissileRow]
    critical_hits: dict[str, PowerRow]
    random_powers: dict[str, PowerRow]
    starting_hit_points: int = USUAL_HIT_POINTS
    reuse_limbs: bool = False
    counter_each_attack: bool = False
    crit_needs_roll: bool = False
    open_information: bool = False
    open_hit_points: bool = False
    plain_words: bool = False
    hand_per_player: bool = False
    escape_variant: bool = False
    escape_round: int = 10
    champion_regrows: bool = False
    self_missile_once_per_turn: bool = False
    pinch_for_bite: bool = False
    banned_powers: tuple[str, ...] = ()

    @property
    def shows_hit_points(self) -> bool:
        return self.open_information or self.open_hit_points

    @property
    def unlisted_powers(self) -> tuple[str, ...]:
        """Children are not shown a banned power, which they would only want the more."""
        return self.banned_powers if self.plain_words else ()

    def scaled(self, amount: int) -> int:
        """What a power adds to or takes from the usual starting hit points keeps its share of any others."""
        return round(amount * self.starting_hit_points / USUAL_HIT_POINTS)

    def handspans_for(self, legs: int) -> float:
        row = "5-or-more" if legs >= 5 else "3-4" if legs >= 3 else "1-2" if legs else "0"
        return self.movement[row].handspans


def packaged(name: str) -> dict[str, Any]:
    """One of the TOML files that ship beside this module."""
    return tomllib.loads(files("rules.claydonia").joinpath(name).read_text(encoding="utf-8"))


@cache
def standard_rules() -> HouseRules:
    return from_plain(HouseRules, packaged("tables.toml"))
