"""Reads a house-rules file as editors really save it."""

import codecs
from pathlib import Path
from typing import Any

from rules.ruleset import HouseRulesError, Ruleset, Setup
from ui.commands import CommandError

LARGEST_FILE_BYTES = 256 * 1024


def house_rules_for(ruleset: Ruleset[Any], path: Path) -> str:
    """The text of a `--rules` file that the game accepts, or a CommandError that names the file."""
    try:
        text = read_house_rules(path)
        ruleset.start(Setup(house_rules=text))
    except HouseRulesError as problem:
        raise CommandError(f"{path}: {problem}") from problem
    return text


def read_house_rules(path: Path) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with plain line endings."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as problem:
        raise HouseRulesError(f"it cannot be read ({problem.strerror}); check the path.") from problem
    if len(data) > LARGEST_FILE_BYTES:
        raise HouseRulesError(f"it is over {LARGEST_FILE_BYTES // 1024} kB; check that it is the right file.")
    encodings = ["utf-16"] if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise HouseRulesError("it is not a text file; save it as plain text in UTF-8.")
