"""Rolling an attack, alone or against another, and settling what it comes to."""

from rules.plurals import counted
from rules.street_fighter import formulas, last_moment
from rules.street_fighter.awards import honor_warning
from rules.street_fighter.defences import COUNTER, block_holds, dodges_in_time, raise_guard, unopposed
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.hexes import distance
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.moving import pending
from rules.street_fighter.pools import Pool, roll_or_pick, roll_pool, successes_phrase, tally_phrase
from rules.street_fighter.state import BAR, Blow, Fighter, Task, TaskKind


async def resolve(fight: Fight, task: Task) -> list[Task]:
    """Carry out a maneuver once its move is made. An attack out of reach wastes the action and costs nothing."""
    fighter = fight[task.who]
    raise_guard(fight, fighter)
    maneuver, target = pending(fighter), fight.state.fighters.get(fighter.turn.target)
    if maneuver is None or maneuver.charges:
        return []
    if fighter.turn.squeezing:
        fighter.turn.done = True
        return [Task("damage", fighter.id, fighter.hold.victim, blow=Blow(maneuver, "squeeze"))] if fighter.hold else []
    if "pose" in maneuver.flags:
        fight.tell("pose", fighter, "poses for the crowd.")
        fight.credit(fighter, "2")
    elif target is None:
        if fight.pay(fighter, maneuver) and maneuver.price and not maneuver.blocks:
            fight.tell("note", fighter, f"performs {maneuver.name}.")
    elif target.out:
        fight.tell("wasted", fighter, f"'s {maneuver.name} has no target left.")
    elif (short := distance(fighter.place, target.place) - formulas.reach(fighter, maneuver)) > 0:
        fight.tell("wasted", fighter, f"'s {maneuver.name} falls {counted(short, 'hex')} short.")
    else:
        return [Task("respond", target.id, fighter.id)]
    fighter.turn.done = True
    return []


def _spend_action(fight: Fight, fighter: Fighter) -> bool:
    """Costs are paid as the attack is rolled. False if there is no attack to roll after all."""
    maneuver, fighter.turn.done = pending(fighter), True
    return maneuver is not None and fight.pay(fighter, maneuver)


def _played(fighter: Fighter) -> Maneuver:
    assert fighter.turn.maneuver is not None
    return fighter.turn.maneuver


async def strike(fight: Fight, task: Task) -> list[Task]:
    """An attack that no other attack opposes. Just by arriving, it spoils a Power Up or a Taunt."""
    attacker, target = fight[task.who], fight[task.whom]
    if not _spend_action(fight, attacker):
        return []
    fight.tell("attack", attacker, f"attacks {target.label} with {_played(attacker).name}.", target=target.id)
    if (waiting := pending(target)) is not None and waiting.charges and not target.turn.spoilt:
        target.turn.spoilt = True
        fight.tell("spoilt", target, f"'s {waiting.name} is spoilt.")
    dodge = [Task("dodge_roll", target.id, attacker.id)] if target.turn.dodging else []
    return [Task("attack_roll", attacker.id, target.id), *dodge, Task("outcome", attacker.id, target.id, len(dodge))]


async def attack_roll(fight: Fight, task: Task) -> list[Task]:
    state, attacker, choices = fight.state, fight[task.who], last_moment.choices(fight)
    maneuver = _played(attacker)
    warning = honor_warning(state, attacker, maneuver, fight[task.whom])
    pool = Pool("attack", formulas.attack_pool(attacker, maneuver), f"to hit with {maneuver.name}", warning=warning)
    outcome = await roll_or_pick(fight, attacker, pool, None, [option for option, _ in choices])
    if isinstance(outcome, str):
        next(carry_out for option, carry_out in choices if option.id == outcome)()
        return state.agenda[:1]  # The choice has planned what comes next.
    attacker.turn.tally = outcome
    fight.tell("rolled", attacker, f"rolls {tally_phrase(outcome)}.")
    return []


async def dodge_roll(fight: Fight, task: Task) -> list[Task]:
    """Speed is judged only now, so that a fix to it still counts."""
    dodger, against = fight[task.who], fight[task.whom].turn.tally.successes
    if not dodges_in_time(dodger, fight[task.whom]):
        if dodger.turn.dodging:
            fight.tell("note", dodger, "is too slow to Dodge it.")
        return []
    dice = dodger.sheet.trait("dexterity") + dodger.sheet.trait("athletics")
    dodger.turn.tally = await roll_pool(fight, dodger, Pool("dodge", dice, f"to Dodge {successes_phrase(against)}"))
    fight.tell("rolled", dodger, f"rolls {tally_phrase(dodger.turn.tally)} to Dodge.")
    return []


