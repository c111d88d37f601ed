"""A match as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from rules.claustrophobia.house_rules import HouseRules
from rules.roster import RosterEntry

Sphere = Literal["physical", "mental", "social"]
Kind = Literal["gnome", "creature"]
Side = Literal["gnomes", "doom", "alone"]
Fate = Literal["dead", "captured", "outwitted", "shamed", "withdrawn"]

SPHERES: tuple[Sphere, ...] = ("physical", "mental", "social")
SIDES: dict[Side, str] = {"gnomes": "with the gnomes", "doom": "for the Doom Master", "alone": "alone"}

MOST_CHARACTERS = 10
MOST_IN_A_SPHERE = 30
HIGHEST_MODIFIER = 9


@dataclass
class Character:
    """`sheet` is the spheres unhurt, and `dice` what is left of them: both pool and life (G1 to G3).

    `model` names the ready-made sheet it began as, `aim` is its combat sphere, and `label` tells it from a namesake.
    `entry_id` is its place in the roster, and `brought` the dice that it had when the fight under way began.
    """

    id: str
    number: int
    kind: Kind
    model: str
    name: str
    side: Side
    sheet: dict[Sphere, int]
    dice: dict[Sphere, int]
    label: str = ""
    modifier: int = 0
    note: str = ""
    aim: Sphere = "physical"
    fate: Fate | None = None
    dealt: int = 0
    entry_id: str | None = None
    brought: dict[Sphere, int] | None = None

    @property
    def life(self) -> int:
        return sum(self.dice.values())

    @property
    def standing(self) -> bool:
        return self.life > 0 and self.fate is None

    @property
    def is_doom_masters(self) -> bool:
        """Whether the Doom Master runs it, and not a player."""
        return self.side == "doom" or (self.side == "alone" and self.kind == "creature")

    @property
    def spheres(self) -> list[Sphere]:
        """Those that still hold dice."""
        return [sphere for sphere in SPHERES if self.dice[sphere]]

    @property
    def summary(self) -> str:
        return "/".join(str(self.dice[sphere]) for sphere in SPHERES)


@dataclass
class Bid:
    """One character's try for the advantage. `count` is how many dice it has said it will roll."""

    card: Sphere
    count: int | None = None
    faces: tuple[int, ...] = ()
    roll_offs: tuple[int, ...] = ()


@dataclass
class Round:
    """Until the `cards` stage is over, each bid's card is secret. `waiting` are those in `order` yet to act."""

    number: int
    stage: Literal["aims", "cards", "advantage", "attacks"] = "aims"
    bids: dict[str, Bid] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)


@dataclass
class Pool:
    """One side's dice in an attack. `raised` counts the modifier's points spent, and `kept` declines the rest."""

    owner: str
    count: int | None = None
    faces: tuple[int, ...] = ()
    raised: int = 0
    kept: bool = False


@dataclass
class Clash:
    """An attack. It is `settled` once its wounds are counted, and stays on show while they are placed."""

    sphere: Sphere
    attack: Pool
    defence: Pool
    settled: bool = False


@dataclass
class Wounds:
    """Wounds being placed: `left` to go, and the sphere that each of the others took a die from."""

    victim: str
    left: int
    by: str | None = None
    placed: list[Sphere] = field(default_factory=list)


@dataclass
class Match:
    """`editing` is the character whose sheet is open. `brawl` is a side with no foe but its own members.

    `left` has the roster entries of those who gave up their seats or were deleted. `picking` is set while the
    roster is open.
    """

    rules: HouseRules
    phase: Literal["set_up", "play", "over"] = "set_up"
    characters: dict[str, Character] = field(default_factory=dict)
    joined: int = 0
    editing: str | None = None
    brawl: Side | None = None
    round: Round = field(default_factory=lambda: Round(0))
    clash: Clash | None = None
    wounds: list[Wounds] = field(default_factory=list)
    winners: list[str] = field(default_factory=list)
    verdict: str = ""
    id: str = ""
    picking: bool = False
    left: dict[str, RosterEntry] = field(default_factory=dict)

    def standing(self) -> list[Character]:
        return [character for character in self.characters.values() if character.standing]

    def team(self, character: Character) -> str:
        """Equal for allies."""
        return character.id if character.side in ("alone", self.brawl) else character.side

    def teams_left(self) -> list[str]:
        return list(dict.fromkeys(map(self.team, self.standing())))
