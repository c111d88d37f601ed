"""The Clay Master's rulings. They also stand in for combos, weapons and odd powers, which have no rule of their own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rules.prompts import Number, Refused
from rules.ruleset import Fix
from rules.street_fighter import ending, last_moment
from rules.street_fighter.fight import Fight
from rules.street_fighter.hexes import distance
from rules.street_fighter.ratings import ATTRIBUTES, Rating, rated
from rules.street_fighter.rejudging import rejudging_the_response
from rules.street_fighter.state import BAR, BOXES, Adjustment, Fighter, Task, Turn

LARGEST_ADJUSTMENT = 20
TRAITS = rated(*ATTRIBUTES, "technique", "pool")
_ADJUSTMENTS: dict[Adjustment, str] = {
    "speed": "Speed",
    "attack": "attack dice",
    "damage": "damage dice",
    "move": "Move",
    "soak": "soak",
}

Ruling = tuple[Fix, Callable[[Any], object]]
"""A fix, and what makes it from the value given."""


def rulings(fight: Fight) -> Iterator[Ruling]:
    state = fight.state
    if state.phase == "set_up" and state.agenda[0].kind == "roster" and (state.fighters or state.changed):
        yield Fix("no_fight", "Save the sheets without a fight"), lambda _: _close_unfought(fight)
    if state.phase != "fight":
        return
    for option, carry_out in last_moment.choices(fight):
        if option.barred is None:
            yield Fix(last_moment.fix_for(option), option.label, option.actor), partial(_regardless, carry_out)
    for fighter in state.fighters.values():
        yield from _about(fight, fighter)
    yield Fix("restart", "Start this turn again from initiative"), lambda _: _restart(fight)
    yield Fix("end_turn", "End this turn now"), lambda _: _replan(fight, [Task("close_turn")], "The turn ends here.")
    yield Fix("judges", "Go to the judges now"), lambda _: setattr(state, "agenda", ending.go_to_the_judges(fight))
    yield Fix("draw", "Call it a draw"), lambda _: setattr(state, "agenda", ending.decide(fight, [], "draw"))


def _about(fight: Fight, fighter: Fighter) -> Iterator[Ruling]:
    state, name = fight.state, fighter.label

    def fix(verb: str, label: str, takes: Any = "nothing") -> Fix:
        return Fix(f"{verb}/{fighter.id}", label, fighter.id, takes)

    if fighter.beaten is not None:
        yield fix("reinstate", f"Let {name} fight on"), lambda _: _reinstate(fight, fighter)
        return
    yield fix("heal", f"Heal {name}", "number"), partial(_heal, fight, fighter)
    if fighter.out:
        return
    yield fix("hurt", f"Hurt {name}", "number"), partial(fight.hurt, fighter)
    tracks = [("chi", "Chi", fighter.sheet["chi"]), ("willpower", "Willpower", fighter.sheet["willpower"])]
    tracks += [("bar", "Special bar", BAR)] * state.options.special_bar
    tracks += [("boxes", "marked boxes", BOXES)] * state.options.wrestling
    for track, word, most in tracks:
        yield fix(track, f"Set {name}'s {word}", "number"), partial(_set_track, fight, fighter, track, word, most)
    yield fix("place", f"Put {name} on a hex", "number" if state.is_duel else "text"), partial(_place, fight, fighter)
    for what, word in _ADJUSTMENTS.items():
        for verb, sign in (("Raise", 1), ("Lower", -1)):
            label = f"{verb} {name}'s {word} this turn"
            yield fix(f"{verb.lower()}_{what}", label, "number"), partial(_adjust, fight, fighter, what, sign)
    if state.is_dizzy(fighter):
        yield fix("steady", f"End {name}'s dizziness"), lambda _: _steady(fight, fighter)
    elif fighter.sheet.biochem < 5:
        yield fix("dizzy", f"Make {name} dizzy"), lambda _: fight.dizzy(fighter)
    if not fighter.turn.down:
        yield fix("down", f"Knock {name} down"), lambda _: _knock_down(fight, fighter)
    if (holder := state.holder_of(fighter)) is not None:
        yield fix("free", f"Free {name} from the hold"), lambda _: _free(fight, fighter, holder)
    yield fix("disqualify", f"Disqualify {name}"), lambda _: _disqualify(fight, fighter)
    yield fix("outsider", f"An outsider hits {name}", "number"), partial(_outsider_hits, fight, fighter)
    label = f"Disqualify {name} for outside interference"
    yield fix("interference", label), lambda _: _disqualify(fight, fighter, " for outside interference")
    for rating in TRAITS:
        label = f"Set {name}'s {rating.name} on the sheet (now {fighter.sheet[rating.id]})"
        yield (
            Fix(trait_fix(fighter.id, rating.id), label, fighter.id, "number"),
            partial(_set_trait, fight, fighter, rating),
        )


def trait_fix(seat: str, rating: str) -> str:
    return f"trait/{seat}/{rating}"


def _regardless(carry_out: Callable[[], None], _value: None) -> None:
    carry_out()


def _set_trait(fight: Fight, fighter: Fighter, rating: Rating, value: int) -> None:
    """It is a change to the sheet, and so lasts. What the fighter has lost of a pool stays lost."""
    sheet, change = fighter.sheet, value - fighter.sheet[rating.id]
    Number(rating.id, rating.name, rating.least, rating.most).read(value)
    with rejudging_the_response(fight):
        sheet[rating.id] = value
        fight.tell("fix", fighter, f"'s {rating.name} is now {value} on the sheet.")
    if rating.id == "health":
        change = max(change, 1 - fighter.health)
        fighter.health, fighter.start_health = fighter.health + change, fighter.start_health + change
    elif rating.group == "pool":
        setattr(fighter, rating.id, max(0, getattr(fighter, rating.id) + change))


def _outsider_hits(fight: Fight, fighter: Fighter, amount: int) -> None:
    """As any blow, it marks a wrestler's boxes first, and can dizzy."""
    state = fight.state
    fight.tell("fix", fighter, "is hit by an outsider.")
    fight.hurt(fighter, amount, for_real=not state.options.wrestling)
    if not (fighter.out or state.is_dizzy(fighter)) and fighter.sheet.is_dizzied_by(amount):
        fight.dizzy(fighter)


