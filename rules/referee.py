"""The referee: takes answers and rulings, saves each before anyone sees it, and can take any of them back."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.events import Event
from rules.journal import STAND_INS, Journal, Source, Step, StepStore, Summary
from rules.log import Entry, entry_for
from rules.plain import ShapeError, from_plain, to_plain
from rules.prompts import Prompt, Refused, Roll
from rules.roster import RosterEntry
from rules.ruleset import Fix, Ruleset, Setup
from rules.stepper import Stepper
from rules.views import View

S = TypeVar("S")

SECRET_STEP = "a secret step"


@dataclass(frozen=True)
class Question:
    """The open prompt. No other question of this match ever has the same `serial`, even after undo."""

    serial: int
    prompt: Prompt[Any]
    faces_so_far: tuple[int, ...] = ()


class Referee(Generic[S]):
    """One match, opened from its store at the question that was open. A call that raises has changed nothing.

    `notice` is set if saved answers no longer fit the rules' questions, which are then asked again. `after_save` is
    called whenever a step has been saved or taken back.
    """

    def __init__(self, ruleset: Ruleset[S], store: StepStore, roster: tuple[RosterEntry, ...] = ()) -> None:
        self.after_save: Callable[[], None] = lambda: None
        self._roster = roster
        self.ruleset = ruleset
        self.notice: str | None = None
        self._journal = Journal(store)
        self._serial = self._journal.summary().serial
        self.seed = str(self._journal.read(0, 1)[0].value)
        self._stepper, fitting = self._rebuilt(self._journal.length)
        if fitting < self._journal.length:
            self.notice = _no_longer_fit(self._journal.length - fitting)
            self._journal.length = fitting
            self._serial += 1

    @classmethod
    def begin(cls, ruleset: Ruleset[S], store: StepStore, setup: Setup[S], seed: str) -> "Referee[S]":
        """Start a match on an empty store. `seed` decides its secret rolls."""
        stepper = Stepper(ruleset, ruleset.start(setup), seed, roster=setup.roster)
        start = Step("start", value=seed, events=stepper.table.take_events(), snapshot=stepper.snapshot)
        Journal(store).write(0, [start], _summary(stepper, serial=1))
        return cls(ruleset, store, setup.roster)

    @property
    def question(self) -> Question | None:
        """What the rules are waiting for; None once the match is over."""
        prompt = self._stepper.asking
        return None if prompt is None else Question(self._serial, prompt, self._stepper.faces_so_far)

    @property
    def serial(self) -> int:
        """That of the open question. It goes on changing with each step once the match is over."""
        return self._serial

    @property
    def digest(self) -> str:
        """Equal for two matches that stand at the same point, however the answers arrived."""
        prompt = self._stepper.asking
        pending = self._journal.since_snapshot(self._journal.length)[1]
        point = [
            self.ruleset.dump(self._stepper.state),
            None if prompt is None else [prompt.key, prompt.text],
            [[step.key, step.value] for step in pending if step.kind != "correction"],
        ]
        return hashlib.sha256(json.dumps(point, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def steps(self) -> int:
        return self._journal.length

    @property
    def undo_label(self) -> str | None:
        """Public words for what `undo` would take back, or None at the start."""
        index, step = self._last_gesture()
        if index == 0:
            return None
        return step.label if step.private_to is None else SECRET_STEP

    def view(self, viewer: str | None = None) -> View:
        return self.ruleset.view(self._stepper.state, viewer)

    def fixes(self) -> tuple[Fix, ...]:
        return self.ruleset.fixes(self._stepper.state)

    def roster_entries(self) -> tuple[RosterEntry, ...]:
        return self.ruleset.roster_entries(self._stepper.state)

    def roster_ids(self) -> dict[str, str]:
        return self.ruleset.roster_ids(self._stepper.state)

    def log(self, viewer: str | None = None, start: int = 0, stop: int | None = None) -> list[Entry]:
        """The steps from `start` up to `stop`, as far as `viewer` may know them."""
        start = max(start, 0)
        steps = self._journal.read(start, self.steps if stop is None else stop)
        entries = (entry_for(viewer, index, step) for index, step in enumerate(steps, start))
        return [entry for entry in entries if entry is not None]

    def history(self) -> Iterator[tuple[int, View]]:
        """The public view after each step that finished an action, with that step's index."""
        for index, step in enumerate(self._journal.read(0, self.steps)):
            if step.snapshot is not None:
                yield index, self.ruleset.view(self.ruleset.load(step.snapshot), None)

    def fork(self, steps: int, seed: str | None = None) -> Stepper[S]:
        """A copy of the match after its first `steps`, on which answers can be tried without any being saved."""
        return self._rebuilt(steps, seed=seed)[0]

    def rematch(self, setup: Setup[S]) -> Setup[S]:
        """`setup`, for playing this match again."""
        return replace(setup, previous=self.ruleset.load(self.ruleset.dump(self._stepper.state)))

    def answer(
        self,
        value: object,
        *,
        source: Source = "hand",
        serial: int | None = None,
        handful: bool = False,
        overrule: bool = False,
        joined: bool = False,
        picture: str = "",
    ) -> tuple[Event, ...]:
        """Answer the open question, or raise Refused.

        A reading gives the `serial` it was made for. With `handful`, fewer dice than the roll needs count towards
        it. `overrule` is "Allow anyway".
        """
        if serial not in (None, self._serial):
            raise Refused("That answer was meant for an earlier question.")
        prompt = self._stepper.asking
        short = handful and isinstance(prompt, Roll) and len(prompt.faces(value)) < prompt.dice.count
        key = "" if prompt is None else prompt.key
        return self._take(Step("handful" if short else "answer", key, value, source, joined, overrule, picture))

    def fix(self, fix_id: str, value: object = None) -> tuple[Event, ...]:
        """Make one of the rulings that `fixes` offers, or raise Refused."""
        return self._take(Step("fix", fix_id, value))

    def undo(self) -> int:
        """Take back the last answer, fix or correction, with whatever was joined to it.

        Returns the index of the first step that is gone or changed.
        """
        index, step = self._last_gesture()
        if index == 0:
            raise Refused("There is nothing to undo.")
        if step.kind == "correction":
            index, restored = step.value["index"], [from_plain(Step, old) for old in step.value["replaced"]]
        else:
            restored = []
        stepper, fitting = self._rewound(index, restored)
        self._save(min(index, fitting), restored[: max(fitting - index, 0)], stepper)
        return min(index, fitting)

    def correct(self, index: int, faces: Sequence[int], source: Source = "hand") -> tuple[Event, ...]:
        """Change the dice of an earlier step and play what followed again, as far as those answers still fit.

        Returns the events from that step on, as they now stand; the last one tells of the correction.
        """
        old = self._journal.read(index, self.steps) if index > 0 else []
        if not old or old[0].sides is None:
            raise Refused("Only a roll can be corrected; pick one from the log.")
        stepper, fitting = self._rewound(index)
        if fitting < index or not _fits(stepper, old[0]):
            raise Refused("That roll was made under older rules and cannot be changed; use a fix instead.")
        played = [_play(stepper, replace(old[0], value=faces, source=source))]
        later = [step for step in old[1:] if step.kind != "correction"]
        played += _replay(stepper, later)
        note = _correction(index, old, played[0], dropped=1 + len(later) - len(played))
        self._save(index, [*played, note], stepper)
        return tuple(event for step in (*played, note) for event in step.events)

    def _take(self, step: Step) -> tuple[Event, ...]:
        with self._all_or_nothing():
            played = _play(self._stepper, step)
            self._save(self.steps, [played], self._stepper)
        return played.events

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """After a fault in the rules or the store, go back to the saved question."""
        try:
            yield
        except BaseException:
            self._stepper = self._rebuilt(self.steps)[0]
            raise

    def _save(self, start: int, steps: Sequence[Step], stepper: Stepper[S]) -> None:
        self._journal.write(start, steps, _summary(stepper, self._serial + 1))
        self._stepper = stepper
        self._serial += 1
        self.after_save()

    def _last_gesture(self) -> tuple[int, Step]:
        return next((index, step) for index, step in self._journal.backwards(self.steps) if not step.joined)

    def _rewound(self, stop: int, then: Sequence[Step] = ()) -> tuple[Stepper[S], int]:
        try:
            return self._rebuilt(stop, then)
        except ShapeError:
            raise Refused("The save is damaged before this point, so play cannot go back; use a fix instead.") from None

    def _rebuilt(self, stop: int, then: Sequence[Step] = (), seed: str | None = None) -> tuple[Stepper[S], int]:
        """The match after its first `stop` steps and those in `then`, and how many of all these still fit."""
        snapshot, since = self._journal.since_snapshot(stop)
        for step in then:
            snapshot, since = (snapshot, [*since, step]) if step.snapshot is None else (step.snapshot, [])
        stepper = Stepper(self.ruleset, self.ruleset.load(snapshot), seed or self.seed, roster=self._roster)
        stepper.table.take_events()
        return stepper, stop + len(then) - len(since) + len(_replay(stepper, since))


