"""The facts of options, questions and events, as typed data. A fact that the rules leave out has its default here."""

from typing import Self

import msgspec

from rules.events import Event
from rules.prompts import Option, Prompt


class _Facts(msgspec.Struct, frozen=True, kw_only=True):
    @classmethod
    def of(cls, carrier: Option | Prompt[object] | Event) -> Self:
        return msgspec.convert(carrier.facts, cls)


class EventFacts(_Facts, frozen=True):
    """Those of every game. `play --json` prints them, so each keeps its name and meaning."""

    seat: str | None = None
    player: str | None = None
    body: str | None = None
    target: str | None = None
    by: str | None = None
    by_seat: str | None = None
    amount: int = 0
    round: int = 0
    winners: tuple[str, ...] = ()
    dropped: int = 0
    displaced: tuple[str, ...] = ()
    replaced: tuple[str, ...] = ()
    swapped: tuple[str, ...] = ()
    # Claydonia
    limb: str | None = None
    counter: bool = False
    faces: tuple[int, ...] = ()
    total: int = 0
    need: int = 0
    power: str | None = None
    handspans: float = 0.0
    size: str = ""
    quip: str = ""
    sum: str = ""
    # Claustrophobia!
    sphere: str = ""
    spheres: tuple[str, ...] = ()
    cards: dict[str, str] = {}
    order: tuple[str, ...] = ()
    dice: int = 0
    score: int = 0
    successes: int = 0
    ones: int = 0
    hits: int = 0
    wounds: int = 0
    narrator: str | None = None
    fate: str = ""


class Facts(_Facts, frozen=True):
    """Those that an option or a question of any game may have.

    `short` is a label for use under the question, and `on` marks a switch. `target` and `player` are whom it is aimed
    at. An option with a `number` is picked by it. A roll succeeds with a total of `need`; or each die that shows
    `success` or more counts, less `difficulty` of them.
    """

    short: str = ""
    note: str = ""
    on: bool = False
    target: str | None = None
    player: str | None = None
    number: int | None = None
    need: int | None = None
    success: int | None = None
    difficulty: int | None = None


class ClaydoniaFacts(Facts, frozen=True):
    """`kind` sorts the options of a turn, and `bound` says that a power ties its attacks to one target."""

    kind: str = ""
    bound: bool = False
    body: str | None = None
    off: str | None = None
    next: str | None = None
    power: str | None = None
    name: str = ""
    summary: str = ""
    help: str = ""
    notes: tuple[str, ...] = ()
    limb: str | None = None
    shape: str = ""
    colour: str = ""
    group: str = ""
    size: str | None = None
    guide: str = ""
    mark: str = ""
    dice: str | int = ""
    chance: float = 0.0
    mean: float = 0.0
    cost: int = 0
    count: int = 0
    left: float = 0.0
    reach: float = 0.0
    damage: int | None = None


class StreetFighterFacts(Facts, frozen=True):
    """`roll` is what a pool is rolled for. `reaches` is None where reach does not matter.

    `warning` says what Honor an attack would cost.
    """

    roll: str = ""
    seat: str | None = None
    maneuver: str = ""
    technique: str = ""
    speed: int | None = None
    damage: int | None = None
    move: int | None = None
    price: str = ""
    reach: int | None = None
    reaches: bool | None = None
    hex: tuple[int, int] | None = None
    stays: bool = False
    futile: bool = False
    boost: str = ""
    points: int = 0
    warning: str = ""


class ClaustrophobiaFacts(Facts, frozen=True):
    """`due` is how many dice a sheet should have. `face` is the die to raise, and `result` what would come of it."""

    seat: str | None = None
    sphere: str = ""
    kind: str = ""
    model: str = ""
    due: int = 0
    left: int = 0
    least: int = 0
    most: int = 0
    brawl: bool = False
    ally: bool = False
    face: int | None = None
    result: str = ""
