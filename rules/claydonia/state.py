"""A match as plain data, linked by ids.

A player holds powers, counts and kills. A body holds hit points and a form. They part when bodies are traded,
divided or shifted.
"""

from dataclasses import dataclass, field
from typing import Literal

from rules.claydonia.tables import HouseRules
from rules.dice import Dice

Trait = Literal["leg", "wing", "sharp", "pokes", "rams"]
Origin = Literal["own", "borrowed", "critical"]
SecretDice = Literal["app", "d30", "two_d6"]


@dataclass(frozen=True)
class Limb:
    """A part that walks, flies or, if it has a size, attacks."""

    id: str
    name: str
    size: str | None = None
    traits: tuple[Trait, ...] = ()

    @property
    def shape(self) -> str:
        """Such as `claw` or `leg`, for a screen to draw."""
        return self.name.lower()


@dataclass
class Form:
    """One sculpture. `attacks` is set where the table agreed a number; `bought` are the missiles it began with."""

    limbs: list[Limb]
    missiles: list[str] = field(default_factory=list)
    bought: list[str] = field(default_factory=list)
    attacks: int | None = None
    ripped: list[Limb] = field(default_factory=list)
    max_hit_points: int = 0
    stuck_by: str | None = None

    @property
    def weapons(self) -> list[Limb]:
        return [limb for limb in self.limbs if limb.size is not None]

    def count(self, trait: Trait) -> int:
        return sum(trait in limb.traits for limb in self.limbs)


@dataclass
class Turn:
    """What a body has done and suffered since its movement turn last opened.

    `resting` bars attacks because its other form made some. `locks` are powers it may not try again, `armed` those
    announced for its next attack, and `spared` the bodies it may not attack again.
    """

    attacks_left: int = 0
    attacks_spent: int = 0
    limbs_used: list[str] = field(default_factory=list)
    walked: float = 0
    flown: float = 0
    halted: bool = False
    stunned: bool = False
    confused: bool = False
    resting: bool = False
    locks: list[str] = field(default_factory=list)
    armed: list[str] = field(default_factory=list)
    spared: list[str] = field(default_factory=list)


@dataclass
class Body:
    """A creature on the mat. `twin` is its other half, and `hurt_by` the player who would get the kill.

    `former_dents` is damage that the table saw, and that a secret cut to its maximum has since done away with. At
    no hit points, it is all that the table saw.
    """

    id: str
    owner: str
    form: Form
    name: str = ""
    hit_points: int = 0
    turn: Turn = field(default_factory=Turn)
    fate: Literal["alive", "dead", "escaped", "forfeited", "retired"] = "alive"
    twin: str | None = None
    hurt_by: str | None = None
    report: str = ""
    former_dents: int = 0

    @property
    def standing(self) -> bool:
        return self.fate == "alive" and self.hit_points > 0

    @property
    def stuck(self) -> bool:
        return self.form.stuck_by is not None

    @property
    def dents(self) -> int:
        """Hit points lost. The dead have none, as they would tell the maximum."""
        return self.form.max_hit_points - self.hit_points if self.hit_points > 0 else 0

    @property
    def seen_dents(self) -> int:
        """The damage that everybody saw it take, less what they saw it heal."""
        return self.dents + self.former_dents


def pair(a: Body, b: Body) -> str:
    """Their key in `Match.reach`."""
    return f"{a.id}/{b.id}" if a.id < b.id else f"{b.id}/{a.id}"


@dataclass
class Player:
    """A seat. `name` is as typed, and `label` the same with the seat's number where two names are equal.
    Both are the creature's: `person` is the player's own, if they gave it.

    `effects` counts the times each power worked, and `last_used` holds the turn, by `turns`, in which one with a wait
    was tried. `twisted` is a power that brought others, and then those. `shared` is the power of a divided pair,
    which `holder` has taken for this turn. `chosen_limb` carries a power that needs one. `sketch` is the form that a
    seat kept from an earlier match starts from, and `keepsake` the champion it returns as.
    """

    id: str
    number: int
    name: str
    label: str = ""
    ready: bool = False
    powers: list[str] = field(default_factory=list)
    revealed: list[str] = field(default_factory=list)
    effects: dict[str, int] = field(default_factory=dict)
    last_used: dict[str, int] = field(default_factory=dict)
    twisted: list[str] = field(default_factory=list)
    shared: str | None = None
    holder: str | None = None
    chosen_limb: str | None = None
    spare: Form | None = None
    extra_hit_points: int = 0
    secret_rolls: int = 0
    turns: int = 0
    kills: int = 0
    best_hit: int = 0
    handspan_mm: int | None = None
    finger_mm: int | None = None
    sketch: Form | None = None
    keepsake: str | None = None
    wins: int = 0
    person: str = ""
    colour: str = ""
    picked_colour: bool = False


