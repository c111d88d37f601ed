"""A seat in the making, built on a copy of the lobby while everybody else builds theirs."""

from collections.abc import Sequence
from typing import Any

from hardware.storage.sharing import PlannedAnswer
from rules.prompts import Choice, Prompt, Refused, Roll
from rules.stepper import Stepper
from rules.views import View
from ui.controller.cards.planning import BACK, value_for


class Draft:
    """Plays `answers` from the lobby, as far as they fit. `lost` are the reasons why some did not.

    The copy must not have the match's own seed: a draft would show secret dice that are somebody else's. So a draft is
    `complete` as soon as the seat's secrets come into it, and what follows is asked in the match itself.
    `steps` are the questions as the match will ask them, each with its value. `naming` is the option that asks for the
    player's name, and that name.
    """

    def __init__(
        self, lobby: Stepper[Any], seat: str | None, answers: Sequence[PlannedAnswer], naming: tuple[str | None, str]
    ) -> None:
        assert lobby.asking is not None
        self.seat = seat
        self.answers: list[PlannedAnswer] = []
        self.steps: list[tuple[Prompt[Any], object]] = []
        self.lost: list[str] = []
        self.complete = False
        self._copy, self._lobby = lobby, lobby.asking.purpose
        self.view = self._look()
        self._others = {each.id for each in self.view.seats} - {seat}
        self._secrets = self.view.secrets
        for planned in answers:
            if self.complete or not self._replay(planned):
                break
            if len(self.steps) == 1:
                self._give_name(*naming)

    @property
    def prompt(self) -> Prompt[Any] | None:
        return None if self.complete else self._copy.asking

    @property
    def summary(self) -> tuple[str, ...]:
        """What a complete draft will enter, with nothing that only the copy's dice have decided."""
        prompt, value = self.steps[-1]
        if prompt.private_to is not None:
            public = next(earlier for earlier, _ in reversed(self.steps) if earlier.private_to is None)
            return public.text, prompt.describe(value)
        own = (seat for seat in self.view.seats if seat.id == self.seat and len(self.steps) > 1)
        return tuple(f"{seat.name}: {seat.status}".strip(": ") for seat in own) or (prompt.describe(value),)

    def answer(self, planned: PlannedAnswer) -> None:
        """Raises Refused."""
        prompt = self.prompt
        value = value_for(prompt, planned)
        assert prompt is not None
        self._copy.answer(value)
        self.answers.append(planned)
        self.steps.append((prompt, value))
        view = self._look()
        if self.seat not in [seat.id for seat in view.seats]:
            self.seat = next((seat.id for seat in view.seats if seat.id not in self._others), None)
            view = self._look()
        secret, following = prompt.private_to is not None or view.secrets != self._secrets, self._copy.asking
        self.view = self.view if secret else view
        self.complete = (
            secret
            or following is None
            or following.purpose == self._lobby
            or following.private_to not in (None, self.seat)
            or isinstance(following, Roll)
        )

    def _give_name(self, option: str | None, name: str) -> None:
        """These steps are not among `answers`, so that Undo does not stop at them."""
        menu = self.prompt
        if isinstance(menu, Choice) and any(each.id == option for each in menu.offered):
            for value in (option, name):
                assert self._copy.asking is not None
                self.steps.append((self._copy.asking, value))
                self._copy.answer(value)

    def _look(self) -> View:
        return self._copy.ruleset.view(self._copy.state, self.seat)

    def _replay(self, planned: PlannedAnswer) -> bool:
        """A choice that somebody else has since taken, such as a colour, is backed out of, and the rest is kept."""
        try:
            self.answer(planned)
        except Refused as refused:
            self.lost.append(str(refused))
            prompt = self.prompt
            if not isinstance(prompt, Choice) or prompt.purpose != planned.purpose:
                return False
            if all(option.id != BACK for option in prompt.offered):
                return False
            self.answer(PlannedAnswer(prompt.purpose, BACK))
        return True
