"""How much one device may ask for. Each limit is well above what a table of ten players needs."""

import time
from collections.abc import Callable
from dataclasses import dataclass

MOST_CONNECTIONS = 200  # macOS gives a process 256 open files.
MOST_CONNECTIONS_A_DEVICE = 64
MOST_TABLETS = 4
MOST_CARDS = 48
MOST_CARDS_A_DEVICE = 16

MESSAGE_BYTES = 4096
FRAME_BYTES = 8_000_000
FRAME_PIXELS = 9_000_000
PHOTO_BYTES = 16_000_000
PHOTO_PIXELS = 26_000_000

IDLE_S = 10.0
"""How long a connection may take to say what it wants, or to take what it is sent."""
UPLOAD_S = 30.0


@dataclass(frozen=True)
class Rate:
    a_second: float
    burst: float


REQUESTS = Rate(60, 300)
NEW_SOCKETS = Rate(5, 40)
PHOTOS = Rate(1, 20)
SCREEN_MESSAGES = Rate(150, 300)  # Each picture is acknowledged, and there may be 60 a second.
CARD_MESSAGES = Rate(15, 60)


class TokenBucket:
    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._tokens, self._filled_s = rate.burst, clock()

    def allows(self) -> bool:
        """Take a token, if there is one."""
        now_s = self._clock()
        self._tokens = min(self._rate.burst, self._tokens + (now_s - self._filled_s) * self._rate.a_second)
        self._filled_s = now_s
        allowed = self._tokens >= 1
        self._tokens -= allowed
        return allowed


class DeviceBuckets:
    """A bucket for each device lately heard from."""

    _MOST = 1024

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str | None, TokenBucket] = {}

    def allows(self, address: str | None) -> bool:
        self._buckets[address] = bucket = self._buckets.pop(address, None) or TokenBucket(self._rate)
        if len(self._buckets) > self._MOST:
            del self._buckets[next(iter(self._buckets))]
        return bucket.allows()
