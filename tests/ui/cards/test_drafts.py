"""Everybody builds at once, and each creature enters the match as ordinary answers."""

import pytest

from rules.claydonia.catalogue import all_powers
from tests.ui.cards.phones import Party
from tests.ui.web.hosting import jpeg
from ui.controller import commands
from ui.controller.photos import round_photo


def limbs(party, name):
    return sorted(limb.label for limb in party.seat(name).creatures[0].limbs if limb.size)


def test_a_draft_changes_nothing_until_it_is_sent(party):
    (ana,) = party.join("Ana")
    before = party.match.digest

    ana.draft("Crab", "legs/more", power="poison")

    assert party.match.digest == before
    assert party.cards.builders() == ["Ana"]
    assert "5 legs" in ana.page.notes[0]
    assert ana.page.notes[1].startswith("Poison")


def test_a_sent_draft_is_the_same_match_as_the_same_answers_on_the_kiosk(party, tmp_path):
    (ana,) = party.join("Ana")
    ana.create("Crab", "wings/more", "add_missile/", power="poison")

    with Party(tmp_path / "by hand") as other:
        other.kiosk("add", "name", "Crab", "wings/more", "add_missile/", "done", "poison", "keep")

        assert other.seat("Crab").creatures == party.seat("Crab").creatures
        assert other.seat("Crab").powers == party.seat("Crab").powers


def test_drafts_that_were_built_side_by_side_each_keep_their_own_limbs(party):
    ana, bo = party.join("Ana", "Bo")
    ana.draft("Crab", "Small Claw", "size/large", "add_limb/tiny")
    bo.tap("add", "name")
    bo.answer("Slug")
    bo.tap("Small Horn", "remove")
    seen_before_crab_joined = bo.reply("Small Tail")

    ana.do("send")
    assert bo.send(seen_before_crab_joined) is None
    bo.tap("size/tiny", "done", "speed")
    bo.do("send")
    assert "Sent" in bo.page.notes[-1]
    ana.tap("keep")
    bo.tap("keep")

    assert limbs(party, "Crab") == ["Large Claw", "Small Fist", "Small Horn", "Small Tail", "Tiny Jaws"]
    assert limbs(party, "Slug") == ["Small Claw", "Small Fist", "Tiny Tail"]
    assert (ana.seat, bo.seat) == (party.seat("Crab").id, party.seat("Slug").id)


def test_a_draft_waits_while_somebody_builds_on_the_kiosk(party):
    party.kiosk("add", "legs/more")
    (ana,) = party.join("Ana")
    ana.draft("Crab")
    ana.do("send")
    assert ana.seat is None

    party.kiosk("name", "Slug", "done", "speed", "keep")

    assert [seat.name for seat in party.table.game.seats] == ["Slug", "Crab"]
    assert ana.page.asked


def test_back_takes_one_answer_out_of_a_draft(party):
    (ana,) = party.join("Ana")
    ana.draft("Crab", power="poison")

    ana.do("back")
    ana.tap("flight" if "flight" in ana.options else "speed")

    assert not ana.page.notes[1].startswith("Poison")


def test_a_draft_never_shows_what_the_secret_dice_will_bring(party):
    (ana,) = party.join("Ana")
    ana.draft("Crab", power="surprise")

    assert ana.page.notes[1:] == ("Surprise me",)
    assert ana.page.secrets == ana.page.helps == ()

    ana.do("send")
    assert party.seat("Crab").powers[0].name in ana.page.question.text


@pytest.mark.slow
def test_every_power_stops_the_kiosk_at_the_same_covered_question(party):
    (ana,) = party.join("Ana")
    ana.tap("add", "wings/more", "wings/more", "done")
    powers = [power for power in ana.options if power in all_powers()]
    assert len(powers) > 25

    for power in powers:
        ana.tap(power)
        ana.do("send")
        assert (party.table.private_to, party.purpose) == (ana.seat, "keep_power")
        party.kiosk(commands.Undo())
        ana.do("back")


def test_undoing_a_creature_gives_its_draft_back_and_not_the_next_seat(party):
    (ana,) = party.join("Ana")
    ana.draft("Crab", power="poison")
    ana.do("send")
    seat = ana.seat

    party.kiosk(commands.Undo())
    party.kiosk("add", "name", "Slug", "done", "stomp", "keep")

    assert party.seat("Slug").id == seat
    assert (ana.seat, ana.page.secrets) == (None, ())
    ana.do("send")
    assert party.seat("Crab").powers[0].id == "poison"


def test_a_photo_goes_with_its_draft(party):
    (ana,) = party.join("Ana")
    assert party.cards.set_photo("Ana", jpeg()) == "Take a seat or start building first."
    ana.draft("Crab")

    assert party.cards.set_photo("Ana", jpeg()) is None
    party.restart()
    ana.do("send")

    assert party.match.portrait(ana.seat) == party.cards.portrait("Ana") == round_photo(jpeg())


@pytest.mark.slow
def test_an_eleventh_draft_is_told_that_the_table_is_full(party):
    phones = party.join(*"ABCDEFGHIJK")
    phones[-1].draft("Late")
    for phone in phones[:10]:
        phone.create(phone.name)

    assert len(party.table.game.seats) == 10
    assert phones[-1].page.actions == ()
    assert "changed" in phones[-1].page.notes[0]


@pytest.mark.parametrize(("game", "taps"), [("street-fighter", ["add", "ready/"]), ("claustrophobia", ["add/gnome"])])
def test_the_other_games_are_joined_by_drafts_too(home, game, taps):
    with Party(home, game) as party:
        (ana,) = party.join("Ana")
        ana.tap(*taps)
        while ana.page.question is not None:
            ana.tap(ana.options[0])
        ana.do("send")

        assert [seat.id for seat in party.table.game.seats] == [ana.seat]
        assert party.table.game.phase == "set_up"


@pytest.mark.parametrize(("preset", "damage"), [("classic", "1d6, need"), ("kids", "1 die, need")])
def test_a_childs_card_counts_dice_in_words(party, preset, damage):
    party.controller.new_match(preset=preset)
    (ana,) = party.join("Ana")
    ana.tap("add")

    assert next(button.note for button in ana.buttons if button.id == "add_limb/small").startswith(damage)