async def outcome(fight: Fight, task: Task) -> list[Task]:
    """`count` is 1 if a Dodge was tried against it."""
    state, attacker, target = fight.state, fight[task.who], fight[task.whom]
    dodged = bool(task.count) and dodges_in_time(target, attacker)
    rolled, cancelled = attacker.turn.tally.successes, target.turn.tally.successes if dodged else 0
    holds, avoided = block_holds(state, target, attacker), cancelled > 0 and cancelled >= rolled
    retreat = [Task("retreat", target.id, attacker.id, int(avoided))] if dodged else []
    if rolled > cancelled:
        return [_hit(fight, attacker, target, rolled - cancelled, blocked=holds), *retreat]
    if avoided:
        fight.tell("dodged", target, f"Dodges {_played(attacker).name}!")
        return retreat
    return [*_missed(fight, attacker, target, spared=holds), *retreat]


def _hit(fight: Fight, attacker: Fighter, target: Fighter, successes: int, *, blocked: bool = False) -> Task:
    maneuver = _played(attacker)
    if not blocked:
        fight.tell("hit", attacker, f"'s {maneuver.name} {'beats the Block' if target.turn.guarding else 'lands'}.")
    elif "ignores_block" in maneuver.flags:
        fight.tell("hit", attacker, f"'s {maneuver.name} ignores the Block.")
    else:
        fight.tell("blocked", target, "'s Block holds.")
    if blocked and fight.state.options.special_bar and target.bar < BAR:
        target.bar += 1
        fight.tell("bar", target, f"'s Special bar rises to {target.bar}.")
    bonus = min(successes, attacker.sheet.technique_for(maneuver)) + formulas.boost(attacker, maneuver, "damage")
    return Task("damage", attacker.id, target.id, blow=Blow(maneuver, "hit", bonus, blocked))


def _missed(fight: Fight, attacker: Fighter, target: Fighter, *, spared: bool = False) -> list[Task]:
    """A wrestler's botch is a move gone wrong, which hurts for real."""
    maneuver = _played(attacker)
    if fight.state.options.wrestling and attacker.turn.tally.botched and not spared:
        fight.tell("botch", attacker, f"'s {maneuver.name} goes wrong, and hurts {target.label} for real!")
        return [Task("damage", attacker.id, target.id, blow=Blow(maneuver, "botch"))]
    fight.tell("miss", attacker, f"'s {maneuver.name} misses.")
    return []


async def contest(fight: Fight, task: Task) -> list[Task]:
    """An Interrupt or a Counter, as `count` says, against the attack of the Lead, `who`."""
    lead, trail = fight[task.who], fight[task.whom]
    if not _spend_action(fight, trail):
        return [Task("strike", lead.id, trail.id)]
    if not _spend_action(fight, lead):
        trail.turn.done = False
        return [unopposed(trail, lead, task.count)]
    fight.tell("attack", lead, f"'s {_played(lead).name} meets {trail.label}'s {_played(trail).name}.", target=trail.id)
    rolls = [Task("attack_roll", lead.id, trail.id), Task("attack_roll", trail.id, lead.id)]
    return [*rolls, Task("compare", lead.id, trail.id, task.count)]


async def compare(fight: Fight, task: Task) -> list[Task]:
    lead, trail, countered = fight[task.who], fight[task.whom], task.count == COUNTER
    ours, theirs = lead.turn.tally.successes, trail.turn.tally.successes
    if ours >= max(theirs, 1):
        _catch(fight, lead, trail)
    if ours > theirs:
        return [_hit(fight, lead, trail, ours)]
    if theirs > ours:
        fight.tell("countered" if countered else "interrupted", trail, f"stops {lead.label}'s {_played(lead).name}!")
        return [] if countered else [_hit(fight, trail, lead, theirs)]
    if ours == 0:
        return _missed(fight, lead, trail) + ([] if countered else _missed(fight, trail, lead))
    if countered:
        fight.tell("hit", trail, "'s Counter ties, and only softens the blow.")
        return [Task("damage", lead.id, trail.id, blow=Blow(_played(lead), "countered"))]
    fight.table.announce("double_hit", "A double hit!")
    return [Task("double_hit", lead.id, trail.id, blow=Blow(_played(lead), "double"))]


def _catch(fight: Fight, lead: Fighter, trail: Fighter) -> None:
    """An Interrupt that does not stop the attack never got out of its reach."""
    ground, reach, place = fight.state.ground, formulas.reach(lead, _played(lead)), trail.place
    if distance(place, lead.place) > reach:
        place = trail.turn.came_from or place
    while distance(place, lead.place) > reach:
        place = ground.step_towards(place, lead.place)
    fight.shift(trail, place, "is caught, and goes back")


STEPS: dict[TaskKind, Step] = {
    "resolve": resolve,
    "strike": strike,
    "attack_roll": attack_roll,
    "dodge_roll": dodge_roll,
    "outcome": outcome,
    "contest": contest,
    "compare": compare,
}
