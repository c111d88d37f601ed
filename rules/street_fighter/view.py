"""What a screen may know of a fight. Declarations are open, so nothing in this game is secret."""

from dataclasses import dataclass

from rules.prompts import Option
from rules.street_fighter.hexes import Hex
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.options import Options
from rules.street_fighter.ratings import ATTRIBUTES, RATINGS, Rating, rated
from rules.street_fighter.sheet import Sheet, subject_of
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

    @classmethod
    def of(cls, sheet: Sheet) -> "FighterSheet":
        ratings = {rating.id: rating.start for rating in RATINGS.values()} | sheet.ratings
        changed = sheet["biochem"] or sheet.weak
        return cls(
            style=sheet.style,
            ratings=ratings,
            traits={name: sheet.trait(name) for name in ratings if changed and sheet.trait(name) != ratings[name]},
            specials=tuple(sheet.specials),
            features=tuple(sheet.features),
            notes=dict(sheet.notes),
        )

    def describe(self) -> list[str]:
        """In a few lines, with what a rating counts as where BioChem changes it."""
        lines = [f"Style: {self.style}" * bool(self.style)]
        for groups in (ATTRIBUTES, ("technique",), ("pool",), ("background",), ("renown",)):
            always = groups[0] not in ("background", "renown")
            shown = (each for each in rated(*groups) if (always or self.ratings[each.id]) and each.id != "rank")
            lines.append(", ".join(map(self._written, shown)))
        lines += (f"{special.name}: {special.describe()}. {special.notes}".rstrip(". ") for special in self.specials)
        lines += [", ".join(map(str.capitalize, self.features))]
        lines += (f"{subject_of(about)}: {note}" for about, note in self.notes.items())
        return list(filter(None, lines))

    def _written(self, rating: Rating) -> str:
        now = f" (now {self.traits[rating.id]})" if rating.id in self.traits else ""
        return f"{rating.name} {self.ratings[rating.id]}{now}"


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

    def describe(self) -> list[str]:
        turns = ", ".join(f"{turn or 'start'}: {name}" for turn, name in enumerate(self.hexes) if name)
        return [*super().describe(), *self.sheet.describe(), self.career, *[f"Hex by turn. {turns}"] * bool(turns)]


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
