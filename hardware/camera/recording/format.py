"""A recording is a tar file: `recording.json`, then a JSON entry and a JPEG for each frame.

It is only ever appended to, so one that was cut short is good up to its last whole frame.
"""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

FORMAT = "claymaster-recording"
VERSION = 1
HEADER_NAME = "recording.json"
LARGEST_MEMBER_BYTES = 32_000_000

Sides = Literal[6, 10]
Pixel = Annotated[int, Meta(ge=0, le=100_000)]


class RecordingError(Exception):
    """The message names the file and the cause."""


class Header(Struct):
    format: str
    version: int


class ClipStart(Struct, frozen=True):
    """The watcher began afresh on this frame, knowing only this."""

    tray: tuple[Pixel, Pixel, Pixel, Pixel] | None
    sides: Sides
    die_px: Annotated[float, Meta(gt=0)] | None


class OpenRoll(Struct, frozen=True):
    serial: int
    count: int
    sides: Sides
    asked: bool
    opened_s: float


class ReportedDie(Struct, frozen=True):
    value: int
    doubt: str | None


class Entry(Struct, frozen=True, omit_defaults=True):
    """What goes with one frame: when it was captured, the roll that was open, and what was reported on seeing it."""

    time_s: float
    start: ClipStart | None = None
    roll: OpenRoll | None = None
    reported: tuple[ReportedDie, ...] = ()


def header_bytes() -> bytes:
    return _member(HEADER_NAME, msgspec.json.encode(Header(FORMAT, VERSION)))


def frame_bytes(number: int, entry: Entry, jpeg: bytes) -> bytes:
    return _member(f"{number:06}.json", msgspec.json.encode(entry)) + _member(f"{number:06}.jpg", jpeg)


def is_recording(path: Path) -> bool:
    """Whether the file begins as a recording does. Raises OSError."""
    with path.open("rb") as file:
        return file.read(len(HEADER_NAME) + 1) == HEADER_NAME.encode() + b"\0"


def read_recording(path: Path) -> Iterator[tuple[Entry, bytes]]:
    """Each frame's entry and JPEG, in order. Raises RecordingError."""
    members = _members(path)
    try:
        header = msgspec.json.decode(next(members, b""), type=Header)
        if header.format != FORMAT:
            raise RecordingError(f"{path} is not a recording of Clay Master's; choose another file.")
        if header.version > VERSION:
            raise RecordingError(f"{path} was recorded by a newer Clay Master; update this one.")
        for entry, jpeg in zip(members, members, strict=False):
            yield msgspec.json.decode(entry, type=Entry), jpeg
    except msgspec.DecodeError as error:
        raise RecordingError(f"{path} is damaged ({error}); copy it again.") from None


def _member(name: str, content: bytes) -> bytes:
    info = tarfile.TarInfo(name)
    info.size = len(content)
    return info.tobuf(tarfile.USTAR_FORMAT) + content + bytes(-len(content) % tarfile.BLOCKSIZE)


def _members(path: Path) -> Iterator[bytes]:
    try:
        with tarfile.open(path, "r:") as archive:
            for info in archive:
                if info.size > LARGEST_MEMBER_BYTES:
                    most = LARGEST_MEMBER_BYTES // 1_000_000
                    raise RecordingError(f"{path} has a frame of over {most} MB; choose another file.")
                if (file := archive.extractfile(info) if info.isfile() else None) is not None:
                    yield file.read()
            if path.stat().st_size - archive.offset > tarfile.RECORDSIZE + 2 * tarfile.BLOCKSIZE:
                raise RecordingError(f"{path} is damaged after byte {archive.offset:,}; copy it again.")
    except tarfile.ReadError:
        return  # It was cut short.
    except OSError as error:
        raise RecordingError(f"{path} cannot be opened ({error.strerror}); check the file.") from None
