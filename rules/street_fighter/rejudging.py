"""A Speed that is corrected after the Trail has responded may allow another response, or forbid this one."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.street_fighter.defences import best_response
from rules.street_fighter.fight import Fight
from rules.street_fighter.state import Match, Task

# How the agenda begins while a response is under way. The last task of each is the Lead's, against the Trail.
_UNROLLED = (("move", "answer"), ("answer",), ("attack_roll", "attack_roll", "compare"))
_HALF_ROLLED = ("attack_roll", "compare")


@contextmanager
def rejudging_the_response(fight: Fight) -> Iterator[None]:
    """Around a change of Speed. If it matters, the Trail steps back and responds afresh. What is paid stays paid."""
    state, tasks = fight.state, _response_under_way(fight.state)
    if not tasks:
        yield
        return
    lead, trail = fight[tasks[-1].who], fight[tasks[-1].whom]
    before = best_response(trail, lead)
    yield
    if best_response(trail, lead) == before:
        return
    if tuple(task.kind for task in tasks) == _HALF_ROLLED:
        fight.tell("fix", trail, f"'s response stands, as {lead.label} has rolled; undo that roll to change it.")
        return
    fight.tell("fix", trail, "responds afresh at the new Speed.")
    if tasks[-1].kind == "compare":
        lead.turn.done, trail.turn.done = lead.turn.down, trail.turn.down
    fight.shift(trail, trail.turn.came_from or trail.place, "steps back")
    trail.turn.came_from = None
    state.agenda[: len(tasks)] = [Task("respond", trail.id, lead.id)]


def _response_under_way(state: Match) -> list[Task]:
    for kinds in (*_UNROLLED, _HALF_ROLLED):
        tasks = state.agenda[: len(kinds)]
        if tuple(task.kind for task in tasks) == kinds:
            pair = (state.fighters[each] for each in (tasks[-1].who, tasks[-1].whom))
            return [] if any(map(state.is_helpless, pair)) else tasks
    return []
