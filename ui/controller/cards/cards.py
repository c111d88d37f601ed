"""Every phone's card, from one match to the next. Call it from the thread that steps the referee."""

from collections import Counter
from dataclasses import dataclass

from rules.prompts import Refused, Text
from rules.views import Seat
from ui.controller import commands
from ui.controller.app import Controller
from ui.controller.cards.card import Offer
from ui.controller.cards.claims import Claims
from ui.controller.cards.messages import LONGEST_NAME, CardCommand, CardPage, Do, Join, Reply, TakeSeat
from ui.controller.cards.pages import page_for
from ui.controller.cards.seating import Seating

LATE = "The question has changed, so that tap did not count."
NO_MATCH = "No match is open. The host starts one on the kiosk."


@dataclass(frozen=True)
class Holder:
    """For the host: a seat, and the player whose phone holds it, if any."""

    seat: Seat
    player: str | None
    connected: bool


@dataclass
class _Ticket:
    number: int = 0
    identity: object = None


class Cards:
    """`run` tells this run's tickets from every earlier one's. `revision` goes up when any page may have changed."""

    def __init__(self, controller: Controller, run: int) -> None:
        self.revision = 0
        self._controller, self._run = controller, run
        self._claims = Claims(controller.folder)
        self._seating: Seating | None = None
        self._winners_table: dict[tuple[int, str], str] = {}
        self._connected: Counter[str] = Counter()
        self._tickets: dict[str, _Ticket] = {}
        self._news: list[str] = []

    # For the phones

    def connect(self, card: str) -> None:
        self._connected[card] += 1
        self.revision += 1

    def disconnect(self, card: str) -> None:
        self._connected -= Counter([card])
        self._tickets = {other: ticket for other, ticket in self._tickets.items() if other in self._claims.names}
        self.revision += 1

    def page(self, card: str) -> CardPage:
        player, seating = self._claims.names.get(card), self._seating
        if player is None:
            return CardPage(ticket="")
        offer, ticket = self._offer(card)
        if seating is None:
            return CardPage(ticket=ticket, player=player, notes=(NO_MATCH,))
        held = [record.seat for record in self._claims.records.values() if record.seat is not None]
        return page_for(seating, self._claims.record(card).seat, offer, held, ticket, player)

    def portrait(self, card: str) -> bytes:
        """A PNG or JPEG of the card's own clay; empty if there is none."""
        record = self._claims.records.get(card)
        if record is None or self._seating is None:
            return b""
        return self._claims.photos.get(card, b"") if record.seat is None else self._seating.match.portrait(record.seat)

    def submit(self, card: str, command: CardCommand) -> str | None:
        """Carry out a command, or say why nothing has changed."""
        self.keep_up()
        try:
            self._carry_out(card, command)
        except Refused as refused:
            return str(refused)
        self._tickets.setdefault(card, _Ticket()).identity = None
        self._changed()
        self.keep_up()
        return None

    def set_photo(self, card: str, jpeg: bytes) -> str | None:
        """For the card's seat, or the one that its draft will make."""
        self.keep_up()
        record, seating = self._claims.records.get(card), self._seating
        if record is None or seating is None or not (record.seat or record.draft):
            return "Take a seat or start building first."
        self.revision += 1
        if record.seat is None:
            self._claims.keep_photo(card, jpeg)
            return None
        serial = seating.match.view(None).serial
        refusal = seating.match.submit(record.seat, serial, commands.SetPhoto(record.seat, jpeg))
        return None if refusal is None else refusal.text

    # For the host

    @property
    def connected(self) -> int:
        return len(self._connected)

    def holders(self) -> list[Holder]:
        seats = () if self._seating is None else self._seating.seats
        cards = ((seat, self._claims.holder(seat.id)) for seat in seats)
        return [Holder(seat, self._claims.names.get(card or ""), card in self._connected) for seat, card in cards]

    def builders(self) -> list[str]:
        """The players who are here with a draft that has not entered the match."""
        in_lobby = self._seating is not None and self._seating.lobby.prompt is not None
        drafting = (card for card, record in self._claims.records.items() if record.draft and card in self._connected)
        return [self._claims.names.get(card, "") for card in drafting] if in_lobby else []

    def free(self, seat: str) -> None:
        if self._seating is not None:
            self._seating.free(seat)
            self._changed()

    def take_news(self) -> list[str]:
        """Sentences for the table, such as who has taken a seat."""
        news, self._news = self._news, []
        return news

    def take_notices(self) -> list[str]:
        return self._claims.take_notices()

    def keep_up(self) -> None:
        """Follow the match, and give it whatever the cards hold for its open question."""
        moved = self._follow_match()
        seating = self._seating
        while seating is not None:
            moved |= seating.keep_up()
            if not seating.advance():
                break
            moved = True
        if moved:
            self._winners_table = self._table_to_keep()
            self._changed()

    def close(self) -> None:
        """An answer that stayed held while sharing was off could land in a later round."""
        for record in self._claims.records.values():
            record.held = []
        self._claims.save()

    def _follow_match(self) -> bool:
        match = self._controller.match
        if match is (None if self._seating is None else self._seating.match):
            return False
        self._claims.open(None)
        self._seating = None if match is None else Seating(match, self._claims)
        if self._seating is not None and self._seating.match.view(None).steps == 1:
            self._seating.seat_again(self._winners_table)
        return True

    def _table_to_keep(self) -> dict[tuple[int, str], str]:
        """Those who have just finished a match keep their seats if it is played again, also by way of Home."""
        if self._seating is None:
            return self._winners_table
        return self._seating.holders() if self._seating.match.view(None).over else {}

    def _changed(self) -> None:
        self._claims.save()
        self.revision += 1

    def _offer(self, card: str) -> tuple[Offer, str]:
        """A ticket counts the questions that this card was shown, so it tells nothing of any other."""
        seating = self._seating
        offer = Offer() if seating is None else seating.card(card).offer()
        ticket = self._tickets.setdefault(card, _Ticket())
        identity = seating and seating.match.name, self._claims.record(card).seat, offer.identity
        if identity != ticket.identity:
            ticket.number, ticket.identity = ticket.number + 1, identity
        return offer, f"{self._run}.{ticket.number}"

    def _carry_out(self, card: str, command: CardCommand) -> None:
        if isinstance(command, Join):
            self._claims.join(card, _name_from(command.name), self._connected)
            return
        seating = self._seating
        if card not in self._claims.names:
            raise Refused("Give your name first.")
        if seating is None:
            raise Refused(NO_MATCH)
        offer, ticket = self._offer(card)
        if command.ticket != ticket:
            raise Refused(LATE)
        match command:
            case TakeSeat(seat=seat):
                self._news.append(
                    f"{self._claims.names[card]}'s phone has taken the seat of {seating.take(card, seat).name}."
                )
            case Reply():
                seating.card(card).reply(offer, command)
            case Do(action=action):
                last = max(record.sent for record in self._claims.records.values())
                seating.card(card).do(offer, action, last + 1)


def _name_from(typed: str) -> str:
    name = Text("name", "").read(typed)
    if not name:
        raise Refused("Type your name.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"That name has {len(name)} characters; keep it to {LONGEST_NAME}.")
    return name
