"""The host's choices: devices, sound, motion, the host code, and house rules for each game."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import tomlkit

from hardware.storage.files import NewerFile, SaveError, cause_of, set_aside, write_whole
from hardware.storage.text import UnreadableText, decoded, read_bytes, read_text

VERSION = 1


@dataclass(frozen=True)
class Settings:
    """`camera` and `tower` are as on the command line, or None for none. An empty `host_code` locks nothing.

    `camera_width` and `camera_height` are the size that a webcam is asked for. `rotation` turns the screen.
    """

    camera: str | None = None
    camera_width: int = 1920
    camera_height: int = 1080
    tower: str | None = None
    tower_baud: int = 115200
    mute: bool = False
    reduced_motion: bool = False
    fullscreen: bool = False
    rotation: int = 0
    host_code: str = ""


def _text(value: Any) -> str:
    """People type `camera = 0` and `host_code = 1234` without quotes."""
    if type(value) not in (str, int):
        raise ValueError("text in quotes")
    return str(value)


def _device(value: Any) -> str | None:
    return _text(value).strip() or None


def _switch(value: Any) -> bool:
    if type(value) is not bool:
        raise ValueError("true or false, without quotes")
    return value


def _number(allowed: range, expected: str) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        if type(value) is not int or value not in allowed:
            raise ValueError(f"{expected}, without quotes")
        return value

    return read


_READERS: dict[str, Callable[[Any], Any]] = {
    "camera": _device,
    "camera_width": _number(range(160, 8193), "160 to 8192"),
    "camera_height": _number(range(120, 8193), "120 to 8192"),
    "tower": _device,
    "tower_baud": _number(range(300, 4_000_001), "300 to 4000000"),
    "mute": _switch,
    "reduced_motion": _switch,
    "fullscreen": _switch,
    "rotation": _number(range(0, 360, 90), "0, 90, 180 or 270"),
    "host_code": _text,
}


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
    values, faults = {}, []
    for name, value in stored.items():
        try:
            values[name] = _READERS[name](value)
        except KeyError:
            faults.append(f"there is no setting {name[:40]!r}")
        except ValueError as expected:
            faults.append(f"{name} must be {expected}")
    return Settings(**values), faults
