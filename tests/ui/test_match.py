"""The one door: what each viewer sees and hears, and what each may do."""

import json
import random
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from hardware.sensors.interface import Sensors, Thrown
from rules.bots import any_answer
from rules.journal import MemoryStore
from rules.plain import to_plain
from rules.prompts import Refused
from rules.referee import Referee
from rules.ruleset import Setup
from tests.rules.claydonia.playing import Creature, match
from tests.ui.inside import resume_copy
from tests.ui.test_coordinator import ScriptedTable
from ui.controller import commands, facts
from ui.controller.app import Controller
from ui.controller.commands import AllowAnyway, Answer, RollForMe, Throw, Undo
from ui.controller.games import GAMES
from ui.controller.match import CLOSED, NO_SUCH_SEAT, NOT_YOURS, STALE, TABLE_ONLY
from vision.dice.reading import Die


@pytest.fixture
def controller(home):
    with closing(Controller(home, Sensors())) as controller:
        yield controller


@pytest.fixture
def duel(controller):
    """Crab, p1, has the turn against Slug, p2."""
    return resume_copy(controller, match(Creature("Crab", "stomp"), "Slug").store)


def send(duel, viewer, command):
    refusal = duel.submit(viewer, duel.view(viewer).serial, command)
    return refusal and refusal.text


def attack(duel):
    return Answer(next(option.id for option in duel.view(None).prompt.offered if option.purpose == "attack"))


def test_a_private_question_is_shown_only_to_its_seat_and_only_that_seat_answers(duel):
    assert send(duel, "p1", Answer("power/p1")) is None

    assert [duel.view(viewer).prompt is None for viewer in (None, "p1", "p2")] == [True, False, True]
    assert {duel.view(viewer).private_to for viewer in (None, "p1", "p2")} == {"p1"}
    assert [send(duel, viewer, Answer("back")) for viewer in (None, "p2", "p1")] == [NOT_YOURS, NOT_YOURS, None]


def test_a_seat_answers_for_itself_alone_and_the_table_for_anybody(duel):
    assert send(duel, "p2", Answer("end")) == NOT_YOURS
    assert send(duel, "p2", Answer("power/p1")) == NOT_YOURS
    assert send(duel, "p9", Answer("end")) == NO_SUCH_SEAT
    assert send(duel, None, attack(duel)) is None
    assert send(duel, "p2", RollForMe()) == NOT_YOURS
    assert send(duel, "p1", Throw((1, 2))) is None


def test_a_seat_may_pick_its_own_option_out_of_turn(duel):
    assert send(duel, "p2", Answer("power/p2")) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        Undo(),
        commands.Correct(1, (1, 1)),
        commands.MakeFix("draw"),
        commands.Enrol("b1", 0, 0),
        commands.Resurvey(),
        commands.OfferThrow(False),
        AllowAnyway(),
        Answer("end", overrule=True),
    ],
    ids=repr,
)
def test_rulings_are_the_tables_alone(duel, command):
    before = duel.digest
    assert (send(duel, "p1", command), duel.digest) == (TABLE_ONLY, before)


def test_a_repeated_command_counts_once_even_after_an_undo(duel):
    serial = duel.view(None).serial
    assert duel.submit(None, serial, Answer("end")) is None
    assert duel.submit(None, serial, Answer("end")).text == STALE
    send(duel, None, Undo())
    assert duel.submit(None, serial, Answer("end")).text == STALE
    assert (duel.view(None).game.active, duel.view(None).rewrites) == ("p1", 1)


def test_a_match_that_was_left_takes_no_command(controller, duel):
    serial = duel.view(None).serial
    controller.leave()
    assert duel.submit(None, serial, Answer("end")).text == CLOSED


def test_a_refusal_is_shown_only_to_whoever_was_refused(duel):
    assert send(duel, "p1", Answer("nonsense"))
    assert duel.view(None).refusal is None

    send(duel, "p1", Answer("power/p1"))
    assert send(duel, "p1", Answer("nonsense"))
    assert [duel.view(viewer).refusal is None for viewer in (None, "p1", "p2")] == [True, False, True]


def test_every_reader_hears_every_event_once(duel):
    send(duel, None, Answer("end"))
    (first, cursor), (second, _) = duel.events(None), duel.events("p2")
    assert first == second != ()

    send(duel, None, Answer("end"))
    assert duel.events(None, cursor)[0] == duel.events(None)[0][len(first) :] != ()
    assert duel.events(None, None)[0] == ()


def test_a_whisper_moves_no_other_viewers_cursor(controller):
    duel = resume_copy(controller, match(Creature("Crab", "divide_self"), "Slug", secret_dice="app").store)
    for answer in ("power/p1", "use/b1/divide_self/split", "looks/0", "done"):
        send(duel, duel.view(None).private_to, Answer(answer))
    heard = {viewer: duel.events(viewer) for viewer in (None, "p1", "p2")}

    assert any(event.private_to == "p1" for event in heard["p1"][0])
    assert heard["p2"] == heard[None]
    assert heard[None][1] == len(heard[None][0])


def test_dice_thrown_for_one_match_never_answer_the_same_serial_of_another(home):
    table = ScriptedTable()
    with closing(Controller(home, table)) as controller:
        first = resume_copy(controller, match("Crab", "Slug").store, "first")
        send(first, None, attack(first))
        late = Thrown(table.wanted.serial, "camera", (Die(6, 1, (0, 0, 9, 9)),) * 2)
        second = resume_copy(controller, match("Crab", "Slug").store, "second")
        send(second, None, attack(second))
        table.inbox.append(late)
        second.poll()

        assert (second.view(None).serial, second.view(None).prompt.purpose) == (first.view(None).serial, "to_hit")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "shape"),
    [
        ("claydonia", facts.ClaydoniaFacts),
        ("street-fighter", facts.StreetFighterFacts),
        ("claustrophobia", facts.ClaustrophobiaFacts),
    ],
)
def test_every_fact_is_declared_with_its_type_and_every_question_is_in_the_manual(game, shape):
    [manual] = (page.read_text("utf-8") for page in (Path(__file__).parents[2] / "docs").rglob("scripting.md"))

    def check(carrier, shape):
        assert set(carrier.facts) <= {field.name for field in msgspec.structs.fields(shape)}, carrier
        shape.of(carrier)

    for seed in range(4):
        referee, chance = Referee.begin(GAMES[game], MemoryStore(), Setup(), str(seed)), random.Random(seed)
        for _ in range(400):
            if referee.question is None:
                break
            prompt = referee.question.prompt
            assert f"`{prompt.purpose}`" in manual
            json.dumps(to_plain(referee.view()), allow_nan=False)
            for carrier in (prompt, *getattr(prompt, "options", ())):
                check(carrier, shape)
            try:
                events = referee.answer(any_answer(prompt, chance))
            except Refused:
                continue
            for event in events:
                check(event, facts.EventFacts)
