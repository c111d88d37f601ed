"""Turns what a person types into the answer that a question takes."""

import re
from typing import Any

from rules.prompts import Choice, Distance, Number, Option, Prompt, Refused, Text
from ui.controller.facts import Facts


def numbered(prompt: Choice) -> dict[int, Option]:
    """The options by the number that picks them: those on offer, then those the rules bar.

    Options that are numbers themselves, such as hexes, say so in a fact and go by that number.
    """
    own = {number: option for option in prompt.options if (number := Facts.of(option).number) is not None}
    if len(own) == len(prompt.options):
        return dict(sorted(own.items()))
    return dict(enumerate(sorted(prompt.options, key=lambda option: option.barred is not None), 1))


def typed_number(line: str) -> float:
    """`2`, `1.5` or `1,5`. `1,000` could be either, so it is refused."""
    if not re.fullmatch(r"[-+]?([0-9]{1,9}(\.[0-9]*|,[0-9]{1,2})?|[.,][0-9]+)", line):
        raise Refused("Type a plain number, such as 2 or 1.5.")
    return float(line.replace(",", "."))


def is_several_faces(line: str) -> bool:
    """At a menu, a lone number is an option's."""
    return re.fullmatch(r"[0-9]+([\s,;+]+[0-9]+)+", line) is not None


def typed_faces(line: str, sides: int) -> list[int]:
    """`3 5`, `3,5` or `3+5`; for dice of under ten sides also `35`. The 0 of a d10 is ten."""
    if not re.fullmatch(r"[0-9]+([\s,;+]+[0-9]+)*", line):
        raise Refused("Type the face of each die, such as 3 5, or r to have them rolled for you.")
    faces = [int(face) for face in re.findall("[0-9]" if sides < 10 else "[0-9]{1,3}", line)]
    return [10 if face == 0 and sides == 10 else face for face in faces]


def typed_answer(prompt: Prompt[Any], line: str, measured: float | None = None) -> object:
    """The answer to any question but a roll. An empty line takes what the question suggests."""
    match prompt:
        case Choice():
            return _typed_option(prompt, line).id
        case Number(suggested=suggested):
            return suggested if not line and suggested is not None else typed_number(line)
        case Distance(assumed=assumed):
            offered = assumed if measured is None else measured
            return offered if not line and offered is not None else typed_number(line)
        case Text():
            return line
    if line.casefold() not in ("", "y", "yes", "ok", "done"):
        raise Refused("Press Enter when it is done, or type /undo.")
    return True


def _typed_option(prompt: Choice, line: str) -> Option:
    options, words = numbered(prompt), line.casefold().split()
    if re.fullmatch("[0-9]{1,4}", line):
        if int(line) not in options:
            raise Refused("No option has that number; pick one that is listed.")
        return options[int(line)]
    exact = [option for option in prompt.options if words == option.label.casefold().split()]
    close = [option for option in prompt.offered if words and all(word in option.label.casefold() for word in words)]
    fitting = exact or close
    if len(fitting) == 1:
        return fitting[0]
    raise Refused(f"That fits {len(fitting) or 'none'} of the options; type its number.")
