"""Life between fights: time passing, money, new cities, deeds, and points turned into dots."""

from functools import partial

from rules.menu import Action, Menu, at_once, nothing
from rules.prompts import LARGEST_NUMBER, Number
from rules.street_fighter import backgrounds, biochem, renown
from rules.street_fighter.awards import OUTSIDE_TOURNAMENTS, Award, gain_phrase
from rules.street_fighter.fight import Fight
from rules.street_fighter.pools import Pool, roll_pool
from rules.street_fighter.ratings import RATINGS
from rules.street_fighter.seating import retire
from rules.street_fighter.state import Fighter


def career_menu(fight: Fight, fighter: Fighter) -> Menu[Action]:
    """Only what could matter to this fighter is offered."""
    sheet = fighter.sheet
    menu: Menu[Action] = Menu()
    menu.add("back", "Nothing happens", nothing)
    if sheet.depressed_days:
        menu.add("day", "A day passes", at_once(_day, fight, fighter), note="The depression eases")
    if sheet["biochem"] or sheet.coma or sheet.depressed_days:
        menu.add("week", "A week ends", partial(biochem.week, fight, fighter), note="Roll Willpower")
    menu.add("month", "A month ends", partial(_month, fight, fighter), note="Count the money")
    if sheet["biochem"]:
        menu.add("year", "A year ends", partial(_year, fight, fighter), note="Roll Stamina")
    if sheet["contacts"]:
        menu.add("city", "Reach a new city", partial(_city, fight, fighter), note="Roll Contacts")
    menu.add("deed", "A deed outside the ring", partial(_deed, fight, fighter), note="Honor and Glory")
    for kind in ("honor", "glory"):
        points = sheet[f"{kind}_points"]
        if points >= renown.POINTS_A_DOT and sheet[kind] < RATINGS[kind].most:
            exchange = at_once(_exchange, fight, fighter, kind)
            menu.add(kind, f"A story ends: 1 dot of {kind.capitalize()}", exchange, note=f"For all {points} points")
    return menu


def _day(fight: Fight, fighter: Fighter) -> None:
    fighter.sheet.depressed_days -= 1
    fight.tell("note", fighter, f"is {', '.join(fighter.sheet.ailments()) or 'well again'}.")


async def _month(fight: Fight, fighter: Fighter) -> None:
    text = f"{fighter.label}: how many dollars of purses came in this month?"
    purses = Number(f"purses/{fighter.id}", text, 0, LARGEST_NUMBER, actor=fighter.id, suggested=0, label="the purses")
    earned = backgrounds.earnings(fighter.sheet, await fight.ask(purses))
    fighter.sheet.earned += earned
    fight.tell("note", fighter, f"earns ${earned:,} this month.")


async def _year(fight: Fight, fighter: Fighter) -> None:
    if not await biochem.year(fight, fighter):
        fight.tell("sick", fighter, "dies of heart failure.")
        retire(fight.state, fighter)


async def _city(fight: Fight, fighter: Fighter) -> None:
    text = "How hard is it to make friends here? 0 is standard"
    hardness = Number(
        f"city/{fighter.id}", text, 0, backgrounds.HARDEST_CITY, actor=fighter.id, suggested=0, label="the city"
    )
    pool = Pool("contacts", fighter.sheet["contacts"], "of Contacts", await fight.ask(hardness))
    connected = pool.net(await roll_pool(fight, fighter, pool))
    fight.tell("note", fighter, "gets connected in the new city." if connected else "finds no contacts here.")


async def _deed(fight: Fight, fighter: Fighter) -> None:
    menu: Menu[Award | None] = Menu()
    menu.add("back", "None of these", None)
    for row, award in OUTSIDE_TOURNAMENTS.items():
        menu.add(f"row/{row}", f"{award.deed} ({award.worth})", award, short=award.deed, note=award.worth)
    if deed := await menu.pick(fight.table, f"deed/{fighter.id}", f"What did {fighter.label} do?", actor=fighter.id):
        due = deed.honor, deed.glory
        fight.tell("renown", fighter, f"earns {gain_phrase(due, renown.award(fighter.sheet, *due))}.")


def _exchange(fight: Fight, fighter: Fighter, kind: str) -> None:
    fighter.sheet[kind] += 1
    fighter.sheet[f"{kind}_points"] = 0
    fight.tell("renown", fighter, f"now has {kind.capitalize()} {fighter.sheet[kind]}.")
