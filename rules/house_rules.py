"""What every game's house-rules file has in common: TOML as people type it, a version, and naming a mistake."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from rules.ruleset import HouseRulesError

FILE_VERSION = 1
MOST_KEY_PARTS = 20

# Text pasted from a web page or a manual brings these along. Blanking them keeps the line numbers.
_CODE_FENCE = re.compile(r"^[ \t]*```[a-zA-Z]*[ \t]*$", re.MULTILINE)
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\ufeff]")
# An unclosed string runs to the end, where the parser would stop in any case.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|.)*?(?:"{3,5}|\Z)|"(?:\\.|[^"\n])*+"?|' r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*", re.DOTALL
)


def read_toml(text: str) -> dict[str, Any]:
    """A file's keys, without its `version`. Raises HouseRulesError."""
    text = _CODE_FENCE.sub("", _ODD_SPACE.sub(" ", text))
    _refuse_long_keys(text)
    try:
        written = tomllib.loads(text)
    except (ValueError, RecursionError) as problem:
        advice = 'write each key once, as key = true, key = 7 or key = "text" in straight quotes'
        raise HouseRulesError(f"it is not valid TOML{_place(text, problem)}; {advice}.") from problem
    _refuse_huge_numbers(written)
    version = written.pop("version", FILE_VERSION)
    if type(version) is not int or version < 1:
        raise HouseRulesError(f"`version` must be {FILE_VERSION}, without quotes, or be left out.")
    if version > FILE_VERSION:
        raise HouseRulesError("it was written for a newer Clay Master; update to use it.")
    return written


def _refuse_long_keys(text: str) -> None:
    """The parser takes time and memory by the square of a dotted key's length."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(part.count(".") >= MOST_KEY_PARTS for part in re.split("[=,]", line)):
            raise HouseRulesError(
                f"line {number} has a key of over {MOST_KEY_PARTS} parts; check that it is the right file."
            )


def _refuse_huge_numbers(written: dict[str, Any]) -> None:
    """TOML's whole numbers have 64 bits. The parser takes longer ones, which Python may then refuse to print."""
    waiting = list(written.items())
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict):
            waiting += [(f"{brief(key)}.{inner}", item) for inner, item in value.items()]
        elif isinstance(value, list):
            waiting += [(key, item) for item in value]
        elif isinstance(value, int) and value.bit_length() > 64:
            raise HouseRulesError(f"`{brief(key)}` is far too big a number; write a smaller one.")


def _place(text: str, problem: Exception) -> str:
    if not isinstance(problem, tomllib.TOMLDecodeError):
        return ""
    found = re.search(r"\(at line ([0-9]+), column [0-9]+\)$", str(problem))
    line = text.rstrip().rpartition("\n")[2] if found is None else text.split("\n")[int(found[1]) - 1]
    return f" in `{brief(line.strip())}`: {brief(str(problem), 120)}"


def brief(value: object, most: int = 60) -> str:
    """Something from a file, fit for a one-line message."""
    text = value if isinstance(value, str) else repr(value)
    text = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text[: most + 1])
    return text if len(text) <= most else f"{text[: most - 1]}…"


def nearest(word: str, among: Iterable[str]) -> str:
    """The valid word most like a mistaken one. A number goes to the last numbered row that starts at or below it."""
    options = list(among)
    if word.isdecimal() and len(word) < 9 and options[0].isdecimal():
        return ([options[0]] + [option for option in options if int(option.partition("-")[0]) <= int(word)])[-1]
    return get_close_matches(unicodedata.normalize("NFKC", word[:100]).lower(), options, n=1, cutoff=0)[0]


def unknown_key(key: str, among: Iterable[str], table: tuple[str, ...] = ()) -> HouseRulesError:
    wrong, right = (".".join((*table, last)) for last in (key, nearest(key, among)))
    return HouseRulesError(f"there is no key `{brief(wrong)}`; the nearest is `{right}`.")
