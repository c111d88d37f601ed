"""Claydonia, as the referee sees it."""

from collections.abc import Container
from typing import Any

from rules.claydonia import champions, ending, fixes, house_rules, integrity, lobby, table_menu
from rules.claydonia.catalogue import all_powers
from rules.claydonia.creation import add_player
from rules.claydonia.damage import dying, settle_deaths
from rules.claydonia.game import Game
from rules.claydonia.presets import PRESETS, with_preset
from rules.claydonia.state import Match
from rules.claydonia.turns import end_turn, open_turn
from rules.claydonia.upgrades import from_version_1
from rules.claydonia.view import ClaydoniaView
from rules.claydonia.viewing import view_of
from rules.plain import JsonObject
from rules.roster import RosterEntry
from rules.ruleset import Fix, Ruleset, Setup
from rules.table import Table


class Claydonia(Ruleset[Match]):
    name = "claydonia"
    title = "Claydonia"
    state_type = Match
    state_version = 2
    presets = PRESETS

    def start(self, setup: Setup[Match]) -> Match:
        """A rematch keeps its preset, and its rules unless it is given others."""
        previous = setup.previous
        rules = house_rules.parse(setup.house_rules) if previous is None or setup.house_rules else previous.rules
        preset = setup.preset or ("" if previous is None else previous.preset)
        state = Match(setup.id, with_preset(rules, preset), preset=preset)
        if previous is not None:
            champions.seat_again(state, previous, setup.roster)
        return state

    async def act(self, table: Table, state: Match) -> None:
        game = _game(state, table)
        if dying(game):
            await settle_deaths(game)
        elif state.errands:
            await _run_errand(game, *state.errands.pop(0).partition("/")[::2])
        elif state.phase == "set_up":
            await lobby.gather(game)
        elif ending.is_decided(game):
            ending.decide(game)
        elif not state.standing(state.active):
            await end_turn(game)
        else:
            await table_menu.play(game)

    def upgrade(self, version: int, state: JsonObject) -> JsonObject:
        return from_version_1(state) if version == 1 else super().upgrade(version, state)

    def is_over(self, state: Match) -> bool:
        return state.phase == "over"

    def view(self, state: Match, viewer: str | None) -> ClaydoniaView:
        return view_of(_game(state), viewer)

    def names(self, state: Match) -> list[str]:
        return [player.name for player in state.players.values()]

    def fixes(self, state: Match) -> tuple[Fix, ...]:
        return tuple(fixes.rulings(_game(state)))

    def fix(self, table: Table, state: Match, fix: Fix, value: Any) -> bool:
        return fixes.rule(_game(state, table), fix, value or 0)

    def roster_entries(self, state: Match) -> tuple[RosterEntry, ...]:
        return champions.roster_entries(state)

    def roster_ids(self, state: Match) -> dict[str, str]:
        return champions.roster_ids(state)

    def merge_entry(self, current: RosterEntry, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
        return champions.merge(current, before, after)

    def check(self, state: Match) -> None:
        integrity.check(state)

    def check_entry(self, entry: RosterEntry) -> None:
        champions.read(entry)

    def match_id(self, state: Match) -> str:
        return state.id

    def generation(self, state: Match, entry_id: str) -> int:
        return champions.generation(state, entry_id)

    def without_roster(self, state: JsonObject, answers: Container[str]) -> JsonObject:
        picked = {key: each for key, each in state.get("champions", {}).items() if f"champion/{key}" in answers}
        return state | {"champions": picked, "unreadable_champions": []}


def _game(state: Match, table: Table | None = None) -> Game:
    return Game(Table("") if table is None else table, state, all_powers())


async def _run_errand(game: Game, errand: str, about: str) -> None:
    match errand:
        case "add":
            await add_player(game)
        case "limbs":
            await fixes.change_limbs(game, game.state.bodies[about])
        case "turn":
            await open_turn(game, game.state.players[about])
