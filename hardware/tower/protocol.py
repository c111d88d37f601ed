"""From the tower's bytes to its messages. Nothing here touches a port or a clock."""

import re
from dataclasses import dataclass

MAX_LINE_BYTES = 512
HALF_LINE_S = 3.0
MID_LINE_S = 0.03
NOISE_GAP_S = 0.1


@dataclass(frozen=True)
class Hello:
    name: str


@dataclass(frozen=True)
class Roll:
    """Bare faces come with no `number` and no `sides`."""

    faces: tuple[int, ...]
    number: int | None = None
    sides: int | None = None


@dataclass(frozen=True)
class Drop:
    """Dice fell through a tower that cannot read them."""


@dataclass(frozen=True)
class Cocked:
    """The throw cannot be read."""


Message = Hello | Roll | Drop | Cocked

_FACES = rb"(\d{1,3}(?:(?:\s*,\s*|\s+)\d{1,3})*)\s*,?"
_HELLO = re.compile(rb"HELLO[ \t]+([ -~]+)", re.IGNORECASE)
_ROLL = re.compile(rb"ROLL\s+(\d{1,20})\s+d(\d{1,3})\s+" + _FACES, re.IGNORECASE)
_BARE = re.compile(_FACES)
_WORDS: dict[bytes, Message] = {b"DROP": Drop(), b"COCKED": Cocked()}
_NOISE = re.compile(rb"[^\t -~]")
_AFTER_NOISE = re.compile(rb".*[^\t -~].*?((?:HELLO[ \t]|ROLL\s|DROP|COCKED)[\t -~]*)", re.IGNORECASE)
# Text that numbers may yet follow: faces, the start of a ROLL line however it began, or a label such as `Volts:`.
_AWAITS_NUMBERS = re.compile(rb"^[\d\s,]+$|(?:ROLL|\sd)[\d\s,]*$|^[\t -~]*[:=]\s*$", re.IGNORECASE)


def parse(line: bytes) -> Message | None:
    """None for anything outside the protocol, a face that the named die does not have included."""
    line = line.strip()
    if found := _HELLO.fullmatch(line):
        return Hello(found[1].decode())
    if found := _ROLL.fullmatch(line):
        roll = Roll(_numbers(found[3]), int(found[1]), int(found[2]))
    elif found := _BARE.fullmatch(line):
        roll = Roll(_numbers(found[1]))
    else:
        return _WORDS.get(line.upper())
    return roll if min(roll.faces) >= 1 and (roll.sides is None or max(roll.faces) <= roll.sides) else None


def _numbers(text: bytes) -> tuple[int, ...]:
    return tuple(map(int, text.replace(b",", b" ").split()))


@dataclass(frozen=True)
class Line:
    """`began` is when its first byte came. A line that may have lost its beginning is not `whole`."""

    text: bytes
    began: float
    whole: bool = True

    @property
    def message(self) -> Message | None:
        """The tail of `ROLL 17 d6 3 5` looks just like bare faces, so those are believed only of a whole line.

        A word of the protocol is believed even behind the noise that a board makes as it boots.
        """
        after_noise = _AFTER_NOISE.fullmatch(self.text)
        message = parse(after_noise[1] if after_noise else self.text)
        return None if isinstance(message, Roll) and message.number is None and not self.whole else message


class Lines:
    """Joins reads into lines, for a port that was opened at `opened`. Memory stays bounded whatever arrives."""

    def __init__(self, opened: float) -> None:
        self._opened = self._began = self._last = opened
        self._partial = b""
        self._whole = self._first = True

    def feed(self, data: bytes, now: float) -> list[Line]:
        if not data:
            return []
        if self._first:
            self._first, self._whole = False, now - self._opened > MID_LINE_S
        if self._partial and now - self._last > (NOISE_GAP_S if _NOISE.search(self._partial) else HALF_LINE_S):
            self._partial, self._whole = b"", not _AWAITS_NUMBERS.search(self._partial)
        self._last, lines = now, []
        *ended, rest = data.replace(b"\r", b"\n").split(b"\n")
        for piece in ended:
            self._add(piece, now)
            if self._partial and len(self._partial) <= MAX_LINE_BYTES:
                lines.append(Line(self._partial, self._began, self._whole))
            self._partial, self._whole = b"", True
        self._add(rest, now)
        return lines

    def _add(self, piece: bytes, now: float) -> None:
        if not self._partial:
            self._began = now
        self._partial = (self._partial + piece)[: MAX_LINE_BYTES + 1]
