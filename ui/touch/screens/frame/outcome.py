"""What just happened, and how the devices are doing."""

from collections.abc import Sequence

from rules.events import Event
from ui.art import theme
from ui.controller.facts import EventFacts
from ui.touch.screens.frame.context import Banner, MatchContext
from ui.touch.screens.frame.corrections import DiceRow
from ui.touch.widgets.basics import Caption, Card, Label
from ui.touch.widgets.layout import Box, Column, Element, Inset, Row

_LONG_STORY = 70


def told(events: Sequence[Event]) -> str:
    """The last few sentences. A sum follows the blow that it explains."""
    last = [event for event in events if event.kind != "sum"][-3:]
    sums = (EventFacts.of(event).sum for event in last)
    return " ".join(
        f"{event.text} That is {terms}." if terms else event.text for event, terms in zip(last, sums, strict=True)
    )


def outcome_card(screen: MatchContext, without: str = "") -> Element:
    """A verdict, the last dice, each of which can be tapped to fix it, and the last sentences.

    Events of the kind `without` are told only if there are no others.
    """
    latest, roll = screen.latest, screen.latest.roll
    events = [] if latest.untold else [event for event in latest.events if event.kind != without] or latest.events
    text = roll[-1].label if latest.untold else told(events)
    if screen.corrected is not None and screen.corrected[0] == screen.subject():
        text = screen.corrected[1]
    verdict = next(filter(None, map(screen.verdict, reversed(events))), None)
    if verdict is None and (hint := screen.panel.hint()):
        # The heading already says whose turn it is.
        text = hint if all(event.kind in ("round", "turn") for event in events) else f"{text}\n{hint}"
    # A count is in the sentences already, so its chip gives way to a long story.
    dice = DiceRow(screen, roll) if roll and not (roll[-1].source == "tally" and len(text) >= _LONG_STORY) else None
    return Card(
        _Outcome(verdict, dice, text), theme.WHITE if verdict is None else theme.pale(verdict.colour), margin=10
    )


class _Outcome(Element):
    """In a low place the verdict and the dice share a line."""

    def __init__(self, verdict: Banner | None, dice: DiceRow | None, text: str) -> None:
        super().__init__()
        self._verdict, self._dice, self._text = verdict, dice, text

    def arrange(self, box: Box) -> None:
        verdict, dice = self._verdict, self._dice
        caption = None if verdict is None else Caption(verdict.text, verdict.art, size=theme.HEADING)
        text = Inset(Label(self._text, 32 if verdict or dice else 36), 6, 0)
        if box.height >= (230 if len(self._text) < _LONG_STORY else 290) * box.unit:
            box = box.centred(box.width, min(box.height, 300 * box.unit))
            self.put(
                Column(
                    None if caption is None else caption.fixed(58),
                    None if dice is None else dice.fixed(theme.TARGET),
                    text,
                    gap=4,
                ),
                box,
            )
        else:
            needed = 0 if dice is None else dice.width
            roomy = box.width / box.unit - needed >= 110
            top = Row(
                dice.fixed(needed) if dice is not None and caption is not None and roomy else dice,
                caption if roomy else None,
                gap=4,
            )
            self.put(Column(top.fixed(76 if dice is None else theme.TARGET) if top.parts else None, text, gap=2), box)


def status_line(screen: MatchContext, lines: int = 1) -> Element | None:
    """Trouble with the disk comes first, as it is the only kind that could lose anything."""
    status = screen.match.view.devices
    devices = [f"Camera: {status.camera_label}"] * status.has_camera + [f"Tower: {status.tower}"] * status.has_tower
    text, calm = " · ".join(devices), not status.needs_attention
    if screen.match.view.save_error is not None:
        text, calm = "Disk error: not saved yet", False
    elif (
        screen.kiosk.controller.demo is not None
        and status.measures
        and screen.view.figures
        and screen.panel.wide_picture
    ):
        text = "Tap a creature, then where it goes"
    colour = theme.SOFT_INK if calm else theme.ALARM
    return Label(text, theme.SMALL, colour=colour, lines=lines).fixed(4 + 22 * lines) if text else None
