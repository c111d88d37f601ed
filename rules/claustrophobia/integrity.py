"""Whether a state from another kiosk hangs together. The rules trust their own state, and check none of this."""

from rules.claustrophobia import saved
from rules.claustrophobia.house_rules import GNOME_DICE
from rules.claustrophobia.state import SPHERES, Match
from rules.plain import require, require_known


def check(state: Match) -> None:
    """Raises ShapeError."""
    this_round, pools = state.round, () if state.clash is None else (state.clash.attack, state.clash.defence)
    require(state.rules.gnome_dice in GNOME_DICE, "a gnome's dice are out of range")
    for key, who in state.characters.items():
        require(key == who.id and who.number >= 1, f"{who.id[:40]!r} is in the wrong seat")
        require(
            all(each is None or {*each} == {*SPHERES} for each in (who.sheet, who.dice, who.brought)),
            "a sheet lacks a sphere",
        )
        saved.checked(saved.saved(who))
        require(all(0 <= who.dice[each] <= who.sheet[each] for each in SPHERES), "a sheet's dice are out of range")
    named = [state.editing, *state.winners, *(pool.owner for pool in pools)]
    named += [each for wounds in state.wounds for each in (wounds.victim, wounds.by)]
    require_known("character", [*named, *this_round.waiting], state.characters)
    if state.clash is not None and not state.clash.settled:
        require_known("waiting attacker", [state.clash.attack.owner], this_round.waiting)
    faces = [face for pool in pools for face in pool.faces] + [f for bid in this_round.bids.values() for f in bid.faces]
    require(all(1 <= face <= 6 for face in faces), "a die has no such face")
