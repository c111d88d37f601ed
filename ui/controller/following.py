"""Keeps the camera's names on the right clay as a match goes on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from hardware.sensors.interface import Enrolled, Sensors, Surveyed, TrackerMemory
from hardware.storage.saves import MatchStore
from rules.events import Event
from rules.log import Entry
from rules.views import Figure, View
from ui.controller.facts import EventFacts
from ui.controller.tracks import Tracks
from vision.figures.survey import Point

_MEMORY = "tracker"


def portrait_of(store: MatchStore, seat: str) -> bytes:
    """The PNG of the clay that a seat last enrolled; empty if it never did."""
    return store.attachment(f"portrait/{seat}")


def photo_of(store: MatchStore, seat: str) -> bytes:
    """The PNG that was taken of a seat's creature on purpose; empty if there is none."""
    return store.attachment(f"photo/{seat}")


def likeness_of(store: MatchStore, seat: str) -> bytes:
    return photo_of(store, seat) or portrait_of(store, seat)


@dataclass(frozen=True)
class Winners:
    """The clay that outlives a match: a figure's id and portrait by its seat's number, and the tracker's memory.

    `photos` go by seat number too.
    """

    figures: Mapping[int, tuple[str, bytes]]
    memory: bytes
    photos: Mapping[int, bytes]


@dataclass(frozen=True)
class _Placing:
    """An event that sent figures elsewhere, with where they were accounted for and, for a swap, the camera's memory."""

    step: int
    event: Event
    starts: dict[str, Point | None]
    memory: bytes


