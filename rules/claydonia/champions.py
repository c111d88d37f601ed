"""Winners, kept from one match to the next."""

from copy import deepcopy
from dataclasses import replace

from rules.claydonia.catalogue import all_powers
from rules.claydonia.creation import add_seat
from rules.claydonia.seating import colour_of
from rules.claydonia.state import Champion, Form, Match, Player
from rules.claydonia.tables import standard_rules
from rules.plain import ShapeError, from_plain, to_plain
from rules.ruleset import NewerFormat, RosterEntry

CHAMPION_VERSION = 1


def roster_entries(state: Match) -> tuple[RosterEntry, ...]:
    """Each winner, and the retirement of each champion that played and did not win."""
    kept = []
    for player in state.players.values():
        if player.id in state.winners:
            champion = _champion(state, player)
            data = {"version": CHAMPION_VERSION, "champion": to_plain(champion)}
            kept.append(RosterEntry(_entry_id(state, player), player.name, blurb(champion), data))
        elif player.keepsake is not None:
            kept.append(RosterEntry(player.keepsake, player.name, "", None))
    return tuple(kept)


def read(entry: RosterEntry) -> Champion:
    """Raises NewerFormat or ShapeError."""
    data = entry.data or {}
    if from_plain(int, data.get("version")) > CHAMPION_VERSION:
        raise NewerFormat("it was saved by a newer Clay Master")
    champion, rules = from_plain(Champion, data.get("champion")), standard_rules()
    forms = [champion.form] if champion.spare is None else [champion.form, champion.spare]
    known = (
        all(power in all_powers() for power in (*champion.powers, *champion.shown, *champion.twisted))
        and all(limb.size in (None, *rules.attacks) for form in forms for limb in form.limbs + form.ripped)
        and all(size in rules.missiles for form in forms for size in form.missiles + form.bought)
    )
    if not known or champion.wins < 1:
        raise ShapeError("not a champion of this game")
    return champion


def blurb(champion: Champion) -> str:
    """What the table may know of it."""
    seen = ", ".join(all_powers()[power].name for power in champion.shown) or "no power"
    return f"Won {champion.wins} {'match' if champion.wins == 1 else 'matches'}; has shown {seen}."


def seat(state: Match, entry_id: str, champion: Champion, number: int | None = None) -> Player:
    player = add_seat(state, champion.name, number)
    player.keepsake, player.wins = entry_id, champion.wins
    player.powers, player.revealed, player.twisted = list(champion.powers), list(champion.shown), list(champion.twisted)
    player.sketch = _renewed(state, champion.form, state.rules.champion_regrows)
    if champion.spare is not None:
        player.spare = _renewed(state, champion.spare, state.rules.champion_regrows)
    return player


def seat_again(state: Match, previous: Match) -> None:
    """Everybody keeps their seat. Winners return as champions, and the others start from their last sculpture."""
    state.secret_dice = previous.secret_dice
    for old in previous.players.values():
        bodies = [body for body in previous.bodies.values() if body.owner == old.id and body.fate != "retired"]
        if old.id in previous.winners:
            player = seat(state, _entry_id(previous, old), _champion(previous, old), old.number)
        elif bodies:
            player = add_seat(state, old.name, old.number)
            player.sketch = _renewed(state, _whole(previous, old), regrow=True)
        else:
            continue
        player.handspan_mm, player.finger_mm = old.handspan_mm, old.finger_mm
        player.person, player.colour, player.picked_colour = old.person, colour_of(old), old.picked_colour
        if old.keepsake is not None and previous.phase == "over":
            state.champions.pop(old.keepsake, None)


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
