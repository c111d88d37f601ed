"""What a fighter can do with a turn."""

from dataclasses import dataclass
from typing import Literal

Flag = Literal[
    "knockdown", "throw", "hold", "ignores_block", "drive", "block", "crouching", "aerial",
    "metal", "hybrid", "companion", "pin", "power_up", "taunt", "pose",
]  # fmt: skip

MOST_DRIVING_HITS = 2

# The flags that a player may give a special maneuver, each with a short name and what it means.
FLAGS: dict[Flag, tuple[str, str]] = {
    "knockdown": ("Knockdown", "damage knocks the target down"),
    "throw": ("Throw", "the fall does the damage"),
    "hold": ("Hold", "damage seizes the target"),
    "ignores_block": ("Ignores Block", "as grabs and firearms do"),
    "drive": ("Drive", "pushes with each of two hits"),
    "block": ("Block", "counts as a Block"),
    "crouching": ("Crouching", "a crouching Grab pins a wrestler"),
    "aerial": ("Aerial", "a label only"),
    "metal": ("Metal object", "hurts a wrestler for real"),
    "hybrid": ("Hybrid basic", "a bite, claw or tail: rolls Athletics"),
    "companion": ("Companion", "the animal attacks: damage from Focus"),
}


@dataclass(frozen=True)
class Maneuver:
    """`speed`, `damage` and `move` are modifiers, and None where it has none. With `fixed_move`, `move` is the Move.

    `attribute` is what the damage modifier is added to, and `throw` how many hexes a thrown target flies.
    """

    name: str
    technique: str = "punch"
    speed: int = 0
    damage: int | None = 0
    move: int | None = 0
    fixed_move: bool = False
    chi: int = 0
    willpower: int = 0
    power_points: int = 0
    reach: int = 1
    tests: int = 1
    attribute: str = "strength"
    throw: int = 1
    flags: tuple[Flag, ...] = ()
    notes: str = ""

    @property
    def attacks(self) -> bool:
        return self.damage is not None

    @property
    def blocks(self) -> bool:
        return "block" in self.flags

    @property
    def charges(self) -> bool:
        """Whether it waits for the end of the turn, and is spoilt by an attack."""
        return "power_up" in self.flags or "taunt" in self.flags

    @property
    def only_moves(self) -> bool:
        return not (self.attacks or self.blocks or self.move is None)

    @property
    def hits(self) -> int:
        return min(self.tests, MOST_DRIVING_HITS) if "drive" in self.flags else self.tests

    def describe(self) -> str:
        """Its numbers, with any reach that is out of the ordinary and the names of its effects."""
        reach = [f"reach {self.reach}"] * (self.attacks and self.reach != 1)
        return ", ".join([self.numbers(), *reach, *(FLAGS[f][0] for f in self.flags if f in FLAGS and f != "throw")])

    def numbers(self) -> str:
        """`Kick, Speed +1, damage +0, Move +0`, with any cost."""
        move = "no Move" if self.move is None else f"Move {self.move}" if self.fixed_move else f"Move {self.move:+}"
        parts = [
            self.technique.capitalize(),
            f"Speed {self.speed:+}",
            "no damage" if self.damage is None else f"damage {self.damage:+}",
            move,
            f"from {self.attribute.capitalize()}" * (self.attacks and self.attribute != "strength"),
            f"{self.hits} damage tests" * (self.attacks and self.hits > 1),
            self.price,
            f"Throw {self.throw}" * ("throw" in self.flags),
        ]
        return ", ".join(filter(None, parts))

    @property
    def price(self) -> str:
        costs = ((self.chi, "Chi"), (self.willpower, "Willpower"))
        return " and ".join(f"{cost} {pool}" for cost, pool in costs if cost)


BLOCK = Maneuver("Block", "block", 4, None, None, flags=("block",))
BASICS = {
    "jab": Maneuver("Jab", "punch", 2, -1, 0),
    "strong": Maneuver("Strong", "punch", 0, 1, 0),
    "fierce": Maneuver("Fierce", "punch", -1, 3, -1),
    "short": Maneuver("Short", "kick", 1, 0, 0),
    "forward": Maneuver("Forward", "kick", 0, 2, -1),
    "roundhouse": Maneuver("Roundhouse", "kick", -2, 4, -1),
    "grab": Maneuver("Grab", "grab", 0, 0, 1, fixed_move=True, reach=0, flags=("ignores_block",)),
    "block": BLOCK,
    "movement": Maneuver("Movement", "athletics", 3, None, 3),
}
PIN = Maneuver("Pin", "grab", 0, 0, 1, fixed_move=True, reach=0, flags=("ignores_block", "hold", "crouching", "pin"))
JUMP = Maneuver("Jump", "athletics", 3, None, 0, flags=("aerial",))
POWER_UP = Maneuver("Power Up", "focus", 0, None, None, flags=("power_up",))
TAUNT = Maneuver("Taunt", "focus", 0, None, None, flags=("taunt",))
POSE = Maneuver("Pose", "focus", 0, None, None, flags=("pose",))
