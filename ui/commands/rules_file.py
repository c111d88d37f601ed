"""`--rules` and `--preset`, which `play` and `simulate` share."""

import argparse
from pathlib import Path
from typing import Any

from hardware.storage.text import UnreadableText, read_text
from rules.ruleset import HouseRulesError, Ruleset, Setup
from ui.commands import CommandError
from ui.controller.games import GAMES


def add_preset_argument(parser: argparse.ArgumentParser) -> None:
    presets = list(dict.fromkeys(preset.id for game in GAMES.values() for preset in game.presets))
    parser.add_argument("--preset", choices=presets, help="a ready-made way to play, on top of any house rules")


def preset_for(ruleset: Ruleset[Any], preset: str | None) -> str:
    offered = [each.id for each in ruleset.presets]
    if preset is not None and preset not in offered:
        raise CommandError(
            f"{ruleset.title} has no {preset} preset; use {' or '.join(offered)}, or leave out --preset."
        )
    return preset or ""


def house_rules_for(ruleset: Ruleset[Any], path: Path) -> str:
    """The text of a file that the game accepts, or a CommandError that names the file."""
    try:
        text = read_text(path)
        ruleset.start(Setup(house_rules=text))
    except (UnreadableText, HouseRulesError) as problem:
        raise CommandError(f"{path}: {problem}") from problem
    return text
