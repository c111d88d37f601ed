"""Before the fight: who is in it, and under which options."""

from dataclasses import replace
from functools import partial

from rules.menu import Action, Menu, at_once, nothing
from rules.street_fighter import seating
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.options import RINGS, SWITCHES
from rules.street_fighter.ready_made import READY_MADE, ready_made
from rules.street_fighter.saved import blurb, on_offer
from rules.street_fighter.sheet import Sheet
from rules.street_fighter.state import MOST_FIGHTERS, Match, Task, TaskKind, Turn


async def gather(fight: Fight, task: Task) -> list[Task]:
    state = fight.state
    fighters = list(state.fighters.values())
    menu: Menu[Step] = Menu()
    if len(fighters) >= 2:
        menu.add("start", f"Start the fight with these {len(fighters)}", _start, barred=_why_not_start(state))
    if len(fighters) < MOST_FIGHTERS:
        menu.add("add", "Add a fighter", _add)
    if fighters:
        menu.add("sheet", "Open a fighter's sheet", _open_sheet)
    menu.add("options", f"Change the options ({', '.join(state.options.in_force()) or 'none are on'})", _options)
    names = ", ".join(fighter.label for fighter in fighters) or "nobody yet"
    text = " ".join([f"Who is fighting? It takes 2 to {MOST_FIGHTERS}. So far: {names}.", *state.unreadable])
    return await (await menu.pick(fight.table, "roster", text))(fight, task)


def _why_not_start(state: Match) -> str | None:
    asleep = next((fighter for fighter in state.fighters.values() if fighter.sheet.coma), None)
    return None if asleep is None else f"{asleep.label} is in a coma, and may roll to wake at the end of a week."


async def _start(fight: Fight, task: Task) -> list[Task]:
    """Teams count only where they make two sides."""
    state = fight.state
    one_side = len({fighter.side for fighter in state.fighters.values()}) < 2
    for fighter, place in zip(state.fighters.values(), state.ground.starts, strict=False):
        fighter.fill_pools()
        fighter.place, fighter.turn, fighter.team = place, Turn(), 0 if one_side or state.is_duel else fighter.team
    state.phase, state.unreadable = "fight", []
    state.saved = [sheet for sheet in state.saved if sheet.id in state.changed]
    if one_side:
        fight.table.announce("note", "Everybody is on one team, so each fights alone.")
    if options := state.options.in_force():
        fight.table.announce("note", f"Options: {', '.join(options)}.")
    return [Task("open_turn")]


async def _add(fight: Fight, task: Task) -> list[Task]:
    """A ready-made fighter is offered until a saved one of that name has a career or a changed sheet.

    Until then, both options seat the saved one.
    """
    state, offered = fight.state, on_offer(fight.state, fight.table.roster)
    menu: Menu[Sheet | str | None] = Menu()
    for sheet in sorted(offered, key=lambda sheet: sheet.coma):
        menu.add(f"saved/{sheet.id}", f"{sheet.name} ({blurb(sheet)})", sheet, short=sheet.name, note=blurb(sheet))
    taken = [sheet.name for sheet in (*offered, *(fighter.sheet for fighter in state.fighters.values()))]
    for name in READY_MADE:
        unused = next((sheet for sheet in offered if sheet.name == name and sheet == ready_made(name, sheet.id)), None)
        if name not in taken or unused is not None:
            special = ready_made(name, "").specials[0]
            label = f"{name} (ready-made, with {special.name})"
            menu.add(
                f"ready/{name.lower()}",
                label,
                name if unused is None else unused,
                short=name,
                note=special.name,
                technique=special.technique,
            )
    menu.add("new", "Fill in a new sheet", "")
    menu.add("back", "Nobody", None)
    picked = await menu.pick(fight.table, "add", "Who steps up?")
    if picked is None:
        return [task]
    if isinstance(picked, str):
        sheet_id = seating.new_sheet_id(state, fight.table.roster)
        blank = Sheet(sheet_id, f"Fighter {len(taken) + 1}")
        fighter = seating.seat(state, ready_made(picked, sheet_id) if picked else blank)
    else:
        fighter = seating.seat(state, picked)
    fight.tell("joined", fighter, "steps up.")
    return [Task("sheet", fighter.id), task] if picked == "" else [task]


async def _open_sheet(fight: Fight, task: Task) -> list[Task]:
    menu: Menu[str] = Menu()
    for fighter in fight.state.fighters.values():
        menu.add(fighter.id, f"Open {fighter.label}'s sheet", fighter.id, short=fighter.label, seat=fighter.id)
    return [Task("sheet", await menu.pick(fight.table, "whose", "Whose sheet?")), task]


async def _options(fight: Fight, task: Task) -> list[Task]:
    state, options = fight.state, fight.state.options
    change = partial(at_once, setattr, state)
    menu: Menu[Action] = Menu()
    menu.add("back", "Change nothing", nothing)
    for switch, (name, meaning) in list(SWITCHES.items())[: None if options.wrestling else 4]:
        on = options.is_on(switch)
        label = f"Turn {'off' if on else 'on'} {name}: {meaning}"
        menu.add(switch, label, change("options", options.switched(switch, not on)))
    for ring in RINGS if options.wrestling else ():
        if ring != options.ring:
            menu.add(f"ring/{ring}", f"Wrestle inside the {ring}", change("options", replace(options, ring=ring)))
    for fighter in state.fighters.values():
        if fighter.sheet["dragon_nest"]:
            home = state.home == fighter.id
            label = f"{'Leave' if home else 'Fight in'} {fighter.label}'s Dragon Nest"
            menu.add(f"home/{fighter.id}", label, change("home", "" if home else fighter.id))
    await (await menu.pick(fight.table, "options", "Which option changes?"))()
    return [task]


STEPS: dict[TaskKind, Step] = {"roster": gather}
