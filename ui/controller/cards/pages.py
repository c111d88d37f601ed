"""A card's page, made of its own seat's view and the table's."""

from collections.abc import Collection

from rules.views import COLOURS, Seat
from ui.controller.cards.card import Offer
from ui.controller.cards.messages import CardPage, SeatLine
from ui.controller.cards.questions import question_for
from ui.controller.cards.seating import Seating
from ui.controller.narration import asked_as
from ui.controller.views import MatchView


def page_for(
    seating: Seating, seat: str | None, offer: Offer, held: Collection[str], ticket: str, player: str
) -> CardPage:
    """`held` are the seats that have a phone."""
    view, rules, prompt = seating.match.view(seat), seating.lobby.rules, offer.prompt
    game = view.game
    own = next((each for each in game.seats if each.id == seat), None)
    drafting = offer.mode == "draft" and bool(offer.actions)
    return CardPage(
        ticket=ticket,
        player=player,
        headline=game.headline,
        notes=offer.notes or (() if prompt is not None else _waiting(view, own)),
        question=None if prompt is None else question_for(prompt, offer.view or game, rules),
        asked=offer.mode == "live" and prompt is not None and seat in (prompt.actor, prompt.private_to),
        actions=offer.actions,
        seat=seat,
        seats=tuple(_line(each, each.id not in held) for each in seating.seats),
        can_sit=own is None and not drafting,
        takes_photo=own is not None or drafting,
        secrets=game.secrets,
        helps=() if own is None else rules.helps(own),
        events=seating.events(seat),
    )


def _line(seat: Seat, free: bool) -> SeatLine:
    colour = COLOURS.index(seat.colour) + 1 if seat.colour in COLOURS else seat.number
    return SeatLine(seat.id, seat.number, colour, seat.name, seat.status, seat.out, free)


def _waiting(view: MatchView, own: Seat | None) -> tuple[str, ...]:
    game = view.game
    if view.over:
        return ()
    if own is None and not game.seats and game.phase == "set_up":
        return ("The host adds the players on the kiosk.",)
    if own is None:
        return ("Take your seat below. If it is not there, ask the host to add you.",)
    if game.phase == "set_up":
        return ("You are in. The host starts the match on the kiosk.",)
    if view.prompt is not None:
        return (asked_as(view.prompt, game),)
    return (f"Waiting for {game.name_of(view.private_to or '')}.",)
