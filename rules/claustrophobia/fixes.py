"""The Doom Master's rulings, which also stand in for healing, gear and creature powers (G19)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.claustrophobia.ending import finish
from rules.claustrophobia.flow import next_step
from rules.claustrophobia.game import Game
from rules.claustrophobia.party import setting_changes
from rules.claustrophobia.sheets import add_character
from rules.claustrophobia.state import (
    HIGHEST_MODIFIER,
    MOST_CHARACTERS,
    MOST_IN_A_SPHERE,
    SIDES,
    SPHERES,
    Character,
    Sphere,
    Wounds,
)
from rules.claustrophobia.wounds import close
from rules.plurals import counted
from rules.prompts import Number
from rules.ruleset import Fix

# A ruling is given its number or text, if it takes one.
Rulings = dict[Fix, Callable[..., object]]

_TEAMS = {"gnomes": "the gnomes", "doom": "the Doom Master"}
_LIMITS = {"dice": (0, MOST_IN_A_SPHERE), "modifier": (0, HIGHEST_MODIFIER), "wound": (1, 3 * MOST_IN_A_SPHERE)}


def rulings(game: Game) -> Rulings:
    state = game.state
    offered: Rulings = {}
    for who in state.characters.values():
        if state.phase != "over" and who.id != state.editing:
            offered |= _for_sheet(game, who)
            offered |= _in_combat(game, who) if state.phase == "play" else {}
    return offered | (_for_table(game) if state.phase == "play" else {})


def rule(game: Game, fix: Fix, value: Any) -> bool:
    """Make a ruling. The open question is asked afresh, unless it is a roll that stands: its dice so far are kept."""
    if fix.takes == "number":
        Number(fix.id, fix.label, *_LIMITS[fix.purpose]).read(value)
    before, ruling = next_step(game.state), rulings(game)[fix]
    given = () if fix.takes == "nothing" else (value,)
    game.announce("fix", f"The Doom Master rules: {': '.join(map(str, (fix.label, *given)))}.", seat=fix.seat)
    ruling(*given)
    return not (before.is_roll and next_step(game.state) == before)


def _for_sheet(game: Game, who: Character) -> Rulings:
    seat, name = who.id, who.label
    offered: Rulings = {}
    for sphere in SPHERES:
        label = f"Set {name}'s {sphere.title()} dice (now {who.dice[sphere]})"
        offered[Fix(f"dice/{seat}/{sphere}", label, seat, "number")] = partial(_set_dice, game, who, sphere)
    if who.life:
        offered[Fix(f"wound/{seat}", f"Wound {name} at random", seat, "number")] = partial(_wound, game, who)
    if who.dice != who.sheet:
        offered[Fix(f"restore/{seat}", f"Give {name} every lost die back", seat)] = partial(game.restore, who)
    label = f"Set {name}'s modifier (now +{who.modifier})"
    offered[Fix(f"modifier/{seat}", label, seat, "number")] = partial(setattr, who, "modifier")
    offered[Fix(f"note/{seat}", f"Write a note on {name}", seat, "text")] = partial(setattr, who, "note")
    return offered


def _in_combat(game: Game, who: Character) -> Rulings:
    state, seat, name = game.state, who.id, who.label
    if not who.standing:
        back = Fix(f"return/{seat}", f"{name} comes back", seat)
        return {back: partial(setattr, who, "fate", None)} if who.life else {}
    offered: Rulings = {}
    for sphere in who.spheres:
        if sphere != who.aim:
            fix = Fix(f"aim/{seat}/{sphere}", f"{name} fights in {sphere.title()}", seat)
            offered[fix] = partial(_aim, game, who, sphere)
    if state.round.stage == "attacks":
        offered[Fix(f"next/{seat}", f"{name} attacks next", seat)] = partial(_next, game, who)
    for side, words in SIDES.items():
        if side != who.side:
            offered[Fix(f"side/{seat}/{side}", f"{name} fights {words}", seat)] = partial(setattr, who, "side", side)
    offered[Fix(f"withdraw/{seat}", f"{name} leaves the fight", seat)] = partial(setattr, who, "fate", "withdrawn")
    return offered


def _for_table(game: Game) -> Rulings:
    state = game.state
    offered: Rulings = {}
    if state.editing is None and not state.picking and len(state.characters) < MOST_CHARACTERS:
        offered[Fix("add/gnome", "A gnome joins")] = partial(add_character, state, "gnome")
        offered[Fix("add/creature", "A creature joins")] = partial(add_character, state, "creature")
        offered[Fix("saved", "A saved gnome or creature joins")] = partial(setattr, state, "picking", True)
    for name, value, words in setting_changes(state):
        offered[Fix(f"rule/{name}", words)] = partial(setattr, state.rules, name, value)
    if state.wounds:
        left = counted(sum(wounds.left for wounds in state.wounds), "wound")
        offered[Fix("cancel", f"Cancel the {left} still to place")] = partial(_cancel, game)
    elif state.clash is not None and not state.clash.settled:
        offered[Fix("cancel", "Cancel the attack under way")] = partial(_cancel, game)
    for team in state.teams_left():
        whom = state.characters[team].label if team in state.characters else _TEAMS[team]
        offered[Fix(f"call/{team}", f"End the fight: a win for {whom}")] = partial(finish, game, team, "")
    offered[Fix("call", "End the fight with no winner")] = partial(
        finish, game, None, "The Doom Master ends the fight."
    )
    return offered


def _set_dice(game: Game, who: Character, sphere: Sphere, dice: int) -> None:
    if dice < who.dice[sphere]:
        game.take(who, sphere, who.dice[sphere] - dice)
        _pick_card_again(game, who)
    else:
        game.give(who, [sphere] * (dice - who.dice[sphere]))


def _wound(game: Game, who: Character, count: int) -> None:
    game.state.wounds.append(Wounds(who.id, count))
    _pick_card_again(game, who)


def _pick_card_again(game: Game, who: Character) -> None:
    """Whatever the face-down card is: to ask only if its sphere was emptied would tell."""
    if game.state.round.stage == "cards":
        game.state.round.bids.pop(who.id, None)


def _aim(game: Game, who: Character, sphere: Sphere) -> None:
    """The Doom Master has the last word (G7), even once the attack has been named."""
    who.aim, clash = sphere, game.state.clash
    if clash is not None and clash.attack.owner == who.id:
        game.state.clash = None


def _next(game: Game, who: Character) -> None:
    """After any attack under way. For somebody who has acted, this is a further attack."""
    this_round, clash = game.state.round, game.state.clash
    acting = [clash.attack.owner] if clash is not None and not clash.settled else []
    later = [other for other in this_round.waiting if other not in (*acting, who.id)]
    this_round.waiting = [*acting, who.id, *later]


def _cancel(game: Game) -> None:
    if not game.state.wounds:
        game.state.clash = None
    for wounds in list(game.state.wounds):
        close(game, wounds)
