"""What sharing keeps from one run to the next: the links' keys, and which phone holds which seat.

The files hold secrets, so only their owner may read them, and no export includes them.
"""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from hardware.storage.files import NewerFile, cause_of, set_aside, write_whole

VERSION = 1
KEY_BYTES = 16

Link = Literal["screen", "players", "camera"]
Key = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,64}\Z")]
Port = Annotated[int, Meta(ge=0, le=65535)]


def new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


class Keys(Struct, frozen=True):
    screen: Key = field(default_factory=new_key)
    players: Key = field(default_factory=new_key)
    camera: Key = field(default_factory=new_key)


class Versioned(Struct):
    version: int = VERSION


class SharingRecord(Versioned):
    """`on` is the switch on the kiosk. `ports` were last listened on, plain and secure, and `match` was last open.

    `runs` counts how often sharing has started. `certificate` is PEM text, with its private key.
    """

    on: bool = False
    keys: Keys = field(default_factory=Keys)
    ports: tuple[Port, Port] = (0, 0)
    match: str | None = None
    runs: int = 0
    certificate: str = ""


class PlannedAnswer(Struct, frozen=True):
    """An answer that a phone has given ahead of time. For a choice, `label` is the option as the player read it."""

    purpose: str
    value: str | int | float | bool
    label: str = ""


class CardRecord(Struct):
    """One phone in one match. `draft` waits for the lobby once `sent` is above 0, and lower numbers go first.

    `entered` is the draft that made the seat, kept in case that is undone. `held` waits for its question.
    """

    seat: str | None = None
    draft: list[PlannedAnswer] = []
    sent: int = 0
    entered: list[PlannedAnswer] = []
    held: list[PlannedAnswer] = []


class SeatsRecord(Versioned):
    """A phone goes by a hash of its token. `names` are the players'. Both maps have their latest entry last."""

    names: dict[str, str] = {}
    matches: dict[str, dict[str, CardRecord]] = {}


class PhotosRecord(Versioned):
    """JPEGs of the clay, by phone, for seats that their drafts have yet to make in `match`."""

    match: str = ""
    photos: dict[str, bytes] = {}


R = TypeVar("R", bound=Versioned)


class SharingFile(Generic[R]):
    """One record under the save folder. Nothing here fails: play goes on from memory, and `notices` says why."""

    def __init__(self, home: Path, name: str, shape: type[R]) -> None:
        self.notices: list[str] = []
        self._home, self._path = home, home / "sharing" / name
        self._saved = b""
        self._newer = self._failing = False
        self.record = self._load(shape) or shape()

    def save(self) -> None:
        """Write the record if it has changed."""
        data = msgspec.json.encode(self.record)
        if data == self._saved or self._newer:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._path, data, 0o600)
        except OSError as problem:
            if not self._failing:
                self.notices.append(f"Phones will have to join again after a restart, as {cause_of(problem)}.")
            self._failing = True
        else:
            self._saved, self._failing = data, False

    def _load(self, shape: type[R]) -> R | None:
        try:
            self._saved = self._path.read_bytes()
            self._newer = msgspec.json.decode(self._saved, type=Versioned).version > VERSION
            if not self._newer:
                return msgspec.json.decode(self._saved, type=shape)
            self.notices.append(str(NewerFile(self._path)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as problem:
            self.notices.append(f"{self._path} cannot be read ({cause_of(problem)}), so phones have to join again.")
        except (ValueError, RecursionError) as problem:
            self.notices.append(f"{self._path} was damaged ({problem}), so phones have to join again.")
            with suppress(OSError):
                set_aside(self._home, [self._path])
                self._path.unlink()
        return None