def _play(stepper: Stepper[Any], step: Step) -> Step:
    """Apply a step, and return it with what came of it."""
    prompt = stepper.asking
    if step.kind == "correction":
        return step
    if step.kind == "fix":
        fix = stepper.fix(step.key, step.value)
        step = replace(step, label=fix.label, value=None if fix.takes == "nothing" else step.value)
    else:
        if step.kind == "handful":
            stepper.add_handful(step.value)
        else:
            stepper.answer(step.value, overrule=step.overrule)
        assert prompt is not None
        sides = prompt.dice.sides if isinstance(prompt, Roll) else None
        step = replace(step, label=prompt.describe(step.value), private_to=prompt.private_to, sides=sides)
    snapshot = stepper.snapshot if stepper.fresh else None
    return replace(step, events=stepper.table.take_events(), snapshot=snapshot)


def _fits(stepper: Stepper[Any], step: Step) -> bool:
    """Answers go by key, never by position: a damage die must not be taken for a poison die."""
    return step.kind in ("fix", "correction") or (stepper.prompt is not None and stepper.prompt.key == step.key)


def _replay(stepper: Stepper[Any], steps: Sequence[Step]) -> list[Step]:
    """Play saved steps until the first that no longer fits."""
    played = []
    for step in steps:
        if not _fits(stepper, step):
            break
        try:
            played.append(_play(stepper, step))
        except Refused:
            break
    return played


def _correction(index: int, old: Sequence[Step], new: Step, dropped: int) -> Step:
    before, after = (" ".join(map(str, step.value)) for step in (old[0], new))
    change = "" if old[0].source in STAND_INS else f": {before} is now {after}"
    text = f"Corrected {new.label}{change}." if new.private_to is None else "Corrected a secret roll."
    if dropped:
        text += f" {_no_longer_fit(dropped)}"
    events = (Event("corrected", text, None, {"dropped": dropped}),)
    return Step("correction", value={"index": index, "replaced": to_plain(old)}, label="the correction", events=events)


def _no_longer_fit(count: int) -> str:
    answers = "The next answer no longer fits" if count == 1 else f"The next {count} answers no longer fit"
    return f"{answers}, so play goes on from here."


def _summary(stepper: Stepper[Any], serial: int) -> Summary:
    ruleset, over = stepper.ruleset, stepper.prompt is None
    names = ", ".join(ruleset.names(stepper.state))
    return Summary(ruleset.name, names, serial, over, ruleset.roster_entries(stepper.state) if over else ())
