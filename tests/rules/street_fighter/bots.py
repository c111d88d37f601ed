"""Bots that reach what blind ones seldom do: odd sheets, every option, blows that land, and fixes at any moment."""

from rules.bots import any_answer
from rules.prompts import Choice, Refused
from rules.ruleset import Setup
from rules.stepper import Stepper
from rules.street_fighter.maneuvers import FLAGS, Maneuver
from rules.street_fighter.options import SWITCHES
from rules.street_fighter.ratings import RATINGS, rated
from rules.street_fighter.ruleset import StreetFighter
from rules.street_fighter.sheet import Sheet
from tests.rules.street_fighter.playing import roster_entry

MOST_STEPS = 20_000


def first_answer(prompt, chance):
    return prompt.offered[0].id if isinstance(prompt, Choice) else any_answer(prompt, chance)


def keen_answer(prompt, chance):
    """Mostly steps into reach, and favours special maneuvers."""
    if prompt.purpose == "move" and chance.random() < 0.8:
        return first_answer(prompt, chance)
    if prompt.purpose == "declare" and chance.random() < 0.5:
        return chance.choice([each for each in prompt.offered if each.id.startswith("special")] or prompt.offered).id
    return any_answer(prompt, chance)


def odd_special(chance):
    return Maneuver(
        chance.choice(["Odd One", "Jump"]),
        chance.choice(rated("technique")).id,
        speed=chance.randint(-3, 4),
        damage=chance.choice([None, -2, 0, 1, 2, 4]),
        move=chance.choice([None, 0, 1, 2]),
        fixed_move=chance.random() < 0.3,
        chi=chance.choice([0, 0, 1, 3]),
        willpower=chance.choice([0, 0, 1]),
        reach=chance.choice([0, 1, 1, 4]),
        tests=chance.choice([1, 1, 2, 3]),
        throw=chance.randint(0, 6),
        flags=tuple(flag for flag in FLAGS if chance.random() < 0.25),
    )


def odd_match(chance):
    """At its first turn."""
    sheets = []
    for number in range(chance.choice([2, 2, 2, 3, 4, 10])):
        sheets.append(Sheet(f"s{number}", f"Bot {number}", specials=[odd_special(chance) for _ in range(3)]))
        for rating in RATINGS.values():
            sheets[-1][rating.id] = chance.randint(rating.least, min(rating.most, rating.least + 5))
    rules = "\n".join(f"{switch} = true" for switch in SWITCHES if chance.random() < 0.5)
    ruleset = StreetFighter()
    setup = Setup(house_rules=rules, roster=tuple(map(roster_entry, sheets)))
    stepper = Stepper(ruleset, ruleset.start(setup), roster=setup.roster, snapshots=False)
    for answer in (*(answer for sheet in sheets for answer in ("add", f"saved/{sheet.id}")), "start"):
        stepper.answer(answer)
    return stepper


def blank_match():
    return Stepper(StreetFighter(), StreetFighter().start(Setup()), snapshots=False)


def play(stepper, answer, chance, meddling=0.0):
    """Yields after each step. With `meddling`, that share of the steps are fixes or overruled options."""
    for _ in range(MOST_STEPS):
        if stepper.prompt is None:
            return
        if chance.random() < meddling:
            meddle(stepper, chance)
        else:
            stepper.answer(answer(stepper.prompt, chance))
        yield


def meddle(stepper, chance):
    fixes = [fix for fix in stepper.ruleset.fixes(stepper.state) if fix.id not in ("draw", "judges")]
    barred = [option for option in getattr(stepper.prompt, "options", ()) if option.barred]
    try:
        if barred and chance.random() < 0.5:
            stepper.answer(chance.choice(barred).id, overrule=True)
        elif fixes:
            fix = chance.choice(fixes)
            stepper.fix(fix.id, "D6" if fix.takes == "text" else chance.randint(0, 4))
    except Refused:
        pass


def check(stepper):
    """What must hold at every question."""
    ruleset, state = stepper.ruleset, stepper.state
    for seat in ruleset.view(state, None).seats:
        assert 0 <= seat.health <= seat.max_health
        assert 0 <= seat.chi <= seat.max_chi
        assert 0 <= seat.willpower <= seat.max_willpower
        assert 0 <= seat.bar <= 5
        assert 0 <= seat.boxes <= 5
        assert state.phase == "set_up" or seat.place in state.ground.names
    if isinstance(stepper.prompt, Choice):
        assert stepper.prompt.offered
