"""Gnomes and creatures as they are kept from one match to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import count

from rules.claustrophobia.ready_made import READY_MADE
from rules.claustrophobia.state import HIGHEST_MODIFIER, SPHERES, Character, Kind, Match, Side, Sphere
from rules.plain import JsonObject, from_plain, require, require_known, to_plain
from rules.plurals import counted
from rules.roster import RosterEntry, merged
from rules.ruleset import NewerFormat
from rules.sheets import read_sheets

SHEET_VERSION = 1
_MOST_DICE = 1000


@dataclass(frozen=True)
class SavedCharacter:
    """The part of a `Character` that outlives a match."""

    kind: Kind
    model: str
    name: str
    side: Side
    sheet: dict[Sphere, int]
    dice: dict[Sphere, int]
    modifier: int = 0
    note: str = ""

    @property
    def blurb(self) -> str:
        lost = sum(self.sheet.values()) - sum(self.dice.values())
        parts = [f"{self.kind.title()} {'/'.join(str(self.sheet[sphere]) for sphere in SPHERES)}"]
        parts += [f"+{self.modifier}"] * bool(self.modifier) + [f"{counted(lost, 'die')} lost"] * bool(lost)
        return ", ".join(parts)

    def unhurt(self) -> "SavedCharacter":
        return replace(self, dice=dict(self.sheet))

    def written_on(self, who: Character) -> Character:
        return replace(who, **{field.name: to_plain(getattr(self, field.name)) for field in fields(self)})


def saved(who: Character) -> SavedCharacter:
    """A fight's wounds count once it is over. A creature that lost every die is there to be met again, unhurt."""
    dice = who.dice if who.brought is None else {each: min(who.brought[each], who.sheet[each]) for each in SPHERES}
    kept = SavedCharacter(who.kind, who.model, who.name, who.side, dict(who.sheet), dict(dice), who.modifier, who.note)
    return kept.unhurt() if who.kind == "creature" and not any(dice.values()) else kept


def entry_of(entry_id: str, who: SavedCharacter) -> RosterEntry:
    return RosterEntry(entry_id, who.name, who.blurb, {"version": SHEET_VERSION, "character": to_plain(who)})


def roster_entries(state: Match) -> tuple[RosterEntry, ...]:
    seated = (entry_of(who.entry_id, saved(who)) for who in state.characters.values() if who.entry_id is not None)
    return (*seated, *state.left.values())


def enrol(state: Match, who: Character, roster: Sequence[RosterEntry]) -> None:
    """Give a finished sheet a place in the roster, unless the very same sheet has one: three Moles are saved as one."""
    if who.entry_id is None and saved(who).unhurt() not in [each.unhurt() for each in known(state, roster)[0].values()]:
        taken = {entry.id for entry in (*roster, *roster_entries(state))}
        who.entry_id = next(free for number in count(1) if (free := f"{state.id}-{number}") not in taken)


def known(state: Match, roster: Sequence[RosterEntry]) -> tuple[dict[str, SavedCharacter], list[str]]:
    """The roster as this match has changed it, and a sentence on each entry that cannot be read."""
    return read_sheets({entry.id: entry for entry in (*roster, *roster_entries(state))}.values(), read)


def read(entry: RosterEntry) -> SavedCharacter:
    """Raises NewerFormat or ShapeError."""
    data = entry.data or {}
    if from_plain(int, data.get("version")) > SHEET_VERSION:
        raise NewerFormat("it was saved by a newer Clay Master")
    return checked(from_plain(SavedCharacter, data.get("character")))


def checked(who: SavedCharacter) -> SavedCharacter:
    require({*who.sheet} == {*who.dice} == {*SPHERES}, "a sheet lacks a sphere")
    require_known("ready-made sheet", [who.model], READY_MADE[who.kind])
    in_range = all(0 <= who.dice[each] <= who.sheet[each] <= _MOST_DICE for each in SPHERES)
    require(in_range and any(who.sheet.values()) and 0 <= who.modifier <= HIGHEST_MODIFIER, "a sheet is out of range")
    return who


def merge(current: RosterEntry, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
    """Taking a seat changes nothing, an edit changes only what was edited, and dice lost in two fights add up."""
    if after.data is None:
        return after
    if current.data is None or before is None or before.data is None:
        return current
    now, old, new = map(read, (current, before, after))
    who = from_plain(SavedCharacter, merged(*map(to_plain, (now, old, new))))
    who = who if any(who.sheet.values()) else new
    lost = {
        each: sum(sign * (at.sheet[each] - at.dice[each]) for sign, at in ((1, now), (1, new), (-1, old)))
        for each in SPHERES
    }
    who = replace(who, dice={each: max(who.sheet[each] - max(lost[each], 0), 0) for each in SPHERES})
    return entry_of(after.id, who.unhurt() if who.kind == "creature" and not any(who.dice.values()) else who)


def with_entry_ids(state: JsonObject) -> JsonObject:
    """A state of the first release, which had no roster. Across its matches, a name is taken to be one character."""
    characters: JsonObject = {}
    for seat, who in from_plain(dict[str, JsonObject], state.get("characters", {})).items():
        entry_id = f"{who.get('kind')}-{who.get('name')}".casefold()
        first = all(other["entry_id"] != entry_id for other in characters.values())
        characters[seat] = who | {"entry_id": entry_id if first and seat != state.get("editing") else None}
    return state | {"characters": characters}
