"""Claustrophobia!, as the referee sees it."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from rules.claustrophobia import fixes, integrity, saved
from rules.claustrophobia.flow import next_step
from rules.claustrophobia.game import Game
from rules.claustrophobia.house_rules import read_house_rules
from rules.claustrophobia.sheets import relabel
from rules.claustrophobia.state import Match
from rules.claustrophobia.view import ClaustrophobiaView, view_of
from rules.plain import JsonObject
from rules.roster import RosterEntry
from rules.ruleset import Fix, Ruleset, Setup
from rules.table import Table


class Claustrophobia(Ruleset[Match]):
    name = "claustrophobia"
    title = "Claustrophobia!"
    health_name = "Dice left"
    state_version = 2
    state_type = Match

    def start(self, setup: Setup[Match]) -> Match:
        """Playing again goes on with the same characters and settings. Lost dice stay lost (G19)."""
        if setup.previous is None:
            return Match(read_house_rules(setup.house_rules), id=setup.id)
        last = deepcopy(setup.previous)
        state = Match(last.rules, joined=last.joined, id=setup.id)
        latest, deleted = saved.known(state, setup.roster)[0], [each.id for each in setup.roster if each.data is None]
        for who in (who for who in last.characters.values() if who.entry_id not in deleted):
            # The roster has a defeated creature as unhurt, and may have seen other fights since this one.
            if who.entry_id in latest and latest[who.entry_id] != saved.saved(who):
                who = latest[who.entry_id].written_on(who)
            state.characters[who.id] = replace(who, fate=None if who.life else who.fate, dealt=0, brought=None)
        relabel(state)
        return state

    async def act(self, table: Table, state: Match) -> None:
        step = next_step(state)
        await step.play(Game(table, state), *step.arguments)

    def is_over(self, state: Match) -> bool:
        return state.phase == "over"

    def view(self, state: Match, viewer: str | None) -> ClaustrophobiaView:
        return view_of(state, viewer)

    def names(self, state: Match) -> list[str]:
        return [who.label for who in state.characters.values()]

    def fixes(self, state: Match) -> tuple[Fix, ...]:
        return tuple(fixes.rulings(Game(Table(""), state)))

    def fix(self, table: Table, state: Match, fix: Fix, value: Any) -> bool:
        return fixes.rule(Game(table, state), fix, value)

    def roster_entries(self, state: Match) -> tuple[RosterEntry, ...]:
        return saved.roster_entries(state)

    def roster_ids(self, state: Match) -> dict[str, str]:
        return {who.id: who.entry_id for who in state.characters.values() if who.entry_id is not None}

    def merge_entry(self, current: RosterEntry, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
        return saved.merge(current, before, after)

    def check(self, state: Match) -> None:
        integrity.check(state)

    def check_entry(self, entry: RosterEntry) -> None:
        saved.read(entry)

    def match_id(self, state: Match) -> str:
        return state.id

    def upgrade(self, version: int, state: JsonObject) -> JsonObject:
        return saved.with_entry_ids(state) if version == 1 else super().upgrade(version, state)
