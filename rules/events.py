"""What happened, and who may know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Event:
    """One sentence of the match. `kind` and `facts` let screens draw it; they are as public as the text.

    `private_to` has no default, so that every event states its audience: a player's id, or None for the whole table.
    Three facts mean the same in every game, and keep the camera's names on the right clay: `displaced` lists figures
    that were thrown or placed rather than walked, `replaced` those that are now another model, and `swapped` names two
    that changed places.
    """

    kind: str
    text: str
    private_to: str | None
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def placed(self) -> tuple[str, ...]:
        """The figures that this puts somewhere else without their walking."""
        return (*self.facts.get("displaced", ()), *self.facts.get("swapped", ()))

    def reaches(self, viewer: str | None) -> bool:
        """Whether a player, or with None the shared screen, may see this."""
        return self.private_to in (None, viewer)
