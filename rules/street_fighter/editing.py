"""Filling in a character sheet. Each pick leads back to the sheet, so that its menu stays short."""

from functools import partial

from rules.menu import Action, Menu, at_once, nothing
from rules.prompts import Number, Text
from rules.street_fighter import backgrounds, renown, seating
from rules.street_fighter.career import career_menu
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.ratings import ATTRIBUTES, RATINGS, Rating, rated
from rules.street_fighter.sheet import LONGEST_NAME, MOST_SPECIALS, Feature, Sheet, subject_of
from rules.street_fighter.state import Fighter, Task, TaskKind
from rules.street_fighter.view import FighterSheet

MOST_TEAMS = 4


async def edit(fight: Fight, task: Task) -> list[Task]:
    state, fighter = fight.state, fight[task.who]
    sheet, opened = fighter.sheet, list[Task]()
    menu: Menu[Action | None] = Menu()
    menu.add("done", "The sheet is done", None)
    menu.add("name", "Change the name", partial(_rename, fight, fighter))
    menu.add("rating", "Change one number", partial(_pick_rating, fight, fighter))
    menu.add("all", "Go through the traits (attributes, Techniques, pools)", partial(_go_through, fight, fighter))
    menu.add("specials", "Special maneuvers", partial(_pick_special, fight, fighter, opened))
    menu.add("more", "More (Kippup, team, wounds, notes, leaving)", partial(_more, fight, fighter))
    menu.add("career", "Between fights (time, money, cities, deeds)", partial(_career, fight, fighter))
    menu.add("style", "Change the Style", partial(_restyle, fight, fighter))
    text = "\n".join([f"{fighter.label}'s sheet", *describe(sheet)])
    change = await menu.pick(fight.table, f"sheet/{fighter.id}", text, actor=fighter.id)
    if change is None:
        return []
    await change()
    fighter.fill_pools()
    if sheet.id not in state.changed:
        state.changed.append(sheet.id)
    return [*opened, task] if fighter.id in state.fighters else []


def describe(sheet: Sheet) -> list[str]:
    earned = f"${sheet.earned:,} earned" * bool(sheet.earned)
    career = [renown.career_phrase(sheet), backgrounds.livelihood(sheet), earned, *sheet.ailments()]
    return [*FighterSheet.of(sheet).describe(), ". ".join(filter(None, career))]


async def ask_name(fight: Fight, key: str, text: str, fighter: Fighter, old: str) -> str:
    name = await fight.ask(Text(key, text, actor=fighter.id, suggested=old, label="the name"))
    if len(name) > LONGEST_NAME:
        name = name[:LONGEST_NAME].rstrip()
        fight.table.announce("note", f"A name has {LONGEST_NAME} letters at most, so it is {name}.")
    return name


async def _rename(fight: Fight, fighter: Fighter) -> None:
    text = "What is the fighter called?"
    fighter.sheet.name = await ask_name(fight, f"name/{fighter.id}", text, fighter, fighter.sheet.name)
    seating.relabel(fight.state)


async def _restyle(fight: Fight, fighter: Fighter) -> None:
    old = fighter.sheet.style
    text = f"What is {fighter.label}'s Style?{' Type - for none' * bool(old)}"
    style = await ask_name(fight, f"style/{fighter.id}", text, fighter, old)
    fighter.sheet.style = "" if style == "-" else style


async def _pick_rating(fight: Fight, fighter: Fighter) -> None:
    menu: Menu[Rating] = Menu()
    for rating in RATINGS.values():
        menu.add(rating.id, f"{rating.name} (now {fighter.sheet[rating.id]})", rating)
    await _set(fight, fighter, await menu.pick(fight.table, f"rating/{fighter.id}", "Which one?", actor=fighter.id))


async def _go_through(fight: Fight, fighter: Fighter) -> None:
    for rating in rated(*ATTRIBUTES, "technique", "pool"):
        await _set(fight, fighter, rating)


async def _set(fight: Fight, fighter: Fighter, rating: Rating) -> None:
    sheet, text = fighter.sheet, f"{fighter.label}'s {rating.name}"
    key = f"dots/{fighter.id}/{rating.id}"
    value = await fight.ask(Number(key, text, rating.least, rating.most, actor=fighter.id, suggested=sheet[rating.id]))
    if rating.id == "rank":
        renown.set_rank(sheet, value)
    sheet[rating.id] = value


async def _pick_special(fight: Fight, fighter: Fighter, opened: list[Task]) -> None:
    specials = fighter.sheet.specials
    menu: Menu[int | None] = Menu()
    menu.add("back", "None", None)
    if len(specials) < MOST_SPECIALS:
        menu.add("new", "Type in a new one", len(specials))
    for place, special in enumerate(specials):
        menu.add(f"special/{place}", f"{special.name}: {special.describe()}", place)
    picked = await menu.pick(fight.table, f"specials/{fighter.id}", "Which special maneuver?", actor=fighter.id)
    if picked == len(specials):
        specials.append(Maneuver(f"Special {len(specials) + 1}"))
    if picked is not None:
        opened.append(Task("special", fighter.id, count=picked))


