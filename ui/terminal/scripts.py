"""`play --json`: one JSON object out for each line in."""

import json
from collections.abc import Sequence
from typing import Any

from hardware.sensors.status import Status
from rules.plain import JsonObject, to_plain
from rules.prompts import Choice, Distance, Number, Refused, Roll, Text
from rules.referee import Question
from rules.views import View
from ui.commands import print_json
from ui.controller.coordinator import Coordinator

_EXAMPLE = 'send {"answer": VALUE} or {"undo": true}'
# Each request, with the other fields that may stand beside it.
_REQUESTS = {
    "answer": {"serial", "overrule"},
    "handful": {"serial"},
    "roll": {"serial"},
    "undo": set(),
    "fix": {"value"},
    "correct": {"faces"},
    "peek": set(),
    "list": set(),
}


class ScriptDialogue:
    def __init__(self, match: Coordinator) -> None:
        self._match = match

    def show(self, error: str | None = None, notices: Sequence[str] = (), extra: JsonObject | None = None) -> None:
        match, question, view = self._match, self._match.referee.question, self._match.referee.view()
        news = match.take_news()
        line = {
            "events": [event.text for event in news if event.reaches(None)],
            "error": error or (None if match.refusal is None else match.refusal.text),
            "state": match.referee.digest,
            "prompt": None if question is None else _prompt(question, view),
            **(extra or {}),
        }
        if question is None:
            line["winners"] = [view.name_of(player) for player in view.winners]
        elif (viewer := question.prompt.private_to) is not None:
            line["prompt"]["whispers"] = [event.text for event in news if event.private_to == viewer]
        if match.doubt is not None:
            line["doubt"] = {"text": match.doubt.text, "faces": [die.value for die in match.doubt.dice]}
        if (status := match.sensors.status) != Status():
            line["devices"] = {"camera": status.camera_label, "tower": status.tower}
        if notices or match.store.error is not None:
            line["notices"] = [*notices, *filter(None, [match.store.error])]
        print_json(line)

    def tell_status(self, device: str, status: str) -> None:
        """A script counts lines, so it learns this from the next one."""

    def hear(self, line: str) -> None:
        self._match.refusal = None
        try:
            extra = self._carry_out(_request(line))
        except Refused as refused:
            self.show(str(refused))
        else:
            self.show(extra=extra)

    def _carry_out(self, request: JsonObject) -> JsonObject | None:
        match, question = self._match, self._match.referee.question
        if "serial" in request and (question is None or request["serial"] != question.serial):
            raise Refused("That answer was meant for another question; use the serial of the open one.")
        match request:
            case {"answer": value}:
                match.answer(value, overrule=request.get("overrule") is True)
            case {"handful": list(faces)}:
                match.throw(faces)
            case {"roll": True}:
                match.roll_for_me()
            case {"undo": True}:
                match.undo()
            case {"fix": str(fix_id)}:
                match.fix(fix_id, request.get("value"))
            case {"correct": int(index), "faces": list(faces)}:
                match.correct(index, faces)
            case {"peek": int(number)}:
                return {"secrets": self._secrets(number)}
            case {"list": str(subject)}:
                return {subject: self._listing(subject)}
            case _:
                raise Refused(f"That request has a value it cannot take; {_EXAMPLE}.")
        return None

    def _secrets(self, number: int) -> list[str]:
        for seat in self._match.referee.view().seats:
            if seat.number == number:
                return list(self._match.referee.view(seat.id).secrets)
        raise Refused(f"Nobody sits in seat {number}; ask for the list of seats.")

    def _listing(self, subject: str) -> list[JsonObject]:
        referee = self._match.referee
        if subject == "seats":
            return [{"seat": s.number, "name": s.name, "status": s.status, "out": s.out} for s in referee.view().seats]
        if subject == "fixes":
            return [{"id": fix.id, "label": fix.label, "takes": fix.takes} for fix in referee.fixes()]
        if subject == "rolls":
            rolls = (entry for entry in referee.log() if entry.faces)
            return [{"step": r.index, "label": r.label, "faces": to_plain(r.faces), "source": r.source} for r in rolls]
        raise Refused('The lists are "seats", "fixes" and "rolls".')


def _request(line: str) -> JsonObject:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as problem:
        raise Refused(f"That line is not JSON; {_EXAMPLE}.") from problem
    fields = set(request) if isinstance(request, dict) else set()
    if not any(name in fields and fields - {name} <= others for name, others in _REQUESTS.items()):
        raise Refused(f"That line is not one request; {_EXAMPLE}.")
    return dict(request)


def _prompt(question: Question, view: View) -> JsonObject:
    prompt = question.prompt
    fields: dict[str, Any] = {
        "serial": question.serial,
        "key": prompt.key,
        "kind": prompt.kind,
        "text": prompt.text,
        "private_to": None if prompt.private_to is None else view.name_of(prompt.private_to),
        "seat": next((seat.number for seat in view.seats if seat.id == (prompt.private_to or prompt.actor)), None),
    }
    match prompt:
        case Choice():
            fields["options"] = [{"id": option.id, "label": option.label} for option in prompt.offered]
            barred = (option for option in prompt.options if option.barred is not None)
            fields["barred"] = [{"id": option.id, "label": option.label, "why": option.barred} for option in barred]
        case Roll():
            fields |= {"count": prompt.dice.count, "sides": prompt.dice.sides}
        case Number():
            fields |= {"min": prompt.minimum, "max": prompt.maximum}
        case Distance():
            fields |= {"unit": prompt.unit, "max": prompt.maximum}
        case Text():
            fields["suggested"] = prompt.suggested
    return fields
