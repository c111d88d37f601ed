"""Fighters as they are kept from one match to the next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.plain import from_plain, to_plain
from rules.roster import RosterEntry, merged
from rules.ruleset import NewerFormat
from rules.sheets import read_sheets
from rules.street_fighter.awards import total
from rules.street_fighter.integrity import check_sheet
from rules.street_fighter.renown import award, career_phrase, record
from rules.street_fighter.sheet import Sheet
from rules.street_fighter.state import Fighter, Match

SHEET_VERSION = 2
_COUNTS = ("wins", "losses", "draws", "honor_points", "glory_points")


def blurb(sheet: Sheet) -> str:
    return ", ".join([career_phrase(sheet), *sheet.ailments()])


@dataclass(frozen=True)
class Result:
    """What one fight did for a career. It stands beside the sheet in a match's entry, once the awards are confirmed."""

    honor: int
    glory: int
    won: bool
    lost: bool


def entry_of(sheet: Sheet, result: Result | None = None) -> RosterEntry:
    data = {"version": SHEET_VERSION, "sheet": to_plain(sheet)}
    return RosterEntry(
        sheet.id, sheet.name, blurb(sheet), data if result is None else data | {"result": to_plain(result)}
    )


def roster_entries(state: Match) -> tuple[RosterEntry, ...]:
    """Those who have a seat, those whose sheets were changed here, and those who are gone."""
    return (
        *(entry_of(fighter.sheet, _result(state, fighter)) for fighter in state.fighters.values()),
        *(entry_of(sheet) for sheet in state.saved if sheet.id in state.changed),
        *(RosterEntry(gone, name, "Retired", None) for gone, name in state.retired.items()),
    )


def _result(state: Match, fighter: Fighter) -> Result | None:
    if fighter.rank_before is None:
        return None
    won = fighter.id in state.winners
    return Result(*total(fighter.awards), won=won, lost=bool(state.winners) and not won)


def merge(current: RosterEntry, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
    """Taking a seat changes nothing, an edit changes only what was edited, and a result counts on today's career."""
    if after.data is None:
        return after
    if current.data is None or before is None or before.data is None:
        return current
    if current.data.get("sheet") == before.data.get("sheet"):
        return after
    now, old, new = map(read, (current, before, after))
    sheet = from_plain(Sheet, merged(*map(to_plain, (now, old, new))))
    sheet.weak, sheet.wounds = new.weak, now.wounds if new.wounds == old.wounds else new.wounds
    sheet.earned = now.earned + new.earned - old.earned
    if "result" in after.data and "result" not in before.data:
        result = from_plain(Result, after.data["result"])
        for rating in (*_COUNTS, "rank"):
            sheet[rating] = now[rating]
        sheet.rank_wins, sheet.rank_losses = now.rank_wins, now.rank_losses
        award(sheet, result.honor, result.glory)
        record(sheet, won=result.won, lost=result.lost)
    else:
        for rating in _COUNTS:
            sheet[rating] = now[rating] + new[rating] - old[rating]
    return entry_of(sheet)


def read(entry: RosterEntry) -> Sheet:
    """Raises NewerFormat or ShapeError."""
    data = entry.data or {}
    if from_plain(int, data.get("version")) > SHEET_VERSION:
        raise NewerFormat(f"{entry.name} was saved by a newer Clay Master; update to use that sheet.")
    return check_sheet(from_plain(Sheet, data.get("sheet")))


def read_roster(roster: Iterable[RosterEntry]) -> tuple[list[Sheet], list[str]]:
    """The sheets, and a sentence on each that is left out."""
    sheets, notes = read_sheets(roster, read)
    return list(sheets.values()), notes


def on_offer(state: Match, roster: Sequence[RosterEntry]) -> list[Sheet]:
    """The sheets with no seat: as this match has them if it changed them, and otherwise as the roster does."""
    known = {entry.id for entry in roster}
    own = [sheet for sheet in state.saved if sheet.id in state.changed or sheet.id not in known]
    taken = {*state.retired, *(sheet.id for sheet in own), *(each.sheet.id for each in state.fighters.values())}
    return own + [sheet for sheet in read_roster(roster)[0] if sheet.id not in taken]
