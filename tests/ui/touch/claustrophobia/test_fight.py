"""Claustrophobia! by taps on the real window."""

import pytest

from tests.ui.touch.audit import faults_on, problems
from tests.ui.touch.claustrophobia.tour import gather, pick_cards, roll_advantage, tour
from tests.ui.touch.driver import Driver
from tests.ui.touch.monkey import monkey
from tests.ui.touch.playing import rolls, seat
from tests.ui.touch.tray import play
from ui.art import theme

pytestmark = pytest.mark.slow


def dice(ui, name):
    return tuple(seat(ui, name).dice.values())


def at_pips_turn(ui, *kinds):
    gather(ui, *kinds)
    ui.tap("start", "ready")
    pick_cards(ui)
    roll_advantage(ui)


def test_a_fight_from_the_sheets_to_the_result_with_no_camera(ui):
    ui.new_match("claustrophobia")
    ui.tap("add/gnome", "physical/less", "mental/more", "modifier/more", "name")
    ui.type("Zed\n")
    ui.tap("done", "add/creature", "physical/more", "done", "start", "aim/c1/social", "ready")
    ui.tap("uncover", "mental", "uncover", "social")
    assert "Physical" not in ui.text
    assert "Mental: Zed. Social: Bird." in ui.text
    ui.tap("count/0", "count/1", "count/0", "count/7", "face/6")

    assert "Bird: attack whom?" in ui.text
    ui.tap("dice/less", "attack/c1", "number/2", "face/6", "face/1", "face/3", "face/2", "raise/3")
    assert "Zed holds" in ui.text
    ui.tap("go_on", "face/4")
    assert dice(ui, "Zed") == (7, 7, 5)

    ui.tap("seat/c2", "count/4", "count/1", "face/5", "keep", "go_on")
    assert "Bird is out!" in ui.text
    ui.tap("shamed")
    assert "Zed wins!" in ui.text

    ui.tap("rematch")
    assert dice(ui, "Zed") == (7, 7, 5)
    ui.tap("restore", "start")
    assert (dice(ui, "Zed"), dice(ui, "Bird")) == ((7, 8, 5), (3, 0, 1))


def test_with_dice_read_for_them_a_round_opens_in_two_taps_each_and_an_attack_takes_two(table):
    gather(table, "gnome", "gnome")
    table.tap("start")
    assert play(table, "ready, uncover, social, uncover, physical, 66521, 333222") == 1 + 2 * 2
    assert play(table, "attack/c2, all, 66654222, 543222, 246") == 2

    assert dice(table, "Moss") == (5, 5, 7)


def test_a_pool_by_hand_is_two_taps_and_the_log_says_how_it_was_entered(ui):
    at_pips_turn(ui, "gnome", "gnome")
    ui.tap("attack/c2", "all", "count/5", "count/2")
    assert "Pip gets 5 successes and 2 rolled 1s." in ui.text
    assert rolls(ui)[-1].source == "tally"

    ui.tap("count/4", "count/back", "count/0", "count/0")
    assert "Moss takes 7 wounds" in ui.text


def test_faces_that_stand_in_for_counts_are_not_shown_as_rolled_even_after_a_correction(ui):
    at_pips_turn(ui, "gnome", "gnome")
    ui.tap("attack/c2", "all", "count/5", "count/2", "die/", "face/6")
    assert "Now: Pip gets 6 successes" in ui.text

    ui.tap("log")
    assert [key for key in ui.keys if key.startswith(f"die/{rolls(ui)[-1].index}/")] == [f"die/{rolls(ui)[-1].index}/7"]
    assert "8 dice | counted" in ui.text


def test_die_by_die_is_kept_until_the_table_goes_back_to_counting(ui):
    at_pips_turn(ui, "gnome", "gnome")
    ui.tap("attack/c2", "all", "by_face", *["face/5"] * 8, "face/6", "by_count", "count/5")

    assert "Pip wins" in ui.text
    assert ui.match.prompt.facts["left"] == 2


