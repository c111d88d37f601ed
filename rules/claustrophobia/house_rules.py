"""The table's settings, and reading them from a house-rules file."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from rules.house_rules import brief, read_toml
from rules.ruleset import HouseRulesError

GNOME_DICE = range(3, 61)
_WORDS = {"ones": ("target", "roller"), "wounds": ("dice", "cards")}


@dataclass
class HouseRules:
    """Whom the 1s of a fight wound (G14), what places wounds (G15), and the dice that a gnome begins with (G2)."""

    ones: Literal["target", "roller"] = "target"
    wounds: Literal["dice", "cards"] = "dice"
    gnome_dice: int = 20


def read_house_rules(text: str) -> HouseRules:
    """Raises HouseRulesError for anything in the TOML that this game cannot use."""
    return HouseRules(**{key: _checked(key, value) for key, value in read_toml(text).items()})


def _checked(key: str, value: object) -> Any:
    if key in _WORDS:
        if isinstance(value, str) and value.strip().casefold() in _WORDS[key]:
            return value.strip().casefold()
        raise HouseRulesError('`{}` must be "{}" or "{}".'.format(key, *_WORDS[key]))
    if key == "gnome_dice":
        if type(value) is int and value in GNOME_DICE:
            return value
        raise HouseRulesError(f"`gnome_dice` must be a whole number from {GNOME_DICE[0]} to {GNOME_DICE[-1]}.")
    known = ", ".join(field.name for field in fields(HouseRules))
    raise HouseRulesError(f"Claustrophobia! has no house rule called `{brief(key)}`; it has only these: {known}.")
