"""Where matches are played: the saves, the settings and the sensors, from one match to the next."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any

from hardware.sensors.interface import DeviceError, Sensors
from hardware.storage.saves import MatchStore, SaveError, Saves
from hardware.storage.settings import Settings, SettingsStore
from rules.journal import Summary
from rules.plain import JsonObject, ShapeError
from rules.referee import Referee
from rules.ruleset import HouseRulesError, NewerFormat, RosterEntry, Ruleset, Setup
from ui.controller.coordinator import Coordinator
from ui.controller.games import DEFAULT_GAME, GAMES
from ui.controller.roster import Roster


class MatchError(Exception):
    """A match cannot be started or opened. The message says why, and what to do."""


@dataclass(frozen=True)
class Listed:
    """A saved match. `players` is their names in a line; `updated` is in seconds since the epoch."""

    name: str
    game: str
    players: str
    over: bool
    updated: float


class Venue:
    """One match is open at a time, as `match`. `assume` is passed to each `Coordinator`."""

    def __init__(self, folder: Path, sensors: Sensors, *, assume: bool = True) -> None:
        self.folder = folder
        self.sensors = sensors
        self.saves = Saves(folder)
        self.rosters = Roster(folder, self.saves)
        self.settings_store = SettingsStore(folder)
        self.settings = self.settings_store.load()
        self.match: Coordinator | None = None
        self._assume = assume
        self._notices: list[str] = []

    def take_notices(self) -> list[str]:
        """Sentences for the user, such as that a damaged file was set aside. Each is given once."""
        waiting = (self.settings_store.notices, self.saves.notices, self._notices, self.sensors.take_notices())
        notices = list(dict.fromkeys(chain(*waiting)))
        for given in waiting:
            given.clear()
        return notices

    def change_settings(self, settings: Settings) -> None:
        """They hold from now on, devices included. What cannot be used or saved is told in a notice."""
        try:
            self.sensors.configure(settings)
            self.settings = settings
            self.settings_store.save(settings)
        except (DeviceError, SaveError) as problem:
            self._notices.append(str(problem))

    def matches(self) -> list[Listed]:
        """Newest first. One that cannot be listed is left out, with a notice."""
        listed = []
        for saved in self.saves.matches():
            try:
                summary = summary_of(saved.summary)
            except NewerFormat:
                self.saves.tell(f'"{saved.name}" needs a newer Clay Master and is left untouched; update to open it.')
            except ShapeError:
                self.saves.tell(f'"{saved.name}" is damaged, so that match is left out.')
            else:
                listed.append(Listed(saved.name, summary.game, summary.title, summary.over, saved.updated))
        return listed

    def unfinished(self) -> list[Listed]:
        """What Resume offers, newest first."""
        return [match for match in self.matches() if not match.over]

    def roster(self, game: str = DEFAULT_GAME) -> tuple[RosterEntry, ...]:
        """The champions or fighters who may return, most recent first."""
        return self.rosters.entries(game)

    def new_match(
        self, game: str = DEFAULT_GAME, name: str | None = None, seed: int | None = None, house_rules: str | None = None
    ) -> Coordinator:
        """Start a match, under the host's stored house rules unless others are given as TOML text."""
        return self._begin(GAMES[game], self._setup(game, house_rules), name, seed)

    def rematch(self, name: str) -> Coordinator:
        """Play a finished match again, with its seats and rules."""
        finished = self.resume(name)
        last, winners = finished.referee, finished.following.winners()
        match = self._begin(last.ruleset, last.rematch(self._setup(last.ruleset.name, None)), None, None)
        match.following.welcome(winners)
        return match

    def exists(self, name: str) -> bool:
        with self._store(name) as store:
            return store.count() > 0

    def resume(self, name: str) -> Coordinator:
        """Open a saved match at the question that was open."""
        if self.match is not None and self.match.name == name:
            return self.match
        with self._store(name) as store:
            if not store.count():
                raise MatchError(f'There is no match called "{name}"; check its name.')
            return self._enter(name, self.rosters.resume(GAMES[summary_of(store.summary()).game], store), store)

    def leave(self) -> None:
        """Close the open match."""
        if self.match is not None:
            self.sensors.want(None)
            _put_away(self.match.store)
            self.match = None

    def close(self) -> None:
        self.leave()
        self.sensors.close()
        self.saves.close()

    def _setup(self, game: str, house_rules: str | None) -> Setup[Any]:
        try:
            text = self.settings_store.house_rules(game) if house_rules is None else house_rules
        except SaveError as problem:
            raise MatchError(str(problem)) from problem
        return Setup(secrets.token_hex(8), text)

    def _begin(self, ruleset: Ruleset[Any], setup: Setup[Any], name: str | None, seed: int | None) -> Coordinator:
        if name is None:
            name = self.saves.create(f"{datetime.now():%Y-%m-%d %H:%M:%S}").name
        with self._store(name) as store:
            if store.count():
                raise MatchError(f'There is already a match called "{name}"; resume it or pick another name.')
            referee = self.rosters.begin(ruleset, store, setup, secrets.token_hex(16) if seed is None else str(seed))
            return self._enter(name, referee, store)

    def _enter(self, name: str, referee: Referee[Any], store: MatchStore) -> Coordinator:
        self.leave()
        self.sensors.take()  # Serials start afresh in each match, so the last one's readings must not reach this one.
        self.match = Coordinator(name, referee, store, self.sensors, assume=self._assume)
        self._notices += filter(None, [referee.notice])
        return self.match

    @contextmanager
    def _store(self, name: str) -> Iterator[MatchStore]:
        """A match's store, closed again unless it has become the open match's. Every failure is a MatchError."""
        store = None
        try:
            store = self.saves.open(name)
            yield store
        except (SaveError, NewerFormat) as problem:
            raise MatchError(str(problem)) from problem
        except HouseRulesError as problem:
            raise MatchError(f"The house rules cannot be used: {problem}") from problem
        except ShapeError as problem:
            raise MatchError(f'The save of "{name}" is damaged ({problem}); start a new match.') from problem
        finally:
            if store is not None and (self.match is None or store is not self.match.store):
                _put_away(store)


def summary_of(stored: JsonObject) -> Summary:
    """That of a match which this release can play. Raises NewerFormat or ShapeError."""
    summary = Summary.read(stored)
    if summary.game not in GAMES:
        raise NewerFormat("This match is of a game that needs a newer Clay Master; update to open it.")
    return summary


def _put_away(store: MatchStore) -> None:
    """A match that the disk has refused stays in memory, where Resume finds it."""
    store.retry()
    if store.error is None:
        store.close()
