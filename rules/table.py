"""The rules' only way out: asking the table, and telling it."""

from collections.abc import Generator
from typing import Any, Generic, TypeVar

from rules.dice import Rolled, sealed_faces
from rules.events import Event
from rules.prompts import Prompt, Roll
from rules.roster import RosterEntry

T = TypeVar("T")


class _Asking(Generic[T]):
    """Hands a prompt to whoever is stepping the action, and resumes with the answer."""

    def __init__(self, prompt: Prompt[T], settled: T | None = None) -> None:
        self._prompt = prompt
        self._settled = settled

    def __await__(self) -> Generator[Prompt[T], T, T]:
        if self._settled is not None:
            return self._settled
        return (yield self._prompt)


class Table:
    """The players, as the rules see them. `await table.ask(...)` needs no event loop.

    `roster` is what all other matches have made of this game's roster, most recent first, with the retired.
    """

    def __init__(self, seed: str, roster: tuple[RosterEntry, ...] = ()) -> None:
        self.roster = roster
        self._seed = seed
        self._events: list[Event] = []

    async def ask(self, prompt: Prompt[T]) -> T:
        """Wait for an answer. Ask first and read the state afterwards: a fix may arrive while the question is open."""
        settled: Any = None
        if isinstance(prompt, Roll) and (prompt.sealed or prompt.dice.count == 0):
            settled = Rolled(prompt.dice, sealed_faces(self._seed, prompt.key, prompt.dice))
        asking: _Asking[T] = _Asking(prompt, settled)
        return await asking

    def announce(self, kind: str, text: str, /, **facts: Any) -> None:
        """Tell everybody."""
        self._events.append(Event(kind, text, None, facts))

    def whisper(self, player: str, kind: str, text: str, /, **facts: Any) -> None:
        """Tell one player."""
        self._events.append(Event(kind, text, player, facts))

    def take_events(self) -> tuple[Event, ...]:
        """All that was told since the last call."""
        events, self._events = tuple(self._events), []
        return events
