"""A match as a shared screen plays it, through the same three verbs as any other front end."""

from collections.abc import Sequence
from typing import Any

from rules.dice import Dice
from rules.events import Event
from rules.journal import Source
from rules.log import Entry
from rules.prompts import Prompt
from rules.views import View
from ui.controller import commands
from ui.controller.match import Match
from ui.controller.throws import Doubt
from ui.controller.views import CameraView, Refusal, Viewer


class TableClient:
    """For the kiosk and the terminal. It views as the table, and as one seat while that seat's question is uncovered.

    `view` is the table's as of the last `refresh`, and every command carries its serial, so none can answer a
    question that has not been shown. Commands return whether they were taken; if not, `refusal` says why.
    `revision` goes up with each new view.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self.view = self.asked = match.view(None)
        self.revision = 0
        self._looking: str | None = None
        self._cursors: dict[Viewer, int] = {}
        self._turned_away: Refusal | None = None

    @property
    def looking(self) -> str | None:
        """The seat whose private questions are uncovered. They are covered again once anybody else is asked."""
        return self._looking

    @property
    def prompt(self) -> Prompt[Any] | None:
        return self.asked.prompt

    @property
    def dice_wanted(self) -> Dice | None:
        return self.asked.dice_wanted

    @property
    def doubt(self) -> Doubt | None:
        return self.view.doubt

    @property
    def camera(self) -> CameraView:
        return self.view.camera

    @property
    def refusal(self) -> Refusal | None:
        return self._turned_away or self.asked.refusal or self.view.refusal

    def refresh(self) -> None:
        """Take in whatever has changed. `asked` is the view in which the open question is put."""
        view = self.match.view(None)
        self.revision += view is not self.view
        if view.serial != self.view.serial:
            self._turned_away = None
        if view.private_to != self._looking:
            self._looking = None
        self.view, self.asked = view, self.match.view(self._looking)

    def uncover(self) -> None:
        """Let the seat whose private question is open see and answer it."""
        self._looking = self.view.private_to
        self.refresh()

    def cover(self) -> None:
        self._looking = None
        self.refresh()

    def peek(self, seat: str) -> View:
        """The match as that seat knows it, secrets and all."""
        return self.match.view(seat).game

    def take_news(self) -> tuple[Event, ...]:
        """The public events since the last call."""
        return self._take(None)

    def take_whispers(self, seat: str) -> tuple[Event, ...]:
        """What that seat alone was told since the last call for it."""
        return tuple(event for event in self._take(seat) if event.private_to is not None)

    def portrait(self, seat: str) -> bytes:
        return self.match.portrait(seat)

    def log(self, start: int = 0, stop: int | None = None) -> list[Entry]:
        return self.match.log(None, start, stop)

    def submit(self, command: commands.Command) -> bool:
        viewer = self._looking if isinstance(command, commands.Reply) else None
        if isinstance(command, commands.Dismiss) and self.view.refusal is not None:
            viewer = None
        refusal = self.match.submit(viewer, self.view.serial, command)
        if refusal is None and isinstance(command, commands.Undo | commands.Correct | commands.MakeFix):
            self._looking = None
        self.refresh()
        self._turned_away = None if refusal is self.asked.refusal or refusal is self.view.refusal else refusal
        return refusal is None

    def answer(self, value: object, *, joined: bool = False) -> bool:
        return self.submit(commands.Answer(value, joined))

    def throw(self, faces: Sequence[int], source: Source = "hand") -> bool:
        return self.submit(commands.Throw(tuple(faces), source))

    def roll_for_me(self) -> bool:
        return self.submit(commands.RollForMe())

    def allow_anyway(self) -> bool:
        return self.submit(commands.AllowAnyway())

    def dismiss(self) -> None:
        self.submit(commands.Dismiss())
        self._turned_away = None

    def undo(self) -> bool:
        return self.submit(commands.Undo())

    def correct(self, index: int, faces: Sequence[int], source: Source = "hand") -> bool:
        return self.submit(commands.Correct(index, tuple(faces), source))

    def fix(self, fix_id: str, value: object = None) -> bool:
        return self.submit(commands.MakeFix(fix_id, value))

    def _take(self, viewer: Viewer) -> tuple[Event, ...]:
        events, self._cursors[viewer] = self.match.events(viewer, self._cursors.get(viewer, 0))
        return events
