"""Export and import: which matches travel, and which part of the roster goes with them."""

import json
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from msgspec import structs

from hardware.storage.records import JsonObject, encode
from hardware.storage.roster_store import MatchChanges
from hardware.storage.salvage import LOST_STEP, Contents
from hardware.storage.saves import SaveError, Saves
from hardware.storage.transfer import adding_matches, read_export, write_export
from rules.journal import Summary
from rules.plain import ShapeError
from rules.ruleset import NewerFormat, Ruleset
from ui.controller.games import GAMES
from ui.controller.roster import Roster
from ui.controller.vetting import Unplayable, vet_changes, vet_match

EntryKey = tuple[str, str]
"""A game, and an entry's id in its roster."""


@dataclass(frozen=True)
class Report:
    """`champions` are the names of the roster entries that travelled and may return."""

    matches: list[str]
    champions: list[str]
    notices: list[str]
    files: Sequence[Path] = ()
    already_here: int = 0

    @property
    def counted(self) -> str:
        matches, champions = len(self.matches), len(self.champions)
        text = f"{matches} {'match' if matches == 1 else 'matches'}"
        return text + f" and {champions} {'champion' if champions == 1 else 'champions'}" * bool(champions)


def export(folder: Path, path: Path, names: Sequence[str], champions: Sequence[str], *, force: bool = False) -> Report:
    """The matches named, and each champion with the match that last had it; with neither, all. Raises SaveError."""
    with closing(Saves(folder)) as saves:
        roster, saved = Roster(folder, saves), _usable_matches(saves)
        history = list(roster.history().values())
        chosen = [unicodedata.normalize("NFC", name) for name in names]
        if missing := [name for name in chosen if name not in saved]:
            raise SaveError(f'There is no match called "{missing[0]}"; leave out --match to export them all.')
        wanted = _called(roster, champions)
        chosen = [name for name in saved if name in (*chosen, *wanted.values()) or not (names or champions)]
        chosen = [name for name in chosen if _can_travel(saves.contents(name), name, saves)]
        changes = _changes_for(history, chosen, set(wanted)) if names or champions else history
        changes = [each if each.name in chosen else structs.replace(each, name="") for each in changes]
        if not chosen and not any(each.changes for each in changes):
            raise SaveError(
                saves.notices[-1] if saves.notices else "There is no saved match to export; play one first."
            )
        files = write_export(path, (_without_roster(saves.contents(name)) for name in chosen), changes, replace=force)
        return Report(chosen, _champions_in(roster, changes), saves.notices, files)


def import_(folder: Path, path: Path, progress: Callable[[list[Contents]], Iterable[Contents]] = iter) -> Report:
    """All of a file or, with a SaveError, none. Only a match that a disk had damaged before its export is left out."""
    file = read_export(path)
    with closing(Saves(folder)) as saves:
        matches = []
        for match in progress(file.matches):
            assert match.head is not None
            if LOST_STEP not in match.steps:
                vet_match(match)
            if _can_travel(match, match.head.name, saves):
                matches.append(match)
        if file.matches and not matches:
            raise SaveError(saves.notices[-1])
        for changes in file.roster:
            vet_changes(changes)
        roster = Roster(folder, saves)
        history = roster.history()
        with adding_matches(saves, matches, _without_roster) as outcome:
            names = {match.head.name: name for match, name in zip(matches, outcome, strict=True) if match.head and name}
            joined = (_joined(history.get(each.id), each, names.get(each.name, "")) for each in file.roster)
            new = [each for each in joined if each != history.get(each.id)]
            roster.store.save_all(new)
        added = [name for name in outcome if name is not None]
        new += [each for each in roster.history().values() if each.name in added]
        return Report(added, _champions_in(roster, new), saves.notices, already_here=outcome.count(None))


def _usable_matches(saves: Saves) -> list[str]:
    """Newest first."""
    names = []
    for match in saves.matches():
        with suppress(NewerFormat, ShapeError):
            if Summary.read(match.summary).game in GAMES:
                names.append(match.name)
                continue
        saves.tell(f'"{match.name}" is damaged or needs a newer Clay Master, so that match is left out.')
    return names


