"""What to say aloud: whose turn it is, what to roll and what happened. It views as the table, so it knows no secret."""

import re

from rules.events import Event
from rules.prompts import Choice, Roll
from ui.controller.match import Match
from ui.controller.measures import MEASURING
from ui.controller.views import MatchView

MOST_WORDS = 24
"""Of what happened: about eight seconds, after which the table has moved on."""

# Bookkeeping, or what a player has just tapped.
_UNSPOKEN = frozenset(("aims", "attack", "card", "cost", "declare", "defence", "joined", "move", "rolled", "sum"))
_KEPT_LONGEST = frozenset(
    ("critical", "damage", "death", "defeat", "draw", "knockout", "reveal", "stun", "turn", "victory")
)
_SPOKEN_FORMS = (
    (r"\b(\d+)\+(?!\w)", r"\1 or more"),
    (r"\b1d6\b", "1 die"),
    (r"\b(\d+)d6\b", r"\1 dice"),
    (r"\b(\d+)d(\d+)\b", r"\1 D \2"),
    (r"−(?=\d)", "minus "),
    (r" ?× ?", " times "),
    (r":(?= )", ","),
)


class Caller:
    """Each call replaces the last, even in mid-sentence."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._cursor = match.events(None, None)[1]
        self._last: MatchView | None = None
        self._turn_called = ""

    def next_call(self) -> str | None:
        """None if there is nothing new to say. An empty call means: stop, for what is being said was undone."""
        view, last = self._match.view(None), self._last
        if view is last:
            return None
        self._last = view
        events, self._cursor = self._match.events(None, self._cursor)
        if last is not None and view.rewrites != last.rewrites:
            self._turn_called = ""
            return ""
        if view.game.phase == "set_up":
            return None
        if last is not None and view.serial == last.serial:
            sentences = [
                now.text for now, was in ((view.doubt, last.doubt), (view.refusal, last.refusal)) if now and now != was
            ]
        else:
            sentences = [*_briefly(events), view.doubt.text if view.doubt else self._question(view)]
        ended = (sentence if sentence[-1] in '.!?"' else f"{sentence}." for sentence in sentences if sentence)
        return spoken(" ".join(dict.fromkeys(ended))) or None

    def _question(self, view: MatchView) -> str:
        prompt = view.prompt
        if prompt is None or view.measure is MEASURING:
            return ""
        if view.faces_so_far and self._match.log(None, view.steps - 1)[-1].source == "hand":
            return ""  # Whoever taps the dice in one by one is looking at the screen.
        if isinstance(prompt, Choice) and prompt.purpose == "turn":
            called, self._turn_called = self._turn_called, prompt.text
            return "" if called == prompt.text else prompt.text  # The menu comes back after every attack.
        return prompt.text if isinstance(prompt, Roll) or len(prompt.text.split()) <= MOST_WORDS else ""


def _briefly(events: tuple[Event, ...]) -> list[str]:
    """Too much to say loses its lesser events first, and then its earliest."""
    kept = [event for event in events if event.kind not in _UNSPOKEN]
    while len(kept) > 1 and sum(len(event.text.split()) for event in kept) > MOST_WORDS:
        kept.remove(next((event for event in kept if event.kind not in _KEPT_LONGEST), kept[0]))
    return [event.text for event in kept]


def spoken(text: str) -> str:
    """Signs that a voice would spell out or skip, as words."""
    for written, said in _SPOKEN_FORMS:
        text = re.sub(written, said, text)
    return text
