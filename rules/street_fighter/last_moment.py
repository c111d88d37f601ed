"""What can still be decided once an attack is about to be rolled: a Dodge by one who has acted, and holding back.

Neither is a question of its own, which would stop nearly every attack. Each is an option where the roll opens with a
menu, and always a fix until the dice are in.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules.prompts import Option
from rules.street_fighter.awards import honor_warning
from rules.street_fighter.defences import dodge, dodge_option, speed_of
from rules.street_fighter.fight import Fight
from rules.street_fighter.moving import pending
from rules.street_fighter.state import Fighter, Match, Task


def choices(fight: Fight) -> list[tuple[Option, Callable[[], None]]]:
    """Each option with what it does. An attack that meets an Interrupt or a Counter has none."""
    state = fight.state
    kinds = [task.kind for task in state.agenda[:2]]
    if state.phase != "fight" or kinds not in (["attack_roll", "outcome"], ["attack_roll", "dodge_roll"]):
        return []
    attacker, target = fight[state.agenda[0].who], fight[state.agenda[0].whom]
    assert attacker.turn.maneuver is not None
    found: list[tuple[Option, Callable[[], None]]] = []
    if kinds[1] == "outcome" and (pending(target) is None or target.turn.guarding):
        option = dodge_option(target, speed_of(attacker))
        option = replace(option, label=f"{target.label}: {option.label}", barred=_why_no_dodge(state, target))
        found.append((option, partial(_dodge_now, fight, attacker, target)))
    if honor_warning(state, attacker, attacker.turn.maneuver, target):
        facts = {"short": "Hold back", "note": "and keep your Honor"}
        option = Option("hold_back", f"{attacker.label} holds back the blow", actor=attacker.id, facts=facts)
        found.append((option, partial(_hold_back, fight, attacker, target)))
    return found


def fix_for(option: Option) -> str:
    return f"{option.id}/{option.actor}"


def _why_no_dodge(state: Match, fighter: Fighter) -> str | None:
    reasons = {
        "is dizzy": state.is_dizzy(fighter),
        "is held": state.holder_of(fighter) is not None,
        "is down": fighter.turn.down,
        "is blocking": fighter.turn.guarding,
    }
    return next((f"{fighter.label} {reason}, and cannot Dodge." for reason, holds in reasons.items() if holds), None)


def _dodge_now(fight: Fight, attacker: Fighter, target: Fighter) -> None:
    dodge(fight, target)
    fight.state.agenda[1:2] = [Task("dodge_roll", target.id, attacker.id), Task("outcome", attacker.id, target.id, 1)]


def _hold_back(fight: Fight, attacker: Fighter, target: Fighter) -> None:
    """The action is spent, but not its cost."""
    agenda = fight.state.agenda
    assert attacker.turn.maneuver is not None
    fight.refund(attacker, attacker.turn.maneuver)
    fight.tell("note", attacker, f"holds back, and spares {target.label}.")
    if fight.state.is_dizzy(target):
        fight.credit(attacker, "1")
    del agenda[: [task.kind for task in agenda].index("outcome") + 1]
