"""Dice by hand, doubtful throws, and putting a roll right."""

import io
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from hardware.sensors.status import Status
from rules.bots import any_answer
from rules.prompts import Choice, Roll
from tests.ui.touch.audit import problems
from tests.ui.touch.playing import answer, begin, hit_points, rolls, story, weaken
from tests.ui.touch.tray import play
from ui.art import theme
from ui.controller.throws import Doubt
from ui.touch.screens.frame.doubts import close_up
from ui.touch.widgets.basics import Picture
from vision.dice.reading import Die

COCKED = Die(4, 0.5, (0, 0, 20, 20), "cocked", (6, 2))


def crop():
    file = io.BytesIO()
    Image.new("RGB", (90, 60), "green").save(file, "JPEG")
    return file.getvalue()


def throw(ui, *dice):
    ui.sensors.throw(*dice, picture=crop())
    ui.frame()
    assert problems(ui) == []


def test_a_doubtful_die_is_asked_about_likeliest_face_first_and_the_good_one_is_kept(table):
    begin(table)
    table.tap("Small Claw")
    throw(table, 3, COCKED)

    assert [key for key in reversed(table.keys) if key.startswith("face/")][:3] == ["face/4", "face/6", "face/2"]
    table.tap("face/6")

    assert "Crab rolls 9 and hits." in table.text


def test_the_doubtful_die_is_ringed_in_the_picture_of_its_throw():
    left, right = replace(COCKED, box=(100, 90, 120, 110)), replace(COCKED, box=(300, 90, 320, 110))

    picture = np.array(close_up(Doubt("unclear", (right,), 1, crop(), (left, right)), [right]))

    across = np.nonzero((picture == theme.ORANGE).all(axis=2))[1]
    assert across.min() > picture.shape[1] * 0.7


def test_a_doubtful_die_may_be_thrown_again(table):
    begin(table)
    table.tap("Small Claw")
    throw(table, 3, COCKED)
    throw(table, 5)
    assert "Crab rolls 8 and hits." in table.text


def test_of_too_many_dice_those_tapped_count(table):
    begin(table)
    table.tap("Small Claw")
    throw(table, 1, 6, 2, 5)
    table.tap("seen/0", "seen/0", "seen/1", "seen/3")
    assert rolls(table)[-1].faces == (6, 5)


def test_an_unreadable_throw_says_so_and_leaves_hand_entry_up(table):
    begin(table)
    table.tap("Small Claw")
    throw(table)
    assert "could not be read" in table.text
    table.tap("pair/3/4")
    assert table.purpose == "damage"


@pytest.mark.parametrize(
    ("taps", "face", "source"), [(["confirm"], 9, "camera"), (["seen/0", "face/10", "confirm"], 10, "hand")]
)
def test_numeral_dice_are_prefilled_for_one_tap_and_each_can_be_changed(table, taps, face, source):
    table.kiosk.play(lambda: table.controller.new_match("street-fighter", seed=1))
    while not isinstance(table.match.prompt, Roll):
        prompt = table.match.prompt
        answer(table, prompt.offered[0].id if isinstance(prompt, Choice) else any_answer(prompt, random.Random(1)))
    table.frame()

    throw(table, 9)
    assert not rolls(table)
    table.tap(*taps)

    assert (rolls(table)[-1].faces, rolls(table)[-1].source) == ((face,), source)


def test_the_log_shows_each_rolls_source_and_crop(table):
    begin(table)
    table.tap("Small Claw")
    throw(table, 3, 4)
    table.tap("face/2", "log")
    assert "read by the camera" in table.text
    assert "by hand" in table.text
    assert (
        sum(isinstance(element, Picture) and getattr(element.art, "size", 0) == (90, 60) for element in table.elements)
        == 1
    )


@pytest.mark.slow
def test_fixing_an_old_die_in_the_log_recomputes_what_followed(table):
    begin(table)
    play(table, "Small Claw, 34, 5, 12, end, Small Fist, 12, end, Small Fist, 12, end")
    key = f"die/{rolls(table)[1].index}/0"
    table.tap("log")
    while key not in table.keys:
        table.tap("log/older")
    table.tap(key, "face/1", "back")
    assert hit_points(table, "Slug") == 49
    assert "Slug's turn" in table.text


