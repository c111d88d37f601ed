"""The outcome of one check."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """A `note` is something that play can do without. A `fault` is something chosen or needed that does not work."""

    check: str
    status: Literal["ok", "note", "fault"]
    found: str
    mend: str | None = None
