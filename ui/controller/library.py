"""The saved matches: listing them, starting one and opening one."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from hardware.storage.saves import MatchStore, SaveError, Saves
from rules.journal import Summary
from rules.plain import JsonObject, ShapeError
from rules.referee import Referee
from rules.roster import RosterEntry
from rules.ruleset import HouseRulesError, NewerFormat, Ruleset, Setup
from rules.views import Seat
from ui.controller.errors import MatchError
from ui.controller.following import likeness_of, photo_of
from ui.controller.games import GAMES
from ui.controller.roster import Roster


@dataclass(frozen=True)
class Listed:
    """A saved match. `players` is their names in a line; `updated` is in seconds since the epoch."""

    name: str
    game: str
    players: str
    over: bool
    updated: float


@dataclass(frozen=True)
class Champion:
    """Somebody who may return. `likeness` reads its seat and PNG portrait from its last match, if that opens."""

    game: str
    entry: RosterEntry
    likeness: Callable[[], tuple[Seat, bytes] | None]


class Opened(NamedTuple):
    name: str
    referee: Referee[Any]
    store: MatchStore


class MatchLibrary:
    """It holds one match open at a time: the last that `begin` or `open` gave. They raise MatchError."""

    def __init__(self, folder: Path) -> None:
        self.saves = Saves(folder)
        self.rosters = Roster(folder, self.saves)
        self._held: MatchStore | None = None

    def take_notices(self) -> list[str]:
        notices = list(self.saves.notices)
        self.saves.notices.clear()
        return notices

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

    def champions(self) -> list[Champion]:
        """Every game's roster."""
        return [
            Champion(game, each.entry, partial(self._likeness, game, each.entry, each.match))
            for game in GAMES
            for each in self.rosters.listings(game)
        ]

    def earlier_photo(self, opened: Opened, seat: str) -> bytes:
        """The photo that a seat's character had in the last other match that seated it; empty if there is none."""
        game, entry_id = opened.referee.ruleset.name, opened.referee.roster_ids().get(seat)
        if entry_id is None:
            return b""
        for match in self.rosters.matches_of(game, entry_id):
            if match != opened.name:
                with suppress(MatchError), self._store(match) as store:
                    if (earlier := _seat_of(game, store, entry_id)) is not None:
                        return photo_of(store, earlier.id)
        return b""

    def exists(self, name: str) -> bool:
        with self._store(name) as store:
            return store.count() > 0

    def begin(
        self, ruleset: Ruleset[Any], setup: Setup[Any], name: str | None = None, seed: int | None = None
    ) -> Opened:
        if name is None:
            name = self.saves.create(f"{datetime.now():%Y-%m-%d %H:%M:%S}").name
        with self._store(name) as store:
            if store.count():
                raise MatchError(f'There is already a match called "{name}"; resume it or pick another name.')
            referee = self.rosters.begin(ruleset, store, setup, secrets.token_hex(16) if seed is None else str(seed))
            return self._hold(Opened(name, referee, store))

    def open(self, name: str) -> Opened:
        with self._store(name) as store:
            if not store.count():
                raise MatchError(f'There is no match called "{name}"; check its name.')
            return self._hold(Opened(name, self.rosters.resume(GAMES[summary_of(store.summary()).game], store), store))

    def put_away(self) -> None:
        if self._held is not None:
            _put_away(self._held)
            self._held = None

    def close(self) -> None:
        self.put_away()
        self.saves.close()

    def _hold(self, opened: Opened) -> Opened:
        if opened.store is not self._held:
            self.put_away()
        self._held = opened.store
        return opened

    def _likeness(self, game: str, entry: RosterEntry, match: str) -> tuple[Seat, bytes] | None:
        with suppress(MatchError), self._store(match) as store:
            if (seat := _seat_of(game, store, entry.id)) is not None:
                return seat, likeness_of(store, seat.id)
        return None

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
            if store is not None and store is not self._held:
                _put_away(store)


def summary_of(stored: JsonObject) -> Summary:
    """That of a match which this release can play. Raises NewerFormat or ShapeError."""
    summary = Summary.read(stored)
    if summary.game not in GAMES:
        raise NewerFormat("This match is of a game that needs a newer Clay Master; update to open it.")
    return summary


def _seat_of(game: str, store: MatchStore, entry_id: str) -> Seat | None:
    if not store.count():  # Its file has been deleted.
        return None
    referee = Referee(GAMES[game], store)
    ids = referee.roster_ids()
    return next((seat for seat in referee.view().seats if ids.get(seat.id) == entry_id), None)


def _put_away(store: MatchStore) -> None:
    """A match that the disk has refused stays in memory, where Resume finds it."""
    store.retry()
    if store.error is None:
        store.close()
