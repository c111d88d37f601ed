"""Damage tests, and what follows from them: dizziness, falls, pushes, throws and holds."""

from rules.plurals import counted
from rules.prompts import Number, Option
from rules.street_fighter import formulas
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.hexes import distance
from rules.street_fighter.holds import pins, seize
from rules.street_fighter.maneuvers import MOST_DRIVING_HITS
from rules.street_fighter.moving import pick_hex
from rules.street_fighter.pools import Pool, roll_unless
from rules.street_fighter.state import Blow, Fighter, Match, Task, TaskKind

RING_SOFTENS = 2


async def damage(fight: Fight, task: Task) -> list[Task]:
    """One test. All the bonus dice left go on it, unless the attacker asks to hold some back."""
    attacker, target, blow = fight[task.who], fight[task.whom], task.blow
    assert blow is not None
    dealt = await _test(fight, attacker, target, blow)
    if dealt is None:
        text = f"{attacker.label}: how many bonus dice go on this damage test?"
        bonus = Number(
            f"bonus/{attacker.id}", text, 0, blow.extra, actor=attacker.id, suggested=blow.extra, label="the bonus dice"
        )
        blow.chosen = await fight.ask(bonus)
        return [task]
    blow.dealt.append(dealt)
    _land(fight, attacker, target, blow)
    if _drives(blow) and not target.out:
        origin = attacker.place if attacker.place != target.place else attacker.turn.came_from or attacker.place
        fight.displace(target, fight.state.ground.step_away(target.place, origin), "is driven back")
    if len(blow.dealt) < _tests(blow) and not target.out:
        return [task]
    return _effects(fight, attacker, target, blow)


async def double_hit(fight: Fight, task: Task) -> list[Task]:
    """Both roll before either is hurt, so that both may fall."""
    lead, trail, first = fight[task.who], fight[task.whom], task.blow
    assert first is not None
    assert trail.turn.maneuver is not None
    if not first.dealt:
        first.dealt.append(await _test(fight, lead, trail, first) or 0)
        return [task]
    second = Blow(trail.turn.maneuver, "double")
    second.dealt.append(await _test(fight, trail, lead, second) or 0)
    blows = ((lead, trail, first), (trail, lead, second))
    for blow in blows:
        _land(fight, *blow)
    return [later for blow in blows for later in _effects(fight, *blow)]


def _tests(blow: Blow) -> int:
    return blow.maneuver.hits if blow.kind in ("hit", "squeeze") else 1


def _is_cushioned(blow: Blow) -> bool:
    """Whether a Block adds to the soak and keeps the target on its feet."""
    return blow.blocked and "ignores_block" not in blow.maneuver.flags


def _drives(blow: Blow) -> bool:
    return blow.kind == "hit" and "drive" in blow.maneuver.flags and not _is_cushioned(blow)


def _dice(state: Match, attacker: Fighter, target: Fighter, blow: Blow, bonus: int) -> tuple[int, str]:
    """How many dice a test rolls, and the sum that says why."""
    pool = formulas.base_damage(attacker, blow.maneuver) + bonus
    if blow.kind == "botch":
        return max(0, pool), "no soak"
    if state.options.wrestling and "throw" in blow.maneuver.flags:
        pool -= RING_SOFTENS
    guard = target.sheet.trait("block") * _is_cushioned(blow)
    soak = formulas.soak(target) + guard
    if blow.kind == "countered":
        assert target.turn.maneuver is not None
        pool -= max(0, target.turn.maneuver.damage or 0)
        return max(1, pool - soak), f"{pool} less soak {soak}"
    return formulas.damage_dice(pool, soak, behind_block=guard > 0), f"{pool} less soak {soak}"


