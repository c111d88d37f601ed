"""How a fight is decided."""

from collections.abc import Sequence
from statistics import fmean

from rules.street_fighter.awards import propose
from rules.street_fighter.fight import Fight
from rules.street_fighter.state import Fighter, Finish, Match, Task

_HOW: dict[Finish, str] = {
    "knockout": "by knockout",
    "time": "on points",
    "pin": "by pin",
    "submission": "by submission",
    "disqualification": "by disqualification",
}


def is_decided(state: Match) -> bool:
    return state.phase == "fight" and len({fighter.side for fighter in state.standing()}) < 2


def last_side_standing(fight: Fight) -> list[Task]:
    """A double knockout is a draw."""
    state = fight.state
    winners = _side_of(state, state.standing())
    finishes = {fighter.beaten or "knockout" for fighter in state.fighters.values() if fighter not in winners}
    return decide(fight, winners, finishes.pop() if len(finishes) == 1 else "knockout")


def go_to_the_judges(fight: Fight) -> list[Task]:
    """The author names no winner at the bell. Ours lost the least Health in this fight; a team goes by its mean."""
    state = fight.state
    sides = {fighter.side: _side_of(state, [fighter]) for fighter in state.standing()}
    losses = {side: fmean(fighter.lost for fighter in fighters) for side, fighters in sides.items()}
    best = [side for side, lost in losses.items() if lost == min(losses.values())]
    lost = ", ".join(f"{fighter.label} lost {fighter.lost}" for fighter in state.standing())
    fight.table.announce("time", f"Time! {lost}.")
    return decide(fight, sides[best[0]] if len(best) == 1 else [], "time")


def _side_of(state: Match, some: Sequence[Fighter]) -> list[Fighter]:
    """With their team-mates, fallen or not."""
    return [fighter for fighter in state.fighters.values() if some and fighter.side == some[0].side]


def decide(fight: Fight, winners: Sequence[Fighter], finish: Finish) -> list[Task]:
    """End the fight, and return all that is left to do."""
    state = fight.state
    state.phase, state.winners, state.finish = "aftermath", [fighter.id for fighter in winners], finish
    for fighter in state.fighters.values():
        fighter.hold, fighter.banked = None, False
        fighter.awards = propose(state, fighter)
    fight.table.announce("victory" if winners else "draw", headline(state), winners=state.winners)
    return [
        Task("awards"),
        *(Task("honor", fighter) for fighter in state.fighters),
        *(Task("crash", fighter) for fighter in state.fighters),
        Task("close"),
    ]


def headline(state: Match) -> str:
    if state.finish == "no fight":
        return "The sheets are saved."
    if not state.winners or state.finish is None:
        return "A double knockout: it is a draw!" if state.finish == "knockout" else "It is a draw!"
    names = [state.fighters[winner].label for winner in state.winners]
    who = f"{names[0]} wins" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} win"
    return f"{who} {_HOW[state.finish]}!"
