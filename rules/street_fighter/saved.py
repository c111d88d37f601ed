"""Fighters as they are kept from one match to the next."""

from collections.abc import Iterable

from rules.plain import ShapeError, from_plain, to_plain
from rules.ruleset import RosterEntry
from rules.street_fighter.ratings import ATTRIBUTES, RATINGS, rated
from rules.street_fighter.renown import career_phrase
from rules.street_fighter.sheet import Sheet
from rules.street_fighter.state import Match

SHEET_VERSION = 1
MOST_SAVED = 100


def blurb(sheet: Sheet) -> str:
    return ", ".join([career_phrase(sheet), *sheet.ailments()])


def roster_entries(state: Match) -> tuple[RosterEntry, ...]:
    """Those who fought, those whose sheets were changed here, and the ids of those who are gone."""
    sheets = [
        *(fighter.sheet for fighter in state.fighters.values()),
        *(s for s in state.saved if s.id in state.changed),
    ]
    kept = (RosterEntry(s.id, s.name, blurb(s), {"version": SHEET_VERSION, "sheet": to_plain(s)}) for s in sheets)
    return (*kept, *(RosterEntry(gone, name, "Retired", None) for gone, name in state.retired.items()))


def read_roster(roster: Iterable[RosterEntry]) -> tuple[list[Sheet], list[str]]:
    """The most recent sheets, and a sentence on any left out. Those are never written to, so nothing is lost."""
    sheets, troubles = [], []
    for entry in roster:
        data = entry.data or {}
        try:
            if from_plain(int, data.get("version")) > SHEET_VERSION:
                troubles.append(f"{entry.name} was saved by a newer Clay Master; update to use that sheet.")
            else:
                sheets.append(_checked(from_plain(Sheet, data.get("sheet"))))
        except ShapeError:
            troubles.append(f"{entry.name}'s saved sheet is damaged; type it in again.")
    if len(sheets) > MOST_SAVED:
        troubles.append(f"Only the {MOST_SAVED} most recent fighters are listed; retire some to reach the others.")
    return sheets[:MOST_SAVED], troubles


def _checked(sheet: Sheet) -> Sheet:
    techniques, attributes = ([rating.id for rating in rated(*groups)] for groups in (("technique",), ATTRIBUTES))
    ratings = (name in RATINGS and RATINGS[name].least <= n <= RATINGS[name].most for name, n in sheet.ratings.items())
    specials = (each.technique in techniques and each.attribute in attributes for each in sheet.specials)
    if not (all(ratings) and all(specials)):
        raise ShapeError("a rating is unknown or out of range")
    return sheet
