"""House rules: everything a host may change, as a list for an editor and as the keys of a TOML file."""

import json
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from rules.claydonia.catalogue import all_powers
from rules.claydonia.tables import HouseRules, Mark, standard_rules
from rules.dice import Dice
from rules.house_rules import brief, nearest, read_toml, unknown_key
from rules.plain import from_plain, to_plain
from rules.prompts import Text
from rules.ruleset import HouseRulesError

MOST_DAMAGE_DICE = 30
LONGEST_WORDS = 40

Kind = Literal["switch", "whole", "number", "dice", "text", "power", "powers"]

_SWITCHES: dict[str, tuple[Kind, str]] = {
    "starting_hit_points": ("whole", "Starting hit points"),
    "reuse_limbs": ("switch", "Four attacks a turn, and a limb may strike again"),
    "counter_each_attack": ("switch", "Wait for counterattacks after every attack"),
    "crit_needs_roll": ("switch", "A critical hit's power needs its own roll"),
    "open_information": ("switch", "Hit points and powers are public"),
    "open_hit_points": ("switch", "Hit points are public, and powers are not"),
    "plain_words": ("switch", "Easy words, without percentages"),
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
_RANGES = {
    "starting_hit_points": (1, 500),
    "escape_round": (1, 100),
    "handspans": (0, 50),
    "target": (2, 12),
    "cost": (0, 49),
}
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
    written = read_toml(text)
    if not written:
        return standard_rules()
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
            if key in _SWITCHES:
                wrong = ".".join((*path, key))
                raise HouseRulesError(f"`{wrong}` is under a table; move `{key}` above the first [table] line.")
            raise unknown_key(key, keys, path)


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
        case "text", str() if len(value) <= LONGEST_WORDS and (words := Text("", "").read(value)):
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
    raise HouseRulesError(f"`{setting.key}` is `{brief(value)}`; it must be {wanted[setting.kind]}.")


def _damage(text: str) -> str | None:
    try:
        dice = Dice.parse(text)
    except ValueError:
        return None
    return str(dice) if dice.sides == 6 and dice.count <= MOST_DAMAGE_DICE else None


def _power(setting: Setting, name: str) -> str:
    """Capitals, spaces and hyphens make no difference."""
    spelt = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
    power = next((power for power in all_powers() if power.replace("_", "") == spelt), None)
    if power in setting.choices:
        return str(power)
    problem = "which is no power" if power is None else "which cannot be a critical hit"
    instead = setting.choices[nearest(name, setting.choices)]
    raise HouseRulesError(f"`{setting.key}` names `{brief(name)}`, {problem}; the nearest is `{instead}`.")
