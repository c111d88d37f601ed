"""What a card is shown, and what it can send back.

No serial, step count or cursor is among it: each of those would count another seat's private steps.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LONGEST_NAME = 40

Ticket = Annotated[str, Meta(max_length=40)]
ActionId = Literal["send", "back", "discard", "change", "roll"]


class Button(Struct, frozen=True):
    """One option. `label` is the rules' own, to be sent back with `id`. With `help`, it is read before it is picked.

    `colour` counts from 1 among the seat colours, where the option is about one.
    """

    id: str
    label: str
    title: str
    note: str = ""
    help: str = ""
    icon: str = ""
    barred: str = ""
    on: bool = False
    colour: int = 0


class Section(Struct, frozen=True):
    title: str
    buttons: tuple[Button, ...]
    folded: bool = False


class Question(Struct, frozen=True):
    """`kind` is that of the rules' prompt, and says which of the other fields count."""

    kind: str
    text: str
    sections: tuple[Section, ...] = ()
    count: int = 0
    sides: int = 0
    minimum: float = 0
    maximum: float | None = None
    unit: str = ""
    suggested: str = ""


class Action(Struct, frozen=True):
    """Something to do with a draft or an early answer, rather than an answer itself."""

    id: ActionId
    label: str


class SeatLine(Struct, frozen=True):
    """`colour` counts from 1 among the kiosk's seat colours. `free` says that no phone holds the seat."""

    id: str
    number: int
    colour: int
    name: str
    status: str
    out: bool
    free: bool


class Help(Struct, frozen=True):
    title: str
    text: str


class CardPage(Struct, frozen=True, kw_only=True, tag="card"):
    """`player` is empty until the phone has joined. `seat` is its own among `seats`.

    `ticket` goes back with a command, which counts only if it is still the same. `asked` says that the table is
    waiting for this card.
    """

    ticket: str
    player: str = ""
    headline: str = ""
    notes: tuple[str, ...] = ()
    question: Question | None = None
    asked: bool = False
    actions: tuple[Action, ...] = ()
    seat: str | None = None
    seats: tuple[SeatLine, ...] = ()
    can_sit: bool = False
    takes_photo: bool = False
    secrets: tuple[str, ...] = ()
    helps: tuple[Help, ...] = ()
    events: tuple[str, ...] = ()


class Join(Struct, frozen=True, tag="join", forbid_unknown_fields=True):
    name: str


class TakeSeat(Struct, frozen=True, tag="seat", forbid_unknown_fields=True):
    ticket: Ticket
    seat: str


class Reply(Struct, frozen=True, tag="answer", forbid_unknown_fields=True):
    ticket: Ticket
    value: str | int | float | bool | list[int]
    label: str = ""


class Do(Struct, frozen=True, tag="do", forbid_unknown_fields=True):
    ticket: Ticket
    action: ActionId


CardCommand = Join | TakeSeat | Reply | Do
