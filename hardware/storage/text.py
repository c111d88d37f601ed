"""Reading a small text file as editors really save it."""

import codecs
import io
from pathlib import Path

from hardware.storage.files import cause_of

LARGEST_BYTES = 256 * 1024


class UnreadableText(Exception):
    """The message is a clause about the file, with what to do: "it is over 256 kB; check that ..."."""


def read_text(path: Path) -> str:
    """The text of a file, with plain line endings. Raises UnreadableText."""
    text = decoded(read_bytes(path))
    if "\0" in text:
        raise UnreadableText("it is not a text file; save it as plain text in UTF-8.")
    return text


def read_bytes(path: Path) -> bytes:
    """Raises UnreadableText."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as problem:
        raise UnreadableText(f"it cannot be read ({cause_of(problem)}); check the path.") from problem
    if len(data) > LARGEST_BYTES:
        raise UnreadableText(f"it is over {LARGEST_BYTES // 1024} kB; check that it is the right file.")
    return data


def decoded(data: bytes) -> str:
    """UTF-16 by its byte-order mark, and otherwise each line as UTF-8 or else Windows-1252.

    One line that another editor added, or that a disk spoilt, then garbles no other.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        text = "".join(map(_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    return io.StringIO(text, newline=None).read()


def _line(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
