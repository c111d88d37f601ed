"""What a game gives the referee."""

from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from rules.plain import JsonObject, ShapeError, from_plain, to_plain
from rules.prompts import purpose_of
from rules.roster import RosterEntry
from rules.table import Table
from rules.views import View

S = TypeVar("S")


class HouseRulesError(Exception):
    """A mistake in a house-rules file. The message names the key and the way to mend it."""


class NewerFormat(Exception):
    """Something stored by a later release, which this one must leave as it is."""


@dataclass(frozen=True)
class Preset:
    """A ready-made way to play a game. Every game has `classic`, which changes nothing."""

    id: str
    title: str
    blurb: str


@dataclass(frozen=True)
class Setup(Generic[S]):
    """What a match starts from: house rules as TOML text, who may return, and the last state of a match played again.

    `id` is unique to the match, for naming new roster entries. `roster` has the retired too, and is never copied into
    the state: actions read it as `table.roster`.
    """

    id: str = "match"
    house_rules: str = ""
    roster: tuple[RosterEntry, ...] = ()
    previous: S | None = None
    preset: str = ""


@dataclass(frozen=True)
class Fix:
    """A ruling that the Clay Master may make now. `id` is saved, like a prompt's key; `label` is public."""

    id: str
    label: str
    seat: str | None = None
    takes: Literal["nothing", "number", "text"] = "nothing"

    @property
    def purpose(self) -> str:
        return purpose_of(self.id)


class Ruleset(ABC, Generic[S]):
    """A game. It keeps nothing itself: a match is all in `S`, which is plain data (see `rules.plain`)."""

    name: ClassVar[str]
    title: ClassVar[str]
    health_name: ClassVar[str] = "Hit points"
    presets: ClassVar[tuple[Preset, ...]] = (Preset("classic", "Classic", "The whole game."),)
    state_version: ClassVar[int] = 1
    state_type: type[S]

    @abstractmethod
    def start(self, setup: Setup[S]) -> S:
        """The state before anyone has joined, with the house rules frozen into it. Raises HouseRulesError."""

    @abstractmethod
    async def act(self, table: Table, state: S) -> None:
        """Play one action, such as an attack or a move. The state is snapshotted between actions, so keep them short.

        An action that opens with a menu should change nothing before it: a fix then makes the menu afresh.
        """

    @abstractmethod
    def is_over(self, state: S) -> bool: ...

    @abstractmethod
    def view(self, state: S, viewer: str | None) -> View:
        """The match for one player's eyes, or with None for the shared screen."""

    @abstractmethod
    def fixes(self, state: S) -> tuple[Fix, ...]:
        """The rulings on offer. They must not vary with a secret."""

    @abstractmethod
    def fix(self, table: Table, state: S, fix: Fix, value: Any) -> bool:
        """Make a ruling, or raise Refused. True abandons the action under way, for one that can no longer go on."""

    def names(self, state: S) -> list[str]:
        """Those of the view's seats. Every step saves them, so a game with a costly view gives them directly."""
        return [seat.name for seat in self.view(state, None).seats]

    def roster_entries(self, state: S) -> tuple[RosterEntry, ...]:
        """The roster entries that this match has made, seated or retired so far, as they stand in it."""
        return ()

    def roster_ids(self, state: S) -> dict[str, str]:
        """By seat, the id that its character has in the roster, or would have there."""
        return {}

    def merge_entry(self, current: RosterEntry, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
        """Apply a match's change of an entry to the roster's `current` one, which other matches may have changed.

        `before` is None where the match lists the entry for the first time. Raises NewerFormat or ShapeError.
        """
        return after

    def match_id(self, state: S) -> str:
        """The `Setup.id` that the match began with, if its state keeps it."""
        return ""

    def generation(self, state: S, entry_id: str) -> int:
        """A number that grows from match to match of one entry. It orders matches that the roster has no record of."""
        return 0

    def first_entries(self, state: S) -> tuple[RosterEntry, ...]:
        """What a match knew of the roster in its first state. The first release kept a copy of all of it there."""
        return self.roster_entries(state)

    def without_roster(self, state: JsonObject, answers: Container[str]) -> JsonObject:
        """A stored state less that copy, keeping only the entries that one of the match's `answers` picked."""
        return state

    def check(self, state: S) -> None:
        """Raise ShapeError if a state from elsewhere names something that the game or the match does not have."""
        return

    def check_entry(self, entry: RosterEntry) -> None:
        """Raise NewerFormat or ShapeError unless a roster entry with data can take a seat."""
        return

    def upgrade(self, version: int, state: JsonObject) -> JsonObject:
        """Turn a state of `version` into one of the next version."""
        raise ShapeError(f"{self.title} has no state of version {version}")

    def dump(self, state: S) -> JsonObject:
        return {"version": self.state_version, "state": to_plain(state)}

    def load(self, snapshot: JsonObject) -> S:
        """Rebuild a state dumped by this release or an earlier one."""
        version, state = from_plain(int, snapshot.get("version")), snapshot.get("state", {})
        if version > self.state_version:
            raise NewerFormat("This match was saved by a newer Clay Master; update to open it.")
        for older in range(version, self.state_version):
            state = self.upgrade(older, state)
        return from_plain(self.state_type, state)
