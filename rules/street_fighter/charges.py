"""Power Ups and Taunts, which work at the end of the turn if no attack has reached the fighter."""

from rules.prompts import Option
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.moving import pending
from rules.street_fighter.pools import Pool, roll_pool, roll_unless
from rules.street_fighter.state import BAR, Fighter, Task, TaskKind

DIFFICULTY = 2


async def charge(fight: Fight, task: Task) -> list[Task]:
    """`count` is 1 once a taunter has chosen the lower of Charisma and Manipulation."""
    fighter = fight[task.who]
    maneuver = pending(fighter)
    if maneuver is None or not maneuver.charges or fighter.turn.spoilt:
        return []
    if "power_up" in maneuver.flags:
        await _power_up(fight, fighter)
    elif not await _taunt(fight, fighter, fight[fighter.turn.target], task.count):
        return [Task("charge", fighter.id, count=1)]
    fighter.turn.done = True
    return []


async def _power_up(fight: Fight, fighter: Fighter) -> None:
    pool = Pool("focus", fighter.sheet.trait("focus"), "to Power Up", DIFFICULTY)
    net = pool.net(await roll_pool(fight, fighter, pool))
    if fighter.turn.uses_bar:
        gained = min(net, BAR - fighter.bar)
        fighter.bar += gained
    else:
        gained = min(net, fighter.sheet["chi"] - fighter.chi)
        fighter.chi += gained
    where = " on the Special bar" * fighter.turn.uses_bar
    fight.tell(
        "chi" if gained else "wasted", fighter, f"Powers Up and gains {gained or 'no'} Chi{where}.", amount=gained
    )


async def _taunt(fight: Fight, fighter: Fighter, foe: Fighter, choice: int) -> bool:
    """False if the taunter would rather roll the other attribute."""
    sheet = fighter.sheet
    attributes = sorted(("charisma", "manipulation"), key=sheet.trait, reverse=True)
    used, other = attributes[choice], attributes[1].capitalize()
    pool = Pool("taunt", sheet.trait(used), f"of {used.capitalize()} to Taunt", DIFFICULTY)
    switch = Option("other", f"Taunt with {other} instead", facts={"short": other, "note": "instead"})
    tally = await roll_unless(fight, fighter, pool, None if choice else switch)
    if tally is None:
        return False
    lost = min(pool.net(tally), foe.chi)
    foe.chi -= lost
    fight.tell(
        "taunt" if lost else "wasted", fighter, f"Taunts {foe.label}, who loses {lost or 'no'} Chi.", amount=lost
    )
    return True


STEPS: dict[TaskKind, Step] = {"charge": charge}