@dataclass(frozen=True)
class CarriedPower:
    """A power that an attack carries, and where it came from. A borrowed one may be aimed `elsewhere`."""

    power: str
    origin: Origin
    elsewhere: bool = False


@dataclass
class Attack:
    """The attack under way or, until somebody moves on, the last one: powers may still be claimed on it.

    `riders` change its dice, `extras` wait to be played out, and `claimed` have been taken up. `sixes` in its damage
    have not been rolled again, and `unfed` is damage that has not healed a vampire.
    """

    attacker: str
    target: str
    counter: bool = False
    limb: Limb | None = None
    power: str | None = None
    sharp: bool = False
    faces: tuple[int, ...] = ()
    hit: bool = False
    over: bool = False
    riders: list[CarriedPower] = field(default_factory=list)
    extras: list[CarriedPower] = field(default_factory=list)
    claimed: list[str] = field(default_factory=list)
    sixes: list[Dice] = field(default_factory=list)
    unfed: int = 0


@dataclass
class Volley:
    """A run of attacks on one target, and the target's window to answer them at `counter_at`.

    It is `closed` once the target has begun to answer. `provoked` are the bodies attacked in it. Once either
    of the two has `moved` after its end, the answer goes by `reach_then`.
    """

    attacker: str
    target: str
    counter_at: str
    window: bool = True
    closed: bool = False
    provoked: list[str] = field(default_factory=list)
    moved: bool = False
    reach_then: bool | None = None


@dataclass(frozen=True)
class Scrap:
    """Discarded clay: a missile of some size, a corpse, or a limb, whose dice the table has yet to agree."""

    label: str
    dice: Dice | None
    missile: str | None = None


@dataclass
class Champion:
    """A winner between matches. `shown` are the powers that the table has seen, and `person` is its player."""

    name: str
    form: Form
    powers: list[str]
    shown: list[str]
    wins: int
    twisted: list[str] = field(default_factory=list)
    spare: Form | None = None
    person: str = ""
    colour: str = ""


@dataclass
class Match:
    """`reach` remembers, for pairs that have not moved since, whether they are within a finger.

    `earlier_hits` may still be claimed on, and `earlier_volleys` answered, though others have acted since.
    `errands` are steps to take before the next menu, and `draft` is the body open in the build menu. Only matches
    of the first release have anything in `champions` and `unreadable_champions`: their copy of the roster.
    """

    id: str
    rules: HouseRules
    phase: Literal["set_up", "play", "over"] = "set_up"
    secret_dice: SecretDice = "app"
    players: dict[str, Player] = field(default_factory=dict)
    bodies: dict[str, Body] = field(default_factory=dict)
    champions: dict[str, Champion] = field(default_factory=dict)
    unreadable_champions: list[str] = field(default_factory=list)
    order: list[str] = field(default_factory=list)
    active: str | None = None
    round: int = 0
    attack: Attack | None = None
    volley: Volley | None = None
    earlier_hits: list[Attack] = field(default_factory=list)
    earlier_volleys: list[Volley] = field(default_factory=list)
    reach: dict[str, bool] = field(default_factory=dict)
    scraps: list[Scrap] = field(default_factory=list)
    errands: list[str] = field(default_factory=list)
    draft: Body | None = None
    draft_is_secret: bool = False
    winners: list[str] = field(default_factory=list)
    serials: dict[str, int] = field(default_factory=dict)
    preset: str = ""

    def new_id(self, prefix: str) -> str:
        self.serials[prefix] = self.serials.get(prefix, 0) + 1
        return f"{prefix}{self.serials[prefix]}"

    def standing(self, player: str | None = None) -> list[Body]:
        """The bodies in play, or those of one player."""
        return [body for body in self.bodies.values() if (player is None or player == body.owner) and body.standing]

    def players_left(self) -> list[Player]:
        owners = [body.owner for body in self.standing()]
        return [player for player in self.players.values() if player.id in owners]
