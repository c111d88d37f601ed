"""A round's first step: everybody's combat sphere (G6, G7)."""

from rules.claustrophobia.game import Game
from rules.claustrophobia.state import Character, Round, Sphere
from rules.menu import Menu
from rules.plurals import counted

AIMS: dict[Sphere, str] = {
    "physical": "hurt, seize or kill",
    "mental": "outthink",
    "social": "bargain, cow or outrank",
}


def begin_round(game: Game) -> None:
    """Advantage is settled afresh each round (GR3). A combat sphere is proposed again while it holds dice."""
    state = game.state
    state.round = Round(state.round.number + 1)
    game.announce("round", f"Round {state.round.number}.", round=state.round.number)


def aim_of(who: Character) -> Sphere:
    """The sphere on offer at the start of a round: the last one used, or if that is empty the fullest."""
    return who.aim if who.dice[who.aim] else max(who.dice, key=who.dice.__getitem__)


async def choose_aims(game: Game) -> None:
    """One menu for the whole table, so that a round in which nobody changes costs one answer."""
    standing = game.state.standing()
    menu: Menu[tuple[Character, Sphere] | None] = Menu()
    menu.add("ready", "Fight in these spheres", None)
    for who in standing:
        for sphere in who.spheres:
            if sphere != aim_of(who):
                label = f"{who.label} fights in {sphere.title()}, to {AIMS[sphere]}"
                menu.add(f"aim/{who.id}/{sphere}", label, (who, sphere), actor=who.id)
    aims = ", ".join(f"{who.label} {aim_of(who).title()} {who.dice[aim_of(who)]}" for who in standing)
    change = await menu.pick(game.table, "aims", f"How does everybody fight this round? {aims}.")
    if change is not None:
        change[0].aim = change[1]
        return
    for who in standing:
        who.aim = aim_of(who)
    game.state.round.stage = "cards"
    game.announce("aims", f"Combat spheres: {aims}.")


async def aim_again(game: Game, who: Character) -> None:
    """Wounds have emptied the combat sphere before its attack."""
    menu: Menu[Sphere] = Menu()
    for sphere in who.spheres:
        menu.add(sphere, f"{sphere.title()} ({counted(who.dice[sphere], 'die')}), to {AIMS[sphere]}", sphere)
    text = f"{who.label} has no {who.aim.title()} dice left. Which sphere now?"
    who.aim = await menu.pick(game.table, f"aim/{who.id}", text, actor=who.id) if who.spheres[1:] else who.spheres[0]
    game.announce("aim", f"{who.label} now fights in {who.aim.title()}.", seat=who.id)
