"""Whether a tower is still there. A port stays open when the board behind it hangs, or its radio link drops."""

import math

PING_S = 2.0
REPLY_S = 0.3
SILENT_S = 6.0  # Two pings, and time for a tower that reads its dice to finish doing so.


class Heartbeat:
    """A tower that has said HELLO is greeted again whenever it is quiet, and is expected to answer."""

    def __init__(self) -> None:
        self._expected = False
        self._heard = self._pinged = -math.inf
        self._unanswered_since: float | None = None

    def awaits_reply(self, now: float) -> bool:
        """Whether a HELLO that came now would be the answer to a ping, rather than a power-up."""
        return self._unanswered_since is not None and now - self._unanswered_since <= REPLY_S

    def silent(self, now: float) -> bool:
        return self._expected and now - self._heard > SILENT_S

    def connected(self, now: float) -> None:
        """A new connection is no proof that a silent tower is back."""
        self._heard = self._heard if self._unanswered_since is not None and self.silent(now) else now
        self._pinged = now

    def ping(self, now: float) -> bool:
        """Whether one is to be sent now."""
        if not self._expected or now - max(self._heard, self._pinged) < PING_S:
            return False
        self._pinged = now
        self._unanswered_since = now if self._unanswered_since is None else self._unanswered_since
        return True

    def heard_hello(self, now: float) -> None:
        self._expected, self._heard, self._unanswered_since = True, now, None

    def heard_throw(self, now: float) -> None:
        """One that throws without having answered is a sketch that says HELLO only at power-up."""
        if self._unanswered_since is not None and now - self._unanswered_since > REPLY_S:
            self._expected = False
        self._heard = now
