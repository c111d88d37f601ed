"""What a fighter under attack may do about it, and what the Lead may do about that."""

from dataclasses import replace
from functools import partial

from rules.menu import Menu
from rules.prompts import Option
from rules.street_fighter import formulas
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.hexes import Hex, distance
from rules.street_fighter.maneuvers import BASICS, BLOCK, Maneuver
from rules.street_fighter.moving import after_rebound, hex_option, pending, rebound
from rules.street_fighter.state import Fighter, Match, Task, TaskKind

TRADE, INTERRUPT, COUNTER = range(3)
"""The `count` of an answer or a contest."""

_WORDS = {TRADE: "Trade", INTERRUPT: "Interrupt", COUNTER: "Counter"}
BLOCKS_THAT_COST_GLORY = 4


def speed_of(fighter: Fighter) -> int:
    """That of the maneuver in play."""
    assert fighter.turn.maneuver is not None
    return formulas.speed(fighter, fighter.turn.maneuver)


def raise_guard(fight: Fight, fighter: Fighter) -> None:
    """A declared Block goes up at the fighter's place in the order, or as soon as an attack arrives."""
    maneuver, turn = pending(fighter), fighter.turn
    if maneuver is not None and maneuver.blocks and not turn.guarding:
        turn.guarding = fight.pay(fighter, maneuver)
        turn.done = not turn.guarding
        if turn.guarding:
            fight.tell("guard", fighter, "blocks.")
            _notice_block(fight, fighter)


def _notice_block(fight: Fight, fighter: Fighter) -> None:
    if fighter.blocks_running + 1 >= BLOCKS_THAT_COST_GLORY:
        fight.credit(fighter, "26")


def block_holds(state: Match, defender: Fighter, attacker: Fighter) -> bool:
    """The Lead's always does, and the Trail's only if it is strictly faster."""
    if not defender.turn.guarding or state.is_helpless(defender):
        return False
    return state.leads(defender, attacker) or speed_of(defender) > speed_of(attacker)


def dodges_in_time(dodger: Fighter, attacker: Fighter) -> bool:
    return dodger.turn.dodging and formulas.dodge_speed(dodger) >= speed_of(attacker)


def best_response(trail: Fighter, lead: Fighter) -> int:
    """The contest that the Speeds of two attacks allow, or else a Trade."""
    if trail.turn.target != lead.id or speed_of(trail) < speed_of(lead):
        return TRADE
    return INTERRUPT if speed_of(trail) > speed_of(lead) else COUNTER


async def respond(fight: Fight, task: Task) -> list[Task]:
    """`who` is in reach of the attack of `whom`. A fighter with nothing to choose is not asked."""
    state, defender, attacker = fight.state, fight[task.who], fight[task.whom]
    strike, own, theirs = Task("strike", attacker.id, defender.id), pending(defender), pending(attacker)
    if theirs is None:
        return []
    if distance(attacker.place, defender.place) > formulas.reach(attacker, theirs):
        return [Task("resolve", attacker.id)]
    raise_guard(fight, defender)
    if own is None or defender.turn.guarding or state.is_helpless(defender):
        return [strike]
    menu: Menu[int | str] = Menu()
    if own.attacks and state.leads(attacker, defender) and not defender.turn.squeezing:
        _offer_attacks(state, menu, defender, attacker, own)
    else:
        menu.add(
            "take",
            f"Go on with {own.name}, and take the attack",
            "keep",
            short="Take it",
            note=f"and go on with {own.name}",
        )
    menu.put(dodge_option(defender, speed_of(attacker)), "dodge")
    text = f"{defender.label}: {attacker.label}'s {theirs.name} is coming at Speed {speed_of(attacker)}"
    picked = await menu.pick(fight.table, f"respond/{defender.id}", text, actor=defender.id)
    if picked == "dodge":
        dodge(fight, defender)
    if isinstance(picked, str):
        return [strike]
    plan = "will take the blow and strike back" if picked == TRADE else f"tries to {_WORDS[picked]}"
    fight.tell("response", defender, f"{plan} with {own.name}.")
    if picked == INTERRUPT:
        rebound(fight, defender)
    elif picked == TRADE and defender.turn.target != attacker.id:
        return [strike]
    closing_in = [Task("move", defender.id, attacker.id)] if picked == INTERRUPT else []
    return [*closing_in, Task("answer", attacker.id, defender.id, picked)]


def _offer_attacks(state: Match, menu: Menu[int | str], trail: Fighter, lead: Fighter, own: Maneuver) -> None:
    best, add = best_response(trail, lead), partial(menu.add, actor=trail.id)
    if best == INTERRUPT:
        gap = distance(after_rebound(state, trail), lead.place)
        far = gap > formulas.move(trail, own) + formulas.reach(trail, own)
        barred = f"{own.name} cannot bring {lead.label} into reach." if far else None
        label = f"Interrupt with {own.name}: more successes hit first"
        add("interrupt", label, INTERRUPT, barred=barred, short="Interrupt", note="More successes hit first")
    elif best == COUNTER:
        label = f"Counter with {own.name}: more successes stop the attack"
        add("counter", label, COUNTER, short="Counter", note="More successes stop it")
    label = f"Trade (take the attack, then play {own.name})"
    add("trade", label, TRADE, short="Trade", note=f"Take it, then {own.name}")
    for response in (response for response in (INTERRUPT, COUNTER) if response != best):
        word = _WORDS[response]
        add(word.lower(), f"{word} with {own.name}", response, barred=_why_not(trail, lead, own, response), short=word)