def _set_track(fight: Fight, fighter: Fighter, track: str, word: str, most: int, value: int) -> None:
    if value > most:
        raise Refused(f"{fighter.label}'s {word} can be {most} at most.")
    setattr(fighter, track, value)
    fight.tell("fix", fighter, f"'s {word}: now {value}.")
    if fighter.turn.maneuver is None and track == "bar" and sum(fighter.turn.boosts.values()) > value:
        fighter.turn.boosts.clear()
        fight.tell("fix", fighter, "'s boosts are taken back.")


def _place(fight: Fight, fighter: Fighter, name: int | str) -> None:
    ground = fight.state.ground
    if (place := ground.find(str(name))) is None:
        first, *_, last = ground.names.values()
        raise Refused(f"There is no such hex; they run from {first} to {last}.")
    fighter.place, fighter.on_ropes = place, False
    fight.tell("fix", fighter, f"is put on {fight.where(place)}.")
    for holder in fight.state.fighters.values():
        hold = holder.hold
        if (
            hold
            and fighter.id in (holder.id, hold.victim)
            and distance(holder.place, fight[hold.victim].place) > hold.maneuver.reach
        ):
            fight.release(holder)


def _adjust(fight: Fight, fighter: Fighter, what: Adjustment, sign: int, amount: int) -> None:
    change = fighter.turn.adjusted.get(what, 0) + sign * amount
    if abs(change) > LARGEST_ADJUSTMENT:
        raise Refused(f"An adjustment can be {LARGEST_ADJUSTMENT} at most, up or down.")
    with rejudging_the_response(fight):
        fighter.turn.adjusted[what] = change
        fight.tell("fix", fighter, f"has {change:+} {_ADJUSTMENTS[what]} this turn.")


def _knock_down(fight: Fight, fighter: Fighter) -> None:
    """Until initiative is settled, the ruling is about the turn just ended, in which everybody had acted."""
    if fight.state.order:
        fight.knock_down(fighter)
        return
    (speed, move), carried = fighter.sheet.rising, fighter.turn.carried
    fighter.turn.carried = (carried[0] + speed, carried[1] + move)
    fight.tell("knockdown", fighter, f"is knocked down, {f'{speed} Speed this turn' if speed else 'and springs up'}.")


def _steady(fight: Fight, fighter: Fighter) -> None:
    fighter.dizzy_until = -1
    fight.tell("fix", fighter, "is no longer dizzy.")
    _rejoin(fight, fighter)


def _heal(fight: Fight, fighter: Fighter, amount: int) -> None:
    was_out = fighter.out
    fight.heal(fighter, amount)
    if was_out:
        _rejoin(fight, fighter)


def _free(fight: Fight, fighter: Fighter, holder: Fighter) -> None:
    fight.release(holder)
    _rejoin(fight, fighter)
    if holder.turn.squeezing and _nobody_has_moved(fight):
        holder.turn = replace(holder.turn, maneuver=None, target="", paid=False, came_from=None, squeezing=False)
        _rejoin(fight, holder)


def _nobody_has_moved(fight: Fight) -> bool:
    return fight.state.agenda[0].kind in ("grip", "initiative", "order", "declare")


def _rejoin(fight: Fight, fighter: Fighter) -> None:
    """Let a fighter who can act again into this turn, if there is still time. Declarations already made stand."""
    state = fight.state
    if _nobody_has_moved(fight) and not state.is_helpless(fighter):
        fighter.turn.done = fighter.turn.down
        if state.agenda[0].kind == "declare":
            state.agenda = [Task("order")]


def _disqualify(fight: Fight, fighter: Fighter, why: str = "") -> None:
    fighter.beaten = "disqualification"
    fight.tell("fix", fighter, f"is disqualified{why}.")
    fight.take_out(fighter)


def _reinstate(fight: Fight, fighter: Fighter) -> None:
    fighter.beaten = None
    fight.tell("fix", fighter, "is back in the fight.")
    _rejoin(fight, fighter)


def _restart(fight: Fight) -> None:
    """What has been paid or dealt stands."""
    state = fight.state
    for fighter in state.fighters.values():
        fighter.turn = Turn(carried=fighter.turn.carried, adjusted=fighter.turn.adjusted, bought=fighter.turn.bought)
    state.order = []
    grips = [Task("grip", fighter.id) for fighter in state.standing() if fighter.hold]
    _replan(fight, [*grips, Task("order")], f"Turn {state.turn} starts again.")


def _replan(fight: Fight, agenda: list[Task], text: str) -> None:
    fight.state.agenda = agenda
    fight.table.announce("fix", text)


def _close_unfought(fight: Fight) -> None:
    fight.state.phase, fight.state.finish = "over", "no fight"
    _replan(fight, [], ending.headline(fight.state))
