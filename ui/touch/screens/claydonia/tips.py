"""Each rule, explained once, when it first matters. A tip takes no tap, and depends on nothing secret."""

from collections.abc import Iterator

from rules.prompts import Choice, Prompt
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.frame.context import Tip

TIPS = {
    "reach": Tip("Walk up close first. You can only hit a creature within one finger's width.", "poke"),
    "handspan": Tip("A handspan is your hand spread wide, from thumb to little finger.", "hand"),
    "power": Tip("Hold Power down to see your secret and your hit points. Cover it with a hand!", "power"),
    "others": Tip("Not your turn? Tap Others to peek at your secret, or to use your power.", "people"),
    "to_hit": Tip("Roll two dice and add them up. Reach the number, and you hit.", "dice"),
    "damage": Tip("This roll is the damage. A creature with no hit points left is out.", "splat"),
    "saving": Tip("Each fist on your card is an attack. Save some to hit back in other turns.", "attack"),
    "counter": Tip("Been attacked? Hit back with attacks you saved, before this turn ends.", "shield"),
    "stun": Tip("Two ones! A stunned creature cannot walk or attack until its next turn.", "stun"),
    "critical": Tip("Two sixes! These three dice pick a surprise power, just for this hit.", "gift"),
    "looks": Tip("Look at the clay, and agree together how bad it is. Then mend it.", "eye"),
    "struck": Tip("Really throw it! It hurts whoever it touches first, even by mistake.", "missile"),
    "undo": Tip("Tapped the wrong thing? Undo takes it back.", "undo"),
}


def _that_matter(screen: ClaydoniaContext, prompt: Prompt[object]) -> Iterator[str]:
    """The most pressing first."""
    if prompt.purpose != "turn":
        yield {"impact": "damage", "move": "handspan"}.get(prompt.purpose, prompt.purpose)
        return
    assert isinstance(prompt, Choice)
    kinds = {Facts.of(option).kind for option in prompt.offered}
    if any(event.kind == "stun" for event in screen.latest.events):
        yield "stun"
    if screen.view.target is None:
        yield from ("reach", "handspan", "power", "others", "undo")
        return
    yield from ["saving"] * ("attack" in kinds) + ["counter"] * ("counter" in kinds)


class Tips:
    """At most one for each question. The host's settings remember which have been shown."""

    def __init__(self, screen: ClaydoniaContext) -> None:
        self.current: Tip | None = None
        self._screen = screen
        self._serial: int | None = None

    def tick(self) -> None:
        screen, controller = self._screen, self._screen.kiosk.controller
        if self._serial == screen.subject() or screen.kiosk.top is not screen:
            return
        self._serial, self.current, prompt = screen.subject(), None, screen.match.view.prompt
        explained = controller.settings.rules_explained.split()
        if prompt is None or screen.view.phase != "play" or TIPS.keys() <= set(explained):
            return
        rule = next((rule for rule in _that_matter(screen, prompt) if rule in TIPS and rule not in explained), None)
        if rule is not None:
            self.current = TIPS[rule]
            controller.change_settings(rules_explained=" ".join([*explained, rule]))
            screen.redraw()
