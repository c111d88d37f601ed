"""The price of BioChem: the rolls after each fight, each week and each year. Their difficulty is the level."""

from rules.menu import Menu
from rules.prompts import Number
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.pools import Pool, roll_pool, successes_phrase
from rules.street_fighter.ratings import rated
from rules.street_fighter.state import Fighter, Task, TaskKind

LARGEST_MEDICAL_POOL = 16


async def _resist(fight: Fight, fighter: Fighter, trait: str, why: str) -> tuple[bool, bool]:
    """Whether the roll passed, and whether it was a botch."""
    pool = Pool(trait, fighter.sheet[trait], f"of {trait.capitalize()} {why}", fighter.sheet["biochem"])
    tally = await roll_pool(fight, fighter, pool)
    return pool.net(tally) > 0, tally.botched


async def crash(fight: Fight, task: Task) -> list[Task]:
    fighter = fight[task.who]
    if not fighter.sheet["biochem"]:
        return []
    passed, botched = await _resist(fight, fighter, "stamina", "against the BioChem crash")
    if passed:
        fight.tell("biochem", fighter, "rides out the crash.")
        return []
    fighter.sheet.weak = True
    fighter.health = min(fighter.health, fighter.sheet.trait("health"))
    fight.tell("sick", fighter, "is weak for an hour: no BioChem gains, and Strength and Dexterity are 1.")
    if botched:
        fight.tell("sick", fighter, "'s heart stops. Call a doctor!")
    return [Task("doctor", fighter.id)] if botched else []


async def doctor(fight: Fight, task: Task) -> list[Task]:
    text = "What is the doctor's Intelligence + Medicine?"
    pool = Number(f"doctor/{task.who}", text, 1, LARGEST_MEDICAL_POOL, actor=task.who, suggested=5, label="the doctor")
    return [Task("treatment", task.who, count=await fight.ask(pool))]


async def treatment(fight: Fight, task: Task) -> list[Task]:
    """One hour's roll of `count` dice. Successes add up until they exceed the level."""
    patient = fight[task.who]
    needed = patient.sheet["biochem"] + 1 - patient.treated
    why = f"of Medicine this hour; {patient.label} still needs {successes_phrase(needed)}"
    tally = await roll_pool(fight, patient, Pool("medicine", task.count, why, stranger="The doctor"))
    patient.treated += tally.successes
    if tally.botched:
        patient.sheet.coma = True
        fight.tell("sick", patient, "falls into a coma.")
    elif tally.successes >= needed:
        fight.tell("biochem", patient, "'s heart is beating again.")
    else:
        fight.tell("sick", patient, "is still in danger after another hour.")
        return [task]
    return []


async def week(fight: Fight, fighter: Fighter) -> None:
    """A fighter in a coma rolls to wake, and any other against overindulging."""
    sheet = fighter.sheet
    passed = True
    if sheet.coma or sheet["biochem"]:
        passed, _ = await _resist(fight, fighter, "willpower", "to wake" if sheet.coma else "not to overindulge")
    sheet.depressed_days = 0
    if sheet.coma:
        sheet.coma = not passed
        fight.tell("biochem" if passed else "sick", fighter, "wakes up." if passed else "is still in a coma.")
    elif passed:
        fight.tell("biochem", fighter, "has a good week.")
    else:
        sheet.depressed_days = sheet["biochem"]
        fight.tell("sick", fighter, f"is {sheet.ailments()[-1]}: -4 Speed and -3 Move.")


async def year(fight: Fight, fighter: Fighter) -> bool:
    """False if the fighter dies."""
    passed, botched = await _resist(fight, fighter, "stamina", "against a year of BioChem")
    if passed:
        fight.tell("biochem", fighter, "comes through the year unharmed.")
        return True
    if botched:
        menu: Menu[bool] = Menu()
        menu.add(
            "rescued", "Rescued (2 Physical dots and 1 Mental are lost)", True, short="Rescued", note="3 dots are lost"
        )
        menu.add("dies", f"{fighter.label} dies", False, short="Too late", note="The sheet is deleted")
        if not await menu.pick(fight.table, f"rescue/{fighter.id}", f"{fighter.label}'s heart fails! Is help in time?"):
            return False
    for group in ("physical", "physical", "mental") if botched else ("physical",):
        await _lose_dot(fight, fighter, group)
    return True


async def _lose_dot(fight: Fight, fighter: Fighter, group: str) -> None:
    sheet = fighter.sheet
    menu: Menu[str] = Menu()
    for rating in rated(group):
        if sheet[rating.id] > rating.least:
            menu.add(rating.id, f"{rating.name} falls to {sheet[rating.id] - 1}", rating.id)
    if menu.options:
        text = f"{fighter.label}: which {group.capitalize()} dot is lost?"
        lost = await menu.pick(fight.table, f"lose_dot/{fighter.id}", text, actor=fighter.id)
        sheet[lost] -= 1
        fight.tell("sick", fighter, f"'s {lost.capitalize()} falls to {sheet[lost]}.")


STEPS: dict[TaskKind, Step] = {"crash": crash, "doctor": doctor, "treatment": treatment}
