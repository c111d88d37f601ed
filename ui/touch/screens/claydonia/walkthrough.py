"""The demo's ready-made match, in which a newcomer is walked through the first turn."""

from typing import TYPE_CHECKING

from rules.views import Figure
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.frame.context import Tip

if TYPE_CHECKING:
    from ui.controller.demo import Demo

_WAIT = Tip("Welcome! This table is pretend. The camera is finding the creatures…", "camera")
_DONE = Tip("That was a whole turn! Play on, or go Home from the Menu to make your own.", "crown")


class Walkthrough:
    """What to do next goes by how the match stands, so a newcomer may wander off or undo."""

    def __init__(self, screen: ClaydoniaContext, demo: "Demo") -> None:
        self._screen, self._demo = screen, demo
        self._hero = screen.view.order[0]
        self._pointed_at: set[str] = set()
        self._last_serial: int | None = None

    @property
    def over(self) -> bool:
        """Once play has gone on from the next turn's first question."""
        return self._last_serial is not None and self._screen.subject() != self._last_serial

    def tick(self) -> None:
        """The demo knows which clay is whose, so nobody is asked."""
        screen = self._screen
        if self._last_serial is None and screen.view.active != self._hero:
            self._last_serial = screen.subject()
        for figure in screen.match.camera.unenrolled:
            seat = screen.seat(figure.seat)
            if seat is not None and figure.id not in self._pointed_at:
                self._pointed_at.add(figure.id)
                screen.match.submit(self._demo.pointing_at(figure.id, seat.number))

    def tip(self) -> Tip | None:
        screen, prompt = self._screen, self._screen.match.view.prompt
        if self._last_serial is not None:
            return _DONE
        if not screen.match.view.devices.measures or screen.match.camera.unenrolled:
            return _WAIT
        match None if prompt is None else prompt.purpose:
            case "to_hit":
                return Tip("Tap Throw. The camera reads the dice, and 7 or more is a hit.", "dice")
            case "damage":
                return Tip("A hit! Tap Throw again: this roll is the damage.", "splat")
            case "turn" if screen.view.target is not None:
                return Tip("Throw to hit again. Or End turn, and save your attacks to hit back later.", "fist")
            case "turn":
                return self._approach(screen.table.active_figures()[0])
        return None

    def _approach(self, hero: Figure) -> Tip:
        screen = self._screen
        rivals = [figure for figure in screen.view.figures if figure.seat != hero.seat]
        finger_mm = screen.match.camera.hand.finger_mm
        gaps = ((rival, screen.table.survey.gap(hero.id, rival.id)) for rival in rivals)
        near = next((rival for rival, gap in gaps if gap is not None and gap.within(finger_mm) != "no"), None)
        if self._demo.held is not None:
            return Tip(f"Now tap right next to {rivals[0].name}, to walk there.", "leg")
        if near is None:
            return Tip(f"You are {hero.name}. Tap {hero.name} in the picture to pick it up.", "hand")
        if screen.selected != near.id:
            return Tip(f"Within one finger: close enough to hit! Tap {near.name}'s card to aim.", "target")
        return Tip("Now tap an orange limb to hit with.", "claw")
