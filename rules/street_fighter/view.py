"""What a screen may know of a fight. Declarations are open, so nothing in this game is secret."""

from dataclasses import dataclass

from rules.prompts import Option
from rules.street_fighter.hexes import Hex
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.options import Options
from rules.views import Seat, View


@dataclass(frozen=True, kw_only=True)
class FighterSheet:
    """A whole sheet. `ratings` are as written, and `traits` has those that count as another number now."""

    style: str
    ratings: dict[str, int]
    traits: dict[str, int]
    specials: tuple[Maneuver, ...]
    features: tuple[str, ...]
    notes: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class FighterSeat(Seat):
    """`plan` is the maneuver in play and `speed` its Speed. `conditions` are among dizzy, held, down and so on.

    `awards` are rows of the renown table, and `rank_change` is known once they are confirmed. `honor` and `glory` are
    what the awards do to the sheet's points, which stop at 0. `hexes` is the fighter's column of the timekeeper's
    sheet: the starting hex, and then one for each turn so far.
    """

    health: int
    max_health: int
    chi: int
    max_chi: int
    willpower: int
    max_willpower: int
    bar: int = 0
    boxes: int = 0
    place: Hex = (0, 0)
    team: int = 0
    initiative: int | None = None
    plan: str = ""
    technique: str = ""
    speed: int | None = None
    target: str | None = None
    done: bool = False
    conditions: tuple[str, ...] = ()
    career: str = ""
    rank: int = 0
    rank_change: int = 0
    best_hit: int = 0
    awards: tuple[str, ...] = ()
    has_nest: bool = False
    honor: int = 0
    glory: int = 0
    hexes: tuple[str, ...] = ()
    sheet: FighterSheet


@dataclass(frozen=True, kw_only=True)
class SheetView:
    """The sheet that is open. `ratings` are as written, and `traits` as they count now.

    `special` is the maneuver being typed in. `more` and `career` are the options that those two menus would have.
    """

    seat: str
    ratings: dict[str, int]
    traits: dict[str, int]
    specials: tuple[Maneuver, ...]
    special: Maneuver | None
    summary: str
    more: tuple[Option, ...]
    career: tuple[Option, ...]


@dataclass(frozen=True, kw_only=True)
class FightView(View):
    """`limit` is the turns on the clock, if it runs. `lead` has the highest initiative; `home` owns the Dragon Nest.

    `last_moment` is what may still be decided before the attack that is about to be rolled; each is also a fix.
    """

    seats: tuple[FighterSeat, ...]
    options: Options
    is_duel: bool
    fighting: bool
    turn: int = 0
    limit: int | None = None
    lead: str | None = None
    home: str | None = None
    sheet: SheetView | None = None
    notices: tuple[str, ...] = ()
    last_moment: tuple[Option, ...] = ()