async def _career(fight: Fight, fighter: Fighter) -> None:
    text = f"What happens to {fighter.label} between fights?"
    await (await career_menu(fight, fighter).pick(fight.table, f"career/{fighter.id}", text, actor=fighter.id))()


def more_menu(fight: Fight, fighter: Fighter) -> Menu[Action]:
    state, sheet = fight.state, fighter.sheet
    menu: Menu[Action] = Menu()
    menu.add("back", "Change nothing", nothing)
    features: list[tuple[Feature, str, str, str | None]] = [("kippup", "Kippup", "Rise faster from a knockdown", None)]
    if sheet["biochem"] >= 4 or "bestial" in sheet.features:
        features.append(("bestial", "Bestial", "BioChem 4 gives a Hybrid maneuver, not Strength", None))
    if sheet["resources"] or "inheritance" in sheet.features:
        features.append(
            ("inheritance", "Inheritance", "Resources need no day job", backgrounds.why_no_inheritance(sheet))
        )
    for feature, name, note, barred in features:
        on = feature in sheet.features
        toggle = at_once(sheet.features.remove if on else sheet.features.append, feature)
        label = f"{'Untick' if on else 'Tick'} {name}: {note}"
        menu.add(feature, label, toggle, barred=None if on else barred, short=name, note=note, on=on)
    if (wounds := sheet.wounds) is not None:
        note = f"Health {max(1, wounds.health)}, Chi {wounds.chi}, Willpower {wounds.willpower}{', weak' * wounds.weak}"
        label = f"Fight on with no rest: {note}" if fighter.rested else "Rest, and start at full strength"
        toggle = at_once(setattr, fighter, "rested", not fighter.rested)
        menu.add("wounds", label, toggle, short="No rest", note=note, on=not fighter.rested)
    if not state.is_duel:
        now = f"Team {fighter.team}" if fighter.team else "Fights alone"
        menu.add("team", f"Change team ({now})", partial(_team, fight, fighter), short="Team", note=now)
    menu.add("note", "Write a note", partial(_note, fight, fighter), short="Notes", note=sheet.notes.get("sheet", ""))
    leave = at_once(seating.bench, state, fighter)
    menu.add("leave", f"{fighter.label} sits this fight out", leave, short="Sit out", note="The sheet is kept")
    menu.add(
        "retire", f"Retire {fighter.label}", partial(_retire, fight, fighter), short="Retire", note="Delete the sheet"
    )
    return menu


async def _more(fight: Fight, fighter: Fighter) -> None:
    await (await more_menu(fight, fighter).pick(fight.table, f"more/{fighter.id}", "What changes?", actor=fighter.id))()


async def _team(fight: Fight, fighter: Fighter) -> None:
    text = f"Which team is {fighter.label} on? 0 fights alone"
    team = Number(f"team/{fighter.id}", text, 0, MOST_TEAMS, actor=fighter.id, suggested=fighter.team, label="the team")
    fighter.team = await fight.ask(team)


async def _note(fight: Fight, fighter: Fighter) -> None:
    sheet = fighter.sheet
    menu: Menu[str] = Menu()
    menu.add("sheet", "About the fighter", "sheet")
    for rating in rated("background"):
        if sheet[rating.id] or rating.id in sheet.notes:
            menu.add(rating.id, f"About {rating.name}", rating.id)
    about = "sheet"
    if len(menu.options) > 1:
        about = await menu.pick(fight.table, f"subject/{fighter.id}", "A note about what?", actor=fighter.id)
    note = await ask_note(fight, f"note/{fighter.id}", subject_of(about), fighter, sheet.notes.get(about, ""))
    sheet.notes = {subject: text for subject, text in (sheet.notes | {about: note}).items() if text}


async def ask_note(fight: Fight, key: str, subject: str, fighter: Fighter, old: str) -> str:
    text = f"{subject}: type the note{', or - to rub it out' * bool(old)}"
    note = await fight.ask(Text(key, text, actor=fighter.id, suggested=old, label="the note"))
    return "" if note == "-" else note


async def _retire(fight: Fight, fighter: Fighter) -> None:
    menu: Menu[bool] = Menu()
    menu.add("back", f"Keep {fighter.label}", False)
    menu.add("retire", "Delete the sheet for good", True)
    if await menu.pick(fight.table, f"retire/{fighter.id}", f"Retire {fighter.label}?", actor=fighter.id):
        fight.tell("note", fighter, "retires.")
        seating.retire(fight.state, fighter)


STEPS: dict[TaskKind, Step] = {"sheet": edit}
