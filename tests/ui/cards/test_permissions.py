"""A card acts for its own seat alone, once, and is told only what that seat may know."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from tests.ui.cards.phones import Party
from ui.controller import commands
from ui.controller.cards.cards import LATE
from ui.controller.cards.claims import MOST_PHONES
from ui.controller.cards.messages import Do, Join, Reply
from ui.controller.match import NOT_YOURS


def test_a_card_cannot_pick_another_seats_option(duel):
    party, ana, bo = duel
    before = party.match.digest

    for option in ("end", ana.reply("attack/").value, f"power/{ana.seat}"):
        assert bo.send(Reply(bo.page.ticket, option)) == NOT_YOURS

    assert (party.match.digest, party.table.refusal) == (before, None)


def test_a_card_cannot_roll_for_another_seat_or_answer_its_private_question(duel):
    party, ana, bo = duel
    ana.tap("attack/")
    assert bo.send(Reply(bo.page.ticket, [6, 6])) == "Nothing is being asked of you now."
    assert bo.send(Do(bo.page.ticket, "roll")) == "That cannot be done now."

    party.kiosk(commands.Undo(), f"power/{ana.seat}")

    assert bo.send(Reply(bo.page.ticket, "back")) == "Nothing is being asked of you now."
    assert party.table.private_to == ana.seat


def test_the_card_of_one_of_the_doom_masters_creatures_cannot_lay_anothers(home):
    with Party(home, "claustrophobia") as party:
        party.kiosk(*["add/creature", "done"] * 2, "add/gnome", "done")
        (ana,) = party.join("Ana")
        ana.sit("c1")
        party.play_until("card")

        others = [option.id for option in party.match.view("c1").prompt.options if option.id not in ana.options]
        assert sorted(ana.options) == ["physical", "social"]
        assert ana.send(Reply(ana.page.ticket, others[0])) == NOT_YOURS


def test_a_card_without_a_seat_is_not_the_table(party):
    party.kiosk(*["add", "done", "speed", "keep"] * 2)
    (eve,) = party.join("Eve")
    before = party.match.digest

    for value, label in (("start", ""), ("remove", ""), ("secret_dice", "")):
        assert "not one of the options" in eve.send(Reply(eve.page.ticket, value, label))
    assert party.match.digest == before
    party.start()

    assert eve.send(Reply(eve.page.ticket, "end")) == "Nothing is being asked of you now."
    assert eve.page.secrets == ()


def test_nobody_takes_a_held_seat_without_the_host(duel):
    party, ana, _ = duel
    (eve,) = party.join("Eve")
    seat = ana.seat
    party.cards.disconnect("Ana")

    assert eve.sit(seat) == "Another phone holds that seat. Only the host can free it."
    assert [holder.player for holder in party.cards.holders()] == ["Ana", "Bo"]

    party.cards.free(seat)
    assert (ana.seat, ana.page.secrets) == (None, ())
    assert eve.sit(seat) is None
    assert party.cards.take_news() == ["Eve's phone has taken the seat of Crab."]


@pytest.mark.slow
def test_a_card_cannot_go_from_seat_to_seat(duel):
    party, ana, bo = duel
    free = bo.seat
    party.cards.free(free)

    assert ana.sit(free) == "You have a seat already. Only the host can free it."


def test_a_repeated_command_counts_once(duel):
    party, ana, bo = duel
    end = ana.reply("end")

    assert ana.send(end) is None
    assert ana.send(end) == LATE
    bo.tap("end")
    assert ana.send(end) == LATE

    assert party.table.game.round == 2


def test_a_repeated_tap_in_a_draft_counts_once(party):
    (ana,) = party.join("Ana")
    ana.tap("add")
    more = ana.reply("legs/more")

    assert [ana.send(more), ana.send(more)] == [None, LATE]
    assert "5 legs" in ana.page.question.text


def test_a_command_is_late_after_an_undo_back_to_the_same_question_and_after_a_restart(duel):
    party, ana, _ = duel
    first = ana.reply("end")
    party.kiosk("end", commands.Undo())
    assert ana.send(first) == LATE

    second, question = ana.reply("end"), ana.page.question
    party.restart()

    assert ana.page.question == question
    assert ana.send(second) == LATE


@pytest.mark.parametrize(("typed", "refusal"), [(" \n", "Type your name."), ("x" * 41, "keep it to 40")])
def test_a_name_is_checked(party, typed, refusal):
    assert refusal in party.cards.submit("card", Join(typed))
    assert party.cards.page("card").player == ""


@pytest.mark.slow
def test_phones_that_keep_joining_push_out_nobody_with_a_seat(duel):
    party, ana, _ = duel
    party.cards.disconnect("Ana")

    for number in range(2 * MOST_PHONES):
        assert party.cards.submit(str(number), Join("Eve")) is None

    assert ana.seat == party.seat("Crab").id
    assert party.cards.page("0").player == ""


def heard_by_ana(folder, power, peeks):
    """Bo's power is never used, so it stays secret. He takes more private steps in one match than in another."""
    with Party(folder) as party:
        ana, bo = party.join("Ana", "Bo")
        bo.draft("Slug", power=power)
        bo.do("send")
        while peeks and (rerolls := [option for option in bo.options if option.startswith("reroll/")]):
            bo.tap(rerolls[0])
        bo.tap(bo.options[0])
        ana.create("Crab")
        party.kiosk("start", f"first/{ana.seat}")
        for _ in range(peeks):
            bo.tap("power/", "back")
        ana.tap("attack/")
        ana.answer([4, 5])
        ana.answer([6])
        ana.send(Reply(ana.page.ticket, f"power/{bo.seat}"))
        party.kiosk(f"power/{bo.seat}", "back")
        ana.tap("power/", "back", "end")
        bo.tap("end")
        return ana.heard


