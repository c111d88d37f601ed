"""After the fight: awards, Rank, the Honor roll, and what is saved of it."""

from rules.menu import Menu
from rules.prompts import Number, Option
from rules.street_fighter import renown
from rules.street_fighter.awards import AWARDS, gain_phrase, points_phrase, toggled, total
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.pools import Pool, roll_unless
from rules.street_fighter.sheet import Wounds
from rules.street_fighter.state import Fighter, Task, TaskKind


async def awards(fight: Fight, task: Task) -> list[Task]:
    """The table confirms the rows that the referee noticed, and ticks the rest."""
    fighters = fight.state.fighters.values()
    menu: Menu[Fighter | None] = Menu()
    menu.add("confirm", "Confirm these awards", None)
    for fighter in fighters:
        menu.add(f"change/{fighter.id}", f"Change {fighter.label}'s awards", fighter, seat=fighter.id)
    text = "Are these awards right? " + " ".join(map(_earned, fighters))
    if (changing := await menu.pick(fight.table, "awards", text)) is not None:
        await _change(fight, changing)
        return [task]
    for fighter in fighters:
        _apply(fight, fighter)
    return []


def _earned(fighter: Fighter) -> str:
    deeds = "; ".join(AWARDS[row].deed for row in fighter.awards)
    due = total(fighter.awards)
    gained = renown.gain(fighter.sheet, *due)
    shortfall = f" On the sheet that is {gain_phrase(due, gained)}." * (gained != due)
    return f"{fighter.label}: {points_phrase(*due)}{f' ({deeds})' * bool(deeds)}.{shortfall}"


async def _change(fight: Fight, fighter: Fighter) -> None:
    menu: Menu[str] = Menu()
    menu.add("back", "Change nothing", "")
    for row, award in AWARDS.items():
        menu.add(f"row/{row}", f"{'Untick' if row in fighter.awards else 'Tick'}: {award.deed} ({award.worth})", row)
    if row := await menu.pick(fight.table, f"award/{fighter.id}", f"What did {fighter.label} do?"):
        fighter.awards = toggled(fighter.awards, row)


def _apply(fight: Fight, fighter: Fighter) -> None:
    sheet, winners = fighter.sheet, fight.state.winners
    points, before = total(fighter.awards), sheet["rank"]
    fighter.gained = renown.award(sheet, *points)
    renown.record(sheet, won=fighter.id in winners, lost=bool(winners) and fighter.id not in winners)
    change = "rises to" if sheet["rank"] > before else "falls to" if sheet["rank"] < before else "stays at"
    fighter.rank_before = before
    fight.tell("renown", fighter, f"earns {gain_phrase(points, fighter.gained)}, and {change} Rank {sheet['rank']}.")


async def honor(fight: Fight, task: Task) -> list[Task]:
    """Each success on permanent Honor gives back a point of Chi or Willpower."""
    fighter = fight[task.who]
    if not sum(_missing(fighter)):
        return []
    pool = Pool("honor", fighter.sheet["honor"], "of Honor to regain Chi and Willpower")
    skip = Option("skip", "Skip the Honor roll", facts={"short": "Skip", "note": "A rest refills all"})
    tally = await roll_unless(fight, fighter, pool, skip)
    if tally is not None and pool.count and not tally.successes:
        fight.tell("note", fighter, "regains nothing.")
    return [Task("share", fighter.id, count=tally.successes)] if tally is not None and tally.successes else []


def _missing(fighter: Fighter) -> tuple[int, int]:
    return fighter.sheet["chi"] - fighter.chi, fighter.sheet["willpower"] - fighter.willpower


async def share(fight: Fight, task: Task) -> list[Task]:
    """Share `count` successes between the two pools, asking only if there is more than one way."""
    fighter = fight[task.who]
    room_for_chi, room_for_willpower = _missing(fighter)
    points = min(task.count, room_for_chi + room_for_willpower)
    least, chi = max(0, points - room_for_willpower), min(points, room_for_chi)
    if least < chi:
        key, text = (
            f"share/{fighter.id}",
            f"{fighter.label}: {points} to regain. How much is Chi? The rest is Willpower",
        )
        chi = await fight.ask(Number(key, text, least, chi, actor=fighter.id, suggested=chi, label="the Chi regained"))
    fighter.chi += chi
    fighter.willpower += points - chi
    fight.tell("chi", fighter, f"regains {chi} Chi and {points - chi} Willpower.", amount=points)
    return []


async def close(fight: Fight, task: Task) -> list[Task]:
    for fighter in fight.state.fighters.values():
        fighter.sheet.wounds = Wounds(fighter.health, fighter.chi, fighter.willpower, fighter.sheet.weak)
    fight.state.phase = "over"
    return []


STEPS: dict[TaskKind, Step] = {"awards": awards, "honor": honor, "share": share, "close": close}
