"""House rules: everything a host may change, as a list for an editor and as the keys of a TOML file."""

import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Literal

from rules.claydonia.catalogue import all_powers
from rules.claydonia.tables import HouseRules, Mark, standard_rules
from rules.dice import Dice
from rules.plain import from_plain, to_plain
from rules.ruleset import HouseRulesError

FILE_VERSION = 1
MOST_DAMAGE_DICE = 30
LONGEST_WORDS = 40

Kind = Literal["switch", "whole", "number", "dice", "text", "power", "powers"]

_SWITCHES: dict[str, tuple[Kind, str]] = {
    "reuse_limbs": ("switch", "Four attacks a turn, and a limb may strike again"),
    "counter_each_attack": ("switch", "Wait for counterattacks after every attack"),
    "crit_needs_roll": ("switch", "A critical hit's power needs its own roll"),
    "open_information": ("switch", "Hit points and powers are public"),
    "hand_per_player": ("switch", "Each player measures with their own hand"),
    "escape_variant": ("switch", "The walls drop, and the most kills win"),
    "escape_round": ("whole", "Rounds before the walls drop"),
    "champion_regrows": ("switch", "A champion regrows its ripped-off limbs"),
    "self_missile_once_per_turn": ("switch", "Use Self As Missile only once a turn"),
    "pinch_for_bite": ("switch", "Pinch instead of biting"),
    "banned_powers": ("powers", "Banned powers"),
}
_TABLES = {
    "movement": "Movement, by number of legs",
    "attacks": "Attacks",
    "missiles": "Missiles",
    "critical_hits": "Critical hits (3d6)",
    "random_powers": "Random powers (d30)",
}
_COLUMNS: dict[str, Kind] = {
    "handspans": "number",
    "name": "text",
    "damage": "dice",
    "target": "whole",
    "guide": "text",
    "cost": "whole",
    "power": "power",
}
_RANGES = {"escape_round": (1, 100), "handspans": (0, 50), "target": (2, 12), "cost": (0, 49)}
_MARKS = ("mark", "cost_mark")


@dataclass(frozen=True)
class Setting:
    """One value. `path` is its key in the file, `bounds` limit a number, and `choices` are power ids with names.

    `mark` says where a table's value comes from; switches and wording have none.
    """

    path: tuple[str, ...]
    section: str
    label: str
    kind: Kind
    value: Any
    default: Any
    mark: Mark | None
    bounds: tuple[int, int]
    choices: Mapping[str, str]

    @property
    def key(self) -> str:
        return ".".join(self.path)


def settings(rules: HouseRules) -> list[Setting]:
    """The switches, and then every cell of every table."""
    standard = standard_rules()
    listed = [
        Setting(
            (name,),
            "Switches",
            label,
            kind,
            getattr(rules, name),
            getattr(standard, name),
            None,
            _RANGES.get(name, (0, 0)),
            _choices(name, kind),
        )
        for name, (kind, label) in _SWITCHES.items()
    ]
    for table, section in _TABLES.items():
        for key, row in getattr(rules, table).items():
            for column in (field.name for field in fields(row) if field.name in _COLUMNS):
                kind, default = _COLUMNS[column], getattr(getattr(standard, table)[key], column)
                label = f"{getattr(row, 'name', key)}: {column}"
                mark = None if kind == "text" else getattr(row, _mark_of(column))
                value, bounds = getattr(row, column), _RANGES.get(column, (0, 0))
                path = (table, key, column)
                listed.append(Setting(path, section, label, kind, value, default, mark, bounds, _choices(table, kind)))
    return listed


def parse(text: str) -> HouseRules:
    """The standard rules with a file's changes. Raises HouseRulesError, naming the key and what to write instead."""
    if not text.strip():
        return standard_rules()
    try:
        written = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as problem:
        raise HouseRulesError(_not_toml(text, problem)) from problem
    _check_version(written.pop("version", FILE_VERSION))
    known = {setting.path: setting for setting in settings(standard_rules())}
    plain = to_plain(standard_rules())
    for setting, given in _cells(known, (), written):
        value, holder = _read(setting, given), plain
        for part in setting.path[:-1]:
            holder = holder[part]
        holder[setting.path[-1]] = value
        if setting.mark is not None and value != setting.default:
            holder[_mark_of(setting.path[-1])] = "house rule"
    return from_plain(HouseRules, plain)


def to_text(rules: HouseRules) -> str:
    """A file that `parse` reads back as these rules. It holds only what differs from the standard ones."""
    return _lines({setting.key: setting.value for setting in settings(rules) if setting.value != setting.default})


def changed(rules: HouseRules, setting: Setting, value: object) -> HouseRules:
    """These rules with one value replaced, checked as a file's would be. Raises HouseRulesError."""
    return parse(_lines({each.key: each.value for each in settings(rules)} | {setting.key: value}))


def _lines(values: Mapping[str, object]) -> str:
    # JSON spells numbers, booleans, strings and lists of them as TOML does.
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())


