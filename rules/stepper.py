"""Steps a game's actions from one question to the next. It remembers nothing: that is the journal's job."""

from collections.abc import Coroutine
from dataclasses import replace
from typing import Any, Generic, TypeVar

from rules.plain import JsonObject
from rules.plurals import noun_for
from rules.prompts import Number, Objection, Prompt, Refused, Roll, Text
from rules.roster import RosterEntry
from rules.ruleset import Fix, Ruleset
from rules.table import Table

S = TypeVar("S")

_MOST_SILENT_ACTIONS = 1000


class Stepper(Generic[S]):
    """A match in progress. `prompt` is the open question, or None once the match is over.

    `snapshot` is the state as the open action began, and `fresh` says that nothing has been answered since.
    Bots that never undo pass `snapshots=False`, which is several times faster.
    """

    def __init__(
        self,
        ruleset: Ruleset[S],
        state: S,
        seed: str = "",
        *,
        roster: tuple[RosterEntry, ...] = (),
        snapshots: bool = True,
    ) -> None:
        self.ruleset = ruleset
        self.state = state
        self.table = Table(seed, roster)
        self.prompt: Prompt[Any] | None = None
        self.faces_so_far: tuple[int, ...] = ()
        self.snapshot: JsonObject | None = None
        self.fresh = True
        self._snapshots = snapshots
        self._action: Coroutine[Any, Any, None] | None = None
        self._next_action()

    @property
    def asking(self) -> Prompt[Any] | None:
        """The open question as it is put to the table: a roll under way asks only for the dice still missing."""
        prompt = self.prompt
        if not isinstance(prompt, Roll) or not self.faces_so_far:
            return prompt
        missing = prompt.dice.count - len(self.faces_so_far)
        return replace(prompt, dice=replace(prompt.dice, count=missing), text=f"{prompt.text} ({missing} more)")

    def answer(self, value: object, *, overrule: bool = False) -> None:
        """Answer the open question and play on to the next. Raises Refused before anything changes."""
        prompt = self.asking
        if prompt is None:
            raise Refused("The match is over; undo a step, or start a new one.")
        # Checked out here: an exception inside the coroutine would end it, and the action would look finished.
        answer = prompt.read(value)
        if (objection := prompt.objection(value)) is not None:
            if not overrule:
                raise Objection(objection)
            self._log_overruling(prompt, objection)
        if isinstance(self.prompt, Roll):
            answer = self.prompt.read(self.faces_so_far + answer.faces)
        self.faces_so_far, self.fresh = (), False
        if not self._send(answer):
            self._next_action()

    def add_handful(self, value: object) -> None:
        """Count some of a roll's dice, and leave it open for the rest."""
        prompt = self.asking
        if not isinstance(prompt, Roll):
            raise Refused("No roll is open.")
        faces = prompt.faces(value)
        if len(faces) >= prompt.dice.count:
            missing = prompt.dice.count
            raise Refused(f"Only {missing} more {noun_for(missing, 'die')} can count for this roll.")
        self.faces_so_far, self.fresh = self.faces_so_far + faces, False

    def fix(self, fix_id: str, value: object) -> Fix:
        """Make one of the Clay Master's rulings, whatever question is open."""
        fix = next((fix for fix in self.ruleset.fixes(self.state) if fix.id == fix_id), None)
        if fix is None:
            raise Refused("That fix is not on offer now; pick one from the list.")
        given = _value_for(fix, value)
        untouched = self.prompt is None or (self.fresh and self.ruleset.dump(self.state) == self.snapshot)
        abandon = self.ruleset.fix(self.table, self.state, fix, given)
        self.fresh = False
        if abandon or untouched or self.ruleset.is_over(self.state):
            self._next_action()
        return fix

    def _log_overruling(self, prompt: Prompt[Any], objection: str) -> None:
        text = f"Allowed anyway: {objection}"
        if prompt.private_to is None:
            self.table.announce("overruled", text)
        else:
            self.table.whisper(prompt.private_to, "overruled", text)
            self.table.announce("overruled", "A secret step was allowed anyway.")

    def _send(self, answer: object) -> bool:
        """Resume the action; False once it has finished."""
        assert self._action is not None
        try:
            self.prompt = self._action.send(answer)
        except StopIteration:
            return False
        return True

    def _next_action(self) -> None:
        if self._action is not None:
            self._action.close()
        self.prompt, self.faces_so_far, self.fresh = None, (), True
        for _ in range(_MOST_SILENT_ACTIONS):
            if self._snapshots:
                self.snapshot = self.ruleset.dump(self.state)
            if self.ruleset.is_over(self.state):
                return
            self._action = self.ruleset.act(self.table, self.state)
            if self._send(None):
                return
        raise RuntimeError(f"{self.ruleset.title} neither asks a question nor ends")


def _value_for(fix: Fix, value: object) -> int | str | None:
    if fix.takes == "number":
        return Number(fix.id, fix.label).read(value)
    if fix.takes == "text":
        return Text(fix.id, fix.label).read(value)
    return None
