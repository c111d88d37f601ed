"""Typing in a special maneuver. The game ships no catalogue of them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules.menu import Menu
from rules.prompts import Number
from rules.street_fighter import backgrounds
from rules.street_fighter.editing import ask_name, ask_note
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.maneuvers import FLAGS, MOST_DRIVING_HITS, Flag, Maneuver
from rules.street_fighter.ratings import ATTRIBUTES, rated
from rules.street_fighter.state import Fighter, Task, TaskKind


@dataclass(frozen=True)
class Field:
    name: str
    least: int
    most: int


FIELDS = {
    "speed": Field("Speed", -9, 9),
    "damage": Field("Damage", -9, 14),
    "move": Field("Move", -9, 12),
    "reach": Field("Reach", 0, 12),
    "tests": Field("Damage tests", 1, 9),
    "chi": Field("Chi cost", 0, 10),
    "willpower": Field("Willpower cost", 0, 10),
    "power_points": Field("Power Points", 0, 10),
    "throw": Field("Throw hexes", 0, 12),
}
_Edit = Callable[[Fight, Fighter, Maneuver], Awaitable[Maneuver]]


async def edit_special(fight: Fight, task: Task) -> list[Task]:
    """`count` is the maneuver's place on the sheet."""
    fighter = fight[task.who]
    sheet, special = fighter.sheet, fighter.sheet.specials[task.count]
    menu: Menu[_Edit | str] = Menu()
    menu.add("done", f"{special.name} is done", "done")
    if sheet["sensei"]:
        menu.add(
            "sensei", "Done, and the Sensei teaches it", "taught", barred=backgrounds.why_not_taught(sheet, special)
        )
    menu.add("name", "Change the name", _rename)
    menu.add("number", "Change a number (modifiers, costs, reach, damage tests)", _number)
    menu.add("kind", "Change its kind (Technique, damage attribute, fixed or no Move)", _kind)
    menu.add("flag", "Change an effect (knockdown, throw, hold and the like)", _flag)
    menu.add("note", "Write a note", _note)
    menu.add("remove", f"Remove {special.name}", "remove")
    text = f"{special.name}: {special.describe()}. {special.notes}".rstrip()
    picked = await menu.pick(fight.table, f"special/{fighter.id}", text, actor=fighter.id)
    if not isinstance(picked, str):
        sheet.specials[task.count] = await picked(fight, fighter, special)
        return [task]
    if picked == "remove":
        del sheet.specials[task.count]
    elif picked == "taught":
        fight.tell("note", fighter, f"learns {special.name} from the Sensei.")
    return []


async def _rename(fight: Fight, fighter: Fighter, special: Maneuver) -> Maneuver:
    text = "What is the maneuver called?"
    return replace(special, name=await ask_name(fight, f"special_name/{fighter.id}", text, fighter, special.name))


async def _note(fight: Fight, fighter: Fighter, special: Maneuver) -> Maneuver:
    return replace(special, notes=await ask_note(fight, f"note/{fighter.id}", special.name, fighter, special.notes))


def fields_of(special: Maneuver) -> dict[str, Field]:
    """Those that count for this maneuver, each with its limits."""
    idle = {"damage": not special.attacks, "reach": not special.attacks, "tests": not special.attacks}
    idle |= {"move": special.move is None, "throw": "throw" not in special.flags}
    fields = {name: field for name, field in FIELDS.items() if not idle.get(name)}
    if special.fixed_move and "move" in fields:
        fields["move"] = replace(fields["move"], least=0)
    if "drive" in special.flags and "tests" in fields:
        fields["tests"] = replace(fields["tests"], most=MOST_DRIVING_HITS)
    return fields


async def _number(fight: Fight, fighter: Fighter, special: Maneuver) -> Maneuver:
    fields = fields_of(special)
    menu: Menu[str] = Menu()
    for name, field in fields.items():
        menu.add(name, f"{field.name} (now {getattr(special, name)})", name)
    name = await menu.pick(fight.table, f"field/{fighter.id}", "Which one?", actor=fighter.id)
    field, now = fields[name], getattr(special, name)
    key, text = f"value/{fighter.id}/{name}", f"{special.name}: {field.name}"
    changed: dict[str, Any] = {
        name: await fight.ask(Number(key, text, field.least, field.most, actor=fighter.id, suggested=now))
    }
    return replace(special, **changed)


async def _kind(fight: Fight, fighter: Fighter, special: Maneuver) -> Maneuver:
    menu: Menu[Maneuver] = Menu()
    change = partial(replace, special)
    for rating in rated("technique"):
        menu.add(f"technique/{rating.id}", f"Technique: {rating.name}", _filed_under(special, rating.id))
    for rating in rated(*ATTRIBUTES):
        menu.add(
            f"damage/{rating.id}", f"Damage from {rating.name}", change(attribute=rating.id, damage=special.damage or 0)
        )
    menu.add("damage/none", "No damage", change(damage=None))
    menu.add("move/athletics", "Move is Athletics and a modifier", change(move=special.move or 0, fixed_move=False))
    menu.add("move/fixed", "Move is a fixed number", change(move=max(1, special.move or 0), fixed_move=True))
    menu.add("move/none", "No Move", change(move=None, fixed_move=False))
    return await menu.pick(fight.table, f"kind/{fighter.id}", "What changes?", actor=fighter.id)


def _filed_under(special: Maneuver, technique: str) -> Maneuver:
    """A Grab starts with reach 0 and ignores Block."""
    was_grab, is_grab = special.technique == "grab", technique == "grab"
    if was_grab != is_grab:
        special = replace(_flagged(special, "ignores_block", is_grab), reach=0 if is_grab else 1)
    return replace(special, technique=technique)


def _flagged(special: Maneuver, flag: Flag, on: bool) -> Maneuver:
    flags = tuple(each for each in FLAGS if (on if each == flag else each in special.flags))
    return replace(special, flags=flags, tests=MOST_DRIVING_HITS if flag == "drive" and on else special.tests)


async def _flag(fight: Fight, fighter: Fighter, special: Maneuver) -> Maneuver:
    menu: Menu[Maneuver] = Menu()
    for flag, (name, meaning) in FLAGS.items():
        on = flag in special.flags
        barred = None if on else backgrounds.why_not_flagged(fighter.sheet, flag)
        menu.add(
            flag, f"{'Untick' if on else 'Tick'} {name}: {meaning}", _flagged(special, flag, not on), barred=barred
        )
    menu.add("back", "Change nothing", special)
    return await menu.pick(fight.table, f"flag/{fighter.id}", "Which one?", actor=fighter.id)


STEPS: dict[TaskKind, Step] = {"special": edit_special}
