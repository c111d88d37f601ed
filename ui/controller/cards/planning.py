"""Answers that are given before the referee asks for them, tried out on a copy of the match that is never saved."""

from collections.abc import Sequence
from typing import Any

from hardware.storage.sharing import PlannedAnswer
from rules.prompts import Choice, Objection, Prompt, Refused
from rules.stepper import Stepper

BACK = "back"
MOST_PLANNED = 400
_MOST_QUESTIONS_AHEAD = 200


def value_for(prompt: Prompt[Any] | None, planned: PlannedAnswer) -> object:
    """What answers `prompt` as planned. Raises Refused if nothing does.

    An option goes by its label before its id, since the ids of new limbs depend on who has joined in the meantime.
    """
    if prompt is None or prompt.purpose != planned.purpose:
        raise Refused("That answer was for another question.")
    value: object = planned.value
    if isinstance(prompt, Choice):
        alike = [option.id for option in prompt.options if option.label == planned.label]
        value = alike[0] if alike and value not in alike else value
    prompt.read(value)
    if (objection := prompt.objection(value)) is not None:
        raise Objection(objection)
    return value


def question_ahead(copy: Stepper[Any], seat: str, held: Sequence[PlannedAnswer]) -> Choice | None:
    """The seat's next question in the open round of like questions, after its `held` answers, if one is to come.

    The seats before it are given stand-in answers, so the text may tell of things that never happened.
    """
    purpose, waiting = copy.asking and copy.asking.purpose, list(held)
    for _ in range(_MOST_QUESTIONS_AHEAD):
        prompt = copy.asking
        if not isinstance(prompt, Choice) or prompt.purpose != purpose:
            break
        if prompt.actor != seat:
            copy.answer(prompt.offered[0].id)
        elif not waiting:
            return prompt
        else:
            copy.answer(value_for(prompt, waiting.pop(0)))
    return None


def private_menu(copy: Stepper[Any], seat: str, option: str) -> Choice | None:
    """The menu that `option` opens for the seat's eyes, if it does nothing else. Raises Refused if it is not on offer.

    A card shows such a menu without the match knowing, so that reading it holds up nobody and tells nothing.
    """
    secrets = copy.ruleset.view(copy.state, seat).secrets
    copy.table.take_events()
    copy.answer(option)
    menu = copy.asking
    if not isinstance(menu, Choice) or menu.private_to != seat or all(each.id != BACK for each in menu.offered):
        return None
    return None if copy.table.take_events() or copy.ruleset.view(copy.state, seat).secrets != secrets else menu