def test_one_undo_takes_back_a_target_with_its_number_of_dice(ui):
    at_pips_turn(ui, "gnome", "gnome")
    ui.tap("dice/less", "attack/c2")
    assert "with 7 Physical" in ui.text
    ui.tap("undo")

    assert ui.purpose == "turn"


def test_a_tap_on_an_allys_card_is_no_attack(ui):
    at_pips_turn(ui, "gnome", "gnome", "creature")
    ui.tap("seat/c2")
    assert "Physical 6, Mental 6, Social 8" in ui.text
    ui.tap("ok")

    assert ui.purpose == "turn"


def test_the_pixels_and_sounds_do_not_tell_which_card_is_face_down(tmp_path):
    seen = []
    for card in ("physical", "social"):
        with Driver(tmp_path / card) as ui:
            gather(ui, "gnome", "gnome")
            ui.tap("start", "ready", "uncover", card)
            pictures = [ui.screenshot().tobytes()]
            ui.tap("log")
            seen.append(([*pictures, ui.screenshot().tobytes()], ui.sounds))

    assert seen[0] == seen[1]


def test_the_doom_master_uncovers_once_for_all_the_creatures(ui):
    gather(ui, "creature", "gnome", "creature", "creature")
    ui.tap("start", "ready")
    assert "For the Doom Master only" in ui.text
    ui.tap("uncover", "card/c3/mental", "change/c3", "card/c1/social", "card/c3/social", "card/c4/physical")
    assert "For Pip only" in ui.text
    ui.tap("uncover", "mental")
    assert "Physical: Worm. Mental: Pip. Social: Bird, Mole." in ui.text


def test_play_pauses_for_the_winner_to_tell_how_until_a_tap_or_the_next_throw(table):
    at_pips_turn(table, "gnome", "gnome")
    play(table, "attack/c2, all, 66222222, 422222")
    assert "Pip, how does your attack succeed?" in table.text
    play(table, "1")
    assert "Moss: attack whom?" in table.text
    assert "go_on" not in table.keys


def test_a_count_key_is_in_the_same_place_for_every_roll_and_says_what_it_counts(ui):
    at_pips_turn(ui, "gnome", "creature", "gnome")
    ui.tap("attack/c3")
    places = {ui.target("number/2").box}
    ui.tap("number/4")
    for what in ("successes", "1s", "successes"):
        assert f"How many {what}?" in ui.text
        places.add(ui.target("count/2").box)
        ui.tap("count/1")
    assert len(places) == 1


@pytest.mark.parametrize("count", [3, 5])
def test_a_later_rounds_spheres_are_spelt_out(ui, count):
    at_pips_turn(ui, *["gnome"] * count)
    ui.tap(*["pass"] * count)
    assert (ui.purpose, problems(ui)) == ("aims", [])


def test_a_saved_gnome_comes_back_until_its_sheet_is_deleted(ui):
    gather(ui, "gnome")
    ui.tap("home")
    ui.new_match("claustrophobia")
    ui.tap("saved", "Pip", "sheet/c1", "remove")
    assert ui.target("delete").colour == theme.RED
    ui.tap("delete")
    assert "saved" not in ui.keys


def test_after_a_restart_a_secret_card_is_asked_under_cover(home):
    with Driver(home) as ui:
        gather(ui, "gnome", "creature")
        ui.tap("start", "ready", "uncover", "mental", "uncover")

    with Driver(home) as ui:
        ui.tap("resume")
        assert "For the Doom Master only" in ui.text
        ui.tap("uncover", "social")
        assert "Mental: Pip." in ui.text


def test_with_ten_characters_nothing_is_clipped_overlapping_or_too_small_to_tap(ui):
    found, stops = faults_on(ui, tour(ui, crowd=True))

    assert not found, "\n".join(found)
    assert stops > 20


def test_random_taps_meet_no_exception_and_no_dead_end(ui):
    at_pips_turn(ui, "gnome", "gnome", "creature")

    assert len(monkey(ui, seed=1, taps=100)) >= 5
