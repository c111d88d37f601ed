"""Ready-made house rules, to fit an evening. A preset goes on top of the host's own, and never lifts a ban."""

from dataclasses import replace

from rules.claydonia.tables import HouseRules, PowerRow
from rules.ruleset import Preset

SHORT_HIT_POINTS = 25

PRESETS = (
    Preset("classic", "Classic", "The whole game of Claydonia, with secret hit points."),
    Preset("short", "Short", f"{SHORT_HIT_POINTS} hit points each, for about half the rounds."),
    Preset("kids", "Kids", "Start here! A short game with easy words and no biting."),
)


def with_preset(rules: HouseRules, preset: str) -> HouseRules:
    if preset in ("short", "kids"):
        rules = replace(rules, starting_hit_points=min(rules.starting_hit_points, SHORT_HIT_POINTS))
    if preset == "kids":
        poke = PowerRow("poke", "house rule")
        rules = replace(
            rules,
            open_hit_points=True,
            plain_words=True,
            banned_powers=tuple(dict.fromkeys((*rules.banned_powers, "bite"))),
            critical_hits={roll: poke if row.power == "bite" else row for roll, row in rules.critical_hits.items()},
        )
    return rules
