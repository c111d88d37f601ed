"""The file that `--rules` names, which `play` and `simulate` share."""

from pathlib import Path
from typing import Any

from hardware.storage.text import UnreadableText, read_text
from rules.ruleset import HouseRulesError, Ruleset, Setup
from ui.commands import CommandError


def house_rules_for(ruleset: Ruleset[Any], path: Path) -> str:
    """The text of a file that the game accepts, or a CommandError that names the file."""
    try:
        text = read_text(path)
        ruleset.start(Setup(house_rules=text))
    except (UnreadableText, HouseRulesError) as problem:
        raise CommandError(f"{path}: {problem}") from problem
    return text
