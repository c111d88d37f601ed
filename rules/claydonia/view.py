"""What a screen may know of a Claydonia match."""

from dataclasses import dataclass

from rules.views import Seat, View


@dataclass(frozen=True, kw_only=True)
class LimbView:
    """A part that walks, flies or attacks. `size`, `dice` and `need` are None for one that cannot attack.

    `traits` are among leg, wing, sharp, pokes and rams.
    """

    id: str
    label: str
    shape: str
    size: str | None
    dice: str | None
    need: int | None
    traits: tuple[str, ...]
    used: bool


@dataclass(frozen=True, kw_only=True)
class MissileView:
    size: str
    label: str
    dice: str
    count: int


@dataclass(frozen=True, kw_only=True)
class CreatureView:
    """A body; its id is also its figure's. Hit points are None unless the viewer may know them.

    `dents` is the damage that everybody saw it take, less what they saw it heal. `report` is its last damage report.
    A `doomed` one has no hit points left, and waits for the dice to be checked.
    """

    id: str
    seat: str
    name: str
    limbs: tuple[LimbView, ...]
    legs: int
    wings: int
    missiles: tuple[MissileView, ...]
    missile_cost: int
    attacks: int
    attacks_left: int
    handspans: float
    handspans_left: float
    dents: int = 0
    report: str = ""
    stunned: bool = False
    confused: bool = False
    stuck: bool = False
    doomed: bool = False
    out: bool = False
    hit_points: int | None = None
    max_hit_points: int | None = None


@dataclass(frozen=True, kw_only=True)
class PowerView:
    """A power that the viewer may know of. `summary` is one line, and `help` a paragraph."""

    id: str
    name: str
    summary: str
    help: str
    revealed: bool
    uses_left: int | None = None


@dataclass(frozen=True, kw_only=True)
class ClaydoniaSeat(Seat):
    """A player, with two creatures once divided. `wins` counts a champion's earlier matches."""

    creatures: tuple[CreatureView, ...] = ()
    powers: tuple[PowerView, ...] = ()
    kills: int = 0
    best_hit: int = 0
    wins: int = 0
    ready: bool = True


@dataclass(frozen=True, kw_only=True)
class ClaydoniaView(View):
    """`draft` is the creature open in the build menu, and `target` the one that the current volley is aimed at.

    `plain_words` asks a screen for words that a child can read, and no percentages. `unlisted_powers` are left
    out of any list of the powers.
    """

    seats: tuple[ClaydoniaSeat, ...]
    round: int = 0
    order: tuple[str, ...] = ()
    draft: CreatureView | None = None
    target: str | None = None
    plain_words: bool = False
    unlisted_powers: tuple[str, ...] = ()