def _why_not(trail: Fighter, lead: Fighter, own: Maneuver, response: int) -> str:
    what, needs = ("An Interrupt", "more than") if response == INTERRUPT else ("A Counter", "exactly")
    if trail.turn.target != lead.id:
        return f"{what} needs an attack that is aimed at {lead.label}."
    return f"{what} needs {needs} Speed {speed_of(lead)}, and {own.name} has {speed_of(trail)}."


def dodge_option(fighter: Fighter, against: int) -> Option:
    speed = formulas.dodge_speed(fighter)
    note = f"Too slow at Speed {speed}: it will fail" if speed < against else f"Speed {speed}, and no other action"
    facts = {"short": "Dodge", "note": note, "futile": speed < against}
    return Option("dodge", f"Dodge ({note})", actor=fighter.id, facts=facts)


def dodge(fight: Fight, fighter: Fighter) -> None:
    """It replaces any action that is left, and serves against every attack for the rest of the turn."""
    fight.tell("response", fighter, "tries to Dodge.")
    fight.release(fighter)
    fighter.turn = replace(fighter.turn, maneuver=None, target="", boosts={}, done=True, dodging=True, guarding=False)


async def answer(fight: Fight, task: Task) -> list[Task]:
    """The Lead, `who`, may think again before rolling. If so, the Trail's attack resolves alone."""
    lead, trail, word = fight[task.who], fight[task.whom], _WORDS[task.count]
    own, theirs, strike = pending(lead), pending(trail), Task("strike", lead.id, trail.id)
    if own is None or theirs is None:
        return [strike] if own else []
    menu: Menu[str] = Menu()
    menu.add("press", f"Go on with {own.name}", "press", short="Go on", note=f"with {own.name}")
    barred = None if lead.willpower else f"An Abort costs 1 Willpower, and {lead.label} has none."
    label = "Abort to a Block (1 Willpower)"
    menu.add("abort", label, "abort", barred=barred, short="Abort to Block", note="Costs 1 Willpower")
    menu.put(dodge_option(lead, speed_of(trail)), "dodge")
    text = f"{lead.label}: {trail.label} will {word} with {theirs.name}. Go on?"
    picked = await menu.pick(fight.table, f"answer/{lead.id}", text, actor=lead.id)
    if picked == "press":
        return [strike] if task.count == TRADE else [Task("contest", lead.id, trail.id, task.count)]
    if picked == "dodge":
        dodge(fight, lead)
    else:
        lead.willpower = max(0, lead.willpower - 1)
        lead.turn = replace(lead.turn, maneuver=BLOCK, target="", boosts={}, done=True, guarding=True)
        fight.tell("guard", lead, "Aborts to a Block for 1 Willpower.")
        _notice_block(fight, lead)
    return [unopposed(trail, lead, task.count)]


def unopposed(trail: Fighter, lead: Fighter, response: int) -> Task:
    """The Trail's attack, once the Lead's is off. An Interrupt's reach is settled already, or was allowed anyway."""
    return Task("strike", trail.id, lead.id) if response == INTERRUPT else Task("slot", trail.id)


async def retreat(fight: Fight, task: Task) -> list[Task]:
    """After a rolled Dodge. `count` is 1 if it avoided the attack, which lets BioChem 5 strike back instead."""
    state, dodger, attacker = fight.state, fight[task.who], fight[task.whom]
    if state.is_helpless(dodger) or dodger.turn.down:
        return []
    menu: Menu[Hex | Maneuver] = Menu()
    for place in _retreats(state, dodger, attacker):
        menu.put(hex_option(fight, dodger, place), place)
    if task.count and dodger.sheet.biochem >= 5:
        fastest = _fastest_basic(dodger)
        far = distance(dodger.place, attacker.place) > fastest.reach
        barred = f"{attacker.label} is out of reach of {fastest.name}." if far else None
        menu.add(
            "riposte", f"Riposte with {fastest.name}, and stay", fastest, barred=barred, short="Riposte!", number=0
        )
    if len(menu.options) == 1:
        picked: Hex | Maneuver = _retreats(state, dodger, attacker)[0]
    else:
        picked = await menu.pick(fight.table, f"retreat/{dodger.id}", f"{dodger.label}: retreat", actor=dodger.id)
    if not isinstance(picked, Maneuver):
        fight.shift(dodger, picked, "retreats")
        return []
    dodger.turn = replace(dodger.turn, maneuver=picked, target=attacker.id, done=False, paid=False)
    fight.tell("response", dodger, f"strikes back with {picked.name}!")
    return [Task("strike", dodger.id, attacker.id)]


def _retreats(state: Match, dodger: Fighter, attacker: Fighter) -> list[Hex]:
    """Straight away from the attacker by up to Athletics, nearest first. At the edge there is only staying."""
    start, most = dodger.place, max(1, dodger.sheet.trait("athletics"))
    gap = distance(start, attacker.place)
    away = (
        place
        for place in state.ground.names
        if 1 <= distance(place, start) <= most and distance(place, attacker.place) == gap + distance(place, start)
    )
    straight = state.ground.step_away(start, attacker.place)
    return sorted(away, key=lambda place: (distance(place, start), place != straight)) or [start]


def _fastest_basic(fighter: Fighter) -> Maneuver:
    hybrid = (each for each in fighter.sheet.specials if "hybrid" in each.flags and "companion" not in each.flags)
    return max((each for each in (*BASICS.values(), *hybrid) if each.attacks), key=lambda each: each.speed)


STEPS: dict[TaskKind, Step] = {"respond": respond, "answer": answer, "retreat": retreat}
