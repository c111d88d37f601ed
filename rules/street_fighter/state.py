"""A match as plain data.

All that is left to do stands in `Match.agenda`, one small task to a question. A fix can therefore drop the open
question at any moment and have it asked afresh, with the new numbers.
"""

from dataclasses import dataclass, field
from typing import Literal

from rules.street_fighter.hexes import LINE, MAP, Ground, Hex
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.options import Options
from rules.street_fighter.sheet import Sheet

MOST_FIGHTERS = 10
TURNS = 15
BAR = 5
BOXES = 5

Boost = Literal["reach", "speed", "damage", "move"]
Adjustment = Literal["speed", "attack", "damage", "move", "soak"]
Finish = Literal["knockout", "time", "pin", "submission", "disqualification", "draw", "no fight"]
TaskKind = Literal[
    "roster", "sheet", "special",
    "open_turn", "grip", "initiative", "order", "declare", "slot", "move", "resolve",
    "respond", "answer", "strike", "attack_roll", "dodge_roll", "outcome", "contest", "compare", "retreat",
    "damage", "double_hit", "throw", "travel_on", "charge", "struggle", "hold_on", "recover", "close_turn",
    "awards", "honor", "share", "crash", "doctor", "treatment", "close",
]  # fmt: skip


@dataclass(frozen=True)
class Tally:
    """What a pool of dice came to, a bought success included."""

    successes: int = 0
    botched: bool = False


@dataclass
class Blow:
    """An attack that has landed, on its way through its damage tests.

    `extra` are the bonus and boost dice not yet used, and `chosen` how many of them go on this test if not all.
    `dealt` has the damage of each test so far. A `blocked` blow met a Block that holds. Only a `hit` can throw, drive
    or seize; the other kinds are a double hit, a tied Counter, a later turn of a hold, and a wrestler's botch.
    """

    maneuver: Maneuver
    kind: Literal["hit", "double", "countered", "squeeze", "botch"] = "hit"
    extra: int = 0
    blocked: bool = False
    chosen: int | None = None
    dealt: list[int] = field(default_factory=list)


@dataclass
class Task:
    """Something for `who` to do, perhaps to `whom`. What `count` counts depends on the kind."""

    kind: TaskKind
    who: str = ""
    whom: str = ""
    count: int = 0
    blow: Blow | None = None


@dataclass
class Turn:
    """One fighter's part in the present turn.

    `initiative` is the score and then any roll-offs. `carried` is what the last turn left on Speed and Move, and
    `adjusted` the Clay Master's changes. `done` means that the action is spent or lost. `came_from` is where the
    fighter stood before moving. `from_bar` is the part of the maneuver's cost that the Special bar paid.
    """

    initiative: list[int] = field(default_factory=list)
    carried: tuple[int, int] = (0, 0)
    adjusted: dict[str, int] = field(default_factory=dict)
    boosts: dict[str, int] = field(default_factory=dict)
    maneuver: Maneuver | None = None
    target: str = ""
    uses_bar: bool = False
    came_from: Hex | None = None
    tally: Tally = Tally()
    paid: bool = False
    done: bool = False
    guarding: bool = False
    dodging: bool = False
    squeezing: bool = False
    spoilt: bool = False
    bought: bool = False
    down: bool = False
    slowed: bool = False
    fumbled: bool = False
    from_bar: int = 0


@dataclass
class Hold:
    """`turns` have ended with the victim still in it."""

    victim: str
    maneuver: Maneuver
    turns: int = 0


@dataclass
class Fighter:
    """A seat. `team` 0 fights alone. `dizzy_until` is the turn that is lost, and `banked` a success bought and unused.

    `rested` is a fresh start at full pools. `awards` are the rows of the renown table noticed or ticked so far.
    `treated` counts a doctor's successes against a cardiac arrest. `gained` is what the awards did to the Honor and
    Glory points on the sheet. `hexes` are where the fighter began, and then stood at the end of each turn.
    """

    id: str
    number: int
    sheet: Sheet
    label: str = ""
    team: int = 0
    rested: bool = True
    health: int = 0
    start_health: int = 0
    chi: int = 0
    willpower: int = 0
    bar: int = 0
    boxes: int = 0
    place: Hex = (0, 0)
    turn: Turn = field(default_factory=Turn)
    hold: Hold | None = None
    dizzy_until: int = -1
    on_ropes: bool = False
    banked: bool = False
    beaten: Finish | None = None
    blocks_running: int = 0
    taken: int = 0
    best_hit: int = 0
    awards: list[str] = field(default_factory=list)
    rank_before: int | None = None
    treated: int = 0
    gained: tuple[int, int] | None = None
    hexes: list[str] = field(default_factory=list)

    @property
    def out(self) -> bool:
        return self.health <= 0 or self.beaten is not None

    @property
    def side(self) -> str:
        return f"team {self.team}" if self.team else self.id

    @property
    def lost(self) -> int:
        return self.start_health - self.health

    def fill_pools(self) -> None:
        """To their ratings, or as the last fight left them."""
        sheet, wounds = self.sheet, None if self.rested else self.sheet.wounds
        sheet.weak = wounds is not None and wounds.weak
        self.health, self.chi, self.willpower = (sheet.trait(pool) for pool in ("health", "chi", "willpower"))
        if wounds is not None:
            self.health = max(1, min(self.health, wounds.health))
            self.chi, self.willpower = min(self.chi, wounds.chi), min(self.willpower, wounds.willpower)
        self.start_health = self.health


@dataclass
class Match:
    """`saved` are sheets that left their seats. `changed` has the ids of those edited here, `retired` of the deleted.

    `unreadable` tells of saved sheets that cannot be offered. `order` runs from the highest initiative down, and
    `home` is the fighter in whose Arena they fight.
    """

    id: str
    options: Options
    phase: Literal["set_up", "fight", "aftermath", "over"] = "set_up"
    agenda: list[Task] = field(default_factory=lambda: [Task("roster")])
    fighters: dict[str, Fighter] = field(default_factory=dict)
    saved: list[Sheet] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    retired: dict[str, str] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    made: int = 0
    home: str = ""
    turn: int = 0
    order: list[str] = field(default_factory=list)
    winners: list[str] = field(default_factory=list)
    finish: Finish | None = None

    @property
    def is_duel(self) -> bool:
        return len(self.fighters) <= 2

    @property
    def ground(self) -> Ground:
        return LINE if self.is_duel else MAP

    @property
    def limit(self) -> int | None:
        """The number of turns on the clock, which only a standard duel has."""
        return TURNS if self.is_duel and not self.options.wrestling else None

    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.out]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.standing() if other.side != fighter.side]

    def is_dizzy(self, fighter: Fighter) -> bool:
        return self.turn <= fighter.dizzy_until

    def holder_of(self, fighter: Fighter) -> Fighter | None:
        return next((other for other in self.fighters.values() if other.hold and other.hold.victim == fighter.id), None)

    def is_helpless(self, fighter: Fighter) -> bool:
        return fighter.out or self.is_dizzy(fighter) or self.holder_of(fighter) is not None

    def leads(self, fighter: Fighter, other: Fighter) -> bool:
        """Whether `fighter` is the Lead of this pair."""
        return next((each for each in self.order if each in (fighter.id, other.id)), "") == fighter.id
