"""What all the cards of a match start from: the kind of question that is open, and the lobby as it last stood."""

from typing import Any

from rules.prompts import Choice
from rules.stepper import Stepper
from ui.controller.cards.games import CARD_RULES, CardRules
from ui.controller.match import Match

_DRAFT_SEED = "draft"


class Lobby:
    """`purpose` is that of the open question, which may be private: no card is told it.

    `rounds` goes up whenever that changes, and `version` changes whenever the lobby's `prompt` may have.
    """

    def __init__(self, match: Match) -> None:
        self.rules = CARD_RULES.get(match.game, CardRules())
        self.purpose: str | None = None
        self.rounds = 0
        self.prompt: Choice | None = None
        self.version = (0, -1)
        self._match = match

    @property
    def is_open(self) -> bool:
        return self.prompt is not None and self.purpose == self.rules.lobby

    def keep_up(self) -> None:
        table = self._match.view(None)
        prompt = self._match.view(table.private_to).prompt
        purpose = None if prompt is None else prompt.purpose
        self.rounds += purpose != self.purpose
        self.purpose = purpose
        if table.game.phase != "set_up" or self.rules.lobby is None:
            self.prompt, self.version = None, (0, -1)
        elif purpose == self.rules.lobby and isinstance(prompt, Choice):
            self.prompt, self.version = prompt, (table.steps, table.rewrites)
        elif self.version[1] != table.rewrites:
            self._look_back(table.steps, table.rewrites)

    def copy(self) -> Stepper[Any] | None:
        """To build a draft on."""
        return None if self.prompt is None else self._match.rehearse(self.version[0], _DRAFT_SEED)

    def _look_back(self, steps: int, rewrites: int) -> None:
        self.prompt, self.version = None, (0, rewrites)
        for earlier in range(steps - 1, 0, -1):
            prompt = self._match.rehearse(earlier).asking
            if isinstance(prompt, Choice) and prompt.purpose == self.rules.lobby:
                self.prompt, self.version = prompt, (earlier, rewrites)
                return
