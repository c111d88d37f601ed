"""Reading what is left of a damaged match file.

SQLite gives up on a whole table when the file header or one branch page is bad, and Python's module lacks its
recovery extension. So this walks the raw pages (https://www.sqlite.org/fileformat2.html) and keeps every record whose
checksum holds, or can be made to by correcting one bit.
"""

import json
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hardware.storage.files import NewerFile
from hardware.storage.records import (
    ATTACHMENT,
    HEAD,
    ORDER,
    PAGE_BYTES,
    STEP,
    VERSION,
    Damaged,
    Head,
    Record,
    log_of,
    order_of,
)

LOST_STEP = b"{}"

_TABLE_LEAF = 0x0D
_LOG_MAGIC = b"\x37\x7f\x06"
_LOG_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CRC_TABLE = [zlib.crc32(bytes([byte])) ^ zlib.crc32(b"\0") for byte in range(256)]
_CRC_INDEX = {entry >> 24: byte for byte, entry in enumerate(_CRC_TABLE)}
# Worse damage passes for one flipped bit with a chance of the record's bits in 2**32: here, 1 in 1,000 at most.
_LONGEST_CORRECTED = 512 * 1024


@dataclass(frozen=True)
class Contents:
    """A whole match in memory. A step that was lost from the middle keeps its place, as LOST_STEP."""

    head: Head | None
    steps: list[bytes]
    attachments: dict[str, bytes]

    @property
    def order(self) -> float:
        return 0.0 if self.head is None else order_of(self.head, self.attachments.get(ORDER, b""))

    @classmethod
    def of(cls, records: list[Record]) -> "Contents":
        steps = {int(key): body for kind, key, body in records if kind == STEP}
        heads = [Head(**json.loads(body)) for kind, _, body in records if kind == HEAD]
        attachments = {str(key): body for kind, key, body in records if kind == ATTACHMENT}
        if not heads or not steps:
            return cls(None, [], attachments)
        count = max(steps) + 1
        head = replace(min(heads, key=lambda head: abs(head.count - count)), count=count)
        return cls(head, [steps.get(position, LOST_STEP) for position in range(count)], attachments)


def salvage(path: Path) -> Contents:
    pages = _pages(path)
    records = [record for page in pages.values() for record in _records_on(page, pages)]
    if any(kind == HEAD and json.loads(body)["version"] > VERSION for kind, _, body in records):
        raise NewerFile(path)
    return Contents.of(records)


def log_is_ahead(path: Path, head: Head) -> bool:
    """Whether the log holds a later save than SQLite found: it skips all that follows a bad frame, without a word."""
    pages = _logged_pages(path)
    records = (record for page in pages.values() for record in _records_on(page, pages))
    heads = [Head(**json.loads(body)) for kind, _, body in records if kind == HEAD]
    return any(each.count > head.count for each in heads)


def _pages(path: Path) -> dict[int, bytes]:
    """Every page by number, with the log laid over the file."""
    data = path.read_bytes()
    pages = {at // PAGE_BYTES + 1: data[at : at + PAGE_BYTES] for at in range(0, len(data), PAGE_BYTES)}
    return pages | _logged_pages(path)


def _logged_pages(path: Path) -> dict[int, bytes]:
    log = log_of(path).read_bytes() if log_of(path).exists() else b""
    frame_bytes = _FRAME_HEADER_BYTES + PAGE_BYTES
    starts = range(_LOG_HEADER_BYTES, len(log) - frame_bytes + 1, frame_bytes)
    # Frames left from before the last checkpoint have another salt. Should the header's be spoilt, the next will do.
    salts = [log[16:24], *(log[at + 8 : at + 16] for at in starts)]
    current = salts[0] if log.startswith(_LOG_MAGIC) else next((salt for salt in salts if salts.count(salt) > 1), b"")
    pages: dict[int, bytes] = {}
    uncommitted = {}
    for at in starts:
        number, commits, salt = struct.unpack_from(">II8s", log, at)
        if salt == current:
            uncommitted[number] = log[at + _FRAME_HEADER_BYTES : at + frame_bytes]
            if commits:
                pages |= uncommitted
                uncommitted = {}
    return pages


def _records_on(page: bytes, pages: dict[int, bytes]) -> Iterator[Record]:
    if page[0] != _TABLE_LEAF:
        return
    cells = min(int.from_bytes(page[3:5]), PAGE_BYTES // 16)
    for at in range(8, 8 + 2 * cells, 2):
        with suppress(Damaged, LookupError, ValueError):
            kind, key, body, checksum = _columns(_payload(page, int.from_bytes(page[at : at + 2]), pages))
            try:
                yield Record.checked(kind, key, body, checksum)
            except Damaged:
                yield _with_one_bit_corrected(kind, key, body, checksum)


def _with_one_bit_corrected(kind: object, key: object, body: object, checksum: object) -> Record:
    """A single flipped bit, the commonest damage, can be found from how the CRC differs. Raises Damaged otherwise."""
    if not (isinstance(kind, str) and isinstance(key, int | str) and isinstance(body, bytes)):
        raise Damaged
    if not isinstance(checksum, int) or len(body) > _LONGEST_CORRECTED:
        raise Damaged
    difference = Record(kind, key, body).checksum ^ checksum
    if difference.bit_count() == 1:
        return Record(kind, key, body)
    for at in reversed(range(len(body))):
        byte = _CRC_INDEX[difference >> 24]
        difference = (difference ^ _CRC_TABLE[byte]) << 8 | byte  # The CRC, run backwards by one byte.
        if difference < 256 and difference.bit_count() == 1:
            return Record.checked(kind, key, body[:at] + bytes([body[at] ^ difference]) + body[at + 1 :], checksum)
    raise Damaged


def _payload(page: bytes, at: int, pages: dict[int, bytes]) -> bytes:
    """A cell's contents, joined with its overflow pages."""
    size, at = _varint(page, at)
    _, at = _varint(page, at)
    most, least = PAGE_BYTES - 35, (PAGE_BYTES - 12) * 32 // 255 - 23
    if size <= most:
        return page[at : at + size]
    here = least + (size - least) % (PAGE_BYTES - 4)
    here = here if here <= most else least
    parts, link = [page[at : at + here]], page[at + here : at + here + 4]
    for _ in range(min(-((here - size) // (PAGE_BYTES - 4)), len(pages))):
        overflow = pages[int.from_bytes(link)]
        parts.append(overflow[4:])
        link = overflow[:4]
    return b"".join(parts)[:size]


def _columns(payload: bytes) -> Iterator[int | str | bytes]:
    header_bytes, at = _varint(payload, 0)
    start = header_bytes
    while at < header_bytes:
        code, at = _varint(payload, at)
        size = (code - 12) // 2 if code >= 12 else 0 if code in (8, 9) else _INTEGER_BYTES[code]
        field, start = payload[start : start + size], start + size
        if code >= 12:
            yield field.decode() if code % 2 else field
        else:
            yield int.from_bytes(field, signed=True) if size else code - 8


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise Damaged
