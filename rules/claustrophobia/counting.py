"""What dice are worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.claustrophobia.house_rules import HouseRules

SUCCESS = 4


def ones_phrase(number: int) -> str:
    return "a rolled 1" if number == 1 else f"{number} rolled 1s"


def successes(faces: Sequence[int]) -> int:
    """G4"""
    return sum(face >= SUCCESS for face in faces)


def advantage_score(faces: Sequence[int]) -> int:
    """The faces of the successes added up, however few they are (G9, GR6)."""
    return sum(face for face in faces if face >= SUCCESS)


@dataclass(frozen=True)
class Outcome:
    """`target_ones` and `attacker_ones` are the 1s that wound each of them."""

    hits: int
    target_ones: int
    attacker_ones: int

    @property
    def wounds(self) -> int:
        """On the target."""
        return self.hits + self.target_ones


def outcome(rules: HouseRules, attack: Sequence[int], defence: Sequence[int]) -> Outcome:
    """A tie favours the defender, who deals nothing back (G13). The 1s of both rolls wound, whoever won (G14)."""
    hits = max(successes(attack) - successes(defence), 0)
    if rules.ones == "roller":
        return Outcome(hits, defence.count(1), attack.count(1))
    return Outcome(hits, defence.count(1) + attack.count(1), 0)
