"""Reference firmware for a dice tower: a Raspberry Pi Pico and a break-beam sensor. Copy it to the Pico as main.py.

It says DROP when dice cut the beam, and the camera reads them. The Pico's lamp is lit while a roll is open, and
blinks while the beam is blocked or out of line.
"""

import select
import sys
import time

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Callable

NAME = "pico-beam"
BEAM_PIN = 15
REARM_MS = 600  # A handful cuts the beam many times, and is one throw until it has been clear for this long.
BLOCKED_MS = 2000
BLINK_MS = 500
MAX_LINE_BYTES = 40


class Firmware:
    """The tower's logic, with no pins in it. `lamp` is whether the lamp should be lit."""

    def __init__(self, say: "Callable[[str], None]") -> None:
        self.lamp = False
        self._say = say
        self._line = b""
        self._wanted = False
        self._clear_ms = 0  # Starting unarmed, a beam that is blocked at power-up is no throw.
        self._blocked_ms = 0
        say("HELLO " + NAME)

    def hear(self, byte: bytes) -> None:
        if byte not in (b"\r", b"\n"):
            self._line = (self._line + byte)[:MAX_LINE_BYTES]
            return
        words, self._line = self._line.upper().split(), b""
        if words == [b"HELLO"]:
            self._say("HELLO " + NAME)
        elif words[:1] == [b"WANT"]:
            self._wanted = True

    def tick(self, elapsed_ms: int, cut: bool) -> None:
        """`cut` is whether the beam was cut at any moment since the last tick."""
        if cut and self._clear_ms >= REARM_MS:
            self._say("DROP")
            self._wanted = False
        self._clear_ms = 0 if cut else min(self._clear_ms + elapsed_ms, REARM_MS)
        self._blocked_ms = self._blocked_ms + elapsed_ms if cut else 0
        self.lamp = self._blocked_ms // BLINK_MS % 2 == 0 if self._blocked_ms > BLOCKED_MS else self._wanted


def main() -> None:
    from machine import Pin

    beam, lamp = Pin(BEAM_PIN, Pin.IN, Pin.PULL_UP), Pin("LED", Pin.OUT)
    cuts = [0]

    def count_cut(_: object) -> None:
        cuts[0] += 1

    # A falling die is in the beam for a few milliseconds, which polling alone could miss.
    beam.irq(handler=count_cut, trigger=Pin.IRQ_FALLING, hard=True)
    host = select.poll()
    host.register(sys.stdin, select.POLLIN)
    firmware, counted = Firmware(print), 0
    before = time.ticks_ms()  # type: ignore[attr-defined]
    while True:
        if host.poll(5):
            firmware.hear(sys.stdin.buffer.read(1))
        now, count = time.ticks_ms(), cuts[0]  # type: ignore[attr-defined]
        firmware.tick(time.ticks_diff(now, before), count != counted or beam.value() == 0)  # type: ignore[attr-defined]
        before, counted = now, count
        lamp.value(firmware.lamp)


if __name__ == "__main__":
    main()
