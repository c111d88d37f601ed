"""A Choice whose options each stand for a value."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from rules.prompts import Choice, Option
from rules.table import Table

T = TypeVar("T")

Action = Callable[[], Awaitable[object]]


async def nothing() -> None:
    """The action of an option that only closes its menu."""


def at_once(change: Callable[..., object], *arguments: object) -> Action:
    """An action that asks nothing."""

    async def action() -> None:
        change(*arguments)

    return action


class Menu(Generic[T]):
    """Options in the order added. Put one that makes progress first: a script may always take it."""

    def __init__(self) -> None:
        self.options: dict[str, Option] = {}
        self._values: dict[str, T] = {}

    def add(
        self, option: str, label: str, value: T, /, *, actor: str | None = None, barred: str | None = None, **facts: Any
    ) -> None:
        self.put(Option(option, label, actor=actor, barred=barred, facts=facts), value)

    def put(self, option: Option, value: T) -> None:
        self.options[option.id] = option
        self._values[option.id] = value

    async def pick(self, table: Table, key: str, text: str, **details: Any) -> T:
        """Ask, and return what the chosen option stands for. `details` are further fields of the Choice."""
        return self._values[await table.ask(Choice(key, text, tuple(self.options.values()), **details))]
