"""The host's choices: devices, sound, motion, the host code, and house rules for each game."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import msgspec
import tomlkit
from msgspec import Meta
from msgspec.inspect import BoolType, IntType, LiteralType, StrType, Type, UnionType, type_info

from hardware.storage.files import NewerFile, SaveError, cause_of, set_aside, write_whole
from hardware.storage.text import UnreadableText, decoded, read_bytes, read_text

VERSION = 1


@dataclass(frozen=True)
class Settings:
    """`camera` and `tower` are as on the command line, or None for none. An empty `host_code` locks nothing.

    `camera_width` and `camera_height` are the size that a webcam is asked for. `rotation` turns the screen.
    A field's type is all that it takes to load, check and save it.
    """

    camera: str | None = None
    camera_width: Annotated[int, Meta(ge=160, le=8192)] = 1920
    camera_height: Annotated[int, Meta(ge=120, le=8192)] = 1080
    tower: str | None = None
    tower_baud: Annotated[int, Meta(ge=300, le=4_000_000)] = 115200
    mute: bool = False
    reduced_motion: bool = False
    fullscreen: bool = False
    rotation: Annotated[int, Meta(ge=0, le=270, multiple_of=90)] = 0
    host_code: str = ""
    caller: bool = True
    record_throws: bool = False
    rules_explained: str = ""


_TYPES = get_type_hints(Settings, include_extras=True)


class SettingsStore:
    """`settings.toml` and `house-rules/` under `folder`. Loading never fails: `notices` says what was amiss."""

    def __init__(self, folder: Path) -> None:
        self.notices: list[str] = []
        self._folder = folder
        self._path = folder / "settings.toml"

    def load(self) -> Settings:
        """The saved settings. A damaged file is set aside and replaced by what could be read of it."""
        try:
            settings, faults = self._read()
        except SaveError as problem:
            self.notices.append(str(problem))
            return Settings()
        if faults:
            kept = f"the file as it was is kept under {self._folder}"
            self.notices.append(f"The settings were damaged ({faults[0]}), so check them; {kept}.")
            with suppress(SaveError):
                self.save(settings)
        return settings

    def save(self, settings: Settings) -> None:
        """All at once, or raise SaveError. A damaged file is set aside first, and a newer one is refused."""
        stored = {name: "" if value is None else value for name, value in asdict(settings).items()}
        faults = _understood(stored)[1]
        if faults:
            raise SaveError(f"The settings were not saved: {faults[0]}.")
        self._write(self._path, tomlkit.dumps({"version": VERSION, **stored}), damaged=bool(self._read()[1]))

    def house_rules(self, game: str) -> str:
        """The host's text for this game, empty if there is none. Raises SaveError if it cannot be read."""
        return _if_present(self._rules_path(game), read_text)

    def save_house_rules(self, game: str, text: str, *, damaged: bool = False) -> None:
        """Replace the host's text. If that is unreadable, or said to be `damaged`, it is set aside first."""
        try:
            self.house_rules(game)
        except SaveError:
            damaged = True
        self._write(self._rules_path(game), text, damaged=damaged)

    def _rules_path(self, game: str) -> Path:
        if not re.fullmatch("[a-z0-9_-]+", game):
            raise ValueError(f"{game!r} is not the name of a game")
        return self._folder / "house-rules" / f"{game}.toml"

    def _read(self) -> tuple[Settings, list[str]]:
        stored, faults = _parsed(_if_present(self._path, lambda path: decoded(read_bytes(path))))
        version = stored.pop("version", VERSION)
        if type(version) is int and version > VERSION:
            raise NewerFile(self._path)
        settings, misfits = _understood(stored)
        return settings, faults + misfits

    def _write(self, path: Path, text: str, *, damaged: bool) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if damaged:
                set_aside(self._folder, [path])
            write_whole(path, text.encode(errors="replace"), 0o600)  # A stream's address may hold a password.
        except OSError as problem:
            raise SaveError(f"{path} cannot be saved, as {cause_of(problem)}; mend that and try again.") from problem


def _if_present(path: Path, read: Callable[[Path], str]) -> str:
    try:
        return read(path)
    except UnreadableText as problem:
        if isinstance(problem.__cause__, FileNotFoundError | NotADirectoryError):
            return ""
        raise SaveError(f"{path} is not used: {problem}") from problem


def _parsed(text: str) -> tuple[dict[str, Any], list[str]]:
    """Each setting has a line to itself, so one bad line costs only that setting."""
    # Text pasted from a web page has no-break spaces. Those within a value may belong to a device's name.
    text = re.sub(r"(?m)^[^=\n]*=[ \u00a0]*", lambda key: key[0].replace("\u00a0", " "), text)
    # The parser takes time and memory by the square of a dotted key's length, and no setting has one.
    text = re.sub(r"(?m)^(?![ \t]*#)(?:[^.\n]*+\.){100}.*", "?", text)
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text), []
    stored: dict[str, Any] = {}
    faults = []
    for number, line in enumerate(text.split("\n")[:1000], 1):
        try:
            stored |= tomllib.loads(line)
        except (ValueError, RecursionError):
            faults.append(f"line {number} cannot be read")
    return stored, faults or ["a setting is given twice"]


def _understood(stored: dict[str, Any]) -> tuple[Settings, list[str]]:
    """Each value is checked alone, so that a bad one costs no other."""
    values, faults = {}, []
    for name, value in stored.items():
        if name not in _TYPES:
            faults.append(f"there is no setting {name[:40]!r}")
            continue
        try:
            values[name] = msgspec.convert(_as_meant(value, _TYPES[name]), _TYPES[name])
        except msgspec.ValidationError as problem:
            faults.append(f"{name} must be {_expected(type_info(_TYPES[name])) or f'changed: {problem}'}")
    return Settings(**values), faults


def _as_meant(value: object, kind: object) -> object:
    """People type `camera = 0` and `host_code = 1234` without quotes. TOML has no null, so a blank stands for it."""
    if kind in (str, str | None) and type(value) is int and value.bit_length() < 1000:
        return str(value)
    return value.strip() or None if kind == str | None and isinstance(value, str) else value


def _expected(kind: Type) -> str | None:
    match kind:
        case BoolType():
            return "true or false, without quotes"
        case IntType(ge=int(least), le=int(most), multiple_of=int(step)):
            return f"one of {', '.join(map(str, range(least, most + 1, step)))}, without quotes"
        case IntType(ge=int(least), le=int(most)):
            return f"{least} to {most}, without quotes"
        case LiteralType(values=values):
            return f"one of {', '.join(map(json.dumps, values))}"
        case StrType(pattern=None, max_length=None) | UnionType(types=(StrType(), _)):
            return "text in quotes"
    return None
