"""Which matches go into an export, and whether those that come out of one can be played."""

import json
import unicodedata
from collections.abc import Sequence
from typing import Any

from hardware.storage.salvage import Contents
from rules.journal import Journal, MemoryStore, Step, Summary
from rules.plain import ShapeError, from_plain
from rules.referee import Referee
from rules.ruleset import NewerFormat, Ruleset, Setup
from ui.controller.games import GAMES
from ui.controller.venue import MatchError, Venue, summary_of


def chosen_matches(venue: Venue, names: Sequence[str], champions: Sequence[str]) -> list[str]:
    """Those named, and for each champion the match that last changed it; with neither, all. Raises MatchError."""
    saved, holders = [match.name for match in venue.matches()], _champions(venue)
    chosen = [unicodedata.normalize("NFC", name) for name in names]
    for name in chosen:
        if name not in saved:
            raise MatchError(f'There is no match called "{name}"; leave out --match to export them all.')
    for champion in champions:
        found = [match for name, match in holders if _folded(name) == _folded(champion)]
        if not found:
            known = ", ".join(name for name, _ in holders) or "none yet"
            raise MatchError(f'There is no champion called "{champion}"; this kiosk has {known}.')
        chosen += found
    if not saved:
        raise MatchError("There is no saved match to export; play one first.")
    return list(dict.fromkeys(chosen or saved))


def champions_in(venue: Venue, matches: Sequence[str]) -> list[str]:
    """The names of the champions who may return, as these matches left them."""
    return [name for name, match in _champions(venue) if match in matches]


def counted(matches: Sequence[str], champions: Sequence[str]) -> str:
    text = f"{len(matches)} {'match' if len(matches) == 1 else 'matches'}"
    return text + (f" and {len(champions)} {'champion' if len(champions) == 1 else 'champions'}" if champions else "")


def vet(match: Contents) -> None:
    """Raise MatchError unless the referee can resume this match, undo any of it, and seat its champions."""
    assert match.head is not None
    store = MemoryStore()
    store.write(0, [json.loads(step) for step in match.steps], match.head.summary)
    try:
        summary = summary_of(match.head.summary)
        _replay(GAMES[summary.game], store, summary)
    except NewerFormat as problem:
        raise MatchError(f'"{match.head.name}" needs a newer Clay Master; update this one to import it.') from problem
    except Exception as problem:  # The rules trust their own state, so a garbled one can fail in any way.
        cause = f"{problem}"[:100] if isinstance(problem, ShapeError) else "its state makes no sense"
        raise MatchError(
            f'"{match.head.name}" is damaged ({cause}), so nothing was imported; export it again.'
        ) from None


def _replay(ruleset: Ruleset[Any], store: MemoryStore, summary: Summary) -> None:
    steps = Journal(store).read(0, store.count())
    if steps[0].joined or (steps[0].kind != "start" and store.read(0, 1) != [{}]):
        raise ShapeError("it has no beginning")
    replaced = [from_plain(Step, old) for step in steps if step.kind == "correction" for old in step.value["replaced"]]
    for step in steps + replaced:
        if step.snapshot is not None:
            ruleset.view(ruleset.load(step.snapshot), None)
    referee = Referee(ruleset, store)
    referee.log()
    referee.fixes()
    if summary.keepsakes:
        if summary.keepsakes != ruleset.roster_entries(ruleset.load(Journal(store).since_snapshot(len(steps))[0])):
            raise ShapeError("its champions are not those that it made")
        Referee.begin(ruleset, MemoryStore(), Setup(roster=tuple(k for k in summary.keepsakes if k.data)), "trial")


def _champions(venue: Venue) -> list[tuple[str, str]]:
    """Each champion who may return, with the name of the match that last changed it."""
    latest = {}
    for match in reversed(venue.matches()):
        for entry in match.keepsakes:
            latest[match.game, entry.id] = entry, match.name
    return [(entry.name, match) for entry, match in latest.values() if entry.data is not None]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()
