"""Who sits where, and what they are called."""

from collections.abc import Iterable
from itertools import count

from rules.namesakes import told_apart
from rules.roster import RosterEntry
from rules.street_fighter.sheet import Sheet
from rules.street_fighter.state import Fighter, Match


def new_sheet_id(state: Match, roster: Iterable[RosterEntry]) -> str:
    """Undo can take back the making of a fighter who has since fought elsewhere, and so still has his id."""
    taken = {entry.id for entry in roster}
    state.made = next(number for number in count(state.made + 1) if f"{state.id}-{number}" not in taken)
    return f"{state.id}-{state.made}"


def seat(state: Match, sheet: Sheet, number: int | None = None) -> Fighter:
    """In the lowest free seat unless one is given."""
    if number is None:
        number = next(free for free in count(1) if f"p{free}" not in state.fighters)
    fighter = Fighter(f"p{number}", number, sheet)
    fighter.fill_pools()
    state.fighters = {
        each.id: each for each in sorted([*state.fighters.values(), fighter], key=lambda each: each.number)
    }
    state.saved = [other for other in state.saved if other.id != sheet.id]
    relabel(state)
    return fighter


def unseat(state: Match, fighter: Fighter) -> None:
    del state.fighters[fighter.id]
    state.home = "" if state.home == fighter.id else state.home
    relabel(state)


def bench(state: Match, fighter: Fighter) -> None:
    """Take a fighter out of this fight. A sheet that was changed here is saved all the same."""
    unseat(state, fighter)
    state.saved.insert(0, fighter.sheet)


def retire(state: Match, fighter: Fighter) -> None:
    unseat(state, fighter)
    state.retired[fighter.sheet.id] = fighter.sheet.name


def relabel(state: Match) -> None:
    labels = told_apart({each.number: each.sheet.name for each in state.fighters.values()}, "{name} #{number}")
    for fighter in state.fighters.values():
        fighter.label = labels[fighter.number]