async def _test(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> int | None:
    """The damage of the next test, or None if the attacker would choose the bonus dice first."""
    bonus = blow.extra if blow.chosen is None else blow.chosen
    count, working = _dice(fight.state, attacker, target, blow, bonus)
    test = f", test {len(blow.dealt) + 1} of {_tests(blow)}" * (_tests(blow) > 1)
    fewer = Option(
        "bonus", f"Use fewer than {bonus} bonus dice", facts={"short": "Bonus dice", "note": f"{bonus} used"}
    )
    pool = Pool("damage", count, f"for damage{test} ({working})")
    tally = await roll_unless(fight, attacker, pool, fewer if blow.chosen is None and bonus else None)
    if tally is None:
        return None
    blow.extra, blow.chosen = blow.extra - bonus, None
    if not count:
        fight.tell("blocked" if _is_cushioned(blow) else "unhurt", target, f"soaks it all ({working}).")
    elif tally.botched and not attacker.turn.fumbled:
        attacker.turn.fumbled = True
        fight.tell("botch", attacker, "botches the damage: -2 Speed next turn.")
    elif not tally.successes:
        fight.tell("unhurt", target, "is not hurt.")
    return tally.successes


def _land(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    """Apply the latest test."""
    if fight.state.holder_of(target) not in (None, attacker):
        fight.credit(attacker, "4")
    if blow.dealt[-1]:
        for_real = not fight.state.options.wrestling or blow.kind == "botch" or "metal" in blow.maneuver.flags
        fight.hurt(target, blow.dealt[-1], attacker, for_real=for_real)


def _effects(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> list[Task]:
    """After the last test. Nobody is dizzied two turns running."""
    state, flags, hurt = fight.state, blow.maneuver.flags, sum(blow.dealt) > 0
    was_dizzy = state.is_dizzy(target)
    if was_dizzy:
        fight.credit(attacker, "5" if target.out else "3")
    if target.out:
        return []
    felled = _drives(blow) and len(blow.dealt) == MOST_DRIVING_HITS
    topples = hurt and ("knockdown" in flags or "throw" in flags) and blow.kind not in ("botch", "squeeze")
    if felled or (topples and not _is_cushioned(blow)):
        fight.knock_down(target)
    if not was_dizzy and target.sheet.is_dizzied_by(max(blow.dealt)):
        fight.dizzy(target)
    if blow.kind != "hit":
        return []
    in_reach = distance(attacker.place, target.place) <= formulas.reach(attacker, blow.maneuver)
    if hurt and in_reach and ("hold" in flags or pins(state, blow.maneuver)):
        seize(fight, attacker, target, blow.maneuver)
    elif "throw" in flags and not _is_cushioned(blow):
        return [Task("throw", attacker.id, target.id, blow.maneuver.throw)]
    return _after_drive(fight, attacker, target, blow) if "drive" in flags else []


def _after_drive(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> list[Task]:
    """The attacker travels on, or is stopped in front of a Block."""
    start = attacker.turn.came_from or attacker.place
    if _drives(blow):
        left = formulas.move(attacker, blow.maneuver) - distance(start, attacker.place)
        return [Task("travel_on", attacker.id, count=left)] if left > 0 and attacker.hold is None else []
    if attacker.place == target.place:
        fight.shift(attacker, fight.state.ground.step_towards(attacker.place, start), "is stopped, and drops back")
    return []


async def throw(fight: Fight, task: Task) -> list[Task]:
    """`who` throws `whom` for `count` hexes, in a direction of their choice."""
    state, thrower, thrown = fight.state, fight[task.who], fight[task.whom]
    landings = sorted(state.ground.landings(thrown.place, task.count), key=lambda place: -distance(place, thrown.place))
    text = f"{thrower.label}: throw {thrown.label} {counted(task.count, 'hex')}"
    place = await pick_hex(fight, "throw", thrower, text, landings, lambda place: None, mover=thrown)
    fight.displace(thrown, place, "is thrown")
    if state.options.wrestling and state.ground.is_edge(place):
        thrown.on_ropes = True
        fight.tell("ropes", thrown, f"hits the {state.options.ring}!")
    return []


STEPS: dict[TaskKind, Step] = {"damage": damage, "double_hit": double_hit, "throw": throw}