def _mark_of(column: str) -> str:
    return "cost_mark" if column == "cost" else "mark"


def _choices(table: str, kind: Kind) -> dict[str, str]:
    powers = all_powers().values() if kind in ("power", "powers") else ()
    return {power.id: power.name for power in powers if power.critical or table != "critical_hits"}


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise HouseRulesError(f"`version` must be {FILE_VERSION}, or be left out.")
    if version > FILE_VERSION:
        raise HouseRulesError("it was written for a newer Clay Master; update to use it.")


def _not_toml(text: str, problem: Exception) -> str:
    if isinstance(problem, tomllib.TOMLDecodeError):
        number = str(problem).rpartition("(at line ")[2].partition(",")[0]
        line = text.split("\n")[int(number) - 1] if number.isdigit() else text.rstrip().rpartition("\n")[2]
        place = f" in `{_brief(line.strip())}`: {problem}"
    else:
        place = ""
    return (
        f'it is not valid TOML{place}; write each key once, as key = true, key = 7 or key = "text" in straight quotes.'
    )


def _brief(value: object) -> str:
    text = value if isinstance(value, str) else repr(value)
    text = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text[:61])
    return text if len(text) <= 60 else f"{text[:59]}…"


def _nearest(word: str, among: Iterable[str]) -> str:
    options = list(among)
    if word.isdecimal() and len(word) < 9 and options[0].isdecimal():
        # A number belongs to the last row that starts at or below it.
        return ([options[0]] + [option for option in options if int(option.partition("-")[0]) <= int(word)])[-1]
    return get_close_matches(word[:100].lower(), options, n=1, cutoff=0)[0]


def _cells(
    known: Mapping[tuple[str, ...], Setting], path: tuple[str, ...], value: object
) -> Iterator[tuple[Setting, object]]:
    """Each value in a file with the setting it is for. A row of one column may be written as that value alone."""
    if path in known:
        yield known[path], value
        return
    keys = list(dict.fromkeys(full[len(path)] for full in known if full[: len(path)] == path))
    if not isinstance(value, dict):
        if len(keys) > 1:
            example = next(setting.key for full, setting in known.items() if full[: len(path)] == path)
            raise HouseRulesError(f"`{'.'.join(path)}` is a table; set something in it, such as `{example}`.")
        value = {keys[0]: value}
    for key, inner in value.items():
        if key in keys:
            yield from _cells(known, (*path, key), inner)
        elif len(path) != 2 or key not in _MARKS:
            wrong = _brief(".".join((*path, key)))
            if key in _SWITCHES:
                raise HouseRulesError(f"`{wrong}` is under a table; move `{key}` above the first [table] line.")
            nearest = ".".join((*path, _nearest(key, keys)))
            raise HouseRulesError(f"there is no key `{wrong}`; the nearest is `{nearest}`.")


def _read(setting: Setting, value: object) -> object:
    least, most = setting.bounds
    match setting.kind, value:
        case "switch", bool():
            return value
        case "whole" | "number", int() | float() if not isinstance(value, bool) and least <= value <= most:
            if value == int(value):
                return int(value)
            if setting.kind == "number":
                return value
        case "dice", str() if (dice := _damage(value)) is not None:
            return dice
        case "text", str() if 0 < len(words := " ".join(value.split())) <= LONGEST_WORDS and words.isprintable():
            return words
        case "power", str():
            return _power(setting, value)
        case "powers", str():
            return _read(setting, [name for name in value.split(",") if name.strip()])
        case "powers", list() if all(isinstance(name, str) for name in value):
            return list(dict.fromkeys(_power(setting, name) for name in value))
    wanted = {
        "switch": "true or false, without quotes",
        "whole": f"a whole number from {least} to {most}, without quotes",
        "number": f"a number from {least} to {most}, without quotes",
        "dice": f'up to {MOST_DAMAGE_DICE} d6 or d3 in quotes, such as "2d6"',
        "text": f"a few words in quotes, up to {LONGEST_WORDS} letters",
        "power": 'a power in quotes, such as "Bite"',
        "powers": 'a list of powers, such as ["Bite", "Toss"]',
    }
    raise HouseRulesError(f"`{setting.key}` is `{_brief(value)}`; it must be {wanted[setting.kind]}.")


def _damage(text: str) -> str | None:
    try:
        dice = Dice.parse(text)
    except ValueError:
        return None
    return str(dice) if dice.sides == 6 and dice.count <= MOST_DAMAGE_DICE else None


def _power(setting: Setting, name: str) -> str:
    """Capitals, spaces and hyphens make no difference."""
    spelt = "".join(filter(str.isalnum, name.casefold()))
    power = next((power for power in all_powers() if power.replace("_", "") == spelt), None)
    if power in setting.choices:
        return str(power)
    problem = "which is no power" if power is None else "which cannot be a critical hit"
    nearest = setting.choices[_nearest(name, setting.choices)]
    raise HouseRulesError(f"`{setting.key}` names `{_brief(name)}`, {problem}; the nearest is `{nearest}`.")
