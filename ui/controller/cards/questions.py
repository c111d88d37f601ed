"""A prompt as a card shows it, from the facts that every game's options may have."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import msgspec

from rules.prompts import Choice, Distance, Number, Option, Prompt, Roll, Text
from rules.views import COLOURS, View
from ui.art.icons import SKETCHES, limb_icon, power_icon
from ui.controller.cards.games import CardRules
from ui.controller.cards.messages import Button, Question, Section
from ui.controller.facts import Facts
from ui.controller.narration import asked_as

MOST_OPEN_TARGETS = 2

_ASIDE = re.compile(r"(.*) \((.*)\)")


class _CardFacts(Facts, frozen=True):
    """Those that a card shows, of whichever game has them."""

    kind: str = ""
    power: str | None = None
    shape: str = ""
    colour: str = ""
    summary: str = ""
    help: str = ""
    dice: str | int = ""
    guide: str = ""
    mark: str = ""


def for_seat(prompt: Prompt[Any] | None, seat: str) -> Prompt[Any] | None:
    """As much of a prompt as is the seat's to answer. Of another player's turn, that may be a counter or a power."""
    if not isinstance(prompt, Choice):
        return prompt if prompt is not None and seat in (prompt.actor, prompt.private_to) else None
    owner = prompt.private_to or prompt.actor
    return only(prompt, (option for option in prompt.options if (prompt.private_to or option.actor or owner) == seat))


def only(prompt: Choice, options: Iterable[Option]) -> Choice | None:
    choice = replace(prompt, options=tuple(options))
    return choice if choice.offered else None


def question_for(prompt: Prompt[Any], view: View, rules: CardRules) -> Question:
    question = Question(prompt.kind, asked_as(prompt, view))
    details: dict[str, object] = {}
    match prompt:
        case Choice():
            details = {"sections": _sections(prompt, view, rules)}
        case Roll(dice=dice):
            details = {"count": dice.count, "sides": dice.sides}
        case Number(minimum=minimum, maximum=maximum, suggested=suggested):
            details = {"minimum": minimum, "maximum": maximum, "suggested": "" if suggested is None else str(suggested)}
        case Distance(unit=unit, assumed=assumed, maximum=longest):
            details = {
                "unit": unit,
                "maximum": longest if unit == "fingers" else None,
                "suggested": "" if assumed is None else f"{assumed:g}",
            }
        case Text(suggested=text):
            details = {"suggested": text}
    return msgspec.structs.replace(question, **details)


def _sections(prompt: Choice, view: View, rules: CardRules) -> tuple[Section, ...]:
    """Options that share a target stand under its name. What has no heading comes last."""
    names = {each.id: each.name for each in view.seats} | {each.id: each.name for each in view.figures}
    options = [(option, _CardFacts.of(option)) for option in prompt.options]
    aims = [(facts.kind, facts.target) for _, facts in options]
    grouped: dict[str, list[Button]] = {}
    targets = []
    for option, facts in options:
        title = rules.sections.get(option.purpose, "")
        if facts.target in names and aims.count((facts.kind, facts.target)) > 1:
            title = f"{facts.kind.capitalize() or 'At'} {names[facts.target]}"
            targets.append(title)
        grouped.setdefault(title, []).append(_button(option, facts, headed=bool(title), plain=rules.plain_words(view)))
    many = len(set(targets)) > MOST_OPEN_TARGETS
    return tuple(
        Section(title, tuple(buttons), folded=many and title in targets[1:] and title != targets[0])
        for title, buttons in sorted(grouped.items(), key=lambda section: not section[0])
        if not all(button.barred for button in buttons)
    )


def _button(option: Option, facts: _CardFacts, *, headed: bool, plain: bool) -> Button:
    aside = _ASIDE.fullmatch(option.label)
    words, note = (aside[1], aside[2].removesuffix(f"; {facts.mark}")) if aside else (option.label, "")
    if facts.dice and facts.need:
        note = "; ".join(filter(None, (note if plain else f"{facts.dice}, need {facts.need}+", facts.guide)))
    # Without a heading, a short label such as a limb's name may not say what the option does.
    title = facts.short if facts.short and (headed or facts.summary or facts.note) else words
    return Button(
        option.id,
        option.label,
        title,
        facts.summary or facts.note or note,
        facts.help if facts.summary else "",
        _icon(facts),
        option.barred or "",
        facts.on,
        COLOURS.index(facts.colour) + 1 if facts.colour else 0,
    )


def _icon(facts: _CardFacts) -> str:
    if facts.power:
        return power_icon(facts.power)
    if facts.shape:
        return limb_icon(facts.shape)
    return facts.kind if facts.kind in SKETCHES else ""
