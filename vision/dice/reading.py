"""What a reader saw. Importing this loads no OpenCV."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Die:
    """One die. `box` is left, top, right, bottom in pixels; `others` are the remaining faces, likeliest first.

    `doubt` says in a word or two why a person should look at it ("cocked", "unclear"), and is None for a sure die.
    """

    value: int
    confidence: float
    box: tuple[int, int, int, int]
    doubt: str | None = None
    others: tuple[int, ...] = ()


@dataclass(frozen=True)
class DiceReading:
    """All the dice in a picture. `sure` means that the whole roll can be taken without asking."""

    dice: tuple[Die, ...]
    sure: bool
