"""What a screen may know. Screens get views, never state; each game adds its own fields in subclasses."""

from dataclasses import dataclass
from typing import Literal

COLOURS = ("orange", "sky", "green", "pink", "yellow", "blue", "red", "purple", "brown", "grey")


@dataclass(frozen=True, kw_only=True)
class Seat:
    """A player. `number` counts from 1 and stays put all match; names may repeat, ids never do.

    `health` is the hit points left as far as the whole table can reckon them, which no secret may change. `player`
    is the person's own name, if they gave one. `colour` is one of COLOURS; with none, the seat's number picks it.
    """

    id: str
    number: int
    name: str
    status: str = ""
    out: bool = False
    health: int | None = None
    player: str = ""
    colour: str = ""

    def describe(self) -> list[str]:
        """All that this view holds of the seat, as lines for a terminal."""
        return [f"{self.name}: {self.status}"]


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A model that stands on the mat now, which a camera may follow."""

    id: str
    name: str
    seat: str
    handspans_left: float | None = None


@dataclass(frozen=True, kw_only=True)
class View:
    """The match as one viewer may see it. `secrets` are that viewer's own, and empty for the shared screen."""

    phase: Literal["set_up", "play", "over"]
    headline: str
    seats: tuple[Seat, ...]
    figures: tuple[Figure, ...] = ()
    active: str | None = None
    winners: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()

    def name_of(self, player: str) -> str:
        return next((seat.name for seat in self.seats if seat.id == player), "a new player")
