"""The cards of one match: who may take a seat, and when drafts and held answers go to the referee."""

from collections.abc import Mapping

from hardware.storage.sharing import CardRecord
from rules.prompts import Refused
from rules.views import Seat
from ui.controller import commands
from ui.controller.cards.card import Card
from ui.controller.cards.claims import Claims
from ui.controller.cards.lobby import Lobby
from ui.controller.match import NO_SUCH_SEAT, Match

MOST_EVENTS = 4


class Seating:
    def __init__(self, match: Match, claims: Claims) -> None:
        self.match = match
        self.lobby = Lobby(match)
        self._claims = claims
        self._cards: dict[str, Card] = {}
        self._serial: int | None = None
        self._rewrites = match.view(None).rewrites
        self._undone_events: Mapping[str | None, int] = {}
        claims.open(match.name)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.match.view(None).game.seats

    def card(self, card: str) -> Card:
        record, player = self._claims.record(card), self._claims.names.get(card, "")
        if card not in self._cards or self._cards[card].record is not record or self._cards[card].player != player:
            self._cards = {other: each for other, each in self._cards.items() if other in self._claims.records}
            self._cards[card] = Card(self.match, self.lobby, record, player)
        return self._cards[card]

    def holders(self) -> dict[tuple[int, str], str]:
        """The card at each held seat, by the seat's number and name, which a rematch keeps."""
        held = ((seat, self._claims.holder(seat.id)) for seat in self.seats)
        return {(seat.number, seat.name): card for seat, card in held if card is not None}

    def seat_again(self, holders: Mapping[tuple[int, str], str]) -> None:
        for seat in self.seats:
            if (card := holders.get((seat.number, seat.name))) is not None and self._claims.holder(seat.id) is None:
                self._claims.record(card).seat = seat.id

    def take(self, card: str, seat_id: str) -> Seat:
        """Raises Refused. A card cannot give a seat up either, or it could read each free seat's secrets in turn."""
        record = self._claims.record(card)
        seat = next((seat for seat in self.seats if seat.id == seat_id), None)
        if seat is None:
            raise Refused(NO_SUCH_SEAT)
        if record.seat is not None:
            raise Refused("You have a seat already. Only the host can free it.")
        if self._claims.holder(seat_id) is not None:
            raise Refused("Another phone holds that seat. Only the host can free it.")
        self._claims.records[card] = CardRecord(seat=seat_id)
        return seat

    def free(self, seat: str) -> None:
        if (card := self._claims.holder(seat)) is not None:
            self._claims.records[card] = CardRecord()

    def events(self, seat: str | None) -> tuple[str, ...]:
        """The latest sentences for a viewer, none of them from before an undo."""
        told = self.match.events(seat, None)[1]
        events = self.match.events(seat, max(told - MOST_EVENTS, self._undone_events.get(seat, 0)))[0]
        return tuple(event.text for event in events)

    def keep_up(self) -> bool:
        """Follow the match, and say whether it has moved."""
        table = self.match.view(None)
        if table.serial == self._serial:
            return False
        self._serial = table.serial
        self.lobby.keep_up()
        seats = [seat.id for seat in table.game.seats]
        undone, self._rewrites = table.rewrites != self._rewrites, table.rewrites
        if undone:
            self._undone_events = {viewer: self.match.events(viewer, None)[1] for viewer in (None, *seats)}
        for card, record in self._claims.records.items():
            if record.seat is not None and record.seat not in seats:
                # Undo lets the rules give the same id to the next seat, which is somebody else's.
                self._claims.records[card] = CardRecord(draft=record.entered)
            elif table.game.phase != "set_up":
                record.sent = 0
        return True

    def advance(self) -> bool:
        """Give the referee one held answer or one sent draft, if it is ready for any."""
        records = self._claims.records
        if any(self.card(card).deliver_held() for card in list(records) if records[card].held):
            return True
        queue = sorted((record.sent, card) for card, record in records.items() if record.sent)
        if not queue or not self.lobby.is_open:
            return False
        self._enter(queue[0][1])
        return True

    def _enter(self, card: str) -> None:
        """As ordinary answers, which one Undo takes back."""
        draft, record, match = self.card(card).draft(), self._claims.record(card), self.match
        if draft is None or draft.seat is None or not record.sent:
            record.sent = 0
            return
        is_new = record.seat is None
        record.seat, record.entered = draft.seat, record.draft if is_new else record.entered
        record.draft, record.sent = [], 0
        self._claims.save()  # If the power fails part of the way through, the card goes on from there.
        for place, (prompt, value) in enumerate(draft.steps):
            answer = commands.Answer(value, joined=place > 0)
            if match.submit(prompt.private_to, match.view(None).serial, answer) is not None:
                break
        if is_new and (photo := self._claims.photos.get(card)):
            match.submit(draft.seat, match.view(None).serial, commands.SetPhoto(draft.seat, photo))
