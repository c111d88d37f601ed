"""What the referee promises, checked on seeded bot matches of every game."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

from rules.bots import any_answer, throw
from rules.dice import Dice
from rules.journal import MemoryStore
from rules.prompts import Refused
from rules.referee import SECRET_STEP, Referee
from rules.ruleset import Setup
from rules.stepper import Stepper
from ui.controller.games import GAMES
from ui.controller.studies import STUDIES, Study

STEPS_OF_PLAY = 45
MATCHES = [(game, size) for game in GAMES for size in ((2, 5, 10) if game in STUDIES else (2, 3))]
every_match = pytest.mark.parametrize(
    ("game", "size"), [pytest.param(game, size, marks=[pytest.mark.slow] * (size > 2)) for game, size in MATCHES]
)


@cache
def script(game, size):
    """The steps of a match's opening, as (key, value) with a key of None for a fix, and where its play begins.

    `size` is the number of players where the game's bots can be told it, and otherwise only a seed.
    """
    ruleset, chance = GAMES[game], Random(size)
    stepper = Stepper(ruleset, ruleset.start(Setup()), "seed", snapshots=False)
    study = STUDIES[game](range(size, size + 1)) if game in STUDIES else Study(None)
    study.begin(stepper.state, chance)
    steps = []
    while ruleset.view(stepper.state, None).phase == "set_up":
        steps.append((stepper.prompt.key, study.answer(stepper.prompt)))
        stepper.answer(steps[-1][1])
    start = len(steps)
    stepper = Stepper(ruleset, ruleset.start(Setup()), "seed")
    for _, value in steps:
        stepper.answer(value)
    while stepper.prompt is not None and len(steps) < start + STEPS_OF_PLAY:
        fixes = [fix for fix in ruleset.fixes(stepper.state) if fix.takes == "number"]
        if fixes and chance.random() < 0.08:
            step = (None, (chance.choice(fixes).id, chance.randint(1, 3)))
        else:
            step = (stepper.prompt.key, any_answer(stepper.prompt, chance))
        try:
            take(stepper, step)
        except Refused:
            continue
        steps.append(step)
    return steps, start


def take(referee, step):
    key, value = step
    return referee.fix(*value) if key is None else referee.answer(value)


def point(referee):
    return referee.digest, referee.view(), referee.question and referee.question.prompt


@cache
def played(game, size):
    """The store of the whole script, and by its place in the script each point of play that it passed through."""
    steps, start = script(game, size)
    store, points = MemoryStore(), {}
    referee = Referee.begin(GAMES[game], store, Setup(), "seed")
    for place, step in enumerate(steps, 1):
        take(referee, step)
        if place >= start - 3:
            points[place] = point(referee)
    return store, points


def reopened(game, size, steps=None):
    """A copy of the match, as if the power had failed after so many steps."""
    store = deepcopy(played(game, size)[0])
    if steps is not None:
        store.write(steps + 1, [], store.summary())
    return Referee(GAMES[game], store)


@pytest.mark.slow
@every_match
def test_replay_equals_play(game, size):
    for steps, expected in list(played(game, size)[1].items())[::3]:
        referee = reopened(game, size, steps)
        assert (point(referee), referee.notice) == (expected, None)


@pytest.mark.slow
@every_match
def test_undo_reverses_every_answer_and_fix(game, size):
    referee = reopened(game, size)
    for expected in list(played(game, size)[1].values())[-2::-1]:
        referee.undo()
        assert point(referee) == expected


@pytest.mark.slow
@every_match
def test_correcting_an_earlier_die_equals_having_rolled_it(game, size):
    steps, chance = script(game, size)[0], Random(size)
    rolls = [entry for entry in reopened(game, size).log() if entry.faces]
    assert rolls
    for entry in chance.sample(rolls, min(len(rolls), 3)):
        faces, stop = throw(Dice(len(entry.faces), entry.sides), chance), min(entry.index + 8, len(steps))
        corrected = reopened(game, size, stop)
        corrected.correct(entry.index, faces)

        rolled = reopened(game, size, entry.index - 1)
        rolled.answer(faces)
        for step in steps[entry.index : stop]:
            if step[0] not in (None, rolled.question and rolled.question.prompt.key):
                break
            try:
                take(rolled, step)
            except Refused:
                break
        assert point(corrected) == point(rolled)


@every_match
def test_the_shared_screen_is_shown_nothing_private(game, size):
    referee, (steps, _) = reopened(game, size), script(game, size)
    log = {entry.index: entry for entry in referee.log()}
    assert all(event.private_to is None for entry in log.values() for event in entry.events)
    for place, (_, view, prompt) in played(game, size)[1].items():
        assert view.secrets == ()
        if prompt is not None and prompt.private_to is not None and place < len(steps) and steps[place][0]:
            assert place + 1 not in log or (log[place + 1].label, log[place + 1].faces) == ("", ())
            assert reopened(game, size, place + 1).undo_label == SECRET_STEP


@every_match
def test_a_match_is_listed_under_the_names_of_its_seats(game, size):
    names = [seat.name for seat in reopened(game, size).view().seats]
    assert played(game, size)[0].summary()["title"] == ", ".join(names)
