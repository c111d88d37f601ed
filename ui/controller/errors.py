"""What the controller raises. Each message is a sentence for the user that says why, and what to do."""

from hardware.storage.files import SaveError

__all__ = ["MatchError", "SaveError"]


class MatchError(Exception):
    """A match cannot be started or opened."""
