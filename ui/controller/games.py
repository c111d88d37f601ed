"""The games on offer, by the name that `--game` and the saves use."""

from typing import Any

from rules.claustrophobia.ruleset import Claustrophobia
from rules.claydonia.ruleset import Claydonia
from rules.ruleset import Ruleset
from rules.street_fighter.ruleset import StreetFighter

GAMES: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (Claydonia(), StreetFighter(), Claustrophobia())}
DEFAULT_GAME = Claydonia.name
