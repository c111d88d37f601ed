"""Street Fighter in the real window."""

import pytest

from tests.ui.inside import library_of
from tests.ui.touch.audit import faults_on, problems
from tests.ui.touch.driver import SIZES, Driver
from tests.ui.touch.playing import seats
from tests.ui.touch.street_fighter.tour import brawl, duel, gather, sheets, tap_hex, wrestling
from tests.ui.touch.tray import Tray


@pytest.mark.slow
def test_a_fight_is_tapped_through_from_new_sheet_to_saved_rank(ui):
    ui.new_match("street-fighter")
    ui.tap("add", "new", "name")
    ui.type("Mo\n")
    ui.tap("number/6", "number/4", "rating/punch", "number/4", "tab/renown", "number/1", "done")
    ui.tap("add", "ready/crane", "start")
    assert "1 | of 15" in ui.text

    before = ui.taps
    ui.tap("face/10", "face/1", "play/block", "play/movement")
    tap_hex(ui, 8)
    ui.tap("face/10", "face/1", "play/roundhouse", "play/fierce", "trade", "press")
    ui.tap("buy", "successes/3", "successes/6")
    assert "Dizzy!" in ui.text
    assert "Mo hits Crane for 6" in ui.text
    ui.tap("play/jab", "suggested", "successes/4", "successes/4")
    assert ui.taps - before == 18
    assert "Mo wins by knockout!" in ui.text
    assert "Knocked out a dizzy foe" in ui.text

    ui.tap("confirm", "skip")
    assert "fanfare" in ui.sounds
    assert [(kept.name, kept.blurb) for kept in library_of(ui.controller).rosters.entries("street-fighter")] == [
        ("Mo", "Rank 1, Renown 1, 1 won, 0 lost"),
        ("Crane", "Rank 0, Renown 5, 0 won, 1 lost"),
    ]
    ui.tap("home", "champions")
    assert ("Mo" in ui.text, "Crane" in ui.text) == (True, False)
    ui.tap("back", "rematch", "start")
    assert [(seat.name, seat.health, seat.rank) for seat in seats(ui)] == [("Mo", 10, 1), ("Crane", 10, 0)]


@pytest.mark.slow
def test_one_undo_takes_back_one_tap_and_a_restart_returns_to_the_question(home):
    with Driver(home) as ui:
        gather(ui, "Tiger", "Crane")
        ui.tap("sheet/p1", "number/8", "undo")
        assert ui.match.referee.view().sheet.ratings["strength"] == 4
        ui.tap("done", "start", "face/10", "face/1", "play/block", "play/special1", "suggested", "botch", "undo")
        asked = ui.match.prompt
    with Driver(home) as ui:
        ui.tap("resume")
        assert (ui.match.prompt, "buy" in ui.keys) == (asked, True)


@pytest.mark.slow
def test_a_tap_on_the_map_aims_and_moves_and_too_far_can_be_allowed(ui):
    gather(ui, "Tiger", "Crane", "Bear")
    ui.tap("start", "face/10", "face/3", "face/1", "play/block", "play/block")
    tap_hex(ui, "C8")
    ui.tap("play/jab")
    assert seats(ui)[0].target == "p2"
    tap_hex(ui, "D8")
    assert "Jab moves 3 hexes at most" in ui.text
    ui.tap("allow")
    assert (seats(ui)[0].place, ui.match.prompt.facts["roll"]) == ((2, 0), "attack")


def test_ten_sided_dice_that_the_camera_read_count_after_one_tap(home):
    with Driver(home, Tray()) as ui:
        gather(ui, "Tiger", "Crane")
        ui.tap("start", "face/10", "face/1", "play/block", "play/special1", "suggested")
        ui.sensors.throw(10, 9, 7, 6, 3, 1, 1)
        ui.frame()
        for size in reversed(SIZES):
            ui.resize(size)
            assert not problems(ui)
        ui.tap("confirm")
        assert "Tiger rolls 3 successes" in ui.text


def test_the_sheet_is_read_and_a_trait_fixed_during_a_fight(ui):
    gather(ui, "Ember", "Crane")
    ui.tap("start", "seat/p1", "rating/wits", "key/7", "key/done", "tab/specials")
    assert "Reach: 5 hexes." in ui.text
    ui.tap("back")
    assert "initiative, plus 11" in ui.text


def test_a_count_key_is_in_the_same_place_whatever_the_pool(ui):
    gather(ui, "Tiger", "Crane")
    ui.tap("start", "face/10", "face/1", "play/block", "play/special1", "suggested")
    attack = ui.target("successes/1").box
    ui.tap("successes/3")
    assert (ui.match.dice_wanted.count, ui.target("successes/1").box) == (5, attack)


@pytest.mark.slow
def test_a_late_dodge_is_one_tap_even_where_the_roll_has_no_menu(ui):
    gather(ui, "Tiger", "Crane")
    ui.tap("start", "face/10", "face/1", "play/special1", "play/movement")
    tap_hex(ui, 8)
    ui.tap("suggested", "buy", "dodge", "successes/1")
    assert "Tiger: roll 7 dice to Dodge 2 successes" in ui.text


@pytest.mark.slow
@pytest.mark.parametrize("tour", [sheets, duel, wrestling, brawl])
def test_nothing_is_clipped_overlapping_or_too_small_to_tap(ui, tour):
    found, stops = faults_on(ui, tour(ui))

    assert not found, "\n".join(found)
    assert stops >= 3
