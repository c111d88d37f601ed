"""The Backgrounds that come with a rule. The others are a rating and a note."""

from rules.street_fighter.maneuvers import Flag, Maneuver
from rules.street_fighter.sheet import Sheet

ASSETS = (0, 1_000, 8_000, 50_000, 500_000, 5_000_000)
MONTHLY = (0, 500, 1_200, 3_000, 9_000, 50_000)
HARDEST_CITY = 3
LEAST_INHERITANCE = 4


def earnings(sheet: Sheet, purses: int) -> int:
    """A month's dollars: Resources and purses, and a tenth more for each dot of Manager."""
    return (MONTHLY[sheet["resources"]] + purses) * (10 + sheet["manager"]) // 10


def livelihood(sheet: Sheet) -> str:
    dots = sheet["resources"]
    if not dots:
        return ""
    inherited = "inheritance" in sheet.features and why_no_inheritance(sheet) is None
    source = "An inheritance" if inherited else "Fighting" if sheet["manager"] else "A day job"
    return f"{source}: assets ${ASSETS[dots]:,}, ${earnings(sheet, 0):,} a month"


def why_no_inheritance(sheet: Sheet) -> str | None:
    if sheet["resources"] < LEAST_INHERITANCE or not (sheet["staff_estate"] or sheet["staff_self"]):
        return f"An inheritance takes Resources {LEAST_INHERITANCE} or more, and Staff to run it."
    return None


def why_not_taught(sheet: Sheet, maneuver: Maneuver) -> str | None:
    if maneuver.power_points > sheet["sensei"]:
        return f"Sensei {sheet['sensei']} cannot teach a maneuver of {maneuver.power_points} Power Points."
    return None


def why_not_flagged(sheet: Sheet, flag: Flag) -> str | None:
    bestial = sheet["biochem"] >= 4 and "bestial" in sheet.features
    if flag == "companion" and not sheet["animal_companion"]:
        return f"{sheet.name} has no Animal Companion."
    if flag == "hybrid" and not (sheet["hybrid"] or sheet["animal_companion"]):
        if not bestial:
            return "That takes Animal Hybrid, an Animal Companion, or the bestial choice at BioChem 4."
        if any("hybrid" in special.flags for special in sheet.specials):
            return "BioChem gives only one Hybrid maneuver."
    return None
