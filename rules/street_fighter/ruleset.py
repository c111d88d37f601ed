"""Street Fighter, as the referee sees it."""

from collections.abc import Container
from typing import Any

from rules.plain import JsonObject
from rules.roster import RosterEntry
from rules.ruleset import Fix, Ruleset, Setup
from rules.street_fighter import (
    aftermath,
    attacks,
    biochem,
    charges,
    damage,
    declaring,
    defences,
    editing,
    ending,
    fixes,
    holds,
    integrity,
    lobby,
    moving,
    saved,
    seating,
    specials,
    turns,
)
from rules.street_fighter.fight import Fight
from rules.street_fighter.options import read_options
from rules.street_fighter.state import Match, Task
from rules.street_fighter.view import FightView
from rules.street_fighter.viewing import view_of
from rules.table import Table

_STEPS = {
    **lobby.STEPS,
    **editing.STEPS,
    **specials.STEPS,
    **turns.STEPS,
    **declaring.STEPS,
    **moving.STEPS,
    **defences.STEPS,
    **attacks.STEPS,
    **damage.STEPS,
    **holds.STEPS,
    **charges.STEPS,
    **aftermath.STEPS,
    **biochem.STEPS,
}


class StreetFighter(Ruleset[Match]):
    name = "street-fighter"
    title = "Street Fighter"
    health_name = "Health"
    state_version = 2
    state_type = Match

    def start(self, setup: Setup[Match]) -> Match:
        """A rematch keeps the options, seats and teams, and takes each sheet as it was last saved."""
        options, last = read_options(setup.house_rules), setup.previous
        state = Match(setup.id, options if last is None else last.options)
        sheets, state.unreadable = saved.read_roster(setup.roster)
        latest, retired = {sheet.id: sheet for sheet in sheets}, [each.id for each in setup.roster if each.data is None]
        for fighter in () if last is None else last.fighters.values():
            if fighter.sheet.id not in retired:
                seating.seat(state, latest.get(fighter.sheet.id, fighter.sheet), fighter.number).team = fighter.team
        state.home = last.home if last is not None and last.home in state.fighters else ""
        return state

    async def act(self, table: Table, state: Match) -> None:
        fight, task = Fight(table, state), state.agenda[0]
        if ending.is_decided(state):
            state.agenda = ending.last_side_standing(fight)
        elif _is_moot(state, task):
            del state.agenda[0]
        else:
            state.agenda[:1] = await _STEPS[task.kind](fight, task)

    def upgrade(self, version: int, state: JsonObject) -> JsonObject:
        """Version 2 only added fields, and each has a default."""
        return state if version == 1 else super().upgrade(version, state)

    def is_over(self, state: Match) -> bool:
        return state.phase == "over"

    def view(self, state: Match, viewer: str | None) -> FightView:
        return view_of(Fight(Table(""), state))

    def names(self, state: Match) -> list[str]:
        return [fighter.label for fighter in state.fighters.values()]

    def fixes(self, state: Match) -> tuple[Fix, ...]:
        return tuple(fix for fix, _ in fixes.rulings(Fight(Table(""), state)))

    def fix(self, table: Table, state: Match, fix: Fix, value: Any) -> bool:
        """The open question is always asked afresh, so that it never shows a stale number."""
        make = next(make for offered, make in fixes.rulings(Fight(table, state)) if offered.id == fix.id)
        make(value)
        return True

    def roster_entries(self, state: Match) -> tuple[RosterEntry, ...]:
        return saved.roster_entries(state)

    def roster_ids(self, state: Match) -> dict[str, str]:
        return {fighter.id: fighter.sheet.id for fighter in state.fighters.values()}

    def merge_entry(self, current: RosterEntry, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
        return saved.merge(current, before, after)

    def check(self, state: Match) -> None:
        integrity.check(state)

    def check_entry(self, entry: RosterEntry) -> None:
        saved.read(entry)

    def match_id(self, state: Match) -> str:
        return state.id

    def first_entries(self, state: Match) -> tuple[RosterEntry, ...]:
        return (*saved.roster_entries(state), *map(saved.entry_of, state.saved))

    def without_roster(self, state: JsonObject, answers: Container[str]) -> JsonObject:
        changed = state.get("changed", ())
        picked = [each for each in state.get("saved", ()) if f"saved/{each['id']}" in answers or each["id"] in changed]
        return state | {"saved": picked, "unreadable": []}


def _is_moot(state: Match, task: Task) -> bool:
    """Whether somebody in it has left the fight since it was planned."""
    return state.phase == "fight" and any(state.fighters[each].out for each in (task.who, task.whom) if each)
