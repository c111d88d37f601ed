"""All that a front end can ask of a match. Each goes to `Match.submit` with the serial of the question seen."""

from dataclasses import dataclass

from rules.journal import Source


@dataclass(frozen=True)
class Answer:
    """A `joined` answer came of the same tap as the one before it, and is undone with it."""

    value: object
    joined: bool = False
    overrule: bool = False


@dataclass(frozen=True)
class Throw:
    """Dice towards the roll that is wanted: all of them, or a handful. This also settles a doubt."""

    faces: tuple[int, ...]
    source: Source = "hand"


@dataclass(frozen=True)
class RollForMe:
    """The app rolls the dice that are wanted."""


@dataclass(frozen=True)
class AllowAnyway:
    """Take the answer that was just refused."""


@dataclass(frozen=True)
class Dismiss:
    """Put away a refusal or a doubt. The question stays open."""


@dataclass(frozen=True)
class Undo:
    """Take back the last step."""


@dataclass(frozen=True)
class Correct:
    """Change the dice of the log entry with this index."""

    index: int
    faces: tuple[int, ...]
    source: Source = "hand"


@dataclass(frozen=True)
class MakeFix:
    """One of the view's `fixes`."""

    id: str
    value: object = None


@dataclass(frozen=True)
class Enrol:
    """The clay under this pixel of the live picture is `figure`. The outcome shows in a later view."""

    figure: str
    x_px: float
    y_px: float


@dataclass(frozen=True)
class Resurvey:
    """Have the camera look again at where the figures stand."""


@dataclass(frozen=True)
class OfferThrow:
    """Whether "Again? Just roll" is on show. While it is not, thrown dice are idle play. Each question starts on."""

    on: bool


@dataclass(frozen=True)
class SetPhoto:
    """A PNG or JPEG of a seat's creature, from the table or from that seat. It answers no question."""

    seat: str
    picture: bytes


Reply = Answer | Throw | RollForMe | AllowAnyway | Dismiss
"""For whoever is asked. The other commands are the table's alone."""

Command = Reply | Undo | Correct | MakeFix | Enrol | Resurvey | OfferThrow | SetPhoto
