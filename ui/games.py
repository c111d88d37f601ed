"""The games on offer, by the name that `--game` and the saves use."""

from typing import Any

from rules.claydonia.ruleset import Claydonia
from rules.ruleset import Ruleset

GAMES: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (Claydonia(),)}
DEFAULT_GAME = Claydonia.name