@pytest.mark.slow
def test_two_matches_that_differ_only_in_another_seats_secret_send_the_same_bytes(tmp_path):
    plain = heard_by_ana(tmp_path / "speed", "speed", peeks=0)
    assert len(plain) > 15

    for power in ("anti_mutant", "twisted_mutant", "endurance", "shape_shift", "divide_self", "stomp", "surprise"):
        assert heard_by_ana(tmp_path / power, power, peeks=2) == plain, power


@pytest.mark.slow
def test_a_card_that_is_face_down_or_held_changes_no_byte_for_anybody_else(tmp_path):
    def heard(first, last):
        with Party(tmp_path / f"{first}-{last}", "claustrophobia") as party:
            for _ in range(3):
                party.kiosk("add/gnome")
                party.play_until("party")
            phones = party.join("Ana", "Bo", "Cy")
            for phone, seat in zip(phones, party.table.game.seats, strict=True):
                phone.sit(seat.id)
            party.play_until("card")
            phones[0].tap(first)
            if last:
                phones[2].tap(last)
            return phones[1].heard

    assert heard("physical", "mental") == heard("social", "physical") == heard("mental", None)


VALUES = some.one_of(
    some.text(max_size=4),
    some.integers(),
    some.floats(),
    some.booleans(),
    some.lists(some.integers(-1, 11), max_size=3),
)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["claydonia", "street-fighter", "claustrophobia"])
@settings(max_examples=3, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=some.integers(), nonsense=some.lists(VALUES, min_size=8, max_size=8))
def test_random_taps_and_nonsense_never_break_a_card_and_a_refusal_changes_nothing(
    tmp_path_factory, game, seed, nonsense
):
    dice = random.Random(seed)
    with Party(tmp_path_factory.mktemp("random"), game) as party:
        phones = party.join("Ana", "Bo", "Cy")
        for _ in range(120):
            phone, before = dice.choice(phones), party.match.digest
            page = phone.page
            choices = [
                Reply(page.ticket, dice.choice(nonsense)),
                *(Do(page.ticket, each.id) for each in page.actions[:1]),
            ]
            choices += [phone.reply(option) for option in phone.options[:1] * 3]
            choices += [phone.reply(dice.choice(phone.options))] if phone.options else []
            if phone.send(dice.choice(choices)) is not None:
                assert party.match.digest == before
            prompt = party.table.prompt
            if prompt and prompt.kind == "choice" and prompt.offered[0].id == "start":
                party.kiosk("start")
            elif (
                prompt and prompt.kind == "choice" and prompt.actor is None and party.purpose not in ("roster", "party")
            ):
                party.kiosk(prompt.offered[0].id)
