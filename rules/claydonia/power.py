"""What a mutant power is: a few traits and named hooks. What it remembers is in the match, and it knows of no other."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from rules.claydonia.state import Attack, Body, Form, Limb, Origin, Player
from rules.dice import Dice
from rules.menu import Action

if TYPE_CHECKING:
    from rules.claydonia.game import Game

_RANKS = {"own": 0, "borrowed": 1, "critical": 2}


@dataclass(frozen=True)
class Use:
    """One way to use a power now. `how` tells it from the power's other uses.

    `barred` goes by what the table knows. With `secretly_allowed`, the owner's private panel offers it all the same.
    """

    how: str
    label: str
    run: Action
    barred: str | None = None
    secretly_allowed: bool = False


@dataclass(frozen=True)
class Strike:
    """One effect of an attack, by a limb or a power. The `main` effect is the one the attack was made for."""

    attack: Attack
    user: Body
    target: Body
    origin: Origin = "own"
    main: bool = False


@dataclass
class Packet:
    """The damage that one effect does to one creature, while it is being added up."""

    victim: Body
    amount: int = 0
    main: bool = False
    sharp: bool = False
    sixes: list[Dice] = field(default_factory=list)
    terms: list[tuple[int, str]] = field(default_factory=list)

    def add(self, amount: int, why: str) -> None:
        """Damage never falls below nothing."""
        amount = max(amount, -self.amount)
        if amount:
            self.amount += amount
            self.terms.append((amount, why))

    @property
    def sum(self) -> str:
        """`9 on the dice + 6 for how it looks`; nothing where there is only one term."""
        words = " ".join(f"{'+' if amount > 0 else '−'} {abs(amount)} {why}" for amount, why in self.terms)
        return words.removeprefix("+ ") if len(self.terms) > 1 else ""


@dataclass
class Shot:
    """A missile that has struck. A power gets one try at stopping it before it does damage."""

    strike: Strike
    size: str
    tried: bool = False
    stopped: bool = False


@dataclass(frozen=True)
class Power:
    """The fields are the power's row in powers.toml. When it applies is apart from its `effect`, so that a critical
    hit or a borrower can use the effect alone.
    """

    id: str
    name: str
    summary: str
    help: str
    plain: str
    plain_help: str
    never_with: str = ""

    limit: ClassVar[int | None] = None  # times it may work in a match
    hit_points: ClassVar[int] = 0  # added to starting hit points
    caps_hit_points: ClassVar[bool] = False  # and no body of its player's may hold more
    lifts_cap: ClassVar[bool] = False
    pace: ClassVar[int] = 1  # multiplies the walk
    judged: ClassVar[bool] = False  # only people can tell whether it fits a body
    needs_limb: ClassVar[bool] = False  # belongs to one chosen limb
    whole_only: ClassVar[bool] = False  # cannot be gained in the middle of a match
    immune: ClassVar[bool] = False  # stops others' powers, and rolls no critical hits
    discreet: ClassVar[bool] = False  # its options tell secrets, so it never gets a public button
    moves_stunned: ClassVar[bool] = False
    counters_stunned: ClassVar[bool] = False

    critical: ClassVar[bool] = False  # may stand on the critical hit table
    borrowable: ClassVar[bool] = False
    counters: ClassVar[bool] = False  # may be, or add to, a counterattack
    aimed: ClassVar[bool] = True  # its effect lands on the target, who must be alive and may be immune
    redirects: ClassVar[bool] = False  # lands on the creature it was borrowed from, unless the borrower says otherwise
    rides: ClassVar[bool] = False  # changes the attack's own dice and so needs no asking
    needs_roll: ClassVar[bool] = False
    order: ClassVar[int] = 0  # among powers that add to the same damage

    def unfit(self, form: Form) -> str | None:
        """What a form lacks for this power, if anything."""
        return None

    def flight(self, form: Form) -> float:
        """How many handspans it lets a form fly in a turn."""
        return 0

    async def prepare(self, game: Game, player: Player, form: Form) -> None:
        """Before a match, in secret."""

    async def open_turn(self, game: Game, body: Body) -> None:
        """As its movement turn opens."""

    def uses(self, game: Game, body: Body) -> Iterable[Use]:
        """What it can do between attacks."""
        return ()

    def claims(self, game: Game, hit: Strike) -> Iterable[Use]:
        """What it can add to a hit just made."""
        return ()

    def reactions(self, game: Game, shot: Shot) -> Iterable[Use]:
        """What it can do about a missile that struck it."""
        return ()

    def attacked(self, game: Game, body: Body) -> None:
        """When an attack is aimed at it."""

    def extra_criticals(self, game: Game, strike: Strike) -> int:
        """How many more critical hits a successful attack roll earns."""
        return 0

    async def add_to(self, game: Game, strike: Strike, packet: Packet) -> None:
        """Add to damage that it is about to deal."""

    async def soften(self, game: Game, packet: Packet) -> None:
        """Take from the damage of its own fall."""

    def after_damage(self, game: Game, strike: Strike) -> None:
        """When damage that it dealt has landed."""

    def mean_damage(self, limb: Limb, mean: float) -> float:
        """The mean damage of a hit with this limb, given that without this power."""
        return mean

    def misfits(self, game: Game, hit: Strike) -> str | None:
        """Why it cannot be added to this hit by its owner or a borrower, if it cannot."""
        return self.unfit(hit.user.form)

    def rank(self, origin: Origin) -> int:
        """Its place among a hit's extras."""
        return _RANKS[origin]

    async def apply(self, game: Game, strike: Strike) -> None:
        """Have the effect, unless the target is dead or immune."""
        if self.aimed and (not strike.target.standing or game.blocks(strike.target, strike)):
            return
        game.took_effect(strike.user, self, strike.origin)
        await self.effect(game, strike)

    async def borrow(self, game: Game, strike: Strike) -> None:
        """Use it once, straight after the hit that it was borrowed on."""
        await self.apply(game, strike)

    async def borrow_for_another(self, game: Game, strike: Strike) -> None:
        """The same, for a power that `redirects`, on a creature that the borrower picks."""

    async def effect(self, game: Game, strike: Strike) -> None:
        """What it does, once every condition is met."""
