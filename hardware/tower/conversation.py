"""What to answer a tower, and which of its messages are new throws. Nothing here touches a port or a clock."""

import logging
import math
from collections import deque
from dataclasses import dataclass

from hardware.sensors.interface import DiceWanted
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
        self._roll: tuple[DiceWanted | None, float] = (None, 0.0)
        self._announced: DiceWanted | None = None
        self._received: list[int] = []
        self._numbers: dict[int, None] = {}
        self._last_numbered: Roll | None = None
        self._greetings, self._greeted = 0, -math.inf
        self._answered: DiceWanted | None = None
        self._unasked: deque[float] = deque(maxlen=FLOOD_THROWS)
        self._flooded = -math.inf
        self._bare, self._bare_at, self._bare_repeats, self._loops = b"", -math.inf, 0, False

    def begin(self, name: str | None = None) -> None:
        """The port has just been opened. `name` is given if the tower has introduced itself already."""
        self.name, self._announced, self._numbers, self._received = name, None, {}, []
        self._greetings, self._greeted, self._loops = GREETINGS if name is None else 0, -math.inf, False

    def want(self, wanted: DiceWanted | None, since: float) -> None:
        self._roll = wanted, since

    def flooded(self, now: float) -> bool:
        return now - self._flooded < FLOOD_S

    def say(self, now: float) -> bytes:
        lines, self._received = [f"OK {number}" for number in dict.fromkeys(self._received)], []
        if self._greetings and now - self._greeted >= GREETING_GAP_S:
            self._greetings, self._greeted = self._greetings - 1, now
            lines.append("HELLO")
        wanted = self._roll[0]
        if wanted is not None and wanted != self._announced:
            lines.append(f"WANT {wanted.count}d{wanted.sides}")
        self._announced = wanted
        return "".join(f"{line}\n" for line in lines).encode()

    def hear(self, lines: list[Line], now: float) -> list[Report]:
        """The new throws among lines that came together. In a flood there are none: any could be noise."""
        heard = [(line, self._hear(line, now)) for line in lines]
        ignored = [line for line, report in heard if report is None]
        if ignored:
            log.info("%d of the tower's lines brought no new throw, such as %.80r", len(ignored), ignored[0].text)
        return [] if self.flooded(now) else [report for _, report in heard if report is not None]

    def _hear(self, line: Line, now: float) -> Report | None:
        message = line.message
        if message is None:
            return None
        if isinstance(message, Hello):
            self.name, self._announced, self._numbers, self._last_numbered = message.name, None, {}, None
            self._greetings = 0
            return None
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

    def _is_repeat(self, roll: Roll, line: Line, unasked: bool) -> bool:
        if roll.number is None:
            return self._is_printed_again(line, unasked)
        self._greetings = 0  # Its reply would start the numbers afresh, and a repeat would then count.
        self._received.append(roll.number)
        # The last throw is remembered past a reconnection, in case its OK was what got lost.
        repeat = roll.number in self._numbers or roll == self._last_numbered
        self._numbers[roll.number], self._last_numbered = None, roll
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
