"""Claustrophobia!, as the referee sees it."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from rules.claustrophobia import fixes
from rules.claustrophobia.flow import next_step
from rules.claustrophobia.game import Game
from rules.claustrophobia.house_rules import read_house_rules
from rules.claustrophobia.state import Match
from rules.claustrophobia.view import ClaustrophobiaView, view_of
from rules.ruleset import Fix, Ruleset, Setup
from rules.table import Table


class Claustrophobia(Ruleset[Match]):
    name = "claustrophobia"
    title = "Claustrophobia!"
    health_name = "Dice left"
    state_type = Match

    def start(self, setup: Setup[Match]) -> Match:
        """Playing again goes on with the same characters and settings. Lost dice stay lost (G19)."""
        if setup.previous is None:
            return Match(read_house_rules(setup.house_rules))
        last = deepcopy(setup.previous)
        characters = {
            who.id: replace(who, fate=None if who.life else who.fate, dealt=0) for who in last.characters.values()
        }
        return Match(last.rules, characters=characters, joined=last.joined)

    async def act(self, table: Table, state: Match) -> None:
        step = next_step(state)
        await step.play(Game(table, state), *step.arguments)

    def is_over(self, state: Match) -> bool:
        return state.phase == "over"

    def view(self, state: Match, viewer: str | None) -> ClaustrophobiaView:
        return view_of(state, viewer)

    def fixes(self, state: Match) -> tuple[Fix, ...]:
        return tuple(fixes.rulings(Game(Table(""), state)))

    def fix(self, table: Table, state: Match, fix: Fix, value: Any) -> bool:
        return fixes.rule(Game(table, state), fix, value)
