"""Fingers, echoes, clay and palms on the glass."""

import pytest

from tests.ui.touch.driver import Touch
from tests.ui.touch.playing import TEN, begin, hit_points
from ui.touch.taps import Contact, Taps


def active(ui):
    view = ui.match.referee.view()
    return view.name_of(view.active)


def touch(ui, key, device="finger"):
    return Touch(*ui.target(key).box.centre, device)


@pytest.mark.slow
def test_one_press_that_arrives_as_touch_and_mouse_acts_once(ui):
    begin(ui, *TEN[:4])
    finger, mouse = touch(ui, "end").down(), touch(ui, "end", "mouse").down()
    finger.up()
    mouse.up()
    assert active(ui) == "Slug"

    ui.wait(1)
    touch(ui, "end").down().up()
    ui.wait(0.05)
    touch(ui, "end", "mouse").down().up()
    assert active(ui) == "Twins"


def test_two_taps_act_twice_unless_they_are_a_double_tap(ui):
    begin(ui, *TEN[:4])
    for _ in range(2):
        touch(ui, "end").down().up()
        ui.wait(0.4)
    assert active(ui) == "Twins"


def test_a_blob_of_clay_on_a_button_neither_presses_nor_blocks_it(ui):
    begin(ui, *TEN[:4])
    blob = touch(ui, "end").down()
    ui.wait(5)
    assert active(ui) == "Crab"
    ui.tap("end")
    assert active(ui) == "Slug"
    blob.up()
    assert active(ui) == "Slug"


def test_clay_that_is_picked_off_later_presses_nothing(ui):
    begin(ui)
    blob = touch(ui, "end").down()
    ui.wait(5)
    blob.up()
    assert active(ui) == "Crab"


def test_a_palm_presses_nothing(ui):
    begin(ui)
    for contact in [touch(ui, key).down() for key in ("end", "menu", "others")]:
        contact.up()
    assert (active(ui), len(ui.kiosk.screens)) == ("Crab", 1)


def test_a_contact_far_wider_than_this_screens_taps_is_no_tap():
    taps = Taps()

    def tapped(second, width):
        taps.press(second, Contact("finger", 0, 0, second, width))
        return taps.release(second, 0, 0, second + 0.1)

    assert [tapped(second, width) for second, width in enumerate([9, 10, 12, 10, 11, 45, 20])] == [
        *[True] * 5,
        False,
        True,
    ]


def test_a_wipe_across_a_button_is_no_tap():
    taps = Taps()
    taps.press(1, Contact("finger", 0, 0, 0))
    assert not taps.release(1, 200, 0, 0.3)


def test_a_tap_aimed_at_a_question_that_the_camera_has_just_answered_is_dropped(table):
    begin(table)
    table.tap("Small Claw")
    landed = touch(table, "roll_for_me").down()
    table.sensors.throw(3, 4)
    table.frame()
    landed.up()
    touch(table, "roll_for_me").down().up()
    assert (table.purpose, hit_points(table, "Slug")) == ("damage", 50)

    table.tap("roll_for_me")
    assert hit_points(table, "Slug") < 50


def test_wipe_locks_the_screen_for_fifteen_seconds(ui):
    begin(ui)
    end = ui.target("end").box.centre
    ui.tap("wipe")
    ui.tap_at(*end)
    ui.wait(14)
    assert not ui.keys
    ui.wait(1)
    assert "Crab's turn" in ui.text
