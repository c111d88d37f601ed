"""Saying openly what one will do this turn, with any boosts from the Special bar."""

from functools import partial
from typing import get_args

from rules.menu import Action, Menu, at_once
from rules.street_fighter import formulas
from rules.street_fighter.awards import AWARDS, honor_warning
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.hexes import distance
from rules.street_fighter.maneuvers import PIN, POSE, POWER_UP, TAUNT, Maneuver
from rules.street_fighter.moving import after_rebound
from rules.street_fighter.state import Boost, Fighter, Match, Task, TaskKind

BOOSTS: tuple[Boost, ...] = get_args(Boost)


async def declare(fight: Fight, task: Task) -> list[Task]:
    """Picking a boost leaves the menu open."""
    state, fighter = fight.state, fight[task.who]
    if fighter.turn.done or fighter.turn.maneuver is not None or state.is_helpless(fighter):
        return []
    menu: Menu[Action] = Menu()
    foes = sorted(state.foes(fighter), key=lambda foe: distance(foe.place, fighter.place))
    for name, maneuver in _repertoire(state, fighter).items():
        for foe in foes if maneuver.attacks or maneuver is TAUNT else [None]:
            _offer(fight, menu, fighter, name, maneuver, foe)
    if state.options.special_bar:
        _offer_bar(fight, menu, fighter)
    known = [plan_of(state, foe) for foe in foes if foe.turn.maneuver is not None]
    text = f"{fighter.label}: pick a maneuver" + "".join(f". {plan}" for plan in known[:1] if state.is_duel)
    await (await menu.pick(fight.table, f"declare/{fighter.id}", text, actor=fighter.id))()
    return [task]


def plan_of(state: Match, fighter: Fighter) -> str:
    """`Tiger plays Jab at Speed 6`"""
    maneuver, target = fighter.turn.maneuver, state.fighters.get(fighter.turn.target)
    assert maneuver is not None
    aim = "" if target is None or state.is_duel else f" on {target.label}"
    return f"{fighter.label} plays {maneuver.name}{aim} at Speed {formulas.speed(fighter, maneuver)}"


def _repertoire(state: Match, fighter: Fighter) -> dict[str, Maneuver]:
    options = state.options
    extras = (("pin", PIN, options.wrestling and options.pin), ("power_up", POWER_UP, options.power_up))
    known = fighter.sheet.maneuvers() | {name: maneuver for name, maneuver, allowed in extras if allowed}
    if options.special_bar:
        known["power_up_bar"] = POWER_UP
    return known | ({"taunt": TAUNT} if options.taunts else {}) | {"pose": POSE}


def _offer(
    fight: Fight, menu: Menu[Action], fighter: Fighter, name: str, maneuver: Maneuver, foe: Fighter | None
) -> None:
    speed, move, reach = (formula(fighter, maneuver) for formula in (formulas.speed, formulas.move, formulas.reach))
    damage = formulas.base_damage(fighter, maneuver) + formulas.boost(fighter, maneuver, "damage")
    start = after_rebound(fight.state, fighter)
    reaches = foe is None or not maneuver.attacks or distance(start, foe.place) <= move + reach
    short = "Fill the bar" if name == "power_up_bar" else maneuver.name
    details = [f"Speed {speed}", f"damage {damage}" * maneuver.attacks, f"Move {move}", maneuver.price]
    aim = "" if foe is None or fight.state.is_duel else f" on {foe.label}"
    warning = "" if foe is None else honor_warning(fight.state, fighter, maneuver, foe)
    if maneuver is POSE:
        details = [f"the whole turn, for {AWARDS['2'].worth}"]
    menu.add(
        name if foe is None else f"{name}/{foe.id}",
        f"{short}{aim} ({', '.join(filter(None, details))}{'' if reaches else '; too far from here'})"
        + f". {warning}" * bool(warning),
        at_once(_commit, fight, fighter, maneuver, foe, name == "power_up_bar"),
        actor=fighter.id,
        barred=_unaffordable(fighter, maneuver),
        maneuver=name,
        short=short,
        technique=maneuver.technique,
        target=foe and foe.id,
        speed=speed,
        damage=damage if maneuver.attacks else None,
        move=move,
        price=maneuver.price,
        reach=reach if maneuver.attacks else None,
        reaches=reaches,
        warning=warning,
        note=AWARDS["2"].worth if maneuver is POSE else "",
    )


def _boosts_for(fighter: Fighter, maneuver: Maneuver) -> dict[str, int]:
    return {kind: points for kind in BOOSTS if (points := formulas.boost(fighter, maneuver, kind))}


def _unaffordable(fighter: Fighter, maneuver: Maneuver) -> str | None:
    chi = fighter.chi + max(0, fighter.bar - sum(_boosts_for(fighter, maneuver).values()))
    if chi < maneuver.chi or fighter.willpower < maneuver.willpower:
        return f"{maneuver.name} costs {maneuver.price}, which {fighter.label} does not have."
    return None


def _commit(fight: Fight, fighter: Fighter, maneuver: Maneuver, foe: Fighter | None, fills_bar: bool) -> None:
    """Boosts that the maneuver cannot use are not paid for. One that the table allowed unpaid takes what there is."""
    state, turn = fight.state, fighter.turn
    unpaid = _unaffordable(fighter, maneuver) is not None
    turn.boosts = _boosts_for(fighter, maneuver)
    fighter.bar = max(0, fighter.bar - sum(turn.boosts.values()))
    if unpaid:
        fighter.bar = max(0, fighter.bar - max(0, maneuver.chi - fighter.chi))
        fighter.chi, fighter.willpower = (
            max(0, fighter.chi - maneuver.chi),
            max(0, fighter.willpower - maneuver.willpower),
        )
    turn.maneuver, turn.target, turn.paid = maneuver, "" if foe is None else foe.id, unpaid
    if maneuver is POWER_UP:
        turn.uses_bar = fills_bar
    boosted = ", ".join(f"{kind} +{points}" for kind, points in turn.boosts.items())
    fight.table.announce(
        "declare", f"{plan_of(state, fighter)}{f' (boosted: {boosted})' * bool(boosted)}.", seat=fighter.id
    )
    if not maneuver.attacks and any(map(state.is_dizzy, state.foes(fighter))):
        fight.credit(fighter, "1")


def _offer_bar(fight: Fight, menu: Menu[Action], fighter: Fighter) -> None:
    turn, focus = fighter.turn, fighter.sheet.trait("focus")
    spent = sum(turn.boosts.values())
    if not fighter.bar:
        return
    barred = None
    if spent >= focus:
        barred = f"Boosts on one maneuver cannot exceed Focus, and {fighter.label} has Focus {focus}."
    elif spent >= fighter.bar:
        barred = f"{fighter.label}'s Special bar has no more points."
    add = partial(menu.add, actor=fighter.id)
    for kind in BOOSTS:
        points = turn.boosts.get(kind, 0)
        raised = at_once(turn.boosts.__setitem__, kind, points + 1)
        label = f"Boost {kind} (to +{points + 1}, from the Special bar)"
        add(f"boost/{kind}", label, raised, barred=barred, boost=kind, points=points)
    if spent:
        add("boost/clear", "Take the boosts back", at_once(turn.boosts.clear), boost="clear")
    if any(maneuver.chi for maneuver in fighter.sheet.specials):
        label = f"Pay Chi from {'the ordinary pool' if turn.uses_bar else 'the Special bar'} first"
        add("boost/pay", label, at_once(setattr, turn, "uses_bar", not turn.uses_bar), boost="pay", on=turn.uses_bar)


STEPS: dict[TaskKind, Step] = {"declare": declare}
