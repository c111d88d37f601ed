"""The champions, fighters, gnomes and creatures that outlive a match.

Each match keeps a list of the changes that it made, and the roster is all those lists merged in the order in which
they were made. A match therefore counts once however often it is opened, and undo only shortens its list.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from hardware.storage.roster_store import Change, MatchChanges, RosterStore
from hardware.storage.saves import MatchStore, SavedMatch, SaveError, Saves
from rules.journal import Journal, Summary
from rules.plain import ShapeError, from_plain, to_plain
from rules.referee import Referee
from rules.roster import RosterEntry
from rules.ruleset import NewerFormat, Ruleset, Setup
from ui.controller.games import GAMES

_WARMED_AT_ONCE = 20


class Listing(NamedTuple):
    """An entry as it now stands, with the name of the last match that had it; empty if that match is not here."""

    entry: RosterEntry
    match: str


class Roster:
    """The roster of every game. Matches are opened through it, so that their changes reach it as they are saved."""

    def __init__(self, folder: Path, saves: Saves) -> None:
        self.store = RosterStore(folder, saves.tell)
        self._saves = saves
        self._looked_at: set[tuple[str, int]] = set()

    def listings(self, game: str) -> list[Listing]:
        """Those who may return, most recent first."""
        return [each for each in merge(GAMES[game], self.history().values()) if each.entry.data is not None]

    def entries(self, game: str) -> tuple[RosterEntry, ...]:
        return tuple(each.entry for each in self.listings(game))

    def matches_of(self, game: str, entry_id: str) -> list[str]:
        """The names of the matches here that had this entry, latest first."""
        matches = (each for each in self.store.load().values() if each.game == game and each.name)
        places = [(c.place, each.name) for each in matches for c in each.changes if c.entry.get("id") == entry_id]
        return list(dict.fromkeys(name for _, name in sorted(places, reverse=True)))

    def warm_up(self) -> Iterator[None]:
        """Read now, a little at each step, what the first new match would otherwise wait for."""
        history = self.history().values()
        for ruleset in GAMES.values():
            for number, entry in enumerate(each for each in _all(ruleset, history) if each.data is not None):
                if number % _WARMED_AT_ONCE == 0:
                    yield
                with suppress(NewerFormat, ShapeError):  # The lobby tells of these.
                    ruleset.check_entry(entry)

    def begin(self, ruleset: Ruleset[Any], store: MatchStore, setup: Setup[Any], seed: str) -> Referee[Any]:
        """As `Referee.begin`, with the roster filled in."""
        history = self.history()
        referee = Referee.begin(ruleset, store, replace(setup, roster=_all(ruleset, history.values())), seed)
        for deleted in (each for each in history.values() if each.name == store.name):
            self.store.save(structs.replace(deleted, name=""))
        self._follow(referee, store, _id_of(ruleset, _last_state(ruleset, store), store.name))
        return referee

    def resume(self, ruleset: Ruleset[Any], store: MatchStore) -> Referee[Any]:
        """As `Referee`. The match sees the roster as the other matches have made it, since its state has the rest."""
        history, match_id = self.history(), _id_of(ruleset, _last_state(ruleset, store), store.name)
        referee = Referee(ruleset, store, _all(ruleset, (each for each in history.values() if each.id != match_id)))
        if match_id not in history and (start := Journal(store).read(0, 1)[0].snapshot) is not None:
            # A match of the first release: what it has done so far is its difference from the roster that it copied.
            used = [entry.id for entry in referee.roster_entries()]
            first = [entry for entry in ruleset.first_entries(ruleset.load(start)) if entry.id in used]
            self._record(MatchChanges(match_id, ruleset.name, store.name, 0, False, ()), first)
        self._follow(referee, store, match_id)
        return referee

    def history(self) -> dict[str, MatchChanges]:
        """Every match's changes, after taking in any match that was finished or reopened behind the roster's back.

        That is how saves of the first release come in, and a result that a crash kept from the roster.
        """
        history = self.store.load()
        recorded = {(each.name, str(each.serial)) for each in history.values()}
        finished = {each.name for each in history.values() if each.over}
        for saved in reversed(self._saves.matches()):
            if (saved.name, str(saved.summary.get("serial"))) in recorded:
                continue
            with suppress(NewerFormat, SaveError, ShapeError):  # The list of matches tells of these.
                summary = Summary.read(saved.summary)
                stamp = (saved.name, summary.serial)
                if stamp not in self._looked_at and summary.game in GAMES and (summary.over or saved.name in finished):
                    self._take_in(saved, summary, history)
                    self._looked_at.add(stamp)
        return history

    def _take_in(self, saved: SavedMatch, summary: Summary, history: dict[str, MatchChanges]) -> None:
        ruleset, steps = GAMES[summary.game], self._saves.contents(saved.name).steps
        snapshots = (json.loads(step).get("snapshot") for step in reversed(steps))
        snapshot = next(filter(None, snapshots), None)
        state = None if snapshot is None else ruleset.load(snapshot)
        # Where damage took the last snapshot, the summary still says what the match left.
        lost = state is None or ruleset.is_over(state) != summary.over
        entries = summary.keepsakes if lost else ruleset.roster_entries(state)
        match_id = _id_of(ruleset, state, saved.name)
        match = MatchChanges(match_id, summary.game, saved.name, summary.serial, summary.over, ())
        if match_id not in history:
            generations = [0 if state is None else ruleset.generation(state, entry.id) for entry in entries]
            changes = (Change(to_plain(e), 0, n, saved.order) for e, n in zip(entries, generations, strict=True))
            history[match_id] = structs.replace(match, changes=tuple(changes)[::-1])
            self.store.save(history[match_id])
        elif history[match_id].serial + bool(history[match_id].name) <= summary.serial:
            # An older copy of its file takes nothing back, and an equal one only gives a name where there is none.
            history[match_id] = self._record(match, entries)

    def _follow(self, referee: Referee[Any], store: MatchStore, match_id: str) -> None:
        recorded = None

        def record() -> None:
            nonlocal recorded
            self.store.retry()
            entries, over = referee.roster_entries(), referee.question is None
            if over or (entries, over) != recorded:
                serial = Summary.read(store.summary()).serial
                self._record(MatchChanges(match_id, referee.ruleset.name, store.name, serial, over, ()), entries)
                recorded = entries, over

        record()
        referee.after_save = record

    def _record(self, match: MatchChanges, entries: Sequence[RosterEntry]) -> MatchChanges:
        """Bring a match's changes to where its entries now stand."""
        history = self.store.load()
        old = history.get(match.id)
        changes = () if old is None else old.changes
        sequences = count(1 + max((change.sequence for each in history.values() for change in each.changes), default=0))
        kept = []
        for entry in map(to_plain, reversed(entries)):  # The first seat is then listed first.
            own = [change for change in changes if change.entry.get("id") == entry["id"]]
            versions = [change.entry for change in own]
            # An entry that is back where it once was has had its later changes undone.
            kept += own[: versions.index(entry) + 1] if entry in versions else [*own, Change(entry, next(sequences))]
        match = structs.replace(match, changes=tuple(kept))
        if match != old:
            self.store.save(match)
        return match


