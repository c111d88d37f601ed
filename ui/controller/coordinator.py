"""One match in play: brings fingers, camera and tower to the same question. It knows no screen and no game.

Everything here runs on the caller's thread. Devices only enqueue, and `poll` takes what they have sent.
"""

import base64
import itertools
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from hardware.sensors.clock import Clock
from hardware.sensors.interface import DiceWanted, Enrolled, Sensors, Surveyed, Thrown
from hardware.storage.saves import MatchStore
from rules.bots import throw
from rules.dice import Dice
from rules.events import Event
from rules.journal import Source
from rules.prompts import Choice, Distance, Objection, Prompt, Refused, Roll, Travel
from rules.referee import Referee
from rules.views import View
from ui.controller.feed import EventFeed
from ui.controller.following import Following
from ui.controller.measures import MEASURING, Measure, figures_in, measure
from ui.controller.throws import Doubt, sort_out
from ui.controller.views import Refusal
from vision.dice.reading import Die

_RETRY_S = 1.0


# Serials start afresh in each match, so the sensors are given these, and no reading can pass from one to another.
_tickets = itertools.count(1)


class Coordinator:
    """Front ends reach it only through `Match`. `revision` changes whenever there is something new to show.

    Inputs return whether they were taken; if not, `refusal` says why. `MatchView` describes the other attributes.
    """

    def __init__(
        self,
        name: str,
        referee: Referee[Any],
        store: MatchStore,
        sensors: Sensors,
        *,
        assume: bool,
        clock: Clock,
        earlier_photo: Callable[[str], bytes] = lambda _: b"",
    ) -> None:
        self.name = name
        self.referee = referee
        self.store = store
        self.sensors = sensors
        self._view = referee.serial, referee.view()
        self.following = Following(sensors, store, self.view, earlier_photo)
        self.revision = 0
        self.refusal: Refusal | None = None
        self.doubt: Doubt | None = None
        self.measure: Measure | None = None
        self.counted: tuple[Die, ...] = ()
        self.offers_throw = True
        self.feed = EventFeed()
        self.status = sensors.status
        self.rewrites = 0
        self.closed = False
        self._assume, self._clock = assume, clock
        self._ticket = 0
        self._save_error = store.error
        self._retry_at = 0.0
        self._by_hand = False
        self._menu: tuple[Choice, str] | None = None
        self._held: Callable[[], object] | None = None
        self._open_question()

    @property
    def view(self) -> View:
        """The game as the whole table sees it, which is built only once a step."""
        if self._view[0] != self.referee.serial:
            self._view = self.referee.serial, self.referee.view()
        return self._view[1]

    @property
    def prompt(self) -> Prompt[Any] | None:
        question = self.referee.question
        return None if question is None else question.prompt

    @property
    def dice_wanted(self) -> Dice | None:
        """The dice that would count if thrown now: those of a roll, or of "Again? Just roll"."""
        match self.prompt:
            case Roll(dice=dice):
                return dice
            case Choice(on_throw=again) if again is not None:
                return again.dice
        return None

    @property
    def roll_is_asked(self) -> bool:
        """Whether the table has been told to roll, rather than merely being free to."""
        prompt = self.prompt
        again = prompt.on_throw if isinstance(prompt, Choice) else None
        return isinstance(prompt, Roll) or (again is not None and again.asks)

    def answer(self, value: object, *, joined: bool = False, overrule: bool = False) -> bool:
        return self._answer(value, "hand", joined=joined, overrule=overrule)

    def throw(self, faces: Sequence[int], source: Source = "hand") -> bool:
        dice = self.dice_wanted
        if dice is None:
            return self._refuse(Refusal("No roll is open."))
        try:
            Roll("", "", dice).handful(faces)  # At "Again? Just roll", a slip must not declare the attack.
        except Refused as refused:
            return self._refuse(Refusal(str(refused)))
        picture = b"" if self.doubt is None else self.doubt.picture
        return self._at_the_roll(source, lambda joined: self._count(faces, source, picture, joined))

    def roll_for_me(self) -> bool:
        question, dice = self.referee.question, self.dice_wanted
        if question is None or dice is None:
            return self._refuse(Refusal("No roll is open."))
        return self.throw(throw(dice, random.Random(f"{self.referee.seed}/{question.serial}")), "app")

    def allow_anyway(self) -> bool:
        refusal = self.refusal
        if refusal is None or not refusal.can_allow:
            return self._refuse(Refusal("There is no refusal to overrule."))
        return self._answer(refusal.value, refusal.source, overrule=True, joined=_is_formality(self.prompt))

    def dismiss(self) -> None:
        if self.refusal is not None and self.refusal.source == "camera":
            self._by_hand = True
            self._decline_walks()
        self.refusal = self.doubt = None
        self.revision += 1

    def undo(self) -> bool:
        """Take back the last step. A distance that this reopens is left to a person, which is how to overrule one."""
        try:
            index = self.referee.undo()
        except Refused as refused:
            return self._refuse(Refusal(str(refused)))
        return self._rewritten(index)

    def correct(self, index: int, faces: Sequence[int], source: Source = "hand") -> bool:
        try:
            self.feed.add(self.referee.correct(index, faces, source))
        except Refused as refused:
            return self._refuse(Refusal(str(refused)))
        return self._rewritten(index)

    def fix(self, fix_id: str, value: object = None) -> bool:
        try:
            events = self.referee.fix(fix_id, value)
        except Refused as refused:
            return self._refuse(Refusal(str(refused)))
        self._menu = self._held = None
        self._stepped(events)
        return True

    def enrol(self, figure: str, x_px: float, y_px: float) -> None:
        self.following.tracks.forget(figure)
        self.following.error = None
        self.revision += 1
        self.sensors.enrol(figure, x_px, y_px)

    def resurvey(self) -> None:
        """An open distance has asked already."""
        if not isinstance(self.prompt, Distance | None):
            self.sensors.survey(self._ticket)

    def offer_throw(self, on: bool) -> None:
        self.offers_throw = on
        self.revision += 1

    def close(self) -> None:
        self.closed = True
        self.sensors.want(None)

    def poll(self) -> bool:
        """Act on what the devices have sent. True if there is something new to show."""
        if self.closed:
            return False
        before = self.revision
        self._keep_saving()
        for reading in self.sensors.take():
            match reading:
                case Thrown():
                    self._thrown(reading)
                case Surveyed():
                    self._surveyed(reading)
                case Enrolled():
                    self._enrolled(reading)
        if (now := (self.sensors.status, self.store.error)) != (self.status, self._save_error):
            self.status, self._save_error = now
            self.revision += 1
        return self.revision != before

    def _keep_saving(self) -> None:
        if self.store.error is not None and self._clock() >= self._retry_at:
            self._retry_at = self._clock() + _RETRY_S
            self.store.retry()

    def _answer(self, value: object, source: Source, **manner: Any) -> bool:
        prompt = self.prompt
        try:
            events = self.referee.answer(value, source=source, **manner)
        except Refused as refused:
            return self._refuse(Refusal(str(refused), isinstance(refused, Objection), value, source))
        if isinstance(prompt, Distance) and isinstance(prompt.measure, Travel):
            self.following.tracks.count_walk(self.referee.steps - 1, prompt.measure.figure, paid=bool(value))
        self._menu = (prompt, str(value)) if isinstance(prompt, Choice) and not manner.get("joined") else None
        self._stepped(events)
        return True

    def _refuse(self, refusal: Refusal) -> bool:
        self.refusal = refusal
        self.revision += 1
        return False

    def _rewritten(self, index: int) -> bool:
        """The steps from `index` on are gone or changed."""
        self._menu = self._held = None
        self._by_hand = True
        self.rewrites += 1
        self.following.go_back(self.view, index, self.referee.log(start=index))
        self._decline_walks()
        self._open_question()
        return True

    def _stepped(self, events: Sequence[Event]) -> None:
        self.feed.add(events)
        self._by_hand = False
        self.following.keep_up(self.view, self.referee.steps - 1, events)
        self._open_question()

    def _open_question(self) -> None:
        self.refusal = self.doubt = self.measure = None
        self.offers_throw, self._ticket = True, next(_tickets)
        self.revision += 1
        question, dice = self.referee.question, self.dice_wanted
        # A secret roll is never read by a device: the live picture and the log's crop would show it to everyone.
        if question is None or dice is None or question.prompt.private_to is not None:
            self.sensors.want(None)
        else:
            self.sensors.want(DiceWanted(self._ticket, dice.count, dice.sides, self.roll_is_asked))
        if question is not None and isinstance(question.prompt, Distance):
            self._open_distance(question.prompt)
        elif self._held is not None:
            held, self._held = self._held, None
            held()

    # Dice

    def _at_the_roll(self, source: Source, count: Callable[[bool], bool]) -> bool:
        """Count dice now, or at "Again? Just roll" pick that option and hold them until its roll opens."""
        prompt = self.prompt
        if not isinstance(prompt, Choice) or prompt.on_throw is None:
            return count(False)
        dice = prompt.on_throw.dice
        self._held = lambda: isinstance(self.prompt, Roll) and self.prompt.dice == dice and count(True)
        if not self._answer(prompt.on_throw.option, source):
            self._held = None
        return self.refusal is None

    def _count(self, faces: Sequence[int], source: Source, picture: bytes, joined: bool) -> bool:
        return self._answer(faces, source, handful=True, joined=joined, picture=base64.b64encode(picture).decode())

    def _thrown(self, thrown: Thrown) -> None:
        dice = self.dice_wanted
        if dice is None or thrown.serial != self._ticket:
            return
        if not self.roll_is_asked and not (self.offers_throw and len(thrown.dice) == dice.count):
            return  # Nobody was asked to roll, so anything but the very dice of another attack is idle play.
        good, doubt = sort_out(thrown, dice)

        def count(joined: bool) -> bool:
            if not good or self._count(good, thrown.source, thrown.picture, joined):
                self.doubt = doubt
                self.counted = tuple(die for die in thrown.dice if good and die.doubt is None) or self.counted
                self.revision += 1
            return True

        self._at_the_roll(thrown.source, count)

    # Distances

    def _open_distance(self, prompt: Distance) -> None:
        if self.following.can_measure(figures_in(prompt)):
            self.measure = MEASURING
            self.sensors.survey(self._ticket)
        elif self._assume and prompt.assumed is not None and not self._by_hand:
            self._answer(prompt.assumed, "assumed", joined=True)

    def _enrolled(self, outcome: Enrolled) -> None:
        self.following.enrolled(outcome)
        self.revision += 1
        if self.prompt is not None and outcome.error is None:
            self.sensors.survey(self._ticket)

    def _surveyed(self, surveyed: Surveyed) -> None:
        self.following.see(surveyed)
        self.revision += 1
        prompt = self.prompt
        if isinstance(prompt, Choice) and prompt.on_move:
            self._offer_walk(prompt)
        elif isinstance(prompt, Distance) and self.following.can_measure(figures_in(prompt)):
            # Until the survey that this question asked for is in, any other may show the table as it was before.
            current = surveyed.serial == self._ticket or self.measure is not MEASURING
            if current and not self._walk_came_first(prompt):
                self._measured(prompt)
        elif surveyed.serial == self._ticket and self.measure is MEASURING:
            self.measure = None  # The camera has dropped out. A person may answer, and so may its next survey.

    def _offer_walk(self, menu: Choice) -> None:
        walker = self.following.tracks.walker(menu.on_move)
        if walker is not None:
            self._answer(menu.on_move[walker], "camera")
        elif self.refusal is not None and self.refusal.source == "camera":
            self.refusal = None  # It was put back.

    def _walk_came_first(self, prompt: Distance) -> bool:
        """If an attack was tapped before the camera saw the walk up to it, count the walk and then tap it again."""
        if self._menu is None or isinstance(prompt.measure, Travel):
            return False
        menu, option = self._menu
        walker = self.following.tracks.walker(menu.on_move) if menu.on_move else None
        if walker is None:
            return False
        self.referee.undo()
        self._menu = self._held = None
        self._stepped(())
        if self._answer(menu.on_move[walker], "camera"):
            self._held = lambda: self.answer(option)
        return True

    def _measured(self, prompt: Distance) -> None:
        self.refusal = None
        self.measure = found = measure(prompt, self.following.tracks, self.sensors.hand)
        if found.doubt is None and self._by_hand:
            self.measure = replace(found, doubt="Is the camera right?")
        elif found.doubt is None:
            self._answer(found.value, "camera", joined=_is_formality(prompt))

    def _decline_walks(self) -> None:
        prompt = self.prompt
        for figure in prompt.on_move if isinstance(prompt, Choice) else ():
            self.following.tracks.decline(figure)


def _is_formality(prompt: Prompt[Any] | None) -> bool:
    """A distance that only checks what was just declared is undone together with the declaration."""
    return isinstance(prompt, Distance) and prompt.assumed is not None
