"""The export file, which carries whole matches from one kiosk to another. Their steps are opaque here."""

import base64
import json
import os
import stat
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

import msgspec
from msgspec import Meta

from hardware.storage.files import NewerFile, SaveError, cause_of, write_whole
from hardware.storage.records import Head, JsonObject, encode
from hardware.storage.salvage import Contents
from hardware.storage.saves import MAX_NAME_LENGTH, Saves, checked_name

FORMAT = "claymaster-export"
VERSION = 1
MAX_BYTES = 100_000_000
MAX_MATCHES = 2_000
MAX_STEPS = 50_000
MAX_ATTACHMENTS = 1000

_OPENING, _CLOSING = f'{{"format":"{FORMAT}","version":{VERSION},"matches":[\n'.encode(), b"\n]}\n"


class _Envelope(msgspec.Struct):
    format: Literal["claymaster-export"]
    version: int


class _Match(msgspec.Struct):
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
    updated: Annotated[float, Meta(ge=0)]
    summary: JsonObject
    steps: Annotated[list[JsonObject], Meta(min_length=1, max_length=MAX_STEPS)]
    attachments: Annotated[dict[str, bytes], Meta(max_length=MAX_ATTACHMENTS)]


class _Export(msgspec.Struct):
    matches: Annotated[list[_Match], Meta(max_length=MAX_MATCHES)]


def write_export(path: Path, matches: Iterable[Contents], *, replace: bool = False) -> list[Path]:
    """Write `path`, then NAME-2.json and so on if it would be too big to import, and return the files.

    Each appears whole or not at all. Raises SaveError.
    """
    written: list[Path] = []
    for number, part in enumerate(_parts(matches), 1):
        file = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        if not replace and os.path.lexists(file):
            raise SaveError(f"{file} exists already; choose another name, or add --force.")
        try:
            write_whole(file, _OPENING + b",\n".join(part) + _CLOSING)
        except OSError as problem:
            raise SaveError(f"{file} cannot be written ({cause_of(problem)}); choose another place.") from problem
        written.append(file)
    return written


def _parts(matches: Iterable[Contents]) -> Iterator[list[bytes]]:
    room = MAX_BYTES - len(_OPENING + _CLOSING)
    part: list[bytes] = []
    for match in matches:
        if match.head is None:
            continue
        line = encode(_as_json(match))
        if len(line) > room or len(match.steps) > MAX_STEPS:
            limit = f"{MAX_BYTES // 10**6} MB or {MAX_STEPS} steps"
            raise SaveError(f'"{match.head.name}" is over the limit of {limit}; copy its file from the saves instead.')
        if sum(len(each) + 2 for each in part) + len(line) > room or len(part) == MAX_MATCHES:
            yield part
            part = []
        part.append(line)
    yield part


def read_export(path: Path) -> list[Contents]:
    """Raises SaveError."""
    try:
        stored = json.loads(_contents(path), parse_constant=_no_such_number)
    except (ValueError, RecursionError) as problem:
        raise SaveError(f"{path} is not whole, valid JSON; export or copy it again.") from problem
    try:
        version = msgspec.convert(stored, _Envelope).version
    except ValueError as problem:
        raise _not_an_export(path) from problem
    if version > VERSION:
        raise NewerFile(path)
    try:
        return [_from_json(match) for match in msgspec.convert(stored, _Export).matches]
    except (ValueError, RecursionError) as problem:
        raise SaveError(f"{path} is damaged ({problem}); export it again.") from problem


def add_matches(saves: Saves, matches: Sequence[Contents]) -> list[str | None]:
    """Save all of these matches or none, and return each one's name here; None for one that was here already.

    Nothing is overwritten: where a different match has the name, the new one is numbered.
    """
    taken = {match.name for match in saves.matches()}
    names: list[str | None] = []
    added = []
    try:
        for match in matches:
            names.append(name := _name_for(match, saves, taken))
            if name is not None:
                taken.add(name)
                with closing(saves.open(name)) as store:
                    store.fill(match)
                added.append(name)
    except BaseException:
        for name in added:
            saves.remove(name)
        raise
    return names


def _name_for(match: Contents, saves: Saves, taken: set[str]) -> str | None:
    assert match.head is not None
    for number in count(1):
        suffix = "" if number == 1 else f" ({number})"
        name = match.head.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        if name not in taken:
            return name
        here = saves.contents(name).steps
        if here[: len(match.steps)] == match.steps:  # The same match, perhaps played further since.
            break
    return None


def _contents(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SaveError(f"{path} is not a file; name the one that `claymaster export` wrote.")
        if status.st_size > MAX_BYTES:
            raise SaveError(
                f"{path} is over the limit of {MAX_BYTES // 10**6} MB; `claymaster export` makes smaller ones."
            )
        data = path.read_bytes()
    except OSError as problem:
        raise SaveError(f"{path} cannot be read ({cause_of(problem)}); check its name.") from problem
    if not any(FORMAT.encode(encoding) in data for encoding in ("utf-8", "utf-16-le", "utf-16-be")):
        raise _not_an_export(path)
    return data


def _not_an_export(path: Path) -> SaveError:
    return SaveError(f"{path} is not a Clay Master export; `claymaster export` makes one.")


def _as_json(match: Contents) -> dict[str, Any]:
    assert match.head is not None
    return {
        "name": match.head.name,
        "updated": match.head.updated,
        "summary": match.head.summary,
        "steps": [json.loads(step) for step in match.steps],
        "attachments": {name: base64.b64encode(data).decode() for name, data in match.attachments.items()},
    }


def _from_json(match: _Match) -> Contents:
    # The other kiosk's clock may be ahead, and a match from the future would stay at the top of the list.
    head = Head(checked_name(match.name), len(match.steps), min(match.updated, time.time()), match.summary)
    return Contents(head, [encode(step) for step in match.steps], match.attachments)


def _no_such_number(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")
