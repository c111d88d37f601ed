"""The events that get the whole screen: a critical hit, a power that comes to light, and a death."""

from rules.claydonia.catalogue import all_powers
from rules.events import Event
from ui.art import theme
from ui.art.icons import power_icon
from ui.controller.facts import EventFacts
from ui.touch.screens.base import Screen
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.death import Smash
from ui.touch.screens.frame.moments import Moment


def moment_for(screen: ClaydoniaContext, event: Event) -> Screen | None:
    facts = EventFacts.of(event)
    body, seat = screen.creature(facts.body), screen.seat(facts.player)
    if event.kind == "death" and body is not None and body.out:
        return Smash(screen, body, screen.creature(facts.by))
    if (power := all_powers().get(facts.power or "")) is None:
        return None
    art = power_icon(power.id)
    if event.kind == "critical" and body is not None:
        text = f"{body.name} gets {power.name}, just for this hit.\n{power.plain}"
        return Moment(screen, "Critical hit!", text, screen.likeness(body), art, colour=theme.YELLOW)
    if event.kind == "reveal" and seat is not None:
        return Moment(screen, event.text, power.plain, screen.portrait(seat), art, colour=theme.PURPLE)
    return None