def _can_travel(match: Contents, name: str, saves: Saves) -> bool:
    """Whether a match can still be played after what a disk may have done to it. Any loss is told."""
    if match.head is not None and LOST_STEP not in match.steps:
        return True
    with suppress(Unplayable):
        if match.head is not None:
            vet_match(match)
            saves.tell(f'"{name}" lost {match.steps.count(LOST_STEP)} of its steps to damage, but can be played on.')
            return True
    saves.tell(f'"{name}" is too damaged to be played, so that match is left out; start it again.')
    return False


def _called(roster: Roster, champions: Sequence[str]) -> dict[EntryKey, str]:
    """The entries of these names, each with the match that last had it."""
    listings = [(game, listing) for game in GAMES for listing in roster.listings(game)] if champions else []
    wanted: dict[EntryKey, str] = {}
    for name in champions:
        found = {
            (game, each.entry.id): each.match for game, each in listings if _folded(each.entry.name) == _folded(name)
        }
        if not found:
            known = ", ".join(each.entry.name for _, each in listings) or "none yet"
            raise SaveError(f'There is no champion called "{name}"; this kiosk has {known}.')
        wanted |= found
    return wanted


def _keys(match: MatchChanges) -> list[EntryKey]:
    return [(match.game, change.entry["id"]) for change in match.changes]


def _changes_for(history: list[MatchChanges], matches: list[str], champions: set[EntryKey]) -> list[MatchChanges]:
    """The past of those who played in these matches, as far as these matches, and the whole past of the champions."""
    until: dict[EntryKey, tuple[int, int, float]] = {}
    for match in (match for match in history if match.name in matches):
        for key, change in zip(_keys(match), match.changes, strict=True):
            until[key] = max(until.get(key, change.place), change.place)
    parts = []
    for match in history:
        pairs = list(zip(_keys(match), match.changes, strict=True))
        wanted = champions | {key for key, change in pairs if key in until and change.place <= until[key]}
        if (changes := tuple(change for key, change in pairs if key in wanted)) or match.name in matches:
            parts.append(structs.replace(match, changes=changes))
    return parts


def _joined(here: MatchChanges | None, imported: MatchChanges, name: str) -> MatchChanges:
    """One match's changes from two kiosks, either of which may know only some. The one that played it further leads."""
    if here is None:
        return structs.replace(imported, name=name)
    if imported.serial < here.serial:
        return here
    first, second = (imported, here) if imported.serial > here.serial else (here, imported)
    rest = (change for key, change in zip(_keys(second), second.changes, strict=True) if key not in _keys(first))
    return structs.replace(first, name=name or here.name, changes=(*first.changes, *rest))


def _champions_in(roster: Roster, changes: Sequence[MatchChanges]) -> list[str]:
    keys = {key for match in changes for key in _keys(match)}
    return [entry.name for game in GAMES for entry in roster.entries(game) if (game, entry.id) in keys]


def _without_roster(match: Contents) -> Contents:
    """The first release copied the whole roster, secret powers and all, into a match's early snapshots."""
    ruleset = None if match.head is None else GAMES.get(str(match.head.summary.get("game")))
    if ruleset is None:
        return match
    steps = [json.loads(step) for step in match.steps]
    answers = {step["value"] for step in steps if isinstance(step.get("value"), str)}
    return replace(match, steps=[encode(_step_without_roster(ruleset, step, answers)) for step in steps])


def _step_without_roster(ruleset: Ruleset[Any], step: JsonObject, answers: set[str]) -> JsonObject:
    if step.get("kind") == "correction":
        replaced = [_step_without_roster(ruleset, old, answers) for old in step["value"]["replaced"]]
        return step | {"value": step["value"] | {"replaced": replaced}}
    if (snapshot := step.get("snapshot")) is None:
        return step
    return step | {"snapshot": snapshot | {"state": ruleset.without_roster(snapshot["state"], answers)}}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()
