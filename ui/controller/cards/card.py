"""One phone in the open match: what it is asked now, and what comes of its answer."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from hardware.storage.sharing import CardRecord, PlannedAnswer
from rules.prompts import Choice, Prompt, Refused, Roll
from rules.views import View
from ui.controller import commands
from ui.controller.cards.drafts import Draft
from ui.controller.cards.lobby import Lobby
from ui.controller.cards.messages import Action, ActionId, Reply
from ui.controller.cards.planning import BACK, MOST_PLANNED, private_menu, question_ahead, value_for
from ui.controller.cards.questions import for_seat, only
from ui.controller.facts import Facts
from ui.controller.match import NOT_YOURS, Match

_BACK, _DISCARD = Action("back", "Undo"), Action("discard", "Start again")


@dataclass(frozen=True)
class Offer:
    """What a card can do now. Two offers with the same `identity` are the same question, however it is worded."""

    mode: Literal["idle", "live", "menu", "early", "draft"] = "idle"
    identity: object = None
    prompt: Prompt[Any] | None = None
    notes: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()
    view: View | None = None


class Card:
    """Every method that takes a command raises Refused, and has then changed nothing."""

    def __init__(self, match: Match, lobby: Lobby, record: CardRecord, player: str) -> None:
        self.record, self.player = record, player
        self._match, self._lobby, self._rules = match, lobby, lobby.rules
        self._menu: str | None = None  # The option whose private menu is open on this card alone.
        self._draft: tuple[object, Draft] | None = None
        self._remarks: tuple[str, ...] = ()

    def offer(self) -> Offer:
        offer = self._whole_offer()
        if not isinstance(offer.prompt, Choice):
            return offer
        kept = (option for option in offer.prompt.options if option.purpose not in self._rules.left_out)
        return replace(offer, prompt=only(offer.prompt, kept))

    def reply(self, offer: Offer, reply: Reply) -> None:
        prompt = offer.prompt
        if prompt is None:
            raise Refused("Nothing is being asked of you now.")
        value = _checked(offer, prompt, reply)
        if offer.mode == "live":
            self._answer_live(prompt, value)
        elif offer.mode == "menu":
            self._pick_from_menu(value)
        else:
            assert isinstance(value, str | int | float)
            self._plan(offer, PlannedAnswer(prompt.purpose, value, prompt.describe(value)))

    def do(self, offer: Offer, action: ActionId, place_in_queue: int) -> None:
        if all(each.id != action for each in offer.actions):
            raise Refused("That cannot be done now.")
        record, self._remarks = self.record, ()
        match action:
            case "roll":
                self._submit(commands.RollForMe())
            case "send":
                record.sent = place_in_queue
            case "back":
                record.draft = record.draft[:-1]
            case "discard":
                record.draft = []
            case "change":
                record.sent, record.held = 0, []

    def draft(self) -> Draft | None:
        """The record's draft on the lobby as it now stands. What no longer fits is dropped, and the player told."""
        record = self.record
        if not record.draft:
            return None
        if self._draft is None or self._draft[0] != self._lobby.version or self._draft[1].answers != record.draft:
            lobby = self._lobby.copy()
            if lobby is None:
                return None
            self._draft = (
                self._lobby.version,
                Draft(lobby, record.seat, record.draft, (self._rules.names_player, self.player)),
            )
        draft = self._draft[1]
        if draft.lost:
            self._remarks, draft.lost = (f"The table has changed meanwhile. {draft.lost[0]}",), []
        record.draft = [] if draft.complete and draft.seat is None else list(draft.answers)
        record.sent = record.sent if draft.complete and record.draft else 0
        return draft if record.draft else None

    def deliver_held(self) -> bool:
        """Give the referee the next held answer if it now asks for it. They last for one round of like questions."""
        record = self.record
        if not record.held or record.seat is None:
            return False
        if record.held[0].purpose != self._lobby.purpose:
            record.held = []
            return False
        prompt = self._match.view(record.seat).prompt
        if prompt is None or prompt.actor != record.seat:
            return False
        try:
            self._submit(commands.Answer(value_for(prompt, record.held.pop(0))))
        except Refused:
            record.held = []
        return True

    def _whole_offer(self) -> Offer:
        seat = self.record.seat
        view = self._match.view(seat)
        own = None if seat is None or self._lobby.is_open else for_seat(view.prompt, seat)
        if seat is not None and own is not None:
            return self._open_menu(seat, own) or self._live(own)
        if seat is not None and self._lobby.purpose in self._rules.together:
            return self._early(seat)
        return self._drafting() if view.game.phase == "set_up" else Offer()

    def _live(self, prompt: Prompt[Any]) -> Offer:
        actions = (Action("roll", "Roll for me"),) if isinstance(prompt, Roll) else ()
        together = prompt.purpose in self._rules.together
        identity = self._round_of(prompt) if together else self._match.view(self.record.seat).serial
        return Offer("live", identity, prompt, actions=actions)

    def _round_of(self, prompt: Prompt[Any]) -> object:
        """An early question is the same one when the referee comes to ask it, so a tap at that moment counts."""
        return self._lobby.rounds, prompt.key

    def _open_menu(self, seat: str, prompt: Prompt[Any]) -> Offer | None:
        offered = isinstance(prompt, Choice) and any(option.id == self._menu for option in prompt.offered)
        menu = private_menu(self._match.rehearse(), seat, self._menu) if offered and self._menu else None
        if menu is None:
            self._menu = None
            return None
        return Offer("menu", (self._match.view(seat).serial, self._menu), menu)

    def _early(self, seat: str) -> Offer:
        record = self.record
        try:
            prompt = question_ahead(self._match.rehearse(), seat, record.held)
        except Refused:
            record.held = []
            return self._early(seat)
        held = tuple(f"You chose: {planned.label}" for planned in record.held)
        change = (Action("change", "Change my mind"),) if held else ()
        if prompt is None:
            return Offer("early", self._lobby.rounds, None, held, change) if held else Offer()
        wait = "You can answer now, or wait for your turn."
        prompt = replace(prompt, text=self._rules.together[prompt.purpose])
        return Offer("early", self._round_of(prompt), prompt, held or (wait,), change)

    def _drafting(self) -> Offer:
        draft, record, lobby = self.draft(), self.record, self._lobby.prompt
        if draft is not None and record.sent:
            notes = (*draft.summary, "Sent! It joins as soon as the table is free.")
            return Offer("draft", "sent", None, notes, (Action("change", "Take it back"),))
        if draft is not None and draft.complete:
            actions = (Action("send", "Send it to the table"), _BACK, _DISCARD)
            return Offer("draft", "complete", None, self._remarks + draft.summary, actions)
        if draft is not None:
            return Offer("draft", len(record.draft), draft.prompt, self._remarks, (_BACK, _DISCARD), draft.view)
        if lobby is None:
            return Offer()
        if record.seat is None:
            start = only(lobby, (option for option in lobby.options if option.purpose in self._rules.joins))
        else:
            start = only(
                lobby, (option for option in lobby.options if record.seat in (option.actor, Facts.of(option).player))
            )
        return Offer("draft", 0, start and replace(start, text=""), self._remarks)

    def _answer_live(self, prompt: Prompt[Any], value: object) -> None:
        seat = self.record.seat
        assert seat is not None
        is_public_choice = isinstance(prompt, Choice) and prompt.private_to is None
        if is_public_choice and private_menu(self._match.rehearse(), seat, str(value)) is not None:
            self._menu = str(value)
        else:
            self._submit(commands.Answer(value))

    def _pick_from_menu(self, value: object) -> None:
        opener, self._menu = self._menu, None
        if value != BACK:
            self._submit(commands.Answer(opener))
            self._submit(commands.Answer(value, joined=True))

    def _plan(self, offer: Offer, planned: PlannedAnswer) -> None:
        if len(self.record.draft) + len(self.record.held) >= MOST_PLANNED:
            raise Refused(f"That is over {MOST_PLANNED} changes; start again.")
        if offer.mode == "early":
            self.record.held.append(planned)
            return
        draft, self._remarks = self.draft(), ()
        if draft is not None:
            draft.answer(planned)
        self.record.draft = [*self.record.draft, planned]

    def _submit(self, command: commands.Reply) -> None:
        seat = self.record.seat
        assert seat is not None, "a card with no seat must never act as the table"
        if (refusal := self._match.submit(seat, self._match.view(seat).serial, command)) is not None:
            raise Refused(refusal.text)


def _checked(offer: Offer, prompt: Prompt[Any], reply: Reply) -> object:
    """The value of a reply to as much of a question as is the card's."""
    if isinstance(reply.value, list):
        prompt.read(reply.value)
        return reply.value
    if offer.mode != "draft" and isinstance(prompt, Choice) and all(each.id != reply.value for each in prompt.options):
        raise Refused(NOT_YOURS)
    return value_for(prompt, PlannedAnswer(prompt.purpose, reply.value, reply.label if offer.mode == "draft" else ""))
