"""`play --json`: one JSON object out for each line in."""

import json
from collections.abc import Sequence
from typing import Any

from rules.plain import JsonObject, to_plain
from rules.prompts import Choice, Distance, Number, Prompt, Refused, Roll, Text
from rules.views import View
from ui.commands import print_json
from ui.controller.client import TableClient
from ui.controller.commands import Answer
from ui.controller.facts import Facts
from ui.controller.views import Refusal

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
    """A script plays every seat, so it is shown each private question."""

    def __init__(self, match: TableClient) -> None:
        self._match = match
        self._told: Refusal | None = None

    def show(self, error: str | None = None, notices: Sequence[str] = (), extra: JsonObject | None = None) -> None:
        match = self._match
        match.uncover()
        view, game, prompt, news = match.view, match.view.game, match.prompt, match.take_news()
        whispers = {seat.id: match.take_whispers(seat.id) for seat in game.seats}
        told, self._told = self._told, match.refusal
        line = {
            "events": [event.text for event in news],
            "facts": [{**to_plain(event.facts), "kind": event.kind} for event in news],
            "error": error or (None if self._told is None or self._told is told else self._told.text),
            "state": match.match.digest,
            "prompt": None if prompt is None else _prompt(prompt, view.serial, game),
            **(extra or {}),
        }
        if view.over:
            line["winners"] = [game.name_of(player) for player in game.winners]
            line["winner_seats"] = [seat.number for player in game.winners for seat in game.seats if seat.id == player]
        elif view.private_to is not None:
            told_alone = whispers.get(view.private_to) or match.take_whispers(view.private_to)
            line["prompt"]["whispers"] = [event.text for event in told_alone]
        if view.doubt is not None:
            line["doubt"] = {"text": view.doubt.text, "faces": [die.value for die in view.doubt.dice]}
        if view.devices.has_camera or view.devices.has_tower:
            line["devices"] = {"camera": view.devices.camera_label, "tower": view.devices.tower}
        errors = {"camera": view.devices.camera_error, "tower": view.devices.tower_error}
        if any(errors.values()):
            line["device_errors"] = errors
        if notices or view.save_error is not None:
            line["notices"] = [*notices, *filter(None, [view.save_error])]
        print_json(line)

    def tell_status(self, device: str, status: str, error: str | None) -> None:
        """A script counts lines, so it learns this from the next one."""

    def close(self) -> None:
        """A script has no screen to wipe."""

    def hear(self, line: str) -> None:
        try:
            extra = self._carry_out(_request(line))
        except Refused as refused:
            self.show(str(refused))
        else:
            self.show(extra=extra)

    def _carry_out(self, request: JsonObject) -> JsonObject | None:
        match = self._match
        if "serial" in request and (match.view.over or request["serial"] != match.view.serial):
            raise Refused("That answer was meant for another question; use the serial of the open one.")
        match request:
            case {"answer": value}:
                match.submit(Answer(value, overrule=request.get("overrule") is True))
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
                own = self._peek(number)
                return {"secrets": list(own.secrets), "view": to_plain(own)}
            case {"list": str(subject)}:
                return {subject: self._listing(subject)}
            case _:
                raise Refused(f"That request has a value it cannot take; {_EXAMPLE}.")
        return None

    def _peek(self, number: int) -> View:
        for seat in self._match.view.game.seats:
            if seat.number == number:
                return self._match.peek(seat.id)
        raise Refused(f"Nobody sits in seat {number}; ask for the list of seats.")

    def _listing(self, subject: str) -> object:
        view = self._match.view
        if subject == "view":
            return to_plain(view.game)
        if subject == "seats":
            return [{"seat": s.number, "name": s.name, "status": s.status, "out": s.out} for s in view.game.seats]
        if subject == "fixes":
            return [{"id": fix.id, "label": fix.label, "takes": fix.takes} for fix in view.fixes]
        if subject == "rolls":
            rolls = (entry for entry in self._match.log() if entry.faces)
            return [{"step": r.index, "label": r.label, "faces": to_plain(r.faces), "source": r.source} for r in rolls]
        raise Refused('The lists are "view", "seats", "fixes" and "rolls".')


def _request(line: str) -> JsonObject:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as problem:
        raise Refused(f"That line is not JSON; {_EXAMPLE}.") from problem
    fields = set(request) if isinstance(request, dict) else set()
    if not any(name in fields and fields - {name} <= others for name, others in _REQUESTS.items()):
        raise Refused(f"That line is not one request; {_EXAMPLE}.")
    return dict(request)


def _prompt(prompt: Prompt[Any], serial: int, view: View) -> JsonObject:
    fields: dict[str, Any] = {
        "serial": serial,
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
            facts = Facts.of(prompt)
            fields |= {"count": prompt.dice.count, "sides": prompt.dice.sides, "need": facts.need}
            fields |= {"success": facts.success, "difficulty": facts.difficulty}
        case Number():
            fields |= {"min": prompt.minimum, "max": prompt.maximum}
        case Distance():
            fields |= {"unit": prompt.unit, "max": prompt.maximum}
        case Text():
            fields["suggested"] = prompt.suggested
    return fields
