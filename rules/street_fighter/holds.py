"""Sustained holds, escaping them, and the pins and submissions that end a wrestling match."""

from rules.menu import Menu
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.pools import Pool, roll_pool, successes_phrase, tally_phrase
from rules.street_fighter.state import Fighter, Finish, Hold, Match, Task, TaskKind

PIN_TURNS = 2


def pins(state: Match, maneuver: Maneuver) -> bool:
    """Any crouching grab does, where a pin wins. One that throws its victim away must also be a hold."""
    flags = maneuver.flags
    crouching_grab = maneuver.technique == "grab" and "crouching" in flags and ("hold" in flags or "throw" not in flags)
    return crouching_grab and state.options.wrestling and state.options.pin


def seize(fight: Fight, holder: Fighter, victim: Fighter, maneuver: Maneuver) -> None:
    """A victim is in one hold at a time, and with Grab 0 a hold lasts no turns at all."""
    state = fight.state
    if state.holder_of(victim) is None and (state.options.wrestling or holder.sheet.trait("grab")):
        holder.hold = Hold(victim.id, maneuver)
        fight.tell("held", victim, f"is caught in {holder.label}'s {maneuver.name}!")
        fight.disable(victim)


async def grip(fight: Fight, task: Task) -> list[Task]:
    """Asked before initiative, so that a victim who is let go has a whole turn."""
    holder = fight[task.who]
    if holder.hold is None:
        return []
    maneuver, victim = holder.hold.maneuver, fight[holder.hold.victim]
    menu: Menu[bool] = Menu()
    menu.add("keep", f"Hold on with {maneuver.name}", True, short="Hold on", note="Damage, with no attack roll")
    menu.add("release", f"Let {victim.label} go", False, short="Let go", note="Both play a whole turn")
    if await menu.pick(fight.table, f"grip/{holder.id}", f"{holder.label}: keep the hold?", actor=holder.id):
        holder.turn.maneuver, holder.turn.target, holder.turn.paid = maneuver, victim.id, True
        holder.turn.came_from, holder.turn.squeezing = holder.place, True
    else:
        fight.release(holder)
    return []


async def struggle(fight: Fight, task: Task) -> list[Task]:
    """At the end of each turn in which `who` holds somebody: the victim's roll. A dizzy one fails without it."""
    state, holder = fight.state, fight[task.who]
    if holder.hold is None:
        return []
    victim = fight[holder.hold.victim]
    if not state.options.wrestling and holder.hold.turns + 1 >= holder.sheet.trait("grab"):
        fight.tell("note", holder, "can keep the hold no longer.")
        fight.release(holder)
        return []
    if state.is_dizzy(victim):
        _count_turn(fight, holder, holder.hold)
        return []
    tally = await roll_pool(fight, victim, Pool("escape", victim.sheet.trait("strength"), "to escape"))
    fight.tell("rolled", victim, f"struggles with {tally_phrase(tally)}.")
    return [Task("hold_on", holder.id, victim.id, tally.successes)]


async def hold_on(fight: Fight, task: Task) -> list[Task]:
    """The holder's roll against the victim's `count` successes. A tie keeps the hold."""
    holder = fight[task.who]
    if holder.hold is None:
        return []
    pool = Pool("hold", holder.sheet.trait("strength"), f"to hold on against {successes_phrase(task.count)}")
    if (await roll_pool(fight, holder, pool)).successes < task.count:
        fight.release(holder)
    else:
        _count_turn(fight, holder, holder.hold)
    return []


def _count_turn(fight: Fight, holder: Fighter, hold: Hold) -> None:
    victim = fight[hold.victim]
    hold.turns += 1
    finish, needed = _finish(fight.state, victim, hold)
    progress = "" if finish is None else f": turn {hold.turns} of {needed} for a {finish}"
    fight.tell("held", victim, f"is still held{progress}.")
    if finish is not None and hold.turns >= needed:
        victim.beaten = finish
        fight.tell("knockout", victim, "is pinned!" if finish == "pin" else "submits!", by_seat=holder.id)
        fight.take_out(victim)


def _finish(state: Match, victim: Fighter, hold: Hold) -> tuple[Finish | None, int]:
    """The quickest way in which this hold could win the match, and after how many turns."""
    ways: list[tuple[Finish | None, int]] = [("pin", PIN_TURNS)] if pins(state, hold.maneuver) else []
    if state.options.wrestling and state.options.submission and "pin" not in hold.maneuver.flags:
        ways.append(("submission", victim.sheet.trait("stamina")))
    return min(ways, key=lambda way: way[1], default=(None, 0))


STEPS: dict[TaskKind, Step] = {"grip": grip, "struggle": struggle, "hold_on": hold_on}
