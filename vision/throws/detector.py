"""Turns a stream of frames into throws: each one once, when it has come to rest."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from vision.dice.finder import SMALL_PX
from vision.dice.reader import BOX_WIDTHS, read_dice
from vision.dice.reading import Die
from vision.dice.study import SIZE_SPREAD
from vision.pictures import Box, Picture, encode_jpeg, shrink
from vision.throws import evidence, rule
from vision.throws.evidence import Arrival
from vision.throws.history import BACKGROUND_AFTER_S, History
from vision.throws.jpeg import Jpeg, pixels
from vision.throws.patches import around, centre
from vision.throws.search import REST_S, Search
from vision.throws.stillness import Cells, Motion, Stillness
from vision.throws.tracker import DiceTracker, Track

CROP_PX = 240
ACTIVE_S = 0.55  # For this long after movement, a place is searched for dice.
PATIENCE_S = 3.0  # How long dice at rest wait for another that may still be rolling.
UNCOVERING_S = 0.25  # How long dice that a hand uncovered wait for it to uncover more.
CLEARER_S = 0.65  # How long a doubtful die is read again, while a shadow passes or the camera finds its focus.
RETRY_S = 0.45  # How often something new on the mat is searched again, until it is a die or has become background.
ONE_THROW_S = 1.0  # Dice that are uncovered this soon after others stopped are of the same throw.


@dataclass(frozen=True)
class Throw:
    """The dice that were just thrown, and a small JPEG of them."""

    dice: tuple[Die, ...]
    picture: bytes


def throw_in(picture: Picture, sides: int = 6) -> Throw | None:
    """All the dice in one photograph, taken as a throw."""
    return _throw(picture, read_dice(picture, sides).dice)


def _throw(picture: Picture, dice: Sequence[Die]) -> Throw | None:
    if not dice:
        return None
    left, top, right, bottom = around([die.box for die in dice])
    margin = (dice[0].box[2] - dice[0].box[0]) // 2
    crop = picture[max(0, top - margin) : bottom + margin, max(0, left - margin) : right + margin]
    return Throw(tuple(sorted(dice, key=lambda die: die.box)), encode_jpeg(shrink(crop, CROP_PX)))


class ThrowWatcher:
    """Feed it the frames that a `FramePacer` takes, whether or not a roll is open, and leave them unchanged afterwards.

    With a `tray`, all else in the frame is ignored. `motion` is the verdict on the last frame, or on its tray.
    """

    def __init__(self, tray: Box | None = None, sides: int = 6, die_px: float | None = None) -> None:
        self.motion = Motion()
        self.sides, self.die_px = sides, die_px
        self._tray = tray
        self._stillness = Stillness(region=tray)
        self._frames: deque[tuple[float, Picture | Jpeg]] = deque(maxlen=3)
        self._table: tuple[History, DiceTracker] | None = None
        self._opened_s = math.inf
        self._thrown_s = self._searched_s = -math.inf
        self._unsettled: Sequence[Box] = ()
        self._portrait: Picture | None = None

    @property
    def between_throws(self) -> bool:
        """Whether a new watcher, begun on the last frame, would know all that this one does about the dice."""
        if self._table is None:
            return True
        history, tracker = self._table
        return tracker.all_accounted_for and not self._unsettled and history.now.time_s - self._thrown_s > ONE_THROW_S

    @property
    def moved(self) -> bool:
        """Whether anything moved between the last two frames."""
        return self._table is not None and bool(self._table[0].now.moving.any())

    def open(self, sides: int, time_s: float) -> None:
        """Dice that come to rest after `time_s` are a throw, until `close`."""
        if sides != self.sides:
            self.sides, self.die_px, self._table = sides, None, None
            if self._frames:
                self._table = self._take_stock()
        self._opened_s = time_s

    def close(self) -> None:
        self._opened_s = math.inf

    def see(self, image: Picture | Jpeg, time_s: float) -> Throw | None:
        """Take the frame captured at `time_s`, and return the throw that it completes, if any."""
        if self._frames and image.shape != self._frames[-1][1].shape:
            self._frames.clear()
            self._table = self.die_px = None
        self.motion = self._stillness.see(image, time_s)
        if self._stillness.stalled and self._frames:
            return None
        self._frames.append((time_s, image))
        if self._table is None:
            self._table = self._take_stock()
            return None
        history, tracker = self._table
        history.add(self._stillness.thumbnail, self._stillness.moving, time_s)
        active = history.moved_after(min(time_s - ACTIVE_S, self._frames[0][0] - 1e-6))
        if self._searched_s < time_s - RETRY_S and history.moved_after(time_s - BACKGROUND_AFTER_S).any():
            active |= history.unexplained(tracker.occupied)
            self._searched_s = time_s
        self._unsettled = ()
        if active.any():
            tracker.look(self._picture, active)
            self._find_dice(history, tracker, active)
        tracker.update()
        history.learn_background(tracker.occupied)
        ready = self._ready(history, tracker)
        return self._report(tracker, ready) if ready and self._check(history, ready) else None

    def finish(self) -> Throw | None:
        """No more frames will come, so dice at rest wait for no others."""
        free = [] if self._table is None else [track for track in self._table[1].unjudged if not track.touched]
        return self._report(self._table[1], free) if self._table is not None and free else None

    @property
    def _picture(self) -> Picture:
        return pixels(self._frames[-1][1])

    @property
    def _region(self) -> Box:
        height, width = self._frames[-1][1].shape[:2]
        return self._tray or (0, 0, width, height)

    def _take_stock(self) -> tuple[History, DiceTracker]:
        """Whatever lies in the first frame was not thrown for us. What is unclear there may be only the mat's print."""
        dice = read_dice(self._picture, self.sides, within=self._tray).dice
        lying = [die for die in dice if self._inside(die.box) and die.doubt != "unclear"]
        history = History(self._region, self._stillness.thumbnail, self._frames[-1][0], [die.box for die in lying])
        return history, DiceTracker(history, self._picture, lying)

    def _inside(self, box: Box) -> bool:
        (x, y), (left, top, right, bottom) = centre(box), self._region
        return left <= x < right and top <= y < bottom

    def _search(self, history: History) -> Search:
        frames = list(self._frames)
        frames = frames[-2:] if frames[-1][0] - frames[-2][0] >= REST_S else frames
        tiny_px = self.die_px if self.die_px and self.die_px < SMALL_PX else None
        return Search(history, [pixels(image) for _, image in frames], frames[0][0], self.sides, tiny_px)

    def _find_dice(self, history: History, tracker: DiceTracker, active: Cells) -> None:
        searched = active & history.now.foreground & ~history.cells(tracker.showing, 0.1)
        if not searched.any():
            return

        def is_new(box: Box) -> bool:
            return self._inside(box) and not tracker.knows(box) and bool(active[history.cells([box])].any())

        found = self._search(history).run(searched, is_new)
        self._unsettled = found.unsettled
        if found.dice:
            tracker.add(found.dice, self._picture)
            self._portrait = self._picture

    def _ready(self, history: History, tracker: DiceTracker) -> list[Track]:
        """The dice to judge now. Those of one throw wait for each other, and still count if they are gathered."""
        stopped_s = {track: track.arrival.time_s for track in tracker.unjudged if track.arrival}
        rolled_s = [stopped_s[track] for track in stopped_s if track.arrival and not track.arrival.by_hand]
        ready = []
        for track, time_s in stopped_s.items():
            in_company = any(abs(time_s - each) < ONE_THROW_S for each in rolled_s)
            if in_company and track.touched:
                track.touched = evidence.in_a_hand(history, history.now, track.die.box, tracker.showing)
            if in_company or not track.touched:
                ready.append(track)
        if not ready:
            return []
        waited_s = [history.now.time_s - stopped_s[track] for track in ready]
        if max(waited_s) < PATIENCE_S and self._more_to_come(history, tracker, ready[0].die.box):
            return []
        return ready if rolled_s or min(waited_s) >= UNCOVERING_S else []

    def _check(self, history: History, ready: Sequence[Track]) -> bool:
        """Read again the dice that still show, unless all were read just now. False if another look may yet help."""
        now_s, showing = history.now.time_s, [track for track in ready if track.shows]
        if any(track.found_s < now_s for track in showing):
            dice = self._search(history).read_again([track.die for track in showing])
            for track, die in zip(showing, dice, strict=True):
                track.die = die
        unclear = (track for track in showing if track.die.doubt in ("unclear", "covered"))
        return not any(track.arrival and now_s - track.arrival.time_s < CLEARER_S for track in unclear)

    def _more_to_come(self, history: History, tracker: DiceTracker, like: Box) -> bool:
        """Whether another die still spins, or something of a die's size still rolls."""
        width = like[2] - like[0]
        spinning = (box for box in self._unsettled if 1 / SIZE_SPREAD < (box[2] - box[0]) / width < SIZE_SPREAD)
        if any(not evidence.hand_at(history, history.now.solid, box, tracker.showing) for box in spinning):
            return True
        return evidence.something_rolls(history, like, tracker.occupied, history.now.time_s - REST_S)

    def _report(self, tracker: DiceTracker, ready: Sequence[Track]) -> Throw | None:
        newcomers = tracker.take(ready)
        first_s = min(each.arrival.time_s for each in newcomers)
        judgement = rule.judge(newcomers, after_a_throw=max(self._opened_s, first_s - ONE_THROW_S) < self._thrown_s)
        tracker.forget(judgement.found)
        report = judgement.report
        if sure := [die for die in report.values() if die.doubt is None]:
            self._thrown_s = max(each.arrival.time_s for each in report)
            self.die_px = min(die.box[2] - die.box[0] for die in sure) / BOX_WIDTHS[self.sides]
        portrait, self._portrait = self._portrait, None
        if not all(self._since_opening(each.arrival) for each in report):
            return None
        return _throw(self._picture if portrait is None else portrait, list(report.values()))

    def _since_opening(self, arrival: Arrival) -> bool:
        """Whether a frame captured after the roll opened showed the die not yet at rest."""
        if arrival.sudden:
            return arrival.time_s > self._opened_s and arrival.before_s >= self._opened_s - evidence.USUAL_GAP_S
        return arrival.before_s >= self._opened_s
