"""The questions that rules ask. A camera, a tower, a finger or a keyboard may answer any of them."""

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar

from rules.dice import Dice, Rolled
from rules.plurals import counted

T_co = TypeVar("T_co", covariant=True)

LARGEST_NUMBER = 1_000_000
LONGEST_DISTANCE = 1000
LONGEST_TEXT = 500


class Refused(Exception):
    """An answer that cannot be taken. The message tells the player why, and nothing has changed."""


class Objection(Refused):
    """A well-formed answer that the rules forbid. The table may allow it anyway."""


def purpose_of(key: str) -> str:
    """What a question's key, or the id of an option or a fix, is for: the part before the ids that it concerns."""
    return key.partition("/")[0]


@dataclass(frozen=True)
class Prompt(ABC, Generic[T_co]):
    """A question.

    `key` is saved with the answer, so it names the question's purpose and survives rewording: `purpose/id/id`.
    `actor` is the player who should answer, `private_to` the only player who may see the question, and `label` a few
    public words for the step in Undo and the log ("Crab's roll"). `facts` are for screens, and as public as the text.
    """

    kind: ClassVar[str]
    key: str
    text: str
    _: KW_ONLY
    actor: str | None = None
    private_to: str | None = None
    label: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def purpose(self) -> str:
        return purpose_of(self.key)

    @abstractmethod
    def read(self, value: object) -> T_co:
        """What the rules receive for `value`. Raises Refused if it is no answer to this question."""

    def objection(self, value: Any) -> str | None:
        """Why the rules forbid an answer that `read` accepts, if they do."""
        return None

    def describe(self, value: Any) -> str:
        """The step's name in Undo and the log."""
        return self.label or self.text


@dataclass(frozen=True)
class Option:
    """One thing to choose. With a `barred` reason it is not offered, but the table may allow it anyway."""

    id: str
    label: str
    _: KW_ONLY
    actor: str | None = None
    barred: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def purpose(self) -> str:
        return purpose_of(self.id)


@dataclass(frozen=True)
class JustRoll:
    """Throwing these dice picks this option and answers the roll that follows it.

    Unless the question `asks` for the roll, a throw of any other number of dice is taken for idle play.
    """

    option: str
    dice: Dice
    asks: bool = False


@dataclass(frozen=True)
class Choice(Prompt[str]):
    """Pick one option. `on_move` gives, for a figure, the option that moving it on the mat picks."""

    kind: ClassVar[str] = "choice"
    options: tuple[Option, ...]
    _: KW_ONLY
    on_throw: JustRoll | None = None
    on_move: Mapping[str, str] = field(default_factory=dict)

    @property
    def offered(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.barred is None)

    def option(self, value: object) -> Option:
        for option in self.options:
            if option.id == value:
                return option
        raise Refused("That is not one of the options; pick one that is offered.")

    def read(self, value: object) -> str:
        return self.option(value).id

    def objection(self, value: Any) -> str | None:
        return self.option(value).barred

    def describe(self, value: Any) -> str:
        return self.option(value).label


@dataclass(frozen=True)
class Roll(Prompt[Rolled]):
    """Roll dice. A `sealed` roll is never put to the table: the match's seed and the key decide it, in secret."""

    kind: ClassVar[str] = "roll"
    dice: Dice
    _: KW_ONLY
    sealed: bool = False

    def faces(self, value: object) -> tuple[int, ...]:
        """Check any number of faces against these dice."""
        if not isinstance(value, list | tuple) or not value:
            raise Refused("Give the roll as a list of faces, one for each die.")
        if not all(type(face) is int and 1 <= face <= self.dice.sides for face in value):
            raise Refused(f"Each face must be a whole number from 1 to {self.dice.sides}.")
        return tuple(value)

    def handful(self, value: object) -> tuple[int, ...]:
        """Check faces that may be only some of this roll's."""
        faces = self.faces(value)
        return faces if len(faces) < self.dice.count else self.read(value).faces

    def read(self, value: object) -> Rolled:
        faces = self.faces(value)
        if len(faces) != self.dice.count:
            raise Refused(f"This roll takes {counted(self.dice.count, 'die')}, not {len(faces)}.")
        return Rolled(self.dice, faces)


