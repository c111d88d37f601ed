"""Placing wounds at random (G15), and defeat (G17)."""

from rules.claustrophobia.game import Game
from rules.claustrophobia.state import SPHERES, Character, Fate, Sphere, Wounds
from rules.menu import Menu
from rules.plurals import counted

FATES: tuple[Fate, ...] = ("dead", "captured", "outwitted", "shamed")


def sphere_for(face: int) -> Sphere:
    return SPHERES[(face - 1) // 2]


def needs_chance(victim: Character, wounds: Wounds) -> bool:
    return 0 < wounds.left < victim.life and len(victim.spheres) > 1


def dice_at_once(victim: Character, wounds: Wounds) -> int:
    """So few that only the last could empty a sphere: in any order they then do what one at a time would."""
    return min(wounds.left, *(victim.dice[sphere] for sphere in victim.spheres))


async def place_by_dice(game: Game, victim: Character, wounds: Wounds, count: int) -> None:
    why = f"to place {counted(wounds.left, 'wound')}"
    faces = await game.roll("place", victim, count, why, left=wounds.left)
    redone = [face for face in faces if not victim.dice[sphere_for(face)]]
    for face in faces:
        if face not in redone:
            _place(victim, wounds, sphere_for(face))
    if redone:
        empty = sphere_for(redone[0]).title()
        game.announce("redo", f"{victim.label} has no {empty} dice to lose: roll again.", seat=victim.id)


async def place_by_card(game: Game, victim: Character, wounds: Wounds) -> None:
    """The card goes back after each draw. One that names an empty sphere is no answer, and is drawn again."""
    menu: Menu[Sphere] = Menu()
    for sphere in victim.spheres:
        menu.add(sphere, f"{victim.label} drew {sphere.title()}", sphere)
    text = f"{victim.label}: draw a card for a wound ({wounds.left} to go)"
    if len(victim.spheres) < len(SPHERES):
        text += ", and again if its sphere is empty"
    _place(victim, wounds, await menu.pick(game.table, f"draw/{victim.id}", text, actor=victim.id))


async def finish_placing(game: Game, victim: Character, wounds: Wounds) -> None:
    """Nothing is left to chance. Surplus wounds vanish."""
    while wounds.left and victim.life:
        _place(victim, wounds, victim.spheres[0])
    close(game, wounds)


def close(game: Game, wounds: Wounds) -> None:
    game.state.wounds.remove(wounds)
    game.tell_loss(game.state.characters[wounds.victim], wounds.placed, wounds.by)


def _place(victim: Character, wounds: Wounds, sphere: Sphere) -> None:
    victim.dice[sphere] -= 1
    wounds.left -= 1
    wounds.placed.append(sphere)


async def decide_fate(game: Game, who: Character) -> None:
    menu: Menu[Fate] = Menu()
    for fate in FATES:
        menu.add(fate, f"{who.label} is {fate}", fate)
    text = f"{who.label} is out! Doom Master, what does that mean?"
    who.fate = await menu.pick(game.table, f"fate/{who.id}", text, facts={"seat": who.id})
    game.announce("defeat", f"{who.label} is {who.fate}.", seat=who.id, fate=who.fate)
