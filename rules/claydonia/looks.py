"""Damage by appearance. People judge it, never the camera."""

from collections.abc import Mapping

from rules.claydonia.game import Game
from rules.claydonia.power import Power
from rules.claydonia.state import Body
from rules.menu import Menu
from rules.prompts import Number

# House default: the rulebook gives no scale.
CHIPS = {0: "Unmarked", 1: "Scratch", 3: "Dent", 6: "Misshapen", 12: "Torn", 20: "Pancake"}
MIND_THE_CAMERA = "Mind the camera and the screen!"
OFF_TABLE = {"off": "It went off the table"}


async def judge(game: Game, victim: Body, power: str | None, deed: str, outcomes: Mapping[str, str]) -> int | str:
    """Have the `deed` done, and return the damage that the table agrees, or the id of one of the other `outcomes`."""
    menu: Menu[int | str | None] = Menu()
    for damage, word in CHIPS.items():
        menu.add(f"looks/{damage}", f"{word}: {damage} damage", damage, short=word, damage=damage)
    menu.add("other", "Another amount", None)
    for outcome, label in outcomes.items():
        menu.add(outcome, label, outcome)
    facts = {"body": victim.id, "power": power}
    text = f"{deed} How bad does {victim.name} look?".lstrip()
    verdict = await menu.pick(game.table, f"looks/{victim.id}", text, facts=facts)
    if verdict is not None:
        return verdict
    text = f"How much damage does {victim.name} take by appearance?"
    return await game.ask(Number(f"appearance/{victim.id}", text, label=f"{victim.name}'s looks", facts=facts))


async def appearance(game: Game, victim: Body, power: Power, deed: str = "") -> int:
    return int(await judge(game, victim, power.id, deed, {}))


async def landing(game: Game, victim: Body, power: Power, deed: str) -> int | None:
    """Appearance damage for a creature that was sent flying, or None if it left the table and so takes none."""
    verdict = await judge(game, victim, power.id, deed, OFF_TABLE)
    if isinstance(verdict, int):
        return verdict
    off_table(game, victim)
    return None


def off_table(game: Game, victim: Body) -> None:
    victim.form.stuck_by = None
    game.displace(victim, "off_table", f"{victim.name} is off the table, unhurt by that. Put it back at the edge.")


def come_to_rest(game: Game, victim: Body) -> None:
    victim.form.stuck_by = None
    game.displace(victim, "note", f"{victim.name} stays where it landed.")
