"""The switches of a match, and the house-rules file that presets them."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from rules.house_rules import brief, read_toml
from rules.ruleset import HouseRulesError

Ring = Literal["ropes", "cage", "barbed wire"]
Switch = Literal["power_up", "taunts", "special_bar", "wrestling", "pin", "submission"]

RINGS: tuple[Ring, ...] = get_args(Ring)
SWITCHES: dict[Switch, tuple[str, str]] = {
    "power_up": ("Power Up", "spend a turn to regain Chi"),
    "taunts": ("Taunts", "spend a turn to drain a foe's Chi"),
    "special_bar": ("Special bar", "Blocks fill 5 extra Chi for boosts"),
    "wrestling": ("Wrestling", "a ring, five boxes and no clock"),
    "pin": ("Win by pin", "a Pin kept for 2 turns"),
    "submission": ("Win by submission", "a hold kept for the victim's Stamina"),
}


@dataclass(frozen=True)
class Options:
    """`pin`, `submission` and `ring` count only with `wrestling`, and `ring` is no more than a label."""

    power_up: bool = False
    taunts: bool = False
    special_bar: bool = False
    wrestling: bool = False
    pin: bool = True
    submission: bool = True
    ring: Ring = "ropes"

    def is_on(self, switch: Switch) -> bool:
        return bool(getattr(self, switch))

    def switched(self, switch: Switch, on: bool) -> "Options":
        """The Special bar is filled by Power Up, so it never goes without."""
        changes: dict[str, Any] = {switch: on}
        if (switch, on) in (("special_bar", True), ("power_up", False)):
            changes = {"special_bar": on, "power_up": on}
        return replace(self, **changes)

    def in_force(self) -> list[str]:
        names = [name for switch, (name, _) in list(SWITCHES.items())[:3] if self.is_on(switch)]
        finishes = "".join(f", {switch}" for switch in list(SWITCHES)[4:] if self.is_on(switch))
        return [*names, f"Wrestling ({self.ring}{finishes})"] if self.wrestling else names


def read_options(text: str) -> Options:
    """From the TOML of a house-rules file. Raises HouseRulesError."""
    given = read_toml(text)
    for key, value in given.items():
        if key == "ring":
            if value not in RINGS:
                raise HouseRulesError('`ring` must be "ropes", "cage" or "barbed wire".')
        elif key not in SWITCHES:
            keys = ", ".join(SWITCHES)
            raise HouseRulesError(f"Street Fighter has no key `{brief(key)}`; its keys are {keys} and ring.")
        elif not isinstance(value, bool):
            raise HouseRulesError(f"`{key}` must be true or false, without quotes.")
    if given.get("special_bar") and not given.setdefault("power_up", True):
        raise HouseRulesError("`special_bar` needs Power Up; take out `power_up = false`.")
    return Options(**given)
