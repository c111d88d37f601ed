"""Keeps the camera's names on the right clay as a match goes on."""

from collections.abc import Iterable

from hardware.saves import MatchShelf
from hardware.sensors import Enrolled, Sensors, Surveyed
from rules.events import Event
from rules.views import Figure, View
from ui.tracks import Tracks

_MEMORY = "tracker"


def portrait_of(shelf: MatchShelf, seat: str) -> bytes:
    """The PNG of the clay that a seat last enrolled; empty if it never did."""
    return shelf.attachment(f"portrait/{seat}")


class Following:
    """Which figures the camera follows. `trouble` says why the last enrolment failed."""

    def __init__(self, sensors: Sensors, shelf: MatchShelf, view: View) -> None:
        self.tracks = Tracks()
        self.trouble: str | None = None
        self._sensors = sensors
        self._shelf = shelf
        self._view = view
        sensors.recall(shelf.attachment(_MEMORY))

    @property
    def unenrolled(self) -> tuple[Figure, ...]:
        """Figures that the camera could follow, after one tap each."""
        if not self._sensors.status.measures:
            return ()
        return tuple(figure for figure in self._view.figures if figure.id not in self.tracks.survey.figures)

    def can_measure(self, figures: tuple[str, ...]) -> bool:
        """False where a player never enrolled: that table measures by hand, and is not nagged."""
        seats = {figure.id: figure.seat for figure in self._view.figures}
        enrolled = all(figure in seats and portrait_of(self._shelf, seats[figure]) for figure in figures)
        return bool(figures) and enrolled and self._sensors.status.measures

    def see(self, surveyed: Surveyed) -> None:
        self.tracks.see(surveyed.survey)
        if surveyed.memory:
            self._shelf.attach(_MEMORY, surveyed.memory)

    def enrolled(self, outcome: Enrolled) -> None:
        self.trouble = outcome.trouble
        seat = next((figure.seat for figure in self._view.figures if figure.id == outcome.figure), None)
        if outcome.trouble is None and seat is not None:
            self._shelf.attach(f"portrait/{seat}", outcome.portrait)

    def keep_up(self, view: View, events: Iterable[Event]) -> None:
        """Follow a step of the match."""
        before, self._view = self._view, view
        if view.active != before.active:
            self.tracks.new_turn()
        replaced: list[str] = []
        for event in events:
            replaced += event.facts.get("replaced", ())
            self.tracks.expect_displaced([*event.facts.get("displaced", ()), *event.facts.get("swapped", ())])
            if "swapped" in event.facts:
                self._sensors.swap(*event.facts["swapped"])
        self._pass_on_portraits(before, view)
        # Once a seat's clay has split or changed shape, nobody can say which piece the old name belongs to.
        known, standing = ({figure.id for figure in each.figures} for each in (before, view))
        reshaped = {figure.seat for figure in view.figures if figure.id not in known}
        for figure in before.figures:
            if figure.id not in standing or figure.seat in reshaped or figure.id in replaced:
                self._sensors.forget(figure.id)
                self.tracks.forget(figure.id)

    def _pass_on_portraits(self, before: View, after: View) -> None:
        """A portrait goes with its clay when players trade figures."""
        seats = {figure.id: figure.seat for figure in before.figures}
        traded = [figure for figure in after.figures if seats.get(figure.id, figure.seat) != figure.seat]
        portraits = {figure.seat: portrait_of(self._shelf, seats[figure.id]) for figure in traded}
        for seat, portrait in portraits.items():
            self._shelf.attach(f"portrait/{seat}", portrait)
