"""Whether a sheet or a state from elsewhere hangs together. The rules trust their own, and check none of this."""

from rules.plain import require, require_known
from rules.street_fighter.awards import AWARDS
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.ratings import ATTRIBUTES, RATINGS, rated
from rules.street_fighter.sheet import Sheet
from rules.street_fighter.state import MOST_FIGHTERS, Match, Task

_LARGEST_MODIFIER = 99
_WITH_NOBODY = ("roster", "open_turn", "order", "close_turn", "awards", "close")
_WITH_TWO = ("respond", "answer", "strike", "attack_roll", "dodge_roll", "outcome", "contest", "compare", "retreat")


def check_sheet(sheet: Sheet) -> Sheet:
    """Raises ShapeError."""
    require_known("rating", sheet.ratings, RATINGS)
    for name, dots in sheet.ratings.items():
        require(RATINGS[name].least <= dots <= RATINGS[name].most, f"{name} is out of range")
    for special in sheet.specials:
        _check_maneuver(special)
    return sheet


def check(state: Match) -> None:
    """Raises ShapeError."""
    fighters = list(state.fighters.values())
    require(len(fighters) <= MOST_FIGHTERS and (state.phase == "over" or bool(state.agenda)), "it cannot go on")
    for sheet in (*state.saved, *(fighter.sheet for fighter in fighters)):
        check_sheet(sheet)
    require_known("fighter", (*state.order, *state.winners, state.home or None), state.fighters)
    for key, fighter in state.fighters.items():
        require(key == fighter.id == f"p{fighter.number}", f"{fighter.id[:40]!r} is in the wrong seat")
        require(
            state.phase == "set_up" or state.finish == "no fight" or fighter.place in state.ground.names,
            "a hex is off the map",
        )
        require(
            min(fighter.health, fighter.chi, fighter.willpower, fighter.bar, fighter.boxes) >= 0, "a pool is below 0"
        )
        require_known("award", fighter.awards, AWARDS)
        require_known(
            "fighter", (fighter.turn.target or None, fighter.hold.victim if fighter.hold else None), state.fighters
        )
        for maneuver in filter(None, (fighter.turn.maneuver, fighter.hold.maneuver if fighter.hold else None)):
            _check_maneuver(maneuver)
    for task in state.agenda:
        _check_task(state, task)


def _check_task(state: Match, task: Task) -> None:
    has_blow = task.kind in ("damage", "double_hit")
    who = task.who or None if task.kind in _WITH_NOBODY else task.who
    whom = task.whom if has_blow or task.kind in _WITH_TWO else task.whom or None
    require_known("fighter", (who, whom), state.fighters)
    require(has_blow == (task.blow is not None) and task.count >= 0, "a step of the turn is incomplete")
    if task.blow is not None:
        _check_maneuver(task.blow.maneuver)


def _check_maneuver(maneuver: Maneuver) -> None:
    require_known("Technique", [maneuver.technique], [rating.id for rating in rated("technique")])
    require_known("attribute", [maneuver.attribute], [rating.id for rating in rated(*ATTRIBUTES)])
    numbers = (maneuver.speed, maneuver.damage or 0, maneuver.move or 0, maneuver.reach, maneuver.tests, maneuver.throw)
    require(max(map(abs, numbers)) <= _LARGEST_MODIFIER and maneuver.throw >= 0, "a maneuver is out of range")
