"""Winners, kept from one match to the next."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache

from rules.claydonia.catalogue import all_powers
from rules.claydonia.creation import add_seat
from rules.claydonia.integrity import check_form
from rules.claydonia.seating import colour_of, give_colour
from rules.claydonia.state import Champion, Form, Match, Player
from rules.claydonia.tables import standard_rules
from rules.plain import ShapeError, from_plain, require, require_known, to_plain
from rules.plurals import counted
from rules.roster import RosterEntry
from rules.ruleset import NewerFormat
from rules.views import COLOURS

CHAMPION_VERSION = 2


def roster_entries(state: Match) -> tuple[RosterEntry, ...]:
    """Each winner, and the retirement of each champion that played and did not win."""
    kept = []
    for player in state.players.values() if state.phase == "over" else ():
        if player.id in state.winners:
            kept.append(_entry(_entry_id(state, player), _champion(state, player)))
        elif player.keepsake is not None:
            kept.append(RosterEntry(player.keepsake, player.name, "", None))
    return tuple(kept)


def roster_ids(state: Match) -> dict[str, str]:
    return {player.id: _entry_id(state, player) for player in state.players.values()}


def _entry(entry_id: str, champion: Champion) -> RosterEntry:
    data = {"version": CHAMPION_VERSION, "champion": to_plain(champion)}
    return RosterEntry(entry_id, champion.name, blurb(champion), data)


def merge(current: RosterEntry, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
    """A defeat retires a champion, and a win adds one to its count.

    If it has won elsewhere since this match seated it, it also keeps the powers that it gained there.
    """
    if after.data is None:
        return after
    ours = deepcopy(read(after))
    counted = ours.wins == 1 or (before is not None and before.data is not None)
    if current.data is None:
        return current if counted else after
    theirs = read(current)
    if counted:
        return current if theirs.wins > ours.wins else after
    if theirs.wins >= ours.wins:
        clashing = [all_powers()[power].never_with for power in ours.powers]
        gained = [power for power in theirs.powers if power not in (*ours.powers, *clashing)]
        ours.powers += [power for power in gained if all_powers()[power].never_with not in ours.powers]
        ours.shown = [power for power in ours.powers if power in ours.shown + theirs.shown]
        ours.twisted = ours.twisted or [power for power in theirs.twisted if power in ours.powers]
        ours.spare = ours.spare or theirs.spare
    return _entry(after.id, replace(ours, wins=theirs.wins + 1))


def on_offer(state: Match, roster: Sequence[RosterEntry]) -> tuple[dict[str, Champion], list[str]]:
    """Those who may return and have no seat yet, and a sentence on each that cannot be read.

    A match of the first release has its own copy of the roster, which serves only for what the roster never knew.
    """
    champions, notes = {}, []
    for entry in (entry for entry in roster if entry.data is not None):
        try:
            champions[entry.id] = read(entry)
        except (NewerFormat, ShapeError) as problem:
            cause = problem if isinstance(problem, NewerFormat) else "its record is damaged"
            notes.append(f"The champion {entry.name} cannot return: {cause}.")
    known, seated = {entry.id for entry in roster}, [player.keepsake for player in state.players.values()]
    champions |= {entry_id: champion for entry_id, champion in state.champions.items() if entry_id not in known}
    return {entry_id: champion for entry_id, champion in champions.items() if entry_id not in seated}, notes


def generation(state: Match, entry_id: str) -> int:
    """The wins that a champion came with."""
    return next((player.wins for player in state.players.values() if player.keepsake == entry_id), 0)


def read(entry: RosterEntry) -> Champion:
    """Raises NewerFormat or ShapeError. The result is shared, so copy it before changing it."""
    return _parsed(json.dumps(entry.data or {}))


@lru_cache(maxsize=2048)  # The lobby offers every champion again after each step.
def _parsed(text: str) -> Champion:
    data = json.loads(text)
    if from_plain(int, data.get("version")) > CHAMPION_VERSION:
        raise NewerFormat("it was saved by a newer Clay Master")
    champion = from_plain(Champion, data.get("champion"))
    require_known("power", (*champion.powers, *champion.shown, *champion.twisted), all_powers())
    for form in filter(None, (champion.form, champion.spare)):
        check_form(form, standard_rules())
    require_known("colour", [champion.colour or None], COLOURS)
    require(champion.wins >= 1, "a champion has won nothing")
    return champion


def blurb(champion: Champion) -> str:
    """What the table may know of it."""
    seen = ", ".join(all_powers()[power].name for power in champion.shown) or "no power"
    return f"Won {counted(champion.wins, 'match')}; has shown {seen}."


def bring_back(state: Match, entry_id: str, champion: Champion) -> Player:
    """It has its old colour again, unless somebody has picked that."""
    picked = [player.colour for player in state.players.values() if player.picked_colour]
    player = _seat(state, entry_id, champion)
    player.person = champion.person
    if champion.colour and champion.colour not in picked:
        give_colour(state, player, champion.colour)
    return player


def _seat(state: Match, entry_id: str, champion: Champion, number: int | None = None) -> Player:
    player = add_seat(state, champion.name, number)
    player.keepsake, player.wins = entry_id, champion.wins
    player.powers, player.revealed, player.twisted = list(champion.powers), list(champion.shown), list(champion.twisted)
    player.sketch = _renewed(state, champion.form, state.rules.champion_regrows)
    if champion.spare is not None:
        player.spare = _renewed(state, champion.spare, state.rules.champion_regrows)
    return player


def seat_again(state: Match, previous: Match, roster: Sequence[RosterEntry]) -> None:
    """Everybody keeps their seat. Winners return as champions, and the others start from their last sculpture.

    A winner is taken as the roster has it now, since it may have played other matches in between.
    """
    latest, retired = on_offer(state, roster)[0], [entry.id for entry in roster if entry.data is None]
    state.secret_dice = previous.secret_dice
    for old in previous.players.values():
        bodies = [body for body in previous.bodies.values() if body.owner == old.id and body.fate != "retired"]
        entry_id = _entry_id(previous, old)
        if old.id in previous.winners and entry_id not in retired:
            player = _seat(state, entry_id, latest.get(entry_id) or _champion(previous, old), old.number)
        elif bodies:
            player = add_seat(state, old.name, old.number)
            player.sketch = _renewed(state, _whole(previous, old), regrow=True)
        else:
            continue
        player.handspan_mm, player.finger_mm = old.handspan_mm, old.finger_mm
        player.person, player.colour, player.picked_colour = old.person, colour_of(old), old.picked_colour


def _entry_id(state: Match, player: Player) -> str:
    return player.keepsake or f"{state.id}/{player.id}"


def _champion(state: Match, player: Player) -> Champion:
    """Halves that rejoin lose the power they shared."""
    return Champion(
        name=player.name,
        form=_restocked(_whole(state, player)),
        powers=[power for power in player.powers if power != player.shared],
        shown=[power for power in player.revealed if power != player.shared],
        wins=player.wins + 1,
        twisted=list(player.twisted),
        spare=None if player.spare is None else _restocked(player.spare),
        person=player.person,
        colour=colour_of(player),
    )


def _whole(state: Match, player: Player) -> Form:
    """The body that a player ended in, rejoined with its other half, living or dead."""
    owned = [body for body in state.bodies.values() if body.owner == player.id]
    body = max(owned, key=lambda each: each.hit_points > 0)
    form = deepcopy(body.form)
    if body.twin is not None:
        other = state.bodies[body.twin].form
        form.limbs, form.ripped, form.attacks = form.limbs + other.limbs, form.ripped + other.ripped, None
    return form


def _restocked(form: Form) -> Form:
    return Form(list(form.limbs), list(form.bought), list(form.bought), form.attacks, list(form.ripped))


def _renewed(state: Match, form: Form, regrow: bool) -> Form:
    """A copy with this match's ids."""
    form = _restocked(form)
    if regrow and form.ripped:
        form.limbs, form.ripped, form.attacks = form.limbs + form.ripped, [], None
    form.limbs, form.ripped = (
        [replace(limb, id=state.new_id("l")) for limb in limbs] for limbs in (form.limbs, form.ripped)
    )
    return form
