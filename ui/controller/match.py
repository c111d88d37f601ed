"""The one door to a match. Secrecy, permission and staleness are decided here, for every front end."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.events import Event
from rules.log import Entry
from rules.prompts import Choice, Refused
from rules.stepper import Stepper
from rules.views import View
from ui.controller import commands
from ui.controller.commands import Command
from ui.controller.coordinator import Coordinator
from ui.controller.following import likeness_of
from ui.controller.views import CameraView, MatchView, Refusal, Viewer

CLOSED = "That match is no longer open."
STALE = "That was meant for an earlier question."
NO_SUCH_SEAT = "Nobody sits in that seat."
TABLE_ONLY = "Only the kiosk can do that."
NOT_YOURS = "That question is for another player."


class Match:
    """Call it from the one thread that steps the referee. A view is the very same object until something changes."""

    def __init__(self, coordinator: Coordinator) -> None:
        self.name = coordinator.name
        self.game = coordinator.referee.ruleset.name
        self.title = coordinator.referee.ruleset.title
        self.health_name = coordinator.referee.ruleset.health_name
        self._coordinator, self._referee = coordinator, coordinator.referee
        self._views: dict[Viewer, tuple[int, MatchView]] = {}
        self._steps: dict[Viewer, MatchView] = {}

    def view(self, viewer: Viewer) -> MatchView:
        revision = self._coordinator.revision
        if viewer not in self._views or self._views[viewer][0] != revision:
            self._views[viewer] = revision, self._look(viewer)
        return self._views[viewer][1]

    def events(self, viewer: Viewer, cursor: int | None = 0) -> tuple[tuple[Event, ...], int]:
        """What the viewer was told since `cursor`, and the next cursor. 0 is the match's opening, and None is now."""
        return self._coordinator.feed.since(viewer, cursor)

    def submit(self, viewer: Viewer, serial: int, command: Command) -> Refusal | None:
        """Carry out a command that was made on seeing question `serial`, or say why nothing has changed."""
        if (why := self._forbids(viewer, serial, command)) is not None:
            return Refusal(why, viewer=viewer)
        coordinator = self._coordinator
        if isinstance(command, commands.SetPhoto):
            return self._set_photo(viewer, command)
        standing, asked_alone = coordinator.refusal, self.view(viewer).private_to == viewer
        if self._carry_out(command):
            return None
        assert coordinator.refusal is not None
        refusal = replace(coordinator.refusal, viewer=viewer)
        # What a seat tries on a public question must not disturb the table, which alone may overrule it.
        coordinator.refusal = refusal if viewer is None or asked_alone else standing
        return refusal if coordinator.refusal is refusal else replace(refusal, can_allow=False)

    def poll(self) -> bool:
        """Act on what the devices have sent. True if there is something new to show."""
        return self._coordinator.poll()

    # The past, and pictures: too large for a view, and read only when they are shown.

    def log(self, viewer: Viewer, start: int = 0, stop: int | None = None) -> list[Entry]:
        return self._referee.log(viewer, start, stop)

    def history(self) -> Iterator[tuple[int, View]]:
        """The public view after each step that finished an action, with that step's index."""
        return self._referee.history()

    def rehearse(self, steps: int | None = None, seed: str | None = None) -> Stepper[Any]:
        """A copy to try answers on, now or after `steps`. It holds every secret, so it is not for front ends."""
        return self._referee.fork(self._referee.steps if steps is None else steps, seed)

    def portrait(self, seat: str) -> bytes:
        """A PNG of the seat's creature; empty if there is none."""
        return likeness_of(self._coordinator.store, seat)

    @property
    def updated(self) -> float:
        """When the last step was saved, in seconds since the epoch."""
        return self._coordinator.store.updated

    @property
    def digest(self) -> str:
        """Equal for two matches that stand at the same point. It depends on secrets, so it is for scripts alone."""
        return self._referee.digest

    def _set_photo(self, viewer: Viewer, command: commands.SetPhoto) -> Refusal | None:
        from ui.controller.photos import round_photo  # Terminal play starts without Pillow.

        try:
            self._coordinator.following.set_photo(command.seat, round_photo(command.picture))
        except Refused as refused:
            return Refusal(str(refused), viewer=viewer)
        self._coordinator.revision += 1
        return None

    def _look(self, viewer: Viewer) -> MatchView:
        coordinator = self._coordinator
        if viewer not in self._steps or self._steps[viewer].serial != self._referee.serial:
            self._steps[viewer] = self._step(viewer)
        refusal = coordinator.refusal
        view = replace(self._steps[viewer], refusal=refusal if refusal and refusal.viewer == viewer else None)
        if viewer is not None:
            return view
        tracks = coordinator.following.tracks
        camera = CameraView(
            coordinator.sensors.hand,
            tracks.survey,
            {figure: place for figure in tracks.survey.figures if (place := tracks.place(figure)) is not None},
            tuple(tracks.paths),
            coordinator.counted,
            coordinator.following.unenrolled,
            coordinator.following.error,
        )
        return replace(
            view,
            rewrites=coordinator.rewrites,
            doubt=coordinator.doubt,
            measure=coordinator.measure,
            offers_throw=coordinator.offers_throw,
            camera=camera,
            devices=coordinator.status,
            save_error=coordinator.store.error,
        )

    def _step(self, viewer: Viewer) -> MatchView:
        """The part of a view that only a step of the match changes."""
        referee, question = self._referee, self._referee.question
        private_to = None if question is None else question.prompt.private_to
        game = self._coordinator.view if viewer is None else referee.view(viewer)
        view = MatchView(game=game, serial=referee.serial, over=question is None, private_to=private_to)
        if question is not None and private_to in (None, viewer):
            dice = self._coordinator.dice_wanted
            view = replace(view, prompt=question.prompt, faces_so_far=question.faces_so_far, dice_wanted=dice)
        if viewer is None and not self._coordinator.closed:
            view = replace(view, steps=referee.steps, undo_label=referee.undo_label, fixes=referee.fixes())
        return view

    def _forbids(self, viewer: Viewer, serial: int, command: Command) -> str | None:
        if self._coordinator.closed:
            return CLOSED
        if isinstance(command, commands.SetPhoto):
            if all(seat.id != command.seat for seat in self.view(None).game.seats):
                return NO_SUCH_SEAT
            return None if viewer in (None, command.seat) else NOT_YOURS
        if serial != self._referee.serial:
            return STALE
        table = self.view(None)
        if not isinstance(command, commands.Reply):
            return None if viewer is None else TABLE_ONLY
        if table.private_to is not None:
            own_refusal = viewer is None and isinstance(command, commands.Dismiss) and table.refusal is not None
            return None if viewer == table.private_to or own_refusal else NOT_YOURS
        if viewer is None:
            return None
        if all(seat.id != viewer for seat in table.game.seats):
            return NO_SUCH_SEAT
        if isinstance(command, commands.AllowAnyway | commands.Dismiss) or getattr(command, "overrule", False):
            return TABLE_ONLY
        return None if viewer == _actor(table, command) else NOT_YOURS

    def _carry_out(self, command: Command) -> bool:
        coordinator = self._coordinator
        match command:
            case commands.Answer(value, joined, overrule):
                return coordinator.answer(value, joined=joined, overrule=overrule)
            case commands.Throw(faces, source):
                return coordinator.throw(faces, source)
            case commands.RollForMe():
                return coordinator.roll_for_me()
            case commands.AllowAnyway():
                return coordinator.allow_anyway()
            case commands.Undo():
                return coordinator.undo()
            case commands.Correct(index, faces, source):
                return coordinator.correct(index, faces, source)
            case commands.MakeFix(fix_id, value):
                return coordinator.fix(fix_id, value)
            case commands.Dismiss():
                coordinator.dismiss()
            case commands.Enrol(figure, x_px, y_px):
                coordinator.enrol(figure, x_px, y_px)
            case commands.Resurvey():
                coordinator.resurvey()
            case commands.OfferThrow(on):
                coordinator.offer_throw(on)
        return True


def _actor(table: MatchView, command: Command) -> str | None:
    """The seat that may give this reply to a public question. An option may be another player's, as a counter is."""
    prompt = table.prompt
    if isinstance(prompt, Choice):
        picked = command.value if isinstance(command, commands.Answer) else prompt.on_throw and prompt.on_throw.option
        return next((option.actor for option in prompt.options if option.id == picked), None) or prompt.actor
    return None if prompt is None else prompt.actor
