"""Lengths on the table: what the camera measured, and the players' own word on it."""

from functools import partial

from rules.prompts import LONGEST_DISTANCE, Distance, roughly
from ui.art import theme
from ui.controller.narration import asked_as
from ui.touch.screens.frame.context import MatchContext
from ui.touch.screens.frame.panels import SIDE_WIDTH, Panel
from ui.touch.widgets.basics import Button, Card, Label
from ui.touch.widgets.controls import stepper
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row

STEP = 0.5
_WHOLE_CHIPS = 8


class DistancePanel(Panel[Distance]):
    """A gap in fingers is a question of reach, with two answers. Handspans have chips and a stepper."""

    def __init__(self, screen: MatchContext, prompt: Distance) -> None:
        super().__init__(screen, prompt)
        self._stepped: float | None = None

    def title(self) -> str:
        return asked_as(self.prompt, self.screen.view)

    def body(self) -> Element:
        measure = self.match.view.measure
        lost = [figure for figure in self.screen.view.figures if measure is not None and figure.id in measure.lost]
        find = None
        if lost:
            # Both halves of a divided creature are asked for in one go.
            seats = {figure.seat for figure in lost}
            lost += [each for each in self.match.camera.unenrolled if each.seat in seats and each not in lost]
            find = Button(f"Which is {lost[0].name}?", partial(self.screen.find, lost), art="camera", key="find")
        reading = self._reading()
        entry = self._reach() if self.prompt.unit == "fingers" else self._handspans()
        main = Column(Card(Label(reading), theme.pale(theme.BLUE)).fixed(100) if reading else None, entry)
        return self.beside(main, find, room=SIDE_WIDTH if measure is None else 430)

    def _reading(self) -> str:
        measure = self.match.view.measure
        if measure is None or measure.value is None:
            return "" if measure is None else measure.doubt or ""
        return f"The camera sees {roughly(measure.value, self.prompt.unit)}. {measure.doubt or ''}"

    def _reach(self) -> Element:
        """Where reach is required, "Too far" takes back what needed it."""
        prompt, measure = self.prompt, self.match.view.measure
        limit = 1.0 if prompt.maximum is None else prompt.maximum
        seen = None if measure is None else measure.value
        near = partial(self._answer, limit if seen is None or seen > limit else seen)
        far = partial(self._answer, 2 * limit if seen is None or seen <= limit else seen)
        refusal = self.match.refusal
        buttons = (
            Button(
                "In reach",
                self.match.allow_anyway if refusal is not None and refusal.can_allow else near,
                art="yes",
                key="in_reach",
                colour=theme.GREEN,
                size=theme.HEADING,
            ),
            Button(
                "Too far",
                far if prompt.maximum is None else self.match.undo,
                art="no",
                key="too_far",
                colour=theme.RED,
                size=theme.HEADING,
            ),
        )
        return Grid(buttons, (420, 200))

    def _handspans(self) -> Element:
        length, maximum = self._length(), self.prompt.maximum
        chips = (
            Button(
                str(whole),
                partial(self._answer, whole),
                key=f"length/{whole}",
                colour=theme.GREY if maximum is not None and whole > maximum else theme.playful(whole),
                size=theme.HEADING,
            )
            for whole in range(_WHOLE_CHIPS)
        )
        steps = stepper(
            "length",
            f"{round(length, 1):g}",
            partial(self._step, -1),
            partial(self._step, 1),
            note="handspan" + "s" * (round(length, 1) != 1),
        )
        take = Button(
            f"It went {round(length, 1):g}", partial(self._answer, length), art="yes", key="done", colour=theme.GREEN
        )
        return Column(
            Grid(chips, (130, 110), columns=4).share(2),
            Inset(steps, most=(420, 100)),
            Inset(Row(take), most=(420, 110)),
        )

    def _length(self) -> float:
        seen = None if self.match.view.measure is None else self.match.view.measure.value
        return next(length for length in (self._stepped, seen, self.prompt.assumed, 1.0) if length is not None)

    def _step(self, direction: int) -> None:
        steps = self._length() / STEP
        nearest = round(steps)
        onward = nearest if (nearest - steps) * direction > 0 else nearest + direction
        self._stepped = min(max(onward * STEP, 0), LONGEST_DISTANCE)

    def _answer(self, length: float) -> None:
        self.match.answer(length, joined=self.prompt.assumed is not None)