class Following:
    """Which figures the camera follows. `error` says why the last enrolment failed.

    `earlier_photo` gives the photo that a new seat's character had in its last match.
    """

    def __init__(self, sensors: Sensors, store: MatchStore, view: View, earlier_photo: Callable[[str], bytes]) -> None:
        self.tracks = Tracks()
        self.error: str | None = None
        self._sensors = sensors
        self._store = store
        self._view = view
        self._earlier_photo = earlier_photo
        self._placings: list[_Placing] = []
        self._memory = TrackerMemory(store.attachment(_MEMORY))
        sensors.recall(self._memory)

    @property
    def unenrolled(self) -> tuple[Figure, ...]:
        """Figures that the camera could follow, after one tap each."""
        if not self._sensors.status.measures:
            return ()
        return tuple(figure for figure in self._view.figures if figure.id not in self.tracks.survey.figures)

    def can_measure(self, figures: tuple[str, ...]) -> bool:
        """False where a player never enrolled: that table measures by hand, and is not nagged."""
        seats = {figure.id: figure.seat for figure in self._view.figures}
        enrolled = all(figure in seats and portrait_of(self._store, seats[figure]) for figure in figures)
        return bool(figures) and enrolled and self._sensors.status.measures

    def see(self, surveyed: Surveyed) -> None:
        self.tracks.see(surveyed.survey)
        if surveyed.memory is not None:
            self._store.attach(_MEMORY, self._memory.data)

    def enrolled(self, outcome: Enrolled) -> None:
        self.error = outcome.error
        seat = next((figure.seat for figure in self._view.figures if figure.id == outcome.figure), None)
        if outcome.error is None and seat is not None:
            self._store.attach(f"portrait/{seat}", outcome.portrait)

    def set_photo(self, seat: str, png: bytes) -> None:
        self._store.attach(f"photo/{seat}", png)

    def winners(self) -> Winners:
        """Not the halves of a divided one, which will be pressed together again."""
        seats = {seat.id: seat for seat in self._view.seats if seat.id in self._view.winners}
        figures = {
            seat.number: (figure.id, portrait)
            for figure in self._view.figures
            if (seat := seats.get(figure.seat)) and figure.name == seat.name
            if (portrait := portrait_of(self._store, seat.id))
        }
        photos = {seat.number: photo for seat in seats.values() if (photo := photo_of(self._store, seat.id))}
        return Winners(figures, self._memory.data, photos)

    def welcome(self, winners: Winners) -> None:
        """Go on following the last match's winners. Each goes by its seat's id until the seat has a figure."""
        names = {}
        for seat in self._view.seats:
            if seat.number in winners.photos:
                self.set_photo(seat.id, winners.photos[seat.number])
            if seat.number in winners.figures:
                figure, portrait = winners.figures[seat.number]
                names[figure] = seat.id
                self._store.attach(f"portrait/{seat.id}", portrait)
        self._rename(winners.memory, names, alone=True)

    def keep_up(self, view: View, step: int, events: Sequence[Event]) -> None:
        """Follow a step of the match."""
        for seat in {seat.id for seat in view.seats} - {seat.id for seat in self._view.seats}:
            # A seat that was undone may have had this id, and left its photo.
            if (photo := self._earlier_photo(seat)) != photo_of(self._store, seat):
                self.set_photo(seat, photo)
        self._turn_to(view, [figure for event in events for figure in EventFacts.of(event).replaced])
        for event in events:
            self._expect(step, event)

    def go_back(self, view: View, index: int, rewritten: Sequence[Entry]) -> None:
        """Follow an undo or a correction, after which the log from `index` on reads as `rewritten`."""
        told = [(entry.index, event) for entry in rewritten for event in entry.events]
        self._turn_to(view, [])
        self.tracks.take_back(rewritten[-1].index + 1 if rewritten else index)
        for placing in self._placings[::-1]:
            if placing.step >= index and (placing.step, placing.event) not in told:
                self._withdraw(placing)
        for step, event in told:
            if all((placing.step, placing.event) != (step, event) for placing in self._placings):
                self._expect(step, event)

    def _expect(self, step: int, event: Event) -> None:
        if not event.placed:
            return
        swap = EventFacts.of(event).swapped
        starts = {figure: self.tracks.expect_displaced(figure) for figure in event.placed}
        self._placings.append(_Placing(step, event, starts, self._memory.data if swap else b""))
        if swap:
            self._sensors.swap(*swap)

    def _withdraw(self, placing: _Placing) -> None:
        """Whether or not the clay was exchanged meanwhile, the camera's older memory has each name in its old place."""
        self._placings.remove(placing)
        if placing.memory:
            self._recall(placing.memory)
        for figure, start in placing.starts.items():
            self.tracks.put_back(figure, start)

    def _turn_to(self, view: View, replaced: Sequence[str]) -> None:
        before, self._view = self._view, view
        if view.active != before.active:
            self.tracks.new_turn()
        self._pass_on_portraits(before, view)
        # Once a seat's clay has split or changed shape, nobody can say which piece the old name belongs to.
        known, standing = ({figure.id for figure in each.figures} for each in (before, view))
        reshaped = {figure.seat for figure in view.figures if figure.id not in known}
        for figure in before.figures:
            if figure.id not in standing or figure.seat in reshaped or figure.id in replaced:
                self._sensors.forget(figure.id)
                self.tracks.forget(figure.id)
        if before.phase == "set_up":
            back = {
                each.seat: each.id
                for each in view.figures
                if each.id not in known and portrait_of(self._store, each.seat)
            }
            self._rename(self._memory.data, back)

    def _rename(self, memory: bytes, names: Mapping[str, str], *, alone: bool = False) -> None:
        if memory and names:
            from vision.figures.memory import renamed  # It loads OpenCV.

            self._recall(renamed(memory, names, alone=alone))

    def _recall(self, memory: bytes) -> None:
        self._memory = TrackerMemory(memory)
        self._store.attach(_MEMORY, memory)
        self._sensors.recall(self._memory)

    def _pass_on_portraits(self, before: View, after: View) -> None:
        """A portrait goes with its clay when players trade figures."""
        seats = {figure.id: figure.seat for figure in before.figures}
        traded = [figure for figure in after.figures if seats.get(figure.id, figure.seat) != figure.seat]
        pictures = {
            f"{kind}/{figure.seat}": self._store.attachment(f"{kind}/{seats[figure.id]}")
            for figure in traded
            for kind in ("portrait", "photo")
        }
        for name, picture in pictures.items():
            self._store.attach(name, picture)
