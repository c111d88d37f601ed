"""Keeps track of each die that has come to rest: whether it still shows, and if not, how it left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from vision.dice.reading import Die
from vision.pictures import Box, Picture
from vision.throws import evidence
from vision.throws.evidence import Arrival
from vision.throws.history import History
from vision.throws.patches import boxes_apart, patch, similarity
from vision.throws.rule import Newcomer, Origin, nudged
from vision.throws.search import REST_S, SAME_PLACE_BOXES
from vision.throws.stillness import Cells

STILL_SHOWS = 0.75  # The similarity from which a place shows the same die as before.
JUST_AS_IT_LAY = 0.95  # The same for a die that seemed to roll there.
SLIDE_S = 0.55  # No hand picks a die up and throws it to rest as quickly as this.
ON_ITS_WAY_S = 3.0  # For this long, a die that has left its place may turn up in another.
REMEMBERED_S = 120.0  # For this long, a die that is uncovered just as it lay is known again.


@dataclass(eq=False)
class Track:
    """One die in one place. It was last seen there at `seen_s`, and `vacated_s` is when the place showed without it.

    `arrival` is set until the die has been judged. `touched` means that the hand that brought it has not let go yet.
    `sources` are the dice from before that could have got here without leaving the mat.
    """

    die: Die
    look: Picture
    found_s: float
    seen_s: float
    arrival: Arrival | None = None
    touched: bool = False
    shows: bool = True
    left_by_hand: bool = False
    vacated_s: float = math.inf
    sources: list["Track"] = field(default_factory=list)

    @property
    def vacated(self) -> bool:
        return self.vacated_s < math.inf


class DiceTracker:
    def __init__(self, history: History, picture: Picture, lying: Sequence[Die]) -> None:
        self._history, self._started_s = history, history.now.time_s
        self._tracks = [Track(die, patch(picture, die.box), self._started_s, self._started_s) for die in lying]

    @property
    def showing(self) -> list[Box]:
        return [track.die.box for track in self._tracks if track.shows]

    @property
    def occupied(self) -> list[Box]:
        """The places of the dice that show, or may be hidden."""
        return [track.die.box for track in self._tracks if not track.vacated]

    @property
    def unjudged(self) -> list[Track]:
        return [track for track in self._tracks if track.arrival is not None]

    @property
    def all_accounted_for(self) -> bool:
        """Whether every die has been judged, and none is hidden or on its way."""
        now_s = self._history.now.time_s
        return all(not each.arrival and (each.shows or now_s - each.vacated_s > ON_ITS_WAY_S) for each in self._tracks)

    def knows(self, box: Box) -> bool:
        return any(boxes_apart(known, box) < SAME_PLACE_BOXES for known in self.showing)

    def look(self, picture: Picture, active: Cells) -> None:
        """Check on the dice in the part of the newest frame that has moved lately."""
        history = self._history
        for track in self._tracks:
            if not track.vacated and active[history.cells([track.die.box])].any():
                showed, track.shows = track.shows, similarity(track.look, patch(picture, track.die.box)) >= STILL_SHOWS
                if showed and not track.shows:
                    track.left_by_hand = any(self._hand_at(history.snapshots[at].foreground, track) for at in (-2, -1))

    def update(self) -> None:
        """Call it for every frame, after any `look`."""
        now = self._history.now
        for track in self._tracks:
            if track.shows:
                track.seen_s = now.time_s
                track.touched = track.touched and self._hand_at(now.solid & now.arms, track)
            elif not track.vacated and not self._hand_at(now.foreground, track, reach=-0.2):
                track.vacated_s = now.time_s
        self._tracks = [track for track in self._tracks if not self._is_obsolete(track)]

    def add(self, dice: Sequence[Die], picture: Picture) -> None:
        """Take dice that lie still where none was showing."""
        history, now_s = self._history, self._history.now.time_s
        tracks = [Track(die, patch(picture, die.box), now_s, now_s) for die in dice]
        missing = [track for track in self._tracks if not track.shows]
        self._tracks += tracks
        for track in tracks:
            box = track.die.box
            lay_here = [old for old in missing if boxes_apart(old.die.box, box) < SAME_PLACE_BOXES]
            since_s = max((old.seen_s for old in lay_here), default=-math.inf)
            came = evidence.arrival(history, box, since_s, self.showing) if evidence.stands_out(history, box) else None
            same = next((old for old in lay_here if came is None or self._lies_as(old, came, picture)), None)
            if same is not None:
                self._tracks.remove(track)
                missing.remove(same)
                same.shows, same.vacated_s = True, math.inf
                same.look = patch(picture, same.die.box)
            elif came is not None:
                track.arrival = came
                track.touched = came.by_hand
                track.sources = [old for old in missing if self._could_have_come(old, box, came)]
            elif track.die.doubt == "unclear":
                self._tracks.remove(track)  # It was never seen to come, so it may be only the mat's print.

    def take(self, tracks: Sequence[Track]) -> list[Newcomer]:
        """The evidence on these unjudged dice, which count as lying there from now on."""
        # One that was knocked on by a later die of its own throw had not come to rest after all.
        knocked = {old for track in tracks for old in track.sources if old in tracks and _is_loose(old, track)}
        newcomers = []
        for track in tracks:
            assert track.arrival is not None
            if track not in knocked:
                sources = [old for old in track.sources if old in self._tracks and not old.shows and old not in knocked]
                origins = tuple(Origin(old.die, _is_loose(old, track)) for old in sources)
                newcomers.append(Newcomer(nudged(track.die) if track.touched else track.die, track.arrival, origins))
        for track in tracks:
            track.arrival, track.touched, track.sources = None, False, []
        self._tracks = [track for track in self._tracks if track not in knocked]
        return newcomers

    def forget(self, dice: Sequence[Die]) -> None:
        """These dice have turned up elsewhere. One whose place is still hidden may be there all the same."""
        self._tracks = [track for track in self._tracks if not (track.vacated and track.die in dice)]

    def _hand_at(self, mask: Cells, track: Track, reach: float = evidence.TOUCH_BOXES) -> bool:
        return evidence.hand_at(self._history, mask, track.die.box, self.showing, reach)

    def _is_obsolete(self, track: Track) -> bool:
        """A die that never left the hand was never on the table, and a glimpse past a finger is no second die."""
        if track.arrival is None:
            never_rested = not track.shows and track.seen_s < self._started_s + REST_S
            return never_rested or track.seen_s < self._history.now.time_s - REMEMBERED_S
        twins = (old for old in track.sources if boxes_apart(old.die.box, track.die.box) < SAME_PLACE_BOXES)
        return (track.touched and not track.shows) or any(old.shows for old in twins)

    def _lies_as(self, old: Track, came: Arrival, picture: Picture) -> bool:
        """No throw lands just as a die lay a moment ago."""
        lately = came.by_hand or came.time_s - old.vacated_s < ON_ITS_WAY_S
        least = STILL_SHOWS if came.by_hand else JUST_AS_IT_LAY
        return lately and similarity(old.look, patch(picture, old.die.box)) >= least

    def _could_have_come(self, old: Track, box: Box, came: Arrival) -> bool:
        in_time = old.seen_s < came.time_s < old.vacated_s + ON_ITS_WAY_S
        return in_time and evidence.path_never_clear(self._history, old.die.box, box, old.seen_s, came.time_s)


def _is_loose(old: Track, new: Track) -> bool:
    """Whether a die left its place with no hand on it, or too lately to have been picked up and thrown."""
    assert new.arrival is not None
    return old.vacated and (not old.left_by_hand or new.arrival.time_s - old.seen_s < SLIDE_S)
