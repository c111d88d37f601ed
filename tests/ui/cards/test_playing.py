"""A seat's questions, on its card: in turn, out of turn, and at the same time as the others'."""

import pytest

from tests.ui.cards.phones import Party
from ui.controller import commands


def test_a_card_shows_its_own_hit_points_and_how_to_use_its_power(duel):
    _, ana, _ = duel

    assert ana.page.secrets[0] == "Crab has 50 of 50 hit points."
    assert [help.title for help in ana.page.helps] == ["Poison"]
    assert len(ana.page.helps[0].text) > 40


def test_a_counterattack_is_made_from_the_defenders_card(duel):
    party, ana, bo = duel
    assert not any(option.startswith("counter/") for option in bo.options)
    ana.tap("attack/")
    ana.answer([1, 2])

    bo.tap("counter/")
    assert bo.page.asked
    bo.answer([5, 4])
    bo.answer([3])

    assert party.seat("Crab").creatures[0].hit_points == 47


def test_reading_ones_power_out_of_turn_holds_up_nobody_and_leaves_no_step(duel):
    party, ana, bo = duel
    before = party.table.serial

    bo.tap("power/")
    assert "Divide Self" in bo.page.question.text
    assert party.table.serial == before
    assert "end" in ana.options
    bo.tap("back")

    assert party.table.serial == before
    assert any(option.startswith("power/") for option in bo.options)


def test_a_power_is_used_out_of_turn_and_undone_at_one_go(duel):
    party, _, bo = duel
    before = party.match.digest

    bo.tap("power/", "use/")
    assert party.match.digest != before
    party.kiosk(commands.Undo())
    assert party.match.digest == before

    bo.tap("power/", "use/")
    party.play_until("deal")  # How bad it looks is for the table to judge.
    bo.tap("done")
    assert len(party.seat("Slug").creatures) == 2
    assert party.table.game.active == party.seat("Crab").id


def test_the_kiosk_can_always_answer_for_a_seat_that_has_a_phone(party):
    (ana,) = party.join("Ana")
    ana.draft("Crab")
    ana.do("send")

    party.kiosk("keep")

    assert not ana.page.asked
    assert party.purpose == "roster"


@pytest.mark.slow
def test_an_undone_sentence_leaves_the_card(duel):
    party, ana, bo = duel
    ana.tap("attack/")
    ana.answer([1, 2])
    assert "miss" in bo.page.events[-1]

    party.kiosk(commands.Undo())

    assert bo.page.events == ()


@pytest.fixture
def fight(home):
    """Two Street Fighter players, as the Trail is asked to declare."""
    with Party(home, "street-fighter") as party:
        party.kiosk("add", "ready/", "add", "ready/")
        phones = party.join("Ana", "Bo")
        for phone, seat in zip(phones, party.table.game.seats, strict=True):
            assert phone.sit(seat.id) is None
        party.play_until("declare")
        yield party, *sorted(phones, key=lambda phone: not phone.page.asked)


def plans(party):
    return {seat.id: seat.plan for seat in party.table.game.seats}


def test_the_lead_may_declare_first_and_is_held_until_the_referee_asks(fight):
    party, trail, lead = fight
    assert lead.page.question.text == "Pick a maneuver"

    lead.tap("block")
    assert set(plans(party).values()) == {""}
    assert lead.page.question is None
    trail.tap("jab/")

    assert plans(party) == {trail.seat: "Jab", lead.seat: "Block"}


def test_a_held_answer_can_be_changed_and_outlasts_a_kill(fight):
    party, trail, lead = fight
    lead.tap("block")
    lead.do("change")
    lead.tap("jab/")

    party.restart()
    trail.tap("block")

    assert plans(party)[lead.seat] == "Jab"


def test_a_tap_counts_if_the_referee_has_just_come_to_the_same_question(fight):
    party, trail, lead = fight
    tap = lead.reply("block")

    trail.tap("jab/")
    assert "plays Jab" in lead.page.question.text

    assert lead.send(tap) is None
    assert plans(party)[lead.seat] == "Block"


def test_a_held_answer_does_not_outlast_its_round(fight):
    party, trail, lead = fight
    lead.tap("block")

    party.kiosk(commands.Undo())
    party.play_until("declare")

    assert all(phone.page.question is not None for phone in (trail, lead))
    assert "You chose" not in str([trail.page.notes, lead.page.notes])


def test_three_characters_pick_their_cards_at_once(home):
    with Party(home, "claustrophobia") as party:
        phones = party.join("Ana", "Bo", "Cy")
        for phone in phones:
            phone.tap("add/gnome")
            while phone.page.question is not None:
                phone.tap(phone.options[0])
            phone.do("send")
        party.play_until("card")

        phones[2].tap("social")
        phones[1].tap("mental")
        assert party.purpose == "card"
        phones[0].tap("physical")

        assert [seat.card for seat in party.table.game.seats] == ["physical", "mental", "social"]


def test_a_rematch_keeps_every_phone_at_its_seat(duel):
    party, ana, bo = duel
    party.kiosk(commands.MakeFix(f"hurt/{party.seat('Slug').creatures[0].id}", 50))
    party.play_until(None)

    party.controller.leave()
    party.publish()
    party.controller.rematch("match")
    party.publish()

    assert (ana.seat, bo.seat) == (party.seat("Crab").id, party.seat("Slug").id)
    ana.tap("build/")
    assert ana.page.notes == ("Bring back the champion Crab",)
    assert ana.page.actions[0].id == "send"
    ana.do("send")
    assert len(party.seat("Crab").powers) >= 2
