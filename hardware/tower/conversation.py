"""What to answer a tower, and which of its messages are new throws. Nothing here touches a port or a clock."""

import logging
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from hardware.sensors.interface import DiceWanted
from hardware.tower.heartbeat import Heartbeat
from hardware.tower.protocol import Cocked, Drop, Hello, Line, Roll

GREETING_GAP_S = 0.5
GREETINGS = 8  # Opening the port resets an Arduino, which is then deaf for a second or two.
REMEMBERED_NUMBERS = 4096

STUTTER_S = 0.25  # Nobody throws twice in this time.
LOOP_S, LOOP_REPEATS = 1.2, 3
FLOOD_S, FLOOD_THROWS = 0.5, 8

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Report:
    """A throw, with the roll that was open when its line began, if any."""

    message: Roll | Drop | Cocked
    wanted: DiceWanted | None
    time: float


class Conversation:
    """One for as long as the app runs; `begin` starts each connection. `say` gives the bytes that are due."""

    def __init__(self) -> None:
        self.name: str | None = None
        self.heartbeat = Heartbeat()
        self._roll: tuple[DiceWanted | None, float] = (None, 0.0)
        self._announced: DiceWanted | None = None
        self._received: list[int] = []
        self._numbers: dict[int, Roll] = {}
        self._before_ping: dict[int, Roll] = {}
        self._ping_renumbers = False
        self._last_numbered: Roll | None = None
        self._greetings, self._greeted = 0, -math.inf
        self._answered: DiceWanted | None = None
        self._unasked: deque[float] = deque(maxlen=FLOOD_THROWS)
        self._flooded = -math.inf
        self._bare, self._bare_at, self._bare_repeats, self._loops = b"", -math.inf, 0, False

    def begin(self, now: float, backlog: Sequence[Line] = ()) -> None:
        """The port has just been opened. The `backlog` holds no new throw, and its repeats are none either."""
        self.name, self._announced, self._numbers, self._before_ping, self._received = None, None, {}, {}, []
        self._greetings, self._greeted, self._loops = GREETINGS, -math.inf, False
        self.heartbeat.connected(now)
        for line in backlog:
            self._hear(line, now)
        self._unasked.clear()
        self._flooded, self._answered = -math.inf, None

    def want(self, wanted: DiceWanted | None, since: float) -> None:
        self._roll = wanted, since

    def flooded(self, now: float) -> bool:
        return now - self._flooded < FLOOD_S

    def say(self, now: float) -> bytes:
        lines, self._received = [f"OK {number}" for number in dict.fromkeys(self._received)], []
        if self._greetings and now - self._greeted >= GREETING_GAP_S:
            self._greetings, self._greeted = self._greetings - 1, now
            lines.append("HELLO")
        elif not self._greetings and self.heartbeat.ping(now):
            lines.append("HELLO")
        wanted = self._roll[0]
        if wanted is not None and wanted != self._announced:
            lines.append(f"WANT {wanted.count}d{wanted.sides}")
        self._announced = wanted
        return "".join(f"{line}\n" for line in lines).encode()

    def hear(self, lines: list[Line], now: float) -> list[Report]:
        """The new throws among lines that came together. In a flood there are none: any could be noise."""
        # What comes just ahead of a tower's first greeting was waiting in its buffer.
        greeted = [at for at, line in enumerate(lines) if self.name is None and isinstance(line.message, Hello)]
        stale = greeted[0] if greeted else 0
        heard = [(line, None if at < stale else self._hear(line, now)) for at, line in enumerate(lines)]
        ignored = [line for line, report in heard if report is None and not isinstance(line.message, Hello)]
        if ignored:
            log.info("%d of the tower's lines brought no new throw, such as %.80r", len(ignored), ignored[0].text)
        return [] if self.flooded(now) else [report for _, report in heard if report is not None]

    def _hear(self, line: Line, now: float) -> Report | None:
        message = line.message
        if message is None:
            return None
        if isinstance(message, Hello):
            self._hear_hello(message, now)
            return None
        self.heartbeat.heard_throw(now)
        wanted, since = self._roll
        wanted = wanted if line.began >= since else None
        unasked = wanted is None or wanted == self._answered
        if isinstance(message, Roll) and self._is_repeat(message, line, unasked):
            return None
        if unasked:
            self._unasked.append(now)
        if self.flooded(now) or (len(self._unasked) == FLOOD_THROWS and now - self._unasked[0] < FLOOD_S):
            self._flooded = now
        self._answered = wanted
        return Report(message, wanted, line.began)

    def _hear_hello(self, hello: Hello, now: float) -> None:
        """A tower may or may not start its numbers afresh when it answers a ping, so its throws are kept in mind."""
        answers_ping = self.heartbeat.awaits_reply(now)
        self._announced = self._announced if answers_ping else None
        kept = self._before_ping | self._numbers if answers_ping and not self._ping_renumbers else {}
        self._before_ping = dict(list(kept.items())[-REMEMBERED_NUMBERS:])
        self.name, self._numbers, self._last_numbered, self._greetings = hello.name, {}, None, 0
        self.heartbeat.heard_hello(now)

    def _is_repeat(self, roll: Roll, line: Line, unasked: bool) -> bool:
        if roll.number is None:
            return self._is_printed_again(line, unasked)
        self._greetings = 0  # Its reply would start the numbers afresh, and a repeat would then count.
        self._received.append(roll.number)
        # The last throw is remembered past a reconnection, in case its OK was what got lost.
        repeat = roll.number in self._numbers or roll == self._last_numbered
        earlier = self._before_ping.pop(roll.number, None)
        repeat |= earlier == roll
        if earlier not in (None, roll):
            self._ping_renumbers, self._before_ping = True, {}
        self._numbers[roll.number], self._last_numbered = roll, roll
        if len(self._numbers) > REMEMBERED_NUMBERS:
            del self._numbers[next(iter(self._numbers))]
        return repeat

    def _is_printed_again(self, line: Line, unasked: bool) -> bool:
        """Some sketches print the faces on every pass of their loop. Of such a tower, only a change is a throw."""
        gap_s = line.began - self._bare_at if line.text == self._bare else math.inf
        self._bare, self._bare_at = line.text, line.began
        self._bare_repeats = self._bare_repeats + unasked if gap_s < LOOP_S else 0
        self._loops |= self._bare_repeats >= LOOP_REPEATS
        return gap_s < (LOOP_S if self._loops else STUTTER_S)
