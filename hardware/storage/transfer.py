"""The export file, which carries matches and their part of the roster to another kiosk. Steps are opaque here."""

import base64
import dataclasses
import json
import os
import stat
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

import msgspec
from msgspec import Meta, structs

from hardware.storage.files import NewerFile, SaveError, cause_of, write_whole
from hardware.storage.records import LATEST_DATE, ORDER, Head, JsonObject, encode, order_of
from hardware.storage.roster_store import MatchChanges
from hardware.storage.salvage import Contents
from hardware.storage.saves import MAX_NAME_LENGTH, Saves, checked_name, numbered_names

FORMAT = "claymaster-export"
VERSION = 2
MAX_BYTES = 100_000_000
MAX_MATCHES = 2_000
MAX_STEPS = 50_000
MAX_ATTACHMENTS = 1000
_LARGEST_NUMBER = 1e11

_OPENING, _CLOSING = f'{{"format":"{FORMAT}","version":{VERSION},"matches":[\n'.encode(), b"\n]}\n"


@dataclasses.dataclass(frozen=True)
class Export:
    matches: list[Contents]
    roster: list[MatchChanges]


class _Envelope(msgspec.Struct):
    format: Literal["claymaster-export"]
    version: int


class _Match(msgspec.Struct):
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
    updated: Annotated[float, Meta(ge=0)]
    summary: JsonObject
    steps: Annotated[list[JsonObject], Meta(min_length=1, max_length=MAX_STEPS)]
    attachments: Annotated[dict[str, bytes], Meta(max_length=MAX_ATTACHMENTS)]


class _File(msgspec.Struct):
    matches: Annotated[list[_Match], Meta(max_length=MAX_MATCHES)]
    roster: list[MatchChanges] = []


def write_export(
    path: Path, matches: Iterable[Contents], roster: Sequence[MatchChanges], *, replace: bool = False
) -> list[Path]:
    """Write `path`, then NAME-2.json and so on if it would be too big to import, and return the files.

    Each appears whole or not at all, and the first has the roster. Raises SaveError.
    """
    written: list[Path] = []
    named = (structs.replace(each, name=_printable(each.name)) for each in roster)
    ending = b'\n],"roster":[\n' + b",\n".join(encode(msgspec.to_builtins(each)) for each in named) + _CLOSING
    for number, part in enumerate(_parts(matches, MAX_BYTES - len(_OPENING + ending)), 1):
        file = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        if not replace and os.path.lexists(file):
            raise SaveError(f"{file} exists already; choose another name, or add --force.")
        try:
            write_whole(file, _OPENING + b",\n".join(part) + (ending if number == 1 else _CLOSING))
        except OSError as problem:
            raise SaveError(f"{file} cannot be written ({cause_of(problem)}); choose another place.") from problem
        written.append(file)
    return written


def _parts(matches: Iterable[Contents], room: int) -> Iterator[list[bytes]]:
    part: list[bytes] = []
    for match in matches:
        assert match.head is not None
        line = encode(_as_json(match))
        if len(line) > room or len(match.steps) > MAX_STEPS:
            limit = f"{MAX_BYTES // 10**6} MB or {MAX_STEPS} steps"
            raise SaveError(f'"{match.head.name}" is over the limit of {limit}; copy its file from the saves instead.')
        if sum(len(each) + 2 for each in part) + len(line) > room or len(part) == MAX_MATCHES:
            yield part
            part = []
        part.append(line)
    yield part


def read_export(path: Path) -> Export:
    """Raises SaveError."""
    try:
        stored = json.loads(_contents(path), parse_constant=_no_such_number, parse_float=_finite, parse_int=_whole)
    except OverflowError as problem:
        raise SaveError(f"{path} is damaged (a number in it is far too big); export it again.") from problem
    except (ValueError, RecursionError) as problem:
        raise SaveError(f"{path} is not whole, valid JSON; export or copy it again.") from problem
    try:
        version = msgspec.convert(stored, _Envelope).version
    except ValueError as problem:
        raise _not_an_export(path) from problem
    if version > VERSION:
        raise NewerFile(path)
    try:
        file = msgspec.convert(stored, _File)
        msgspec.json.encode([file.roster, [(each.summary, each.steps, [*each.attachments]) for each in file.matches]])
        return Export([_from_json(match) for match in file.matches], file.roster)
    except UnicodeEncodeError as problem:
        raise SaveError(f"{path} is damaged (it has half of a character); export it again.") from problem
    except (ValueError, RecursionError) as problem:
        raise SaveError(f"{path} is damaged ({problem}); export it again.") from problem


@contextmanager
def adding_matches(
    saves: Saves, matches: Sequence[Contents], comparable: Callable[[Contents], Contents]
) -> Iterator[list[str | None]]:
    """Save these matches, and give each one's name here; None for one that was here already.

    If that or the block fails, none is kept. Nothing is overwritten: where a different match has the name, the new one
    is numbered. Two matches are compared as `comparable` makes them.
    """
    taken = {match.name for match in saves.matches()}
    names: list[str | None] = []
    added = []
    try:
        for match in matches:
            names.append(name := _name_for(match, saves, taken, comparable))
            if name is not None:
                taken.add(name)
                with closing(saves.open(name)) as store:
                    store.fill(match)
                added.append(name)
        yield names
    except BaseException:
        for name in added:
            saves.remove(name)
        raise


def _name_for(match: Contents, saves: Saves, taken: set[str], comparable: Callable[[Contents], Contents]) -> str | None:
    assert match.head is not None
    for name in numbered_names(match.head.name):
        if name not in taken:
            return name
        here, steps = comparable(saves.contents(name)).steps, comparable(match).steps
        if here[: len(steps)] == steps:  # The same match, perhaps played further since.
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
    """The other kiosk's clock may be ahead. The match then keeps its place in the order, but not its date."""
    head = Head(checked_name(_printable(match.name)), len(match.steps), match.updated, match.summary)
    order, now = order_of(head, match.attachments.get(ORDER, b"")), time.time()
    ahead = {ORDER: repr(order).encode()} if now < order < LATEST_DATE else {}
    head = dataclasses.replace(head, updated=min(match.updated, now))
    return Contents(head, [encode(step) for step in match.steps], match.attachments | ahead)


def _printable(name: str) -> str:
    """A name given on a command line in another encoding holds lone surrogates."""
    return name.encode(errors="replace").decode()


def _no_such_number(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _finite(text: str) -> float:
    if not abs(number := float(text)) < _LARGEST_NUMBER:
        raise OverflowError
    return number


def _whole(text: str) -> int:
    _finite(text)
    return int(text)