def test_where_later_answers_no_longer_fit_it_says_so_and_asks_again(table):
    begin(table)
    play(table, "Small Claw, 12, end")
    table.tap("log", f"die/{rolls(table)[0].index}/0", "face/6")
    assert "no longer fits" in table.text
    assert "roll 1 die for damage" in table.text


@pytest.mark.slow
def test_a_total_never_counts_before_its_sixes_are_given(ui):
    begin(ui, powers=["stomp"])
    ui.tap("power/p1", "uncover", "Stomp", "pair/3/4", "done", "key/9", "key/9")
    assert "12 dice make 12 to 72" in ui.text
    ui.tap("key/6", "key/5")
    assert sorted(int(key[6:]) for key in ui.keys if key.startswith("sixes/")) == [5, 6, 7, 8, 9, 10]
    ui.tap("total")
    ui.type("30\n")
    assert hit_points(ui, "Slug") == 50
    ui.tap("sixes/2")
    assert (sum(rolls(ui)[-1].faces), rolls(ui)[-1].faces.count(6), rolls(ui)[-1].source) == (30, 2, "total")


@pytest.mark.slow
def test_a_total_is_shown_and_corrected_as_a_total(ui):
    begin(ui, powers=["stomp"])
    ui.tap("power/p1", "uncover", "Stomp", "pair/3/4", "done", "key/3", "key/0", "sixes/2")
    assert "30 in all | sixes: 2" in ui.text
    ui.tap("die/", "key/3", "key/4", "sixes/1")
    assert "34 in all | sixes: 1" in ui.text
    assert hit_points(ui, "Slug") == 16
    assert "Corrected Crab's damage roll." in story(ui)


@pytest.mark.slow
@pytest.mark.parametrize("instead", ["counter", "@Twins"])
def test_a_throw_is_not_another_attack_once_the_table_has_turned_to_something_else(table, instead):
    begin(table, "Crab", "Slug", "Twins")
    play(table, f"@Slug, Small Claw, 12, {instead}, 56")
    assert len(rolls(table)) == 1

    play(table, "@Slug, 56")
    assert "Crab: roll 1 die for damage on Slug" in table.text


def test_a_missile_is_not_shown_with_the_dice_of_the_attack_before(ui):
    begin(ui, build=[["add_missile/pea"]])
    ui.tap("Small Claw", "pair/1/2", "missile", "Slug")
    assert "throws its pea" in ui.text
    assert not [key for key in ui.keys if key.startswith("die/")]


@pytest.mark.slow
def test_many_dice_may_go_in_one_by_one(ui):
    begin(ui, powers=["stomp"])
    ui.tap("power/p1", "uncover", "Stomp", "pair/3/4", "done", "by_face", *["face/2"] * 12)
    assert hit_points(ui, "Slug") == 26


@pytest.mark.slow
def test_a_refusal_can_be_allowed_anyway_which_is_logged(ui):
    begin(ui)
    ui.tap("Small Claw", "pair/1/2", "more", "Small Claw")
    assert "already struck" in ui.text
    ui.tap("allow")
    assert ui.purpose == "to_hit"
    assert "Allowed anyway" in story(ui)


def test_a_lost_device_is_a_status_word_and_play_goes_on_by_hand(table):
    begin(table)
    table.tap("Small Claw")
    table.sensors.now = Status(tower="unplugged")
    table.frame()
    assert "Tower: unplugged" in table.text
    table.tap("pair/3/4", "face/5", "pair/1/2")
    assert len(rolls(table)) == 3


@pytest.mark.slow
def test_fixing_a_die_from_before_a_death_does_not_call_for_a_second_smash(table):
    begin(table, "Crab", "Slug", "Bat")
    weaken(table, "Slug", to=1)
    play(table, "@Slug, Small Claw, 34, 5, done, colours_out, smashed")
    table.tap("log", f"die/{rolls(table)[-1].index}/0", "face/4", "back")
    assert "end" in table.keys
