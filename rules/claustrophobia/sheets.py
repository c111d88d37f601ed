"""Character sheets (G1 to G3): adding one, and changing it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules.claustrophobia import saved
from rules.claustrophobia.game import Game
from rules.claustrophobia.ready_made import next_model, scaled, sheet_of
from rules.claustrophobia.saved import SavedCharacter
from rules.claustrophobia.state import (
    HIGHEST_MODIFIER,
    MOST_IN_A_SPHERE,
    SIDES,
    SPHERES,
    Character,
    Kind,
    Match,
    Side,
    Sphere,
)
from rules.menu import Action, Menu, at_once
from rules.namesakes import told_apart
from rules.plurals import counted
from rules.prompts import Number, Text
from rules.roster import RosterEntry


def add_character(state: Match, kind: Kind) -> None:
    """Seat a ready-made character and open its sheet."""
    model = next_model(state, kind)
    sheet = sheet_of(state, kind, model)
    side: Side = "gnomes" if kind == "gnome" else "doom"
    state.editing = _seat(state, SavedCharacter(kind, model, model, side, sheet, dict(sheet))).id


def saved_on_offer(game: Game) -> dict[str, SavedCharacter]:
    """A gnome can have one seat. A creature can have several: the others are more of its kind, and unhurt."""
    seated = [who.entry_id for who in game.state.characters.values()]
    return {
        entry_id: who.unhurt() if entry_id in seated else who
        for entry_id, who in saved.known(game.state, game.table.roster)[0].items()
        if entry_id not in seated or who.kind == "creature"
    }


async def pick_saved(game: Game) -> None:
    state, offered = game.state, saved_on_offer(game)
    menu: Menu[str | None] = Menu()
    for entry_id, each in offered.items():
        facts: dict[str, Any] = {"short": each.name, "note": each.blurb, "kind": each.kind, "model": each.model}
        menu.add(f"saved/{entry_id}", f"{each.name} ({each.blurb})", entry_id, **facts)
    menu.add("back", "Nobody", None)
    picked = await menu.pick(game.table, "saved", "Who comes back?")
    state.picking = False
    if picked is not None:
        another = any(who.entry_id == picked for who in state.characters.values())
        who = _seat(state, offered[picked])
        who.entry_id = None if another else picked
        who.fate = None if who.life else "withdrawn"
        state.left.pop(picked, None)
        _finish(game, who)


def _seat(state: Match, who: SavedCharacter) -> Character:
    taken = [character.number for character in state.characters.values()]
    number = next(number for number in range(1, len(taken) + 2) if number not in taken)
    state.joined += 1
    newcomer = who.written_on(Character(f"c{state.joined}", number, who.kind, "", "", who.side, {}, {}))
    seated = sorted([*state.characters.values(), newcomer], key=lambda character: character.number)
    state.characters = {character.id: character for character in seated}
    relabel(state)
    return newcomer


def _least_in(who: Character, sphere: Sphere) -> int:
    """A gnome keeps a die in every sphere, and a creature in at least one."""
    return int(who.kind == "gnome" or sum(who.sheet.values()) == who.sheet[sphere])


async def edit(game: Game, who: Character) -> None:
    """One change to the open sheet."""
    state, total = game.state, sum(who.sheet.values())
    due = state.rules.gnome_dice if who.kind == "gnome" else total
    menu: Menu[Action] = Menu()
    if total != due:
        menu.add("fit", f"Share out {due} dice in these proportions, and finish", at_once(_fit, game, who, due))
    wrong_total = None if total == due else f"A gnome begins with {due} dice, and {who.label} has {total}."
    menu.add("done", f"{who.label} is ready", at_once(_finish, game, who), barred=wrong_total)
    for sphere in SPHERES:
        label = f"Change {sphere.title()} ({who.sheet[sphere]})"
        change = partial(_set_sphere, game, who, sphere)
        menu.add(f"set/{sphere}", label, change, least=_least_in(who, sphere), most=MOST_IN_A_SPHERE)
    label = f"Change the modifier from gear (+{who.modifier})"
    menu.add("set/modifier", label, partial(_set_modifier, game, who), least=0, most=HIGHEST_MODIFIER)
    menu.add("name", "Type a name", partial(_name, game, who))
    menu.add("other", "Swap for another ready-made sheet", at_once(_swap, state, who))
    sides = list(SIDES)
    side = sides[(sides.index(who.side) + 1) % len(sides)]
    menu.add("side", f"Fight {SIDES[side]}", at_once(setattr, who, "side", side))
    menu.add("note", "Write a note on gear or powers", partial(_note, game, who))
    menu.add("remove", f"Remove {who.label}", at_once(_remove, game, who))
    if who.entry_id is not None:
        menu.add("delete", f"Delete {who.label}'s sheet from the roster", at_once(_delete, game, who))
    spheres = ", ".join(f"{sphere.title()} {who.sheet[sphere]}" for sphere in SPHERES)
    text = f"{who.label}, a {who.kind} fighting {SIDES[who.side]}: {spheres}."
    await (await menu.pick(game.table, f"sheet/{who.id}", text, actor=who.id, facts={"due": due}))()


async def _set_sphere(game: Game, who: Character, sphere: Sphere) -> None:
    text = f"How many {sphere.title()} dice has {who.label}?"
    if not _least_in(who, sphere):
        text += " Give 0 for a negative sphere."
    key, least, now = f"sphere/{who.id}/{sphere}", _least_in(who, sphere), who.sheet[sphere]
    dice = await game.ask(Number(key, text, least, MOST_IN_A_SPHERE, actor=who.id, label="the sphere", suggested=now))
    _rewrite(who, {sphere: dice})


def _rewrite(who: Character, sheet: Mapping[Sphere, int]) -> None:
    """Lost dice stay lost (G19)."""
    for sphere, dice in sheet.items():
        who.dice[sphere] = max(who.dice[sphere] + dice - who.sheet[sphere], 0)
        who.sheet[sphere] = dice
    if who.life:
        who.fate = None


async def _set_modifier(game: Game, who: Character) -> None:
    text = f"How many points of modifier has {who.label} in combat?"
    who.modifier = await game.ask(
        Number(f"modifier/{who.id}", text, 0, HIGHEST_MODIFIER, actor=who.id, label="the gear", suggested=who.modifier)
    )


async def _name(game: Game, who: Character) -> None:
    who.name = await game.ask(
        Text(f"name/{who.id}", f"What is this {who.kind} called?", label="the name", suggested=who.name)
    )
    relabel(game.state)


async def _note(game: Game, who: Character) -> None:
    text = f"A note on {who.label}'s gear or powers" + (" (a dash rubs it out)" if who.note else "")
    note = await game.ask(Text(f"note/{who.id}", text, actor=who.id, label="the note", suggested=who.note))
    who.note = "" if note == "-" else note


def _swap(state: Match, who: Character) -> None:
    """A name that was typed is kept."""
    model = next_model(state, who.kind, who.model)
    who.name, who.model = model if who.name == who.model else who.name, model
    _rewrite(who, sheet_of(state, who.kind, model))
    relabel(state)


def _fit(game: Game, who: Character, total: int) -> None:
    _rewrite(who, scaled(who.sheet, total))
    _finish(game, who)


def _finish(game: Game, who: Character) -> None:
    game.state.editing = None
    saved.enrol(game.state, who, game.table.roster)
    if game.state.phase == "play":
        who.brought = dict(who.dice)
    gear = f" and +{who.modifier}" if who.modifier else ""
    game.announce("joined", f"{who.label} has {counted(who.life, 'die')}, {who.summary}{gear}.", seat=who.id)


def _remove(game: Game, who: Character) -> None:
    """A sheet that was ever finished stays in the roster."""
    game.announce("note", f"{who.label} is not playing.")
    _unseat(game, who, None if who.entry_id is None else saved.entry_of(who.entry_id, saved.saved(who)))


def _delete(game: Game, who: Character) -> None:
    game.announce("note", f"{who.label}'s sheet is deleted.")
    _unseat(game, who, RosterEntry(who.entry_id or "", who.name, "Deleted", None))


def _unseat(game: Game, who: Character, entry: RosterEntry | None) -> None:
    if entry is not None:
        game.state.left[entry.id] = entry
    del game.state.characters[who.id]
    game.state.editing = None
    relabel(game.state)


def relabel(state: Match) -> None:
    labels = told_apart({each.number: each.name for each in state.characters.values()}, "{name} (seat {number})")
    for character in state.characters.values():
        character.label = labels[character.number]
