"""Outside combat: who is there, the table's settings, and rolls against no opponent."""

from functools import partial

from rules.claustrophobia.counting import ones_phrase, successes
from rules.claustrophobia.game import Game
from rules.claustrophobia.rounds import begin_round
from rules.claustrophobia.saved import known
from rules.claustrophobia.sheets import add_character, saved_on_offer
from rules.claustrophobia.state import MOST_CHARACTERS, Character, Match, Sphere
from rules.menu import Action, Menu, at_once
from rules.plurals import counted

_SETTINGS = {
    "ones": {"target": "Every 1 wounds the target", "roller": "Every 1 wounds whoever rolled it"},
    "wounds": {"dice": "Dice place the wounds", "cards": "Sphere cards place the wounds"},
}


def setting_changes(state: Match) -> list[tuple[str, str, str]]:
    """Each setting with the value that it does not have now, and that value in words."""
    return [
        (name, value, words)
        for name, values in _SETTINGS.items()
        for value, words in values.items()
        if getattr(state.rules, name) != value
    ]


async def gather(game: Game) -> None:
    state = game.state
    everybody, standing = list(state.characters.values()), state.standing()
    menu: Menu[Action] = Menu()
    if len(standing) >= 2:
        brawl = len(state.teams_left()) == 1
        label = "Start the fight, everyone for themselves" if brawl else "Start the fight"
        menu.add("start", label, at_once(_start, game), brawl=brawl)
    if any(character.dice != character.sheet for character in everybody):
        menu.add("restore", "Give everybody their lost dice back", at_once(_restore, game))
    if len(everybody) < MOST_CHARACTERS:
        menu.add("add/gnome", "Add a gnome", at_once(add_character, state, "gnome"))
        menu.add("add/creature", "Add a creature for the Doom Master", at_once(add_character, state, "creature"))
        if saved_on_offer(game):
            menu.add("saved", "Add a saved gnome or creature", at_once(setattr, state, "picking", True))
    for who in everybody:
        menu.add(f"sheet/{who.id}", f"Open {who.label}'s sheet", at_once(setattr, state, "editing", who.id))
    if standing:
        menu.add("check", "Roll outside combat", partial(_pick_check, game))
    for name, value, words in setting_changes(state):
        menu.add(f"rule/{name}", f"Change a rule: {words.lower()}", at_once(_change_rule, game, name, value, words))
    names = ", ".join(f"{who.label} {who.summary}" for who in everybody) or "nobody yet"
    text = f"Who is in the fight? It takes 2 to {MOST_CHARACTERS}. So far: {names}."
    await (await menu.pick(game.table, "party", " ".join([text, *known(state, game.table.roster)[1]])))()


def _change_rule(game: Game, name: str, value: str, words: str) -> None:
    setattr(game.state.rules, name, value)
    game.announce("note", f"{words}.")


def _restore(game: Game) -> None:
    for who in game.state.characters.values():
        game.restore(who)


def _start(game: Game) -> None:
    state = game.state
    if len(state.teams_left()) == 1:
        state.brawl = state.standing()[0].side
    state.phase = "play"
    for who in state.characters.values():
        who.brought = dict(who.dice)
    begin_round(game)


async def _pick_check(game: Game) -> None:
    menu: Menu[tuple[Character, Sphere] | None] = Menu()
    for who in game.state.standing():
        for sphere in who.spheres:
            menu.add(f"check/{who.id}/{sphere}", f"{who.label} rolls {sphere.title()}", (who, sphere), actor=who.id)
    menu.add("back", "Nobody rolls", None)
    if (picked := await menu.pick(game.table, "who_checks", "Who rolls, and in which sphere?")) is not None:
        await _check(game, *picked)


async def _check(game: Game, who: Character, sphere: Sphere) -> None:
    """Each 1 costs the roller that die, and the Doom Master judges the successes (G18)."""
    count = await game.how_many("check_dice", who, sphere, "to risk")
    faces = await game.roll("check", who, count, f"of {sphere.title()}", sphere=sphere)
    won, ones = successes(faces), faces.count(1)
    text = f"{who.label} gets {counted(won, 'success')} in {sphere.title()}"
    game.announce("check", f"{text}, with {ones_phrase(ones)}." if ones else f"{text}.", seat=who.id, successes=won)
    game.take(who, sphere, ones)