def merge(ruleset: Ruleset[Any], history: Iterable[MatchChanges]) -> list[Listing]:
    """One game's roster, most recent first, with the retired."""
    changes = [(change, match) for match in history if match.game == ruleset.name for change in match.changes]
    changes.sort(key=lambda pair: (pair[0].place, pair[1].id))
    roster: dict[str, Listing] = {}
    latest: dict[tuple[str, str], RosterEntry] = {}
    for change, match in changes:
        entry = after = _entry_of(change)
        current, before = roster.pop(after.id, None), latest.get((match.id, after.id))
        if current is not None and change.sequence:
            with suppress(NewerFormat, ShapeError):
                entry = ruleset.merge_entry(current.entry, before, after)
        roster[after.id], latest[match.id, after.id] = Listing(entry, match.name), after
    return list(reversed(roster.values()))


def _entry_of(change: Change) -> RosterEntry:
    """Its `data` is shared with the change: copying every sheet in the roster would hold up each new match."""
    return replace(from_plain(RosterEntry, change.entry | {"data": None}), data=change.entry.get("data"))


def _all(ruleset: Ruleset[Any], history: Iterable[MatchChanges]) -> tuple[RosterEntry, ...]:
    return tuple(each.entry for each in merge(ruleset, history))


def _last_state(ruleset: Ruleset[Any], store: MatchStore) -> object:
    return ruleset.load(Journal(store).since_snapshot(store.count())[0])


def _id_of(ruleset: Ruleset[Any], state: object, name: str) -> str:
    """A match whose state has no id goes by its name."""
    return ("" if state is None else ruleset.match_id(state)) or f"{ruleset.name}/{name}"