def _finite(value: object, wanted: str) -> float:
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    raise Refused(f"Give {wanted}.")


@dataclass(frozen=True)
class Number(Prompt[int]):
    """Give a whole number. `suggested` is what a screen starts from."""

    kind: ClassVar[str] = "number"
    minimum: int = 0
    maximum: int | None = None
    _: KW_ONLY
    suggested: int | None = None

    def read(self, value: object) -> int:
        highest = LARGEST_NUMBER if self.maximum is None else self.maximum
        wanted = f"a whole number from {self.minimum} to {highest:,}"
        number = _finite(value, wanted)
        if number != int(number) or not self.minimum <= number <= highest:
            raise Refused(f"Give {wanted}.")
        return int(number)


@dataclass(frozen=True)
class Gap:
    """The shortest distance between two figures."""

    a: str
    b: str


@dataclass(frozen=True)
class Travel:
    """How far a figure went since it was last accounted for. With `confirm`, a camera only suggests it."""

    figure: str
    confirm: bool = False


def _rounded(length: float) -> float:
    return round(length * 2) / 2 if length < 5 else round(length)


def roughly(length: float, unit: str) -> str:
    """A length as people would say it: `about 15 fingers`."""
    about, one = _rounded(length), unit.removesuffix("s")
    few = {0: f"less than half a {one}", 0.5: f"about half a {one}", 1: f"about 1 {one}"}
    return few.get(about, f"about {about:g} {unit}")


@dataclass(frozen=True)
class Distance(Prompt[float]):
    """Give a length on the mat. More than `maximum` is an objection, worded by `too_far`.

    `measure` tells a camera what to look at. Where no camera can, a kiosk takes `assumed` without asking, if there is
    one, since the players have judged by eye. `unit_mm` is set where a player registered a hand of their own.

    A secret may allow up to `secret_maximum`. Such a length is taken without objection; nobody is ever shown the limit.
    """

    kind: ClassVar[str] = "distance"
    unit: Literal["handspans", "fingers"]
    maximum: float | None = None
    _: KW_ONLY
    measure: Gap | Travel | None = None
    assumed: float | None = None
    too_far: str = "That is too far"
    unit_mm: float | None = None
    secret_maximum: InitVar[float] = 0

    def __post_init__(self, secret_maximum: float) -> None:
        # Not a field, so that nothing which prints, compares or serialises a prompt can give it away.
        object.__setattr__(self, "_secret_maximum", secret_maximum)

    def read(self, value: object) -> float:
        wanted = f"a number of {self.unit} from 0 to {LONGEST_DISTANCE}"
        length = _finite(value, wanted)
        if not 0 <= length <= LONGEST_DISTANCE:
            raise Refused(f"Give {wanted}.")
        return float(length)

    def objection(self, value: Any) -> str | None:
        if self.maximum is None or value <= max(self.maximum, vars(self)["_secret_maximum"]):
            return None
        length = "only just" if _rounded(value) <= self.maximum else roughly(value, self.unit)
        return f"{self.too_far}: {length}, and the limit is {self.maximum:g}."


@dataclass(frozen=True)
class Text(Prompt[str]):
    """Type a line. Control characters and runs of spaces become one space; nothing at all means `suggested`."""

    kind: ClassVar[str] = "text"
    _: KW_ONLY
    suggested: str = ""

    def read(self, value: object) -> str:
        if not isinstance(value, str):
            raise Refused("Give some text.")
        if len(value) > LONGEST_TEXT:
            raise Refused(f"That is {len(value):,} characters long; keep it to {LONGEST_TEXT}.")
        printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in value)
        return " ".join(printable.split()) or self.suggested


@dataclass(frozen=True)
class Act(Prompt[None]):
    """Do something with the clay, and confirm it."""

    kind: ClassVar[str] = "act"

    def read(self, value: object) -> None:
        if value is not True:
            raise Refused("Confirm it when it is done: the answer is true.")
